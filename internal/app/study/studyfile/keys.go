package studyfile

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/internal/files/tomlfile"
	"github.com/borough/borough/internal/importer/gtfs"
	"github.com/borough/borough/internal/importer/osm"
	"github.com/borough/borough/internal/importer/survey"
	"github.com/borough/borough/internal/text/spell"
)

var (
	studyKeys = []string{"title", "input", "citizens", "town_seed", "bbox", "days", "seeds"}
	caseKeys  = append([]string{"name", "scenario", "rules", "gtfs", "date"}, ListKinds()...)
)

func oneOf(what, name string, known []string) error {
	if slices.Contains(known, name) {
		return nil
	}
	return fmt.Errorf("a study has no %s %.60q; the nearest is %s", what, name, known[spell.Nearest(name, known)])
}

// studyKey reads a key that is outside the baseline and the variants. The baseline's keys may stand there too.
func (r *reader) studyKey(name string, value tomlfile.Value) (err error) {
	f := r.file
	switch section, rest, _ := strings.Cut(name, "."); {
	case section == "grid":
		return r.axis(rest, value)
	case section == "columns" && rest != "":
		f.Columns[rest], err = text(name, value)
	case name == "title":
		f.Title, err = text(name, value)
	case name == "name":
		err = errors.New("a name belongs below [[variant]] or [baseline]; the study's own is title")
	case name == "input":
		f.Input, err = r.path(name, value)
	case name == "citizens":
		var n int64
		n, err = whole(name, value, 1, survey.MaxCitizens)
		f.Citizens = int(n)
	case name == "town_seed":
		var n int64
		n, err = whole(name, value, 0, math.MaxInt64)
		f.TownSeed = new(uint64(n))
	case name == "bbox":
		f.BBox, err = box(value)
	case name == "days":
		f.Days, f.Ticks, err = days(value)
	case name == "seeds":
		f.Seeds, err = seeds(value)
	default:
		err = cmp.Or(oneOf("key", section, slices.Concat(studyKeys, caseKeys)), r.caseKey(&f.Baseline, name, value))
	}
	return err
}

func (r *reader) caseKey(c *Case, name string, value tomlfile.Value) (err error) {
	switch rule, isRule := strings.CutPrefix(name, "rules."); {
	case isRule:
		var n int64
		n, err = whole(rule, value, math.MinInt64, math.MaxInt64)
		c.Rules = append(c.Rules, Setting{rule, n, r.Line()})
	case name == "name":
		c.Name, err = text(name, value)
	case name == "rules":
		c.RulesFile, err = r.path(name, value)
	case name == "scenario":
		c.Scenarios, err = r.paths(name, value)
	case name == "gtfs":
		c.Feeds, err = r.paths(name, value)
	case name == "date":
		c.Date, c.dateLine, err = value.Text(), r.Line(), gtfs.CheckDate(value.Text())
	case slices.Contains(ListKinds(), name):
		if c.Lists == nil {
			c.Lists = map[string]Named{}
		}
		c.Lists[name], err = r.path(name, value)
	case slices.Contains(studyKeys, name):
		err = fmt.Errorf("%s is for the whole study: move it above the first heading", name)
	case strings.Contains(name, "."):
		err = fmt.Errorf("there is no key %.60q; a rule is set as rules.%.60s = 1", name, name)
	default:
		err = oneOf("key", name, caseKeys)
	}
	return err
}

func (r *reader) axis(rule string, value tomlfile.Value) error {
	axis := Axis{Rule: rule, Line: r.Line()}
	if rule == "" || len(value.Items()) == 0 {
		return errors.New("below [grid], give each rule its values, such as travel.walk_speed = [60, 80]")
	}
	seen := map[int64]bool{}
	for _, item := range value.Items() {
		n, err := whole(rule, item, math.MinInt64, math.MaxInt64)
		if err != nil {
			return err
		}
		if seen[n] {
			return fmt.Errorf("%.60s has the value %d twice", rule, n)
		}
		seen[n], axis.Values = true, append(axis.Values, n)
	}
	r.file.Grid = append(r.file.Grid, axis)
	return nil
}

func text(key string, value tomlfile.Value) (string, error) {
	switch s := value.Text(); {
	case !value.IsString():
		return "", fmt.Errorf("%.60s takes text in quotes", key)
	case strings.TrimSpace(s) == "":
		return "", fmt.Errorf("%.60s is empty", key)
	case strings.ContainsFunc(s, unicode.IsControl) || !utf8.ValidString(s):
		return "", fmt.Errorf("%.60s = %.60q has a line break, a tab or a backslash that TOML takes for one; use / in a path", key, s)
	default:
		return s, nil
	}
}

func (r *reader) path(key string, value tomlfile.Value) (Named, error) {
	name, err := text(key, value)
	return Named{tomlfile.Resolve(r.file.Path, name), r.Line()}, err
}

// paths reads one path or a list of them, and never returns nil.
func (r *reader) paths(key string, value tomlfile.Value) (files []Named, err error) {
	files = []Named{}
	for _, item := range value.Items() {
		file, pathErr := r.path(key, item)
		files, err = append(files, file), cmp.Or(err, pathErr)
	}
	return files, err
}

func whole(key string, value tomlfile.Value, least, most int64) (int64, error) {
	// 60.0 is 60, but 1.000 is a thousand in much of the world.
	n, err := strconv.ParseInt(strings.TrimSuffix(value.Text(), ".0"), 0, 64)
	switch {
	case err != nil || !value.IsNumber():
		return 0, fmt.Errorf("%.60s takes a whole number, without quotes or separators", key)
	case n < least || n > most:
		return 0, fmt.Errorf("%s must be from %d to %d, not %d", key, least, most, n)
	}
	return n, nil
}

func box(value tomlfile.Value) (string, error) {
	var edges []string
	for _, item := range value.Items() {
		edges = append(edges, item.Text())
	}
	joined := strings.Join(edges, ",")
	_, err := osm.ParseBox(joined)
	return joined, err
}

// mostDays is the limit of the flag.
const mostDays = 100_000

func days(value tomlfile.Value) (decimal string, ticks uint64, err error) {
	decimal = strings.ReplaceAll(value.Text(), "_", "")
	if !value.IsString() && len(decimal) < 20 && strings.Trim(decimal, "0123456789.") == "" {
		if exact, ok := new(big.Rat).SetString(decimal); ok && exact.Cmp(big.NewRat(mostDays, 1)) <= 0 {
			n := new(big.Int).Mul(exact.Num(), big.NewInt(core.TicksPerDay))
			return decimal, n.Quo(n, exact.Denom()).Uint64(), nil
		}
	}
	return "", 0, fmt.Errorf("days takes a number from 0 to %d, such as 3 or 0.5, without quotes", mostDays)
}

func seeds(value tomlfile.Value) ([]uint64, error) {
	var all []uint64
	if !value.IsList() {
		count, err := whole("seeds", value, 1, MaxRuns)
		for seed := range uint64(count) {
			all = append(all, seed+1)
		}
		return all, err
	}
	seen := map[int64]bool{}
	for _, item := range value.Items() {
		seed, err := whole("a seed", item, 0, math.MaxInt64)
		if err != nil {
			return nil, err
		}
		if seen[seed] {
			return nil, fmt.Errorf("seed %d is listed twice, and would count twice", seed)
		}
		seen[seed], all = true, append(all, uint64(seed))
	}
	if len(all) == 0 {
		return nil, errors.New("seeds is a count, such as 10, or a list, such as [1, 2, 7]")
	}
	return all, nil
}
