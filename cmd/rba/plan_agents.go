package main

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rba/rba/catalog/install"
	"github.com/rba/rba/internal/agents"
	"github.com/rba/rba/internal/english"
)

// agentsFlag adds an --agent that takes a list.
func agentsFlag(cmd *cobra.Command, usage string) *[]string {
	names := listFlag(cmd, "agent", usage)
	complete := cobra.FixedCompletions(install.AgentNames(), cobra.ShellCompDirectiveNoFileComp)
	_ = cmd.RegisterFlagCompletionFunc("agent", complete)
	return names
}

// agents tells of the changes to other agents' files, and of what those agents cannot run.
func (v planView) agents() {
	for _, c := range v.plan.Agents {
		title, file := agents.Named(c.Agent).Title, plain(shortPath(c.File))
		if len(c.Added) > 0 {
			v.linef("%s %s for %s, in %s", v.good("register"), v.bold(strings.Join(c.Added, ", ")), title, file)
		}
		if len(c.Dropped) > 0 {
			v.linef("%s %s from %s, in %s", v.warn("drop"), v.bold(strings.Join(c.Dropped, ", ")), title, file)
		}
		if len(c.Added)+len(c.Dropped) == 0 && c.Registers+c.Unregisters > 0 {
			v.linef("%s %s, which gains %s and loses %d", v.accent("refresh"), file,
				english.Count(c.Registers, "handler"), c.Unregisters)
		}
		for _, skipped := range c.Skipped {
			v.linef("  %s %s", v.faint("not in "+title+":"), plain(skipped))
		}
	}
}

func (v planView) agentSteps() {
	for _, c := range v.plan.Agents {
		for _, step := range c.Steps {
			v.linef("%s", plain(step))
		}
	}
	if slices.ContainsFunc(v.plan.Agents, func(c install.AgentChange) bool { return c.Registers > 0 }) {
		v.linef("%s shows what is left to do on this machine.", v.bold("rba doctor"))
	}
}

// toCommit names the folders that the plan changes in a project.
func (v planView) toCommit() string {
	folders := []string{shortPath(v.scope.Dir)}
	for _, c := range v.plan.Agents {
		if c.Registers+c.Unregisters > 0 {
			folders = append(folders, shortPath(filepath.Dir(c.File)))
		}
	}
	return plain(english.List(folders, "and"))
}
