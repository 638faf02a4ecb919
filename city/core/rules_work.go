package core

// WorkRules govern who works, where and when.
type WorkRules struct {
	WorkingAge         int32 `toml:"working_age" default:"16" unit:"years" min:"10" max:"30" doc:"The youngest that someone who has left school may work."`
	RetirementAge      int32 `toml:"retirement_age" default:"65" unit:"years" min:"40" max:"100" doc:"The usual pension age."`
	Participation      int32 `toml:"participation" default:"85" unit:"% of working age" min:"0" max:"100" doc:"Those who want a job. The rest keep house, care for someone or are ill, and are not counted as unemployed."`
	LeastParticipation int32 `toml:"least_participation" default:"60" earlier:"60" unit:"% of working age" min:"1" max:"100" doc:"Where a census leaves too few jobs, participation falls as far as this, and the rest are unemployed. A guess at the lowest that is believable."`
	MostParticipation  int32 `toml:"most_participation" default:"90" earlier:"90" unit:"% of working age" min:"1" max:"100" doc:"Where a census needs more workers, participation rises as far as this before the last commuters out are given up. A guess at the highest that is usual."`
	CommuteIn          int32 `toml:"commute_in" default:"25" unit:"% of jobs" min:"0" max:"100" doc:"Jobs in the town that are held by people who live elsewhere."`
	CommuteOut         int32 `toml:"commute_out" default:"22" unit:"% of the labour force" min:"0" max:"100" doc:"Residents for whom there is a job in another town."`
	SpareOutside       int32 `toml:"spare_outside" default:"5" earlier:"0" unit:"% of the labour force" min:"0" max:"100" doc:"Where a census gives no commuters out, jobs in other towns beyond the fitted share, for those who find none at home. About the slack that a town without figures has."`
	JobEnds            int32 `toml:"job_ends" default:"15" unit:"per 1,000 a month" min:"0" max:"1000" doc:"A job lasts between five and six years on average."`
	Search             int32 `toml:"search" default:"280" unit:"per 1,000 a month" min:"1" max:"1000" doc:"The chance that a month of looking turns up an offer, if a slot is free. With job_ends, it sets unemployment at about 4%."`
	MoveUp             int32 `toml:"move_up" default:"50" unit:"per 1,000 a month" min:"0" max:"1000" doc:"The chance that someone in a job below their education looks for a better one."`
	Choices            int32 `toml:"choices" default:"3" unit:"workplaces" min:"1" max:"16" doc:"How many openings a seeker compares."`
	Tries              int32 `toml:"tries" default:"4" earlier:"1" unit:"offers" min:"1" max:"4" doc:"A seeker whose offer proves too long a trip looks again, nearer home, up to this many times in all. With 1, a large town's unemployment is far above what search sets."`
	SearchRadius       int32 `toml:"search_radius" default:"8000" unit:"metres" min:"0" max:"100000" doc:"Openings are looked for around spots up to this far from home, since people do not simply take the nearest job."`
	LongestTrip        int32 `toml:"longest_trip" default:"60" unit:"minutes" min:"1" max:"240" doc:"Few people put up with more than an hour each way."`
	EveningShift       int32 `toml:"evening_shift" default:"10" unit:"% of workers" min:"0" max:"100" doc:"Shops, kitchens and second shifts."`
	NightShift         int32 `toml:"night_shift" default:"5" unit:"% of workers" min:"0" max:"100" doc:"Care, transport and plants that never stop. These workers sleep by day."`
	DayStarts          int32 `toml:"day_starts" default:"480" unit:"minutes after midnight" min:"0" max:"1439" doc:"The day shift starts at about 08:00."`
	StartSpread        int32 `toml:"start_spread" default:"60" unit:"minutes" min:"0" max:"300" doc:"Each worker starts up to this much before or after their shift's usual time."`
	Flexitime          int32 `toml:"flexitime" default:"50" earlier:"0" unit:"% of start_spread" min:"0" max:"100" doc:"Flexible hours widen that by this much. The busiest hour then has a third of the day shift, which is a guess at a real morning."`
	EveningStarts      int32 `toml:"evening_starts" default:"840" unit:"minutes after midnight" min:"0" max:"1439" doc:"The evening shift starts at about 14:00."`
	NightStarts        int32 `toml:"night_starts" default:"1320" unit:"minutes after midnight" min:"0" max:"1439" doc:"The night shift starts at about 22:00."`
	ShiftMinutes       int32 `toml:"shift_minutes" default:"510" unit:"minutes" min:"30" max:"720" doc:"Eight hours and a break."`
	PartTime           int32 `toml:"part_time" default:"25" earlier:"0" unit:"% of workers" min:"0" max:"100" doc:"Those who work half a shift, as about a quarter do in western Europe."`
}
