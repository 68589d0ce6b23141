package snippet

import (
	"slices"
	"strings"
)

// unknown is shell text for a value that cannot be told.
const unknown = "$(unknown)"

// AsShell returns shell commands that would do what the code does to folders, databases and shells.
func AsShell(code string, language Language) []string {
	// Most code does none of that, and may be megabytes long.
	if !slices.ContainsFunc([]string{"rm", "remove", "system", "exec", "spawn", "subprocess", "popen", "passthru", "query", "`"},
		func(word string) bool { return strings.Contains(code, word) }) {
		return nil
	}
	p := program{
		language:    language,
		variables:   map[string]Expression{},
		spawns:      strings.Contains(code, "child_process"),
		importsRun:  strings.Contains(code, "from subprocess import"),
		hasDatabase: !strings.Contains(code, ":memory:"),
	}
	var commands []string
	tokens := tokenize(code, language)
	for i, t := range tokens {
		command := ""
		if t.kind == backticks {
			command = t.text
		} else if call, ok := callAt(tokens, i, language); ok {
			command = p.asShell(call)
		} else if t.kind == identifier && i+2 < len(tokens) && tokens[i+1].is("=") && !tokens[i+2].is("=>~") {
			p.variables[t.text] = splitAtCommas(tokens[i+2:], ";\n")[0]
		} else if t.kind == identifier && i > 0 && tokens[i-1].text == "for" {
			delete(p.variables, t.text)
		}
		if command != "" {
			commands = append(commands, "sh -c "+quote(command))
		}
	}
	return commands
}

type program struct {
	language                        Language
	variables                       map[string]Expression
	spawns, importsRun, hasDatabase bool
}

func (p program) asShell(call Call) string {
	first := call.Argument(0)
	switch call.Name {
	case "rmtree", "remove_tree", "rm_rf", "rm_r", "remove_dir", "remove_entry", "remove_entry_secure", "rimraf", "rimrafSync", "emptyDirSync":
		return "rm -r " + p.path(first, true)
	case "rm", "rmSync", "rmdir", "rmdirSync", "remove", "removeSync":
		if strings.Contains(call.Argument(1).Source(), "recursive:true") || call.Name == "removeSync" && call.receiver != "Deno" {
			return "rm -r " + p.path(first, true)
		}
	case "system", "popen", "shell_exec", "passthru", "execSync", "execFileSync", "spawnSync":
		return p.command(call)
	case "run", "call", "check_call", "check_output", "Popen", "getoutput":
		if call.receiver == "subprocess" || call.receiver == "sp" || call.receiver == "" && p.importsRun {
			return p.command(call)
		}
	case "exec", "execFile", "spawn":
		if p.language == Ruby || p.spawns && slices.Contains([]string{"", ")", "cp", "child_process"}, call.receiver) {
			return p.command(call)
		}
		fallthrough
	case "execute", "executescript", "query", "$executeRawUnsafe":
		if first = p.resolved(first); p.hasDatabase && call.receiver != "" && len(first) == 1 && first[0].kind == literal {
			return "psql -c " + quote(first[0].text)
		}
	}
	return ""
}

// resolved looks through a variable that was assigned earlier.
func (p program) resolved(e Expression) Expression {
	e = slices.DeleteFunc(slices.Clone(e), func(t token) bool { return t.is("\n") })
	if len(e) == 1 && e[0].kind == identifier && p.variables[e[0].text] != nil {
		return p.variables[e[0].text]
	}
	return e
}

// command returns a call's command, which is one string of code or a list of words.
func (p program) command(call Call) string {
	var words []Expression
	prefix := ""
	for _, argument := range call.arguments {
		switch argument = p.resolved(argument); {
		case len(argument) == 0:
		case argument[0].is("["):
			words = append(words, splitAtCommas(argument[1:], ";")...)
		case len(argument) > 2 && argument[0].text == "cwd":
			prefix = "cd " + p.path(argument[2:], true) + "; "
		case len(argument) > 3 && argument[1].text == "cwd":
			prefix = "cd " + p.path(splitAtCommas(argument[3:], ";")[0], true) + "; "
		case argument[0].kind == literal:
			words = append(words, argument)
		}
	}
	if len(words) == 1 && len(words[0]) > 0 && words[0][0].kind == literal {
		code := interpolated(words[0][0].text, func(text string) string { return text })
		if len(words[0]) > 1 {
			code += unknown
		}
		return prefix + code
	}
	for _, word := range words {
		prefix += p.path(word, true) + " "
	}
	return prefix
}

// path returns a shell word for an expression that joins strings, the home folder and the working one.
func (p program) path(e Expression, followVariables bool) string {
	const transparent = "os path Path pathlib join resolve abspath realpath expanduser expandvars expand_path File Dir " +
		"Pathname new str process env environ ENV $ENV get getenv require Deno"
	var parts []string
	separator, expands := "", p.language == Python || slices.ContainsFunc(e, func(t token) bool { return t.text == "expand_path" })
	for i, t := range e {
		var part string
		switch {
		case t.is("+"):
			separator = ""
			continue
		case t.kind == symbol, t.kind == identifier && slices.Contains(strings.Fields(transparent), t.text), i >= 2 && e[i-2].text == "require":
			continue
		case t.text == "HOME", t.kind == identifier && (t.text == "home" || t.text == "homedir") && p.variables[t.text] == nil:
			part = `"$HOME"`
		case t.kind == literal && expands && (t.text == "~" || strings.HasPrefix(t.text, "~/")):
			part = `"$HOME"` + interpolated(t.text[1:], quote)
		case t.kind == literal && i > 0 && e[i-1].is("[") && i > 1: // another variable of the environment
			part = unknown
		case t.kind == literal:
			part = interpolated(t.text, quote)
		case t.text == "cwd" || t.text == "getcwd" || t.text == "pwd" || t.text == "__dirname":
			part = `"$PWD"`
		case t.text == "parent":
			part = ".."
		case followVariables && p.variables[t.text] != nil:
			part = p.path(p.variables[t.text], false)
		default:
			part = unknown
		}
		parts, separator = append(parts, separator, part), "/"
	}
	return strings.Join(parts, "")
}

// interpolated writes a string for the shell, with {x}, ${x} and #{x} as unknown parts.
func interpolated(text string, write func(string) string) string {
	var shell strings.Builder
	for {
		before, inside, found := strings.Cut(text, "{")
		name, rest, closed := strings.Cut(inside, "}")
		if !found || !closed {
			return shell.String() + write(text)
		}
		shell.WriteString(write(strings.TrimRight(before, "$#")))
		if strings.HasSuffix(name, "HOME") || strings.HasSuffix(name, "home()") || strings.HasSuffix(name, "homedir()") {
			shell.WriteString("${HOME}")
		} else {
			shell.WriteString(unknown)
		}
		text = rest
	}
}

func quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
