package lists

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/encoding/charmap"
	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

// decode returns a file's text as UTF-8, and a remark if the encoding was a guess.
func decode(data []byte) (text []byte, remark string, err error) {
	if order, ok := utf16Order(data); ok {
		if len(data)%2 != 0 {
			return nil, "", errors.New("the file is truncated: its UTF-16 text ends in the middle of a character")
		}
		text, err = xunicode.UTF16(order, xunicode.UseBOM).NewDecoder().Bytes(data)
		return text, "", err
	}
	data, marked := bytes.CutPrefix(data, []byte("\ufeff"))
	if utf8.Valid(data) {
		return data, "", nil
	}
	// Any bytes pass for Windows-1252. But Western text has no long runs of accents, and holds no UTF-8.
	line, run := 1, 0
	for i, c := range data {
		if run++; c < utf8.RuneSelf {
			run = 0
		}
		if c == '\n' {
			line++
		}
		if c < ' ' && !unicode.IsSpace(rune(c)) && c != 0 && c != endOfFile {
			return nil, "", errors.New("this is not a list in CSV, xlsx or GeoJSON")
		}
		r, size := utf8.DecodeRune(data[i:])
		if run > 3 || charmap.Windows1252.DecodeByte(c) == utf8.RuneError || size > 1 && (r <= 0x17f || size > 2) ||
			marked && run > 0 {
			return nil, "", fmt.Errorf(
				"line %d: the file is not all UTF-8, UTF-16 or Windows-1252 text; save it as \"CSV UTF-8\"", line)
		}
	}
	text, err = charmap.Windows1252.NewDecoder().Bytes(data)
	return text, "the file is not UTF-8, and was read as Windows-1252; if names look wrong, save it as UTF-8", err
}

// endOfFile is the mark that DOS programs leave.
const endOfFile = 0x1a

// utf16Order goes by the byte-order mark, or else by the zero bytes of Latin letters.
func utf16Order(data []byte) (xunicode.Endianness, bool) {
	if len(data) < 4 {
		return xunicode.LittleEndian, bytes.HasPrefix(data, []byte("\xff\xfe"))
	}
	little := data[0] == 0xff && data[1] == 0xfe || data[0] != 0 && data[1] == 0 && data[3] == 0
	big := data[0] == 0xfe && data[1] == 0xff || data[0] == 0 && data[1] != 0 && data[2] == 0
	if big {
		return xunicode.BigEndian, true
	}
	return xunicode.LittleEndian, little
}

// tidy puts a cell's text on one line, without padding or control characters, and with its accents composed.
func tidy(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || r == '\ufeff' || r == '\u200b'
	})
	return norm.NFC.String(strings.Join(words, " "))
}

// fold returns what is left of a name without case, accents, spaces and punctuation, for matching it to another.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		latinAccent := r >= 0x300 && r <= 0x36f
		if latinAccent || !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) {
			return -1
		}
		return r
	}, cases.Fold().String(norm.NFKD.String(text)))
}

// unguard removes the apostrophe that keeps a spreadsheet from taking a name for a formula.
func unguard(text string) string {
	if rest := strings.TrimLeft(text, "' "); rest != text && rest != "" && strings.Contains("=+-@", rest[:1]) {
		return strings.TrimSpace(text[1:])
	}
	return text
}

// some lists the first few items, and counts the rest.
func some(items []string) string {
	const shown = 8
	if len(items) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:shown], ", "), len(items)-shown)
	}
	return strings.Join(items, ", ")
}

// counted returns a number with its noun, such as "1 row" or "3 rows".
func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
