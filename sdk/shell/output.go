package shell

import (
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/rba/rba/sdk"
)

// predictOutput returns what a command prints, for the few that lines build paths and code with.
func (r *reader) predictOutput(c *Command, s *scope, f frame) (string, bool) {
	switch c.Name() {
	case "true", ":", "exit", "return", "test", "[", "mkdir", "sleep":
		return "", true
	case "echo":
		return r.echo(c.Args), true
	case "printf":
		return r.printf(c.Arguments(), s), true
	case "pwd":
		return r.marked(c.Dir) + "\n", true
	case "whoami":
		return s.inherited["USER"] + "\n", s.inherited["USER"] != ""
	case "tee":
		return f.stdin, true
	case "cat":
		if len(c.Args) == 1 && c.Args[0].Text != "-" {
			return r.pipedText(c.Args[0])
		}
		return f.stdin, len(c.Args) <= 1
	case "mktemp":
		return r.mktemp(c, s) + "\n", true
	case "git":
		return repositoryPath(c)
	case "cygpath", "wslpath": // all the spellings of a path are taken for one
		args := c.Arguments()
		return r.joined(args.Operands) + "\n", len(args.Operands) == 1
	case "dirname", "basename", "realpath", "readlink", "which":
		return r.pathTool(c)
	}
	return "", false
}

func (r *reader) echo(args []Word) string {
	var flags string
	for len(args) > 0 && len(args[0].Text) > 1 && args[0].Text[0] == '-' && strings.Trim(args[0].Text[1:], "neE") == "" {
		flags, args = flags+args[0].Text, args[1:]
	}
	text := r.joined(args)
	if strings.Contains(flags, "e") {
		text = unescape(text)
	}
	if strings.Contains(flags, "n") {
		return text
	}
	return text + "\n"
}

// printf puts each argument in the place of a verb, whatever its width or kind.
func (r *reader) printf(args Arguments, s *scope) string {
	if len(args.Operands) == 0 {
		return ""
	}
	format, values := unescape(r.marked(args.Operands[0])), r.fields(args.after(1))
	var output strings.Builder
	for r.err == nil {
		unused := len(values)
		for rest := format; rest != ""; {
			text, verb, _ := strings.Cut(rest, "%")
			r.collect(&output, text)
			verb = strings.TrimLeft(verb, "-+ #.0123456789")
			if verb == "" {
				break
			}
			rest = verb[1:]
			if verb[0] == '%' {
				r.collect(&output, "%")
			} else if len(values) > 0 {
				r.collect(&output, values[0].text)
				values = values[1:]
			}
		}
		if !r.spend(len(format)) || len(values) == 0 || len(values) == unused {
			break
		}
	}
	if name, ok := args.Value("-v"); ok {
		r.set(s, name.Text, false, field{text: output.String()})
		return ""
	}
	return output.String()
}

// unescape reads the backslashes of $'...', printf and echo -e.
func unescape(text string) string {
	var plain strings.Builder
	for {
		before, _, found := strings.Cut(text, `\`)
		plain.WriteString(before)
		text = text[len(before):]
		if !found {
			return plain.String()
		}
		if char, _, rest, err := strconv.UnquoteChar(text, '\''); err == nil {
			plain.WriteRune(char)
			text = rest
		} else if rest, ok := strings.CutPrefix(text, `\0`); ok {
			plain.WriteByte(0)
			text = rest
		} else {
			plain.WriteByte('\\')
			text = text[1:]
		}
	}
}

func (r *reader) mktemp(c *Command, s *scope) string {
	args := c.Arguments()
	name, dir := "tmp.", field{text: s.text("TMPDIR")}
	if len(args.Operands) > 0 {
		name = strings.TrimRight(r.marked(args.Operands[0]), "X")
		if !args.Has("-t", "-p", "--tmpdir") {
			dir.text = r.marked(c.Dir)
		}
	}
	if chosen, _ := args.Value("-p", "--tmpdir"); chosen.Text != "" {
		dir = r.resolve(field{text: r.marked(c.Dir)}, field{text: r.marked(chosen)}, c.Place)
	}
	return r.resolve(dir, field{text: name + "X"}, c.Place).text + r.mark("XXXXX", Gap{From: c})
}

// repositoryPath answers git rev-parse --show-toplevel and --git-dir.
func repositoryPath(c *Command) (string, bool) {
	args, dir := c.Arguments(), c.Dir
	if chosen, ok := args.Global().Value("-C"); ok {
		dir = c.Path(chosen)
	}
	if !args.Is("rev-parse") || len(args.Flags) != 1 || c.Place != Local || !dir.Known() {
		return "", false
	}
	switch args.Flags[0].Name {
	case "--show-toplevel":
		repository, ok := sdk.FindRepository(dir.Text)
		return filepath.ToSlash(repository.Root) + "\n", ok
	case "--git-dir", "--git-common-dir", "--absolute-git-dir":
		repository, ok := sdk.FindRepository(dir.Text)
		return filepath.ToSlash(repository.CommonDir) + "\n", ok
	}
	return "", false
}

func (r *reader) pathTool(c *Command) (string, bool) {
	args := c.Arguments()
	isOpen := func(w Word) bool { return !w.Known() || w.Glob }
	if len(args.Operands) == 0 || slices.ContainsFunc(args.Operands, isOpen) {
		return "", false
	}
	name := args.Operand(0)
	if c.Name() == "basename" && len(args.Operands) == 2 && len(args.Flags) == 0 {
		return strings.TrimSuffix(path.Base(name), args.Operand(1)) + "\n", true
	}
	if len(args.Operands) > 1 {
		return "", false
	}
	switch c.Name() {
	case "dirname":
		return path.Dir(path.Clean(name)) + "\n", true
	case "basename":
		return path.Base(name) + "\n", true
	case "which":
		return r.unknown("$(which)") + "/" + name + "\n", true
	}
	absolute := r.resolve(field{text: r.marked(c.Dir)}, field{text: name}, c.Place)
	isPlainRealpath := c.Name() == "realpath" && !args.Has("--relative-to")
	return absolute.text + "\n", isPlainRealpath || args.Has("-f", "-e", "-m")
}
