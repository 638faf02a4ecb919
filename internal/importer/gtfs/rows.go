package gtfs

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/borough/borough/internal/text/wording"
)

// rows splits CSV into cells. Package csv will not do: it has no limit on a row, and its way with a stray quote is to refuse the file
// or to swallow the rows that follow. It also makes a string of every row, with which a feed takes over half as long again to read.
type rows struct {
	lines *bufio.Scanner
	// number is that of the line on which the row begins, and read counts lines.
	number, read int32
	// cells have no padding, and are valid until the next row.
	cells  [][]byte
	joined []byte
}

func newRows(r io.Reader) *rows {
	lines := bufio.NewScanner(transform.NewReader(bufio.NewReaderSize(r, 64<<10), unicode.BOMOverride(transform.Nop)))
	lines.Buffer(make([]byte, 16<<10), maxRowBytes)
	lines.Split(splitLines)
	return &rows{lines: lines}
}

// splitLines ends a line at a line feed with up to two carriage returns before it, or at a carriage return alone.
func splitLines(data []byte, atEOF bool) (int, []byte, error) {
	switch end := lineEnd(data); {
	case end < 0 && atEOF && len(data) > 0:
		return len(data), bytes.TrimRight(data, "\x00\x1a"), nil
	case end < 0 || data[end] == '\r' && len(data) < end+3 && !atEOF:
		return 0, nil, nil
	case bytes.HasPrefix(data[end:], []byte("\r\n")):
		return end + 2, data[:end], nil
	case bytes.HasPrefix(data[end:], []byte("\r\r\n")):
		return end + 3, data[:end], nil
	default:
		return end + 1, data[:end], nil
	}
}

// lineEnd is bytes.IndexAny for the two characters, and several times as fast.
func lineEnd(data []byte) int {
	const stride = 256
	for from := 0; from < len(data); from += stride {
		part := data[from:min(from+stride, len(data))]
		end := bytes.IndexByte(part, '\n')
		if end >= 0 {
			part = part[:end]
		}
		if earlier := bytes.IndexByte(part, '\r'); earlier >= 0 {
			end = earlier
		}
		if end >= 0 {
			return from + end
		}
	}
	return -1
}

var (
	errLongRow   = fmt.Errorf("the row is longer than the limit of %d MiB", maxRowBytes>>20)
	errOpenQuote = errors.New("a quote is opened and not closed")
)

func (r *rows) line() ([]byte, error) {
	// The scanner gives what it has before it tells of an error, and that may be half a row.
	more := r.lines.Scan()
	switch err := r.lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, errLongRow
	case err != nil:
		return nil, fmt.Errorf("the file cannot be read to its end: %w", err)
	case !more:
		return nil, io.EOF
	}
	if r.read++; r.read > maxRows {
		return nil, fmt.Errorf("this passes the limit of %s rows", wording.Number(maxRows))
	}
	return r.lines.Bytes(), nil
}

// next moves to the next row that is not blank, or returns io.EOF.
func (r *rows) next() error {
	for {
		r.number = r.read + 1
		line, err := r.line()
		if err == nil {
			err = r.split(line)
		}
		if err != nil {
			return err
		}
		for _, cell := range r.cells {
			if len(cell) > 0 {
				return nil
			}
		}
	}
}

func (r *rows) split(line []byte) error {
	r.cells = r.cells[:0]
	for {
		if len(r.cells) == maxColumns {
			return fmt.Errorf("the row has more than the limit of %s columns", wording.Number(maxColumns))
		}
		if len(line) > 2 && line[0] == '"' && line[1] == '"' && line[2] == ',' { // as common as all other cells, in some feeds
			r.cells, line = append(r.cells, nil), line[3:]
			continue
		}
		end := 0
		for end < len(line) && line[end] != ',' && line[end] != '"' {
			end++
		}
		cell := trim(line[:end])
		if end < len(line) && line[end] == '"' {
			var err error
			if len(cell) > 0 { // a quote within a cell, as for inches, is only a character
				end = commaFrom(line, end)
				cell = trim(line[:end])
			} else if cell, line, end, err = r.quoted(line[end:]); err != nil {
				return err
			}
		}
		r.cells = append(r.cells, cell)
		if end == len(line) {
			return nil
		}
		line = line[end+1:]
	}
}

func commaFrom(line []byte, at int) int {
	for at < len(line) && line[at] != ',' {
		at++
	}
	return at
}

// quoted reads a cell that begins with a quote. It returns the line on which the cell ends, and where.
func (r *rows) quoted(line []byte) (cell, rest []byte, end int, err error) {
	spans, doubled := false, false
	for at := 1; ; {
		for at < len(line) && line[at] != '"' {
			at++
		}
		switch {
		case at == len(line):
			if line, err = r.join(line, spans); err != nil {
				return nil, nil, 0, err
			}
			spans = true
		case at+1 < len(line) && line[at+1] == '"':
			at, doubled = at+2, true
		default:
			if end = commaFrom(line, at); len(trim(line[at+1:end])) == 0 {
				if cell = trim(line[1:at]); doubled {
					cell = bytes.ReplaceAll(cell, []byte(`""`), []byte(`"`))
				}
				return cell, line, end, nil
			}
			if spans { // this is more likely a quote of a later row than a part of the cell
				return nil, nil, 0, errOpenQuote
			}
			cell, end = withBareQuotes(line)
			return cell, line, end, nil
		}
	}
}

// join returns the start of a cell with the next line after it.
func (r *rows) join(start []byte, again bool) ([]byte, error) {
	if !again { // the scanner is about to reuse its buffer
		for i, cell := range r.cells {
			r.cells[i] = bytes.Clone(cell)
		}
		r.joined = append(r.joined[:0], start...)
	}
	line, err := r.line()
	if errors.Is(err, io.EOF) || len(r.joined)+len(line) > maxRowBytes {
		err = errOpenQuote
	}
	r.joined = append(append(r.joined, ' '), line...)
	return r.joined, err
}

// withBareQuotes reads a cell such as "Old" Mill or "The "Old" Mill, north", whose inner quotes are not doubled. It ends at the first comma
// that follows a later quote or an even number of them.
func withBareQuotes(line []byte) (cell []byte, end int) {
	quotes := 0
	for ; end < len(line); end++ {
		if line[end] == '"' {
			quotes++
		} else if line[end] == ',' && (quotes%2 == 0 || quotes > 1 && line[end-1] == '"') {
			break
		}
	}
	if cell = trim(line[:end]); cell[len(cell)-1] == '"' {
		cell = cell[1 : len(cell)-1]
	}
	return cell, end
}

// trim takes off spaces of any kind.
func trim(cell []byte) []byte {
	plain := func(c byte) bool { return c > ' ' && c < 0x80 }
	if len(cell) == 0 || plain(cell[0]) && plain(cell[len(cell)-1]) {
		return cell
	}
	return bytes.TrimSpace(cell)
}
