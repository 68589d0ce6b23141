package validate

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func under(dir string, files Example) Example {
	files = slices.Clone(files)
	for i := range files {
		files[i].Path = dir + "/" + files[i].Path
	}
	return files
}

func TestAPathMeansWhatIsThere(t *testing.T) {
	dir := onDisk(t, slices.Concat(
		under("team", catalogIncluding(`"lint"`)), under("team/testdata/bad", miscasedMatcher.Bad), under("team", projectWith(`"a": 1`)),
		under("tools/one", soundPlugin), under("tools/node_modules/two", soundPlugin),
		oneFile("loose/hooks.json", soundHook[0].Text), oneFile("team/notes.txt", ""),
		oneFile("web/.cursor/hooks.json", `{"version": 1, "hooks": {"stop": [{"command": "x"}]}}`),
		oneFile("web/src/hooks/hooks.json", `{"hooks": ["useState"]}`), oneFile("web/lib/hooks/useFetch/meta.json", `{}`),
		oneFile("draft.json", soundPlugin[0].Text), oneFile("tools/one/notes.txt", ""),
		under("app/.claude/skills/whole", Example{manifest(`"name": "whole"`)}),
	))
	for path, want := range map[string]string{
		"team":                       "catalog, project team, hook lint, plugin checks",
		"team/hooks":                 "hook lint",
		"team/hooks/lint":            "hook lint",
		"team/hooks/lint/meta.json":  "hook lint",
		"team/plugins/checks":        "plugin checks, hook lint",
		"team/.claude":               "project team",
		"team/.claude/settings.json": "project team",
		"team/testdata/bad":          "plugin bad",
		"tools":                      "plugin one",
		"tools/one/hooks":            "plugin one",
		"tools/one/hooks/hooks.json": "plugin one",
		"draft.json":                 "file draft.json",
		"app":                        "project app, plugin whole",
		"tools/one/notes.txt":        "",
		"loose":                      "hook loose",
		"web":                        "",
		"web/.cursor/hooks.json":     "",
		"team/notes.txt":             "",
	} {
		report, err := Paths(filepath.Join(dir, path))
		if err != nil {
			if want != "" || !errors.Is(err, ErrNothing) {
				t.Errorf("%s: %v", path, err)
			}
			continue
		}
		var got []string
		for _, r := range report.Results {
			got = append(got, strings.TrimSpace(string(r.Kind)+" "+r.Name))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}

func TestOneFileGetsItsOwnFindings(t *testing.T) {
	files := hookWith(lintIdentity, lintDocs, `"tags": []`)
	files[0].Text = strings.Replace(files[0].Text, "Bash", "bash", 1)
	dir := onDisk(t, files)
	for file, want := range map[string]string{files[0].Path: "error miscased-matcher", files[1].Path: "error missing-metadata"} {
		if got := verdict(mustCheck(t, filepath.Join(dir, file)).Findings()); got != want {
			t.Errorf("%s: got %q, want %q", file, got, want)
		}
	}
}

func TestLinksThatLoopOrLeaveTheCatalog(t *testing.T) {
	outside := filepath.Join(onDisk(t, oneFile("private.json", "private words")), "private.json")
	for _, target := range []string{"hooks.json", "gone", outside} {
		dir := onDisk(t, soundHook)
		symlink(t, target, filepath.Join(dir, "hooks/lint/hooks.json"))
		symlink(t, "..", filepath.Join(dir, "hooks/lint/up"))
		if found := mustCheck(t, dir).Findings(); verdict(found) != "error unreadable-file" {
			t.Errorf("a link to %s got %v", target, found)
		}
	}
}

func TestATreeIsAFileSystem(t *testing.T) {
	dir := onDisk(t, soundHook)
	symlink(t, "lint/meta.json", filepath.Join(dir, "hooks/link"))
	fsys, err := openTree(dir)
	if err == nil {
		err = fstest.TestFS(fsys, "hooks/lint/meta.json", "hooks/link")
	}
	if err != nil {
		t.Error(err)
	}
}
