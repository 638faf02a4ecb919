package lists

import (
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/borough/borough/internal/text/fold"
)

// dropDuplicates removes each row that repeats an earlier one, and reports those that only resemble one.
func (s *sheet) dropDuplicates() {
	fields := slices.Sorted(maps.Keys(s.columns))
	first, firstNamed := map[string]row{}, map[string]int{}
	var duplicates, alike, anonymous []string
	// A fingerprint is slow, and is needed only where two rows share a name, or have none and share a position and an id.
	names, keys, sharing := make([]string, len(s.rows)), make([]string, len(s.rows)), map[string]int{}
	for i, r := range s.rows {
		names[i] = fold.Key(s.cell(r, fieldName).text)
		keys[i] = cmp.Or(names[i], s.cell(r, fieldLat).text+s.cell(r, fieldLon).text+s.cell(r, fieldID).text)
		sharing[keys[i]]++
	}
	kept := make([]row, 0, len(s.rows))
	for i, r := range s.rows {
		if sharing[keys[i]] == 1 {
			kept = append(kept, r)
			continue
		}
		place, details := s.fingerprint(r, names[i], fields)
		if earlier, found := first[place+details]; found && place != "" {
			repeats := fmt.Sprintf("%s repeats %s %d%s", s.label(r), s.unit, earlier.number, s.unreadDifference(r, earlier))
			// A register that withholds names has the same row for two small firms at one address.
			if s.list == workplaceList && names[i] == "" && s.cell(r, fieldID).text == "" {
				anonymous, kept = append(anonymous, repeats), append(kept, r)
			} else {
				duplicates = append(duplicates, repeats)
			}
			continue
		}
		if earlier, found := firstNamed[place]; found {
			alike = append(alike, fmt.Sprintf("%s like %s %d", s.label(r), s.unit, earlier))
		} else if place != "" && s.cell(r, fieldName).text != "" {
			firstNamed[place] = r.number
		}
		first[place+details], kept = r, append(kept, r)
	}
	s.remark(duplicates, "skipped as a duplicate (rename one to keep both)")
	s.remark(anonymous, "kept, with no name or id to show whether it is a duplicate")
	s.remark(alike, "kept, with the name and position of another but other figures")
	s.rows = kept
}

// unreadDifference names the first column that is not read and in which two rows differ, since it may show that they are two
// rooms of one building.
func (s *sheet) unreadDifference(a, b row) string {
	read := slices.Collect(maps.Values(s.columns))
	for i, title := range s.header {
		if a.at(i).text != b.at(i).text && !slices.Contains(read, i) {
			return fmt.Sprintf(" but for %.40q", title)
		}
	}
	return ""
}

// fingerprint returns what a row is, and what it says of that. The name is folded. The place is "" if the row does not say.
//
// Columns that are not read, such as a running number, do not tell apart two rows with one name. Without a name they
// do, since several halls often share an address.
func (s *sheet) fingerprint(r row, name string, fields []field) (place, details string) {
	shape, err := s.shape(r)
	id, own := parseID(s.cell(r, fieldID).text)
	if err != nil || shape == nil && (s.list != populationList || name == "" && !own) {
		return "", ""
	}
	if !own {
		id = 0
	}
	var all strings.Builder
	for _, f := range fields {
		if !slices.Contains([]field{fieldID, fieldName, fieldLat, fieldLon, fieldStatus, fieldClosed}, f) {
			all.WriteString("\n" + comparableText(s.cell(r, f)))
		}
	}
	if name == "" {
		for _, c := range r.cells[:filled(r.cells)] {
			all.WriteString("\n" + c.text)
		}
	}
	return fmt.Sprint(shape, int64(id), name, " ", comparableText(s.cell(r, fieldLevel))), all.String()
}

// comparableText is the same for 100 and 100.0. It leaves 1.200 alone, which may not be 1.2.
func comparableText(c cell) string {
	text := numberText(c)
	if number, _, ok := plainNumber(text); ok && !ambiguousNumber.MatchString(text) {
		if value, ok := new(big.Rat).SetString(number); ok {
			return withoutNoise(value).RatString()
		}
	}
	return strings.ToLower(text)
}
