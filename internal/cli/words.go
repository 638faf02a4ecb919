package cli

import (
	"fmt"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

type integer interface {
	~int | ~int32 | ~int64 | ~uint64
}

// number writes a count with its thousands set apart.
func number[N integer](n N) string {
	return message.NewPrinter(language.BritishEnglish).Sprintf("%d", n)
}

// plural writes a count with its noun, such as "1 school" or "1,200 schools".
func plural[N integer](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return number(n) + " " + noun + "s"
}

// lasting writes a duration no more finely than a person cares to read it.
func lasting(d time.Duration) string {
	if d < time.Minute {
		return fmt.Sprintf("%.1f s", d.Seconds())
	}
	return d.Round(time.Second).String()
}

// printable keeps a name from a file from steering the terminal that shows it.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' {
			return ' '
		}
		return r
	}, text)
}
