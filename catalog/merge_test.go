package catalog

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/sdk"
)

// goHandler reads "hook Event matcher", followed by any of guard, async, slow, if and script.
func goHandler(text string) claude.Registration {
	words := strings.Split(text, " ")
	h := claude.Handler{Type: claude.Command, Timeout: CompiledTimeout, Async: slices.Contains(words, "async")}
	if slices.Contains(words, "guard") {
		h.OnFailure = "block"
	}
	if slices.Contains(words, "slow") {
		h.Timeout = 600
	}
	if slices.Contains(words, "if") {
		h.If = "Bash(git *)"
	}
	if slices.Contains(words, "script") {
		h.Command = "x.sh"
	}
	launch := Launch{Root: "/kit", Hook: words[0], Script: h}
	return claude.Registration{Event: sdk.EventName(words[1]), Matcher: words[2], Handler: launch.Handler(true)}
}

// Stored locks rest on these answers, so none may change.
func TestMerge(t *testing.T) {
	for given, want := range map[string]string{
		"b PreToolUse Bash; a PreToolUse Write,Bash guard":          "a,b Write|Bash block 120",
		"a PreToolUse Bash; a PreToolUse ^mcp__.*":                  "a ^(Bash|mcp__.*)$  120",
		"a PreToolUse ^(Edit|Write)$; b PreToolUse mcp__notes__.*":  "a,b ^(Edit|Write|mcp__notes__.*)$  120",
		"a PostToolUse *; b PostToolUse Skill":                      "a,b *  120",
		"a PreToolUse Task; b PreToolUse Agent":                     "a,b Agent  120",
		"a Stop  slow; b Stop  slow; c Stop ":                       "a,b,c   1080",
		"a SessionStart startup; b SessionStart startup":            "a,b startup  120",
		"a SessionStart startup; b SessionStart resume":             "a startup  120; b resume  120",
		"a PreToolUse Bash; b PostToolUse Bash":                     "a Bash  120; b Bash  120",
		"a PostToolUse Edit; b PostToolUse Edit async":              "a Edit  120; b Edit  120",
		"a PreToolUse Bash; b PreToolUse Bash if":                   "a Bash  120; b Bash  120",
		"a PreToolUse Bash; b PreToolUse Bash script":               "a Bash  120; b Bash  120",
		"a PreToolUse Bash; b PreToolUse Edit.*; c PreToolUse Read": "a,c Bash|Read  120; b Edit.*  120",
		"a PreToolUse Bash; a PreToolUse Edit.*; b PreToolUse Bash": "a Bash  120; a Edit.*  120; b Bash  120",
	} {
		var handlers []claude.Registration
		for text := range strings.SplitSeq(given, "; ") {
			handlers = append(handlers, goHandler(text))
		}
		var got []string
		for _, r := range Merge(handlers) {
			got = append(got, fmt.Sprint(HookOf(r.Handler), " ", r.Matcher, " ", r.Handler.OnFailure, " ", r.Handler.Timeout))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s\ngives %q, want %q", given, got, want)
		}
	}
	merged := Merge([]claude.Registration{goHandler("a Stop "), goHandler("b Stop ")})[0].Handler
	if want := `set -- "/kit/run" a,b; . "$1"`; merged.Command != want || !RunsGo(merged) {
		t.Errorf("the command is %s, want %s", merged.Command, want)
	}
}

func TestMergingChangesForNoToolWhichHooksRun(t *testing.T) {
	matchers := []string{
		"", "*", ".*", "Bash", "Edit|Write", "Edit, Read", "Task", "^Edit$", "^(Read|mcp__.*)$", "^(?:Bash|Edit)$", "^Web",
		"mcp__notes__.*", "^mcp__", "Edit.*", "Edit|mcp__.*", "^(?!Bash)", "Edit Write", "mcp__.*__save", "^Edit|Read$", "(",
	}
	tools := append(slices.Clone(claude.Tools), "mcp__notes__save", "mcp__other__load")
	selects := func(r claude.Registration, tool string) bool {
		matcher, err := claude.ParseMatcher(r.Event, r.Matcher)
		return err == nil && matcher.Matches(tool)
	}
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		_ = flag.Set("rapid.seed", "1") // the flag exists
	}
	rapid.Check(t, func(t *rapid.T) {
		byHook := map[string][]claude.Registration{}
		var handlers []claude.Registration
		for range rapid.IntRange(1, 5).Draw(t, "handlers") {
			hook := rapid.SampledFrom([]string{"a", "b", "c"}).Draw(t, "hook")
			r := goHandler(hook + " PreToolUse x")
			r.Matcher = rapid.SampledFrom(matchers).Draw(t, "matcher")
			handlers, byHook[hook] = append(handlers, r), append(byHook[hook], r)
		}
		merged := Merge(handlers)
		for hook, own := range byHook {
			wanted, _ := Tools(own...)
			for _, tool := range tools {
				before := slices.ContainsFunc(own, func(r claude.Registration) bool { return selects(r, tool) })
				started := slices.ContainsFunc(merged, func(r claude.Registration) bool {
					return selects(r, tool) && slices.Contains(HooksOf(r.Handler), hook)
				})
				wants := wanted == nil || slices.ContainsFunc(wanted, func(name string) bool {
					start, open := strings.CutSuffix(name, "*")
					return name == tool || (open && strings.HasPrefix(tool, start))
				})
				if before != (started && wants) {
					t.Fatalf("%s ran for %s: %t, and after merging: %t", hook, tool, before, !before)
				}
			}
		}
	})
}
