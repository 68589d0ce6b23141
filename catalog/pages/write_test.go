package pages

import (
	"errors"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/internal/claudetest"
	"github.com/rba/rba/sdk/textfile"
)

// outputOf returns pages that each hold their own name.
func outputOf(names ...string) Output {
	output := Output{extensions: []string{".html"}}
	for _, name := range names {
		output.Pages = append(output.Pages, Page{Path: name, render: func() ([]byte, error) { return []byte(name + "\n"), nil }})
	}
	return output
}

func TestWriteRemovesItsOwnStalePagesAndNothingElse(t *testing.T) {
	dir := t.TempDir()
	must(outputOf("index.html", "hooks/a.html", "hooks/b.html", "bundles/c.html").Write(t.Context(), dir))
	theirs := map[string]string{
		"CNAME": "hooks.example.com", "hooks/notes.html": "mine", "blog/post.html": "mine",
		"hooks/copy.html": readTree(t, dir)["hooks/b.html"],
		"README.md":       "<!-- " + markOf("README.md") + " -->",
	}
	claudetest.WriteFiles(t, dir, theirs)

	changes := must(outputOf("index.html", "hooks/a.html").Write(t.Context(), dir))
	if len(changes.Written) > 0 || !slices.Equal(changes.Removed, []string{"bundles/c.html", "hooks/b.html"}) {
		t.Errorf("got %+v", changes)
	}
	left := readTree(t, dir)
	delete(left, "index.html")
	delete(left, "hooks/a.html")
	if !maps.Equal(left, theirs) {
		t.Errorf("left %v", left)
	}
	if _, err := os.Stat(filepath.Join(dir, "bundles")); err == nil {
		t.Error("an emptied folder stayed")
	}
}

func TestWriteChangesNothingWhenSomethingIsInTheWay(t *testing.T) {
	for name, place := range map[string]func(dir, outside string) error{
		"a file": func(dir, _ string) error {
			return os.WriteFile(filepath.Join(dir, "index.html"), []byte("mine"), 0o644)
		},
		"a folder":            func(dir, _ string) error { return os.Mkdir(filepath.Join(dir, "index.html"), 0o755) },
		"a file for a folder": func(dir, _ string) error { return os.WriteFile(filepath.Join(dir, "hooks"), nil, 0o644) },
		"a linked folder":     func(dir, outside string) error { return os.Symlink(outside, filepath.Join(dir, "hooks")) },
		"a linked page": func(dir, outside string) error {
			return os.Symlink(filepath.Join(outside, "index.html"), filepath.Join(dir, "index.html"))
		},
	} {
		dir, outside := t.TempDir(), t.TempDir()
		must(outputOf("index.html", "hooks/old.html").Write(t.Context(), outside))
		if err := place(dir, outside); err != nil {
			t.Fatal(err)
		}
		inside, beyond := readTree(t, dir), readTree(t, outside)
		_, err := outputOf("rules.html", "index.html", "hooks/a.html").Write(t.Context(), dir)
		if err == nil || !strings.Contains(err.Error(), "in the way") || !maps.Equal(readTree(t, dir), inside) || !maps.Equal(readTree(t, outside), beyond) {
			t.Errorf("%s: got %v, and %v", name, err, readTree(t, dir))
		}
	}
}

func TestCheckFindsWhatIsStaleAndWritesNothing(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "site")
	output := outputOf("index.html", "hooks/a.html", "hooks/b.html")
	if changes := must(output.Check(t.Context(), dir)); len(changes.Written) != 3 {
		t.Errorf("with no folder, got %+v", changes)
	}
	if _, err := os.Stat(dir); err == nil {
		t.Error("the check made the folder")
	}
	must(outputOf("index.html", "hooks/a.html", "hooks/gone.html").Write(t.Context(), dir))
	before := readTree(t, dir)
	before["index.html"] = strings.ReplaceAll(before["index.html"], "\n", "\r\n")
	before["hooks/a.html"] += "an edit"
	claudetest.WriteFiles(t, dir, before)

	changes := must(output.Check(t.Context(), dir))
	if !slices.Equal(changes.Written, []string{"hooks/a.html", "hooks/b.html"}) || !slices.Equal(changes.Removed, []string{"hooks/gone.html"}) {
		t.Errorf("got %+v", changes)
	}
	if !maps.Equal(readTree(t, dir), before) {
		t.Error("the check wrote")
	}
}

func TestPagesInsideAPluginAreNotItsSource(t *testing.T) {
	dir := writeCatalog(t, map[string]string{".claude-plugin/plugin.json": `{"name": "solo"}`})
	for round := range 2 {
		site := openSite(t, dir)
		html := must(site.HTML().Write(t.Context(), filepath.Join(dir, "public")))
		markdown := must(markdownOf(site).Write(t.Context(), filepath.Join(dir, "docs", "catalog")))
		if round == 1 && (!html.None() || !markdown.None()) {
			t.Errorf("the second run changed %v and %v", html, markdown)
		}
	}
}

func TestPreviewServesOnlyPagesAndOnlyToLocalhost(t *testing.T) {
	site, fault := openSite(t, writeCatalog(t, teamFiles())), error(nil)
	preview := Preview(func() (*Site, error) { return site, fault })
	expect := func(address string, status int, text string) {
		t.Helper()
		answer := httptest.NewRecorder()
		preview.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, address, nil))
		if body := string(must(io.ReadAll(answer.Body))); answer.Code != status || !strings.Contains(body, text) {
			t.Errorf("%s: got %d, %s", address, answer.Code, textfile.Clip(body, 80))
		}
	}
	expect("http://127.0.0.1:8000/", http.StatusOK, "Where hooks fire")
	expect("http://localhost:8000/assets/site.css", http.StatusOK, "color-scheme")
	expect("http://localhost/hooks/notify.html", http.StatusOK, "notify-send")
	expect("http://localhost:8000/../catalog.json", http.StatusNotFound, "")
	expect("http://example.com:8000/", http.StatusForbidden, "localhost")
	fault = errors.New("meta.json:2:3: oops")
	expect("http://localhost:8000/", http.StatusInternalServerError, "meta.json:2:3")
}

func TestPreviewShowsWhatDoesNotLoadAndServesTheRest(t *testing.T) {
	for _, broken := range []struct{ file, text, page, fault string }{
		{"hooks/no-force-push/meta.json", "{\n  oops", "hooks/no-force-push.html", "meta.json:2:3"},
		{"hooks/no-force-push/hooks.json", `{"PreToolUse": 7}`, "hooks/no-force-push.html", "hooks.json:1:"},
		{"plugins/starter/rba-meta.json", `{"hooks": ["notifi"]}`, "bundles/starter.html", "notifi"},
		{"plugins/starter/.claude-plugin/plugin.json", "[", "bundles/starter.html", "plugin.json:1:"},
		{"catalog.json", "{", "index.html", "catalog.json:1:"},
	} {
		files := teamFiles()
		files[broken.file] = broken.text
		site := Draft(must(catalog.Open(writeCatalog(t, files))))
		pages := renderAll(t, site.HTML())
		wantAll(t, textOf(pages[broken.page]), "does not load", broken.fault)
		wantAll(t, textOf(pages["index.html"]), "does not load", broken.fault, "notify")
		wantAll(t, textOf(pages["hooks/notify.html"]), "notify-send", "rba uninstall notify")
	}
}
