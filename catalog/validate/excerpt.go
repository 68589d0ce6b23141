package validate

import (
	"bytes"
	"strings"
)

const byteOrderMark = "\ufeff"

// An Excerpt is the line of a finding, cut to a readable length, with any secret hidden.
type Excerpt struct {
	Before, Marked, After string
}

// excerpt returns the first line of the span with some of what stands around it.
func (s Span) excerpt() Excerpt {
	const around, longest = 60, 80
	data := s.File.Data
	if s.End == 0 || bytes.IndexByte(data, 0) >= 0 {
		return Excerpt{}
	}
	start, end := bytes.LastIndexByte(data[:s.Start], '\n')+1, len(data)
	if length := bytes.IndexAny(data[s.Start:], "\r\n"); length >= 0 {
		end = s.Start + length
	}
	marked := min(s.End, end, s.Start+longest)
	from, to := max(start, s.Start-around), min(end, marked+around)
	e := Excerpt{s.File.masked(from, s.Start), s.File.masked(s.Start, marked), s.File.masked(marked, to)}
	if from > start {
		e.Before = "…" + e.Before
	}
	if to < end {
		e.After += "…"
	}
	return e
}

// code returns what a baseline knows a finding by: the line of a script, or the key and value in
// JSON. A list or object changes with anything in it, so it has none.
func (s Span) code() string {
	const around = 1000
	data := s.File.Data
	start, end := max(s.Start-around, 0), min(s.Start+around, len(data))
	if s.File.Doc != nil {
		n := s.File.Doc.Root.At(s.Start)
		switch {
		case len(n.Children) == 0:
			start, end = max(start, n.First()), min(end, n.End)
		case n.Key != nil && s.Start < n.Start:
			start, end = n.Key.Start, n.Key.End
		default:
			return ""
		}
	} else {
		start += bytes.LastIndexByte(data[start:s.Start], '\n') + 1
		if length := bytes.IndexByte(data[s.Start:end], '\n'); length >= 0 {
			end = s.Start + length
		}
	}
	return strings.Join(strings.Fields(s.File.masked(start, max(start, end))), "")
}

// masked returns a range of the file with a star for each byte of a secret.
func (f *File) masked(start, end int) string {
	text := bytes.Clone(f.Data[start:end])
	for _, found := range f.secrets() {
		for i := max(found.Start, start); i < min(found.End, end); i++ {
			text[i-start] = '*'
		}
	}
	return strings.ToValidUTF8(strings.TrimPrefix(string(text), byteOrderMark), "")
}
