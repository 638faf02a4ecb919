package lineworks

import (
	"fmt"
	"strings"

	"github.com/borough/borough/city/internal/domain"
	"github.com/borough/borough/city/internal/editing"
	"github.com/borough/borough/city/internal/lines"
	"github.com/borough/borough/city/transit"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// Domain plugs the package into a city.
func Domain() domain.Domain {
	return domain.Domain{
		Name:     "lineworks",
		Register: func(m *ecs.Module) { ecs.RegisterSingleton[closedLines](m, "city.transit.ClosedLines") },
	}
}

// plan is the lines as an edit leaves them. Nothing in the world changes until the edit is known to stand.
type plan struct {
	town.Transit
	world  *ecs.World
	editor *editing.Editor
	rules  transit.Rules
	// notes are what the edit's author should know.
	notes []string
}

func (p *plan) note(format string, args ...any) {
	p.notes = append(p.notes, fmt.Sprintf(format, args...))
}

// Do makes an edit between ticks, and returns the id of its line with any warnings. If it cannot stand, nothing has changed.
func Do(w *ecs.World, editor *editing.Editor, e Edit) (id string, warnings []string, err error) {
	p := &plan{Transit: lines.Copy(w), world: w, editor: editor, rules: *ecs.ReadsSingleton[transit.Rules](w).Get(w)}
	var line int
	switch e.Action {
	case Add:
		line, err = p.add(&e)
	case Change:
		line, err = p.change(&e)
	case Close:
		line, err = p.close(&e)
	default:
		err = fmt.Errorf("%q is not an edit of lines", e.Action)
	}
	if err != nil {
		return "", nil, err
	}
	id = p.Lines[line].ID
	p.noteSwitchedOff(e.Action)
	if lines.Replace(w, p.Transit); e.Action == Add {
		p.noteDetour(&ecs.ReadsSingleton[lines.Network](w).Get(w).Lines[line])
	}
	return id, p.notes, nil
}

func (p *plan) noteSwitchedOff(action Action) {
	var off []string
	if p.rules.Service == 0 {
		off = append(off, "transit.service")
	}
	if ecs.ReadsSingleton[travel.ModeRules](p.world).Get(p.world).Choice == 0 {
		off = append(off, "modes.choice")
	}
	if len(off) > 0 {
		p.note("the %s will change nobody's trips until you set %s to 1, with set_rule or in the rules: nobody rides public transport now, "+
			"as in a save from an earlier version", action, strings.Join(off, " and "))
	}
}

// label names a line in a message.
func label(l *town.Line) string {
	if l.Name == "" || l.Name == l.ID {
		return fmt.Sprintf("%.60q", l.ID)
	}
	return fmt.Sprintf("%.60q (id %.60q)", l.Name, l.ID)
}
