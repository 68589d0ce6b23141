package textfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestReadGivesTheSameTextHoweverItWasSaved(t *testing.T) {
	path := filepath.Join(t.TempDir(), "page.md")
	read := func(saved string) (string, error) {
		if err := os.WriteFile(path, []byte(saved), 0o600); err != nil {
			t.Fatal(err)
		}
		return Read(path)
	}
	for _, saved := range []string{"a\né\n", "\ufeffa\r\né\r\n", "a\ré\r"} {
		if got, err := read(saved); got != "a\né\n" || err != nil {
			t.Errorf("%q gives %q, %v", saved, got, err)
		}
	}
	if _, err := read("\xff\xfea\x00"); err == nil || !strings.Contains(err.Error(), "save it as UTF-8") {
		t.Errorf("UTF-16 gives %v", err)
	}
	if _, err := read("a line with a stray \x00 in it"); err != nil {
		t.Error(err)
	}
	if _, err := Read(filepath.Dir(path)); err == nil {
		t.Error("a folder was read")
	}
}

func TestLine(t *testing.T) {
	for text, want := range map[string]string{
		" a\n\tb ":        "a b",
		"\x1b[2J\u202ex":  "[2J x",
		"0123456789":      "0123456789",
		"0123456789a":     "0123456…",
		"ééééééé":         "ééé…",
		"caf\xe9 \u2028x": "caf\ufffd x",
	} {
		if got := Line(text, 10); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
