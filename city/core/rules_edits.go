package core

// EditRules govern where a building may be put.
type EditRules struct {
	BuildingSide int32 `toml:"building_side" unit:"metres" min:"2" max:"500" doc:"A new building is a square of this side, whatever it holds, so that it fits an ordinary plot."`
	Outskirts    int32 `toml:"outskirts" unit:"metres" min:"10" max:"100000" doc:"Ground further than this from every building and road is out of the town."`
}

func defaultEditRules() EditRules { return EditRules{BuildingSide: 12, Outskirts: 2000} }
