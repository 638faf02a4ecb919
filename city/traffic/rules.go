package traffic

// Rules are the section traffic. A program reaches them under that name in city.ModRules.
type Rules struct {
	Queues         int32 `toml:"queues" default:"1" earlier:"0" unit:"0 or 1" min:"0" max:"1" doc:"With 1, vehicles queue. With 0, roads flow freely."`
	MotorwayFlow   int32 `toml:"motorway_flow" default:"2000" unit:"vehicles a lane an hour" min:"60" max:"3600" doc:"A headway of 1.8 seconds, which is about the most that a motorway keeps up."`
	MainRoadFlow   int32 `toml:"main_road_flow" default:"1800" unit:"vehicles a lane an hour" min:"60" max:"3600" doc:"The usual saturation flow: one vehicle every two seconds."`
	StreetFlow     int32 `toml:"street_flow" default:"1200" unit:"vehicles a lane an hour" min:"60" max:"3600" doc:"Parked cars and narrow places take about a third."`
	ServiceFlow    int32 `toml:"service_flow" default:"900" unit:"vehicles a lane an hour" min:"60" max:"3600" doc:"A drive, a track or the aisle of a car park."`
	SignalGreen    int32 `toml:"signal_green" default:"50" unit:"% of the flow" min:"10" max:"100" doc:"What an approach to a traffic light keeps. Two roads share the cycle."`
	MajorGreen     int32 `toml:"major_green" default:"75" unit:"% of the flow" min:"10" max:"100" doc:"What a road keeps at a light that lets only walkers or lesser roads cross it."`
	MeteredSeconds int32 `toml:"metered_seconds" default:"240" unit:"seconds" min:"0" max:"7200" doc:"A light that the town gives a short green, as on a generated town's ways in, gives the usual one once vehicles wait this long. Drivers put up with about four minutes at a meter."`
	GiveWay        int32 `toml:"give_way" default:"70" unit:"% of the flow" min:"10" max:"100" doc:"What a road keeps where it meets a larger one, or enters a roundabout, with no light."`
	GateFlow       int32 `toml:"gate_flow" default:"70" unit:"% of the flow" min:"10" max:"100" doc:"What a road keeps where it comes on to the map, unless it is a motorway. Its traffic has come through a junction out there, such as a slip road's."`
	CarSpace       int32 `toml:"car_space" default:"750" unit:"centimetres" min:"300" max:"3000" doc:"A car and the gap before it, in a standing queue."`
	StuckSeconds   int32 `toml:"stuck_seconds" default:"180" unit:"seconds" min:"10" max:"7200" doc:"A vehicle at the head of a queue that has found no room for this long is pushed on, to break a gridlock."`
	Learning       int32 `toml:"learning" default:"20" unit:"% of drives" min:"0" max:"100" doc:"The share whose drivers look for a better route each night. More settle sooner, until they start to swing."`
	SchoolBusSeats int32 `toml:"school_bus_seats" default:"50" unit:"pupils" min:"1" max:"200" doc:"A full-sized bus."`
}
