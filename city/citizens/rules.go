package citizens

// Rules are the section citizens. A program reaches them under that name in city.ModRules.
type Rules struct {
	DrivingAge     int32 `toml:"driving_age" default:"18" unit:"years" min:"14" max:"30" doc:"Nobody younger has a car. It is the age for a full licence in most of Europe."`
	CarOwners      int32 `toml:"car_owners" default:"77" unit:"% of adults from 25 to 74" min:"0" max:"100" doc:"With the next two, this gives about 550 cars for 1,000 residents and a fifth of households with none, as is usual in western Europe."`
	YoungCarOwners int32 `toml:"young_car_owners" default:"45" unit:"% of adults under 25" min:"0" max:"100" doc:"A guess: many are still studying, or borrow their parents' car."`
	OldCarOwners   int32 `toml:"old_car_owners" default:"48" unit:"% of adults from 75" min:"0" max:"100" doc:"A guess: many have given up driving."`

	KeepFigures int32 `toml:"keep_figures" default:"1" unit:"0 or 1" min:"0" max:"1" doc:"With 1, an area that was fitted to households or cars keeps as many for each resident. With 0, they go where the other rules take them."`

	NewHomeMonths int32 `toml:"new_home_months" default:"18" earlier:"0" unit:"months" min:"0" max:"1200" doc:"Beds that are built in a running town draw newcomers of their own for this long. A guess at how long an estate takes to sell. With 0, they fill only as any free bed does."`
	NewHomeFull   int32 `toml:"new_home_full" default:"90" unit:"% of beds" min:"0" max:"100" doc:"How full they are by then. A guess: fuller than old homes, where children have left rooms empty."`
	YoungFamilies int32 `toml:"young_families" default:"300" unit:"% of the usual odds" min:"1" max:"10000" doc:"How much a new home favours households with a child under 12. A guess, which makes them about half."`
}
