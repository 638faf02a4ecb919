package citizens

// Rules are the section citizens. A program reaches them under that name in city.ModRules.
type Rules struct {
	DrivingAge     int32 `toml:"driving_age" default:"18" unit:"years" min:"14" max:"30" doc:"Nobody younger has a car. It is the age for a full licence in most of Europe."`
	CarOwners      int32 `toml:"car_owners" default:"77" unit:"% of adults from 25 to 74" min:"0" max:"100" doc:"With the next two, this gives about 550 cars for 1,000 residents and a fifth of households with none, as is usual in western Europe."`
	YoungCarOwners int32 `toml:"young_car_owners" default:"45" unit:"% of adults under 25" min:"0" max:"100" doc:"A guess: many are still studying, or borrow their parents' car."`
	OldCarOwners   int32 `toml:"old_car_owners" default:"48" unit:"% of adults from 75" min:"0" max:"100" doc:"A guess: many have given up driving."`
}
