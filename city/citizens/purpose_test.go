package citizens

import (
	"hash/fnv"
	"testing"
)

// A mod of the first release saved the hash of its purpose's name.
func TestLaterStockPurposesKeepTheValuesThatModsSaved(t *testing.T) {
	for purpose, name := range laterNames {
		h := fnv.New32a()
		h.Write([]byte(name))
		if want := Purpose(h.Sum32() | 1<<31); purpose != want || NewPurpose(name) != want || purpose.String() != name {
			t.Errorf("%s is %#x, want %#x", name, uint32(purpose), uint32(want))
		}
	}
}
