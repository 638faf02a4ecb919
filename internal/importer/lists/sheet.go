package lists

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/borough/borough/internal/files/textfile"
	"github.com/borough/borough/town"
)

// The limits on one list. Each is far above real use.
const (
	maxBytes = 256 << 20 // of a file, and of a workbook once unpacked
	maxRows  = 2_000_000
	maxCells = 40_000_000
	// headerWithin is how many rows of titles and remarks may come before the header.
	headerWithin = 100
)

var errTooLarge = fmt.Errorf("the list is beyond the limit of %d rows or %d cells", maxRows, maxCells)

// sheet is a list as rows of cells, in whatever format it was saved.
type sheet struct {
	// list is which of the lists it is.
	list string
	// unit is what the user would call a row: "row" or "feature".
	unit string
	// header names the columns. It is nil until it has been found among the rows.
	header []string
	rows   []row
	cells  int
	// columns holds each field's index in header.
	columns map[field]int
	// status holds the columns that mark rows as closed, and closed counts the rows dropped for that.
	status []statusColumn
	closed int
	// statuses holds what each wording of a status has been found to mean.
	statuses map[string]statusReading
	// fromOSM says that the list has OpenStreetMap's kinds and ids in columns of their own.
	fromOSM bool
	// hasGeometry says that places come from geometry, and need no columns.
	hasGeometry bool
	// remarks are for the report.
	remarks []string
	// inFull holds the longer form of each remark that leaves out rows.
	inFull map[string]string
}

type row struct {
	number int // as an editor shows it, from 1
	cells  []cell
	// shape is a feature's geometry: one ring of one position for a point, or a polygon's rings.
	shape [][]town.LonLat
}

type cell struct {
	text string
	// storedAsNumber says that the file stores a number, so a point in the text is certainly a decimal point.
	storedAsNumber bool
	// uncomputed says that the text is a formula, whose value the file lacks.
	uncomputed bool
}

// at returns an empty cell for a column beyond the end of the row.
func (r row) at(column int) cell {
	if column < len(r.cells) {
		return r.cells[column]
	}
	return cell{}
}

// add keeps a row unless it is blank.
func (s *sheet) add(r row) error {
	if s.cells += len(r.cells); s.cells > maxCells || len(s.rows) >= maxRows {
		return errTooLarge
	}
	if r.shape != nil || filled(r.cells) > 0 {
		s.rows = append(s.rows, r)
	}
	return nil
}

// filled returns the number of cells up to the last that is not empty.
func filled(cells []cell) int {
	n := len(cells)
	for n > 0 && cells[n-1].text == "" {
		n--
	}
	return n
}

// cell returns an empty cell for a field that the list or the row lacks.
func (s *sheet) cell(r row, f field) cell {
	if i, ok := s.columns[f]; ok {
		return r.at(i)
	}
	return cell{}
}

// cellError returns an error that names a cell and quotes it.
func (s *sheet) cellError(r row, f field, cause string) error {
	return s.columnError(r, s.columns[f], cmp.Or(s.cell(r, f).fault(), cause))
}

func (s *sheet) columnError(r row, column int, cause string) error {
	return fmt.Errorf("%s %d, column %.60q: %.60q %s", s.unit, r.number, s.header[column], r.at(column).text, cause)
}

func readFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil && info.Size() > maxBytes {
		return nil, errBigFile
	}
	data, err := io.ReadAll(io.LimitReader(f, maxBytes+1)) // a pipe has no size
	if len(data) > maxBytes {
		return nil, errBigFile
	}
	return data, err
}

var errBigFile = fmt.Errorf("the file is larger than the limit of %d MiB", maxBytes>>20)

// parse tells the format from the content, and returns the rows below the header.
func parse(data []byte, l layout) (*sheet, error) {
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return parseWorkbook(data, l)
	case bytes.HasPrefix(data, []byte("PAR1")):
		return parseParquet(data, l)
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return nil, errors.New("this is an old .xls workbook, or one with a password; save it as .xlsx or CSV")
	}
	text, guessed, err := textfile.Decode(data)
	var remark string
	if guessed || err != nil {
		remark = "read as Windows-1252, since it is not UTF-8; if names look wrong, save it as UTF-8"
		if other, name := textfile.DecodeKnowing(data, slices.Collect(maps.Values(l.named))); other != nil {
			text, err, remark = other, nil, "read as "+name+", in which it has a header that --column names"
		}
	}
	if errors.Is(err, textfile.ErrBinary) {
		return nil, errors.New("this is not a list in CSV, xlsx, GeoJSON or Parquet")
	}
	if err != nil {
		return nil, err
	}
	var s *sheet
	switch start := bytes.TrimLeft(bytes.TrimSpace(text), "\x1e \t\r\n"); {
	case len(start) == 0:
		return nil, errors.New("the file is empty")
	case start[0] == '{':
		s, err = parseGeoJSON(text, l)
	case bytes.Contains(start[:min(len(start), 500)], []byte(`"FeatureCollection"`)):
		return nil, errors.New("line 1: GeoJSON must begin with {; remove what comes before it")
	case start[0] == '<':
		return nil, errors.New("this is XML or a web page, not a list in CSV, xlsx, GeoJSON or Parquet")
	default:
		s, err = parseCSV(string(text), l)
	}
	if err == nil && remark != "" {
		s.remarks = append(s.remarks, remark)
	}
	return s, err
}
