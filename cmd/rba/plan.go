package main

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/install"
	"github.com/rba/rba/internal/english"
)

// A planView prints what install, update, uninstall, disable and enable will do, and have done.
type planView struct {
	*printer
	scope *install.Scope
	plan  *install.Plan
}

func (v planView) show(dryRun bool) {
	v.resolved()
	for _, change := range v.plan.Entries {
		v.summary(change)
		v.files(change, dryRun)
	}
	v.hooks()
	v.agents()
	v.switchedOptions()
	v.copies()
}

func (v planView) resolved() {
	if len(v.plan.Resolved) == 0 {
		return
	}
	v.linef("%s the merge, which leaves %s", v.accent("resolve"),
		v.bold(cmp.Or(strings.Join(v.plan.After.Names(), ", "), "no entry")))
	for _, file := range v.plan.Resolved {
		v.linef("  %s %s", v.mark(install.Changed), plain(shortPath(file)))
	}
}

// copies lists the other settings files that change, through which sessions in subfolders get the handlers.
func (v planView) copies() {
	if len(v.plan.Copies) > 0 {
		v.linef("%s", v.accent("copies of the handlers, for sessions that start in a subfolder"))
	}
	for _, c := range v.plan.Copies {
		note := ""
		if !c.Committed {
			note = v.faint(" (on this machine, and kept out of git)")
		}
		v.linef("  %s %s%s", v.mark(c.Action), plain(shortPath(c.Path)), note)
	}
}

func (v planView) conclude(dryRun bool) {
	switch resolves := len(v.plan.Resolved) > 0; {
	case resolves && dryRun:
		v.linef("\nThis was a dry run; nothing has changed.")
	case resolves:
		v.linef("\n%s Stage the changes with git add, and go on with the merge.", v.good("Done."))
		v.agentSteps()
	case v.plan.Empty():
		v.linef("Nothing to change.")
	case dryRun:
		v.linef("\n%s would gain %s and lose %d. This was a dry run; nothing has changed.",
			plain(shortPath(v.scope.SettingsPath())), english.Count(len(v.plan.Register), "handler"), len(v.plan.Unregister))
	default:
		v.applied()
	}
}

func (v planView) summary(c install.EntryChange) {
	switch {
	case c.Old == nil:
		v.linef("%s %s %s from %s", v.good("install"), v.bold(c.Name), plain(c.New.Version), plain(c.New.Source.String()))
	case c.New == nil:
		v.linef("%s %s %s", v.warn("uninstall"), v.bold(c.Name), plain(c.Old.Version))
	case c.Old.Digest != c.New.Digest:
		version := c.Old.Version + " → " + c.New.Version
		if c.Old.Version == c.New.Version {
			version = c.New.Version + " (changed, under the same version)"
		}
		v.linef("%s %s %s from %s", v.accent("update"), v.bold(c.Name), plain(version), plain(c.New.Source.String()))
	case c.Old.Source != c.New.Source:
		v.linef("%s %s is the same, and now comes from %s",
			v.bold(c.Name), plain(c.New.Version), plain(c.New.Source.String()))
	case len(c.Files) > 0 || c.FillsCache:
		v.linef("%s %s %s", v.accent("refresh"), v.bold(c.Name), plain(c.New.Version))
	default:
		v.linef("%s %s is up to date", v.bold(c.Name), plain(c.New.Version))
	}
	for _, hook := range c.Hooks() {
		v.hook(hook)
	}
	v.options(c.Options())
	if c.Old == nil {
		for _, component := range c.New.Components() {
			v.linef("  %s %s", v.mark(install.Added), plain(component))
		}
	}
}

func (v planView) hook(h install.HookChange) {
	v.linef("  %s %s", v.mark(h.Action), v.bold(h.Name))
	if h.Action == install.Removed {
		return
	}
	for _, r := range h.Lost {
		v.linef("      %s %s", v.mark(install.Removed), plain(describeHandler(r, true)))
	}
	for _, r := range h.Gained {
		if h.Action == install.Changed {
			v.linef("      %s %s", v.mark(install.Added), plain(describeHandler(r, true)))
		} else {
			v.linef("      %s", plain(describeHandler(r, false)))
		}
	}
	if h.Action == install.Added {
		v.linef("      %s", v.faint("side effects: "+h.NewEffects.String()))
	} else if h.OldEffects.String() != h.NewEffects.String() {
		v.linef("      %s", v.warn("side effects: "+h.OldEffects.String()+" → "+h.NewEffects.String()))
	}
}

// describeHandler says when a handler fires and, unless it is compiled, what it runs.
func describeHandler(r claude.Registration, inDetail bool) string {
	text, h := string(r.Event), r.Handler
	if r.Matcher != "" {
		text += " on " + r.Matcher
	}
	if h.If != "" {
		text += " if " + h.If
	}
	if r.IsGuard() {
		text += ", as a guard"
	}
	if h.InBackground() {
		text += ", in the background"
	}
	if inDetail && h.Timeout > 0 {
		text += fmt.Sprintf(", within %g s", h.Timeout)
	}
	if launch, ok := catalog.ParseLaunch(h); ok {
		if h = launch.Script; launch.Compiled() {
			return text
		}
	}
	action := cmp.Or(strings.TrimSpace(h.Command+" "+strings.Join(h.Args, " ")), h.URL, h.Prompt, string(h.Other["tool"]))
	if h.Type != claude.Command {
		action = string(h.Type) + " " + action
	}
	return text + ": " + action
}

// longestDiff, in lines, keeps what an update does to events and side effects from scrolling away.
const longestDiff = 200

// files lists the files that change, each with its diff.
func (v planView) files(c install.EntryChange, dryRun bool) {
	if c.Old == nil || c.New == nil {
		for _, file := range c.Files {
			if dryRun {
				v.linef("  %s %s", v.mark(file.Action), v.faint(shortPath(v.scope.Path(file.Path))))
			}
		}
		return
	}
	packed := 0
	for _, file := range c.Files {
		if file.Packed {
			packed++
			continue
		}
		v.linef("  %s %s", v.mark(file.Action), plain(shortPath(v.scope.Path(file.Path))))
		isRepair := file.Action != install.Changed && c.Old.Digest == c.New.Digest
		switch {
		case file.IsRoutine(), isRepair, file.IsOptions() && len(c.Options()) > 0:
		case !dryRun && strings.Count(file.Diff(), "\n") > longestDiff:
			v.linef("      %s", v.faint("its diff is long, and only a dry run shows it"))
		case len(file.Members) > 0:
			v.members(file)
		default:
			v.diff(file, "      ")
		}
	}
	if packed > 0 {
		v.linef("  %s %s, for which %s now stands",
			v.mark(install.Removed), english.Count(packed, "file"), catalog.ArchiveFile)
	}
}

func (v planView) members(archive install.FileChange) {
	for _, member := range archive.Members {
		v.linef("      %s %s", v.mark(member.Action), plain(strings.TrimPrefix(member.Path, path.Dir(archive.Path)+"/")))
		v.diff(member, "          ")
	}
}

func (v planView) diff(file install.FileChange, margin string) {
	lines := strings.Split(strings.TrimSuffix(file.Diff(), "\n"), "\n")
	for _, line := range lines[min(2, len(lines)):] { // the first two name the file
		style := plain
		if i := strings.IndexAny("+-@", line[:min(1, len(line))]); i >= 0 {
			style = []func(string) string{v.good, v.bad, v.faint}[i]
		}
		v.linef("%s%s", margin, style(line))
	}
}

// hooks tells of the hooks that are switched on or off, or that two entries bring.
func (v planView) hooks() {
	before, after := v.plan.Before, v.plan.After
	for _, hook := range after.HookNames() {
		concerned := slices.ContainsFunc(v.plan.Entries, func(c install.EntryChange) bool {
			return slices.Contains(c.New.HookNames(), hook)
		})
		changesOwner := before.Owner(hook) != "" && before.Owner(hook) != after.Owner(hook)
		shared := slices.ContainsFunc(v.plan.Entries, func(c install.EntryChange) bool {
			return c.Old == nil && c.Name != after.Owner(hook) && slices.Contains(c.New.HookNames(), hook)
		})
		switch {
		case after.IsDisabled(hook) && !before.IsDisabled(hook):
			v.linef("%s %s", v.warn("disable"), v.bold(hook))
		case before.IsDisabled(hook) && !after.IsDisabled(hook):
			v.linef("%s %s", v.good("enable"), v.bold(hook))
		case after.IsDisabled(hook) && concerned:
			v.linef("%s stays disabled; %s turns it on", v.bold(hook), plain(v.scope.Command("enable", hook)))
		case after.IsDisabled(hook):
		case shared || changesOwner:
			v.linef("%s runs once, from %s", v.bold(hook), plain(shortPath(v.scope.EntriesPath()+"/"+after.Owner(hook))))
		case len(before.Handlers(hook)) > 0 && v.onlyRegisters(hook):
			v.linef("%s %s", v.accent("register again"), v.bold(hook))
		}
	}
}

// onlyRegisters reports whether the plan puts back a handler that the settings had lost.
func (v planView) onlyRegisters(hook string) bool {
	return slices.ContainsFunc(v.plan.Before.Registered(), func(r claude.Registration) bool {
		return slices.Contains(catalog.HooksOf(r.Handler), hook) && slices.ContainsFunc(v.plan.Register, r.Equal)
	})
}

func (v planView) applied() {
	dir := plain(shortPath(v.scope.Dir))
	if v.scope.Name == install.Project {
		v.linef("\n%s Commit %s so that every clone has the same.", v.good("Done."), v.toCommit())
	} else {
		v.linef("\n%s The %s scope in %s is up to date.", v.good("Done."), v.scope.Name, dir)
	}
	for _, line := range append(v.plan.Coverage(), v.plan.SubfolderCoverage()...) {
		v.linef("%s", plain(line))
	}
	v.idleHooks()
	v.agentSteps()
}

func (v planView) mark(action install.Action) string {
	switch action {
	case install.Added:
		return v.good("+")
	case install.Removed:
		return v.bad("-")
	}
	return v.warn("~")
}
