package pages

import (
	"fmt"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// testSearchAgrees types each query, and wants the rows that rba list prints, in their order.
func testSearchAgrees(b *tab, site *Site, queries ...string) {
	b.open("index.html")
	searcher := newSearcher(site.Entries)
	for _, words := range queries {
		found := searcher.search(Query{Words: words})
		entries, topics := Names(slices.Concat(found.Entries, found.Closest)), topicNames(found.Topics)
		want := slices.Concat(entries, topics)
		if found.NamesTopic {
			want = slices.Concat(topics, entries)
		}
		b.expect(fmt.Sprintf(`(search.value = %s, search.dispatchEvent(new Event("input")),
			[...document.querySelectorAll(".entries h3")].map(e => e.textContent).join(" "))`, jsonText(words)),
			strings.Join(want, " "))
	}
}

// randomQueries are runs of words from the pages, of which some are cut short or mistyped.
func randomQueries(site *Site) []string {
	random := rand.New(rand.NewPCG(1, 2))
	var words, queries []string
	for _, e := range site.Entries {
		for _, field := range e.searchFields() {
			words = append(words, strings.Fields(field.Text)...)
		}
	}
	for range 100 {
		at := random.IntN(len(words) - 3)
		query := []rune(strings.Join(words[at:at+1+random.IntN(3)], " "))
		switch place := random.IntN(len(query)); random.IntN(4) {
		case 0:
			query = query[:place+1]
		case 1:
			query[place] = 'e'
		}
		queries = append(queries, string(query))
	}
	return queries
}

func testFindingRules(b *tab) {
	const first = "document.querySelector('.entries h3').textContent"
	for _, page := range []string{"index.html", "rules.html"} {
		for query, name := range map[string]string{
			"miscased-matcher":    "miscased-matcher",
			"[catch-all-matcher]": "catch-all-matcher",
			"[fires-twice]":       "fires-twice",
			`hooks/hooks.json:5:18: error: "bash" matches no tool, so this hook never runs [miscased-matcher]`: "miscased-matcher",
		} {
			b.open(page + "?q=" + url.QueryEscape(query))
			b.expect(first, name)
		}
	}
	b.open("index.html")
	b.do(chromedp.SendKeys(chromedp.CSS("#search"), "[stop-loop]"+kb.Enter))
	b.expectShown("h1", "stop-loop")
}

func testUnknownValues(b *tab) {
	b.open("index.html?tag=nope")
	b.expectShown(names, "")
	b.expectShown("#notice", "No entry has the tag “nope”. Nothing matches. Try other words, or fewer filters.")
	b.click("[name=tag][value=desktop]")
	b.expectShown(names, "notify")
	b.expectShown("#notice", "No entry has the tag “nope”.")
	b.click("#clear")
	b.expectShown(names, everyName)

	// No entry here has any outcome, so the page has no such filter.
	b.open("index.html?outcome=speed&utm_source=chat")
	b.expectShown("#active", "outcome: speed")
	b.expectShown(names, "")
	b.open("index.html?event=notification")
	b.expectShown(names, "notify")
	b.open("rules.html?severity=fatal")
	b.expect("notice.textContent.startsWith('No rule has the severity “fatal”.')", "true")
}
