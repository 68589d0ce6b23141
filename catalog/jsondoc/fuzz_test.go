package jsondoc

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"unicode/utf8"
)

func addSeeds(f *testing.F) {
	for _, seed := range []string{
		`{"a": [1, -2.5e3, true, null], "b": {"c": "\u00e9\n"}, "a": {}}`, "\ufeff{\r\n\t\"a\": [\r\n\t]\r\n}\r\n",
		`[1, /* c */ 2, // d` + "\n]", `{"a": 'b'}`, `{"~/": [[]]}`, `]`, `"\`, `/`,
	} {
		f.Add([]byte(seed))
	}
}

func FuzzParseAgreesWithEncodingJSON(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		doc, err := Parse(data)
		var fault *Error
		if err != nil && (!errors.As(err, &fault) || fault.Offset < 0 || fault.Offset > len(data) || fault.Line < 1 || fault.Column < 1) {
			t.Fatalf("the error has no place in the text: %#v", err)
		}
		if valid := json.Valid(bytes.TrimPrefix(data, byteOrderMark)); valid != (err == nil) && (!valid || !strings.Contains(err.Error(), "limit")) {
			t.Fatalf("encoding/json says %t, and Parse %v", valid, err)
		}
		if err == nil {
			checkNode(t, doc, doc.Root)
		}
	})
}

func checkNode(t *testing.T, doc *Doc, n *Node) {
	var text string
	if !json.Valid(doc.Raw(n)) || n.Is(String) && utf8.Valid(doc.Raw(n)) && (json.Unmarshal(doc.Raw(n), &text) != nil || text != n.Text) {
		t.Fatalf("the node at %d is %q, with the text %q", n.Start, doc.Raw(n), n.Text)
	}
	if doc.Root.Find(n.Pointer()) != n {
		t.Fatalf("%q does not lead to the node at %d", n.Pointer(), n.Start)
	}
	for _, child := range append(n.Members(), n.Items()...) {
		checkNode(t, doc, child)
	}
}

func FuzzRemoveUndoesAppend(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		doc, err := Parse(data)
		if err != nil || len(doc.Root.Children) == 0 {
			return
		}
		longer, err := doc.Append(doc.Root, "new", map[string][]int{"a": {1}})
		if err != nil || len(longer.Flaws) > 0 {
			t.Fatalf("Append broke the document: %v", err)
		}
		if back, err := longer.Remove(longer.Root.Children[len(doc.Root.Children)]); err != nil || !bytes.Equal(back.Data, data) {
			t.Fatalf("got %+v, %v", back, err)
		}
	})
}
