package effect

import (
	"cmp"
	"encoding/json"
	"path"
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

// places holds real paths, each looked up when it is first needed.
type places struct {
	project, home string
	temps         []string
	settings      *folderSettings
	// worktrees and scratch are folders that the call makes.
	worktrees, scratch []string
}

// Root returns the real path of the project.
func (c *Call) Root() string {
	if c.places.project == "" {
		c.places.project = c.realPath(c.event.Root())
	}
	return c.places.project
}

// Home returns the real path of the user's home folder, or "" when the environment names none.
func (c *Call) Home() string {
	if c.places.home == "" {
		c.places.home = c.realPath(c.event.Home())
	}
	return c.places.home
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
	switch path = c.spell(path); {
	case c.withinAny(c.places.scratch, path):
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
	for _, made := range c.places.worktrees {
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

func (c *Call) isScratch(path string) bool {
	if job := c.event.Getenv("CLAUDE_JOB_DIR"); job != "" && c.within(c.realPath(job), path) {
		return true
	}
	return slices.ContainsFunc(c.temps(), func(temp string) bool {
		rest, ok := c.below(temp, path)
		if !ok {
			return false
		}
		top, _, _ := strings.Cut(rest, "/")
		if top != "" && (c.within(join(temp, top), c.Root()) || c.within(join(temp, top), c.Home())) {
			return false
		}
		return !c.same(c.parent(c.Root()), temp) || isClaudesScratch(top)
	})
}

func isClaudesScratch(name string) bool {
	user, ok := strings.CutPrefix(name, "claude")
	return ok && strings.Trim(user, "-0123456789") == ""
}

func (c *Call) temps() []string {
	if c.places.temps != nil {
		return c.places.temps
	}
	env := c.event.Getenv
	temps := []string{"/tmp", "/var/tmp", "/dev/shm", env("TMPDIR"), env("TEMP"), env("CLAUDE_CODE_TMPDIR")}
	if c.Windows {
		temps = append(temps, env("TMP"), join(c.Home(), "AppData/Local/Temp"), "C:/Windows/Temp")
	}
	for _, temp := range temps {
		temp = c.realPath(temp)
		if c.isAbsolute(temp) && c.parent(temp) != temp && !c.same(temp, c.Home()) {
			c.places.temps = append(c.places.temps, temp)
		}
	}
	return c.places.temps
}

// isNotes covers plans and memories, but not the settings and transcripts beside them.
func (c *Call) isNotes(name string) bool {
	config := c.spell(c.event.ConfigDir())
	if config == "" {
		return false
	}
	folders := []string{c.realPath(join(config, "plans")), c.realPath(join(config, "agent-memory"))}
	projects := c.realPath(join(config, "projects"))
	if rest, ok := c.below(projects, name); ok {
		project, _, _ := strings.Cut(rest, "/")
		folders = append(folders, join(projects, path.Join(project, "memory")))
	}
	return c.withinAny(folders, name) || c.withinAny(c.folderSettings().memories, name)
}

var cacheFolders = []string{
	".cache", ".npm", ".pnpm-store", ".local/share/pnpm/store", ".yarn/cache", ".yarn/berry/cache", ".bun/install/cache",
	".node-gyp", ".gradle/caches", ".m2/repository", ".ivy2/cache", ".cargo/registry", ".cargo/git", "go/pkg",
	".nuget/packages", ".composer/cache", ".pub-cache", ".ccache", ".terraform.d/plugin-cache", "Library/Caches",
	"Library/pnpm/store", "Library/Developer/Xcode/DerivedData", "AppData/Local/npm-cache", "AppData/Roaming/npm-cache",
	"AppData/Local/pnpm/store", "AppData/Local/pnpm-cache", "AppData/Local/Yarn/Cache", "AppData/Local/node-gyp",
	"AppData/Local/pip/Cache", "AppData/Local/uv/cache", "AppData/Local/go-build", "AppData/Local/NuGet/v3-cache",
	"AppData/Local/ms-playwright", "AppData/Local/Pub/Cache",
}

func (c *Call) isCache(path string) bool {
	rest, ok := c.below(c.Home(), path)
	return ok && c.withinAny(cacheFolders, rest)
}

// folderSettings are the folders that Claude Code's settings open.
type folderSettings struct{ added, memories []string }

func (c *Call) folderSettings() *folderSettings {
	if c.places.settings != nil {
		return c.places.settings
	}
	files := []string{join(c.event.ConfigDir(), "settings.json"), join(c.Root(), ".claude/settings.local.json")}
	// What a repository commits cannot loosen a guard that the user installed for themselves.
	if !c.event.InstalledForUser() {
		files = append(files, join(c.Root(), ".claude/settings.json"))
	}
	found := &folderSettings{}
	for _, file := range files {
		var settings struct {
			AutoMemoryDirectory string `json:"autoMemoryDirectory"`
			Permissions         struct {
				AdditionalDirectories []string `json:"additionalDirectories"`
			} `json:"permissions"`
		}
		// Claude Code takes no folders from a file that is missing or broken either.
		text, _ := readSmallFile(file)
		if json.Unmarshal([]byte(text), &settings) != nil {
			continue
		}
		for _, folder := range settings.Permissions.AdditionalDirectories {
			found.added = append(found.added, c.Resolve(folder))
		}
		if settings.AutoMemoryDirectory != "" {
			found.memories = append(found.memories, c.Resolve(settings.AutoMemoryDirectory))
		}
	}
	c.places.settings = found
	return found
}
