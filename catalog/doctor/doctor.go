// Package doctor answers "why is my hook not firing?" for one user in one project. It covers every
// hook, rba's or not, in the user's, the project's and the local settings and in enabled plugins.
// It runs none of them.
package doctor

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/rba/rba/catalog/install"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/catalog/options"
	"github.com/rba/rba/catalog/validate"
	"github.com/rba/rba/internal/conflict"
	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/sdk"
)

// A Report is what the client would find in a project, and what is wrong with it.
type Report struct {
	// Findings are sorted by place. An error is a fault: a hook does not fire as written, or has drifted from its lock.
	Findings []validate.Finding `json:"findings"`
	Handlers []Row              `json:"handlers"`
}

// A Row of the report is one handler that someone has registered. One that Go hooks share has a row for each.
type Row struct {
	// Agent is set for a handler in the file of an agent other than Claude Code.
	Agent string `json:"agent,omitempty"`
	// Source is a scope's name or a plugin's.
	Source string        `json:"source"`
	Event  sdk.EventName `json:"event"`
	// Matcher is the handler's. For a Go hook it lists just the tools that the hook is given.
	Matcher string `json:"matcher,omitempty"`
	// Hook and Version are known for what rba built. Any other handler has what it Runs.
	Hook    string `json:"hook,omitempty"`
	Version string `json:"version,omitempty"`
	Runs    string `json:"runs,omitempty"`
	// Loaded is false in a file that the client drops or it does not load where it starts, and when all hooks are off.
	Loaded bool `json:"loaded"`
	// Mode sums up what a Go hook's rules do, as in "watch" or "4 enforce, 1 ask".
	Mode string `json:"mode,omitempty"`
}

// Count returns how many findings have a severity.
func (r *Report) Count(severity validate.Severity) (n int) {
	for _, f := range r.Findings {
		if f.Severity == severity {
			n++
		}
	}
	return n
}

// An Exam is what to examine. Programs are looked for in this process's environment.
type Exam struct {
	Site install.Site
	// StartedIn is the folder in which the user would start the client.
	StartedIn string
	// ManagedSettings is the file of an organisation's policy, if it is not the system's usual one.
	ManagedSettings string
	// Require names the hooks and bundles that must be in force as the team has set them.
	Require []string
}

// A checkup is an exam under way.
type checkup struct {
	Exam
	// files are the settings, in the order in which the client merges them.
	files    []*settingsFile
	handlers []*handler
	// copies are the locating handlers that the session loads from other files than their project's.
	copies []*handler
	// scopes are the site's, and any other whose settings the session loads.
	scopes   []*install.Scope
	built    map[string]*builtEntry
	env      map[string]string
	findings []validate.Finding
	// installed has the scopes' hooks in the order of [install.Site.Scopes], and described those of each folder.
	installed []*installedHook
	described map[string][]options.Hook
}

// Run examines the site.
func (e Exam) Run(ctx context.Context) *Report {
	c := &checkup{Exam: e, built: map[string]*builtEntry{}, described: map[string][]options.Hook{}}
	c.loadSettings()
	c.loadPlugins()
	allOff := c.checkSwitches()
	c.checkStart()
	for _, scope := range c.scopes {
		c.checkInstall(ctx, scope)
	}
	c.checkPrograms(ctx)
	c.checkCopies()
	ofAgents := c.checkAgents()
	c.checkPolicy(allOff)

	report := &Report{Findings: append([]validate.Finding{}, c.findings...), Handlers: []Row{}}
	slices.SortStableFunc(report.Findings, func(a, b validate.Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	for _, h := range c.handlers {
		row := Row{
			Source: h.source, Event: h.Event, Matcher: h.ownMatcher(), Hook: h.hook, Version: h.version,
			Loaded: !h.dropped && !h.absent && !allOff, Mode: c.modeOf(h),
		}
		if h.hook == "" {
			row.Runs = h.action()
		}
		report.Handlers = append(report.Handlers, row)
	}
	report.Handlers = append(report.Handlers, ofAgents...)
	return report
}

// A place is where a finding points. With no position, it is the whole file.
type place struct {
	file string
	jsondoc.Position
}

func (p place) String() string { return fmt.Sprintf("%s:%d", p.file, max(p.Line, 1)) }

func (c *checkup) report(at place, severity validate.Severity, rule, message, hint string) {
	holdsHandlers := slices.Contains([]string{places.Settings, "hooks.json"}, filepath.Base(at.file))
	if holdsHandlers && conflict.HasMarkers(read(at.file)) {
		hint = "the file has merge markers; run rba install, which resolves those that are rba's"
	}
	f := validate.Finding{
		File: at.file, Line: max(at.Line, 1), Column: max(at.Column,
			1), Severity: severity, Rule: rule, Message: message, Hint: hint,
	}
	if !slices.ContainsFunc(c.findings, func(other validate.Finding) bool { return other.String() == f.String() }) {
		c.findings = append(c.findings, f)
	}
}

// ofMachine is the severity of something that this machine lacks. No hook has to run on a CI
// runner, so there it is no fault of the project's.
func (c *checkup) ofMachine() validate.Severity {
	if ci := os.Getenv("CI"); ci != "" && ci != "false" && ci != "0" {
		return validate.Warning
	}
	return validate.Error
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}
