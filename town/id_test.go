package town_test

import (
	"testing"

	"github.com/borough/borough/town"
)

func TestAnIDKeepsItsKindAndNumberThroughText(t *testing.T) {
	for text, want := range map[string]struct {
		kind   town.Kind
		number int64
	}{
		"way/44963556": {town.KindWay, 44963556}, "node/9222120103": {town.KindNode, 9222120103},
		"relation/-7": {town.KindRelation, -7}, "school/0": {town.KindSchool, 0},
		"built/36028797018963967": {town.KindBuilt, 1<<55 - 1}, "node/-36028797018963968": {town.KindNode, -1 << 55},
	} {
		id, err := town.ParseID(text)
		if err != nil || id != town.NewID(want.kind, want.number) || id.Kind() != want.kind ||
			id.Number() != want.number || id.String() != text {
			t.Errorf("%s: got %s, %v", text, id, err)
		}
	}
}

func TestTextThatIsNoIDIsRefused(t *testing.T) {
	for _, text := range []string{"", "way", "way/", "/5", "street/5", "way/5.5", "way/36028797018963968"} {
		if id, err := town.ParseID(text); err == nil {
			t.Errorf("%q gives %s", text, id)
		}
	}
}

func TestTheZeroIDPrintsAsNothing(t *testing.T) {
	if text := town.ID(0).String(); text != "" {
		t.Errorf("got %q", text)
	}
}

func TestAUseIsFoundByItsName(t *testing.T) {
	for use := range town.UseShelter + 1 {
		if got, err := town.ParseUse(use.String()); err != nil || got != use {
			t.Errorf("%s: got %s, %v", use, got, err)
		}
	}
	if _, err := town.ParseUse("castle"); err == nil {
		t.Error("castle is a use")
	}
}
