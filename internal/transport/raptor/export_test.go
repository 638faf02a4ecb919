package raptor

// NewCoarse prepares a timetable with no more than so many cells, as a far larger town would have for its stops.
func NewCoarse(spec Spec, cells int) *Timetable {
	return prepare(&spec, 1, func(stops int) int { return min(cells, stops) })
}
