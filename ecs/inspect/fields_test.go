package inspect

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// jsonFields lists the path of every field that a type can have in JSON. A type within itself is listed once.
func jsonFields(path string, t reflect.Type, within []reflect.Type) (paths []string) {
	switch {
	case t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice || t.Kind() == reflect.Map:
		return jsonFields(path, t.Elem(), within)
	case t.Kind() != reflect.Struct || slices.Contains(within, t):
		return nil
	}
	for field := range t.Fields() {
		switch name, _, _ := strings.Cut(field.Tag.Get("json"), ","); {
		case field.Anonymous && name == "":
			paths = append(paths, jsonFields(path, field.Type, within)...)
		case field.IsExported() && name != "-":
			paths = append(append(paths, path+name), jsonFields(path+name+".", field.Type, append(within, t))...)
		}
	}
	return paths
}

func TestTheFieldsOfTheJSONAreThoseRecorded(t *testing.T) {
	text, err := os.ReadFile("testdata/fields.txt")
	if err != nil {
		t.Fatal(err)
	}
	recorded, now := strings.Fields(string(text)), jsonFields("", reflect.TypeFor[page](), nil)
	for _, field := range recorded {
		if !slices.Contains(now, field) {
			t.Errorf("%s is gone, and scripts may depend on it", field)
		}
	}
	for _, field := range now {
		if !slices.Contains(recorded, field) {
			t.Errorf("%s is new; to keep it for good, add it to testdata/fields.txt", field)
		}
	}
}
