package check

import (
	"path/filepath"
	"regexp"
	"strings"

	"github.com/rba/rba/sdk/secret"
	"github.com/rba/rba/sdk/textfile"
)

const (
	// keptBytes is how much of each end of the output is read. It is far more than is shown, so that
	// no secret is cut in two before it is masked.
	keptBytes = 64 << 10
	// A linter puts what matters first, and a test runner puts it last.
	shownFirst, shownLast = 2000, 2000
	maxLine               = 300
)

// ends keeps the start and the end of all that is written to it.
type ends struct {
	start, end []byte
	cut        bool
}

func (b *ends) Write(data []byte) (int, error) {
	room := min(keptBytes-len(b.start), len(data))
	b.start, b.end = append(b.start, data[:room]...), append(b.end, data[room:]...)
	if len(b.end) > 2*keptBytes {
		b.end, b.cut = append(b.end[:0], b.end[len(b.end)-keptBytes:]...), true
	}
	return len(data), nil
}

// shortened returns the first and last lines, as plain text with paths from the project's root.
func (b *ends) shortened(root string, masker *secret.Masker) string {
	text := string(b.start) + string(b.end)
	if b.cut { // the two lines at the cut are not whole
		_, wholeEnd, _ := strings.Cut(string(b.end), "\n")
		text = string(b.start[:strings.LastIndexByte(string(b.start), '\n')+1]) + leftOut + "\n" + wholeEnd
	}
	if strings.Contains(text, "\x1b") {
		text = regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]`).ReplaceAllString(text, "")
	}
	text = strings.ReplaceAll(masker.Mask(strings.ToValidUTF8(text, "\ufffd")), root+string(filepath.Separator), "")

	var lines []string
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, " \t\r\n")
		// A progress bar draws over its line.
		if line = line[strings.LastIndexByte(line, '\r')+1:]; line != "" {
			lines = append(lines, textfile.Clip(line, maxLine))
		}
	}
	return strings.Join(withoutMiddle(lines), "\n")
}

const leftOut = "[some lines are left out]"

func withoutMiddle(lines []string) []string {
	first, last := 0, len(lines)
	for size := 0; first < last && size < shownFirst; first++ {
		size += len(lines[first]) + 1
	}
	for size := 0; first < last && size < shownLast; last-- {
		size += len(lines[last-1]) + 1
	}
	if first == last {
		return lines
	}
	return append(append(lines[:first:first], leftOut), lines[last:]...)
}

func lastLine(text string) string { return text[strings.LastIndexByte(text, '\n')+1:] }
