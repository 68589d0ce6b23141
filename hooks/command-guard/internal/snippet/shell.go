package snippet

import (
	"slices"
	"strings"
)

// AsShell returns shell commands that would do what the code does to folders, databases and shells.
func AsShell(code string, language Language) []string {
	// Most code does none of that, and may be megabytes long.
	if !slices.ContainsFunc([]string{"rm", "rimraf", "remove", "system", "exec", "spawn", "subprocess", "popen", "passthru", "query", "flush", "`"},
		func(word string) bool { return strings.Contains(code, word) }) {
		return nil
	}
	p := program{
		language:    language,
		variables:   map[string]Expression{},
		spawns:      strings.Contains(code, "child_process"),
		importsRun:  strings.Contains(code, "from subprocess import"),
		rimraf:      strings.Contains(code, "rimraf"),
		hasDatabase: !strings.Contains(code, ":memory:"),
	}
	var commands []string
	tokens := tokenize(code, language)
	for i, t := range tokens {
		command := ""
		call, isCall := callAt(tokens, i, language)
		switch {
		case t.kind == backticks:
			command = t.text
		case language == Ruby && t.text == "rmtree" && i >= 4 && tokens[i-2].is(")") && tokens[i-4].is("("):
			command = "rm -r " + p.path(tokens[i-3:i-2], maxHops) // Pathname("dir").rmtree
		case isCall && call.Name == "chdir":
			commands = append(commands, "cd "+p.path(call.Argument(0), maxHops))
		case isCall:
			command = p.asShell(call)
		case t.kind != identifier || i+2 >= len(tokens):
		case tokens[i+1].is("=") && !tokens[i+2].is("=>~") && (i == 0 || !tokens[i-1].is("(,")):
			p.variables[t.text] = splitAtCommas(tokens[i+2:], ";\n")[0]
		case tokens[i+1].kind == identifier && (tokens[i+1].text == "in" || tokens[i+1].text == "of"):
			p.variables[t.text] = splitAtCommas(tokens[i+2:], ":\n")[0]
		}
		if command != "" { // in a shell of its own, so that a stray quote cannot swallow the next
			commands = append(commands, "sh -c "+quote(command))
		}
	}
	return commands
}

type program struct {
	language                                Language
	variables                               map[string]Expression
	spawns, importsRun, hasDatabase, rimraf bool
}

func (p program) asShell(call Call) string {
	switch call.Name {
	case "rmtree", "remove_tree", "rm_rf", "rm_r", "remove_dir", "remove_entry", "remove_entry_secure", "rimraf", "rimrafSync", "emptyDirSync":
		return "rm -r " + p.path(call.Argument(0), maxHops)
	case "sync":
		if call.receiver == "rimraf" || call.receiver == ")" && p.rimraf {
			return "rm -r " + p.path(call.Argument(0), maxHops)
		}
	case "rm", "rmSync", "rmdir", "rmdirSync", "remove", "removeSync":
		if strings.Contains(call.Argument(1).Source(), "recursive:true") || call.Name == "removeSync" && call.receiver != "Deno" {
			return "rm -r " + p.path(call.Argument(0), maxHops)
		}
	case "flushall", "flushdb", "flushAll", "flushDb":
		return "redis-cli " + call.Name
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
		if first := p.resolved(call.Argument(0)); p.hasDatabase && call.receiver != "" && len(first) == 1 && first[0].kind == literal {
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
	for _, argument := range call.arguments() {
		switch argument = p.resolved(argument); {
		case len(argument) == 0:
		case argument[0].is("["):
			words = append(words, splitAtCommas(argument[1:], ";")...)
		case len(argument) > 2 && argument[0].text == "cwd":
			prefix = "cd " + p.path(argument[2:], maxHops) + "; "
		case len(argument) > 3 && argument[1].text == "cwd":
			prefix = "cd " + p.path(splitAtCommas(argument[3:], ";")[0], maxHops) + "; "
		case argument[0].kind == literal:
			words = append(words, argument)
		}
	}
	if len(words) == 1 && len(words[0]) > 0 && words[0][0].kind == literal {
		code := interpolated(words[0][0].text, func(text string) string { return text })
		if len(words[0]) > 1 && !strings.Contains(words[0][1:].Source(), ".split(") {
			code += unknown
		}
		return prefix + code
	}
	for _, word := range words {
		prefix += p.path(word, maxHops) + " "
	}
	return prefix
}
