package studyfile

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/borough/borough/internal/files/tomlfile"
)

// unquoted matches a line before its first quote and after its last. Text pasted from a web page has no-break spaces there.
var unquoted = regexp.MustCompile(`(?m)^[^"'\n]+|[^"'\n]+$`)

// Read is [ReadFile] for UTF-8 text.
func Read(path string, text []byte) (*File, error) {
	r := reader{file: &File{Path: path, Columns: map[string]string{}}, seen: map[string]int{}}
	text = unquoted.ReplaceAllFunc(text, func(part []byte) []byte { return bytes.ReplaceAll(part, []byte("\u00a0"), []byte(" ")) })
	err := r.Read(text, r.heading, func(key []string, value tomlfile.Value) error { return r.assign(slices.Concat(r.section, key), value) })
	if err != nil {
		return nil, r.file.Blame(0, err)
	}
	if err := r.finish(); err != nil {
		return nil, err
	}
	return r.file, nil
}

type reader struct {
	tomlfile.Reader
	file    *File
	section []string
	// seen holds the line of every key so far.
	seen map[string]int
}

func (r *reader) heading(key []string, double bool) error {
	r.section = key
	switch name := strings.Join(key, "."); {
	case name == "variant" && double:
		r.beginVariant()
	case name == "variant" || name == "variants":
		return errors.New("each variant begins with [[variant]], in double brackets")
	case double && (name == "baseline" || name == "grid"):
		return fmt.Errorf("there is one %s, so it has single brackets: [%s]", name, name)
	case name == "event":
		return errors.New(`events belong in a scenario file, which a variant names: scenario = "FILE"`)
	default:
		return oneOf("heading", key[0], []string{"baseline", "variant", "grid", "rules", "columns"})
	}
	return nil
}

func (r *reader) beginVariant() { r.file.Variants = append(r.file.Variants, Case{Line: r.Line()}) }

// assign flattens tables, so that every way of spelling a key in TOML means the same.
func (r *reader) assign(key []string, value tomlfile.Value) error {
	switch {
	case value.IsTable():
		return value.EachPair(func(inner []string, value tomlfile.Value) error { return r.assign(slices.Concat(key, inner), value) })
	case value.IsList() && len(key) == 1 && key[0] == "variant":
		return value.EachItem(func(item tomlfile.Value) error {
			r.beginVariant()
			return r.assign(key, item)
		})
	}
	owner, rest := &r.file.Baseline, key
	if len(key) > 1 && key[0] == "baseline" {
		rest = key[1:]
	}
	place := "baseline"
	if key[0] == "variant" {
		if len(key) == 1 || len(r.file.Variants) == 0 {
			return errors.New("each variant begins with the line [[variant]]")
		}
		owner, rest, place = &r.file.Variants[len(r.file.Variants)-1], key[1:], fmt.Sprint(len(r.file.Variants))
	}
	name := strings.Join(rest, ".")
	if first, again := r.seen[place+" "+name]; again {
		return fmt.Errorf("%.60s is already set on line %d", name, first)
	}
	r.seen[place+" "+name] = r.Line()
	if len(rest) == len(key) {
		return r.studyKey(name, value)
	}
	return r.caseKey(owner, name, value)
}

// finish checks the things that depend on more than one line.
func (r *reader) finish() error {
	f := r.file
	switch {
	case f.Days == "":
		return f.Blame(0, errors.New("say how long to simulate, such as days = 3, before the first heading"))
	case f.Seeds == nil:
		return f.Blame(0, errors.New("say how often to repeat each run, such as seeds = 10, before the first heading"))
	case len(f.Variants) == 0 && len(f.Grid) == 0:
		return f.Blame(0, errors.New("there is nothing to compare: add a [[variant]] or a [grid]"))
	case f.Input.Path != "" && f.TownSeed != nil:
		return f.Blame(r.seen["baseline town_seed"], errors.New("town_seed lays out a generated town, and there is an input"))
	case f.Input.Path == "" && f.BBox != "":
		return f.Blame(r.seen["baseline bbox"], errors.New("bbox cuts a town from a map, and there is no input"))
	}
	runs := len(f.Seeds) * (1 + len(f.Variants))
	for _, axis := range f.Grid {
		runs = min(runs, MaxRuns+1) * len(axis.Values)
	}
	if runs > MaxRuns {
		return f.Blame(0, fmt.Errorf("the seeds, variants and grid make more than %d runs, which is the limit", MaxRuns))
	}
	lines := map[string]int{}
	for _, v := range f.Variants {
		first, again := lines[v.Name]
		switch {
		case v.Name == "":
			return f.Blame(v.Line, errors.New(`the variant needs a name, such as name = "close the school"`))
		case strings.EqualFold(v.Name, BaselineName) || v.Name == f.Baseline.Name:
			return f.Blame(v.Line, fmt.Errorf("%q is the baseline's name; its keys go under [baseline]", v.Name))
		case again:
			return f.Blame(v.Line, fmt.Errorf("the variant on line %d is also named %.60q", first, v.Name))
		}
		lines[v.Name] = v.Line
	}
	return f.checkDates()
}

// checkDates refuses a date that applies to no timetable. The baseline's also serves the variants.
func (f *File) checkDates() error {
	unused := errors.New("date chooses a day from timetables, and there is no gtfs")
	anyFeeds := len(f.Baseline.Feeds) > 0
	for _, v := range f.Variants {
		hasFeeds := len(v.Feeds) > 0 || v.Feeds == nil && len(f.Baseline.Feeds) > 0
		if v.Date != "" && !hasFeeds {
			return f.Blame(v.dateLine, unused)
		}
		anyFeeds = anyFeeds || hasFeeds
	}
	if f.Baseline.Date != "" && !anyFeeds {
		return f.Blame(f.Baseline.dateLine, unused)
	}
	return nil
}
