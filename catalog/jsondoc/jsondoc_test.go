package jsondoc

import (
	"strings"
	"testing"
)

func mustParse(t *testing.T, text string) *Doc {
	t.Helper()
	doc, err := Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestErrorsGiveThePlaceAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                          "1:1: the file is empty",
		"{\n  \"a\": 1,\n}":         "2:9: JSON allows no comma after the last item",
		"{\n  // why\n  \"a\": 1}":  "2:3: JSON allows no comments",
		"{\"a\": 1\n \"b\": 2}":     "2:2: a comma or a closing bracket is missing",
		"\ufeff{\"é\": nope}":       "1:7: this is not a JSON value",
		"{'a': 1}":                  "1:2: JSON text goes in straight double quotes",
		"{“a”: 1}":                  "1:2: JSON text goes in straight double quotes",
		`{"a": "C:\Users"}`:         "1:7: this text holds a line break, a tab or a lone backslash",
		"{\"a\": [\n":               "2:1: the file ends before",
		"\xff\xfe{\x00}\x00":        "1:1: the file is binary or UTF-16",
		strings.Repeat("[", 1<<20):  "1:101: values are nested past the limit",
		strings.Repeat(" ", 5<<20):  "1:1: the file is over the limit",
		strings.Repeat("0,", 1<<20): "over the limit of 200000 values",
		"/*\"*/" + deep(MaxDepth+1): "nested past the limit",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
	mustParse(t, deep(MaxDepth))
	mustParse(t, `{"url": "https://example.com/*", "list": "[a,]", "quote": "\\"}`)
}

func deep(levels int) string { return strings.Repeat("[", levels) + strings.Repeat("]", levels) }

func TestNodesKnowTheirPlace(t *testing.T) {
	doc := mustParse(t, "\ufeff{\r\n\t\"a/b\": 1,\r\n\t\"ü\": [true, \"x\\n\"],\r\n\t\"a/b\": 2\r\n}")
	for pointer, want := range map[string]struct {
		text string
		at   Position
	}{"/a~1b": {"2", Position{4, 9}}, "/ü/1": {"x\n", Position{3, 14}}} {
		n := doc.Root.Find(pointer)
		if n.Text != want.text || doc.Position(n.Start) != want.at || n.Pointer() != pointer {
			t.Errorf("%s: got %q at %v, pointer %s", pointer, n.Text, doc.Position(n.Start), n.Pointer())
		}
	}
	if doc.Root.Find("/ü/2/x") != nil || len(doc.Root.Members()) != 2 || !doc.HasBOM() {
		t.Error("a missing value, a repeated key or the byte order mark was misread")
	}
}

func TestAppendFollowsTheLayoutAndRemoveUndoesIt(t *testing.T) {
	for before, after := range map[string]string{
		"{}":                             "{\n  \"new\": [\n    \"a&b\"\n  ]\n}",
		`{"a":1}`:                        `{"a":1,"new":["a&b"]}`,
		`{ "a": 1, "b": 2 }`:             `{ "a": 1, "b": 2, "new":["a&b"] }`,
		"\ufeff{\r\n\t\"a\": 1\r\n}\r\n": "\ufeff{\r\n\t\"a\": 1,\r\n\t\"new\": [\r\n\t\t\"a&b\"\r\n\t]\r\n}\r\n",
		"{\n\n    \"a\": 1  \n\n}":       "{\n\n    \"a\": 1,\n    \"new\": [\n        \"a&b\"\n    ]  \n\n}",
	} {
		doc := mustParse(t, before)
		doc, err := doc.Append(doc.Root, "new", []string{"a&b"})
		if err != nil || string(doc.Data) != after {
			t.Fatalf("appending to %q gave %q, %v", before, doc.Data, err)
		}
		if doc, err = doc.Remove(doc.Root.Get("new")); err != nil || string(doc.Data) != before {
			t.Errorf("removing from %q gave %q, %v", after, doc.Data, err)
		}
	}
}

func TestRemoveAnyItem(t *testing.T) {
	for i, want := range []string{"[ 2,\n 3 ]", "[ 1,\n 3 ]", "[ 1, 2 ]"} {
		doc := mustParse(t, "[ 1, 2,\n 3 ]")
		if doc, err := doc.Remove(doc.Root.Children[i]); err != nil || string(doc.Data) != want {
			t.Errorf("item %d: got %q, %v", i, doc.Data, err)
		}
	}
}

func TestDecodePointsAtAValueOfTheWrongType(t *testing.T) {
	doc := mustParse(t, "{\n  \"tags\": \"git\"\n}")
	var meta struct {
		Tags []string `json:"tags"`
	}
	if err := doc.Decode(doc.Root, &meta); err == nil || !strings.HasPrefix(err.Error(), `2:11: "tags" has the wrong type`) {
		t.Errorf("got %v", err)
	}
}
