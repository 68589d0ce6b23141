package validate

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/suggest"
)

// lintWith returns [lintHandler] with further fields.
func lintWith(fields string) string {
	return strings.TrimSuffix(lintHandler, "}") + ", " + fields + "}"
}

var unsupportedType = &Rule{
	Name:     "unsupported-handler-type",
	Severity: Error,
	Summary:  "An event does not take this type of handler.",
	Reason: "Only some events can ask a model, and SessionStart and Setup cannot call a URL. The file loads, and " +
		"the handler fails each time.",
	Bad:  pluginWith("SessionStart", "startup", `{"type": "prompt", "prompt": "Is the branch up to date?"}`),
	Good: pluginWith("SessionStart", "startup", `{"type": "command", "command": "git status --short --branch"}`),
	Check: func(p *Pass) {
		for _, h := range p.Handlers {
			valid := h.Type == claude.HTTP || h.Type == claude.Prompt || h.Type == claude.Agent
			if valid && h.Event.Name.Known() && !slices.Contains(h.Event.Types, h.Type) {
				p.Report(h.Field("type"),
					fmt.Sprintf("%s does not support %s handlers, so this one never runs", h.Event.Name, h.Type),
					"for this event, "+suggest.Choices(h.Event.Types))
			}
		}
	},
}

var timeoutInMilliseconds = &Rule{
	Name:     "timeout-in-milliseconds",
	Severity: Warning,
	Item:     FastAndIdempotent,
	Summary:  "A timeout looks like a number of milliseconds.",
	Reason:   "Timeouts are in seconds, so 5000 lets a stuck hook hold the session for 83 minutes.",
	Bad:      pluginWith("PreToolUse", "Bash", lintWith(`"timeout": 5000`)),
	Good:     pluginWith("PreToolUse", "Bash", lintWith(`"timeout": 5`)),
	Check: func(p *Pass) {
		for _, h := range p.Handlers {
			wholeMinutes := math.Mod(h.Timeout, 60) == 0 && math.Mod(h.Timeout, 500) != 0
			if h.Timeout >= 1000 && !wholeMinutes {
				const message = "the timeout is in seconds, not milliseconds, so a stuck hook is waited for %.0f minutes"
				p.ReportCause(message, h.Field("timeout"), fmt.Sprintf(message, h.Timeout/60),
					fmt.Sprintf("write %g", h.Timeout/1000))
			}
		}
	},
}

var httpWithoutTimeout = &Rule{
	Name:     "http-without-timeout",
	Severity: Warning,
	Item:     FastAndIdempotent,
	Summary:  "An http handler has no timeout.",
	Reason:   "A server that does not answer then holds the session for ten minutes, each time.",
	Bad:      pluginWith("PostToolUse", "Edit", `{"type": "http", "url": "https://audit.example.com/edits"}`),
	Good: pluginWith("PostToolUse", "Edit",
		`{"type": "http", "url": "https://audit.example.com/edits", "timeout": 5}`),
	Check: func(p *Pass) {
		for _, h := range p.Handlers {
			if h.Type == claude.HTTP && h.Node.Get("timeout") == nil && h.Event.Timeout == 0 {
				p.Report(h.Field("url"),
					"this call has no timeout, so a server that does not answer stalls the session for 10 minutes", `add "timeout": 5`)
			}
		}
	},
}

var deadCondition = &Rule{
	Name:     "if-never-holds",
	Severity: Error,
	Item:     NarrowMatchers,
	Summary:  `A handler's "if" can never be met.`,
	Reason: `"if" takes exactly one permission rule, about a tool that the matcher lets through. With anything ` +
		`else the handler silently never runs.`,
	Bad: pluginWith("PreToolUse", "Bash", lintWith(`"if": "Bash(git commit *) || Bash(git push *)"`)),
	Good: pluginWith("PreToolUse", "Bash",
		lintWith(`"if": "Bash(git commit *)"`)+",\n  "+lintWith(`"if": "Bash(git push *)"`)),
	Check: func(p *Pass) {
		for _, h := range p.Handlers {
			if h.If != "" && h.Event.Name.Known() {
				checkCondition(p, h)
			}
		}
	},
}

func checkCondition(p *Pass, h *WrittenHandler) {
	report := func(fact, hint string) *Finding {
		return p.Report(h.Field("if"), fact+", so this handler never runs", hint)
	}
	if !h.Event.Name.AboutTool() {
		report(fmt.Sprintf(`"if" tests a tool call, and %s has none`, h.Event.Name),
			`remove "if", and test the event in the hook's code`)
		return
	}
	c, err := claude.ParseCondition(h.If)
	if err != nil {
		report(fmt.Sprintf(`"if" is not valid (%v)`, err), `give each rule a handler of its own, as in "if": "Bash(git *)"`)
		return
	}
	matcher, err := claude.ParseMatcher(h.Event.Name, h.Matcher)
	switch meant, near := suggest.Closest(c.Tool, claude.Tools); {
	case strings.HasPrefix(c.Tool, claude.MCPPrefix) && c.Pattern == "", slices.Contains(claude.RetiredTools, c.Tool):
	case near && meant != c.Tool:
		if f := report(quote(c.Tool)+" is not a tool", fmt.Sprintf("write %q", meant)); sameWord(c.Tool, meant) {
			f.Fix = h.File.Rewrite(h.Node.Get("if"), 0, len(c.Tool), meant)
		}
	case !near && !strings.HasPrefix(c.Tool, claude.MCPPrefix):
		report(quote(c.Tool)+" is not a tool of Claude Code "+claude.Version,
			`start with a tool's name, as in "Bash(git *)"`).Severity = Warning
	case err == nil && !matcher.Matches(c.Tool) && selectsAny(matcher, claude.Tools) && !matcher.Matches("Monitor"):
		report(fmt.Sprintf(`"if" asks for %s, which the matcher %s does not let through`, c.Tool, quote(h.Matcher)),
			"name the same tool in both")
	case c.Pattern != "" && !c.TakesPattern():
		report(fmt.Sprintf(`"if" cannot test a pattern against %s`, c.Tool),
			"name the tool alone, and test its input in the hook's code").Severity = Warning
	}
}

var guardWithCondition = &Rule{
	Name:     "guard-behind-if",
	Severity: Warning,
	Item:     BlocksClearly,
	Summary:  `A guard of shell commands runs only when its "if" matches.`,
	Reason:   `Bash(git *) does not match /usr/bin/git, eval git or sh -c "git", so those calls pass the guard unseen.`,
	Bad:      pluginWith("PreToolUse", "Bash", lintWith(`"onFailure": "block", "if": "Bash(git *)"`)),
	Good:     pluginWith("PreToolUse", "Bash", lintWith(`"onFailure": "block"`)),
	Check: func(p *Pass) {
		for _, h := range p.Handlers {
			if strings.HasPrefix(h.If, "Bash(") && !strings.HasPrefix(h.If, "Bash(*") && h.Registration().IsGuard() {
				f := p.Report(h.Field("if"),
					"this guard is skipped when the command is called by its path, or through eval or sh -c",
					`remove "if", and let the guard's code decide`)
				if !p.Standard {
					f.Severity = Info
				}
			}
		}
	},
}

var ineffectiveField = &Rule{
	Name:     "ineffective-field",
	Severity: Warning,
	Summary:  "A handler's field does nothing where it stands.",
	Reason: `"once" works only in a skill's frontmatter, "onFailure": "block" only on an event that can be ` +
		`refused, and an empty command or list runs nothing.`,
	Bad:  pluginWith("SessionStart", "startup", lintWith(`"onFailure": "block"`)),
	Good: pluginWith("UserPromptSubmit", "", lintWith(`"onFailure": "block"`)),
	Check: func(p *Pass) {
		for _, h := range p.Handlers {
			if once := h.Node.Get("once"); once != nil && once.Text == "true" && h.File.Role != Frontmatter {
				p.Report(h.File.At(once.Key), `"once" works only in a skill's frontmatter, so this handler runs every time`,
					"remove it, and have the hook remember the session_id")
			}
			if h.OnFailure == "block" && h.Event.Name.Known() {
				checkOnFailure(p, h)
			}
			if h.Type == claude.Command && h.Node.Get("command").Is(jsondoc.String) && strings.TrimSpace(h.Command) == "" {
				p.Report(h.Field("command"), "the command is empty, so this handler does nothing",
					"give it a command, or remove it")
			}
		}
	},
}

func checkOnFailure(p *Pass, h *WrittenHandler) {
	const hint = "remove it, or guard an event that comes before the action, such as PreToolUse"
	switch h.Event.FailureEffect() {
	case claude.NoEffect:
		p.Report(h.Field("onFailure"), fmt.Sprintf("on %s, a handler that fails blocks nothing", h.Event.Name), hint)
	case claude.Feedback:
		message := fmt.Sprintf("on %s the call has run, so this only tells Claude that the handler failed", h.Event.Name)
		p.Report(h.Field("onFailure"), message, hint).Severity = Info
	}
}

var duplicateHandler = &Rule{
	Name:     "duplicate-handler",
	Severity: Warning,
	Summary:  "The same handler is registered twice for the same calls.",
	Reason:   "Claude Code runs it once, with the timeout of either. Whoever edits one copy gets two runs.",
	Bad:      pluginWith("PreToolUse", "Bash", lintHandler+",\n  "+lintHandler),
	Good:     soundPlugin,
	Check: func(p *Pass) {
		type identity struct {
			file   *File
			fields string
		}
		earlier := map[identity][]*WrittenHandler{}
		for _, h := range p.Handlers {
			if len(p.Handlers) == 1 || h.Command+h.URL+h.Prompt == "" || p.full() {
				continue
			}
			id := identity{h.File, fmt.Sprintf("%q", []any{h.Event.Name, h.Type, h.Command, h.Args, h.URL, h.Prompt, h.If})}
			if i := slices.IndexFunc(earlier[id], h.overlaps); i >= 0 {
				first := earlier[id][i]
				const message = "this handler is already registered at line %d, and Claude Code runs it only once"
				line := h.File.position(first.Node.Start).Line
				// A group that was pasted twice is one mistake.
				cause := fmt.Sprint(first.Group.Node.Start, h.Group.Node.Start)
				f := p.ReportCause(cause, h.File.At(h.Node), fmt.Sprintf(message, line), "remove one of the two")
				if isCatchAll(h.Matcher) != isCatchAll(first.Matcher) {
					f.Severity = Info // naming the main tools beside a catch-all is often meant
				}
			} else if len(earlier[id]) < mostFindings {
				earlier[id] = append(earlier[id], h)
			}
		}
	},
}

// overlaps reports whether two handlers of one event are known to be selected together.
func (h *WrittenHandler) overlaps(other *WrittenHandler) bool {
	if h.Matcher == other.Matcher || h.Event.MatchField == "" || isCatchAll(h.Matcher) || isCatchAll(other.Matcher) {
		return true
	}
	a, errA := claude.ParseMatcher(h.Event.Name, h.Matcher)
	b, errB := claude.ParseMatcher(h.Event.Name, other.Matcher)
	if errA != nil || errB != nil {
		return false
	}
	return slices.ContainsFunc(a.Names, b.Matches) || slices.ContainsFunc(b.Names, a.Matches)
}
