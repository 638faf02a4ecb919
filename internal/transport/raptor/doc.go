// Package raptor finds journeys by public transport in a timetable that repeats every day.
//
// [New] prepares a [Timetable], and each goroutine asks a [Searcher] of its own. Answers are exact: no journey of up to [MostRides]
// rides costs less, and none that costs the same has fewer.
//
// # The search
//
// As in RAPTOR, runs are grouped into routes within which none overtakes, a rider takes the first run of each route, and a stop keeps
// its soonest time for each number of rides. But the search does not go round by round. As in A*, it takes up whatever could lead to
// the cheapest journey, be it getting on, riding on or changing, and it ends when nothing could beat the best so far. A query with
// ArriveBy is the same search in a mirrored timetable.
//
// What a journey could cost comes from a table of lower bounds, from every stop to every cell of nearby stops. They count the fastest
// run between calls, the changes and their penalties, and no waiting. Most queries that fail do so before any search: no stop at one
// end has service in the time allowed, or every bound is past the limit.
//
// # Equal journeys
//
// Of journeys with the same cost and rides, the search keeps the first that it finds with the shortest last walk. On that journey's
// patterns the rider then takes the latest runs that keep the arrival, changes where the walk is shortest, and gets on where that lets
// them leave the door last. With ArriveBy all this is mirrored. Other patterns are not tried again, so one of them might have let the
// rider leave later or walk less, at the same cost.
//
// # Limits
//
// The work of a query grows with the gap between its bound and its cost, which is mostly waiting. The slowest are those to a place
// that is seldom served, and those that fail under a wide limit while both ends have service. Bounds stop growing at 135 minutes.
//
// The tables take 10 MB from 2,200 to 20,000 stops, less below, and 512 bytes a stop above. Their cells grow with the town, and
// searches slow down as they do. Preparing takes time in proportion to the cells times the calls and changes. A Searcher takes 24 bytes
// a stop and 36 a route, and allocates only while its lists grow to fit the largest search.
package raptor
