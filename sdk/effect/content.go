package effect

import (
	"bytes"
	"io"
	"os"
	"strings"
	"unicode/utf16"

	"github.com/rba/rba/sdk/internal/globtext"
	"github.com/rba/rba/sdk/shell"
)

// A content works out the text of a file when that is asked for, and is nil where it cannot.
// For a folder it is given the file's path below that.
type content func(below string) (shell.Word, bool)

func (c content) text(below string) (shell.Word, bool) {
	if c == nil {
		return shell.Word{}, false
	}
	return c(below)
}

func fixedText(text shell.Word) content {
	return func(string) (shell.Word, bool) { return text, true }
}

// textOf returns what a node holds at this point of the line.
func (t *tree) textOf(n *node) content {
	return func(below string) (shell.Word, bool) {
		switch at := t.lookUp(n, below); {
		case at.form == absent:
			return shell.Word{}, true
		case at.content != nil || at.origin == "":
			return at.content.text("")
		default:
			text, ok := readSmallFile(at.origin)
			return shell.Word{Text: text}, ok
		}
	}
}

// maxText is the size of the largest file whose text is followed through a line.
const maxText = 4 << 20

// readSmallFile takes a missing file for an empty one.
func readSmallFile(name string) (string, bool) {
	info, err := os.Stat(name)
	if err != nil {
		return "", os.IsNotExist(err)
	}
	if !info.Mode().IsRegular() || info.Size() > maxText { // opening a pipe would wait for its writer
		return "", false
	}
	f, err := os.Open(name)
	if err != nil {
		return "", false
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxText))
	return decode(data), err == nil
}

// decode reads UTF-8, or the UTF-16 that PowerShell writes and Claude Code takes, without the mark at its start.
func decode(data []byte) string {
	wide, isWide := bytes.CutPrefix(data, []byte{0xff, 0xfe})
	if !isWide {
		return strings.TrimPrefix(string(data), "\ufeff")
	}
	units := make([]uint16, len(wide)/2)
	for i := range units {
		units[i] = uint16(wide[2*i]) | uint16(wide[2*i+1])<<8
	}
	return string(utf16.Decode(units))
}

func (c content) followedBy(more shell.Word) content {
	return func(string) (shell.Word, bool) {
		text, ok := c.text("")
		return shell.Concat(text, more), ok
	}
}

// changed applies an edit to a text that is known in full.
func (c content) changed(edit func(string) (string, bool)) content {
	return func(string) (shell.Word, bool) {
		text, ok := c.text("")
		if !ok || !text.Known() {
			return shell.Word{}, false
		}
		text.Text, ok = edit(text.Text)
		return text, ok
	}
}

// substitute does what a sed script does, if that is one s command on plain text.
func substitute(script, text string) (string, bool) {
	if len(script) < 2 || script[0] != 's' {
		return "", false
	}
	parts := strings.Split(script[2:], script[1:2])
	if len(parts) != 3 || (parts[2] != "" && parts[2] != "g") {
		return "", false
	}
	old, isPlain := globtext.PlainText(parts[0])
	if !isPlain || old == "" || strings.ContainsAny(parts[1], `\&$`) {
		return "", false
	}
	if parts[2] == "g" {
		return strings.ReplaceAll(text, old, parts[1]), true
	}
	var edited strings.Builder
	for line := range strings.Lines(text) {
		edited.WriteString(strings.Replace(line, old, parts[1], 1))
	}
	return edited.String(), true
}
