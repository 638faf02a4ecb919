package study

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/borough/borough/internal/files/atomicfile"
	"github.com/borough/borough/internal/files/tables"
	"github.com/borough/borough/internal/files/textfile"
)

// What a study writes for its reader.
const (
	RunsFile       = "runs.csv"
	ComparisonFile = "comparison.csv"
	ReportFile     = "report.html"
)

func taskFile(key string) string   { return "work/tasks/" + key + ".json" }
func resultFile(key string) string { return resultsFolder + "/" + key }
func logFile(key string) string    { return "logs/" + key + ".log" }

const (
	resultsFolder = "work/results"
	ownerFile     = "work/owner"
)

// folder is the absolute path of a study's output.
type folder string

func folderAt(path string) (folder, error) {
	absolute, err := filepath.Abs(path)
	return folder(absolute), err
}

func (f folder) at(name string) string { return filepath.Join(string(f), filepath.FromSlash(name)) }

// keyOf returns a short digest of some words.
func keyOf(words ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(words, "\x00")))
	return hex.EncodeToString(sum[:10])
}

// input is a file that runs read. They read a copy in the study's folder, in a place named for its content. So an edit to
// the original cannot reach a study that is under way, and the folder is all that a cluster's nodes need to see.
type input struct {
	name, digest string
	size         int64
	// It is the file at source, or else text.
	source string
	text   []byte
	// within is the folder that it is a part of, if any.
	within *input
}

func (in *input) path() string {
	if in.within != nil {
		return in.within.path() + "/" + in.name
	}
	return "inputs/" + in.digest[:16] + "/" + in.name
}

func textInput(name string, text []byte) *input {
	if len(text) == 0 {
		return nil
	}
	sum := sha256.Sum256(text)
	return &input{name: name, digest: hex.EncodeToString(sum[:]), text: text}
}

func fileInput(path string) (*input, error) {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		err = errors.New("this is not a file")
	}
	if err != nil {
		return nil, textfile.Named(path, err)
	}
	digest, err := copyFile(io.Discard, path)
	return &input{name: filepath.Base(path), digest: digest, size: info.Size(), source: path}, err
}

// copyFile returns the digest of what it copied.
func copyFile(to io.Writer, path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", textfile.Named(path, err)
	}
	defer file.Close()
	sum := sha256.New()
	_, err = io.Copy(io.MultiWriter(to, sum), file)
	return hex.EncodeToString(sum.Sum(nil)), err
}

// keep puts an input at a path, unless it is there and undamaged.
func (in *input) keep(path string) error {
	if in.source == "" {
		return writeUnlessThere(path, in.text)
	}
	if digest, _ := copyFile(io.Discard, path); digest == in.digest {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		digest, err := copyFile(w, in.source)
		if err == nil && digest != in.digest {
			err = fmt.Errorf("%s changed while the study was starting; run it again", in.source)
		}
		return err
	})
}

func writeUnlessThere(path string, data []byte) error {
	if there, err := os.ReadFile(path); err == nil && bytes.Equal(there, data) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// largestCopiedMap is the size above which a map is linked into the folder and not copied. Runs read the imported town, so
// the map is needed only to repeat a run by hand.
const largestCopiedMap = 256 << 20

func (in *input) link(path string) error {
	target, err := filepath.Abs(in.source)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o777)
	}
	if err != nil {
		return err
	}
	if _, err := os.Readlink(path); err == nil && target != path {
		_ = os.Remove(path) // an earlier link may lead elsewhere
	}
	if os.Symlink(target, path) != nil {
		return in.keep(path)
	}
	return nil
}

// checkInputsNotOverwritten refuses a folder in which a table or the report would take the place of a file that the study reads.
func (p *plan) checkInputsNotOverwritten() error {
	for _, name := range []string{RunsFile, ComparisonFile, ReportFile} {
		written, err := os.Stat(p.out.at(name))
		if err != nil {
			continue
		}
		for _, path := range append(slices.Sorted(maps.Keys(p.files)), p.file.Path) {
			if read, err := os.Stat(path); err == nil && os.SameFile(read, written) {
				return fmt.Errorf("--out: the study's %s would replace %s, which it reads; choose another folder", name, path)
			}
		}
	}
	return nil
}

func resolve(path string) string {
	absolute, _ := filepath.Abs(path)
	resolved, _ := filepath.EvalSymlinks(absolute)
	return cmp.Or(resolved, absolute)
}

// identity tells this study from another, and stays the same when its file is edited, or is moved along with the folder.
func (p *plan) identity() string {
	file := resolve(p.file.Path)
	relative, _ := filepath.Rel(resolve(p.Out), file)
	return filepath.ToSlash(cmp.Or(relative, file))
}

// claim marks the folder as this study's. It refuses the folder of another, unless that one's file is gone, as after a rename.
func (p *plan) claim() error {
	owner, _ := os.ReadFile(p.out.at(ownerFile))
	other := filepath.FromSlash(string(owner))
	if !filepath.IsAbs(other) {
		other = filepath.Join(resolve(p.Out), other)
	}
	theirs, err := os.Stat(other)
	if ours, _ := os.Stat(p.file.Path); err == nil && theirs.Mode().IsRegular() && !os.SameFile(theirs, ours) {
		return fmt.Errorf("%s belongs to another study, %s; choose another folder, or delete %s to hand this one over",
			p.Out, other, filepath.Join(p.Out, filepath.FromSlash(ownerFile)))
	}
	return writeUnlessThere(p.out.at(ownerFile), []byte(p.identity()))
}

// result describes what the study writes for its reader.
func (p *plan) result() tables.Result {
	r := tables.Result{
		By: tables.Study, Of: p.identity(), Files: []string{RunsFile, ComparisonFile, ReportFile},
		Inputs: append(slices.Collect(maps.Keys(p.files)), p.file.Path),
	}
	if p.arms[0].dryRun.ground.Place.Credit != "" {
		r.Files = append(r.Files, tables.CreditFile)
	}
	return r
}

// clearResults deletes this study's old tables and report, which may not match the new inputs. Any others are kept.
func (p *plan) clearResults() error {
	names := []string{RunsFile, ComparisonFile, ReportFile}
	for _, name := range names {
		if err := atomicfile.Check(p.out.at(name)); err != nil {
			return err
		}
	}
	notes, err := tables.Folder{Path: p.Out}.MakeRoom(p.result())
	for _, note := range notes {
		p.Tell("note: " + note)
	}
	if err != nil {
		return err
	}
	for _, name := range names {
		if err := os.Remove(p.out.at(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// writeFolder takes the folder for this study, and puts in place what the runs read.
func (p *plan) writeFolder(lock *folderLock) error {
	if err := p.checkInputsNotOverwritten(); err != nil {
		return err
	}
	for _, name := range []string{"", "logs", resultsFolder} {
		if err := os.MkdirAll(p.out.at(name), 0o777); err != nil {
			return fmt.Errorf("--out: %w", textfile.Named(filepath.Join(p.Out, name), err))
		}
	}
	if err := lock.take(); err != nil {
		return err
	}
	if err := p.claim(); err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	if err := p.clearResults(); err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	kept := map[string]bool{}
	for _, a := range p.arms {
		for _, in := range slices.AppendSeq(append(a.timetables.files(), p.input, a.rules, a.scenario), maps.Values(a.lists)) {
			if in == nil || kept[in.path()] {
				continue
			}
			keep := in.keep
			if kept[in.path()] = true; in == p.input && p.isMap() && in.size > largestCopiedMap {
				keep = in.link
			}
			if err := keep(p.out.at(in.path())); err != nil {
				return err
			}
		}
	}
	for name, town := range p.imports.byFile {
		if err := writeUnlessThere(p.out.at(name), town.encoded); err != nil {
			return err
		}
	}
	p.imports.byFile = nil
	return nil
}
