// Flock flies birds that steer by their neighbours, whom parallel jobs find through a grid, and serves the inspector
// while they fly.
//
// It uses floating point, so it gives one result for any number of workers, but not on every kind of processor.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"sync"
	"time"

	"github.com/borough/borough/ecs"
	"github.com/borough/borough/ecs/inspect"
)

func main() {
	port := flag.Uint("port", 0, "the inspector's port on 127.0.0.1; 0 picks a free one")
	flag.Parse()
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", *port))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("The inspector is at http://%s/ (Ctrl+C to stop)\n", listener.Addr())

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err = run(ctx, newFlock(5000, 0), listener)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

// run ticks 30 times a second until ctx ends. The loop and the inspector take turns with the world.
func run(ctx context.Context, w *ecs.World, listener net.Listener) error {
	var turn sync.Mutex
	lend := func(use func(*ecs.World)) {
		turn.Lock()
		defer turn.Unlock()
		use(w)
	}
	defer lend((*ecs.World).Close)
	w.StartProfiling(ctx)

	// A pattern with a host keeps out pages of other sites whose names have been pointed at this machine.
	mux := http.NewServeMux()
	mux.Handle("127.0.0.1/{$}", inspect.Handler(lend))
	server := &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second}
	defer server.Close()
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()

	var err error
	for ticks := time.Tick(time.Second / 30); err == nil; {
		select {
		case <-ticks:
			lend(func(w *ecs.World) { err = w.Run(1) })
		case err = <-failed:
		case <-ctx.Done():
			return nil
		}
	}
	return err
}
