package pages

import (
	"fmt"
	"strings"
	"testing/fstest"

	"github.com/chromedp/chromedp"

	"github.com/rba/rba/catalog"
)

const phoneWidth, phoneHeight = 390, 800

// clipped lists the elements of a selector whose text does not fit them or the window.
func clipped(selector string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)]
		.filter(e => e.scrollWidth > e.clientWidth + 1 || e.getBoundingClientRect().right > innerWidth)
		.map(e => e.textContent).join()`, selector)
}

// inSight tells whether the first element of a selector is in the window, whole.
func inSight(selector string) string {
	return fmt.Sprintf(`(({top, bottom}) => top >= 0 && bottom <= innerHeight)
		(document.querySelector(%q).getBoundingClientRect())`, selector)
}

// testExamplesOnAPhone puts the text of every rule's page into one, since loading each would take a minute.
func testExamplesOnAPhone(b *tab) {
	var articles []string
	for name, page := range renderAll(b, must(New(catalog.Load(fstest.MapFS{}))).HTML()) {
		if strings.HasPrefix(name, "rules/") {
			articles = append(articles, page[strings.Index(page, "<article>"):strings.Index(page, "<aside>")])
		}
	}
	b.do(chromedp.EmulateViewport(phoneWidth, phoneHeight))
	b.open("rules/stop-loop.html")
	b.expect(fmt.Sprintf(`(document.querySelector("article").outerHTML = %s,
		document.querySelectorAll("details").forEach(d => d.open = true), document.querySelectorAll("article").length)`,
		jsonText(strings.Join(articles, ""))), fmt.Sprint(len(allRules())))
	b.expect(clipped("article pre, article figcaption"), "")
	b.expect(`[...document.querySelectorAll("article:has(.wrong):has(.right)")].filter(article =>
		![...article.querySelectorAll("mark, .changed")].some(e =>
			e.getBoundingClientRect().width > 0 && getComputedStyle(e).backgroundColor !== "rgba(0, 0, 0, 0)"))
		.map(article => article.textContent).join()`, "")
}

func testFiltersOnAPhone(b *tab) {
	b.do(chromedp.EmulateViewport(phoneWidth, phoneHeight))
	b.open("index.html")
	b.click("#filters summary")
	b.click("fieldset:has([name=tag]) button")
	b.expect(clipped("#filters label span"), "")
	b.click("[name=outcome][value=protect-secrets]")
	b.expect(inSight("#apply"), "true")
	b.click("#apply")
	b.expect(inSight("#results li"), "true")
}

func testFiltersOnADesktop(b *tab) {
	b.do(chromedp.EmulateViewport(1280, 720))
	for _, box := range []string{"[name=outcome][value=protect-secrets]", "[name=kind][value=hook]"} {
		b.open("index.html")
		b.expect(clipped("#filters label span"), "")
		b.expect(`[...document.querySelectorAll(".event-name")].some(e => e.getClientRects().length > 1)`, "false")
		b.click(box)
		b.expect(inSight("#count")+"&&"+inSight("#results li")+"&&"+inSight(box), "true")
	}
	// From far down a long list, too.
	b.open("rules.html")
	b.expect("(scrollTo(0, 3000), scrollY > 0)", "true")
	b.click("[name=severity][value=warning]")
	b.expect(inSight("#results li"), "true")
}

func testEntryOnAPhone(b *tab) {
	b.do(chromedp.EmulateViewport(phoneWidth, phoneHeight))
	b.open("hooks/command-guard.html")
	b.expectShown("#included", "Included in guardrails")
	b.expect(inSight("#included")+"&&"+inSight(".command")+"&&"+inSight(".contents"), "true")
	b.expect(clipped("#manual pre, #options pre, #installing dd"), "")
}
