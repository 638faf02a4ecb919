package gtfs

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/compress/flate"

	"github.com/borough/borough/internal/files/textfile"
)

// The files that are read.
const (
	agencyFile      = "agency.txt"
	calendarFile    = "calendar.txt"
	datesFile       = "calendar_dates.txt"
	infoFile        = "feed_info.txt"
	frequenciesFile = "frequencies.txt"
	routesFile      = "routes.txt"
	stopTimesFile   = "stop_times.txt"
	stopsFile       = "stops.txt"
	transfersFile   = "transfers.txt"
	tripsFile       = "trips.txt"
)

var (
	requiredFiles = []string{stopsFile, routesFile, tripsFile, stopTimesFile}
	knownFiles    = append([]string{agencyFile, calendarFile, datesFile, infoFile, frequenciesFile, transfersFile}, requiredFiles...)
)

// source is a feed's zip or folder.
type source struct {
	path    string
	archive io.Closer
	// files are by their names in the specification.
	files map[string]entry
	// unread names the feed's other tables.
	unread []string
}

// entry is a file in a zip or a folder. Its name has slashes, and its packed size is its size if it is in a folder.
type entry struct {
	name         string
	size, packed uint64
	open         func() (io.ReadCloser, error)
}

// CheckFeeds returns an error if one of the paths is not a feed with the files that it needs. It reads no row.
func CheckFeeds(paths []string) error {
	for _, at := range paths {
		s, err := openSource(at)
		if err != nil {
			return err
		}
		s.close()
	}
	return nil
}

// FilesIn returns the files that would be read from a feed that is a folder, as paths below it with slashes.
func FilesIn(folder string) ([]string, error) {
	s, err := openSource(folder)
	if err != nil {
		return nil, err
	}
	defer s.close()
	var names []string
	for _, e := range s.files {
		names = append(names, e.name)
	}
	slices.Sort(names)
	return names, nil
}

func openSource(at string) (*source, error) {
	s := &source{path: at}
	entries, err := s.list()
	if err == nil {
		err = s.choose(entries)
	}
	if err != nil {
		s.close()
		return nil, textfile.Named(at, err)
	}
	return s, nil
}

func (s *source) close() {
	if s.archive != nil {
		_ = s.archive.Close() // it was only read
	}
}

func (s *source) list() ([]entry, error) {
	info, err := os.Stat(s.path)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return listFolder(s.path, "")
	case !info.Mode().IsRegular():
		return nil, errors.New("this is a pipe or a device, which cannot be read twice; give a zip or a folder")
	}
	archive, err := zip.OpenReader(s.path)
	if errors.Is(err, zip.ErrFormat) {
		return nil, errors.New("this is not a zip, or not the whole of one; give a GTFS feed's zip, or the folder that holds its stops.txt")
	}
	if archive == nil { // ErrInsecurePath comes with an archive, and is no matter: nothing is unpacked to disk
		return nil, err
	}
	s.archive = archive
	archive.RegisterDecompressor(zip.Deflate, flate.NewReader) // faster than the standard one
	var entries []entry
	for _, f := range archive.File {
		if f.Flags&1 != 0 {
			return nil, errors.New("the zip has a password; unpack it, and give the folder")
		}
		entries = append(entries, entry{strings.ReplaceAll(f.Name, `\`, "/"), f.UncompressedSize64, min(f.CompressedSize64, uint64(info.Size())), f.Open})
	}
	return entries, nil
}

// listFolder returns a folder's files. At the top, and if it has no stop times, it adds those of the folders just below.
func listFolder(top, below string) ([]entry, error) {
	found, err := os.ReadDir(filepath.Join(top, below))
	if err != nil {
		return nil, err
	}
	var entries []entry
	var folders []string
	for _, f := range found {
		at := filepath.Join(top, below, f.Name())
		if info, err := os.Stat(at); err == nil && info.IsDir() {
			folders = append(folders, f.Name())
		} else if err != nil || info.Mode().IsRegular() { // a broken link is an error if it is opened
			e := entry{name: path.Join(below, f.Name()), open: func() (io.ReadCloser, error) { return os.Open(at) }}
			if err == nil {
				e.size, e.packed = uint64(info.Size()), uint64(info.Size())
			}
			entries = append(entries, e)
		}
	}
	if below != "" || slices.ContainsFunc(entries, func(e entry) bool { return e.base() == stopTimesFile }) {
		return entries, nil
	}
	for _, folder := range folders {
		more, _ := listFolder(top, folder) // one that cannot be read is not the feed
		entries = append(entries, more...)
	}
	return entries, nil
}

func (e entry) base() string { return strings.ToLower(path.Base(e.name)) }

// choose finds the one folder that holds a feed, and takes its files.
func (s *source) choose(entries []entry) error {
	entries = slices.DeleteFunc(entries, func(e entry) bool {
		return strings.Contains(e.name, "__MACOSX/") || strings.HasPrefix(e.base(), ".")
	})
	homes := map[string]bool{}
	for _, e := range entries {
		if slices.Contains(requiredFiles, e.base()) {
			homes[path.Dir(e.name)] = true
		}
	}
	home := "."
	switch folders := slices.Sorted(maps.Keys(homes)); {
	case len(folders) == 0:
		if i := slices.IndexFunc(entries, func(e entry) bool { return path.Ext(e.base()) == ".zip" }); i >= 0 {
			return fmt.Errorf("it holds no stops.txt, but holds the zip %.80q; give each such zip its own --gtfs", entries[i].name)
		}
		return errors.New("this is not a GTFS feed: it has no stops.txt, routes.txt, trips.txt or stop_times.txt")
	case len(folders) == 1:
		home = folders[0]
	case !homes["."]:
		return fmt.Errorf("it holds several feeds, such as %.80q and %.80q; give each folder its own --gtfs", folders[0], folders[1])
	}
	s.files = map[string]entry{}
	for _, e := range entries {
		switch name := e.base(); {
		case path.Dir(e.name) != home:
		case slices.Contains(knownFiles, name):
			if err := s.add(name, e); err != nil {
				return err
			}
		case path.Ext(name) == ".txt" || path.Ext(name) == ".geojson":
			s.unread = append(s.unread, plainText(name))
		}
	}
	slices.Sort(s.unread)
	for _, name := range requiredFiles {
		if !s.has(name) {
			return fmt.Errorf("%s is missing, and a GTFS feed needs it", name)
		}
	}
	if !s.has(calendarFile) && !s.has(datesFile) {
		return fmt.Errorf("it has neither %s nor %s, so nothing says on which days its trips run", calendarFile, datesFile)
	}
	return nil
}

func (s *source) add(name string, e entry) error {
	switch {
	case s.has(name):
		return fmt.Errorf("it holds %s twice", name)
	case e.size > maxFileBytes:
		return fmt.Errorf("%s is larger than the limit of %d GiB", name, maxFileBytes>>30)
	case e.size > smallFileSize && e.size/maxPacking > e.packed:
		return fmt.Errorf("%s unpacks to over %d times its size, which is the limit; if it is a real timetable, unpack it and give the folder", name, maxPacking)
	}
	s.files[name] = e
	return nil
}

func (s *source) has(name string) bool { return s.files[name].open != nil }

// errorAt names the feed, the file and the row.
func (s *source) errorAt(file string, row int32, err error) error {
	return fmt.Errorf("%s: %s: row %d: %w", s.path, file, row, err)
}

// feedNames returns a different name for each feed: that of its file or folder, with a number if an earlier one has it.
func feedNames(paths []string) []string {
	var names []string
	for _, at := range paths {
		if absolute, err := filepath.Abs(at); err == nil {
			at = absolute
		}
		base := plainText(filepath.Base(at))
		if ending := filepath.Ext(base); strings.EqualFold(ending, ".zip") {
			base = strings.TrimSuffix(base, ending)
		}
		name := base
		for n := 2; slices.Contains(names, name); n++ {
			name = fmt.Sprintf("%s-%d", base, n)
		}
		names = append(names, name)
	}
	return names
}
