package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/install"
	"github.com/rba/rba/catalog/trial"
	"github.com/rba/rba/internal/agents"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/records"
)

func (a *app) tryCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "try TOOL|EVENT [INPUT]",
		Short: "Show what the hooks here would do with a call",
		Long: `Give one tool call or event to the hooks that Claude Code would load if you started it here: those
of your settings and enabled plugins. It shows which match, what each answers, and what would follow.

INPUT is the command, path, URL or prompt, or a JSON object of fields, or - to read it from stdin.
The tool call is never run. The hooks are, in this project, so those that keep logs add to them.`,
		Example: `  rba try Bash 'git reset --hard'
  rba try Write '{"file_path": "../notes.md", "content": "hello"}'
  rba try Edit src/app.ts --event PostToolUse
  rba try SessionStart resume
  rba try --agent codex Bash 'git reset --hard'`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) < 1 || len(args) > 2 {
				return fmt.Errorf("name a tool or an event, then its input in quotes, as in rba try Bash 'git reset --hard'")
			}
			return nil
		},
		ValidArgsFunction: cobra.FixedCompletions(claude.Tools, cobra.ShellCompDirectiveDefault),
	}
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		return fmt.Errorf("%w; put the input in quotes, as in rba try Bash 'git reset --hard', or see rba try --help", err)
	})
	event := cmd.Flags().String("event", "", "the `event` of a tool call (default PreToolUse)")
	agentName := choiceFlag(cmd, "agent", "whose hooks, events and answers to go by", install.AgentNames()...)
	projectDir, format := projectFlag(cmd), formatFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		input := strings.Join(args[1:], "")
		if input == "-" {
			data, err := io.ReadAll(io.LimitReader(a.in, sdk.MaxEventSize))
			if input = strings.TrimSuffix(string(data), "\n"); err != nil {
				return err
			}
		}
		agent := agents.Named(*agentName)
		call, err := trial.ParseCall(args[0], input, sdk.EventName(*event))
		if agent != nil {
			call, err = trial.ParseAgentCall(agent, args[0], input, sdk.EventName(*event))
		}
		if err != nil {
			return err
		}
		dir, err := projectDir()
		if err != nil {
			return err
		}
		project, err := trial.OpenProject(startFolder(cmd, dir))
		if err != nil {
			return err
		}
		if agent != nil {
			return a.tryInAgent(cmd.Context(), agent, dir, project, call, *format == "json")
		}
		attempt, err := project.Try(cmd.Context(), call)
		if err == nil && *format == "json" {
			err = a.out.json(newTryReport(project, attempt))
		} else if err == nil {
			a.out.attempt(project, attempt)
			a.out.missedBelow(dir, project, attempt)
		}
		if err == nil && len(project.Faults)+len(attempt.Outcome.Failures)+len(attempt.Outcome.Ignored) > 0 {
			return errFindings
		}
		return err
	}
	return cmd
}

func (p *printer) attempt(project *trial.Project, a trial.Attempt) {
	for _, fault := range project.Faults {
		p.linef("%s %s\n", p.bad("error:"), plain(fault.Error()))
	}
	for _, run := range a.Runs {
		p.triedRun(run)
	}
	for _, l := range a.Unmatched {
		why := "matcher " + cmp.Or(l.Matcher, "*")
		if l.Handler.If != "" {
			why += ", if " + l.Handler.If
		}
		p.linef("%s", p.faint(fmt.Sprintf("%-9s %s  %s, %s", "no match", handlerName(l.Handler), l.Source, why)))
	}
	if len(a.Runs)+len(a.Unmatched) == 0 {
		p.linef("No %s handler is loaded in %s.", a.Payload.Event(), plain(project.Project))
	}
	p.linef("\n%s would %s.", a.Client(), p.bold(a.Consequence()))
}

// missedBelow tells of the handlers that would have had the event, had the session started at the project's root.
func (p *printer) missedBelow(root string, here *trial.Project, a trial.Attempt) {
	if here.Project == root {
		return
	}
	atRoot, err := trial.OpenProject(root)
	if err != nil {
		return
	}
	var missed []string
	for _, selected := range claude.Select(atRoot.Handlers, a.Payload, here.Home) {
		name := handlerName(selected.Handler)
		if !slices.ContainsFunc(a.Runs, func(run trial.TriedRun) bool { return handlerName(run.Handler) == name }) {
			missed = append(missed, name)
		}
	}
	if len(missed) > 0 {
		p.linef("%s A session that starts here, below the project's root, goes without %s. rba doctor says what to do.",
			p.warn("Not loaded:"), plain(strings.ReplaceAll(strings.Join(missed, ","), ",", ", ")))
	}
}

// handlerName is the name of the hook, where rba installed it, and else the start of what it runs.
func handlerName(h claude.Handler) string {
	const most = 70
	command := strings.Join(append([]string{h.Command}, h.Args...), " ")
	name := []rune(oneLine(cmp.Or(catalog.HookOf(h), command, h.URL, h.Prompt, string(h.Type))))
	if len(name) > most {
		return string(name[:most]) + "…"
	}
	return string(name)
}

type tryReport struct {
	Agent       string         `json:"agent,omitempty"`
	Payload     claude.Payload `json:"payload"`
	Handlers    []triedHandler `json:"handlers"`
	Outcome     claude.Outcome `json:"outcome"`
	Consequence string         `json:"consequence"`
	Errors      []string       `json:"errors,omitempty"`
	// Warnings say what the user must still do before another agent runs the handlers.
	Warnings []string `json:"warnings,omitempty"`
}

type triedHandler struct {
	claude.Registration
	Source       string          `json:"source"`
	Matched      bool            `json:"matched"`
	NotRun       string          `json:"notRun,omitempty"`
	Milliseconds int64           `json:"milliseconds,omitempty"`
	Answer       *claude.Answer  `json:"answer,omitempty"`
	Outcome      *claude.Outcome `json:"outcome,omitempty"`
	// Verdicts are those of the Go hooks behind the handler.
	Verdicts []records.Decision `json:"verdicts,omitempty"`
}

func newTryReport(project *trial.Project, a trial.Attempt) tryReport {
	report := tryReport{Payload: a.Payload, Handlers: []triedHandler{}, Outcome: a.Outcome, Consequence: a.Consequence()}
	for _, run := range a.Runs {
		h := triedHandler{Registration: run.Registration, Source: run.Source, Matched: true, NotRun: run.Skipped}
		h.Verdicts = run.Verdicts
		if run.Skipped == "" {
			h.Milliseconds, h.Answer, h.Outcome = run.Took.Milliseconds(), &run.Answer, &run.Outcome
		}
		report.Handlers = append(report.Handlers, h)
	}
	for _, l := range a.Unmatched {
		report.Handlers = append(report.Handlers, triedHandler{Registration: l.Registration, Source: l.Source})
	}
	for _, fault := range project.Faults {
		report.Errors = append(report.Errors, fault.Error())
	}
	return report
}
