//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/rba/rba/sdk"
)

// measureLosses times the calls for which guardrails has to ask git, and to copy.
func measureLosses(l *lab) ([]ratio, error) {
	guard, err := l.firstCall("guardrails", sdk.PreToolUse)
	if err != nil {
		return nil, err
	}
	if err := l.fill(guard.dir); err != nil {
		return nil, err
	}
	// No run must find its copy made already.
	state := filepath.Join(l.dir, "state")
	guard.env, guard.reset = append(guard.env, "XDG_STATE_HOME="+state), []string{state}
	checks := []string{
		"git restore src/0/0", "rm -rf src/7", "git reset --hard", "git clean -fd", "find . -name '*.orig' -delete",
		"./list | xargs rm",
	}
	var jobs []job
	for _, command := range append(checks, "rm -rf few", "rm -rf many") {
		call := guard
		call.stdin, _ = json.Marshal(map[string]any{ // these always marshal
			"hook_event_name": sdk.PreToolUse, "cwd": guard.dir, "tool_name": "Bash",
			"tool_input": sdk.ToolInput{Command: command},
		})
		if command == "git reset --hard" {
			call.exit = 2 // it is refused
		}
		jobs = append(jobs, call)
	}
	costs, err := l.compare(20, jobs[:len(checks)]...)
	if err != nil {
		return nil, err
	}
	var ratios []ratio
	for i, command := range checks {
		ratios = append(ratios, atMost("checking "+command+" among 50,000 files / 100 ms", costs[i].time, 100, 1))
	}
	for folder, count := range map[string]int{"few": 1_000, "many": 10_000} {
		if err := writeFiles(filepath.Join(guard.dir, folder), count); err != nil {
			return nil, err
		}
	}
	if costs, err = l.compare(5, jobs[len(checks):]...); err != nil {
		return nil, err
	}
	return append(ratios, atMost("saving a copy of 10,000 files / of 1,000", costs[1].time, costs[0].time, 11)), nil
}

// fill makes a project a repository of 50,000 files, of which one has changed.
func (l *lab) fill(project string) error {
	if err := writeFiles(filepath.Join(project, "src"), 50_000); err != nil {
		return err
	}
	// git reads in full each file that is as new as its index, so that is written again a second later.
	const script = "git init -q && git add -A" +
		" && git -c gc.auto=0 -c user.name=dev -c user.email=dev@example.com commit -qm start" +
		" && sleep 1 && git status && echo changed > src/0/0"
	_, err := l.once(job{args: []string{"sh", "-c", script}, dir: project})
	return err
}

// writeFiles puts twenty small files in each folder.
func writeFiles(top string, count int) error {
	for i := range count {
		name := filepath.Join(top, fmt.Sprint(i/20), fmt.Sprint(i%20))
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(name, []byte(name), 0o644); err != nil {
			return err
		}
	}
	return nil
}
