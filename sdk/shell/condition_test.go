package shell

import (
	"slices"
	"strings"
	"testing"
)

func TestConditions(t *testing.T) {
	conditions := func(c *Command) string {
		var names []string
		for condition := c.If; condition != nil; condition = condition.Earlier {
			name := condition.Command.String()
			if !condition.Succeeded {
				name = "not " + name
			}
			names = append(names, name)
		}
		slices.Reverse(names)
		return "[" + strings.Join(names, ", ") + "]"
	}
	for line, want := range map[string]string{
		`a; x; a && b && x; a || x`:                   "[]; [a, b]; [not a]",
		`a && b || x; a || b && x; a || b || x`:       "[]; []; [not a, not b]",
		`! a && x; a | b && x; a & x`:                 "[not a]; []; []",
		`a && { b; x; } && x`:                         "[a]; [a, x]",
		`a && sudo x; a && y "$(x)"`:                  "[a]; [a]",
		`if a; then x; elif b; then x; else x; fi; x`: "[a]; [not a, b]; [not a, not b]; []",
		`a || exit; x; b && { y; exit 1; }; x`:        "[a]; [a, not b]",
		`if a; then exit; fi; x`:                      "[not a]",
		`(a || exit; x); x`:                           "[a]; []",
		`for i in 1; do a && continue; x; done; x`:    "[not a]; []",
		`f() { a || return; x; }; f; x`:               "[a]; []",
		`set -e; a; b && c; x; set +e; d; x`:          "[set -e, a]; [set -e, a, x]",
		`[[ -f a ]] || x; [[ ! -e "b" ]] && x`:        "[not test -f a]; [not test -e b]",
	} {
		if got := runsOf(t, line, conditions); got != want {
			t.Errorf("%s\n got %s\nwant %s", line, got, want)
		}
	}
}

func TestOutputLeadsToTheCommandsThatAreSeen(t *testing.T) {
	for line, want := range map[string]bool{
		`x`: true, `a || x`: true, `if x; then :; fi`: true, `echo "$(x)"`: true, `x | cat`: true, `x >&2`: true,
		`x >f`: false, `v=$(a || x)`: false, `{ a || x; } >f`: false, `a "$(x)"`: false,
	} {
		seen := slices.ContainsFunc(mustParse(t, line).Output.Gaps, func(g Gap) bool { return g.From.Name() == "x" })
		if seen != want {
			t.Errorf("%s: seen is %v", line, seen)
		}
	}
}

func TestRedirectsKnowTheirText(t *testing.T) {
	for line, want := range map[string]string{
		"echo a >f": "a\n", "cat >f <<E\nb\nE": "b\n", "{ echo a; y; } >>f": "a\n$(y)", "y 2>f": "…",
	} {
		if got := mustParse(t, line).Commands[0].Redirects[0].Text.Text; got != want {
			t.Errorf("%s writes %q", line, got)
		}
	}
}

func TestGitAliasesOnTheLine(t *testing.T) {
	for line, want := range map[string]string{
		`git -c alias.u='reset --hard' u HEAD`: "git -c 'alias.u=reset --hard' reset --hard HEAD",
		`git -c 'alias.u=!rm -r' u a`:          "rm -r a",
		`git -c alias.u=u u`:                   "git -c alias.u=u u",
		`git -c alias.u=reset log`:             "git -c alias.u=reset log",
	} {
		commands := mustParse(t, line).Commands
		if got := commands[len(commands)-1].String(); got != want {
			t.Errorf("%s ends in %s", line, got)
		}
	}
}
