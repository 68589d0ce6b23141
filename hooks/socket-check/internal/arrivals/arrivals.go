// Package arrivals lists the packages that a tool call would bring onto the machine, and where each
// may come from. It makes no request.
//
// It follows a line command by command. Package installs says what each asks for, package project what
// that comes to in the project's files, and package settings which registries would be asked.
package arrivals

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/files"
	"github.com/rba/rba/hooks/socket-check/internal/installs"
	"github.com/rba/rba/hooks/socket-check/internal/mcp"
	"github.com/rba/rba/hooks/socket-check/internal/pkg"
	"github.com/rba/rba/hooks/socket-check/internal/settings"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/effect"
	"github.com/rba/rba/sdk/shell"
)

// Of returns what the call of a PreToolUse event would fetch.
func Of(e *sdk.Event) (Found, error) {
	l := &line{event: e}
	if strings.HasPrefix(e.ToolName, "mcp__") {
		if write, ok := mcp.WrittenByTool(e.RawToolInput(), l.cwd()); ok {
			l.files.Add(write)
			l.readConfig(write.Path, write.Path, l.projectConfig())
		}
		return l.found, l.err
	}
	call := effect.Of(e)
	l.effects = map[*shell.Command][]*effect.Effect{}
	for _, change := range call.Effects {
		l.effects[change.Command] = append(l.effects[change.Command], change)
	}
	for _, command := range call.Commands {
		l.follow(command)
		l.applyEffectsOf(command)
	}
	l.applyEffectsOf(nil) // a file tool's
	for _, path := range l.configs {
		l.readConfig(path, path, l.projectConfig())
	}
	l.noteUnparsed(call.Unparsed)
	return l.found, cmp.Or(call.Err, l.err)
}

// A line holds what its commands so far have done.
type line struct {
	event *sdk.Event
	found Found
	err   error
	// effects are laid over the files as their commands are reached.
	effects map[*shell.Command][]*effect.Effect
	files   files.View
	// configs are the lists of MCP servers that have been written to.
	configs []string
	// earlier are the commands that may have changed a manager's settings or variables.
	earlier []*shell.Command
	// written are dependencies that a command has put in a manifest, and not yet installed.
	written []pkg.Spec
	// handled holds the keys of packages that a command has installed or removed whatever a manifest says,
	// and linked the names that npm link has offered.
	handled, linked []string
	// synced are the projects that have been read as they now are.
	synced   []sync
	projects int
	// server is the file that the commands at hand come from, if they start an MCP server.
	server string
	depth  int
}

func (l *line) cwd() string { return cmp.Or(l.event.Cwd, l.event.Root()) }

// environment returns the variables as a command would see them: the line's own, or else the session's.
func (l *line) environment(command *shell.Command) func(string) string {
	return func(name string) string {
		if value, ok := command.Getenv(name); ok {
			return value.Text
		}
		return l.event.Getenv(name)
	}
}

func (l *line) follow(command *shell.Command) {
	if l.err != nil {
		return
	}
	if call := installs.Read(command, l.environment(command)); call != nil {
		l.take(call)
	} else {
		l.takeServers(mcp.AddedBy(command), command)
	}
	if settings.MayChange(command) {
		l.earlier = append(l.earlier, command)
	}
}

func (l *line) noteUnparsed(texts []string) {
	for _, text := range texts {
		if manager := installs.ManagerIn(text); manager != "" {
			l.addUnknown(manager + " in a statement that does not parse")
		}
	}
}

func (l *line) addUnknown(text string) { l.found.Unknown = appendNew(l.found.Unknown, text) }
func (l *line) addAddress(text string) { l.found.Addresses = appendNew(l.found.Addresses, text) }

func (l *line) addUnread(path string, err error) {
	l.found.Unread = appendNew(l.found.Unread, Unread{path, err})
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
