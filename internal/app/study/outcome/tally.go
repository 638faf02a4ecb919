package outcome

// Thresholds are the minutes in a day by which people are counted as having lost or gained time.
var Thresholds = [...]int64{1, 5, 15}

// Tally is how the last finished day differs for some people, each compared with themselves.
type Tally struct {
	// People wanted a trip in either run. The Stopped have more trips cancelled or cut short than before, and the Freed fewer.
	// Those two are in none of the other counts.
	People, Stopped, Freed int
	// Lost and Gained count those whose same trips, summed over the day, differ by more than each of the Thresholds.
	Lost, Gained [len(Thresholds)]int
	// Switched counts those who make one of their same trips by another mode, and the other two those of them who are among the Lost
	// and the Gained.
	Switched                       int
	LostSwitching, GainedSwitching [len(Thresholds)]int
	// Trips counts the same trips, and Before and After are their seconds.
	Trips         int
	Before, After int64
}

// tallyOf returns that of one person.
func tallyOf(then, now Trips) Tally {
	switch more := now.failures() - then.failures(); {
	case len(then)+len(now) == 0:
		return Tally{}
	case more > 0:
		return Tally{People: 1, Stopped: 1}
	case more < 0:
		return Tally{People: 1, Freed: 1}
	}
	t := Tally{People: 1}
	var switched bool
	if t.Trips, t.Before, t.After, switched = pairTrips(then, now); switched {
		t.Switched = 1
	}
	for i, minutes := range Thresholds {
		if t.After-t.Before > 60*minutes {
			t.Lost[i], t.LostSwitching[i] = 1, t.Switched
		} else if t.Before-t.After > 60*minutes {
			t.Gained[i], t.GainedSwitching[i] = 1, t.Switched
		}
	}
	return t
}

// Add counts more people.
func (t *Tally) Add(more Tally) {
	t.People, t.Stopped, t.Freed = t.People+more.People, t.Stopped+more.Stopped, t.Freed+more.Freed
	t.Trips, t.Before, t.After = t.Trips+more.Trips, t.Before+more.Before, t.After+more.After
	t.Switched += more.Switched
	for i := range Thresholds {
		t.LostSwitching[i] += more.LostSwitching[i]
		t.GainedSwitching[i] += more.GainedSwitching[i]
		t.Lost[i], t.Gained[i] = t.Lost[i]+more.Lost[i], t.Gained[i]+more.Gained[i]
	}
}

// traveller counts someone who is in both runs, by where they live in the second.
func (pair *Pair) traveller(is *side, p *Person, then, now Trips) {
	t, riding := tallyOf(then, now), ridingOf(then, now)
	is.riders[riding].Add(t)
	if is.everyone.Add(t); p.Commuter {
		pair.Commuters.Add(t)
		return
	}
	if pair.Residents.Add(t); !p.Housed {
		return
	}
	if int(p.District) < len(pair.Districts) {
		pair.Districts[p.District].Add(t)
	}
	if t.Stopped > 0 {
		pair.Stopped = append(pair.Stopped, p.Home)
	}
	if riding == NewRider || riding == FormerRider {
		pair.RiderHomes[riding] = append(pair.RiderHomes[riding], p.Home)
	}
	for level := range Thresholds {
		if t.Lost[level] > 0 {
			pair.LostTime[level] = append(pair.LostTime[level], p.Home)
		} else if t.Gained[level] > 0 {
			pair.GainedTime[level] = append(pair.GainedTime[level], p.Home)
		}
	}
}
