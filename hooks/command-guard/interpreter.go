package commandguard

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/rba/rba/hooks/command-guard/internal/snippet"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/shell"
)

// readCommands lists what a line runs. What an interpreter's one-liner does is put as the shell
// command that would do the same, so that the rules need know nothing of other languages.
func readCommands(e *sdk.Event) (shell.Script, error) {
	script, limit := shell.ParseEvent(e)
	for i := 0; i < len(script.Commands) && limit == nil; i++ {
		c := script.Commands[i]
		program, ok := interpreted(c)
		if !ok {
			continue
		}
		start := shell.Start{Home: "~", TempDir: e.Getenv("TMPDIR"), Place: c.Place}
		if c.Place == shell.Local {
			start.Home = filepath.ToSlash(e.Home())
		}
		if dir, ok := fillGaps(c.Dir, asName); ok {
			start.Dir = dir
		}
		code := program.code.Fill(func(shell.Gap) string { return anyName })
		inner, err := shell.Parse(strings.Join(snippet.AsShell(code, program.language), "\n"), start)
		for _, command := range inner.Commands {
			command.Launcher = cmp.Or(command.Launcher, c)
		}
		script.Commands, limit = append(script.Commands, inner.Commands...), err
		if len(script.Commands) > shell.MaxCommands {
			limit = fmt.Errorf("%w: it runs more than %d commands", shell.ErrLimit, shell.MaxCommands)
		}
	}
	return script, limit
}

// A program is code that is given to an interpreter other than in a file.
type program struct {
	language snippet.Language
	code     shell.Word
}

func interpreted(c *shell.Command) (program, bool) {
	var language snippet.Language
	var codeFlags, valued string
	words := c.Args
	switch strings.TrimRight(c.Name(), "0123456789.") {
	case "python", "pypy", "py":
		language, codeFlags, valued = snippet.Python, "-c", "-m -W -X"
	case "node", "nodejs", "bun", "tsx", "ts-node":
		language, codeFlags, valued = snippet.JavaScript, "-e --eval -p --print -pe", "-r --require --import --input-type"
	case "deno":
		if len(words) > 1 && words[0].Text == "eval" {
			return program{snippet.JavaScript, words[len(words)-1]}, true
		}
		language, words = snippet.JavaScript, afterFirst(words)
	case "ruby":
		language, codeFlags, valued = snippet.Ruby, "-e", "-r -I"
	case "perl":
		language, codeFlags, valued = snippet.Ruby, "-e -E", "-M -I"
	case "php":
		language, codeFlags, valued = snippet.Ruby, "-r", "-d"
	case "awk", "gawk", "mawk":
		if code := shell.SplitLeading(words, "-F -v -f").Operands; len(code) > 0 && strings.Contains(code[0].Text, "system") {
			return program{snippet.Ruby, code[0]}, true
		}
		return program{}, false
	default:
		return program{}, false
	}
	if language == snippet.Python && len(words) > 1 && path.Base(words[0].Text) == "manage.py" && words[1].Text == "shell" {
		words = words[2:] // Django's shell takes code as Python does
	}
	args := shell.SplitLeading(words, codeFlags+" "+valued)
	if code, ok := args.Value(strings.Fields(codeFlags)...); ok {
		return program{language, code}, true
	}
	// These run a module, or only check the syntax.
	if args.Has("-m", "-c", "--check", "--version") || c.Name() == "php" && args.Has("-l") {
		return program{}, false
	}
	dashes := len(words) > len(args.Operands) && words[len(words)-len(args.Operands)-1].Text == "--"
	if len(args.Operands) == 0 || listed(args.Operand(0), "- /dev/stdin") || dashes && c.Name() == "php" {
		return program{language, c.Stdin}, true
	}
	return program{language, args.Operands[0]}, strings.HasPrefix(args.Operand(0), "<(")
}
