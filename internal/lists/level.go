package lists

import "strings"

// levelWords holds folded words by level. The order matters: a "university primary school" is a primary school.
var levelWords = []struct {
	level uint8
	words string
}{
	{1, "primar elementar grundschule volksschule primaire basisschool"},
	{2, "secondar secundari sekundar highschool middleschool gymnasium realschule oberschule mittelschule lycee"},
	{4, "universi"},
	{3, "college hochschule berufsschule"},
}

// schoolLevel returns the level that a school's name, or a word for a level, implies.
func schoolLevel(name string) (uint8, bool) {
	name = fold(name)
	for _, l := range levelWords {
		for word := range strings.FieldsSeq(l.words) {
			if strings.Contains(name, word) {
				return l.level, true
			}
		}
	}
	return 0, false
}
