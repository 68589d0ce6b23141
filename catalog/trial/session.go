package trial

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/sdk"
)

// maxOutput is how much of each of a handler's streams is kept.
const maxOutput = 32 << 20

// A Session stands in for the client: it starts the handlers that an event selects and reads their answers.
type Session struct {
	Project, Home string
	Env           []string
	Handlers      []claude.Loaded
	// PluginData maps the root of each plugin to its data folder.
	PluginData map[string]string
	// MaxWait, when it is set, cuts longer timeouts short.
	MaxWait time.Duration
}

// A Run is one handler's answer to one event.
type Run struct {
	claude.Selected
	Answer  claude.Answer
	Outcome claude.Outcome
	// Took is wall time, and CPU is the time that the handler and its children spent computing.
	Took, CPU time.Duration
	// Skipped says why the handler did not run.
	Skipped string
}

// Fire runs the handlers that a payload selects, side by side, and returns them in the order in which they ended.
func (s *Session) Fire(ctx context.Context, payload claude.Payload) []Run {
	var runs []Run
	var mu sync.Mutex
	var all sync.WaitGroup
	for _, selected := range claude.Select(s.Handlers, payload, s.Home) {
		all.Go(func() {
			run := s.run(ctx, selected)
			mu.Lock()
			defer mu.Unlock()
			runs = append(runs, run)
		})
	}
	all.Wait()
	return runs
}

// Combined returns what the client makes of all the runs of one event.
func Combined(runs []Run) claude.Outcome {
	outcomes := make([]claude.Outcome, len(runs))
	for i, run := range runs {
		outcomes[i] = run.Outcome
	}
	return claude.Combine(outcomes...)
}

func whySkipped(h claude.Handler) string {
	switch {
	case h.Type != claude.Command:
		return fmt.Sprintf("rba runs no handler of type %s", h.Type)
	case h.Shell == "powershell" && h.Args == nil:
		return "rba runs no PowerShell handler"
	}
	return ""
}

func (s *Session) run(ctx context.Context, selected claude.Selected) Run {
	run := Run{Selected: selected, Skipped: whySkipped(selected.Handler)}
	if run.Skipped != "" {
		return run
	}
	timeout := min(selected.Timeout(), cmp.Or(s.MaxWait, selected.Timeout()))
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var stdout, stderr cappedBuffer
	cmd, err := s.command(ctx, selected)
	if err == nil {
		cmd.Stdout, cmd.Stderr = &stdout, &stderr
		start := time.Now()
		err = runToEnd(cmd)
		run.Took = time.Since(start)
	}
	if cmd == nil || cmd.ProcessState == nil {
		run.Answer = claude.Answer{ExitCode: 127, Stderr: err.Error()}
	} else {
		run.CPU = cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
		run.Answer = claude.Answer{
			ExitCode: cmd.ProcessState.ExitCode(), Stdout: stdout.text.String(), Stderr: stderr.text.String(),
			TimedOut: ctx.Err() != nil && !cmd.ProcessState.Success(),
		}
	}
	selected.Handler.Timeout = timeout.Seconds() // so that a failure names the time that it was given
	run.Outcome = selected.Outcome(run.Answer)
	return run
}

func (s *Session) command(ctx context.Context, selected claude.Selected) (*exec.Cmd, error) {
	h := selected.Handler
	variables := [][2]string{{"CLAUDE_PROJECT_DIR", s.Project}}
	if root := selected.PluginRoot; root != "" {
		variables = append(variables, [2]string{"CLAUDE_PLUGIN_ROOT", root},
			[2]string{"CLAUDE_PLUGIN_DATA", s.PluginData[root]})
	} else if strings.Contains(h.Command, claude.PluginRoot) {
		return nil, errors.New("only a plugin can use " + claude.PluginRoot)
	}
	words := []string{shell(), "-c", h.Command}
	if h.Args != nil {
		words = slices.Concat([]string{h.Command}, h.Args)
	}
	env := slices.Clone(s.Env)
	for _, variable := range variables {
		env = append(env, variable[0]+"="+variable[1])
		for i := 0; h.Args != nil && i < len(words); i++ {
			words[i] = strings.ReplaceAll(words[i], "${"+variable[0]+"}", variable[1])
		}
	}
	if slices.Contains([]sdk.EventName{sdk.SessionStart, sdk.Setup, sdk.CwdChanged, sdk.FileChanged}, selected.Event) {
		env = append(env, "CLAUDE_ENV_FILE="+os.DevNull) // these may export variables for the Bash tool
	}
	var stdin bytes.Buffer
	encoder := json.NewEncoder(&stdin)
	encoder.SetEscapeHTML(false) // hooks that grep the event expect && as the client spells it
	if err := encoder.Encode(selected.Payload); err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	cmd.Dir, cmd.Stdin = selected.Payload.Text("cwd"), &stdin
	cmd.Env = append(env, "PWD="+cmd.Dir)
	return cmd, nil
}

func shell() string {
	if runtime.GOOS == "windows" {
		return "sh" // from Git Bash
	}
	return "/bin/sh"
}

// runToEnd runs a command, and then ends whatever it left running.
func runToEnd(cmd *exec.Cmd) error {
	cmd.WaitDelay = 500 * time.Millisecond // for a child that keeps stdout open
	kill := ownGroup(cmd)
	cmd.Cancel = kill
	if err := cmd.Start(); err != nil {
		return err
	}
	err := cmd.Wait()
	_ = kill() // most commands leave nothing
	return err
}

type cappedBuffer struct{ text strings.Builder }

func (b *cappedBuffer) Write(data []byte) (int, error) {
	b.text.Write(data[:min(len(data), maxOutput-b.text.Len())])
	return len(data), nil
}
