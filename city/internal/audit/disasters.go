package audit

import (
	"slices"

	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/emergency"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/town"
)

// zones is the disasters that are between their warning and their all-clear.
type zones []zone

type zone struct {
	*emergency.Record
	box geom.Box
}

func zonesOf(log *emergency.Log) zones {
	var all zones
	if log != nil {
		for i := range log.Records {
			if r := &log.Records[i]; r.State == emergency.Warned || r.State == emergency.Struck {
				all = append(all, zone{r, geom.Bounds(r.Zone...)})
			}
		}
	}
	return all
}

func (all zones) hold(p town.Point) bool {
	return slices.ContainsFunc(all, func(z zone) bool { return z.box.Contains(p) && geom.Contains(z.Zone, p) })
}

// late is how long after their time an evacuee or a bus may still be waiting to be attended to.
const late = core.TicksPerStep

// disasters checks that each keeps to its times and accounts for everyone whom it endangered, and that only evacuees are
// in a zone or going into one.
func (a *Auditor) disasters() func() {
	w := a.world
	log, where, due := ecs.ReadsSingleton[emergency.Log](w), ecs.Reads[travel.Whereabouts](w), ecs.Reads[citizens.Due](w)
	others := a.real(ecs.With[citizens.Citizen](), ecs.All(where), ecs.Without[emergency.Evacuee](), ecs.Without[citizens.Leaving]())

	return func() {
		now, all := core.Now(w), zonesOf(log.Get(w))
		for _, z := range all {
			unsettled := slices.ContainsFunc(z.Fates, func(f emergency.Fate) bool {
				return f.Outcome == emergency.InZone && z.State == emergency.Struck ||
					(f.Outcome == emergency.Stranded) != (f.Reason != emergency.NoReason) || f.Safe() && f.Took > z.Warning
			})
			if unsettled {
				a.failTown("the %s of %v has an outcome that is missing, late or without its reason", z.Kind, z.Warned)
			}
			if now > z.AllClear() || now > z.Impact() && z.State == emergency.Warned {
				a.failTown("the %s of %v is still %v", z.Kind, z.Warned, z.State)
			}
		}
		if len(all) == 0 {
			return
		}
		each(a, others, where, func(e ecs.Entity, at travel.Whereabouts) {
			// A baby or a newcomer is made at home, and sent to wait elsewhere when they first decide.
			if next, _ := due.Lookup(w).Get(e); !at.ToOutside && all.hold(at.To) && (next != 0 || at.Mode != travel.Still) {
				a.fail(e, "is in a zone or going into one, and is no evacuee")
			}
		})
	}
}

// evacuees checks that each is where their stage says, and that none is late or forgotten.
func (a *Auditor) evacuees() func() {
	w := a.world
	log, evacuee, where := ecs.ReadsSingleton[emergency.Log](w), ecs.Reads[emergency.Evacuee](w), ecs.Reads[travel.Whereabouts](w)
	diverted, shelter := ecs.TypeOf[citizens.Diverted](w), ecs.TypeOf[emergency.Shelter](w)
	all := a.real(ecs.All(evacuee))

	return func() {
		now, zones := core.Now(w), zonesOf(log.Get(w))
		each(a, all, evacuee, func(e ecs.Entity, v emergency.Evacuee) {
			at, _ := where.Lookup(w).Get(e)
			lodged := v.Stage == emergency.Heading || v.Stage == emergency.Inside
			switch {
			case !diverted.Has(e):
				a.fail(e, "is an evacuee, and still on their daily round")
			case len(zones) == 0:
				a.fail(e, "is an evacuee, and there is no disaster")
			case now-late > v.Next:
				a.fail(e, "is an evacuee who should have moved on at %v", v.Next)
			case lodged && (!shelter.Has(v.Shelter) || at.Place != v.Shelter || zones.hold(at.To)):
				a.fail(e, "has a place in %s, which is no open shelter or not where they are", a.name(v.Shelter))
			case (v.Stage == emergency.Trapped || v.Stage == emergency.Waiting) && !zones.hold(at.To):
				a.fail(e, "is trapped or waits for a bus, outside every zone")
			}
		})
	}
}

// buses checks that whoever waits is at one request and whoever rides is in one bus, within its seats; that a request is
// claimed exactly while a bus is going to it; and that no bus is late, or held when nothing is closed.
func (a *Auditor) buses() func() {
	w := a.world
	bus, request, riders := ecs.Reads[emergency.Bus](w), ecs.Reads[emergency.Request](w), ecs.ReadsBuffer[emergency.Rider](w)
	evacuee, where, state := ecs.Reads[emergency.Evacuee](w), ecs.Reads[travel.Whereabouts](w), ecs.Reads[emergency.EmergencyShelter](w)
	log, site := ecs.ReadsSingleton[emergency.Log](w), ecs.TypeOf[travel.Site](w)
	buses, requests, evacuees := core.Live(w, ecs.All(bus)), a.real(ecs.All(request)), a.real(ecs.All(evacuee))
	var listed, claims tally

	list := func(e ecs.Entity, stage emergency.Stage, at travel.Whereabouts) int {
		people := riders.Lookup(w).Get(e)
		for _, r := range people {
			v, _ := evacuee.Lookup(w).Get(r.Citizen)
			own, _ := where.Lookup(w).Get(r.Citizen)
			if own.Place = (ecs.Entity{}); v.Stage != stage || own != at {
				a.fail(e, "lists %s, who is not there", a.name(r.Citizen))
			}
			listed.add(r.Citizen)
		}
		return len(people)
	}
	return func() {
		listed.reset()
		claims.reset()
		each(a, buses, bus, func(e ecs.Entity, b emergency.Bus) {
			at, _ := where.Lookup(w).Get(e)
			claims.add(b.Goal)
			switch aboard := list(e, emergency.Riding, at); {
			case aboard > int(b.Seats):
				a.fail(e, "is a bus with %d riders in %d seats", aboard, b.Seats)
			case !b.Depot.IsNull() && !state.Has(b.Depot):
				a.fail(e, "is a bus of %v, which is no shelter", b.Depot)
			case at.Mode == travel.Still && len(zonesOf(log.Get(w))) == 0 || at.Mode != travel.Still && core.Now(w)-late > at.Arrival():
				a.fail(e, "is a bus that is stuck")
			}
		})
		each(a, requests, request, func(e ecs.Entity, r emergency.Request) {
			switch holder, _ := state.Lookup(w).Get(r.Place); {
			case r.Reversed:
				if holder.TargetRequest != e {
					a.fail(e, "is a reversed request that no shelter holds")
				}
			case list(e, emergency.Waiting, travel.Whereabouts{To: r.At}) == 0 || !r.Place.IsNull() && !site.Has(r.Place):
				a.fail(e, "is a request from nobody, or from a place that is gone")
			case claims.of(e) > 1 || r.Claimed != (claims.of(e) == 1):
				a.fail(e, "is a request with %d buses on the way, and claimed is %v", claims.of(e), r.Claimed)
			}
		})
		each(a, evacuees, evacuee, func(e ecs.Entity, v emergency.Evacuee) {
			if (v.Stage == emergency.Waiting || v.Stage == emergency.Riding) && listed.of(e) != 1 {
				a.fail(e, "is listed %d times by requests and buses", listed.of(e))
			}
		})
	}
}
