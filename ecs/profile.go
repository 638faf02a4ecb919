package ecs

import (
	gocontext "context"
	"runtime/pprof"
	"runtime/trace"
	"sync/atomic"
	"time"

	"github.com/borough/borough/internal/engine/jobs"
)

// StartProfiling starts [World.Timings] from zero. Until [World.StopProfiling], the samples of a CPU profile also carry
// the labels "phase" and "system", and an execution trace has a region for each update, job and playback.
//
// The labels are added to those of ctx, which the goroutine that calls Run is left with. Profiling never changes a
// result, and costs nothing while it is off.
func (w *World) StartProfiling(ctx gocontext.Context) {
	w.mustBeBetweenTicks("StartProfiling")
	w.profiling = &profile{
		base: ctx, origin: time.Now(), systems: map[string]*systemProfile{}, barriers: make([]barrierProfile, len(w.phases)),
	}
	w.profiled = w.profiling
	for i, p := range w.phases {
		w.profiling.barriers[i].profileSite = newSite(ctx, p.name, "(barrier)", "barrier "+string(p.name))
	}
}

// StopProfiling ends profiling, and leaves [World.Timings] as they are.
func (w *World) StopProfiling() {
	w.mustBeBetweenTicks("StopProfiling")
	w.profiling = nil
}

// profile is the state of profiling. Workers touch only its atomic fields; the rest is the owner's.
type profile struct {
	base   gocontext.Context
	origin time.Time
	// owner holds the labels to which the owner's goroutine returns after helping with a job.
	owner gocontext.Context
	// waited is the time that updates have spent waiting for data.
	waited time.Duration

	ticks    uint64
	total    time.Duration
	systems  map[string]*systemProfile
	barriers []barrierProfile
	// byUnits holds the time of the jobs that were worth sharing, by how many workers each could have kept busy.
	byUnits [maxUnits + 1]atomic.Int64
}

// maxUnits stands for that many or more.
const maxUnits = 1024

type systemProfile struct {
	updateSite, jobSite profileSite
	runs                uint64
	update              time.Duration
	jobs                atomic.Int64
}

type barrierProfile struct {
	profileSite    profileSite
	commands       uint64
	wait, playback time.Duration
}

// profileSite is a place in the tick, as pprof and the tracer know it.
type profileSite struct {
	labels gocontext.Context
	region string
}

func newSite(base gocontext.Context, phase Phase, system, region string) profileSite {
	return profileSite{pprof.WithLabels(base, pprof.Labels("phase", string(phase), "system", system)), region}
}

func (p *profile) now() time.Duration { return time.Since(p.origin) }

// measure runs f at a site, gives the goroutine the labels of after, and returns the time taken.
func (p *profile) measure(at profileSite, after gocontext.Context, f func()) time.Duration {
	pprof.SetGoroutineLabels(at.labels)
	defer pprof.SetGoroutineLabels(after)
	defer trace.StartRegion(at.labels, at.region).End()
	start := p.now()
	f()
	return p.now() - start
}

func (p *profile) runPhases(w *World, chosen []Phase) error {
	start := p.now()
	p.owner = p.base
	err := w.runPhases(chosen)
	p.ticks++
	p.total += p.now() - start
	return err
}

func (p *profile) update(s *system, f *Frame) {
	of := p.systems[s.name]
	if of == nil {
		of = &systemProfile{
			updateSite: newSite(p.base, s.phase.name, s.name, "update "+s.name),
			jobSite:    newSite(p.base, s.phase.name, s.name, "job "+s.name),
		}
		p.systems[s.name] = of
	}
	s.profile, p.owner, p.waited = of, of.updateSite.labels, 0
	spent := p.measure(of.updateSite, p.base, func() { s.body.Update(f) })
	of.runs++
	of.update += spent - p.waited
	p.owner = p.base
}

// pause runs f, and leaves its time out of the running Update's. When p is nil it only runs f.
func (p *profile) pause(f func()) {
	if p == nil {
		f()
		return
	}
	start := p.now()
	f()
	p.waited += p.now() - start
}

func (p *profile) job(s *system, worker int, f func()) time.Duration {
	after := p.base
	if worker == 0 {
		after = p.owner
	}
	spent := p.measure(s.profile.jobSite, after, f)
	s.profile.jobs.Add(int64(spent))
	return spent
}

func (p *profile) jobEnded(units int, spent time.Duration) {
	if units > 1 && spent >= jobs.MinSharedWork {
		p.byUnits[min(units, maxUnits)].Add(int64(spent))
	}
}

func (p *profile) barrier(w *World, of *phase, since uint64) {
	b, start := &p.barriers[of.index], p.now()
	w.drain()
	b.wait += p.now() - start
	for _, ws := range w.workers {
		b.commands += ws.commands[of.index].count()
	}
	b.playback += p.measure(b.profileSite, p.base, func() { w.barrier(of, since) })
}
