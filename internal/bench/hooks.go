//go:build unix

package main

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/sdk"
)

// everydayCommand is harmless, and about as long as those that agents write.
const everydayCommand = "cd packages/web && rm -rf dist && npm run build 2>&1 | tail -20"

// event returns an ordinary event of the kind that a handler takes.
func (l *lab) event(r claude.Registration, project string) ([]byte, error) {
	matcher, err := claude.ParseMatcher(r.Event, r.Matcher)
	tool := "Bash"
	for _, other := range claude.Tools {
		if !matcher.Matches(tool) {
			tool = other
		}
	}
	folders := strings.NewReplacer("{project}", project, "{home}", filepath.Join(l.dir, "home"))
	payload := claude.Sample(r.Event, tool).MapText(func(_, text string) string { return folders.Replace(text) })
	if r.Event == sdk.PreToolUse && tool == "Bash" {
		payload["tool_input"] = sdk.ToolInput{Command: everydayCommand}
	}
	data, marshalErr := json.Marshal(payload)
	return data, errors.Join(err, marshalErr)
}

// installed returns a new project with one entry in it, and an event for the entry's first handler.
func (l *lab) installed(entry *catalog.Entry) (project string, stdin []byte, err error) {
	if project, err = l.folder(); err == nil {
		_, err = l.once(job{args: []string{l.rba, "install", entry.Name, "--project", project}, dir: project})
	}
	if err == nil {
		stdin, err = l.event(entry.Handlers[0], project)
	}
	return project, stdin, err
}

func measureGuard(l *lab) ([]ratio, error) {
	guard, err := catalog.Builtin().Find("command-guard")
	if err != nil {
		return nil, err
	}
	project, stdin, err := l.installed(guard)
	if err != nil {
		return nil, err
	}
	rival, err := l.fetch("cc-safety-net@2.4.5", "cc-safety-net")
	if err != nil {
		return nil, err
	}
	viaShell := func(command string) job { return job{args: []string{"sh", "-c", command}, dir: project, stdin: stdin} }
	ours := viaShell(guard.Handlers[0].Handler.Command)
	floor, err := l.compare(1000, ours, viaShell(`"`+l.empty+`"`))
	if err != nil {
		return nil, err
	}
	rivals, err := l.compare(60, ours, viaShell(`"`+rival+`" hook --coding-cli`))
	if err != nil {
		return nil, err
	}
	return []ratio{
		atMost("command-guard as installed / an empty Go program, both through sh -c", floor[0].time, floor[1].time, 1.7),
		atLeast("cc-safety-net 2.4.5 / command-guard as installed", rivals[1].time, rivals[0].time, 20),
	}, nil
}

func measureHooks(l *lab) ([]ratio, error) {
	var ratios []ratio
	for _, entry := range catalog.Builtin().Entries {
		if entry.Kind != catalog.Hook {
			continue
		}
		project, stdin, err := l.installed(entry)
		if err != nil {
			return nil, err
		}
		executables, _ := filepath.Glob(filepath.Join(project, ".claude", "hooks", entry.Name, catalog.LibexecDir, "*-*"))
		if len(executables) != 1 {
			return nil, errors.New(entry.Name + " has no executable")
		}
		costs, err := l.compare(1000,
			job{args: []string{executables[0], entry.Name}, dir: project, stdin: stdin},
			job{args: []string{l.empty}, dir: project, stdin: stdin})
		if err != nil {
			return nil, err
		}
		ratios = append(ratios, atMost(entry.Name+"'s executable / an empty Go program", costs[0].time, costs[1].time, 1.3))
	}
	return ratios, nil
}
