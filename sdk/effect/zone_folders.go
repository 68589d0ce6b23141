package effect

import (
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/internal/agents"
)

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
	if c.folders.temps != nil {
		return c.folders.temps
	}
	env := c.event.Getenv
	temps := []string{"/tmp", "/var/tmp", "/dev/shm", env("TMPDIR"), env("TEMP"), env("CLAUDE_CODE_TMPDIR")}
	if c.Windows {
		temps = append(temps, env("TMP"), join(c.Home(), "AppData/Local/Temp"), "C:/Windows/Temp")
	}
	for _, temp := range temps {
		temp = c.realPath(temp)
		if c.isAbsolute(temp) && c.parent(temp) != temp && !c.same(temp, c.Home()) {
			c.folders.temps = append(c.folders.temps, temp)
		}
	}
	return c.folders.temps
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

// isAgentsNotes covers the plans, memories and temporary files of the agent that makes the call.
func (c *Call) isAgentsNotes(name string) bool {
	a := agents.Named(c.event.Agent())
	if a == nil {
		return false
	}
	folder := a.UserFolder(c.event.Home(), c.event.Getenv)
	rest, ok := c.below(c.realPath(folder), name)
	if folder == "" || !ok {
		return false
	}
	names := strings.Split(rest, "/")
	for _, pattern := range a.Notes {
		depth := min(len(names), strings.Count(pattern, "/")+1)
		if matched, _ := path.Match(pattern, strings.Join(names[:depth], "/")); matched {
			return true
		}
	}
	return false
}
