package catalog

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/lazy"
	"github.com/rba/rba/internal/places"
)

// A session that starts in a subfolder does not load the project's settings, so a project's handlers are
// copied to files that it does load. The client runs several copies once only if their commands are the same.
//
// A locating handler therefore has a command that holds in every folder and on every branch. It looks upwards
// for its entry's HandlersFile and passes that a key. The file, which is committed, says what the key runs.

// HandlersFile, in the folder of a project's entry, has the commands of its locating handlers.
const HandlersFile = places.Handlers

// RunsKey is the member in which a locating handler shows that command, for people and for rba.
const RunsKey = "x-rba-runs"

// ProjectEntriesPrefix starts the folder of each entry of a project, as a command spells it.
const ProjectEntriesPrefix = claude.ProjectDir + "/" + places.ProjectEntries + "/"

// locator is the middle of the command. It stops at the top of the worktree. A missing file fails the handler only
// where the project's settings call for it, so that a branch without the entry is not blocked. It is cat that fails,
// since dash would exit with 2, and so block every prompt and keep Claude from stopping.
const locator = `until [ -f "$d/$f" ] || [ -e "$d/.git" ] || [ "$d" = "${d%[/\\]*}" ]; do d=${d%[/\\]*}; done; ` +
	`[ -f "$d/$f" ] || { grep -qs "$f" "${d:-.}/.claude/settings.json" && exec cat "$d/$f"; exec cat >/dev/null; }`

// A Locating is a locating handler, taken apart.
type Locating struct {
	Entry, Key string
	// Runs is the command that the key stood for when the handler was written.
	Runs string
}

// File returns the path of the entry's [HandlersFile] from the project.
func (l Locating) File() string { return path.Join(places.ProjectEntries, l.Entry, HandlersFile) }

func (l Locating) command() string {
	return "d=$CLAUDE_PROJECT_DIR f=" + l.File() + "; " + locator + "; set -- " + l.Key + `; . "$d/$f"`
}

var locatingForm = lazy.Regexp(`^\S+ f=\.claude/hooks/([\w.-]+)/.*; set -- ([\w.-]+); \. \S+$`)

// ParseLocating recognises a handler that [Locate] wrote.
func ParseLocating(h claude.Handler) (Locating, bool) {
	if !strings.Contains(h.Command, locator) {
		return Locating{}, false
	}
	parts := locatingForm().FindStringSubmatch(h.Command)
	if parts == nil {
		return Locating{}, false
	}
	l := Locating{Entry: parts[1], Key: parts[2], Runs: ShownCommand(h)}
	return l, l.command() == h.Command
}

// ShownCommand returns what a locating handler says that it runs, even if its own command has been edited.
func ShownCommand(h claude.Handler) (command string) {
	_ = json.Unmarshal(h.Other[RunsKey], &command) // most handlers have no such member
	return command
}

// Direct returns the handler that a locating one stands for, and any other as it is.
func Direct(h claude.Handler) claude.Handler {
	if l, ok := ParseLocating(h); ok && l.Runs != "" {
		h = withoutMember(h, RunsKey)
		h.Command = l.Runs
	}
	return h
}

// Current returns a locating handler with the command that it now runs in a session that starts in a folder, and the
// project in which it finds that. It reports false for a copy that does nothing there.
func Current(h claude.Handler, start string) (current claude.Handler, project string, acts bool) {
	l, isLocating := ParseLocating(h)
	if !isLocating {
		return h, start, true
	}
	project, text, found := l.find(start)
	if !found || (l.isBelowOnly() && project == start) {
		return h, "", false
	}
	before, after := l.aroundCommand()
	_, rest, hasKey := strings.Cut(text, "\n"+before)
	if !hasKey {
		return h, "", false
	}
	l.Runs, _, _ = strings.Cut(rest, after)
	return l.handler(h), project, true
}

// find does what the handler's command does to find its file.
func (l Locating) find(start string) (project, text string, found bool) {
	for dir := start; ; dir = filepath.Dir(dir) {
		if data, err := ReadPath(filepath.Join(dir, filepath.FromSlash(l.File()))); err == nil {
			return dir, string(data), true
		}
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil || dir == filepath.Dir(dir) {
			return "", "", false
		}
	}
}

// Locate turns the merged handlers of a project's entry into locating ones. Those that do not go through its
// launcher stay as they are.
//
// Locks record handlers as they were before, so what this returns for them must never change.
func Locate(merged []claude.Registration) []claude.Registration { return locate(merged, "") }

func locate(merged []claude.Registration, keySuffix string) []claude.Registration {
	located, sharing := slices.Clone(merged), sharingKeys(merged)
	commands := map[string][]string{}
	for i, r := range merged {
		launch, _ := ParseLaunch(r.Handler)
		entry, inProject := strings.CutPrefix(launch.Root, ProjectEntriesPrefix)
		if !inProject || r.Handler.Args != nil {
			continue
		}
		key := sharedKey(r, launch, sharing[i])
		if sharing[i] == "" {
			key = ownKey(r, merged)
		}
		if !slices.Contains(commands[key], r.Handler.Command) {
			commands[key] = append(commands[key], r.Handler.Command)
		}
		if n := slices.Index(commands[key], r.Handler.Command); n > 0 {
			key = fmt.Sprintf("%s.%d", key, n+1)
		}
		located[i].Handler = Locating{Entry: entry, Key: key + keySuffix, Runs: r.Handler.Command}.handler(r.Handler)
	}
	return located
}

func (l Locating) handler(direct claude.Handler) claude.Handler {
	setText(&direct, RunsKey, l.Runs)
	direct.Command = l.command()
	return direct
}

// sharedKey names a handler that Go hooks can share. It does not depend on which of them do, nor on their tools,
// since the runner picks the hooks for each tool.
func sharedKey(r claude.Registration, launch Launch, sharing string) string {
	usual := Launch{Root: launch.Root, Hook: launch.Hook, Script: claude.Handler{Type: claude.Command}}
	if sharing == sharingKey(claude.Registration{Event: r.Event, Handler: usual.Handler(true)}) {
		return string(r.Event)
	}
	return string(r.Event) + "." + checksum([]byte(sharing))
}

// ownKey names the handler of one hook by all that the client decides on. So an outdated copy runs the hook's
// present command if it fires at the same times, and otherwise nothing.
func ownKey(r claude.Registration, all []claude.Registration) string {
	var same []claude.Registration
	for _, other := range all {
		if other.Event == r.Event && other.Handler.Command == r.Handler.Command {
			other.Handler.Command = ""
			same = append(same, other)
		}
	}
	text, _ := json.Marshal(same) // they were read from JSON
	return HookOf(r.Handler) + "." + checksum(text)
}

// checksum is in decimal, since spelling checkers take a short one in hex for a word.
func checksum(data []byte) string { return fmt.Sprint(crc32.ChecksumIEEE(data)) }

// LocateBelow returns locating handlers for the scripts that a project's own settings start in exec form, given
// as command lines. The client cannot take the two forms for one, so these do nothing at the root.
func LocateBelow(entry string, scripts []claude.Registration) []claude.Registration {
	launched := slices.Clone(scripts)
	for i, r := range scripts {
		launch := Launch{Root: ProjectEntriesPrefix + entry, Hook: HookOf(r.Handler), Script: Unmarked(r.Handler)}
		launched[i].Handler = launch.Handler(true)
	}
	return locate(launched, belowSuffix)
}

const belowSuffix = ".below"

// isBelowOnly reports whether the handler comes from [LocateBelow].
func (l Locating) isBelowOnly() bool { return strings.HasSuffix(l.Key, belowSuffix) }
