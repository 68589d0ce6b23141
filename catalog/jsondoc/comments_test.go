package jsondoc

import (
	"bytes"
	"slices"
	"testing"
)

// Removing any value keeps every comment that is not inside it, and adding one and removing it restores the bytes.
func FuzzEditsKeepComments(f *testing.F) {
	f.Add("{ // a\n}")
	f.Add("[/*a*/ 1 /*b,*/, // c\n 2 // d\n, 3 /*e*/]")
	f.Add("{\"a/\": 1, // b\n\"c\": [ // d\n1]}")
	f.Fuzz(func(t *testing.T, text string) {
		doc, err := ParseLoose([]byte(text))
		if err != nil || doc.Root.Kind < Array || !doc.HasComments(doc.Root) {
			return
		}
		if slices.ContainsFunc(doc.Flaws, func(flaw *Error) bool { return doc.Data[flaw.Offset] == ',' }) {
			return
		}
		for _, child := range doc.Root.Children {
			own := bytes.Count(doc.Data[child.First():child.End], []byte("/"))
			after, err := doc.Remove(child)
			if err != nil || bytes.Count(after.Data, []byte("/")) != bytes.Count(doc.Data, []byte("/"))-own {
				t.Fatalf("without %s, got %v (%v)", child.Pointer(), after, err)
			}
		}
		added, err := doc.Append(doc.Root, "new", []int{1})
		if err == nil {
			added, err = added.Remove(added.Root.Children[len(doc.Root.Children)])
		}
		if err != nil || string(added.Data) != text {
			t.Fatalf("got %v (%v)", added, err)
		}
	})
}
