package snippet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rba/rba/internal/escapes"
)

// AsShell returns shell commands that would do what the code does to files, databases and shells.
// It is given the interpreter's arguments too, among which may be files.
func AsShell(code string, language Language, args []string) []string {
	return newProgram(code, language).asShell(code, args)
}

// FileAsShell is like [AsShell] for code that is run from a file, given by its whole path, with some arguments.
func FileAsShell(code string, language Language, file string, args []string) []string {
	p := newProgram(code, language)
	p.file, p.args = file, args
	return p.asShell(code, nil)
}

func newProgram(code string, language Language) program {
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(code, word) })
	}
	p := program{
		language:    language,
		variables:   map[string]Expression{},
		spawns:      has("child_process"),
		rimraf:      has("rimraf"),
		hasDatabase: !has(":memory:"),
		prints:      has("print", "console.", "stdout", "puts", "echo", "readfile"),
	}
	for _, module := range []string{"os", "shutil", "subprocess"} {
		if has("from " + module + " import") {
			p.imported = append(p.imported, module)
		}
	}
	return p
}

func (p program) asShell(code string, args []string) []string {
	var commands []string
	computesPaths := false
	tokens := tokenize(code, p.language)
	for i := range tokens { // a loop's variable may be used first, as in [remove(f) for f in files]
		if name, values, ok := loopAt(tokens, i); ok && p.variables[name] == nil {
			p.variables[name] = values
		}
	}
	for i, t := range tokens {
		if name, values, ok := loopAt(tokens, i); ok {
			p.variables[name] = values
		} else if isAssignment(tokens, i) {
			p.variables[t.text] = splitAtCommas(tokens[i+2:], ";\n")[0]
		} else if command := p.commandAt(tokens, i); command == overwritesSomething {
			computesPaths = true
		} else if command != "" {
			commands = append(commands, command)
		}
	}
	if computesPaths {
		commands = append(commands, overwritesMentioned(tokens, args))
	}
	return commands
}

type program struct {
	language                            Language
	variables                           map[string]Expression
	spawns, hasDatabase, rimraf, prints bool
	// imported are Python's modules whose functions may be called without their name.
	imported []string
	// file and args are set for a program on the disk.
	file string
	args []string
}

// loopAt reads "name in values" and "name of values" after a for.
func loopAt(tokens []token, i int) (name string, values Expression, ok bool) {
	if i == 0 || i+2 >= len(tokens) || !slices.Contains([]string{"for", "const", "let", "var"}, tokens[i-1].text) {
		return "", nil, false
	}
	for next := i + 1; next < min(i+6, len(tokens)-1); next++ { // for folder, _, names in os.walk(top)
		if t := tokens[next]; t.kind == identifier && (t.text == "in" || t.text == "of") {
			return tokens[i].text, splitAtCommas(tokens[next+1:], ":\n")[0], tokens[i].kind == identifier
		} else if t.kind != identifier && !t.is(",") {
			break
		}
	}
	return "", nil, false
}

func isAssignment(tokens []token, i int) bool {
	if tokens[i].kind != identifier || i+2 >= len(tokens) || !tokens[i+1].is("=") || tokens[i+2].is("=>~") {
		return false
	}
	return i == 0 || !tokens[i-1].is("(,")
}

func (p program) commandAt(tokens []token, i int) string {
	if tokens[i].kind == backticks {
		return inOwnShell(tokens[i].text)
	}
	call, ok := callAt(tokens, i, p.language)
	if !ok {
		return ""
	}
	if call.Name == "chdir" {
		return "cd " + p.path(call.Argument(0), maxHops) + " || exit"
	}
	return cmp.Or(p.onFiles(call), inOwnShell(p.onPrograms(call)))
}

// inOwnShell keeps a stray quote in one command from swallowing the next.
func inOwnShell(command string) string {
	if command == "" {
		return ""
	}
	return "sh -c " + escapes.ForShell(command)
}

// onPrograms returns the command that a call starts, or that would do the same to a database.
func (p program) onPrograms(call Call) string {
	switch call.Name {
	case "sync":
		if call.receiver == "rimraf" || (call.receiver == ")" && p.rimraf) {
			return "rm -r " + p.path(call.Argument(0), maxHops)
		}
	case "flushall", "flushdb", "flushAll", "flushDb":
		return "redis-cli " + call.Name
	case "system", "popen", "shell_exec", "passthru", "execSync", "execFileSync", "spawnSync":
		return p.command(call)
	case "run", "call", "check_call", "check_output", "Popen", "getoutput":
		isImported := call.receiver == "" && slices.Contains(p.imported, "subprocess")
		if isImported || call.receiver == "subprocess" || call.receiver == "sp" {
			return p.command(call)
		}
	case "exec", "execFile", "spawn":
		ofChildProcess := p.spawns && slices.Contains([]string{"", ")", "cp", "child_process"}, call.receiver)
		if p.language == Ruby || ofChildProcess {
			return p.command(call)
		}
		fallthrough
	case "execute", "executescript", "query", "$executeRawUnsafe":
		first := p.resolved(call.Argument(0))
		if p.hasDatabase && call.receiver != "" && len(first) == 1 && first[0].kind == literal {
			return "psql -c " + escapes.ForShell(first[0].text)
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
		argument = p.resolved(argument)
		switch {
		case len(argument) == 0:
		case argument[0].is("["):
			words = append(words, splitAtCommas(argument[1:], ";")...)
		case len(argument) > 2 && argument[0].text == "cwd":
			prefix = "cd " + p.path(argument[2:], maxHops) + " || exit; "
		case len(argument) > 3 && argument[1].text == "cwd":
			prefix = "cd " + p.path(splitAtCommas(argument[3:], ";")[0], maxHops) + " || exit; "
		case argument[0].kind == literal:
			words = append(words, argument)
		}
	}
	if len(words) == 1 && len(words[0]) > 0 && words[0][0].kind == literal {
		code := p.interpolated(words[0][0].text, maxHops, func(text string) string { return text })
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
