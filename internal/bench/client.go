//go:build unix

package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/claudetest"
)

// releasedCommit is rba 0.1.0.
const releasedCommit = "8ccffdf"

// client returns the real client: the one that the tests use, or else a fresh one.
func (l *lab) client() (string, error) {
	if client := os.Getenv("RBA_TEST_CLAUDE"); client != "" {
		return client, nil
	}
	return l.fetch("@anthropic-ai/claude-code@"+claude.Version, "claude")
}

func (l *lab) releasedRBA() (string, error) {
	if l.released != "" {
		return filepath.Abs(l.released)
	}
	source, rba := filepath.Join(l.dir, "released"), filepath.Join(l.dir, "rba-released")
	const script = `mkdir "$1" && git archive "$2" | tar -x -C "$1" && go build -C "$1" -o "$3" ./cmd/rba`
	return rba, prepare("sh", "-c", script, "sh", source, releasedCommit, rba)
}

// measureClient finds what guardrails adds to each Bash call in the real client, before and after it together.
func measureClient(l *lab) ([]ratio, error) {
	client, err := l.client()
	if err != nil {
		return nil, err
	}
	released, err := l.releasedRBA()
	if err != nil {
		return nil, err
	}
	bare, errBare := l.folder()
	now, _, errNow := l.installed(l.rba, "guardrails")
	before, _, errBefore := l.installed(released, "guardrails")
	if err := errors.Join(errBare, errNow, errBefore, os.Setenv("RBA_TEST_CLAUDE", client)); err != nil {
		return nil, err
	}
	var ratios []ratio
	for _, call := range []struct{ name, command string }{
		{"a Bash call", "echo $EPOCHREALTIME"},
		{"a Bash call whose output is filtered", "git --version >/dev/null; echo $EPOCHREALTIME"},
	} {
		times, err := l.timesOfACall(call.command, bare, now, before)
		if err != nil {
			return nil, err
		}
		work := "what guardrails adds to " + call.name + " in the real client / what 0.1.0's adds"
		ratios = append(ratios, atMost(work, times[1]-times[0], times[2]-times[0], 0.7))
	}
	return ratios, nil
}

// timesOfACall returns, for each project, the median time from one call of a session to the next. The
// command prints the time.
func (l *lab) timesOfACall(command string, projects ...string) (times []milliseconds, err error) {
	const rounds, calls = 12, 40
	script := slices.Repeat([]claudetest.Call{claudetest.Bash(command)}, calls)
	gaps := make([][]milliseconds, len(projects))
	err = errors.New("the client did not finish")
	testing.Init()
	testing.Benchmark(func(b *testing.B) { // this supplies the testing.TB that the client's driver needs, and runs once
		client := claudetest.New(b)
		client.Home = filepath.Join(l.dir, "home")
		for range rounds {
			for i, project := range projects {
				more, fault := gapsIn(client.Run(project, script...))
				if gaps[i] = append(gaps[i], more...); fault != nil {
					err = fault
					b.FailNow()
				}
			}
		}
		err = nil
	})
	for i := 0; i < len(gaps) && err == nil; i++ {
		times = append(times, slices.Sorted(slices.Values(gaps[i]))[len(gaps[i])/2])
	}
	return times, err
}

func gapsIn(session *claudetest.Session) (gaps []milliseconds, err error) {
	var previous float64
	for i, call := range session.Calls {
		seconds, err := strconv.ParseFloat(strings.TrimSpace(call.Text), 64)
		if err != nil {
			return nil, fmt.Errorf("a call gave no time, for which it needs bash 5: %q", call.Text)
		}
		if i > 0 {
			gaps = append(gaps, milliseconds((seconds-previous)*1000))
		}
		previous = seconds
	}
	return gaps, nil
}
