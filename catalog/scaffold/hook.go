package scaffold

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/rba/rba"
	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/build"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/internal/suggest"
	"github.com/rba/rba/sdk"
)

const firstVersion = "0.1.0"

// Languages are those that a hook can be scaffolded in. The first is the default.
var Languages = []string{"go", "sh", "python", "node"}

// A language gives the file that holds a hook's logic, and the program that runs it.
type language struct {
	file, interpreter string
}

var languages = map[string]language{
	"go":     {file: "hook.go"},
	"sh":     {file: "hook.sh", interpreter: "sh"},
	"python": {file: "hook.py", interpreter: "python3"},
	"node":   {file: "hook.mjs", interpreter: "node"},
}

// A Hook describes a hook to scaffold. Only its Name is required.
type Hook struct {
	Name, Description string
	Event             sdk.EventName
	Matcher           string
	Language          string
	Facets            catalog.Facets
}

// NewHook writes a working hook with its tests. It returns the paths of the hook's files, the one
// with its logic first, and then of any that the catalog needed for its first Go hook.
func NewHook(c *catalog.Catalog, h Hook) ([]string, error) {
	if err := checkNewName(c, h.Name); err != nil {
		return nil, err
	}
	lang, ok := languages[cmp.Or(h.Language, Languages[0])]
	if !ok {
		return nil, fmt.Errorf("%q is not a language that rba scaffolds; %s", h.Language, suggest.Choices(Languages))
	}
	event, err := lookupEvent(cmp.Or(h.Event, sdk.PreToolUse))
	if err != nil {
		return nil, err
	}
	h.Matcher = cmp.Or(h.Matcher, defaultMatcher(event))
	selected, everyTool, err := selectedBy(event, h.Matcher)
	if err != nil {
		return nil, err
	}
	if h.Facets, err = settleFacets(c, h.Facets, string(event.Name)); err != nil {
		return nil, err
	}
	ex := newExample(h.Name, event, selected, everyTool)
	ex.AlsoPowerShell = ex.Field == commandField && ex.Tool == "Bash" &&
		slices.Contains(strings.Split(h.Matcher, "|"), "PowerShell")
	files, err := hookFiles(h, lang, ex, everyTool)
	if err != nil {
		return nil, err
	}
	if lang.interpreter == "" {
		module, err := goModuleFiles(c)
		if err != nil {
			return nil, err
		}
		files = append(files, module...)
	}
	return create(c.Dir, files)
}

func hookFiles(h Hook, lang language, ex example, everyTool bool) ([]catalog.File, error) {
	names := []string{lang.file, catalog.TestsFile}
	if lang.interpreter == "" {
		names = slices.Insert(names, 1, "hook_test.go")
	}
	var files []catalog.File
	for _, name := range names {
		data, err := render("hook/"+name, ex)
		if err != nil {
			return nil, err
		}
		files = append(files, catalog.File{Path: name, Data: data, Executable: name == lang.file && lang.interpreter != ""})
	}
	config, err := jsondoc.Marshal(map[sdk.EventName][]claude.Group{
		ex.Event.Name: {{Matcher: h.Matcher, Hooks: []claude.Handler{newHandler(lang, ex)}}},
	})
	if err != nil {
		return nil, err
	}
	meta, err := jsondoc.Marshal(newMeta(h, ex, everyTool))
	files = append(files, catalog.File{Path: catalog.HooksFile, Data: config},
		catalog.File{Path: catalog.MetaFile, Data: meta})
	return inFolder(path.Join("hooks", h.Name), files), err
}

func newHandler(lang language, ex example) claude.Handler {
	installed := catalog.ProjectEntriesPrefix + ex.Name
	h := claude.Handler{
		Type: claude.Command, Command: fmt.Sprintf(`%s "%s/%s"`, lang.interpreter, installed, lang.file), Timeout: 10,
	}
	if lang.interpreter == "" {
		h = catalog.Launch{
			Root: installed, Hook: ex.Name, Script: claude.Handler{Type: claude.Command, Timeout: catalog.CompiledTimeout},
		}.Handler(true)
	}
	if ex.isGuard() && ex.Event.FailureEffect() == claude.Blocks {
		h.OnFailure = "block"
	}
	return h
}

func newMeta(h Hook, ex example, everyTool bool) catalog.Meta {
	does := map[string]string{
		"refuse": "refuses what its rule forbids", "deny": "denies what its rule forbids", "worktree": "makes the worktree",
		"tell": "gives Claude a note", "warn": "shows the user a warning",
	}[ex.Action()]
	meta := catalog.Meta{
		Name: h.Name, Version: firstVersion, Facets: h.Facets,
		Description: cmp.Or(strings.TrimSpace(h.Description), fmt.Sprintf("On %s, %s.", ex.Event.Name, does)),
		Why:         "This has to happen every time, which an instruction in CLAUDE.md cannot promise.",
		SideEffects: &catalog.SideEffects{},
		Disable:     disableSentence(h.Name),
	}
	if ex.Action() == "worktree" {
		meta.SideEffects = &catalog.SideEffects{
			Writes: []string{places.ProjectWorktrees + "/"}, Runs: []string{"git worktree add"},
		}
	}
	if everyTool {
		meta.Waivers = map[string]string{"catch-all-matcher": "It is meant to see the calls of every tool."}
	}
	return meta
}

func disableSentence(name string) string {
	return fmt.Sprintf("Run rba disable %s, or set RBA_DISABLE=%[1]s for one session.", name)
}

// goModuleFiles returns what the catalog still lacks for go test and editors to find the SDK.
func goModuleFiles(c *catalog.Catalog) ([]catalog.File, error) {
	if top, err := fs.ReadFile(c.FS, "go.mod"); err == nil && modfile.ModulePath(top) == rba.Module {
		return nil, nil
	}
	var files []catalog.File
	if _, err := fs.Lstat(c.FS, "hooks/go.mod"); err != nil {
		module, err := build.HooksModule()
		if err != nil {
			return nil, err
		}
		files = inFolder("hooks", module)
	}
	if _, err := fs.Lstat(c.FS, path.Join(build.SDKDir, "go.mod")); err != nil {
		sdkCopy, err := build.SDKCopy()
		if err != nil {
			return nil, err
		}
		files = append(files, inFolder(build.SDKDir, sdkCopy)...)
	}
	return files, nil
}
