package pages

import (
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/catalog"
)

// newcomersQueries map to the hook that each is after. It, or a bundle of it, must come first.
var newcomersQueries = map[string]string{
	"secrets": "secret-guard", "api key": "secret-guard", "credentials": "secret-guard", ".env": "secret-guard",
	"leaking secrets": "secret-guard", "passwords": "secret-guard", "secert": "secret-guard",
	"force push": "command-guard", "rm -rf": "command-guard", "git reset --hard": "command-guard",
	"stop claude deleting my files": "command-guard", "(rule recursive-delete)": "command-guard",
	"dependency": "socket-check", "malicious npm package": "socket-check", "vulnerabilities": "socket-check",
	"prettier": "run-on-edit", "lint after edit": "run-on-edit", "run tests before finishing": "check-before-stop",
	"protect main branch": "house-rules", "use pnpm instead of npm": "house-rules",
	"writes outside the repo": "cwd-guard", "markdown front matter": "frontmatter-guard",
	"git status at startup": "session-snapshot", "Tool Log": "tool-log", "snap": "session-snapshot",
}

func TestNewcomersFindTheRightEntry(t *testing.T) {
	searcher := newSearcher(Link(catalog.Builtin()))
	for words, hook := range newcomersQueries {
		found := searcher.search(Query{Words: words})
		shown := slices.Concat(found.Entries, found.Closest)
		at := slices.Index(Names(shown), hook)
		if isBehindItsBundle := at == 1 && slices.Contains(shown[0].Members, shown[1]); at != 0 && !isBehindItsBundle {
			t.Errorf("%q found %q, want %s first", words, Names(shown), hook)
		}
	}
}

func TestEveryPartOfAPageIsSearched(t *testing.T) {
	files := teamFiles()
	files["hooks/notify/README.md"] = "It rings a bell.\n"
	entries := Link(must(catalog.Open(writeCatalog(t, files))))
	for words, want := range map[string]string{
		"rewritten history": "no-force-push starter", // why, and so its bundle
		"plain push":        "no-force-push starter", // a case
		"protect branches":  "no-force-push starter", // an option
		"notify-send":       "notify",                // a side effect
		"bells":             "notify",                // the manual
		"Notification":      "notify",                // an event
		"c++":               "no-force-push starter", // a tag
		"release":           "starter",               // a skill
		"transcripts":       "starter",               // a hook that it borrows
		"uninstall":         "",                      // which every page says
	} {
		if got := strings.Join(Names(Query{Words: words}.Search(entries).Entries), " "); got != want {
			t.Errorf("%q found %q, want %q", words, got, want)
		}
	}
}

func TestEveryTopicIsFoundByItsName(t *testing.T) {
	searcher := newSearcher(nil)
	for _, topic := range Topics() {
		for _, words := range []string{topic.Name, "a.json:1:2: error: no tool [" + topic.Name + "]"} {
			found := searcher.search(Query{Words: words})
			if got := topicNames(found.Topics); !found.NamesTopic || !slices.Equal(got, []string{topic.Name}) {
				t.Errorf("%q found %q", words, got)
			}
		}
	}
}

func topicNames(topics []Topic) []string {
	var names []string
	for _, topic := range topics {
		names = append(names, topic.Name)
	}
	return names
}
