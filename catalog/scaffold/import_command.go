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
	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/internal/shellcode"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/shell"
)

// A mention is a place where a handler names a file that should move with it.
type mention struct {
	file string
	// start and end are a word's offsets in a command line, or in exec form its index and the next.
	// They are equal for a path within a longer word, such as the script of sh -c.
	start, end int
	// inHooksFolder is set when the command has entered that folder, so the script's relative paths start there.
	inHooksFolder bool
}

// A word is one of a command's words, with "" for a value that is not known until it runs.
type word struct {
	value      string
	start, end int
}

var (
	interpreters = lazy.Regexp(`^((ba|z|da|k)?sh|fish|python[\d.]*|node|deno|bun|tsx|ts-node|uv|` +
		`ruby|perl|php|pwsh|source|\.)$`)
	plumbing  = lazy.Regexp(`^(jq|cat|cd|read|test|\[|true|exit|grep|echo|printf|sh|bash)$`)
	hooksPath = lazy.Regexp(`\.claude/hooks/([\w@+./-]+)`)
	// repositoryRoot is the usual way to the project besides its variable.
	repositoryRoot = lazy.Regexp(`^(\$\(|\x60)\s*git rev-parse --show-toplevel\s*.$`)
	// writtenPath is a hooksPath that output goes to.
	writtenPath = lazy.Regexp(`(>|\btee( -a)?|\btouch)\s*\S*\.claude/hooks/[\w@+./-]+`)
)

// A reading is what a handler's command names.
type reading struct {
	// mentions are the scripts that it runs, and whatever else it names in a hooks folder.
	mentions []mention
	// missing are scripts that it runs in vain, and foreign those that belong to the project or the machine.
	missing, foreign  []string
	entersHooksFolder bool
}

func (o Origin) read(h claude.Handler) reading {
	var r reading
	cwd := o.Project
	for _, call := range o.calls(h) {
		if call[0].value == "cd" {
			cwd = o.resolve(cwd, call[len(call)-1].value)
			r.entersHooksFolder = r.entersHooksFolder || cwd == o.hooksFolder()
			continue
		}
		if code := inlineScript(call); code != "" {
			inner := o.read(claude.Handler{Type: claude.Command, Command: code})
			r.missing, r.foreign = append(r.missing, inner.missing...), append(r.foreign, inner.foreign...)
			for _, m := range inner.mentions {
				// Within a word, only a path through the hooks folder can be pointed at its copy.
				if o.hooksFolderOf(m.file) == "" {
					r.foreign = append(r.foreign, m.file)
				}
			}
		}
		script := scriptIndex(call, func(w word) bool { return isFile(o.resolve(cwd, w.value)) })
		for i, w := range call {
			file := o.resolve(cwd, w.value)
			isOwnData := strings.Contains(w.value, "/") && o.hooksFolderOf(file) != "" && isFile(file) && !isState(file)
			switch runs := i == script && file != ""; {
			case runs && o.isOwnScript(file), isOwnData && call[0].value != "tee":
				r.mentions = append(r.mentions, mention{file, w.start, w.end, cwd == o.hooksFolder()})
			case runs && isFile(file) && sdk.Within(o.Project, file):
				r.foreign = append(r.foreign, file)
			case runs && !isThere(file) && (scriptName().MatchString(file) || o.hooksFolderOf(file) != ""):
				r.missing = append(r.missing, file)
			}
		}
	}
	if o.Project != "" {
		for _, file := range o.namedInHooksFolder(strings.Join(append([]string{h.Command}, h.Args...), " ")) {
			r.mentions = append(r.mentions, mention{file: file})
		}
	}
	return r
}

// inlineScript returns the script that a command gives to sh -c or bash -c, or "".
func inlineScript(call []word) string {
	call = call[programIndex(call):]
	if program := path.Base(call[0].value); len(call) < 3 || (program != "sh" && program != "bash") {
		return ""
	}
	if flags := call[1].value; !strings.HasPrefix(flags, "-") || !strings.HasSuffix(flags, "c") {
		return ""
	}
	return call[2].value
}

// programIndex returns the word of a command that is started in the end, behind launchers such as env or npx.
func programIndex(call []word) int {
	words := make([]shell.Word, len(call))
	for i, w := range call {
		words[i].Text = w.value
	}
	for at := 0; ; {
		launches := (&shell.Command{Program: words[at], Args: words[at+1:]}).Launches()
		if len(launches) != 1 {
			return at
		}
		next := len(words) - len(launches[0].Args) - 1
		if next <= at || launches[0].Program.Text == "" || words[next].Text != launches[0].Program.Text {
			return at
		}
		at = next
	}
}

// scriptIndex returns the word that names the file which a command runs, or -1 for a program on the PATH.
func scriptIndex(call []word, exists func(word) bool) int {
	at := programIndex(call)
	isInterpreter := func(w word) bool { return interpreters().MatchString(path.Base(w.value)) }
	if !isInterpreter(call[at]) {
		launched := at > 0 && scriptName().MatchString(call[at].value) // as by uv run hook.py
		if launched || strings.Contains(call[at].value, "/") {
			return at
		}
		return -1
	}
	for i := at + 1; i < len(call) && !slices.Contains([]string{"-c", "-m", "--eval"}, call[i].value); i++ {
		isScriptsName := scriptName().MatchString(call[i].value) && !strings.ContainsAny(call[i].value, "(=;")
		if exists(call[i]) || isScriptsName {
			return i
		}
	}
	return -1
}

// calls returns the simple commands of a handler.
func (o Origin) calls(h claude.Handler) [][]word {
	if h.Type != claude.Command || h.Shell == "powershell" || len(h.Command) > shellcode.MaxSize {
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
	file := shellcode.Parse(h.Command)
	if file == nil {
		return nil
	}
	known := &expand.Config{
		Env: expand.ListEnviron("CLAUDE_PROJECT_DIR="+project, "HOME="+filepath.ToSlash(o.Home)), NoUnset: true,
	}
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
func (d *draft) handlers(name string, moving *movingFiles) []claude.Registration {
	handlers := make([]claude.Registration, len(d.listed))
	for i, l := range d.listed {
		handlers[i] = l.Registration
		h := &handlers[i].Handler
		stays := func(m mention) bool { return m.start == m.end || moving.place(m.file) == "" }
		moved := slices.DeleteFunc(slices.Clone(d.readings[i].mentions), stays)
		slices.SortFunc(moved, func(a, b mention) int { return a.start - b.start })
		installed := func(m mention) string { return path.Join("/", places.ProjectEntries, name, moving.place(m.file)) }
		if h.Args != nil {
			words := append([]string{h.Command}, h.Args...)
			for j := range words {
				words[j] = moving.repoint(words[j], name)
			}
			for _, m := range moved {
				words[m.start] = claude.ProjectDir + installed(m)
			}
			h.Command, h.Args = words[0], words[1:]
			continue
		}
		command, done := "", 0
		for _, m := range moved {
			command += moving.repoint(h.Command[done:m.start], name) + `"` + claude.ProjectDir + installed(m) + `"`
			done = m.end
		}
		h.Command = command + moving.repoint(h.Command[done:], name)
		if d.readings[i].entersHooksFolder {
			h.Command = moving.repointFolder(h.Command, name)
		}
	}
	return handlers
}
