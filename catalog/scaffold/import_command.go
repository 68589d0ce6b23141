package scaffold

import (
	"cmp"
	"errors"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/lazy"
)

// A mention is a place where a handler names a file that should move with it.
type mention struct {
	file string
	// start and end are a word's offsets in a command line, or in exec form its index and the next.
	// They are equal for a path within a longer word, such as the script of sh -c.
	start, end int
}

// A word is one of a command's words, with "" for a value that is not known until it runs.
type word struct {
	value      string
	start, end int
}

var (
	interpreters = lazy.Regexp(`^((ba|z|da|k)?sh|fish|python[\d.]*|node|deno|bun|tsx|ts-node|uv|ruby|perl|php|pwsh|source|\.)$`)
	// preludes come before the program that a command is about.
	preludes  = lazy.Regexp(`^(env|exec|command|nohup|time|timeout|nice|xargs|npx|bunx|uvx|-.*|\w+=.*|[\d.]+s?)$`)
	plumbing  = lazy.Regexp(`^(jq|cat|cd|read|test|\[|true|exit|grep|echo|printf|sh|bash)$`)
	hooksPath = lazy.Regexp(`\.claude/hooks/([\w@+./-]+)`)
	// repositoryRoot is the usual way to the project besides its variable.
	repositoryRoot = lazy.Regexp(`^(\$\(|\x60)\s*git rev-parse --show-toplevel\s*.$`)
	// writtenPath is a hooksPath that output goes to.
	writtenPath = lazy.Regexp(`(>|\btee( -a)?|\btouch)\s*\S*\.claude/hooks/[\w@+./-]+`)
)

// mentionsIn returns the scripts that a handler runs, and whatever else it names in a hooks folder.
func (o Origin) mentionsIn(h claude.Handler) []mention {
	var found []mention
	cwd := o.Project
	for _, call := range o.calls(h) {
		if call[0].value == "cd" {
			cwd = o.resolve(cwd, call[len(call)-1].value)
			continue
		}
		runs, interpreted := true, false
		for _, w := range call {
			file := o.resolve(cwd, w.value)
			// A bare word is a program on the PATH, whatever the project has of that name.
			isPath := interpreted || strings.Contains(w.value, "/")
			if isPath && (runs && o.isOwnScript(file) || o.hooksFolderOf(file) != "" && isFile(file) && !isState(file) && call[0].value != "tee") {
				found, runs = append(found, mention{file, w.start, w.end}), false
			}
			interpreted = interpreted || interpreters().MatchString(path.Base(w.value))
			runs = runs && (interpreted && !isFile(file) || interpreters().MatchString(path.Base(w.value)) || preludes().MatchString(w.value))
		}
	}
	if o.Project != "" {
		for _, file := range o.namedInHooksFolder(strings.Join(append([]string{h.Command}, h.Args...), " ")) {
			found = append(found, mention{file: file})
		}
	}
	return found
}

// calls returns the simple commands of a handler.
func (o Origin) calls(h claude.Handler) [][]word {
	const longest = 64 << 10 // the parser recurses
	if h.Type != claude.Command || h.Shell == "powershell" || len(h.Command) > longest {
		return nil
	}
	project := cmp.Or(filepath.ToSlash(o.Project), "/\x00")
	if h.Args != nil {
		var call []word
		for i, arg := range append([]string{h.Command}, h.Args...) {
			call = append(call, word{strings.ReplaceAll(arg, claude.ProjectDir, project), i, i + 1})
		}
		return [][]word{call}
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(h.Command), "")
	if err != nil {
		return nil
	}
	known := &expand.Config{Env: expand.ListEnviron("CLAUDE_PROJECT_DIR="+project, "HOME="+filepath.ToSlash(o.Home)), NoUnset: true}
	known.CmdSubst = func(w io.Writer, subst *syntax.CmdSubst) error {
		if !repositoryRoot().MatchString(h.Command[subst.Pos().Offset():subst.End().Offset()]) {
			return errors.ErrUnsupported
		}
		_, err := io.WriteString(w, project)
		return err
	}
	var calls [][]word
	for node := range syntax.Preorder(file) {
		if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 0 {
			words := make([]word, len(call.Args))
			for i, arg := range call.Args {
				words[i] = word{literal(known, arg), int(arg.Pos().Offset()), int(arg.End().Offset())}
			}
			calls = append(calls, words)
		}
	}
	return calls
}

// literal returns a word's value. No substitution is run.
func literal(known *expand.Config, arg *syntax.Word) string {
	for node := range syntax.Preorder(arg) {
		if _, ok := node.(*syntax.ProcSubst); ok {
			return ""
		}
	}
	value, err := expand.Literal(known, arg)
	if err != nil {
		return ""
	}
	if _, bare := arg.Parts[len(arg.Parts)-1].(*syntax.Lit); bare {
		return strings.ReplaceAll(value, `\ `, " ")
	}
	return value
}

// handlers returns the draft's handlers as they stand in an entry, naming the copies of their files.
func (d *draft) handlers(name string, load *luggage) []claude.Registration {
	handlers := make([]claude.Registration, len(d.listed))
	for i, l := range d.listed {
		handlers[i] = l.Registration
		h := &handlers[i].Handler
		moved := slices.DeleteFunc(slices.Clone(d.mentions[i]), func(m mention) bool { return m.start == m.end || load.place(m.file) == "" })
		slices.SortFunc(moved, func(a, b mention) int { return a.start - b.start })
		installed := func(m mention) string { return path.Join("/.claude/hooks", name, load.place(m.file)) }
		if h.Args != nil {
			words := append([]string{h.Command}, h.Args...)
			for j := range words {
				words[j] = load.repoint(words[j], name)
			}
			for _, m := range moved {
				words[m.start] = claude.ProjectDir + installed(m)
			}
			h.Command, h.Args = words[0], words[1:]
			continue
		}
		command, done := "", 0
		for _, m := range moved {
			command += load.repoint(h.Command[done:m.start], name) + `"` + claude.ProjectDir + installed(m) + `"`
			done = m.end
		}
		h.Command = command + load.repoint(h.Command[done:], name)
	}
	return handlers
}
