package validate

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/rba/rba/catalog/jsondoc"
)

// These fixes are nil for frontmatter, which has too many ways to spell one thing.

// Rewrite returns the fix that replaces a JSON string's Text[start:end].
func (f *File) Rewrite(n *jsondoc.Node, start, end int, text string) *Fix {
	if f.Doc == nil {
		return nil
	}
	quoted, _ := jsondoc.Marshal(text) // a string always marshals
	return f.Within(n, start, end).Replace(string(quoted[1 : len(quoted)-len("\"\n")]))
}

// Replace returns the fix that puts text in place of the span.
func (s Span) Replace(text string) *Fix {
	return &Fix{Edits: []Edit{{Start: s.Start, End: s.End, Text: text}}}
}

// respell renames a member, unless the new name is a guess or would hide another member.
func (f *File) respell(member *jsondoc.Node, key string) *Fix {
	if !sameWord(member.Key.Text, key) {
		return nil
	}
	for _, other := range member.Parent.Children {
		if other != member && sameWord(other.Key.Text, key) {
			return nil
		}
	}
	return f.Rewrite(member.Key, 0, len(member.Key.Text), key)
}

// insertBefore adds a member in front of another.
func (f *File) insertBefore(member *jsondoc.Node, text string) *Fix {
	if f.Doc == nil {
		return nil
	}
	return f.Range(member.Key.Start, member.Key.Start).Replace(text + "," + cmp.Or(f.breakBefore(member.Key.Start), " "))
}

// wrap puts a run of members between two texts, one level deeper if they start a line.
func (f *File) wrap(first, last *jsondoc.Node, opening, closing string) *Fix {
	if f.Doc == nil {
		return nil
	}
	at := f.Range(first.Key.Start, last.End)
	text, newline := string(f.Data[at.Start:at.End]), f.breakBefore(at.Start)
	if newline != "" {
		step := cmp.Or(strings.TrimLeft(f.breakBefore(f.Root.Children[0].First()), "\r\n"), "  ")
		text = strings.ReplaceAll(newline+text, "\n", "\n"+step) + newline
	}
	return at.Replace(opening + text + closing)
}

// unwrap puts a member's value in the place of the object that holds it.
func (f *File) unwrap(member *jsondoc.Node) *Fix {
	if f.Doc == nil || len(f.Doc.Flaws) > 0 {
		return nil
	}
	text, inner, outer := string(f.Doc.Raw(member)), f.breakBefore(member.Key.Start), f.breakBefore(member.Parent.End-1)
	if inner != "" && outer != "" {
		text = strings.ReplaceAll(text, inner, outer)
	}
	return f.At(member.Parent).Replace(text)
}

// breakBefore returns the line break and indentation in front of an offset, or "" when it does not start a line.
func (f *File) breakBefore(offset int) string {
	start := len(bytes.TrimRight(f.Data[:offset], " \t"))
	for _, newline := range []string{"\r\n", "\n"} {
		if bytes.HasSuffix(f.Data[:start], []byte(newline)) {
			return newline + string(f.Data[start:offset])
		}
	}
	return ""
}
