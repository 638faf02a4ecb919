package gtfs

import (
	"archive/zip"
	"encoding/csv"
	"errors"
	"io"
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
	t.Log(report.Text)

	undated := portoAlegre(t)
	undated.Date = ""
	cut, report, err := Read(portoAlegreMap(t), undated)
	must(t, err)
	checkTransit(t, cut)
	t.Log(report.Text)
	if notes := strings.Join(report.Warnings, "\n"); !strings.Contains(notes, "buses covers only part of the day") || strings.Contains(notes, "trains") {
		t.Errorf("the notes are:\n%s", notes)
	}
	if i := slices.IndexFunc(cut.Stops, func(s town.Stop) bool { return s.Name == "ESTACAO MERCADO" }); i < 0 || cut.Stops[i].Beyond {
		t.Error("the railway's terminus is not in the town")
	}
}

// BenchmarkPortoAlegre reads both feeds and cuts them to the map. In turn with that, package csv splits the same files, without
// shapes.txt and the others that are not read: once from the zips, and once already unpacked in memory.
func BenchmarkPortoAlegre(b *testing.B) {
	place, o := portoAlegreMap(b), portoAlegre(b)
	eachFile := func(use func(io.Reader)) {
		for _, path := range o.Feeds {
			archive, err := zip.OpenReader(path)
			must(b, err)
			for _, f := range archive.File {
				if slices.Contains(knownFiles, f.Name) {
					in, err := f.Open()
					must(b, err)
					use(in)
				}
			}
			must(b, archive.Close())
		}
	}
	split := func(in io.Reader) {
		r := csv.NewReader(in)
		r.ReuseRecord = true
		var err error
		for err == nil {
			_, err = r.Read()
		}
		if !errors.Is(err, io.EOF) {
			b.Fatal(err)
		}
	}
	var unpacked []string
	eachFile(func(in io.Reader) {
		text, err := io.ReadAll(in)
		must(b, err)
		unpacked = append(unpacked, string(text))
	})
	jobs := []func(){
		func() {
			_, _, err := Read(place, o)
			must(b, err)
		},
		func() { eachFile(split) },
		func() {
			for _, text := range unpacked {
				split(strings.NewReader(text))
			}
		},
	}
	// The least time of each is the one that other programs disturbed least.
	least := []time.Duration{time.Hour, time.Hour, time.Hour}
	for b.Loop() {
		for i, job := range jobs {
			start := time.Now()
			job()
			least[i] = min(least[i], time.Since(start))
		}
	}
	b.ReportMetric(float64(least[0]), "ns/op")
	b.ReportMetric(float64(least[0])/float64(least[1]), "x-csv")
	b.ReportMetric(float64(least[0])/float64(least[2]), "x-csv-unpacked")
}
