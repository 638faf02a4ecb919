package citizens

import (
	"fmt"
	"hash/fnv"
)

// TravelPurpose says what a citizen is doing, or travelling to do. Someone whose school has just gone has none, until
// they next decide.
type TravelPurpose struct{ Purpose Purpose }

// Purpose is a reason to be somewhere.
type Purpose uint32

// The stock purposes. Their numbers are stored in saves.
const (
	Idle Purpose = iota // has nowhere to go, or no way to get there
	AtHome
	Sleeping
	GoingHome
	GoingToSchool
	Studying
	GoingToWork
	Working
	Evacuating
	WaitingForBus
	Sheltering
	Stranded
)

// The later stock purposes have the values that [NewPurpose] gives their names, which a mod may have used before the city did.
const (
	GoingToShop    Purpose = 0xfdf9d050
	Shopping       Purpose = 0xa4e529fd
	GoingToLeisure Purpose = 0xffdc233f
	AtLeisure      Purpose = 0xc7555824
	GoingToVisit   Purpose = 0xe0c4a16f
	Visiting       Purpose = 0x88522b5c
	Escorting      Purpose = 0xd46eac8b
	FetchingCar    Purpose = 0xdd28baa0
)

var laterNames = map[Purpose]string{
	GoingToShop: "going_to_shop", Shopping: "shopping", GoingToLeisure: "going_to_leisure", AtLeisure: "at_leisure",
	GoingToVisit: "going_to_visit", Visiting: "visiting", Escorting: "escorting", FetchingCar: "fetching_car",
}

// NewPurpose returns the purpose that has a name. Its value depends on the name alone, so it is the same whatever mods are
// loaded. A mod also lists the name among its purposes, so that tables can print it.
func NewPurpose(name string) Purpose {
	for p := range Stranded + 1 {
		if p.String() == name {
			return p
		}
	}
	h := fnv.New32a()
	h.Write([]byte(name))
	return Purpose(h.Sum32() | 1<<31) // clear of the stock ones
}

// String returns the name that tables give a stock purpose.
func (p Purpose) String() string {
	names := [...]string{
		"idle", "at_home", "sleeping", "going_home", "going_to_school", "studying", "going_to_work", "working",
		"evacuating", "waiting_for_bus", "sheltering", "stranded",
	}
	if int(p) < len(names) {
		return names[p]
	}
	if name, ok := laterNames[p]; ok {
		return name
	}
	return fmt.Sprintf("purpose_%d", uint32(p))
}
