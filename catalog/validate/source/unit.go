package source

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"github.com/rba/rba/catalog/validate/source/internal/tree"
)

// A unit is a piece of code: a file, the handler's command, or a string in another unit.
type unit struct {
	language Language
	text     string
	// path is the file as code spells it, and at is where the text starts.
	path string
	at   Span
	// lacksOffsets is set for a string whose offsets are not those of the file, so that at stands for all of it.
	lacksOffsets bool

	parsed  bool
	shell   *syntax.File
	program *tree.File
	// bashisms are found once, however often the unit is sourced.
	bashisms []Mark
	// A unit that cannot be walked has one of these.
	syntaxError, unread *Mark
}

type unitKey struct {
	path     string
	name     string
	language Language
}

func (u *unit) span(start, end int) Span {
	if u.lacksOffsets {
		return u.at
	}
	return Span{File: u.at.File, Arg: u.at.Arg, Start: u.at.Start + start, End: u.at.Start + end}
}

func (u *unit) parse() {
	var err error
	u.parsed = true
	switch {
	case len(u.text) > MaxFileSize:
		u.unread = &Mark{u.span(0, 0), fmt.Sprintf("it is over the limit of %d MB", MaxFileSize>>20)}
	case u.language == Python:
		u.program, err = tree.ParsePython(u.text)
	case u.language == JavaScript:
		u.program, err = tree.ParseJavaScript(u.text)
	case u.language == Go:
		u.program, err = tree.ParseGo(u.text)
	default:
		u.parseShell()
	}
	if fault, ok := errors.AsType[*tree.Error](err); ok && fault.OverLimit {
		u.unread = &Mark{u.span(fault.Offset, fault.Offset+1), fault.Message}
	} else if ok {
		u.syntaxError = &Mark{u.span(fault.Offset, fault.Offset+1), fault.Message}
	}
}

// shellParsers are used again, since a new one is larger than most of what it parses.
var shellParsers = sync.Pool{New: func() any { return syntax.NewParser() }}

// parseShell reads all shell as bash, so that a bashism under sh can be named and the rest still read.
func (u *unit) parseShell() {
	if why := tooMuchShell(u.text); why != "" {
		u.unread = &Mark{u.span(0, 0), why}
		return
	}
	parser := shellParsers.Get().(*syntax.Parser)
	defer shellParsers.Put(parser)
	file, err := parser.Parse(strings.NewReader(u.text), "")
	if fault, ok := errors.AsType[syntax.ParseError](err); ok {
		at := int(fault.Pos.Offset())
		u.syntaxError = &Mark{u.span(at, at+1), fault.Text}
		if _, err := parser.Parse(strings.NewReader(strings.ReplaceAll(u.text, "`", " ")), ""); err == nil {
			u.syntaxError.Text = "the shell runs what stands in backquotes, even within double quotes"
		}
		return
	} else if err != nil {
		u.unread = &Mark{u.span(0, 0), "it is written for a shell that rba does not read"}
		return
	}
	u.shell = file
	if u.language == POSIX {
		u.bashisms = bashisms(u)
	}
}

// tooMuchShell says which limit a script is over, or returns "".
func tooMuchShell(script string) string {
	switch {
	case len(script) > MaxShellSize:
		return fmt.Sprintf("it is over the limit of %d KB for shell", MaxShellSize>>10)
	case nestsTooDeeply(script):
		return fmt.Sprintf("it nests more than %d deep", MaxNesting)
	case strings.Count(script, "|")+strings.Count(script, "&")+strings.Count(script, "!") > maxOperators:
		return fmt.Sprintf("it is over the limit of %d operators for shell", maxOperators)
	}
	return ""
}

// nestsTooDeeply protects the shell parser, which recurses without a limit of its own.
func nestsTooDeeply(text string) bool {
	depth := 0
	for i := 0; i < len(text) && depth <= MaxNesting; i++ {
		switch text[i] {
		case '(', '{':
			depth++
		case ')', '}':
			depth = max(0, depth-1)
		}
	}
	return depth > MaxNesting
}

// open parses a unit and reports whether it can be walked.
func (m *machine) open(u *unit) bool {
	if !u.parsed {
		u.parse()
	}
	if !slices.Contains(m.opened, u) {
		m.opened = append(m.opened, u)
		if u.path != "" {
			m.code.Files = append(m.code.Files, u.at.File)
		}
		// What a variable would have put in the text may well be what it lacks.
		hasGaps := u.path == "" && strings.Contains(u.text, hole)
		if u.syntaxError != nil && !hasGaps {
			m.code.SyntaxErrors = append(m.code.SyntaxErrors, *u.syntaxError)
		}
		m.code.Bashisms = append(m.code.Bashisms, u.bashisms...)
		if u.unread != nil {
			m.code.Unread = append(m.code.Unread, *u.unread)
		}
	}
	if u.syntaxError != nil || u.unread != nil {
		m.code.Unseen, m.hidesVariables = true, true
		return false
	}
	return true
}

// locate returns the name in the file system of a path as code spells it.
func (m *machine) locate(marked string) (string, bool) {
	if strings.Contains(marked, hole) {
		return "", false
	}
	name, ok := m.handler.Locate(spell(marked))
	if !ok {
		return "", false
	}
	return name, true
}

// hasFile reports whether there is a file at a path as code spells it.
func (m *machine) hasFile(marked string) bool {
	name, ok := m.locate(marked)
	if !ok {
		return false
	}
	_, err := m.reader.ReadFile(name)
	return err == nil
}

// load returns the file at a path as a unit, or nil if there is none to read.
func (m *machine) load(marked string, language Language) *unit {
	name, ok := m.locate(marked)
	if !ok {
		return nil
	}
	key := unitKey{path.Clean(marked), name, language}
	u, known := m.reader.units[key]
	if !known {
		if data, err := m.reader.ReadFile(name); err == nil && !slices.Contains(data, 0) {
			u = &unit{language: language, text: string(data), path: key.path, at: Span{File: name}}
		}
		m.reader.units[key] = u
	}
	return u
}

// loadPackage returns the files of the Go package in a folder.
func (m *machine) loadPackage(dir string) (units []*unit) {
	name, ok := m.locate(dir)
	if !ok {
		return nil
	}
	entries, _ := fs.ReadDir(m.reader.FS, name) // a folder that cannot be read holds no package
	for _, entry := range entries {
		if file := entry.Name(); strings.HasSuffix(file, ".go") && !strings.HasSuffix(file, "_test.go") {
			if u := m.load(dir+"/"+file, Go); u != nil {
				units = append(units, u)
			}
		}
	}
	return units
}

// embedded returns a unit for code that is given as a word, as to sh -c.
func (u *unit) embedded(code word, language Language) *unit {
	inner := &unit{language: language, text: code.firstKnown().text, at: code.at, lacksOffsets: code.at.Arg == 0}
	start, end := code.at.Start-u.at.Start, code.at.End-u.at.Start
	liesInUnit := !u.lacksOffsets && 0 <= start && start <= end && end <= len(u.text)
	if inner.lacksOffsets && liesInUnit {
		if i := strings.Index(u.text[start:end], inner.text); i >= 0 {
			inner.at.Start, inner.lacksOffsets = code.at.Start+i, false
		}
	}
	inner.lacksOffsets = inner.lacksOffsets || strings.Contains(inner.text, folderMark)
	return inner
}
