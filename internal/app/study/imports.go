package study

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"strconv"
	"sync"

	"github.com/borough/borough/internal/app/study/studyfile"
	"github.com/borough/borough/internal/importer/survey"
	"github.com/borough/borough/town"
)

// imports reads a map once for each set of town rules. Lists are applied to a copy afterwards, so it matters only whether
// there is one of population.
type imports struct {
	mutex  sync.Mutex
	byFile map[string]*imported
}

type imported struct {
	encoded []byte
	report  *survey.Report
	err     error
}

// townFile is where an arm's runs find their town.
func (p *plan) townFile(a *arm) string {
	listed := strconv.FormatBool(a.lists[studyfile.Population] != nil)
	return "work/towns/" + keyOf(p.program.digest, p.input.digest, p.file.BBox, strconv.Itoa(p.file.Citizens), a.townRules, listed)
}

// as returns a stand-in for [survey.Import], for the town that is kept in a file.
func (all *imports) as(file string) func(string, survey.Options) (*town.Town, *survey.Report, error) {
	return func(path string, o survey.Options) (*town.Town, *survey.Report, error) {
		found := all.once(file, path, o)
		if found.err != nil {
			return nil, nil, found.err
		}
		t, err := decodeTown(found.encoded)
		return t, found.report, err
	}
}

func (all *imports) once(file, path string, o survey.Options) *imported {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	if all.byFile == nil {
		all.byFile = map[string]*imported{}
	}
	if all.byFile[file] == nil {
		var encoded bytes.Buffer
		t, report, err := survey.Import(path, o)
		if err == nil {
			err = gob.NewEncoder(&encoded).Encode(t)
		}
		all.byFile[file] = &imported{encoded.Bytes(), report, err}
	}
	return all.byFile[file]
}

func decodeTown(encoded []byte) (*town.Town, error) {
	t := new(town.Town)
	if err := gob.NewDecoder(bytes.NewReader(encoded)).Decode(t); err != nil {
		return nil, fmt.Errorf("the imported town: %w", err)
	}
	return t, nil
}
