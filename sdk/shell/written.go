package shell

import (
	"path"
	"slices"
	"strings"
)

// A line that writes a script and then runs it is read as if it had given the code directly.

type writtenFile struct {
	place Place
	path  string
}

func fileOf(c *Command, name Word) writtenFile {
	return writtenFile{c.Place, path.Clean(c.Path(name).Text)}
}

// noteWritten keeps the marked text that a command sends to a file.
func (r *reader) noteWritten(c *Command, to *Redirect, text string) {
	if r.written == nil {
		r.written = map[writtenFile][]string{}
	}
	file := fileOf(c, to.File)
	if to.Mode != Append {
		delete(r.written, file)
	}
	r.written[file] = append(r.written[file], text)
}

// writtenScript returns the text of a file that the line has written, unless another program printed all of that.
func (r *reader) writtenScript(c *Command, name Word) (string, bool) {
	if len(r.written) == 0 {
		return "", false
	}
	pieces, ok := r.written[fileOf(c, name)]
	text := strings.Join(pieces, "")
	c.runsWritten = ok
	return text, ok && r.spend(len(text)) && !strings.HasPrefix(text, markOpen)
}

// followWritten runs a script that is started by its path, with the program that its first line names.
func (r *reader) followWritten(c *Command, s *scope, f frame) (string, bool) {
	isBatch := hasProgramEnding(c.Program.Text)
	if !strings.Contains(c.Program.Text, "/") && !isBatch {
		return "", false
	}
	text, ok := r.writtenScript(c, c.Program)
	if !ok {
		return "", false
	}
	defer r.leave()
	if !r.enter() {
		return "", false
	}
	if isBatch {
		f.launcher = c
		return languages[Cmd].read(r, text, r.process(c, s), f), true
	}
	words := []Word{{Text: "sh"}}
	if strings.HasSuffix(c.Program.Text, ".ps1") {
		words = plainWords("pwsh", "-File")
	}
	if line, isNamed := strings.CutPrefix(text, "#!"); isNamed {
		line, _, _ = strings.Cut(line, "\n")
		words = nil
		for word := range strings.FieldsSeq(line) {
			words = append(words, r.word(field{text: word}))
		}
	}
	words = slices.Concat(words, []Word{c.Program}, c.Args)
	started := &Command{
		Program: words[0], Args: words[1:], Dir: c.Dir, Env: c.Env, Stdin: c.Stdin, Place: c.Place, Launcher: c, Line: c.Line,
	}
	return r.run(started, s.subshell(), f), true
}
