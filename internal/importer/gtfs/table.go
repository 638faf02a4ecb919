package gtfs

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/borough/borough/internal/files/textfile"
)

// column is one that a reader wants. [source.scan] sets its cell for each row, which is empty if the file or the row lacks it.
type column struct {
	name string
	// needed says that the header must have it.
	needed bool
	cell   []byte
}

func needed(name string) *column   { return &column{name: name, needed: true} }
func optional(name string) *column { return &column{name: name} }

// scan calls visit with the number of each row of a file, if the feed has the file, and puts the place to any error.
func (s *source) scan(file string, columns []*column, visit func(row int32) error) error {
	if !s.has(file) {
		return nil
	}
	in, err := s.files[file].open()
	if err != nil {
		return fmt.Errorf("%s: %w", s.path, textfile.Named(file, err))
	}
	defer in.Close()
	r := newRows(in)
	if err := scanRows(r, columns, visit); !errors.Is(err, io.EOF) {
		return s.errorAt(file, r.number, err)
	}
	return nil
}

func scanRows(r *rows, columns []*column, visit func(row int32) error) error {
	if err := r.next(); err != nil {
		return err
	}
	var header []string
	for _, cell := range r.cells {
		header = append(header, strings.ToLower(strings.Trim(string(cell), "\ufeff\" ")))
	}
	var present []*column
	var places []int
	for _, c := range columns {
		c.cell = nil
		switch at := slices.Index(header, c.name); {
		case at >= 0 && slices.Contains(header[at+1:], c.name):
			return fmt.Errorf("there are two columns %s", c.name)
		case at >= 0:
			present, places = append(present, c), append(places, at)
		case c.needed:
			return missingColumn(c.name, header)
		}
	}
	for {
		if err := r.next(); err != nil {
			return err
		}
		if len(r.cells) > len(header) && slices.ContainsFunc(r.cells[len(header):], func(cell []byte) bool { return len(cell) > 0 }) {
			return fmt.Errorf("the row has %d cells and the header %d; text with a comma needs quotes around it", len(r.cells), len(header))
		}
		for i, c := range present {
			if c.cell = nil; places[i] < len(r.cells) {
				c.cell = r.cells[places[i]]
			}
			if len(c.cell) > maxTextBytes {
				return fmt.Errorf("%s is longer than the limit of %d bytes", c.name, maxTextBytes)
			}
		}
		if err := visit(r.number); err != nil {
			return err
		}
	}
}

func missingColumn(name string, header []string) error {
	switch line := strings.Join(header, ","); {
	case strings.Contains(line, "\x00"):
		return errors.New("this is not UTF-8 text; save it as that")
	case len(header) == 1 && strings.ContainsAny(line, ";\t|"):
		return fmt.Errorf("the header %.60q is not separated by commas, as GTFS requires", line)
	default:
		return fmt.Errorf("there is no column %s in the header %.100q, which must be the first row", name, line)
	}
}

func (c *column) empty() bool { return len(c.cell) == 0 }

// invalid is the error for a cell that is not what it should be.
func (c *column) invalid(want string) error {
	if c.empty() {
		return fmt.Errorf("%s is empty, and must be %s", c.name, want)
	}
	return fmt.Errorf("%s is %.40q, and must be %s", c.name, c.cell, want)
}

// filled returns an error if any of the cells is empty.
func filled(columns ...*column) error {
	for _, c := range columns {
		if c.empty() {
			return fmt.Errorf("%s is empty", c.name)
		}
	}
	return nil
}

// digits reads a number that has nothing else.
func digits(text []byte) (n int64, ok bool) {
	for _, c := range text {
		if c < '0' || c > '9' {
			return 0, false
		}
		n = n*10 + int64(c-'0')
	}
	return n, len(text) > 0 && len(text) <= 18
}

// whole reads a number from 0 to most. It may end in ".0", as data frames write a column that has gaps.
func (c *column) whole(most int32) (int32, error) {
	n, ok := digits(c.cell)
	if !ok {
		number, fraction, _ := bytes.Cut(c.cell, []byte("."))
		n, ok = digits(number)
		ok = ok && (string(fraction) == "0" || string(fraction) == "00")
	}
	if !ok || n > int64(most) {
		if most == math.MaxInt32 && !ok {
			return 0, c.invalid("a whole number, 0 or more")
		}
		return 0, c.invalid(fmt.Sprintf("a whole number from 0 to %d", most))
	}
	return int32(n), nil
}

// option reads one of a list of choices, where an empty cell means the first.
func (c *column) option(most int32) (int32, error) {
	if c.empty() {
		return 0, nil
	}
	return c.whole(most)
}

// blank stands for a time or a distance that a row does not give.
const blank = -1

const (
	minute = 60
	hour   = 60 * minute
	day    = 24 * hour
)

// time reads H:MM:SS or H:MM as seconds, or blank.
func (c *column) time() (int32, error) {
	text := c.cell
	if len(text) == 0 {
		return blank, nil
	}
	var parts [3]int32
	part, length := 0, 0
	for _, b := range text {
		switch {
		case b == ':' && part < 2 && length > 0:
			part, length = part+1, 0
		case b >= '0' && b <= '9' && length < 4:
			parts[part], length = parts[part]*10+int32(b-'0'), length+1
		default:
			return 0, c.invalid("a time such as 08:05:00 or 25:30:00")
		}
	}
	switch {
	case part == 0 || length == 0 || parts[1] > 59 || parts[2] > 60: // 60 comes of rounding
		return 0, c.invalid("a time such as 08:05:00 or 25:30:00")
	case parts[0] >= maxHours:
		return 0, c.invalid(fmt.Sprintf("under %d hours", maxHours))
	}
	return parts[0]*hour + parts[1]*minute + parts[2], nil
}

// clock writes a time as a timetable does, with seconds only if it has any.
func clock(t int32) string {
	return strings.TrimSuffix(fmt.Sprintf("%02d:%02d:%02d", t/hour, t%hour/minute, t%minute), ":00")
}

// plainText makes a feed's text fit to show: UTF-8, on one line.
func plainText(text string) string {
	if !utf8.ValidString(text) {
		if decoded, _, err := textfile.Decode([]byte(text)); err == nil {
			text = string(decoded)
		}
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
