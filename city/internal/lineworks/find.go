package lineworks

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/borough/borough/city/internal/service"
	"github.com/borough/borough/internal/text/fold"
	"github.com/borough/borough/internal/text/spell"
	"github.com/borough/borough/town"
)

const (
	mostListed    = 8
	mostSuggested = 3
)

// Find returns the index of the line that a target names: by its id, or else by its name, or else by the first words of that, which
// is where a timetable's short name stands.
func Find(all []town.Line, target string) (int, error) {
	if i := slices.IndexFunc(all, func(l town.Line) bool { return l.ID == target || l.ID == strings.TrimSpace(target) }); i >= 0 {
		return i, nil
	}
	switch found := named(all, target); {
	case strings.TrimSpace(target) == "":
		return 0, errors.New("give a target: a line's id or name")
	case len(all) == 0:
		return 0, fmt.Errorf("%.80q matches no line, since this town has none; add_line makes one", target)
	case len(found) == 0:
		return 0, fmt.Errorf("%.80q matches no line; the nearest are %s, and lines.csv has them all", target, list(all, nearest(all, target)))
	case len(found) > 1:
		return 0, fmt.Errorf("%.80q matches %d lines, so give the id of one: %s", target, len(found), list(all, found))
	default:
		return found[0], nil
	}
}

// plain drops case, accents, spacing and the colon after a short name. Other marks stay, since T1 and T1.1 are two lines.
func plain(name string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(fold.Lower(name), ": ", " ")), " ")
}

// named returns the lines whose names fit a target best. Closed ones count only if no open one fits as well.
func named(all []town.Line, target string) (found []int) {
	wanted, best := plain(target), 0
	for i := range all {
		var fit int
		switch name := plain(all[i].Name); {
		case name == wanted:
			fit = 3
		case strings.HasPrefix(name, wanted+" "):
			fit = 1
		default:
			continue
		}
		if service.Runs(&all[i]) > 0 {
			fit++
		}
		if fit > best {
			found, best = nil, fit
		}
		if fit == best {
			found = append(found, i)
		}
	}
	return found
}

// nearest returns the lines that a misspelt target may mean.
func nearest(all []town.Line, target string) (near []int) {
	var words []string
	var owners []int
	for i, l := range all {
		name := plain(l.Name)
		short, _, _ := strings.Cut(name, " ")
		words, owners = append(words, l.ID, name, short), append(owners, i, i, i)
	}
	for len(near) < min(mostSuggested, len(all)) {
		i := spell.Nearest(plain(target), words)
		near = append(near, owners[i])
		first := slices.Index(owners, owners[i])
		words, owners = slices.Delete(words, first, first+3), slices.Delete(owners, first, first+3)
	}
	return near
}

func list(all []town.Line, chosen []int) string {
	var labels []string
	for _, i := range chosen {
		labels = append(labels, label(&all[i]))
	}
	return abridged(labels)
}

func abridged(items []string) string {
	if more := len(items) - mostListed; more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:mostListed], ", "), more)
	}
	return strings.Join(items, ", ")
}
