package build

import (
	"bytes"
	"context"
	"fmt"
	"go/format"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/rba/rba"
	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/lazy"
	"github.com/rba/rba/internal/newline"
	"github.com/rba/rba/sdk"
)

// A sourceTree gathers the packages that some Go hooks need into one module. That module has
// rba's own path, so the SDK is in it as it is, and a team's imports of their own packages are renamed.
type sourceTree struct {
	files []catalog.File
	// copied holds the folders of the packages gathered so far, and the files that they embed.
	copied map[string]bool
	// foreign holds the imports from other modules, each with the module that asked for it.
	foreign map[string]*goModule
}

func newSourceTree() *sourceTree {
	return &sourceTree{copied: map[string]bool{}, foreign: map[string]*goModule{}}
}

// sourceFiles returns src/, sorted: a Go module that builds the hooks with no network.
func sourceFiles(ctx context.Context, hooks []*catalog.Entry) ([]catalog.File, error) {
	tree := newSourceTree()
	modules := map[*catalog.Catalog]*goModule{catalog.Builtin(): ownModule()}
	for _, hook := range hooks {
		if modules[hook.Catalog] == nil {
			module, err := hooksModule(hook.Catalog)
			if err != nil {
				return nil, err
			}
			modules[hook.Catalog] = module
		}
		if err := tree.addPackage(modules[hook.Catalog], hook.Dir); err != nil {
			return nil, err
		}
	}
	if err := tree.addPackage(ownModule(), "sdk"); err != nil {
		return nil, err
	}
	main, err := mainFile(hooks)
	if err != nil {
		return nil, err
	}
	tree.files = append(tree.files, main, license("sdk/LICENSE"))
	dependencies, err := tree.vendor(ctx, newestGo(slices.Collect(maps.Values(modules))))
	if err != nil {
		return nil, err
	}
	files := append(tree.files, dependencies...)
	for i, file := range files {
		files[i].Path = path.Join(catalog.SourceDir, file.Path)
	}
	sortFiles(files)
	return files, nil
}

// emptyModule is [sourceFiles] with nothing but the version of Go that the hooks need.
func emptyModule(hooks []*catalog.Entry) ([]catalog.File, error) {
	modules := make([]*goModule, len(hooks))
	for i, hook := range hooks {
		var err error
		if modules[i], err = hooksModule(hook.Catalog); err != nil {
			return nil, err
		}
	}
	goMod := goModFile(rba.Module, newestGo(modules), nil)
	return []catalog.File{{Path: path.Join(catalog.SourceDir, "go.mod"), Data: goMod}}, nil
}

func (t *sourceTree) addPackage(from *goModule, dir string) error {
	if t.copied[dir] {
		return nil
	}
	t.copied[dir] = true
	children, _ := fs.ReadDir(from.catalog.FS, dir) // a missing folder has no Go files either
	children = slices.DeleteFunc(children, func(child fs.DirEntry) bool { return !isGoSource(child.Name()) })
	if len(children) == 0 {
		return fmt.Errorf("%s has no Go files", from.path(dir))
	}
	for _, child := range children {
		if err := t.addGoFile(from, path.Join(dir, child.Name())); err != nil {
			return err
		}
	}
	return nil
}

func isGoSource(name string) bool {
	return strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") && name[0] != '.' && name[0] != '_'
}

func (t *sourceTree) addGoFile(from *goModule, name string) error {
	data, err := catalog.ReadFile(from.catalog.FS, name)
	if err != nil {
		return err
	}
	data = newline.ToLF(data)
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, from.path(name), data, parser.ImportsOnly)
	if err != nil {
		return err
	}
	for _, spec := range slices.Backward(file.Imports) {
		imported, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
		owner, dir := from.locate(imported)
		switch first, _, _ := strings.Cut(imported, "/"); {
		case owner != nil:
			start, end := positions.Position(spec.Path.Pos()).Offset, positions.Position(spec.Path.End()).Offset
			data = slices.Concat(data[:start], []byte(strconv.Quote(rba.Module+"/"+dir)), data[end:])
			err = t.addPackage(owner, dir)
		case imported == "embed":
			err = t.addEmbedded(from, path.Dir(name), data)
		case strings.Contains(first, ".") || from.provider(imported) != nil:
			if t.foreign[imported] == nil || from != ownModule() {
				t.foreign[imported] = from
			}
		}
		if err != nil {
			return err
		}
	}
	t.files = append(t.files, catalog.File{Path: name, Data: data})
	return nil
}

// addEmbedded copies the files that a Go file's embed directives name.
func (t *sourceTree) addEmbedded(from *goModule, dir string, source []byte) error {
	fsys := from.catalog.FS
	add := func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || t.copied[name] || strings.HasSuffix(name, ".go") || isGitControl(name) {
			return err
		}
		data, err := catalog.ReadFile(fsys, name)
		t.files, t.copied[name] = append(t.files, catalog.File{Path: name, Data: data}), true
		return err
	}
	for line := range bytes.Lines(source) {
		patterns, ok := bytes.CutPrefix(bytes.TrimSpace(line), []byte("//go:embed "))
		if !ok {
			continue
		}
		for _, pattern := range embedPattern().FindAllString(string(patterns), -1) {
			// The compiler reports a pattern that is malformed or matches nothing.
			matches, _ := fs.Glob(fsys, path.Join(dir, strings.TrimPrefix(strings.Trim(pattern, "\"`"), "all:")))
			for _, match := range matches {
				if err := fs.WalkDir(fsys, match, add); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

var embedPattern = lazy.Regexp("\"[^\"]*\"|`[^`]*`|\\S+")

// runnerOf returns what the runner has to know of a Go hook's handlers.
func runnerOf(hook *catalog.Entry) sdk.Runner {
	r := sdk.Runner{Name: hook.Name, Events: hook.Events(), Tools: map[sdk.EventName][]string{}}
	for _, event := range r.Events {
		handlers := slices.DeleteFunc(slices.Clone(hook.Handlers), func(h claude.Registration) bool {
			return h.Event != event || !callsLauncher(h.Handler)
		})
		if slices.ContainsFunc(handlers, claude.Registration.IsGuard) {
			r.Guards = append(r.Guards, event)
		}
		if tools, _ := catalog.Tools(handlers...); tools != nil {
			r.Tools[event] = tools
		}
	}
	return r
}

func mainFile(hooks []*catalog.Entry) (catalog.File, error) {
	var imports, runners strings.Builder
	for i, hook := range hooks {
		fmt.Fprintf(&imports, "hook%d %q\n", i+1, rba.Module+"/"+hook.Dir)
		r := runnerOf(hook)
		fmt.Fprintf(&runners, "sdk.Runner{\nName: %q,\nHook: hook%d.Hook,\nEvents: %#v,\nGuards: %#v,\nTools: %#v,\n},\n",
			r.Name, i+1, r.Events, r.Guards, r.Tools)
	}
	source, err := format.Source(fmt.Appendf(nil, `// Code generated by rba build. DO NOT EDIT.

package main

import (
%s%q
)

func main() {
sdk.Main(
%s)
}
`, &imports, rba.Module+"/sdk", &runners))
	return catalog.File{Path: "main.go", Data: source}, err
}
