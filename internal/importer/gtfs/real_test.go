package gtfs

import (
	"archive/zip"
	"encoding/csv"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/borough/borough/internal/dev/testdir"
	"github.com/borough/borough/internal/importer/survey"
	"github.com/borough/borough/town"
)

func portoAlegre(t testing.TB) Options {
	return Options{
		Feeds: []string{testdir.File(t, "towns/porto-alegre/buses.zip"), testdir.File(t, "towns/porto-alegre/trains.zip")},
		Date:  "2019-05-15",
	}
}

func portoAlegreMap(t testing.TB) *town.Town {
	place, _, err := survey.Import(testdir.File(t, "towns/porto-alegre/roads.osm.pbf"), survey.Options{Rules: town.DefaultRules()})
	must(t, err)
	return place
}

func TestPortoAlegre(t *testing.T) {
	whole, report, err := Read(nil, portoAlegre(t))
	must(t, err)
	checkTransit(t, whole)
	runs := map[town.LineKind]int{}
	for r := range runsOf(&whole) {
		runs[r.kind]++
	}
	if runs[town.BusLine] != 2374 || runs[town.RailLine] != 529 {
		t.Errorf("the runs by kind are %v", runs)
	}
	wantText(t, report.Text, "buses: 115 routes, 3,986 stops", "130,019 stop times")

	undated := portoAlegre(t)
	undated.Date = ""
	cut, report, err := Read(portoAlegreMap(t), undated)
	must(t, err)
	checkTransit(t, cut)
	if notes := strings.Join(report.Warnings, "\n"); !strings.Contains(notes, "buses covers only part of the day") || strings.Contains(notes, "trains") {
		t.Errorf("the notes are:\n%s", notes)
	}
	if i := slices.IndexFunc(cut.Stops, func(s town.Stop) bool { return s.Name == "ESTACAO MERCADO" }); i < 0 || cut.Stops[i].Beyond {
		t.Error("the railway's terminus is not in the town")
	}
}

// BenchmarkPortoAlegre reads both feeds and cuts them to the map. In turn with that, package csv splits the same files, without
// shapes.txt and the others that are not read.
func BenchmarkPortoAlegre(b *testing.B) {
	place, zips := portoAlegreMap(b), portoAlegre(b)
	folders := Options{Date: zips.Date}
	for _, path := range zips.Feeds {
		archive, err := zip.OpenReader(path)
		must(b, err)
		folder := b.TempDir()
		must(b, errors.Join(os.CopyFS(folder, archive), archive.Close()))
		folders.Feeds = append(folders.Feeds, folder)
	}
	for i, o := range []Options{zips, folders} {
		b.Run([]string{"zips", "folders"}[i], func(b *testing.B) {
			// The least time of each is the one that other programs disturbed least.
			ours, plain := time.Hour, time.Hour
			for b.Loop() {
				start := time.Now()
				_, _, err := Read(place, o)
				must(b, err)
				between := time.Now()
				for _, path := range o.Feeds {
					splitWithPackageCSV(b, path)
				}
				ours, plain = min(ours, between.Sub(start)), min(plain, time.Since(between))
			}
			b.ReportMetric(float64(ours), "ns/op")
			b.ReportMetric(float64(ours)/float64(plain), "x-csv")
		})
	}
}

func splitWithPackageCSV(b *testing.B, path string) {
	feed := os.DirFS(path)
	if archive, err := zip.OpenReader(path); err == nil {
		defer archive.Close()
		feed = archive
	}
	for _, name := range knownFiles {
		in, err := feed.Open(name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		r := csv.NewReader(in)
		for r.ReuseRecord = true; err == nil; {
			_, err = r.Read()
		}
		if in.Close(); !errors.Is(err, io.EOF) {
			b.Fatal(err)
		}
	}
}
