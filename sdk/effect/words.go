package effect

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk/internal/paths"
	"github.com/rba/rba/sdk/shell"
)

func plain(text string) shell.Word { return shell.Word{Text: text} }

// filled returns a word with those of its gaps closed for which there is a value.
func filled(w shell.Word, value func(gap shell.Gap, label string) (string, bool)) shell.Word {
	if w.Known() {
		return w
	}
	var text strings.Builder
	var open []shell.Gap
	done := 0
	for _, gap := range w.Gaps {
		text.WriteString(w.Text[done:gap.Start])
		label := w.Text[gap.Start:gap.End]
		done = gap.End
		if known, ok := value(gap, label); ok {
			text.WriteString(known)
			continue
		}
		gap.Start, gap.End = text.Len(), text.Len()+len(label)
		text.WriteString(label)
		open = append(open, gap)
	}
	return shell.Word{Text: text.String() + w.Text[done:], Gaps: open, Glob: w.Glob}
}

func startsWithGap(w shell.Word) bool { return len(w.Gaps) > 0 && w.Gaps[0].Start == 0 }

func hasWord(words []shell.Word, texts ...string) bool {
	return slices.ContainsFunc(words, func(w shell.Word) bool { return slices.Contains(texts, w.Text) })
}

func afterFirst(words []shell.Word) []shell.Word { return words[min(1, len(words)):] }

// orHere returns the words, or else the working directory.
func orHere(words []shell.Word) []shell.Word {
	if len(words) == 0 {
		return []shell.Word{plain(".")}
	}
	return words
}

// inFolder returns the path of a name, from a folder that a flag gives.
func inFolder(dir, name shell.Word) shell.Word {
	if dir.Text == "" || strings.HasPrefix(name.Text, "/") || paths.HasDrive(name.Text) {
		return name
	}
	return shell.Concat(dir, plain("/"), name)
}
