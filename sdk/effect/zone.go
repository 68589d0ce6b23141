package effect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rba/rba/sdk"
)

// A Zone is the kind of place that a path is in.
type Zone int

const (
	// Outside is any place on this machine that is none of the others.
	Outside Zone = iota
	// Project is the project, in any worktree of its repository, even one that the call makes.
	Project
	// Added is a folder in permissions.additionalDirectories.
	Added
	// Scratch is a temp directory, what mktemp makes, or the folder of a background job. The
	// project's neighbours are not scratch, even in a temp directory.
	Scratch
	// Notes are the agent's folders for plans and memories.
	Notes
	// Cache is where a tool keeps what it can download or build again, such as ~/.cache.
	Cache
	// Remote is another host or a container.
	Remote
)

var zoneNames = [...]string{"outside", "project", "added", "scratch", "notes", "cache", "remote"}

func (z Zone) String() string { return zoneNames[z] }

// knownFolders holds real paths, each looked up when it is first needed.
type knownFolders struct {
	project, home string
	temps         []string
	settings      *folderSettings
	// worktrees and scratch are folders that the call makes.
	worktrees, scratch []string
}

// Root returns the real path of the project.
func (c *Call) Root() string {
	if c.folders.project == "" {
		c.folders.project = c.realPath(c.event.Root())
	}
	return c.folders.project
}

// Home returns the real path of the user's home folder, or "" when the environment names none.
func (c *Call) Home() string {
	if c.folders.home == "" {
		c.folders.home = c.realPath(c.event.Home())
	}
	return c.folders.home
}

// Resolve returns the real path of one that a user wrote: absolute, from ~, or from the project.
func (c *Call) Resolve(written string) string {
	if written == "~" || strings.HasPrefix(c.spell(written), "~/") {
		written = c.Home() + written[1:]
	}
	return c.realPath(c.clean(c.absolute(c.Root(), written)))
}

// Name returns a path from the project's root, or else from ~: the form for globs and messages.
// In another worktree it starts at that one's root.
func (c *Call) Name(path string) string {
	path = c.clean(path)
	for _, root := range []string{c.Root(), c.clean(c.event.Root())} {
		if rest, ok := c.below(root, path); ok {
			return cmp.Or(rest, ".")
		}
	}
	if rest, ok := c.below(c.worktreeOf(path), path); ok && rest != "" {
		return rest
	}
	for _, home := range []string{c.Home(), c.spell(c.event.Home())} {
		if rest, ok := c.below(home, path); ok {
			return join("~", rest)
		}
	}
	return path
}

// Zone tells where a real path on this machine lies. Settings are read last, since few paths get that far.
func (c *Call) Zone(path string) Zone {
	path = c.spell(path)
	switch {
	case c.withinAny(c.folders.scratch, path):
		return Scratch
	case c.within(c.Root(), path), c.worktreeOf(path) != "":
		return Project
	case c.isScratch(path):
		return Scratch
	case c.isNotes(path), c.isAgentsNotes(path):
		return Notes
	case c.withinAny(c.folderSettings().added, path):
		return Added
	case c.isCache(path):
		return Cache
	}
	return Outside
}

func (c *Call) withinAny(folders []string, path string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return c.within(folder, path) })
}

// worktreeOf returns the project's folder in the other worktree that holds a path, or "".
func (c *Call) worktreeOf(path string) string {
	for _, made := range c.folders.worktrees {
		if c.within(made, path) {
			return made
		}
	}
	other, ok := sdk.FindRepository(path)
	if !ok {
		return ""
	}
	own, ok := sdk.FindRepository(c.Root())
	folder, _ := c.below(c.spell(own.Root), c.Root()) // the project may be a folder of its repository
	if project := join(c.spell(other.Root), folder); ok && other.SharesHistory(own) && c.within(project, path) {
		return project
	}
	return ""
}
