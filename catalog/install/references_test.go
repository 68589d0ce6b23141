package install

import (
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/sdk"
)

var kitNames = flatNames{"kit": {
	{claude.Skills, "build", "build"}, {claude.Skills, "build-all", "build-all"}, {claude.Skills, "status", "kit-status"},
	{claude.Commands, "build", "kit:build"}, {claude.Commands, "git:push", "git:push"},
	{claude.Agents, "review", "review"}, {claude.Agents, "team:audit", "audit"},
}}

func TestScopedNamesBecomeFlat(t *testing.T) {
	for text, want := range map[string]string{
		"Use kit:build, then `kit:build-all`.":        "Use build, then `build-all`.",
		"**kit:status**: see /kit:git:push.":          "**kit-status**: see /git:push.",
		`subagent_type="kit:team:audit"`:              `subagent_type="audit"`,
		"Skill(kit:build), Agent(kit:review)":         "Skill(build), Agent(review)",
		"ask @agent-kit:review":                       "ask @agent-review",
		`echo "First:\nkit:build"`:                    `echo "First:\nbuild"`,
		"skills: [kit:build,kit:build-all]":           "skills: [build,build-all]",
		`/^kit:(build|build-all)$/`:                   `/^(build|build-all)$/`,
		"Type /kit:<command>, or kit:${name}.":        "Type /<command>, or ${name}.",
		`[ "$skill" = kit:build ] || ${a:-kit:build}`: `[ "$skill" = build ] || ${a:-build}`,
	} {
		if got := kitNames.rewrite(text); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	for _, text := range []string{
		"Type /kit:build.", "toolkit:build", "my-kit:build", "kit:builder", "kit:build-it", "kit:build:prod", "kit: build",
		"kit:other",
		"npm run kit:build", "pnpm kit:build", "ghcr.io/acme/kit:build", "com.kit:build", "kit://build", "Bash(kit:*)",
		"x={kit:build}", "`kit:${port}`", "kit:",
	} {
		if got := kitNames.rewrite(text); got != text {
			t.Errorf("%s became %s", text, got)
		}
	}
}

func TestAMatcherSelectsWhatItDidInThePlugin(t *testing.T) {
	agents := []string{"Explore", "audit", "preview", "review"}
	for matcher, want := range map[string][]string{
		"kit:review":              {"review"},
		"^kit:review$":            {"review"},
		"kit:.*":                  {"audit", "review"},
		"^kit:":                   {"audit", "review"},
		"kit:(review|team:audit)": {"audit", "review"},
		"Explore|kit:team:audit":  {"Explore", "audit"},
		"^(Explore|kit:review)$":  {"Explore", "review"},
		"^(kit:)?review$":         {"review"},
		"kit:build":               nil,
		"other:review":            nil,
		"review":                  {"review"},
	} {
		flat := kitNames.rewriteHandler(claude.Registration{Event: sdk.SubagentStop, Matcher: matcher}).Matcher
		parsed, err := claude.ParseMatcher(sdk.SubagentStop, flat)
		must(t, err)
		if got := slices.DeleteFunc(slices.Clone(agents),
			func(name string) bool { return !parsed.Matches(name) }); !slices.Equal(got, want) {
			t.Errorf("%s became %s, which selects %q, want %q", matcher, flat, got, want)
		}
	}
}

func TestAScriptKnowsItsPluginsSkills(t *testing.T) {
	for name, script := range map[string]string{
		"by name":   `case $(cat) in *'"third:deploy"'*) echo ours ;; esac`,
		"by prefix": `case $(sed 's/.*"skill":"//') in third:*) echo ours ;; esac`,
	} {
		w := withPlugin(t, files{
			"skills/deploy/SKILL.md": markdown("deploy", ""), "hooks/guard.sh": "#!/bin/sh\n" + script + "\n",
			"hooks/hooks.json": pluginHooks("PreToolUse", "Skill", `"${CLAUDE_PLUGIN_ROOT}/hooks/guard.sh"`),
		}, nil)
		for skill, want := range (files{"deploy": "ours", "deploy-docs": ""}) {
			if got := w.fire(`{"tool_input":{"skill":"` + skill + `"}}`); got != want {
				t.Errorf("%s: for %s the script says %q, want %q", name, skill, got, want)
			}
		}
	}
}

func TestAPluginNamesTheSkillsOfAnother(t *testing.T) {
	for _, commands := range [][]string{{"install kit", "install first"}, {"install first kit"},
		{"install first", "install kit", "update"}} {
		w := newWorld(t, Project)
		w.write("catalog/plugins/first", files{manifest: `{"name": "first"}`,
			"commands/c.md": "Use kit:review, not other:review."})
		w.run(commands...)
		w.holds("commands/c.md", "Use review, not other:review.")
	}
}

func FuzzRewrite(f *testing.F) {
	f.Add("kit:build kit:(review|x) /kit:<name> kit:")
	f.Fuzz(func(t *testing.T, text string) {
		if got := kitNames.rewrite(text); !strings.Contains(text, "kit:") && got != text {
			t.Fatalf("%q became %q", text, got)
		}
		kitNames.rewriteHandler(claude.Registration{Event: sdk.SubagentStop, Matcher: text})
	})
}
