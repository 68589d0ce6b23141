package build

import (
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/internal/git"
)

func TestWhatTheAuthorKeepsOutOfGitStaysOut(t *testing.T) {
	t.Setenv("GIT_CONFIG_GLOBAL", t.TempDir()+"/none")
	names := []string{".env", ".env.example", ".env.local", "conf/mine.json", "conf/team.json", "logs/a.txt", "node_modules/x/x.js", "out/main.js", "tracked.log"}
	var more []string
	for _, name := range names {
		more = append(more, name, "text\n")
	}
	const patterns = "mine.json\nlogs/\nnode_modules/\nout/\n*.log\n"
	for name, c := range map[string]struct {
		ignore   string
		commands []string
		leftOut  []string
	}{
		"no repository":      {patterns, nil, []string{".env", ".env.local"}},
		"an ignored entry":   {"hooks/\n", []string{"init -q"}, []string{".env", ".env.local"}},
		"everything ignored": {"*\n", []string{"init -q"}, []string{".env", ".env.local"}},
		"nothing committed":  {patterns, []string{"init -q"}, []string{".env", ".env.local", "conf/mine.json", "logs/a.txt", "tracked.log"}},
		"a repository": {patterns, []string{"init -q", "add -A", "add -f hooks/x/tracked.log"},
			[]string{".env", ".env.local", "conf/mine.json", "logs/a.txt"}},
	} {
		team := openCatalog(t, scriptHook("x", `node "${CLAUDE_PROJECT_DIR}/.claude/hooks/x/out/main.js"`, more...), map[string]string{".gitignore": c.ignore})
		for _, command := range c.commands {
			_, err := git.Run(t.Context(), team.Dir, nil, strings.Fields(command)...)
			check(t, err)
		}
		f := assemble(t, team, "x")
		leftOut := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return f.index(name) >= 0 })
		if !slices.Equal(leftOut, c.leftOut) || len(f.Warnings) != len(leftOut) {
			t.Errorf("%s: left out %q with the warnings %q, want %q", name, leftOut, f.Warnings, c.leftOut)
		}
	}
}
