package source

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// start walks a program with its arguments, and returns its status.
func (sh *shell) start(words []word) *value {
	if len(words) == 0 || !sh.enter() {
		return number(0)
	}
	defer sh.leave()
	program := words[0].first().asText()
	name := path.Base(program)
	isSystem := name == program || strings.HasPrefix(program, "/") && strings.HasSuffix(path.Dir(program), "/bin") && !IsPersonal(program)
	if language := languageOfInterpreter(name); language != "" {
		if !isSystem {
			sh.script(words[0], Named, "")
		}
		return sh.interpret(language, words)
	}
	if !isSystem || name == program && sh.hasOwn(name) {
		return sh.execute(words)
	}
	if inner := sh.unwrap(name, words); inner != nil {
		exported := sh.exported
		sh.exported = maps.Clone(exported)
		defer func() { sh.exported = exported }()
		for ; len(inner) > 0 && strings.Contains(inner[0].text, "=") && name == "env"; inner = inner[1:] {
			key, _, _ := strings.Cut(inner[0].text, "=")
			sh.exported[key] = derived(inner[0].value)
		}
		return sh.start(inner)
	}
	return sh.utility(name, words)
}

// unwrap returns the command that a program such as env or timeout runs, or nil.
func (sh *shell) unwrap(name string, words []word) []word {
	switch name {
	case "command":
		if hasFlag(words, "vV") {
			return nil
		}
		return fromOperand(words[1:])
	case "env", "nohup", "nice", "setsid", "stdbuf", "sudo", "time", "npx", "bunx":
		return fromOperand(words[1:], "-u", "-n", "-p", "--package")
	case "timeout", "gtimeout":
		if rest := fromOperand(words[1:], "-s", "-k"); len(rest) > 1 {
			sh.limited = true
			return rest[1:]
		}
	case "uv", "poetry", "pipenv":
		if len(words) < 3 || words[1].text != "run" {
			return nil
		}
		rest := fromOperand(words[2:], "--with", "--python", "-p", "--project", "--directory", "--env-file", "--extra", "--group")
		if len(rest) > 0 && LanguageOfFile(rest[0].text) == Python {
			return append([]word{{text("python"), words[0].at}}, rest...)
		}
		return rest
	}
	return nil
}

// fromOperand skips options, of which the given ones take a value. It returns nil if nothing is left.
func fromOperand(args []word, valued ...string) []word {
	for i := 0; i < len(args); i++ {
		if slices.Contains(valued, args[i].text) {
			i++
		} else if !strings.HasPrefix(args[i].text, "-") || args[i].text == "-" {
			return args[i:]
		}
	}
	return nil
}

// operands returns the arguments that are not options or their values.
func operands(args []word, valued ...string) (list []word) {
	for args = fromOperand(args, valued...); args != nil; args = fromOperand(args[1:], valued...) {
		list = append(list, args[0])
	}
	return list
}

// hasFlag reports whether any of some short options is given, alone or in a cluster, or any long one.
func hasFlag(words []word, short string, long ...string) bool {
	return slices.ContainsFunc(words[1:], func(w word) bool {
		if name, _, _ := strings.Cut(w.text, "="); strings.HasPrefix(name, "--") {
			return slices.Contains(long, name)
		}
		return strings.HasPrefix(w.text, "-") && strings.ContainsAny(w.text, short)
	})
}
