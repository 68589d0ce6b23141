package conflict

import (
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	for name, c := range map[string]struct{ text, ours, theirs string }{
		"no conflict": {"a\n=======\n", "a\n=======\n", "a\n=======\n"},
		"merge":       {"a\n<<<<<<< HEAD\nb\n=======\nc\n>>>>>>> x (y z)\nd", "a\nb\nd", "a\nc\nd"},
		"diff3":       {"<<<<<<< HEAD\nb\n||||||| 12\no\n=======\n>>>>>>> x\n", "b\n", ""},
		"CRLF":        {"<<<<<<< HEAD\r\nb\r\n=======\r\nc\r\n>>>>>>> x\r\n", "b\r\n", "c\r\n"},
		"longer":      {"<<<<<<<< a\n=======\n========\nc\n>>>>>>>> x\n", "=======\n", "c\n"},
		"a conflict in the ancestor": {
			"<<<<<<< a\nb\n||||||| o\n<<<<<<<<< 1\n=========\n>>>>>>>>> 2\n=======\nc\n>>>>>>> x\n", "b\n", "c\n",
		},
	} {
		ours, theirs, ok := Split([]byte(c.text))
		if !ok || string(ours) != c.ours || string(theirs) != c.theirs {
			t.Errorf("%s: got %q, %q and %v", name, ours, theirs, ok)
		}
	}
	if _, _, ok := Split([]byte("<<<<<<< HEAD\nb\n=======\n")); ok {
		t.Error("a conflict with no end passed")
	}
}

func FuzzSplit(f *testing.F) {
	f.Add("a\n<<<<<<< HEAD\nb\n||||||| o\n=======\nc\n>>>>>>> x\n")
	f.Fuzz(func(t *testing.T, text string) {
		ours, theirs, ok := Split([]byte(text))
		if !HasMarkers([]byte(text)) && (!ok || string(ours) != text || string(theirs) != text) {
			t.Fatalf("a text with no conflict became %q and %q", ours, theirs)
		}
		if !strings.Contains(text, "|||||||") && !IsBlend([]byte(text), [][]byte{ours, theirs}) {
			t.Fatalf("%q and %q lack a line", ours, theirs)
		}
	})
}
