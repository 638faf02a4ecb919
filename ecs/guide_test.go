package ecs_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestTheGuidesSnippetsComeFromCompiledExamples(t *testing.T) {
	read := func(path string) string {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	words := func(code string) string { return strings.Join(strings.Fields(code), " ") }
	compiled := words(read("example_test.go") + read("../examples/start/main.go"))
	snippets := regexp.MustCompile("(?s)```go(.*?)```").FindAllStringSubmatch(read("../docs/engine.md"), -1)
	if len(snippets) == 0 {
		t.Fatal("the guide has no snippets")
	}
	for _, snippet := range snippets {
		if !strings.Contains(compiled, words(snippet[1])) {
			t.Errorf("no example has this:%s", snippet[1])
		}
	}
}
