package inspect_test

import (
	"log"
	"net/http"
	"sync"
	"time"

	"github.com/borough/borough/ecs"
	"github.com/borough/borough/ecs/inspect"
)

// The program and the inspector take turns with the world, under a lock.
func ExampleHandler() {
	w := ecs.NewWorld(ecs.Config{})
	defer w.Close()

	var turn sync.Mutex
	mux := http.NewServeMux()
	mux.Handle("127.0.0.1/inspect", inspect.Handler(func(look func(*ecs.World)) {
		turn.Lock()
		defer turn.Unlock()
		look(w)
	}))
	go func() { log.Fatal(http.ListenAndServe("127.0.0.1:8080", mux)) }()

	for range time.Tick(time.Second / 60) {
		turn.Lock()
		err := w.Run(1)
		turn.Unlock()
		if err != nil {
			log.Print(err)
			return
		}
	}
}
