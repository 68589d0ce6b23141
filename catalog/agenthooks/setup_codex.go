package agenthooks

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/agents"
	"github.com/rba/rba/sdk"
)

// codexConfig has the parts of a config.toml that decide whether hooks run.
type codexConfig struct {
	Features struct {
		Hooks    *bool
		OldHooks *bool `toml:"codex_hooks"`
	}
	Projects map[string]struct {
		Trust string `toml:"trust_level"`
	}
	Hooks struct {
		State map[string]codexReview
	}
}

type codexReview struct {
	Hash    string `toml:"trusted_hash"`
	Enabled *bool
}

func readCodexConfig(name string) (config codexConfig) {
	data, _ := catalog.ReadPath(name)
	_ = toml.Unmarshal(data, &config) // Codex does not start with a broken one, and says so
	return config
}

func (s *Setup) inspectCodex() {
	own := filepath.Join(s.folder, "config.toml")
	config := readCodexConfig(own)
	if !s.codexTrusts(config) {
		s.holdAll(s.untrusted("start codex in the project, and trust the folder"), "project")
	}
	for _, name := range []string{filepath.Join(s.site.Project, s.Agent.Folder, "config.toml"), own} {
		features := readCodexConfig(name).Features
		if on := cmp.Or(features.Hooks, features.OldHooks); on != nil {
			if !*on {
				s.holdAll(s.turnedOff("features.hooks", name))
			}
			break
		}
	}
	for _, file := range s.Files {
		s.checkReviews(file, config.Hooks.State)
	}
}

// codexTrusts takes no trust from a folder above the repository.
func (s *Setup) codexTrusts(config codexConfig) bool {
	project := sdk.RealPath(s.site.Project)
	repo, _ := sdk.FindRepository(project)
	for _, folder := range []string{project, repo.Root, filepath.Dir(repo.CommonDir)} {
		for listed, state := range config.Projects {
			if filepath.IsAbs(folder) && sdk.RealPath(listed) == sdk.RealPath(folder) {
				return state.Trust == "trusted"
			}
		}
	}
	return false
}

func (s *Setup) checkReviews(file *File, reviews map[string]codexReview) {
	var unreviewed, disabled []*Loaded
	for _, h := range file.Handlers {
		switch review := reviews[ReviewKey(file.Path, h.Listed)]; {
		case h.Handler.Type != claude.Command:
		case review.Enabled != nil && !*review.Enabled:
			disabled = append(disabled, h)
		case review.Hash != ReviewHash(h.Registration):
			unreviewed = append(unreviewed, h)
		}
	}
	s.hold(file, unreviewed, Obstacle{
		Rule: "unreviewed-hook", Hint: "start codex in the project, and approve them with /hooks",
		Message: fmt.Sprintf("Codex skips %d of these %d handlers, since you have not approved them as they are now",
			len(unreviewed), len(file.Handlers)),
	})
	s.hold(file, disabled, Obstacle{
		Rule: "disabled-in-agent", Message: "you have turned this hook off in Codex", Hint: "turn it on with /hooks",
	})
}

// ReviewKey returns the name under which Codex stores the review of a handler in a file.
func ReviewKey(file string, l claude.Listed) string {
	group := l.Node.Parent.Parent
	return fmt.Sprintf("%s:%s:%d:%d", file, snakeCase(l.Event),
		slices.Index(group.Parent.Children, group), slices.Index(l.Node.Parent.Children, l.Node))
}

// reviewed is what Codex hashes, with its members in order of their names.
type reviewed struct {
	Event    string             `json:"event_name"`
	Handlers [1]reviewedHandler `json:"hooks"`
	Matcher  string             `json:"matcher,omitempty"`
}

type reviewedHandler struct {
	ContextLimit  json.RawMessage `json:"additionalContextLimit,omitempty"`
	Async         bool            `json:"async"`
	Command       string          `json:"command"`
	OnFailure     string          `json:"onFailure,omitempty"`
	StatusMessage json.RawMessage `json:"statusMessage,omitempty"`
	Timeout       int             `json:"timeout"`
	Type          string          `json:"type"`
}

// ReviewHash returns the hash by which Codex knows that a command is still the one that the user approved.
func ReviewHash(r claude.Registration) string {
	const usualTimeout, limitedTimeout = 600, 1
	h := r.Handler
	timeout := cmp.Or(int(h.Timeout), usualTimeout)
	if event, _ := agents.Codex.Event(string(r.Event)); event.Limit > 0 {
		timeout = min(cmp.Or(int(h.Timeout), limitedTimeout), int(event.Limit.Seconds()))
	}
	whole := reviewed{Event: snakeCase(r.Event), Matcher: r.Matcher, Handlers: [1]reviewedHandler{{
		ContextLimit: h.Other["additionalContextLimit"], Async: h.Async, Command: h.Command, OnFailure: h.OnFailure,
		StatusMessage: h.Other["statusMessage"], Timeout: timeout, Type: string(h.Type),
	}}}
	if slices.Contains([]sdk.EventName{sdk.UserPromptSubmit, sdk.Stop, sdk.Interrupt}, r.Event) {
		whole.Matcher = "" // it is ignored there
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(whole) // it was read from JSON
	return fmt.Sprintf("sha256:%x", sha256.Sum256(bytes.TrimSpace(text.Bytes())))
}

func snakeCase(event sdk.EventName) string {
	var name strings.Builder
	for i, r := range event {
		if i > 0 && unicode.IsUpper(r) {
			name.WriteByte('_')
		}
		name.WriteRune(unicode.ToLower(r))
	}
	return name.String()
}
