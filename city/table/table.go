// Package table describes the tables that a city and its mods give out, whatever file format they are written in.
//
// A [Table] yields rows of [Cell] values. Make one with [String], [ID], [Number], [Bool] or [Position], to suit the [Kind]
// of its column, and read one with [Cell.Text] or [Cell.Number].
package table

import (
	"iter"

	"github.com/borough/borough/town"
)

// Table is a named list of rows, which are made one at a time so that a large table needs no memory of its own.
type Table struct {
	// Name is the file's name without its extension, in a-z, 0-9, _ and -.
	Name    string
	Columns []Column
	// Rows yields one cell for each column. It may reuse the slice, so a row is valid only until the next.
	Rows iter.Seq[[]Cell]
}

// Column says what one cell of every row holds.
type Column struct {
	Name string
	Kind Kind
}

// Kind is the type of a column.
type Kind uint8

// The kinds of column. A table that has a Longitude and a Latitude has a place, and can be written as a map layer.
const (
	Text      Kind = iota // cells made by [String] or [ID]
	Integer               // cells made by [Number]
	Tenths                // cells made by [Number], in tenths: 125 is written as 12.5
	Boolean               // cells made by [Bool]
	Longitude             // cells made by [Position]
	Latitude              // cells made by [Position]
)

// Cell is one value. The zero Cell is empty, which means none, and may stand in a column of any kind.
type Cell struct {
	text   string
	number int64
	filled bool
}

// String returns a cell that holds text. It is empty if the text is.
func String(text string) Cell { return Cell{text: text, filled: text != ""} }

// ID returns a cell that holds an id as text. It is empty for the zero id.
func ID(id town.ID) Cell { return String(id.String()) }

// Number returns a cell that holds a number.
func Number[N ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32](n N) Cell {
	return Cell{number: int64(n), filled: true}
}

// Bool returns a cell that holds true or false.
func Bool(b bool) Cell {
	if b {
		return Number(1)
	}
	return Number(0)
}

// Position returns the two cells of a place.
func Position(at town.LonLat) (lon, lat Cell) { return Number(at.Lon), Number(at.Lat) }

// Empty reports whether the cell holds nothing.
func (c Cell) Empty() bool { return !c.filled }

// Text returns the value of a cell in a [Text] column.
func (c Cell) Text() string { return c.text }

// Number returns the value of a cell in any other column: 1 for true, and ten-millionths of a degree for a position.
func (c Cell) Number() int64 { return c.number }
