// Package source follows a handler to its code and says what that code does, executing nothing.
//
// It walks shell, Python, JavaScript and Go as an interpreter would, but takes both sides of every
// branch that it cannot decide, and keeps of each value only what is known of its text and where
// it came from. All four languages yield the same facts, in a [Code], so a rule is written once.
package source

import (
	"io/fs"
	"path"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/sdk"
)

// Limits on the work for one handler. Past them, its [Code] is Partial.
const (
	// MaxFileSize is the size in bytes of the largest script that is parsed, and MaxShellSize of the largest in shell.
	MaxFileSize, MaxShellSize = 1 << 20, 256 << 10
	// MaxSteps is how many expressions and commands are walked, and MaxTotalSteps how many for all handlers of a [Reader].
	MaxSteps, MaxTotalSteps = 50_000, 2_000_000
	// MaxCallDepth is how deeply functions, scripts and imports are followed.
	MaxCallDepth = 24
	// MaxNesting is how deeply statements and expressions are followed, calls included.
	MaxNesting = 1000
	// maxOperators bounds chains of |, && and !, for each link of which the shell parser recurses.
	maxOperators = 20_000
)

// A Handler is a command handler, with what it takes to find its files.
type Handler struct {
	claude.Handler
	Event sdk.EventName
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
func (r *Reader) Read(h Handler) *Code {
	m := newMachine(r, h)
	command := Span{End: len(h.Command)}
	status := m.process(func() *value {
		sh := m.newShell(&unit{text: h.Command}, nil, nil)
		launch, launched := catalog.ParseLaunch(h.Handler)
		switch {
		case launched && launch.Compiled():
			m.runHookPackage(markPlaceholders(launch.Root))
			return number(0)
		case h.Args != nil:
			words := []word{{text(markPlaceholders(h.Command)), command}}
			for i, arg := range h.Args {
				at := Span{Arg: i + 1, End: len(arg)}
				words = append(words, word{text(markPlaceholders(arg)), at})
				if name, ok := strings.CutPrefix(arg, "$"); ok {
					name, _, _ = strings.Cut(name, "/")
					m.getenv(strings.Trim(name, "{}"), at)
				}
			}
			return sh.start(words)
		}
		line := withoutUserConfig(h.Command)
		return m.runShell(&unit{language: POSIX, text: line}, nil, nil)
	})
	if m.cutShort || m.exhausted() {
		m.code.Unseen = true
		m.code.Unread = append(m.code.Unread, Mark{command, "it is too large to follow to its end"})
	}
	r.steps += m.steps
	return m.finish(status)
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

func languageOfShebang(line string) Language {
	for field := range strings.FieldsSeq(strings.TrimPrefix(line, "#!")) {
		if language := languageOfInterpreter(field); language != "" {
			return language
		}
		if path.Base(field) == "uv" {
			return Python
		}
	}
	return ""
}
