package pages

import (
	"bytes"
	"encoding/json"
	"html"
	"maps"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldmarkhtml "github.com/yuin/goldmark/renderer/html"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/validate"
)

var (
	linkPattern = regexp.MustCompile(`<\w+ [^<>]*\b(?:href|src)="([^"]*)"`)
	idPattern   = regexp.MustCompile(`<\w+ [^<>]*\bid="([^"]*)"`)
	tagPattern  = regexp.MustCompile(`<[^>]*>`)
)

func textOf(page string) string { return html.UnescapeString(tagPattern.ReplaceAllString(page, "")) }

// asGitHost renders Markdown with its HTML let through.
func asGitHost(markdown string) string {
	var page bytes.Buffer
	_ = goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough),
		goldmark.WithRendererOptions(goldmarkhtml.WithUnsafe())).Convert([]byte(markdown), &page)
	return page.String()
}

func TestAnEntrysPageSaysWhatAReviewerNeeds(t *testing.T) {
	site := openSite(t, writeCatalog(t, teamFiles()))
	pages, markdown := renderAll(t, site.HTML()), renderAll(t, markdownOf(site))
	for name, parts := range map[string][]string{
		"hooks/no-force-push": {
			"refuses a force push", "Rewritten history loses work.", "rba install no-force-push --from https://example.com/team/hooks.git",
			"PreToolUse", "Bash", "also if the hook itself fails", "primitive", "git push --force", "refused", "branches", `["main"]`,
			"Side effects", "Run rba disable no-force-push.", "not run", "starter",
		},
		"hooks/notify":    {"it runs in the background", "notify-send", "RBA_DISABLE=notify", "incomplete-docs", "warned"},
		"bundles/starter": {"no-force-push", "tool-log", "release", "every tool", "catch-all-matcher in tool-log"},
		"hooks/tool-log":  {"rba install tool-log", "built-in catalog", "starter"},
	} {
		wantAll(t, textOf(pages[name+".html"]), parts...)
		wantAll(t, textOf(asGitHost(markdown[name+".md"])), parts...)
	}
	wantAll(t, textOf(pages["hooks/no-force-push.html"]), strings.TrimSpace(refusingScript))
	wantAll(t, pages["bundles/starter.html"], `href="../hooks/no-force-push.html">the guard`, `href="#file-skills/release/SKILL.md">the skill`)
	if strings.Contains(markdown["hooks/no-force-push.md"], "grep -q") {
		t.Error("the Markdown copies source that it should link to")
	}
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	for _, site := range []*Site{openSite(t, writeCatalog(t, teamFiles())), must(New(catalog.Builtin()))} {
		pages := renderAll(t, site.HTML())
		ids := map[string][]string{}
		for name, page := range pages {
			for _, match := range idPattern.FindAllStringSubmatch(page, -1) {
				if slices.Contains(ids[name], html.UnescapeString(match[1])) {
					t.Errorf("%s has the id %s twice", name, match[1])
				}
				ids[name] = append(ids[name], html.UnescapeString(match[1]))
			}
		}
		forEachLink(pages, func(from, to, anchor string) {
			if pages[to] == "" || anchor != "" && !slices.Contains(ids[to], anchor) {
				t.Errorf("%s links to %s#%s", from, to, anchor)
			}
		})
	}
}

func TestEveryMarkdownLinkLeadsSomewhere(t *testing.T) {
	site := openSite(t, writeCatalog(t, teamFiles()))
	pages := renderAll(t, markdownOf(site))
	for name, page := range pages {
		pages[name] = asGitHost(page)
	}
	toSource := 0
	forEachLink(pages, func(from, to, anchor string) {
		heading := "<h2>" + capitalize(strings.ReplaceAll(anchor, "-", " ")) + "</h2>"
		if _, err := os.Stat(filepath.Join(site.Catalog.Dir, "docs", "catalog", to)); err == nil {
			toSource++
		} else if pages[to] == "" || anchor != "" && !strings.Contains(pages[to], heading) {
			t.Errorf("%s links to %s#%s", from, to, anchor)
		}
	})
	if toSource == 0 {
		t.Error("no page links to a source file")
	}
}

func forEachLink(pages map[string]string, visit func(from, to, anchor string)) {
	for name, page := range pages {
		for _, match := range linkPattern.FindAllStringSubmatch(page, -1) {
			switch target := must(url.Parse(html.UnescapeString(match[1]))); {
			case target.Scheme != "":
			case target.Path == "":
				visit(name, name, target.Fragment)
			default:
				visit(name, path.Join(path.Dir(name), target.Path), target.Fragment)
			}
		}
	}
}

func TestMarkupStaysText(t *testing.T) {
	files := teamFiles()
	files["catalog.json"] = jsonText(catalog.Info{Name: markup, Description: markup, Owner: markup})
	site := openSite(t, writeCatalog(t, files))
	pages := renderAll(t, site.HTML())
	for name, page := range renderAll(t, markdownOf(site)) {
		pages[name] = asGitHost(page)
	}
	for name, page := range pages {
		for _, live := range []string{"<img", "<script>", `href="https://example.com/a"`, "<em>b", `href="javascript`} {
			if path.Ext(name) != ".json" && strings.Contains(page, live) {
				t.Errorf("%s has %s", name, live)
			}
		}
	}
	for name, times := range map[string]int{"index.html": 5, "hooks/odd.html": 12, "README.md": 4, "hooks/odd.md": 10} {
		if got := strings.Count(textOf(pages[name]), markup); got < times {
			t.Errorf("%s shows the text %d times, want at least %d", name, got, times)
		}
	}
}

func TestHiddenCharactersAreSpelledOut(t *testing.T) {
	files := scriptHook("odd", "Stop", "", "", `"description": "a\u202eb\u001b", "tags": ["a\u202eb"]`)
	pages := renderAll(t, openSite(t, writeCatalog(t, files)).HTML())
	for _, name := range []string{"index.html", "hooks/odd.html"} {
		wantAll(t, pages[name], "a⟨U+202E⟩b⟨U+001B⟩")
		if strings.ContainsAny(pages[name], "\u202e\x1b") {
			t.Errorf("%s has a hidden character", name)
		}
	}
}

func TestTheSameCatalogGivesTheSameBytesAnywhere(t *testing.T) {
	windows := teamFiles()
	for name, text := range windows {
		windows[name] = strings.ReplaceAll(text, "\n", "\r\n")
	}
	windows["hooks/odd/README.md"] = "\ufeff" + windows["hooks/odd/README.md"]
	for name := range windows {
		if path.Ext(name) == ".sh" { // there CRLF is a fault, which the page reports
			windows[name] = refusingScript
		}
	}
	var first map[string]string
	for _, files := range []map[string]string{teamFiles(), teamFiles(), windows} {
		site := openSite(t, writeCatalog(t, files))
		pages := renderAll(t, site.HTML())
		maps.Copy(pages, renderAll(t, markdownOf(site)))
		if first == nil {
			first = pages
		}
		for name, page := range pages {
			if page != first[name] {
				t.Errorf("%s differs", name)
			}
		}
		for name, page := range renderAll(t, must(site.Markdown(t.TempDir()))) {
			if strings.Contains(page, "../"+filepath.Base(site.Catalog.Dir)) || strings.Contains(page, site.Catalog.Dir) {
				t.Errorf("%s, written outside the catalog, tells where that is", name)
			}
		}
	}
}

func TestSecretsAreNotPublished(t *testing.T) {
	token, password := "ghp_"+strings.Repeat("x7Kq", 9), "hunter"+"two"
	files := teamFiles()
	files["catalog.json"] = `{"name": "team", "source": "https://me:` + password + `@example.com/hooks.git#v1"}`
	files["hooks/notify/hook.sh"] += "TOKEN=" + token + "\n"
	files["hooks/no-force-push/hooks.json"] = strings.Replace(files["hooks/no-force-push/hooks.json"],
		`"onFailure"`, `"statusMessage": "`+token+`", "onFailure"`, 1)
	files["hooks/notify/README.md"] = "Use " + token + "\n"
	files["hooks/notify/tests.yaml"] = "cases: [{name: x, payload: {message: " + token + "}, expect: passes}]"
	for _, name := range []string{".env", "prod.env", "settings.local.json", "credentials.json", ".ssh/config"} {
		files["hooks/notify/"+name] = password
	}
	site := openSite(t, writeCatalog(t, files))
	pages := renderAll(t, site.HTML())
	maps.Copy(pages, renderAll(t, markdownOf(site)))
	for name, page := range pages {
		// The words to search by are in lower case, and are split at the underscore.
		if page = strings.ToLower(page); strings.Contains(page, "x7kqx7kq") || strings.Contains(page, password) {
			t.Errorf("%s holds a secret", name)
		}
	}
	wantAll(t, textOf(pages["hooks/notify.html"]), "[masked:github-token]", "settings.local.json", "https://example.com/hooks.git#v1")
}

func TestHooksRunOnlyWhenAsked(t *testing.T) {
	const refusal = "A force push loses others' commits. Use --force-with-lease instead."
	trace := filepath.Join(t.TempDir(), "ran")
	files := scriptHook("guard", "PreToolUse", "Bash", "", `"description": "On PreToolUse, refuses.", "tags": ["git"]`)
	files["hooks/guard/hook.sh"] = strings.Replace(refusingScript, "\n", "\n: >'"+trace+"'\n", 1)
	files["hooks/guard/tests.yaml"] += "  - {name: refuses everything, input: {command: ls}, expect: refused}\n"
	site := openSite(t, writeCatalog(t, files))
	wantAll(t, textOf(renderAll(t, site.HTML())["hooks/guard.html"]), "not runIdempotent")
	if _, err := os.Stat(trace); err == nil {
		t.Fatal("rendering ran the hook")
	}
	if err := site.Run(t.Context()); err != nil {
		t.Fatal(err)
	}
	page := textOf(renderAll(t, site.HTML())["hooks/guard.html"])
	wantAll(t, page, "1 failed", "expected refused, got passes", "Answer"+refusal)
	wantAll(t, renderAll(t, markdownOf(site))["hooks/guard.md"], "| refused: "+markdownText(refusal))
	if strings.Contains(page, "not runIdempotent") {
		t.Error("the run settled nothing")
	}
}

func TestAnEntryThatDoesNotLoadStopsTheSite(t *testing.T) {
	for file, want := range map[[2]string]string{
		{"hooks/notify/meta.json", "{\n  oops"}:                            "meta.json:2:3",
		{"plugins/starter/rba-meta.json", `{"hooks": ["notifi"]}`}:         `did you mean "notify"`,
		{"plugins/starter/" + catalog.PluginFile, `{"name": "notify"}`}:    "both named",
		{"plugins/starter/" + catalog.PluginFile, `{"name": "../../out"}`}: "cannot be an entry's name",
	} {
		files := teamFiles()
		files[file[0]] = file[1]
		if _, err := New(must(catalog.Open(writeCatalog(t, files)))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", file[1], err, want)
		}
	}
}

func TestIndexAndSchemasAreJSON(t *testing.T) {
	pages := renderAll(t, openSite(t, writeCatalog(t, teamFiles())).HTML())
	var index struct {
		Format  int
		Entries []struct {
			Name, Page    string
			Events, Hooks []string
			Checklist     map[string]string
		}
	}
	if err := json.Unmarshal([]byte(pages["index.json"]), &index); err != nil || index.Format != 1 || len(index.Entries) != 4 {
		t.Fatalf("got %+v, %v", index, err)
	}
	bundle := index.Entries[0]
	if bundle.Page != "bundles/starter.html" || !slices.Contains(bundle.Events, "PostToolUseFailure") || len(bundle.Hooks) != 2 || bundle.Checklist["speed"] != "not run" {
		t.Errorf("got %+v", bundle)
	}
	for _, page := range schemaPages() {
		if !json.Valid([]byte(pages[page.Path])) || strings.Count(pages[page.Path], "\n  \"$comment\"") != 1 {
			t.Errorf("%s is spoiled by its mark", page.Path)
		}
	}
}

func TestEveryRuleAndEventIsShown(t *testing.T) {
	pages := renderAll(t, openSite(t, writeCatalog(t, teamFiles())).HTML())
	for _, rule := range validate.Rules() {
		advice := "Write instead"
		if rule.Remedy != "" {
			advice = "What to do"
		}
		wantAll(t, textOf(pages["rules/"+rule.Name+".html"]), rule.Name, "Example", advice)
	}
	wantAll(t, pages["rules/miscased-matcher.html"], "<mark>bash</mark>", "<mark>Bash</mark>", "matches no tool", "--fix")
	for _, event := range claude.Events {
		if got := len(regexp.MustCompile(`class="event-name"[^>]*>`+string(event.Name)+"<").FindAllString(pages["index.html"], -1)); got != 1 {
			t.Errorf("the picture has %s %d times", event.Name, got)
		}
	}
}
