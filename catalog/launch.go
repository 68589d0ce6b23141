package catalog

import (
	"encoding/json"
	"maps"
	"strings"

	"github.com/rba/rba/catalog/buildid"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/escapes"
	"github.com/rba/rba/internal/lazy"
)

// The files that rba adds to a built entry.
const (
	LauncherFile = "run"
	RecorderFile = "rba-record"
	BuildIDFile  = buildid.File
	// ArchiveFile holds the source of the Go hooks, in SourceDir, and the files that describe them.
	ArchiveFile = "source.tar.gz"
	SourceDir   = "src"
	// LibexecDir holds the executables that come with an entry.
	LibexecDir = "libexec"
)

// LauncherParts are the files of rba's that a shell reads on a call.
var LauncherParts = []string{LauncherFile, BuildIDFile, RecorderFile, HandlersFile}

// hookKey marks the hook of a handler that cannot go through the launcher, such as an HTTP call.
// The client ignores keys that it does not know.
const hookKey = "x-rba"

// A Launch is a handler that goes through an entry's launcher, in one of these forms:
//
//	set -- "ROOT/run" HOOK,HOOK; . "$1"   Go hooks, as [Merge] registers them
//	sh "ROOT/run" HOOK                    a Go hook
//	sh "ROOT/run" HOOK python3 x.py       a simple command
//	sh "ROOT/run" HOOK sh -c 'a | b'      any other command line
//
// Launcher 1 was also called with the same words in exec form.
type Launch struct {
	// Root is the entry's folder as the command spells it.
	Root string
	// Hook is a hook's name, or those of several Go hooks with commas between.
	Hook string
	// Script is the handler that the launcher runs. A Go hook's has no Command.
	Script claude.Handler
}

// Compiled reports whether the launcher runs the entry's own executable.
func (l Launch) Compiled() bool { return l.Script.Command == "" }

var launchForm = lazy.Regexp(`(?s)^sh "((?:[^"\\]|\\.)+)/run" ([A-Za-z0-9][A-Za-z0-9._,-]*)(?: (.+))?$`)

// ParseLaunch recognises a handler that [Launch.Handler] wrote, or a locating one that stands for such.
func ParseLaunch(h claude.Handler) (Launch, bool) {
	h = Direct(h)
	l := Launch{Script: h}
	if h.Args != nil {
		if h.Command != "sh" || len(h.Args) < 3 || !strings.HasSuffix(h.Args[0], "/"+LauncherFile) {
			return Launch{}, false
		}
		l.Root, l.Hook = strings.TrimSuffix(h.Args[0], "/"+LauncherFile), h.Args[1]
		l.Script.Command, l.Script.Args = h.Args[2], h.Args[3:]
		return l, true
	}
	command := h.Command
	words, hasStart := strings.CutPrefix(command, sourcedStart)
	words, hasEnd := strings.CutSuffix(words, sourcedEnd)
	isSourced := hasStart && hasEnd
	if isSourced {
		command = "sh " + words
	}
	if !strings.HasPrefix(command, `sh "`) {
		return Launch{}, false
	}
	parts := launchForm().FindStringSubmatch(command)
	if parts == nil || (isSourced && parts[3] != "") {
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
// command line that needs a shell of its own. A handler in exec form is only marked with its hook,
// since Windows has no sh on the PATH for it to start.
func (l Launch) Handler(simple bool) claude.Handler {
	h := l.Script
	if h.Type != claude.Command || h.Shell == "powershell" || h.Args != nil {
		return Marked(h, l.Hook)
	}
	if !simple {
		h.Command = shellLine(h.Command)
	}
	h.Command = strings.TrimSpace(`sh "` + l.Root + "/" + LauncherFile + `" ` + l.Hook + " " + h.Command)
	return h
}

const sourcedStart, sourcedEnd = "set -- ", `; . "$1"`

// sourced returns the handler of Go hooks in the form that has the client's own shell read the launcher.
// Starting a second shell would take a fifth of a call's time.
func (l Launch) sourced() claude.Handler {
	h := l.Handler(true)
	h.Command = sourcedStart + strings.TrimPrefix(h.Command, "sh ") + sourcedEnd
	return h
}

func shellLine(line string) string { return "sh -c " + escapes.ForShell(line) }

// HookOf returns the name of the hook that rba registered a handler for, or "" for any other handler.
// For a handler that several hooks share, see [HooksOf].
func HookOf(h claude.Handler) string {
	if l, ok := ParseLaunch(h); ok {
		return l.Hook
	}
	var name string
	_ = json.Unmarshal(h.Other[hookKey], &name) // most handlers have no such key
	return name
}

// HooksOf returns the names of the hooks that rba registered a handler for, and none for any other handler.
func HooksOf(h claude.Handler) []string {
	return strings.FieldsFunc(HookOf(h), func(r rune) bool { return r == ',' })
}

// Marked returns a handler for which [HookOf] gives a name.
func Marked(h claude.Handler, hook string) claude.Handler {
	name, _ := json.Marshal(hook) // a string always marshals
	h.SetOther(hookKey, name)
	return h
}

// Unmarked returns a handler without the mark that [Launch.Handler] may have given it.
func Unmarked(h claude.Handler) claude.Handler { return withoutMember(h, hookKey) }

func withoutMember(h claude.Handler, key string) claude.Handler {
	h.Other = maps.Clone(h.Other)
	delete(h.Other, key)
	return h
}

// RunsGo reports whether a handler starts an entry's Go hooks.
func RunsGo(h claude.Handler) bool {
	l, launched := ParseLaunch(h)
	return launched && l.Compiled()
}
