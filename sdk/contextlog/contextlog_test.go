package contextlog

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func titles(text string) []string {
	var all []string
	for _, entry := range Parse(text).Entries {
		all = append(all, entry.Title)
	}
	return all
}

func TestUsualHeadingsAndDates(t *testing.T) {
	for _, heading := range []string{
		"# 2026-03-14", "### 2026-03-14 — Title ###", "###### [2026-03-14] Title", "##2026-03-14", "  ##\t2026-3-14",
		"2026-03-14 Title\n---", "2026-03-14 Title\n===", "## **2026-03-14**", "##\u00a02026‑03‑14",
		"## 2026/03/14", "## 2026.03.14", "## 20260314", "## 2026-03-14T09:30:00Z", "## 2026年3月14日", "## 2026-Mar-14",
		"## March 14, 2026", "## Sat, Mar. 14th 2026", "## 14 March 2026", "## 14th of march, 2026", "## 14-Mar-26",
		"## 14.03.2026", "## 14. 3. 2026", "## 14/03/2026", "## 3/14/2026", "## 3/14/26", "## 14.03.26",
		"## Session 12 - March 14, 2026", "## Release 1.2.30 (2026-03-14)", "## Port 8080 3/14/2026", "## 2026-03-14: Clear blockers",
	} {
		entries := Parse(heading + "\n").Entries
		if len(entries) != 1 || entries[0].Date.Format(time.DateOnly) != "2026-03-14" {
			t.Errorf("%q gives %v", heading, entries)
		}
	}
}

func TestWhatIsNoEntry(t *testing.T) {
	for _, text := range []string{
		"# Context log", "## Release 1.2.30", "## March 2026", "## 2026-02-30", "## At 10:12:26", "- 2026-03-14", "#42 2026-03-14",
		"```\n## 2026-03-14\n```", "<!--\n## 2026-03-14\n-->", "    ## 2026-03-14", "## Open blockers (2026-03-14)",
		"---\nupdated: 2026-03-14\n---", "Updated on 2026-03-14.\n\n---",
	} {
		if got := titles(text + "\n"); got != nil {
			t.Errorf("%q gives %q", text, got)
		}
	}
}

func TestEntriesAreNewestFirst(t *testing.T) {
	for name, headings := range map[string][]string{
		"appended":                 {"2026-03-01 a", "2026-03-02 b", "2026-03-02 c"},
		"prepended":                {"2026-03-02 c", "2026-03-02 b", "2026-03-01 a"},
		"both":                     {"2026-03-03 c", "2026-03-01 a", "Mar 2, 2026 b"},
		"one day":                  {"2026-03-01 a", "2026-03-01 b", "2026-03-01 c"},
		"one day, by the clock":    {"2026-03-01 2:05 PM c", "2026-03-01 11:30 am b", "2026-03-01T09:00 a"},
		"day first, by one date":   {"05/03/2026 b", "25/02/2026 a", "01/04/2026 c"},
		"month first, by one date": {"03/05/2026 b", "02/25/2026 a", "04/01/2026 c"},
		"day first, by the order":  {"03/01/2026 a", "09/01/2026 b", "02/02/2026 c"},
	} {
		var got []byte
		for _, title := range titles("## " + strings.Join(headings, "\n- x\n## ")) {
			got = append(got, title[len(title)-1])
		}
		if string(got) != "cba" {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestATitleThatIsOnlyADateGainsTheFirstLine(t *testing.T) {
	got := titles("## 2026-03-01\n\n- Added the importer\n- More\n```sh\nnever closed\n## 2026-03-02\n")
	if want := []string{"2026-03-02", "2026-03-01: Added the importer"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestOpenBlockers(t *testing.T) {
	const first, second = "## 2026-03-01\n", "## 2026-03-02\n"
	for text, want := range map[string]string{
		first + "- Blocker: a\n- **Blocked:** b\n* [ ] BLOCKER — c\n1. [Blocker] d\n- Blocked on e": "a|b|c|d|e",
		first + "- Blockers:\n  - a\n    - detail\n  - [x] b\n- other":                              "a",
		first + "**Open blockers**\n- a\n- ~~b~~\n\n**Next**\n- c":                                  "a",
		first + "### Blockers\n- a\n- b (resolved)\n- c UNRESOLVED\n### Next\n- d":                  "a|c UNRESOLVED",
		first + "### Blockers\na\n": "a",
		"## Blockers\nThese are open:\n- a\n- Blocker: b\n- c\n" + first + "- Blocker: d":          "a|b|c|d",
		first + "- Blocker: a\n## Open questions and blockers\n- b":                                "b|a",
		"## Blockers\n- None\n## Resolved blockers\n- a\n" + first:                                 "",
		first + "- Blocker: No key.\n- Blocker: b\n" + second + "- Resolved: no key (ops sent it)": "b",
		second + "- Blocker: no key\n" + first + "- Resolved: no key":                              "no key",
		first + "- Blocker: a\n- Blocker: b\n" + second + "- Blocker: b\n- [x] Blocker: c":         "b|a",
		first + "- Blocker: a\n" + second + "- Blockers: none":                                     "",
		first + "- Blocker: a\n" + second + "- No new blockers":                                    "a",
		first + "- The ad blocker: fixed\n- Removed a blocker\n- Blocked IPs are now logged":       "",
	} {
		if got := strings.Join(Parse(text).Blockers, "|"); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("# Log\n## 2026-03-04 10:30: a\n- Blockers:\n  - [ ] b\n```\n```\n4th of March 26\n---\n<!-- c -->\n## 3/4/26")
	f.Fuzz(func(t *testing.T, text string) {
		if !slices.IsSortedFunc(Parse(text).Entries, func(a, b Entry) int { return b.Date.Compare(a.Date) }) {
			t.Error("the entries are not newest first")
		}
	})
}
