package city

import (
	"github.com/borough/borough/internal/generate"
	"github.com/borough/borough/internal/survey"
	"github.com/borough/borough/town"
)

// GenerateTown makes up a town of 100 to 10,000,000 citizens. The same arguments always give the same town.
func GenerateTown(citizens int, rules town.Rules, seed uint64) (*town.Town, error) {
	return generate.Town(generate.Options{Citizens: citizens, Seed: seed, Rules: rules})
}

// ImportTown reads an OpenStreetMap or GeoJSON file, as the command line does. Citizens is the exact population, or 0 for
// an estimate. Whatever shows or exports the town must carry its Credit.
func ImportTown(path string, citizens int, rules town.Rules) (*town.Town, error) {
	t, _, err := survey.Import(path, survey.Options{Citizens: citizens, Rules: rules})
	return t, err
}
