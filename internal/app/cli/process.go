package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"syscall"

	"github.com/borough/borough/city"
	"github.com/borough/borough/city/traffic"
	"github.com/borough/borough/ecs"
)

// errHungUp is the cause of a context that ended because the terminal closed.
var errHungUp = errors.New("the terminal closed")

// untilSignalled returns a context that Ctrl-C, SIGTERM or a hang-up cancels, so that a command ends in good order.
//
// A second Ctrl-C or SIGTERM ends the process. A hang-up never does, since the terminal and the shell each send one, and
// nor does writing to a pipe whose reader has gone with them.
func untilSignalled(parent context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(parent)
	asked, stopAsking := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(asked, func() {
		stopAsking()
		cancel(nil)
	})

	hungUp, unread := make(chan os.Signal, 1), make(chan os.Signal, 1)
	for _, s := range slices.DeleteFunc(slices.Clone(hangUps), signal.Ignored) { // as they are under nohup
		signal.Notify(hungUp, s)
	}
	for _, s := range brokenPipes {
		signal.Notify(unread, s)
	}
	go func() {
		select {
		case <-hungUp:
			cancel(errHungUp)
		case <-ctx.Done():
		}
	}()
	return ctx, func() {
		// After a signal the process is about to exit, and has its last words still to write.
		if ctx.Err() == nil {
			signal.Stop(hungUp)
			signal.Stop(unread)
		}
		stopAsking()
	}
}

// setLowGCPercent makes the garbage collector run often, unless the user has set GOGC. Nearly all of a city is free of
// pointers, so a collection is cheap, and Go's default would double the memory of a large one for nothing.
func setLowGCPercent() { setGCPercent(10) }

func setGCPercent(percent int) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
}

// trimIfLarge collects more often still, and gives the system back what a large city with traffic has freed, which Go would keep to a tenth of the heap.
func trimIfLarge(c *city.City) {
	const entities = 1 << 20
	if w := c.World(); w.Len() >= entities && ecs.ReadsSingleton[traffic.Rules](w).Get(w).Queues != 0 {
		setGCPercent(4)
		debug.FreeOSMemory()
	}
}
