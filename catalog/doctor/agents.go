package doctor

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/agenthooks"
	"github.com/rba/rba/catalog/install"
	"github.com/rba/rba/catalog/validate"
	"github.com/rba/rba/internal/agents"
	"github.com/rba/rba/sdk/secret"
)

// checkAgents examines the hooks of the other agents, and returns those in their own files.
func (c *checkup) checkAgents() (rows []Row) {
	site := agenthooks.Site{Project: c.Site.Project, Start: c.StartedIn, Home: c.Site.Home, ClaudeDir: c.Site.ConfigDir}
	for _, a := range agents.All {
		setup := agenthooks.Inspect(a, site)
		if a.ReadsClaudes() && !setup.Used {
			continue
		}
		c.checkObstacles(setup)
		if a.ReadsClaudes() {
			continue
		}
		for _, file := range setup.Files {
			rows = append(rows, rowsOf(a, file)...)
			c.checkAgentFile(setup, file)
		}
		for _, scope := range c.Site.Scopes() {
			c.checkLeftOut(a, scope)
		}
	}
	return rows
}

// ofAgent is the severity of what keeps an agent's hooks from running on this machine. It is no fault where the
// user has never started that agent, nor in an agent that nobody installed the hooks for.
func (c *checkup) ofAgent(setup *agenthooks.Setup) validate.Severity {
	switch {
	case !setup.Used:
		return validate.Info
	case setup.Agent.ReadsClaudes():
		return validate.Warning
	}
	return c.ofMachine()
}

func (c *checkup) checkObstacles(setup *agenthooks.Setup) {
	a := setup.Agent
	for _, o := range setup.Obstacles {
		at := place{o.Path, o.Position}
		isSamePlace := func(f validate.Finding) bool { return f.File == o.Path && f.Line == o.Line }
		switch {
		case o.Rule == agenthooks.StartedInSubfolder && setup.Used:
			c.report(at, validate.Warning, o.Rule, o.Message, o.Hint)
		case o.Rule != "":
			c.report(at, c.ofAgent(setup), o.Rule, o.Message, o.Hint)
		case !a.ReadsClaudes():
			c.report(at, validate.Error, "dropped-by-"+a.Name, o.Message, o.Hint)
		case !slices.ContainsFunc(c.findings, isSamePlace):
			c.report(at, validate.Warning, "dropped-by-"+a.Name, o.Message, o.Hint)
		}
	}
}

func (c *checkup) checkAgentFile(setup *agenthooks.Setup, file *agenthooks.File) {
	a, at := setup.Agent, place{file: file.Path}
	if len(file.Handlers) == 0 {
		return
	}
	if filepath.Base(filepath.Dir(file.Path)) == a.Folder && !file.Handlers[0].Dropped {
		c.validate(file.Path)
	}
	isOurs := func(h *agenthooks.Loaded) bool { return agenthooks.EntryOf(h.Handler) != "" }
	if _, err := exec.LookPath("git"); err != nil && slices.ContainsFunc(file.Handlers, isOurs) {
		c.report(at, c.ofAgent(setup), "missing-program",
			"git is not on the PATH, and rba's handlers start through it, so "+a.Title+" would refuse every call", "install git")
	}
}

// checkLeftOut tells of the entries that an agent lacks, in a scope where it has others.
func (c *checkup) checkLeftOut(a *agents.Agent, scope *install.Scope) {
	lock, err := scope.ReadLock()
	if err != nil || !slices.Contains(lock.Agents(), a.Name) {
		return
	}
	for _, name := range lock.Names() {
		if record := lock.Entries[name]; len(record.Hooks) > 0 && !slices.Contains(record.Agents, a.Name) {
			c.report(place{file: scope.LockPath()}, validate.Info, "not-in-agent", name+" is not registered for "+a.Title,
				scope.Command("install", name, "--agent", a.Name)+" adds it")
		}
	}
}

// rowsOf lists a file's handlers. One of rba's is listed for each hook that it starts, and not at all if that is none.
func rowsOf(a *agents.Agent, file *agenthooks.File) (rows []Row) {
	for _, h := range file.Handlers {
		row := Row{Agent: a.Name, Source: file.Scope, Event: h.Event, Matcher: h.Matcher, Loaded: !h.Dropped && !h.Held}
		if agenthooks.EntryOf(h.Handler) == "" {
			row.Runs = secret.Mask(strings.TrimSpace(h.Handler.Command))
			rows = append(rows, row)
		}
		for _, row.Hook = range h.Hooks {
			rows = append(rows, row)
		}
	}
	return rows
}
