package shell

import (
	"iter"
	"strings"
)

// A Word is an argument as its program would get it, with quotes removed and variables expanded.
type Word struct {
	// Text shows each gap much as it was written: $OUT/dist, or $(date).log.
	Text string
	// Gaps are the parts of Text that only running would tell, in order.
	Gaps []Gap
	// Glob is true when the shell would match the word against file names.
	Glob bool
}

// A Gap is a part of a word whose value is not known.
type Gap struct {
	// Start and End are byte offsets in the word's Text.
	Start, End int
	// Unset is true for a variable that the line neither sets nor checks, which may well be empty.
	Unset bool
	// Inherited is true for any variable that the line does not set, whether or not it checks it.
	Inherited bool
	// From is the command whose output fills the gap, if there is one. The output may arrive by
	// $(...), <(...), a pipe, read, xargs or the {} of find. For the text of a file
	// that comes by <, it is the command that has the redirect.
	From *Command
	// Altered is true where the shell has cut or replaced parts of that output, as ${f%.*} does.
	Altered bool
	// Cut is true where what is left may show any part of the value, as ${key:0:8} does.
	Cut bool
	// Variable names the inherited variable whose value fills the gap, whole or altered.
	Variable string
}

// Known reports whether the word has no gaps.
func (w Word) Known() bool { return len(w.Gaps) == 0 }

// Fill returns the word's text with each gap replaced.
func (w Word) Fill(value func(Gap) string) string {
	if w.Known() {
		return w.Text
	}
	var text strings.Builder
	done := 0
	for _, gap := range w.Gaps {
		text.WriteString(w.Text[done:gap.Start])
		text.WriteString(value(gap))
		done = gap.End
	}
	text.WriteString(w.Text[done:])
	return text.String()
}

// CutPrefix returns the word without a prefix, such as the of= of dd, and whether it had it.
func (w Word) CutPrefix(prefix string) (Word, bool) {
	if !strings.HasPrefix(w.Text, prefix) {
		return w, false
	}
	return w.from(len(prefix)), true
}

// Sources yields the commands whose output ends up in the word, then those that are piped into
// them, and so on up each pipeline.
func (w Word) Sources() iter.Seq[*Command] {
	return func(yield func(*Command) bool) {
		seen := map[*Command]bool{}
		for queue := append([]Gap(nil), w.Gaps...); len(queue) > 0; queue = queue[1:] {
			source := queue[0].From
			if source == nil || seen[source] {
				continue
			}
			if seen[source] = true; !yield(source) {
				return
			}
			queue = append(queue, source.Stdin.Gaps...)
		}
	}
}

func (w Word) from(offset int) Word {
	rest := Word{Text: w.Text[offset:], Glob: w.Glob}
	for _, gap := range w.Gaps {
		if gap.End > offset {
			gap.Start, gap.End = max(gap.Start-offset, 0), gap.End-offset
			rest.Gaps = append(rest.Gaps, gap)
		}
	}
	return rest
}

// Concat joins words into one, and keeps their gaps.
func Concat(words ...Word) Word {
	var whole Word
	for _, w := range words {
		for _, gap := range w.Gaps {
			gap.Start, gap.End = gap.Start+len(whole.Text), gap.End+len(whole.Text)
			whole.Gaps = append(whole.Gaps, gap)
		}
		whole.Text += w.Text
		whole.Glob = whole.Glob || w.Glob
	}
	return whole
}
