package search

import (
	"strings"
	"testing"
)

var (
	inTitle = Place{Weight: 100}
	inText  = Place{Weight: 10, Title: "text"}
)

func document(name, text string, parts ...int) Document {
	return Document{Name: name, Parts: parts, Fields: func() []Field { return []Field{{inTitle, name}, {inText, text}} }}
}

var documents = []Document{
	document("notes", "Push the door, with force. Mind the secrets and the loggers. 日本語の文章"),
	document("git-guard", "Refuses a force push, and deleting dependencies."),
	document("secret-guard", "Keeps .env files private, also in C++."),
	document("guards", "A set.", 1, 2),
	document("log", "Records an environment."),
}

func TestFind(t *testing.T) {
	index := New(documents)
	for query, want := range map[string]string{
		"force push":           "git-guard guards notes", // neighbours count for more, and a part's words for less
		"SECRETS":              "secret-guard guards notes",
		"how do I delete it?":  "git-guard guards",
		"dependency":           "git-guard guards",
		"password":             "secret-guard guards notes", // a synonym
		"guards":               "guards git-guard secret-guard",
		"logg":                 "log notes",
		"secert":               "secret-guard guards",
		"本語":                   "notes",
		".env":                 "secret-guard guards log?",
		"c++":                  "secret-guard guards",
		"push nonsense":        "notes? git-guard? guards?",
		"the":                  "notes",
		"no tool [git-guard].": "git-guard guards secret-guard?",
		"ush":                  "notes git-guard guards", // inside a word, since no word starts so
		"oor door":             "notes",
		"zzz":                  "",
		"?!":                   "",
	} {
		var got []string
		for _, hit := range index.Find(query) {
			name := documents[hit.Document].Name
			if !hit.HasAll {
				name += "?"
			}
			got = append(got, name)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q found %q, want %q", query, got, want)
		}
	}
}

func TestFormsOfAWordShareAStem(t *testing.T) {
	for _, forms := range [][]string{
		{"delete", "deletes", "deleted", "deleting", "deletion"},
		{"format", "formats", "formatter", "formatting"},
		{"copy", "copies", "copied"},
		{"pass", "passes", "passed"},
		{"log", "logs", "logged", "logging"},
		{"branch", "branches"},
	} {
		for _, form := range forms {
			if stem(form) != stem(forms[0]) {
				t.Errorf("%s has the stem %s, and %s has %s", form, stem(form), forms[0], stem(forms[0]))
			}
		}
	}
	if stem("user") == stem("use") || stem("red") != "red" {
		t.Error("a short word lost its ending")
	}
}

func FuzzADocumentIsFoundByItsOwnText(f *testing.F) {
	f.Add("Refuses a force push")
	f.Add("İ .env c++ \xff")
	f.Fuzz(func(t *testing.T, text string) {
		hits := New([]Document{document("", text)}).Find(strings.ReplaceAll(text, "[", " "))
		if len(wordsOf(text)) > 0 && (len(hits) != 1 || !hits[0].HasAll) {
			t.Errorf("%q found %v", text, hits)
		}
	})
}
