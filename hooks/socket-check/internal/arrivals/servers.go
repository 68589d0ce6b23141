package arrivals

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/files"
	"github.com/rba/rba/hooks/socket-check/internal/mcp"
	"github.com/rba/rba/sdk/shell"
)

// takeServers follows the MCP servers that a command gives an agent.
func (l *line) takeServers(added mcp.Added, command *shell.Command) {
	if added.Line != "" {
		l.startServer(added.Line, "")
	}
	for _, config := range added.Configs {
		switch text, err := textOf(config, l.files); {
		case strings.HasPrefix(strings.TrimSpace(text), "{"):
			servers, parseErr := mcp.Servers("", text, l.event.Getenv)
			if err != nil && parseErr != nil {
				l.addUnknown(config.Text)
			}
			for _, server := range servers {
				l.startServer(server, "")
			}
		case err != nil:
			l.addUnknown(config.Text)
		case text != "":
			l.readConfig(filepath.FromSlash(command.Path(config).Text), l.projectConfig())
		}
	}
}

// readConfig follows a file's servers, but for what those in some other files already fetch.
func (l *line) readConfig(path string, others ...string) {
	text, err := l.files.Read(path)
	// A file that does not parse starts nothing, and all its servers are new to the edit that mends it.
	// A gap in one that does parse lies inside a string, such as a token, and is judged where it stands.
	servers, parseErr := mcp.Servers(path, text, l.event.Getenv)
	isUnderstood := text != "" && parseErr == nil
	if err != nil && !isUnderstood && !errors.Is(err, fs.ErrNotExist) {
		l.addUnread(path, err)
	}
	var known []string
	for _, other := range others {
		text, _ := files.View{}.Read(other)
		listed, _ := mcp.Servers(other, text, l.event.Getenv)
		known = append(known, listed...)
	}
	changed := slices.DeleteFunc(servers, func(server string) bool { return slices.Contains(known, server) })
	if len(changed) > 0 {
		l.found.add(l.fetchedBy(changed, path), l.fetchedBy(known, ""))
	}
}

// fetchedBy returns what servers would fetch, without adding it to what is found.
func (l *line) fetchedBy(servers []string, file string) Found {
	trial := &line{event: l.event, files: l.files, depth: l.depth}
	for _, server := range servers {
		trial.startServer(server, file)
	}
	l.err = cmp.Or(l.err, trial.err)
	return trial.found
}

// maxServerDepth is how often a server's command may itself add a server.
const maxServerDepth = 3

// startServer follows a server's command as the agent would run it, from the project's root.
func (l *line) startServer(command, file string) {
	if l.depth == maxServerDepth {
		l.addUnknown(command)
		return
	}
	start := shell.Start{Dir: filepath.ToSlash(l.event.Root()), Home: filepath.ToSlash(l.event.Home())}
	script, err := shell.Parse(command, start)
	l.err = cmp.Or(l.err, err)
	outer := l.server
	l.server, l.depth = file, l.depth+1
	for _, c := range script.Commands {
		l.follow(c)
	}
	l.server, l.depth = outer, l.depth-1
	l.noteUnparsed(script.Unparsed)
}
