package vec_test

import (
	"os"
	"syscall"
	"testing"
)

// fenced returns memory between two pages that fault when touched.
func fenced(t *testing.T, pages int) []byte {
	page := os.Getpagesize()
	all, err := syscall.Mmap(-1, 0, (pages+2)*page, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = syscall.Munmap(all) })
	open := all[page:][:pages*page]
	if err := syscall.Mprotect(open, syscall.PROT_READ|syscall.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	return open
}

// Guard values would miss a load whose result is thrown away.
func TestNothingIsReadOutsideAColumn(t *testing.T) {
	columns, sources := fenced(t, 2), fenced(t, 2)
	onEachPath(t, func(t *testing.T) {
		for _, shape := range shapes {
			for rows := 1; rows <= 72; rows++ {
				for _, tr := range shape.trials(rows) {
					n := len(tr.column)
					for _, at := range []int{0, len(columns) - n} {
						copy(columns[at:], tr.column)
						copy(sources[at:], tr.source)
						if fault := tr.run(columns[at:][:n], sources[at:][:n]); fault != "" {
							t.Fatalf("%s of %d rows of %s: %s", tr.name, rows, shape.name, fault)
						}
					}
				}
			}
		}
	})
}
