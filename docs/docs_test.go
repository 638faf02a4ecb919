// Package docs tests that the manual's Go code is compiled and that its links lead somewhere.
package docs

import (
	"bytes"
	"fmt"
	"go/build"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

func TestEveryPageHasCompiledCodeAndWorkingLinks(t *testing.T) {
	for _, fault := range check(t, os.DirFS("..")) {
		t.Error(fault)
	}
}

func TestStaleCodeAndBrokenLinksAreFound(t *testing.T) {
	file := func(lines ...string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(strings.Join(lines, "\n"))} }
	got := check(t, fstest.MapFS{
		"a/a.go":          file("package a", "func f() {", "\tx := 1", "\tprintln(x)", "}"),
		"a/ignored.go":    file("//go:build ignore", "", "package a", "var ignored int"),
		"a/testdata/b.go": file("package b", "var data int"),
		"README.md": file(
			"```go", "x := 1", "  println(x)", "```",
			"```go", "x := 2", "```",
			"```go", "var ignored int", "```",
			"```go", "var data int", "```",
			"```sh", "[not a link](nowhere)", "```",
			"[good](docs/page.md#whats-in-ecssave-1) [folder](a/) [away](https://example.com/x) [stale](docs/page.md#gone)"),
		"docs/page.md": file(
			"# What's in `ecs/save`?", "## What's in `ecs/save`?", "[up](../README.md) [here](#whats-in-ecssave)", "",
			"| a |", "| --- |", "| ![picture](lost.png) |"),
	})
	want := []string{
		`README.md: no compiled file has the block that begins "x := 2"`,
		`README.md: no compiled file has the block that begins "var ignored int"`,
		`README.md: no compiled file has the block that begins "var data int"`,
		`README.md: the link docs/page.md#gone leads nowhere`,
		`docs/page.md: the link lost.png leads nowhere`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// check returns the faults of a repository's pages.
func check(t *testing.T, repo fs.FS) (faults []string) {
	code := compiledCode(t, repo)
	for _, pattern := range []string{"README.md", "docs/*.md", "examples/README.md"} {
		names, err := fs.Glob(repo, pattern)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range names {
			p := readPage(t, repo, name)
			for _, block := range p.blocks {
				if !strings.Contains(code, unindented(block)) {
					first, _, _ := strings.Cut(block, "\n")
					faults = append(faults, fmt.Sprintf("%s: no compiled file has the block that begins %q", name, first))
				}
			}
			for _, link := range p.links {
				if !resolves(t, repo, name, link) {
					faults = append(faults, fmt.Sprintf("%s: the link %s leads nowhere", name, link))
				}
			}
		}
	}
	return faults
}

// unindented puts a line break at both ends, so that only whole lines match.
func unindented(code string) string {
	var out strings.Builder
	for line := range strings.Lines(strings.TrimSpace(code)) {
		out.WriteString("\n" + strings.TrimSpace(line))
	}
	return out.String() + "\n"
}

// compiledCode joins the files that the go command builds or tests, with the vector kernels or without.
func compiledCode(t *testing.T, repo fs.FS) string {
	usual := build.Default
	usual.GOOS, usual.GOARCH, usual.JoinPath = "linux", "amd64", path.Join
	usual.OpenFile = func(name string) (io.ReadCloser, error) { return repo.Open(name) }
	portable := usual
	portable.BuildTags = []string{"purego"}

	var code strings.Builder
	err := fs.WalkDir(repo, ".", func(name string, entry fs.DirEntry, err error) error {
		base := path.Base(name)
		hidden := name != "." && (base[0] == '.' || base[0] == '_' || base == "testdata" || base == "node_modules")
		if err == nil && entry.IsDir() && hidden {
			return fs.SkipDir
		}
		if err != nil || path.Ext(name) != ".go" {
			return err
		}
		for _, target := range []build.Context{usual, portable} {
			// A file that cannot be matched cannot be compiled either.
			if built, _ := target.MatchFile(path.Dir(name), base); built {
				source, err := fs.ReadFile(repo, name)
				code.WriteString(unindented(string(source)))
				return err
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return code.String()
}

type page struct{ blocks, links, anchors []string }

func readPage(t *testing.T, repo fs.FS, name string) (p page) {
	source, err := fs.ReadFile(repo, name)
	if err != nil {
		t.Fatal(err)
	}
	repeats := map[string]int{}
	root := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := node.(type) {
		case *ast.FencedCodeBlock:
			if bytes.Equal(n.Language(source), []byte("go")) {
				p.blocks = append(p.blocks, string(n.Lines().Value(source)))
			}
		case *ast.Link:
			p.links = append(p.links, string(n.Destination))
		case *ast.Image:
			p.links = append(p.links, string(n.Destination))
		case *ast.Heading:
			id := anchor(string(n.Lines().Value(source)))
			if repeats[id]++; repeats[id] > 1 {
				id = fmt.Sprint(id, "-", repeats[id]-1)
			}
			p.anchors = append(p.anchors, id)
		}
		return ast.WalkContinue, nil
	})
	return p
}

// anchor returns the id that GitHub gives a heading.
func anchor(heading string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-', r == '_', unicode.IsLetter(r), unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return -1
	}, heading)
}

// resolves reports whether a link's file exists, and its heading if it names one. It trusts links to other sites.
func resolves(t *testing.T, repo fs.FS, from, link string) bool {
	address, err := url.Parse(link)
	if err != nil || address.IsAbs() {
		return err == nil
	}
	target := from
	if address.Path != "" {
		target = path.Join(path.Dir(from), address.Path)
	}
	if _, err := fs.Stat(repo, target); err != nil {
		return false
	}
	return address.Fragment == "" || path.Ext(target) != ".md" ||
		slices.Contains(readPage(t, repo, target).anchors, address.Fragment)
}
