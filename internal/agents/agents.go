// Package agents holds what rba knows of the coding agents other than Claude Code, in one file for each:
// their files, events, tools and timeouts. Hooks link it, so it is only tables.
//
// How each spells an event and an answer is in sdk/internal/agent.
package agents

import (
	"path/filepath"
	"slices"
	"time"
)

// An Agent is a program that runs hooks.
type Agent struct {
	// Name is the one that --agent takes, and Title the one for a sentence.
	Name, Title string
	// Version is that of the client which the tests run, if any.
	Version string

	// Folder is the name of its folder of settings, in a project and in the user's home.
	Folder string
	// FolderVariable names the user's Folder, and HomeVariable the folder above it.
	FolderVariable, HomeVariable string
	// Notes are patterns for where, in the user's Folder, it has the model keep plans and memories.
	Notes []string

	// HooksFile, in Folder, is where its handlers go. An agent without one reads Claude Code's settings.
	HooksFile string
	// TakesComments is set if HooksFile may have them.
	TakesComments bool
	// TimeoutUnit is what a handler's timeout counts.
	TimeoutUnit time.Duration
	// Reviews is set if it runs a handler only once the user has approved that text in that place.
	Reviews bool
	// SharesWorktrees is set if a linked worktree that has a Folder takes HooksFile from the main checkout.
	SharesWorktrees bool
	// Steps says what a user must do before it runs a project's hooks.
	Steps string

	// Events and Tools are those that Claude Code has too.
	Events []Event
	Tools  []Tool
}

// A Rename pairs an agent's name for something with Claude Code's.
type Rename struct {
	Theirs, Claudes string
}

// An Event is one of an agent's events. It is listed once for each of Claude Code's that it may stand for.
type Event struct {
	Theirs, Claudes string
	// Limit is the longest timeout that the agent accepts on it, if there is one.
	Limit time.Duration
}

// A Tool is one of an agent's tools, under the name that its events give it.
type Tool struct {
	Theirs, Claudes string
	// Members are the arguments that have other names.
	Members []Rename
	// Each is an argument that may list several paths. It gives one call for each.
	Each Rename
	// Folder is an argument that names the folder that a command runs in.
	Folder string
	// Polls is set for a tool that runs nothing, and returns the output of a command that runs in the background.
	Polls bool
}

// All are the agents, by name.
var All = [...]*Agent{&Codex, &Copilot, &Cursor, &Gemini}

// Named returns the agent that has a name, or nil.
func Named(name string) *Agent {
	for _, a := range All {
		if a.Name == name {
			return a
		}
	}
	return nil
}

// ReadsClaudes reports whether the agent runs the handlers in Claude Code's settings.
func (a *Agent) ReadsClaudes() bool { return a.HooksFile == "" }

// UserFolder returns the folder of the user's own settings, or "" when there is none.
func (a *Agent) UserFolder(home string, getenv func(string) string) string {
	if folder := getenv(a.FolderVariable); folder != "" {
		return folder
	}
	if moved := getenv(a.HomeVariable); moved != "" {
		home = moved
	}
	if home == "" {
		return ""
	}
	return filepath.Join(home, a.Folder)
}

// EventFor returns the agent's event that stands for one of Claude Code's.
func (a *Agent) EventFor(claudes string) (Event, bool) {
	return find(a.Events, func(e Event) bool { return e.Claudes == claudes })
}

// Event returns the event that the agent calls by a name.
func (a *Agent) Event(theirs string) (Event, bool) {
	return find(a.Events, func(e Event) bool { return e.Theirs == theirs })
}

// ToolFor returns the agent's first tool that stands for one of Claude Code's.
func (a *Agent) ToolFor(claudes string) (Tool, bool) {
	return find(a.Tools, func(t Tool) bool { return t.Claudes == claudes })
}

// Tool returns the tool that the agent's events call by a name.
func (a *Agent) Tool(theirs string) (Tool, bool) {
	return find(a.Tools, func(t Tool) bool { return t.Theirs == theirs })
}

func find[T any](items []T, fits func(T) bool) (item T, ok bool) {
	if i := slices.IndexFunc(items, fits); i >= 0 {
		return items[i], true
	}
	return item, false
}
