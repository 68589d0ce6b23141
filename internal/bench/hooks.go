//go:build unix

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/cache"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/places"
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

// installed returns a new project in which an rba has installed an entry, and its handlers for an event.
func (l *lab) installed(rba, entry string, env ...string) (project string, handlers []claude.Loaded, err error) {
	if project, err = l.folder(); err != nil {
		return "", nil, err
	}
	_, err = l.once(job{args: []string{rba, "install", entry, "--project", project}, dir: project, env: env})
	if err != nil {
		return "", nil, err
	}
	data, err := os.ReadFile(filepath.Join(project, places.Dir, places.Settings))
	if err != nil {
		return "", nil, err
	}
	settings, err := claude.LoadSettings(data)
	for _, r := range settings.Handlers {
		handlers = append(handlers, claude.Loaded{Registration: r})
	}
	return project, handlers, err
}

// firstCall returns the job of an installed entry's first handler on an event, as the client starts it.
func (l *lab) firstCall(entry string, event sdk.EventName, env ...string) (job, error) {
	project, handlers, err := l.installed(l.rba, entry, env...)
	if err != nil {
		return job{}, err
	}
	handlers = slices.DeleteFunc(handlers, func(h claude.Loaded) bool { return event != "" && h.Event != event })
	if event != "" && len(handlers) != 1 {
		return job{}, fmt.Errorf("%s has %d handlers on %s, and this times one", entry, len(handlers), event)
	}
	stdin, err := l.event(handlers[0].Registration, project)
	return job{args: []string{"sh", "-c", handlers[0].Handler.Command}, dir: project, stdin: stdin, env: env}, err
}

// instead returns the job with another command line.
func (j job) instead(command string) job {
	j.args = []string{"sh", "-c", command}
	return j
}

func measureGuard(l *lab) ([]ratio, error) {
	ours, err := l.firstCall("guardrails", sdk.PreToolUse)
	if err != nil {
		return nil, err
	}
	costs, err := l.compare(1000, ours, ours.instead(`"`+l.empty+`"`))
	if err != nil {
		return nil, err
	}
	work := "guardrails before a Bash call / an empty Go program, both through sh -c"
	return []ratio{atMost(work, costs[0].time, costs[1].time, 1.8)}, nil
}

func measureRival(l *lab) ([]ratio, error) {
	ours, err := l.firstCall("command-guard", sdk.PreToolUse)
	if err != nil {
		return nil, err
	}
	rival, err := l.fetch("cc-safety-net@2.4.5", "cc-safety-net")
	if err != nil {
		return nil, err
	}
	costs, err := l.compare(60, ours, ours.instead(`"`+rival+`" hook --coding-cli`))
	if err != nil {
		return nil, err
	}
	return []ratio{atLeast("cc-safety-net 2.4.5 / command-guard as installed", costs[1].time, costs[0].time, 20)}, nil
}

// measureStandIn installs with no Go on the PATH, so that a copy of rba serves the calls.
func measureStandIn(l *lab) ([]ratio, error) {
	var ratios []ratio
	for _, entry := range []string{"guardrails", "supply-chain"} {
		own, err := l.firstCall(entry, sdk.PreToolUse)
		if err != nil {
			return nil, err
		}
		elsewhere := cache.Variable + "=" + filepath.Join(l.dir, "no-go")
		served, err := l.firstCall(entry, sdk.PreToolUse, elsewhere, "PATH=")
		if err != nil {
			return nil, err
		}
		served.env = []string{elsewhere}
		costs, err := l.compare(500, served, own)
		if err != nil {
			return nil, err
		}
		ratios = append(ratios, atMost(entry+" served by rba / by its own executable", costs[0].time, costs[1].time, 0))
	}
	return ratios, nil
}

func measureHooks(l *lab) ([]ratio, error) {
	var ratios []ratio
	for _, entry := range catalog.Builtin().Entries {
		if entry.Kind != catalog.Hook {
			continue
		}
		ours, err := l.firstCall(entry.Name, "")
		if err != nil {
			return nil, err
		}
		costs, err := l.compare(500, ours, ours.instead(`"`+l.empty+`"`))
		if err != nil {
			return nil, err
		}
		ratios = append(ratios, atMost(entry.Name+" as installed / an empty Go program", costs[0].time, costs[1].time, 0))
	}
	return ratios, nil
}
