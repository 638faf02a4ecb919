package launch

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/borough/borough/internal/dev/testdir"
	"github.com/borough/borough/internal/importer/lists"
)

// Forbidden turns keep cars from some of central Helsinki's workplaces, whose commuters the others must take.
func TestCommutersAreExactWhereForbiddenTurnsCutWorkplacesOff(t *testing.T) {
	dir := t.TempDir()
	list, rules := filepath.Join(dir, "census.csv"), filepath.Join(dir, "rules.toml")
	for path, text := range map[string]string{
		list: "name,residents,jobs,commuters_in\n*,600,2000,1780\n", rules: "[traffic]\nqueues = 0\n[outings]\nper_100_residents = 0\n",
	} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	ready, err := Open(Spec{Input: testdir.File(t, "towns/helsinki.osm.pbf"), Rules: rules, Lists: lists.Files{Population: list}})
	if err != nil {
		t.Fatal(err)
	}
	defer ready.City.Close()
	if s := ready.City.Summary(); s.CommutersIn != 1780 || !ready.City.Fit()[1].Met() {
		t.Errorf("the fit is %v", ready.City.Fit())
	}
}
