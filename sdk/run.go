package sdk

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/rba/rba/internal/layers"
	"github.com/rba/rba/sdk/internal/agent"
)

// A Hook answers events. It may be called for any event that its hooks.json lists.
type Hook func(*Event) Verdict

// A Runner runs one hook. rba build writes one for each, from its hooks.json.
type Runner struct {
	Name string
	Hook Hook
	// Events are those that the hook has handlers for.
	Events []EventName
	// Guards are the events on which a failure of the hook must not let the action through.
	Guards []EventName
	// Tools are those that the hook wants on an event, since a handler that several hooks share is
	// called for the tools of them all. Each is a name, or the start of one and a *. On an event that
	// is not listed, the hook wants every tool. On an event that is not about a tool, they are the values
	// that its matcher selects, such as the sources of a SessionStart.
	Tools map[EventName][]string
}

// A Process is what a hook's executable is started with.
type Process struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Getenv         func(name string) string
	// Executable tells where the hook is installed, unless the launcher has set RBA_ENTRY.
	Executable string
	// Agent names the agent that sends the event. If it is empty, the event itself tells.
	Agent string
}

// Main runs the hooks that the first argument names, as in "a,b" or "a,b --agent codex", and exits.
func Main(runners ...Runner) {
	process := Process{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Getenv: os.Getenv, Executable: os.Args[0]}
	// One stray print ahead of the answer would make Claude Code ignore it.
	os.Stdout = os.Stderr
	named, err := process.readArguments(os.Args[1:], runners)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(agent.ExitFailed)
	}
	os.Exit(RunAll(process, named...))
}

// readArguments returns the runners that the arguments name.
func (p *Process) readArguments(args []string, runners []Runner) ([]Runner, error) {
	if len(args) == 0 {
		return nil, unknownHook(runners)
	}
	if len(args) == 3 && args[1] == "--agent" {
		p.Agent = args[2]
	}
	var named []Runner
	for name := range strings.SplitSeq(args[0], ",") {
		i := slices.IndexFunc(runners, func(r Runner) bool { return r.Name == name })
		if i < 0 {
			return nil, unknownHook(runners)
		}
		named = append(named, runners[i])
	}
	return named, nil
}

func unknownHook(runners []Runner) error {
	var names []string
	for _, r := range runners {
		names = append(names, r.Name)
	}
	return fmt.Errorf("name the hook to run: %s", strings.Join(names, ", "))
}

// Run answers the event on the process's stdin and returns the exit code.
func (r Runner) Run(p Process) int { return RunAll(p, r) }

// RunAll has several hooks judge the event on the process's stdin, gives the strictest of their
// verdicts as the answer, and returns the exit code.
func RunAll(p Process, runners ...Runner) int {
	request := receive(p, runners)
	var rulings []ruling
	for _, r := range runners {
		if !slices.Contains(layers.Disabled(p.getenv(layers.DisableVariable)), r.Name) {
			rulings = append(rulings, request.judge(r)...)
		}
	}
	for i := range rulings {
		rulings[i].settle()
	}
	rulings = standing(rulings)
	record(rulings)
	return p.write(request.agent.Encode(request.reply(rulings, len(runners))))
}

// Verdict returns the hook's verdict on the event on the process's stdin, under its modes. It prints
// and logs nothing. Bad input, a panic and a missed deadline are verdicts that [Failed].
func (r Runner) Verdict(p Process) Verdict {
	rulings := receive(p, []Runner{r}).judge(r)
	for i := range rulings {
		rulings[i].applyMode()
	}
	return combine(rulings)
}

func (p Process) getenv(name string) string {
	if p.Getenv == nil {
		return ""
	}
	return p.Getenv(name)
}

func (p Process) write(a agent.Answer) int {
	if a.Stdout != "" {
		if _, err := io.WriteString(p.Stdout, a.Stdout); err != nil && a.Code == 0 {
			a = agent.Answer{Code: agent.ExitFailed, Stderr: err.Error() + "\n"}
		}
	}
	if a.Stderr != "" {
		_, _ = io.WriteString(p.Stderr, a.Stderr) // there is nowhere left to report this
	}
	return a.Code
}

// selects reports whether the hook's own handlers would have been called. Claude Code applies all but the
// matchers of tools itself. Other agents ignore some matchers, and have one event for two of Claude Code's.
func (r Runner) selects(e *Event) bool {
	switch {
	case e.Agent() != "claude" && len(r.Events) > 0 && !slices.Contains(r.Events, e.Name):
		return false
	case e.Name.AboutTool():
		return r.wants(e.Name, e.ToolName)
	}
	return e.Agent() == "claude" || r.wants(e.Name, cmp.Or(e.Source, e.Trigger, e.Reason, e.NotificationType, e.AgentType))
}

// wants reports whether the hook's own matcher would have selected a tool.
func (r Runner) wants(event EventName, name string) bool {
	tools, listed := r.Tools[event]
	return !listed || slices.ContainsFunc(tools, func(tool string) bool {
		if prefix, open := strings.CutSuffix(tool, "*"); open {
			return strings.HasPrefix(name, prefix)
		}
		return tool == name
	})
}
