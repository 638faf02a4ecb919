package roadworks

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/roads"
	"github.com/borough/borough/internal/files/scenario"
)

// planClosure closes or opens roads. After an error the plan is as it was.
func (k *Works) planClosure(p *plan, e Edit) error {
	modes := cmp.Or(e.Modes, Everyone)
	switch {
	case modes > Everyone:
		return scenario.Faultf("modes", "%d is not a set of modes", e.Modes)
	case e.Duration < 0:
		return scenario.Faultf("duration_hours", "a closure cannot last less than no time")
	}
	links, err := k.Find(e.Target, e.Area)
	if err != nil {
		return err
	}
	p.links = slices.DeleteFunc(links, func(link int32) bool { return modesOf(&p.roads.Links[link])&modes == 0 })
	if len(p.links) == 0 {
		who := "nobody may travel"
		if modes == OnFoot {
			who = "nobody may walk"
		} else if modes&OnFoot == 0 {
			who = "no vehicle may drive"
		}
		return scenario.Faultf("modes", "%s on %s in any case", who, describe(e))
	}
	until := roads.Forever
	if e.Duration > 0 {
		until = core.Now(k.world).Add(e.Duration)
	}
	// Every closure starts now, so the longest of those that overlap is all that a link needs to keep.
	changed := false
	set := func(end *core.Tick) {
		if e.Action == Close {
			*end, changed = max(*end, until), true
		} else {
			*end, changed = 0, changed || *end != 0
		}
	}
	p.closed.Update(p.links, func(c *roads.ClosedLink) {
		affected := modes & modesOf(&p.roads.Links[c.Link])
		if affected&OnFoot != 0 {
			set(&c.Foot)
		}
		if affected&Cars != 0 {
			set(&c.Car)
		}
		if affected&Buses != 0 {
			set(&c.Bus)
		}
	})
	if !changed {
		p.note("open_road changes nothing, since no closure applies to %s", describe(e))
	}
	return nil
}

func describe(e Edit) string {
	if e.Target == "" {
		return "the roads in the area"
	}
	return fmt.Sprintf("%.80q", e.Target)
}

// NextOpening returns when a closure next ends by itself, or [roads.Forever].
func (k *Works) NextOpening() core.Tick {
	if closed := k.closed.Get(k.world); closed != nil {
		return closed.Next
	}
	return roads.Forever
}

// Reopen ends the closures whose time is up.
func (k *Works) Reopen() {
	if now := core.Now(k.world); k.NextOpening() <= now {
		p := k.newPlan()
		p.closed.Expire(now)
		k.commit(p)
	}
}

// Request is on an entity of its own, and holds an edit that a job has asked for.
type Request struct{ Edit Edit }

// Serve makes the edits that jobs have asked for, in the order of asking. Closures that follow each other cost one change.
func (k *Works) Serve() {
	w := k.world
	if k.requests.Count(w) == 0 {
		return
	}
	var edits []Edit
	for c := range k.requests.Chunks(w) {
		for _, r := range k.request.Column(c) {
			edits = append(edits, r.Edit.Clone())
		}
	}
	w.DestroyAll(k.requests)
	p := k.newPlan()
	for _, e := range edits {
		var err error
		if e.Action == Close || e.Action == Open {
			err = k.planClosure(p, e)
		} else {
			k.commit(p)
			_, err = k.Do(e)
			p = k.newPlan()
		}
		if err != nil {
			k.listener.Warn(fmt.Sprintf("the %s that a system asked for is skipped: %v", e.Action, err))
		}
	}
	k.commit(p)
}
