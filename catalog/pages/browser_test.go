package pages

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/rba/rba/catalog"
)

const (
	names     = "#results h3"
	tagCounts = "label:has([name=tag]:not([value*=script])) > :not(input)"
	everyName = "starter no-force-push notify odd"
)

func writeSite(t *testing.T, site *Site) (dir, fileURL string) {
	dir = filepath.Join(t.TempDir(), "my site")
	must(site.HTML().Write(t.Context(), dir))
	return dir, (&url.URL{Scheme: "file", Path: filepath.ToSlash(dir) + "/"}).String()
}

func TestInABrowser(t *testing.T) {
	chromium := startChromium(t)
	team := openSite(t, writeCatalog(t, teamFiles()))
	dir, fromFile := writeSite(t, team)
	server := httptest.NewServer(http.StripPrefix("/team/hooks/", http.FileServer(http.Dir(dir))))
	defer server.Close()
	underPath := server.URL + "/team/hooks/"
	run := func(name, root string, test func(*tab)) {
		t.Run(name, func(t *testing.T) { test(newTab(t, chromium, root)) })
	}

	for place, root := range map[string]string{"from a file": fromFile, "under a sub-path": underPath} {
		run("search and filters "+place, root, testSearchAndFilters)
		run("copy "+place, root, testCopy)
	}
	run("the picture filters", fromFile, testPicture)
	run("keyboard", fromFile, testKeyboard)
	run("themes", underPath, testThemes)
	run("without JavaScript", fromFile, testWithoutJavaScript)
	run("search agrees with rba list", fromFile, func(b *tab) {
		testSearchAgrees(b, team, "push", "PUSH force", "notify", "tool-log", "c++", "bash", "nothing-like-it", "İ ΟΔΟΣ")
	})
	run("a filter value that no entry has", fromFile, testUnknownValues)
	run("a team's pages fit", underPath, func(b *tab) { testPagesFit(b, "index", "hooks/odd", "bundles/starter") })

	builtin := must(New(catalog.Builtin()))
	_, root := writeSite(t, builtin)
	run("search of the built-in catalog agrees", root, func(b *tab) {
		testSearchAgrees(b, builtin, slices.Concat(slices.Sorted(maps.Keys(newcomersQueries)), randomQueries(builtin))...)
	})
	run("rules are found from the index", root, testFindingRules)
	run("rules' examples on a phone", root, testExamplesOnAPhone)
	run("filters on a phone", root, testFiltersOnAPhone)
	run("filters on a desktop", root, testFiltersOnADesktop)
	run("an entry on a phone", root, testEntryOnAPhone)
	run("the built-in pages fit", root, func(b *tab) {
		testPagesFit(b, "index", "rules", "doctor", "standard", "rules/hardcoded-secret", "hooks/house-rules",
			"hooks/secret-guard", "bundles/guardrails")
	})
	_, root = writeSite(t, openSite(t, writeCatalog(t, manyFiles(200))))
	run("a long list", root, testLongList)
}

func testSearchAndFilters(b *tab) {
	b.open("index.html")
	b.expectShown(names, everyName)
	b.expectShown(tagCounts, "git 2 c++ 1 desktop 1 logging 1")

	b.do(chromedp.SendKeys(chromedp.CSS("#search"), "push"))
	b.expectShown(names, "no-force-push starter notify")
	b.expectShown("#count", "3 of 4 entries")
	b.click("[name=kind][value=hook]")
	b.expectShown(tagCounts, "git 1 c++ 1 desktop 1 logging 0")
	b.click(`[name=tag][value="c++"]`)
	b.expectShown(names, "no-force-push")
	b.expectShown(tagCounts, "git 1 c++ 1 desktop 1 logging 0")
	b.click("[name=tag][value=desktop]")
	b.expectShown(names, "no-force-push notify")
	b.expectShown("#active", "kind: hook · tag: c++ or desktop")
	b.expect("location.search", "?q=push&kind=hook&tag=c%2B%2B&tag=desktop")

	b.expect("history.back()", "undefined")
	b.expectShown(names, "no-force-push")
	b.do(chromedp.Reload())
	b.expectShown(names, "no-force-push")
	b.expect("search.value", "push")

	b.do(chromedp.SendKeys(chromedp.CSS("#search"), "zzz"))
	b.expectShown("#notice", "Nothing matches. Try other words, or fewer filters.")
	b.click("#clear")
	b.expectShown(names, everyName)
	b.expect("location.search", "")

	b.open("hooks/no-force-push.html")
	b.click(`aside a[href*="tag=c"]`)
	b.expectShown(names, "no-force-push")
	b.open("index.html?kind=primitive")
	b.expectShown("#results .badge", "hook primitive guard")
	b.open("rules.html?q=miscased-matcher&severity=error")
	b.expect("document.querySelector('#results h3').textContent", "miscased-matcher")
}

func testCopy(b *tab) {
	call(b, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	for _, name := range []string{"clipboard-read", "clipboard-write"} {
		must(chromedp.CallBrowser(b.ctx, browser.SetPermission,
			browser.SetPermissionParams{Permission: &browser.PermissionDescriptor{Name: name}, Setting: browser.PermissionSettingGranted}))
	}
	for _, page := range []string{"hooks/notify", "bundles/starter"} {
		b.open(page + ".html")
		b.click(".copy")
		b.expect("navigator.clipboard.readText()", "rba install "+filepath.Base(page)+" --from https://example.com/team/hooks.git")
	}
}

func testPicture(b *tab) {
	b.open("index.html")
	b.expectShown(".event:has([data-event=PreToolUse]) .chip", "no-force-push tool-log")
	b.click("[data-event=Notification]")
	b.expectShown(names, "notify")
	b.click("[data-event=PreToolUse]")
	b.expectShown(names, "starter no-force-push")
	b.expect("location.search", "?event=PreToolUse")
	b.click("[data-event=PreToolUse]")
	b.expectShown(names, everyName)
}

func testKeyboard(b *tab) {
	const focused = "document.activeElement.id || document.activeElement.textContent"
	b.open("index.html")
	b.press(kb.Tab)
	b.expect(focused, "Skip to the content")
	pressSlash(b)
	b.press("push")
	b.expect("search.value", "push")
	b.press(kb.ArrowDown + kb.ArrowDown)
	b.expect(focused, "starter")
	b.press(kb.Escape)
	b.expect(focused, "search")
	b.press(kb.Tab + " ")
	b.expect("location.search", "?q=push&kind=hook")
	pressSlash(b)
	b.press(kb.Enter)
	b.expectShown("h1", "no-force-push")
}

// pressSlash sends one event, as a keyboard does. KeyEvent types its character even when a page prevents that.
func pressSlash(b *tab) {
	call(b, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Key: "/", Text: "/"})
}

func testThemes(b *tab) {
	const isDark = "getComputedStyle(document.body).backgroundColor !== 'rgb(255, 255, 255)'"
	prefer := func(scheme string) {
		call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
	}
	b.open("index.html")
	prefer("dark")
	b.expect(isDark, "true")
	prefer("light")
	b.expect(isDark, "false")
	b.click("#theme")
	b.open("standard.html")
	b.expect(isDark, "true")
	b.click("#theme")
	b.expect(isDark, "false")
}

func testWithoutJavaScript(b *tab) {
	call(b, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	b.open("index.html")
	b.expectShown(names, everyName)
	b.expect("[...document.querySelectorAll('input, button')].some(e => e.checkVisibility())", "false")
	b.click(`#results h3 a[href="hooks/notify.html"]`)
	b.expectShown(".command > *", "rba install notify --from https://example.com/team/hooks.git")
}

// testPagesFit opens all that folds on each page, and looks for sideways scrolling, for
// markup that came alive, and for anything fetched from elsewhere.
func testPagesFit(b *tab, pages ...string) {
	for _, page := range pages {
		b.open(page + ".html")
		b.expect("window.broken ?? document.images.length", "0")
		b.expect("performance.getEntriesByType('resource').filter(r => !/assets|-words.js/.test(r.name)).length", "0")
		for _, width := range []int64{320, 1200} {
			b.do(chromedp.EmulateViewport(width, 800))
			b.expect(`(document.querySelectorAll("details").forEach(d => d.open = true),
				document.documentElement.scrollWidth > innerWidth ? document.title + " at " + innerWidth : "fits")`, "fits")
		}
	}
}

func testLongList(b *tab) {
	const shownTags = "[...document.querySelectorAll('[name=tag]')].filter(e => e.checkVisibility()).length"
	b.open("index.html")
	b.expect("results.children.length", "100")
	b.expect(shownTags, "7")
	b.click("fieldset button")
	b.expect(shownTags, "11")
	b.click("#more")
	b.expect("results.children.length + ' ' + more.hidden", "200 true")
	b.do(chromedp.SendKeys(chromedp.CSS("#search"), "number 198"))
	b.expectShown(names, "guard-198 set-199")
}
