package lists

import (
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/borough/borough/internal/geom/degrees"
	"github.com/borough/borough/internal/text/wording"
	"github.com/borough/borough/town"
)

// absent stands for a number that a row does not give.
const absent = -1

var (
	// ambiguousNumber matches a number that can be read two ways: 1,200 or 1.200.
	ambiguousNumber = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)
	// grouped and groupedIndian have thousands separators, and perhaps decimals.
	grouped       = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}((?:,\d{3})+|(?:\.\d{3})+|(?:[ ']\d{3})+)([.,]\d+)?$`)
	groupedIndian = regexp.MustCompile(`^[1-9]\d?((?:,\d\d)+,\d{3})(\.\d+)?$`)
	decimal       = regexp.MustCompile(`^[-+]?(\d{1,30}[.,]?\d{0,30}|[.,]\d{1,30})([eE][-+]?\d{1,2})?$`)

	lookalikes = strings.NewReplacer("\u2212", "-", "\u2013", "-", "\u2019", "'")
)

// numberText returns a number's text in ASCII, or "" for the ways in which people write "no value".
func numberText(c cell) string {
	if isDigits(c.text) {
		return c.text
	}
	text := lookalikes.Replace(norm.NFKC.String(c.text))
	if slices.Contains([]string{"-", "\u2014", "?", "n/a", "na", "nan", "<na>", "null", "none", "unknown"}, strings.ToLower(text)) {
		return ""
	}
	return strings.TrimPrefix(text, "'")
}

// isDigits is true of most cells, which then need none of the slower ways to read a number.
func isDigits(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

// plainNumber rewrites a number with a decimal point and no separators, and returns the decimal mark that it had, if any. It
// takes the one mark in 1,200 or 1.200 for a decimal mark.
func plainNumber(text string) (number string, mark byte, ok bool) {
	if !decimal.MatchString(text) {
		parts := grouped.FindStringSubmatch(text)
		if parts == nil {
			parts = groupedIndian.FindStringSubmatch(text)
		}
		if parts == nil || parts[2] != "" && parts[2][0] == parts[1][0] {
			return "", 0, false
		}
		text = strings.ReplaceAll(text, parts[1][:1], "")
	}
	if i := strings.IndexAny(text, ".,"); i >= 0 {
		mark = text[i]
	}
	return strings.Replace(text, ",", ".", 1), mark, true
}

// markMeaning says whether a point or a comma before three digits separates thousands or decimals.
type markMeaning uint8

const (
	unclear markMeaning = iota
	asThousands
	asDecimals
)

// meaningOf decides what a mark means in a whole column, from the column's other values and from the coordinates.
func (s *sheet) meaningOf(f field, mark byte) markMeaning {
	result := unclear
	for _, r := range s.rows {
		c := s.cell(r, f)
		text := numberText(c)
		if ambiguousNumber.MatchString(text) && !c.storedAsNumber {
			if !strings.HasSuffix(text, "000") {
				result = asThousands // a count is whole
			}
			continue
		}
		switch _, own, ok := plainNumber(text); {
		case ok && own == mark && !c.storedAsNumber:
			return asDecimals
		case ok:
			result = asThousands // a format with fixed decimals would show them here too
		}
	}
	if lat := s.cell(s.rows[0], fieldLat).text; strings.ContainsAny(lat, ".,") && strings.IndexByte(lat, mark) < 0 {
		return asThousands
	}
	return result
}

// counts reads a column of whole numbers, for the rows that are wanted. Any other row's is absent.
func (s *sheet) counts(f field, least, most int64, wanted func(i int) bool) ([]int32, error) {
	values := slices.Repeat([]int32{absent}, len(s.rows))
	meanings := map[byte]markMeaning{}
	rounded := 0
	for i, r := range s.rows {
		c := s.cell(r, f)
		text := numberText(c)
		if text == "" || !wanted(i) {
			continue
		}
		if n, err := strconv.ParseInt(text, 10, 32); err == nil && n >= least && n <= most {
			values[i] = int32(n)
			continue
		}
		number, mark, ok := plainNumber(text)
		if ambiguousNumber.MatchString(text) && !c.storedAsNumber {
			joined := strings.Replace(number, ".", "", 1)
			if _, known := meanings[mark]; !known {
				if meanings[mark] = s.meaningOf(f, mark); meanings[mark] == asThousands {
					s.remarks = append(s.remarks, fmt.Sprintf("read %s in %s %d as %s, and others like it likewise",
						text, s.unit, r.number, joined))
				}
			}
			switch meanings[mark] {
			case unclear:
				return nil, s.cellError(r, f, fmt.Sprintf("could mean %s or %s; write it without %q", joined, text[:len(text)-4], mark))
			case asThousands:
				number = joined
			}
		}
		value, parsed := new(big.Rat).SetString(number)
		if !ok || !parsed {
			return nil, s.cellError(r, f, "is not a number")
		}
		switch value = withoutNoise(value); {
		case value.Cmp(big.NewRat(least, 1)) < 0 || value.Cmp(big.NewRat(most, 1)) > 0:
			return nil, s.cellError(r, f, fmt.Sprintf("is not from %d to %d", least, most))
		case !value.IsInt() && (s.list != populationList || ambiguousNumber.MatchString(text) && !c.storedAsNumber):
			return nil, s.cellError(r, f, "is not a whole number")
		case !value.IsInt(): // modelled populations come in fractions
			value.Add(value, big.NewRat(1, 2))
			rounded++
		}
		values[i] = int32(new(big.Int).Quo(value.Num(), value.Denom()).Int64())
	}
	if rounded > 0 {
		s.remarks = append(s.remarks, "rounded "+wording.Plural(rounded, "fractional figure")+" of "+string(f)+" to whole numbers")
	}
	return values, nil
}

// withoutNoise returns the whole number that a value is within the error of floating point, or else the value. A
// spreadsheet shows 1.1 * 100 as 110, and stores 110.00000000000001. In single precision it is 110.00001.
func withoutNoise(value *big.Rat) *big.Rat {
	if value.IsInt() {
		return value
	}
	whole, _ := new(big.Rat).SetString(value.FloatString(0))
	noise := new(big.Rat).Sub(value, whole)
	noise.Abs(noise)
	relative := new(big.Rat).Mul(new(big.Rat).Abs(whole), big.NewRat(1, 4_000_000))
	if noise.Cmp(big.NewRat(1, 1e9)) <= 0 || noise.Cmp(relative) <= 0 && noise.Cmp(big.NewRat(1, 200)) <= 0 {
		return whole
	}
	return value
}

// degrees returns a coordinate as a plain decimal. It knows the degree sign, and the letters of the hemispheres.
func (s *sheet) degrees(r row, f field, positive, negative string) (string, error) {
	text, sign := strings.ToUpper(numberText(s.cell(r, f))), ""
	if text == "" {
		return "", s.cellError(r, f, "gives no coordinate, though the row has the other one")
	}
	bare := strings.Trim(text, positive+negative+"° ")
	if strings.HasPrefix(text, negative) || strings.HasSuffix(text, negative) {
		sign = "-"
	}
	number, _, ok := plainNumber(sign + bare)
	switch {
	case ok:
		return number, nil
	case strings.Contains(bare, "°"):
		return "", s.cellError(r, f, "is in degrees and minutes; write decimal degrees, such as 47.1391")
	}
	return "", s.cellError(r, f, "is not a number of degrees, such as 47.1391")
}

// shape returns a row's geometry, or else the point in its columns, or else nil.
func (s *sheet) shape(r row) ([][]town.LonLat, error) {
	if r.shape != nil || !s.has(fieldLat) || !s.has(fieldLon) ||
		numberText(s.cell(r, fieldLat)) == "" && numberText(s.cell(r, fieldLon)) == "" {
		return r.shape, nil
	}
	lat, err := s.degrees(r, fieldLat, "N", "S")
	if err != nil {
		return nil, err
	}
	lon, err := s.degrees(r, fieldLon, "E", "W")
	if err != nil {
		return nil, err
	}
	at, err := degrees.ParseLonLat(lon, lat)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.whereShape(r), err)
	}
	return [][]town.LonLat{{at}}, nil
}

// whereShape names the place in the file that gave a row's position.
func (s *sheet) whereShape(r row) string {
	if r.shape != nil {
		return fmt.Sprintf("%s %d", s.unit, r.number)
	}
	return fmt.Sprintf("%s %d, columns %.60q and %.60q", s.unit, r.number,
		s.header[s.columns[fieldLon]], s.header[s.columns[fieldLat]])
}

// parseID reports whether a cell holds one of Borough's ids, and not the user's own numbering.
func parseID(text string) (town.ID, bool) {
	id, err := town.ParseID(text)
	return id, err == nil && id.Kind() != town.KindCitizen && id.Kind() != town.KindLink
}
