package pages

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/catalog/build"
	"github.com/rba/rba/internal/git"
)

func TestTheSiteShowsNothingThatABuildLeavesOut(t *testing.T) {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	files := scriptHook("x", "PreToolUse", "Bash", "", `"description": "Refuses."`)
	files["hooks/x/hooks.json"] = strings.Replace(files["hooks/x/hooks.json"], `hook.sh\"`, `hook.sh\" ./named.json`, 1)
	files["hooks/x/tests.yaml"] = "cases:\n  - {name: private case, input: {command: ls}, expect: passes}\n"
	files["hooks/x/team.json"] = "for everyone"
	files[".gitignore"] = "config.json\nnamed.json\nstate/\nREADME.md\ntests.yaml\n/outer.txt\n"
	for _, name := range []string{"config.json", "named.json", "state/seen.txt", "README.md", "prod.env", "../../outer.txt"} {
		files["hooks/x/"+name] = "private text"
	}
	dir := writeCatalog(t, files)
	if err := os.Symlink("../../outer.txt", filepath.Join(dir, "hooks", "x", "link.txt")); err != nil {
		t.Fatal(err)
	}
	must(git.Run(t.Context(), dir, nil, "init", "--quiet"))

	site := openSite(t, dir)
	pages := renderAll(t, site.HTML())
	maps.Copy(pages, renderAll(t, markdownOf(site)))
	for name, text := range pages {
		for _, private := range []string{"private text", "private case", "seen.txt", "link.txt"} {
			if strings.Contains(text, private) {
				t.Errorf("%s shows %q", name, private)
			}
		}
	}
	wantAll(t, pages["hooks/x.html"], "for everyone", "named.json")

	var built []string
	for _, file := range must(build.Assemble(t.Context(), must(site.Catalog.Find("x")))).Files {
		if strings.Contains(string(file.Data), "private text") {
			built = append(built, file.Path)
		}
	}
	if !slices.Equal(built, []string{"named.json"}) {
		t.Errorf("the build has the private files %q, want only the one that a handler names", built)
	}
}
