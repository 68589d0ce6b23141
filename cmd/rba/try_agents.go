package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/rba/rba/catalog/trial"
	"github.com/rba/rba/internal/agents"
	"github.com/rba/rba/sdk"
)

// tryInAgent is rba try for an agent other than Claude Code. A hook that only waits for trust or a review is no fault.
func (a *app) tryInAgent(
	ctx context.Context, agent *agents.Agent, root string, project *trial.Project, call trial.Case, asJSON bool,
) error {
	attempt, err := project.TryIn(ctx, agent, root, call)
	if err != nil {
		return err
	}
	project.Faults = nil // those are Claude Code's
	var held []string
	for _, o := range attempt.Obstacles {
		text := fmt.Sprintf("%s: %s; %s", shortPath(o.Path), o.Message, o.Hint)
		if o.Rule == "" {
			project.Faults = append(project.Faults, errors.New(text))
		} else if len(attempt.Runs) > 0 {
			held = append(held, text)
		}
	}
	if asJSON {
		report := newTryReport(project, attempt)
		report.Agent, report.Warnings = agent.Name, held
		err = a.out.json(report)
	} else {
		a.out.attempt(project, attempt)
		a.out.agentNotes(attempt, held)
	}
	if err == nil && len(project.Faults)+len(attempt.Outcome.Failures)+len(attempt.Outcome.Ignored) > 0 {
		return errFindings
	}
	return err
}

func (p *printer) agentNotes(attempt trial.Attempt, held []string) {
	agent := attempt.Agent
	isLoaded := len(attempt.Runs)+len(attempt.Unmatched)+len(attempt.Obstacles) > 0
	switch {
	case len(held) > 0:
		p.linef("%s", p.warn("That holds only once it runs these hooks:"))
	case agent.Version == "":
		p.linef("%s", p.faint("That is by its documentation. rba has not been run in "+agent.Title+"."))
	case !isLoaded && !agent.ReadsClaudes() && attempt.Event == sdk.PreToolUse:
		p.linef("%s registers the installed Go hooks for it.", p.bold("rba install --agent "+agent.Name))
	}
	for _, text := range held {
		p.linef("  %s", plain(text))
	}
}
