package shell

import (
	"strconv"
	"strings"
)

// While a line is read, a gap travels inside ordinary strings as a mark: its number between two
// Unicode noncharacters. That lets it survive being split, joined, and parsed again as code.
const (
	markOpen  = "\ufdd0"
	markClose = "\ufdd1"
)

// A field is a word that is still marked.
type field struct {
	text string
	glob bool
}

type markedGap struct {
	Gap
	label string
}

// withoutMarks also mends invalid UTF-8, which a shell takes and the parser does not.
func withoutMarks(text string) string {
	text = strings.ToValidUTF8(text, "\ufffd")
	return strings.ReplaceAll(strings.ReplaceAll(text, markOpen, "\ufffd"), markClose, "\ufffd")
}

func hasMark(text string) bool { return strings.Contains(text, markOpen) }

func (r *reader) mark(label string, gap Gap) string {
	r.spend(wordCost)
	r.gaps = append(r.gaps, markedGap{gap, label})
	return markOpen + strconv.Itoa(len(r.gaps)-1) + markClose
}

func (r *reader) unknown(label string) string { return r.mark(label, Gap{}) }

func (r *reader) outputOf(c *Command) string { return r.mark("$("+c.Name()+")", Gap{From: c}) }

// word turns marks into gaps.
func (r *reader) word(f field) Word {
	if !hasMark(f.text) {
		return Word{Text: f.text, Glob: f.glob}
	}
	var text strings.Builder
	var gaps []Gap
	for rest := f.text; rest != ""; {
		var known, number string
		known, rest, _ = strings.Cut(rest, markOpen)
		number, rest, _ = strings.Cut(rest, markClose)
		text.WriteString(known)
		if n, err := strconv.Atoi(number); err == nil && n >= 0 && n < len(r.gaps) && r.spend(wordCost+len(r.gaps[n].label)) {
			gap := r.gaps[n].Gap
			gap.Start = text.Len()
			text.WriteString(r.gaps[n].label)
			gap.End = text.Len()
			gaps = append(gaps, gap)
		}
	}
	r.spend(text.Len())
	return Word{Text: text.String(), Gaps: gaps, Glob: f.glob}
}

func (r *reader) words(fields []field) []Word {
	words := make([]Word, len(fields))
	for i, f := range fields {
		words[i] = r.word(f)
	}
	return words
}

// marked turns gaps back into marks.
func (r *reader) marked(w Word) string {
	return w.Fill(func(gap Gap) string { return r.mark(w.Text[gap.Start:gap.End], gap) })
}

func (r *reader) fields(words []Word) []field {
	fields := make([]field, len(words))
	for i, w := range words {
		fields[i] = field{r.marked(w), w.Glob}
	}
	return fields
}

// joined returns words as one marked text, as eval and ssh make code of their arguments.
func (r *reader) joined(words []Word) string { return joinFields(r.fields(words)).text }

func joinFields(fields []field) field {
	var whole field
	texts := make([]string, len(fields))
	for i, f := range fields {
		texts[i], whole.glob = f.text, whole.glob || f.glob
	}
	whole.text = strings.Join(texts, " ")
	return whole
}
