package catalog

import (
	"encoding/json"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/lazy"
)

// The files that rba adds to a built entry.
const (
	LauncherFile = "run"
	BuildIDFile  = "build-id"
	SourceDir    = "src"
	LibexecDir   = "libexec"
)

// hookKey marks the hook of a handler that cannot go through the launcher, such as an HTTP call.
// The client ignores keys that it does not know.
const hookKey = "x-rba"

// A Launch is a handler that goes through an entry's launcher, in one of these forms:
//
//	sh "ROOT/run" HOOK                    a Go hook
//	sh "ROOT/run" HOOK python3 x.py       a simple command
//	sh "ROOT/run" HOOK sh -c 'a | b'      any other command line
//
// or with the same words in exec form.
type Launch struct {
	// Root is the entry's folder as the command spells it.
	Root string
	Hook string
	// Script is the handler that the launcher runs. A Go hook's has no Command.
	Script claude.Handler
}

// Compiled reports whether the launcher runs the entry's own executable.
func (l Launch) Compiled() bool { return l.Script.Command == "" }

var launchForm = lazy.Regexp(`(?s)^sh "((?:[^"\\]|\\.)+)/run" ([A-Za-z0-9][A-Za-z0-9._-]*)(?: (.+))?$`)

// ParseLaunch recognises a handler that [Launch.Handler] wrote.
func ParseLaunch(h claude.Handler) (Launch, bool) {
	l := Launch{Script: h}
	if h.Args != nil {
		if h.Command != "sh" || len(h.Args) < 3 || !strings.HasSuffix(h.Args[0], "/"+LauncherFile) {
			return Launch{}, false
		}
		l.Root, l.Hook = strings.TrimSuffix(h.Args[0], "/"+LauncherFile), h.Args[1]
		l.Script.Command, l.Script.Args = h.Args[2], h.Args[3:]
		return l, true
	}
	if !strings.HasPrefix(h.Command, `sh "`) {
		return Launch{}, false
	}
	parts := launchForm().FindStringSubmatch(h.Command)
	if parts == nil {
		return Launch{}, false
	}
	l.Root, l.Hook, l.Script.Command = parts[1], parts[2], parts[3]
	if quoted, ok := strings.CutPrefix(parts[3], "sh -c '"); ok && strings.HasSuffix(quoted, "'") {
		if line := strings.ReplaceAll(quoted[:len(quoted)-1], `'\''`, "'"); shellLine(line) == parts[3] {
			l.Script.Command = line
		}
	}
	return l, true
}

// Handler returns the handler that launches the script. Where simple is false, the script is a
// command line that needs a shell of its own.
func (l Launch) Handler(simple bool) claude.Handler {
	h := l.Script
	switch {
	case h.Type != claude.Command || h.Shell == "powershell":
		name, _ := json.Marshal(l.Hook) // a string always marshals
		h.SetOther(hookKey, name)
	case h.Args != nil:
		h.Command, h.Args = "sh", append([]string{l.Root + "/" + LauncherFile, l.Hook, h.Command}, h.Args...)
	default:
		if !simple {
			h.Command = shellLine(h.Command)
		}
		h.Command = strings.TrimSpace(`sh "` + l.Root + "/" + LauncherFile + `" ` + l.Hook + " " + h.Command)
	}
	return h
}

func shellLine(line string) string { return "sh -c '" + strings.ReplaceAll(line, "'", `'\''`) + "'" }

// HookOf returns the name of the hook that rba registered a handler for, or "" for any other handler.
func HookOf(h claude.Handler) string {
	if l, ok := ParseLaunch(h); ok {
		return l.Hook
	}
	var name string
	_ = json.Unmarshal(h.Other[hookKey], &name) // most handlers have no such key
	return name
}
