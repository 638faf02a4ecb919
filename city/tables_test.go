package city_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/borough/borough/city"
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/citytest"
	"github.com/borough/borough/city/schools"
	"github.com/borough/borough/city/table"
	"github.com/borough/borough/city/work"
	"github.com/borough/borough/town"
)

type tableRow = map[string]table.Cell

func tableRows(t *testing.T, c *city.City, name string) (rows []tableRow) {
	t.Helper()
	all := c.Tables()
	of := all[slices.IndexFunc(all, func(of table.Table) bool { return of.Name == name })]
	for cells := range of.Rows {
		row := tableRow{}
		for i, column := range of.Columns {
			row[column.Name] = cells[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func TestAPlacesCountsAreThoseOfTheCitizensWhoNameIt(t *testing.T) {
	c := citytest.City(t, citytest.Town(t, 1000))
	citytest.RunTo(t, c, 2, 10, 0)
	type claim struct{ column, place string }
	claims := map[claim]int64{}
	for _, person := range tableRows(t, c, "citizens") {
		claims[claim{"residents", person["home"].Text()}]++
		claims[claim{"students", person["school"].Text()}]++
		claims[claim{"employed_" + string(rune('0'+person["job_level"].Number())), person["workplace"].Text()}]++
	}
	for name, columns := range map[string][]string{
		"buildings": {"residents"}, "schools": {"students"},
		"workplaces": {"employed_0", "employed_1", "employed_2", "employed_3", "employed_4"},
	} {
		var total int64
		for _, place := range tableRows(t, c, name) {
			for _, column := range columns {
				got, want := place[column].Number(), claims[claim{column, place["id"].Text()}]
				if total += got; got != want {
					t.Errorf("%s of %s is %d, but %d citizens say so", column, place["id"].Text(), got, want)
				}
			}
		}
		if total == 0 {
			t.Errorf("nobody is counted in %s", name)
		}
	}
}

func TestFreeSlotsInTheTableAreNotCappedAtAByte(t *testing.T) {
	place := citytest.Town(t, 200)
	place.Workplaces[0].Capacity = 50_000
	for _, row := range tableRows(t, citytest.City(t, place), "workplaces") {
		var slots int64
		for _, level := range "01234" {
			slots += row["employed_"+string(level)].Number() + row["free_"+string(level)].Number()
		}
		if want := row["max_workers"].Number(); slots != want {
			t.Errorf("%s has %d slots, want %d", row["id"].Text(), slots, want)
		}
	}
}

func TestRowsAreInOrderOfID(t *testing.T) {
	c := citytest.City(t, citytest.Town(t, 500))
	var last town.ID
	for _, row := range tableRows(t, c, "citizens") {
		id, err := town.ParseID(row["id"].Text())
		if err != nil || id <= last {
			t.Fatalf("%v follows %v: %v", id, last, err)
		}
		last = id
	}
}

func TestTablesLeaveOutPreviewsAndWhatIsDeleted(t *testing.T) {
	c := citytest.City(t, citytest.Town(t, 500))
	w := c.World()
	everything := func() []tableRow {
		return slices.Concat(tableRows(t, c, "citizens"), tableRows(t, c, "schools"), tableRows(t, c, "workplaces"))
	}
	before := everything()
	citytest.Add(w, w.Clone(citytest.All[schools.Student](w)[0]), core.Temp{})
	citytest.Add(w, w.Clone(citytest.All[work.Worker](w)[0]), core.Deleted{})
	citytest.Add(w, w.Clone(citytest.All[citizens.Resident](w)[0]), core.Deleted{})
	for _, e := range citytest.All[core.Facility](w) {
		citytest.Add(w, w.Clone(e), core.Temp{Original: e})
	}
	if !slices.EqualFunc(before, everything(), maps.Equal) {
		t.Error("the tables changed")
	}
}
