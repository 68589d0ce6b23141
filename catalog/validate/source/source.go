package source

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/sdk"
)

// Limits on the work for one handler. Past them, its [Code] is Partial.
const (
	// MaxFileSize is the size in bytes of the largest script that is parsed, and MaxShellSize that for shell.
	MaxFileSize, MaxShellSize = 1 << 20, 256 << 10
	// MaxSteps is how many expressions and commands are walked, and MaxTotalSteps how many for all
	// handlers of a [Reader].
	MaxSteps, MaxTotalSteps = 50_000, 2_000_000
	// MaxCallDepth is how deeply functions, scripts and imports are followed.
	MaxCallDepth = 24
	// MaxNesting is how deeply statements and expressions are followed, calls included.
	MaxNesting = 1000
	// maxOperators bounds chains of |, && and !, for each link of which the shell parser recurses.
	maxOperators = 20_000
)

// A Target is a command handler to read, with what it takes to find its files.
type Target struct {
	claude.Handler
	Event sdk.EventName
	// Tools are those that its matcher lets through, or nil if it does not name them one by one.
	Tools []string
	// Unset reports whether a variable is one that the handler will not find in its environment.
	Unset func(name string) bool
	// Locate returns the name in the file system of a path such as ${CLAUDE_PLUGIN_ROOT}/x.sh.
	Locate func(spelled string) (name string, ok bool)
	// Root is the folder, spelled in the same way, that a relative path was presumably meant to start at.
	Root string
}

// A Reader reads handlers whose files are in one file system, and parses each file once.
type Reader struct {
	FS fs.FS
	// ReadFile returns the content of a file of FS.
	ReadFile func(name string) ([]byte, error)

	units map[unitKey]*unit
	steps int
}

// Read returns what a handler's code does.
func (r *Reader) Read(h Target) *Code {
	if r.units == nil {
		r.units = map[unitKey]*unit{}
	}
	actual := newMachine(r, h)
	code := actual.walk()
	if len(code.Absent) == 0 {
		return code
	}
	// A second walk, on which the absent inputs arrive, shows what their absence costs.
	supposed := newMachine(r, h)
	supposed.assumesInputs, supposed.code.Absent = true, slices.Clone(code.Absent)
	supposedCode := supposed.walk()
	if !code.Unseen && !code.Delegates {
		const anything = wrote | ran | checked | answered
		code.Disarmed = supposedCode.refusesOnMatch() && !actual.all.did(refused) && !code.refusesOnMatch()
		code.Idle = supposed.all.did(anything) && !actual.all.did(anything)
	}
	code.DoesAsMuch = actual.counts.deeds >= supposed.counts.deeds && len(code.Prints) >= len(supposedCode.Prints)
	code.GivesUpLess = actual.counts.exits < supposed.counts.exits
	return code
}

// refusesOnMatch reports whether the code refuses, or tries to, because of something in the event.
func (c *Code) refusesOnMatch() bool {
	return slices.ContainsFunc(c.Prints, func(p *Print) bool { return p.Denies() || p.Asks() }) ||
		slices.ContainsFunc(c.Exits, func(e Exit) bool { return e.Code > 0 && e.IsVerdict() && e.Cause != Always })
}

// walk follows the handler to its end, and returns the facts.
func (m *machine) walk() *Code {
	status := m.process(m.runHandler)
	if m.cutShort || m.exhausted() {
		m.code.Unseen = true
		m.code.Unread = append(m.code.Unread, Mark{m.commandSpan(), "it is too large to follow to its end"})
	}
	m.reader.steps += m.steps
	return m.finish(status)
}

func (m *machine) commandSpan() Span { return Span{End: len(m.handler.Command)} }

func (m *machine) runHandler() *value {
	h := m.handler
	if launch, launched := catalog.ParseLaunch(h.Handler); launched && launch.Compiled() {
		m.runHookPackage(markPlaceholders(launch.Root))
		return number(0)
	}
	if h.Args == nil {
		return m.runShell(&unit{language: POSIX, text: withoutUserConfig(h.Command)}, nil, nil)
	}
	var words []word
	for i, arg := range append([]string{h.Command}, h.Args...) {
		w := word{text(markPlaceholders(arg)), Span{Arg: i, End: len(arg)}}
		if name, isVariable := strings.CutPrefix(arg, "$"); isVariable {
			name, _, _ = strings.Cut(name, "/")
			m.use(m.getenv(strings.Trim(name, "{}"), w.at))
		}
		words = append(words, w)
	}
	return m.newShell(&unit{text: h.Command}, nil, nil).start(words)
}

// withoutUserConfig respells ${user_config.x}, which is the client's syntax, as a variable of the same length.
func withoutUserConfig(line string) string {
	return strings.ReplaceAll(line, "${user_config.", "${user_config_")
}

// A Language is what a piece of code is written in.
type Language string

// The languages that are read.
const (
	// POSIX is shell that /bin/sh runs, which is dash on many systems.
	POSIX      Language = "sh"
	Bash       Language = "bash"
	Python     Language = "Python"
	JavaScript Language = "JavaScript"
	Go         Language = "Go"
)

// IsShell reports whether the language is either kind of shell.
func (l Language) IsShell() bool { return l == POSIX || l == Bash }

// LanguageOfFile goes by a file's extension, and returns "" for one that it does not know.
func LanguageOfFile(name string) Language {
	switch path.Ext(name) {
	case ".sh", ".bash":
		return Bash
	case ".py":
		return Python
	case ".js", ".mjs", ".cjs", ".ts", ".mts", ".cts":
		return JavaScript
	case ".go":
		return Go
	}
	return ""
}

func languageOfInterpreter(program string) Language {
	switch strings.TrimRight(strings.TrimSuffix(path.Base(program), ".exe"), "0123456789.") {
	case "sh", "dash":
		return POSIX
	case "bash":
		return Bash
	case "python", "py", "pypy":
		return Python
	case "node", "nodejs", "bun", "deno", "tsx", "ts-node":
		return JavaScript
	}
	return ""
}

// interpreterOf returns the interpreter that a #! line names, or "" if it is none that is read.
func interpreterOf(shebang string) string {
	for field := range strings.FieldsSeq(strings.TrimPrefix(shebang, "#!")) {
		if languageOfInterpreter(field) != "" {
			return path.Base(field)
		}
		if path.Base(field) == "uv" {
			return "python3"
		}
	}
	return ""
}
