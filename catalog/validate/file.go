package validate

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/sdk/secret"
)

// MaxFileSize is the size in bytes of the largest file that rules read.
const MaxFileSize = jsondoc.MaxSize

// A Role is what a file is to the client or to rba.
type Role int

// The roles of a file.
const (
	// OtherFile is a script, a document or anything else that a rule has read.
	OtherFile Role = iota
	// StandaloneHooks is a standalone hook's hooks.json, bare or wrapped.
	StandaloneHooks
	// PluginHooks is a plugin's hooks/hooks.json, or another such file that its manifest names.
	PluginHooks
	// Manifest is plugin.json, which may hold hooks inline.
	Manifest
	// SettingsFile is a settings.json of any scope.
	SettingsFile
	// Frontmatter is a skill, agent or command, whose YAML header may hold hooks.
	Frontmatter
	// MarketplaceFile is marketplace.json, whose plugins may hold hooks inline.
	MarketplaceFile
	// HookMeta is a standalone hook's meta.json.
	HookMeta
	// BundleMeta is rba-meta.json.
	BundleMeta
	// CatalogInfo is catalog.json.
	CatalogInfo
	// OptionsFile is rba.json, rba.local.json, or the same of a built bundle.
	OptionsFile
)

// A File is a file of a subject.
type File struct {
	// Path is its name in the subject's file system.
	Path string
	Role Role
	Data []byte
	// Root is the value of a JSON file or of frontmatter. It is nil for other files, and when Err is set.
	Root *jsondoc.Node
	// Doc is set for a JSON file that parses.
	Doc *jsondoc.Doc
	// Err says why the file could not be read or parsed.
	Err error

	lines *jsondoc.Lines
	found []secret.Match
}

// A Span is a range of a file's bytes. With no range it stands for the whole file.
type Span struct {
	File       *File
	Start, End int
}

// Whole returns the span that stands for the file itself.
func (f *File) Whole() Span { return Span{File: f} }

// Range returns the span between two offsets.
func (f *File) Range(start, end int) Span { return Span{File: f, Start: start, End: end} }

// At returns the span of a value or key. For nil it is the whole file.
func (f *File) At(n *jsondoc.Node) Span {
	if n == nil {
		return f.Whole()
	}
	return f.Range(n.Start, n.End)
}

// Within returns the span of a string's Text[start:end], whatever escapes the file spells it with.
func (f *File) Within(n *jsondoc.Node, start, end int) Span {
	if !n.Is(jsondoc.String) {
		return f.At(n)
	}
	if f.Doc != nil {
		return f.Range(f.offsetOf(n, start), f.offsetOf(n, end))
	}
	if i := bytes.Index(f.Data[n.Start:n.End], []byte(n.Text)); i >= 0 {
		return f.Range(n.Start+i+start, n.Start+i+end)
	}
	// A block of YAML has each line of the text, indented.
	lineStart := strings.LastIndexByte(n.Text[:start], '\n') + 1
	line, _, _ := strings.Cut(n.Text[lineStart:], "\n")
	if i := bytes.Index(f.Data[n.Start:], []byte(line)); i > 0 && f.Data[n.Start] == '|' {
		at := n.Start + i - lineStart
		return f.Range(at+start, at+min(end, lineStart+len(line)))
	}
	return f.At(n)
}

// offsetOf returns where in the file a JSON string has the byte that is at index in its Text.
func (f *File) offsetOf(n *jsondoc.Node, index int) int {
	offset := n.Start + 1
	for decoded := 0; decoded < index && offset < n.End-1; {
		r, width := utf8.DecodeRune(f.Data[offset:])
		if r == '\\' {
			r, _ = utf8.DecodeRuneInString(n.Text[min(decoded, len(n.Text)):])
			switch {
			case f.Data[offset+1] != 'u':
				width = len(`\n`)
			case r > 0xFFFF:
				width = len(`\ud83d\ude00`)
			default:
				width = len(`\u00e9`)
			}
		}
		offset, decoded = offset+width, decoded+utf8.RuneLen(r)
	}
	return min(offset, n.End-1)
}

func (f *File) position(offset int) jsondoc.Position {
	if f.lines == nil {
		f.lines = jsondoc.NewLines(f.Data)
	}
	return f.lines.Position(offset)
}

// lineFrom returns the span from a position to the end of its line.
func (f *File) lineFrom(at jsondoc.Position) Span {
	start, number := 0, 1
	for line := range bytes.Lines(f.Data) {
		if number == at.Line {
			runes := bytes.Runes(bytes.TrimRight(line, "\r\n"))
			return f.Range(start+len(string(runes[:min(max(at.Column-1, 0), len(runes))])), start+len(string(runes)))
		}
		start, number = start+len(line), number+1
	}
	return f.Whole()
}
