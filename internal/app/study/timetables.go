package study

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/borough/borough/internal/app/study/report"
	"github.com/borough/borough/internal/app/study/studyfile"
	"github.com/borough/borough/internal/importer/gtfs"
)

// timetables are an arm's feeds, and the date to take from them.
type timetables struct {
	feeds []*feed
	date  string
}

// feed is a zip or a folder. Its copy keeps its name, from which the ids of its stops and lines may be made.
type feed struct {
	*input
	// files are what is copied: the zip, or those files of the folder that are read.
	files []*input
}

func (p *plan) readTimetables(a *arm, c studyfile.Case) error {
	named := c.Feeds
	if named == nil {
		named = p.file.Baseline.Feeds
	}
	for _, n := range named {
		f, err := p.feed(n)
		if err != nil {
			return err
		}
		a.timetables.feeds = append(a.timetables.feeds, f)
	}
	if len(named) > 0 {
		a.timetables.date = cmp.Or(c.Date, p.file.Baseline.Date)
	}
	return nil
}

func (p *plan) feed(n studyfile.Named) (*feed, error) {
	if info, err := os.Stat(n.Path); err != nil || !info.IsDir() {
		zip, err := p.named(n)
		return &feed{zip, []*input{zip}}, err
	}
	names, err := gtfs.FilesIn(n.Path)
	absolute, absErr := filepath.Abs(n.Path)
	if err = errors.Join(err, absErr); err != nil {
		return nil, p.file.Blame(n.Line, err)
	}
	f := &feed{input: &input{name: filepath.Base(absolute), source: n.Path}}
	var contents []string
	for _, name := range names {
		file, err := p.named(studyfile.Named{Path: filepath.Join(n.Path, filepath.FromSlash(name)), Line: n.Line})
		if err != nil {
			return nil, err
		}
		contents = append(contents, name, file.digest)
		f.files = append(f.files, &input{name: name, digest: file.digest, size: file.size, source: file.source, within: f.input})
	}
	f.digest = keyOf(contents...)
	return f, nil
}

// key is the same for timetables that give a town the same lines, and is empty for none.
func (t timetables) key() string {
	if t.feeds == nil {
		return ""
	}
	words := []string{t.date}
	for _, f := range t.feeds {
		words = append(words, f.path())
	}
	return keyOf(words...)
}

// options names the user's own files.
func (t timetables) options() gtfs.Options {
	o := gtfs.Options{Date: t.date}
	for _, f := range t.feeds {
		o.Feeds = append(o.Feeds, f.source)
	}
	return o
}

func (t timetables) files() (all []*input) {
	for _, f := range t.feeds {
		all = slices.Concat(all, f.files)
	}
	return all
}

// describe words them as the report does a list.
func (t timetables) describe() report.File {
	if t.feeds == nil {
		return report.File{Name: "the town's own"}
	}
	var names []string
	for _, f := range t.feeds {
		names = append(names, f.name)
	}
	return report.File{Name: strings.Join(names, ", ") + ", for " + cmp.Or(t.date, "a typical weekday"), Digest: t.key()}
}
