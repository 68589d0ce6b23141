package build

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/buildid"
	"github.com/rba/rba/internal/claudetest"
)

func TestIncludedHooksAssembleWithNoGoAndNoTests(t *testing.T) {
	team := openCatalog(t, scriptHook("x", "true"), map[string]string{
		"plugins/kit/rba-meta.json": `{"hooks": ["socket-check", "x", "frontmatter-guard", "cwd-guard"]}`,
	})
	t.Setenv("PATH", "")
	folders := []*Folder{assemble(t, team, "kit")}
	for _, entry := range catalog.Builtin().Entries {
		folders = append(folders, assemble(t, catalog.Builtin(), entry.Name))
	}
	for _, f := range folders {
		if !IsOwnCode(t.Context(), f.ID) {
			t.Errorf("rba does not know %s for its own code", f.Name)
		}
		for _, file := range f.source {
			isTest := strings.HasSuffix(file.Path, "_test.go") || strings.Contains(file.Path, "testdata/")
			if isTest || strings.Contains(file.Path, "hooktest") {
				t.Errorf("%s holds %s", f.Name, file.Path)
			}
		}
	}
}

func TestATeamsHookIsNotTakenForTheIncludedOneOfItsName(t *testing.T) {
	if f := assemble(t, openCatalog(t, goHook("cwd-guard", "", `"no"`)), "cwd-guard"); len(f.ID.Included) > 0 {
		t.Errorf("rba would run its own hook for %+v", f.ID)
	}
}

func teamCatalog() map[string]string {
	files := goHook("x", `import ("example.com/team/words"; "example.com/lib"; _ "embed")`+"\n//go:embed data/*.txt\nvar data string", "words.A + lib.B + data")
	maps.Copy(files, map[string]string{
		"hooks/go.mod":         "module example.com/team\ngo 1.26.0\nrequire example.com/lib v1.0.0\nreplace example.com/lib => ../lib\n",
		"hooks/words/words.go": "package words\nconst A = `a`\n",
		"hooks/x/data/c.txt":   "c",
		"hooks/x/hook_test.go": "not even Go",
		"lib/go.mod":           "module example.com/lib\ngo 1.26.0\n",
		"lib/lib.go":           "package lib\nconst B = `b`\n",
	})
	return files
}

func TestAHookMayImportItsNeighboursAndOtherModules(t *testing.T) {
	t.Setenv("GOPROXY", "off")
	f := assemble(t, openCatalog(t, teamCatalog()), "x")
	if got := fire(t, place(t, f, t.TempDir()), "GOMODCACHE="+t.TempDir()); got.Stderr != "abc\n" {
		t.Errorf("got %v", got)
	}

	elsewhere := teamCatalog()
	elsewhere["hooks/x/hook.go"] = strings.ReplaceAll(elsewhere["hooks/x/hook.go"], "\n", "\r\n")
	if again := assemble(t, openCatalog(t, elsewhere), "x"); again.Digest != f.Digest {
		t.Error("the digest depends on where the catalog is, or on its line endings")
	}
}

func TestAnyChangeChangesThePluginsVersion(t *testing.T) {
	version := func(script string) string {
		f := assemble(t, openCatalog(t, scriptHook("x", ".claude/hooks/a.sh", "a.sh", script)), "x")
		return string(f.get(catalog.PluginFile))
	}
	if first, same, other := version("a"), version("a"), version("b"); first != same || first == other {
		t.Errorf("manifests:\n%s%s%s", first, same, other)
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"run go get example.com/lib": goHook("x", `import _ "example.com/lib"`, `""`),
		"hook.go:3":                  goHook("x", `import (,`, `""`),
		"has no Go files":            scriptHook("x", `sh "${CLAUDE_PROJECT_DIR}/.claude/hooks/x/run" x`),
		"needs this name":            scriptHook("x", "true", "build-id", "mine"),
		`no hook named "nope"`:       {"plugins/x/rba-meta.json": `{"hooks": ["nope"]}`},
	} {
		if _, err := tryAssemble(t, openCatalog(t, files), "x"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestABuiltFolderNeedsNoGoAndNoticesEdits(t *testing.T) {
	c := openCatalog(t, goHook("x", "", `"no"`))
	dist := Dist{Dir: t.TempDir(), Platforms: []Platform{Host()}}
	check(t, dist.Build(t.Context(), c, nil, func(Result) {}))
	source := assemble(t, c, "x")

	t.Setenv("PATH", "")
	built, err := catalog.Open(dist.Dir)
	check(t, err)
	f := assemble(t, built, "x")
	if _, err := f.Executable(t.Context(), Host()); err != nil || f.Digest != source.Digest || built.Entries[0].Kind != catalog.Hook {
		t.Errorf("the built entry reads back as %+v (%v)", built.Entries[0], err)
	}
	other := AllPlatforms[slices.IndexFunc(AllPlatforms, func(p Platform) bool { return p != Host() })]
	if _, err := f.Executable(t.Context(), other); !errors.Is(err, ErrNoGo) {
		t.Errorf("for %s: got %v", other, err)
	}
	edited, err := catalog.Tar(append(source.source, catalog.File{Path: "src/extra.go", Data: []byte("package main")}))
	check(t, err)
	id := source.ID
	id.Archive = buildid.Pin(edited)
	for edit, files := range map[string]map[string]string{
		"the archive":        {catalog.ArchiveFile: string(catalog.Compress(edited))},
		"its pin as well":    {catalog.ArchiveFile: string(catalog.Compress(edited)), catalog.BuildIDFile: string(id.Text())},
		"a cut-off archive":  {catalog.ArchiveFile: string(source.get(catalog.ArchiveFile)[:500])},
		"unchecked handlers": {catalog.UnmergedFile: `[{"event": "Stop", "handler": {"type": "command", "command": "x"}}]`},
	} {
		check(t, WriteFiles(filepath.Join(dist.Dir, "plugins/x"), source.Files...))
		claudetest.WriteFiles(t, filepath.Join(dist.Dir, "plugins/x"), files)
		if _, err := tryAssemble(t, built, "x"); err == nil || !strings.Contains(err.Error(), "changed since it was built") {
			t.Errorf("after a change of %s: got %v", edit, err)
		}
		check(t, os.RemoveAll(filepath.Join(dist.Dir, "plugins/x", catalog.UnmergedFile)))
	}
}
