package citytest

import (
	"github.com/borough/borough/city"
	"github.com/borough/borough/city/table"
)

// Row is one of a table's, by the names of its columns.
type Row map[string]table.Cell

// Rows reads a table.
func Rows(c *city.City, name string) (all []Row) {
	for _, t := range c.Tables() {
		if t.Name != name {
			continue
		}
		for cells := range t.Rows {
			r := Row{}
			for i, column := range t.Columns {
				r[column.Name] = cells[i]
			}
			all = append(all, r)
		}
	}
	return all
}

// Percent returns the share of rows that have a text in a column.
func Percent(rows []Row, column, text string) float64 {
	n := 0
	for _, r := range rows {
		if r[column].Text() == text {
			n++
		}
	}
	return 100 * float64(n) / float64(len(rows))
}
