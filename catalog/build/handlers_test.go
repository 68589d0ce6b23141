package build

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/internal/claudetest"
)

const guardScript = "#!/bin/sh\r\necho \"ran $*\"\r\n"

func TestEveryWayToNameAScriptRunsFromAnAwkwardFolder(t *testing.T) {
	for command, want := range map[string]string{
		`$CLAUDE_PROJECT_DIR/.claude/hooks/guard.sh`:                        "ran \n",
		`"$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh a`:                    "ran a\n",
		`"${CLAUDE_PROJECT_DIR}/.claude/hooks/x/guard.sh" 'a  b'`:           "ran a  b\n",
		`'${CLAUDE_PROJECT_DIR}/.claude/hooks/x/guard.sh'`:                  "ran \n",
		`${CLAUDE_PROJECT_DIR:-.}/.claude/hooks/guard.sh`:                   "ran \n",
		`sh .claude/hooks/guard.sh`:                                         "ran \n",
		`./.claude/hooks/x/guard.sh # a comment`:                            "ran \n",
		`${CLAUDE_PLUGIN_ROOT}/guard.sh`:                                    "ran \n",
		`A=1 $CLAUDE_PROJECT_DIR/.claude/hooks/guard.sh | tr 'a-z' 'A-Z'`:   "RAN \n",
		`cd "$CLAUDE_PROJECT_DIR/.claude/hooks/x" && ./guard.sh "$(wc -l)"`: "ran 0\n",
		`. "$CLAUDE_PROJECT_DIR/.claude/hooks/x/guard.sh"`:                  "ran \n",
		`echo .claude/hooks/not-ours.log`:                                   ".claude/hooks/not-ours.log\n",
	} {
		c := openCatalog(t, scriptHook("x", command, "guard.sh", guardScript), map[string]string{"plugins/kit/rba-meta.json": `{"hooks": ["x"]}`})
		for _, entry := range []string{"x", "kit"} {
			installed := place(t, assemble(t, c, entry), claudetest.Dir(t, "it's $a `b` \"c\""))
			if got := fire(t, installed, bashCall); strings.Join(strings.Fields(got.Stdout), " ") != strings.Join(strings.Fields(want), " ") || got.ExitCode != 0 {
				t.Errorf("%s in %s became\n%s\nand gave %v, want %q", command, entry, installed, got, want)
			}
		}
	}
}

func TestExecFormStaysUnlessOnlyAShellCanFindTheFolder(t *testing.T) {
	f := assemble(t, openCatalog(t, map[string]string{
		"plugins/p/hooks/hooks.json": `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "${CLAUDE_PLUGIN_ROOT}/say.sh", "args": ["$5 *"]}]}]}}`,
		"plugins/p/say.sh":           guardScript,
	}), "p")
	inProject := f.HandlersAt("${CLAUDE_PROJECT_DIR}/p")[0].Handler
	if want := []string{"${CLAUDE_PROJECT_DIR}/p/run", "p", "${CLAUDE_PROJECT_DIR}/p/say.sh", "$5 *"}; !slices.Equal(inProject.Args, want) {
		t.Errorf("got %q, want %q", inProject.Args, want)
	}
	home := claudetest.Dir(t, "my home")
	check(t, WriteFiles(filepath.Join(home, "p"), f.Files...))
	inHome := f.HandlersAt("${HOME}/p")[0].Handler
	if got := fire(t, inHome.Command, bashCall, "HOME="+home); inHome.Args != nil || got.Stdout != "ran $5 *\n" {
		t.Errorf("%+v gave %v", inHome, got)
	}
}

func TestAPluginsScriptsFindTheirRoot(t *testing.T) {
	f := assemble(t, openCatalog(t, map[string]string{
		"plugins/p/.claude-plugin/plugin.json": `{"name": "p", "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "sh ${CLAUDE_PLUGIN_ROOT:-.}/a.sh"}]}]}}`,
		"plugins/p/a.sh":                       `cat "$CLAUDE_PLUGIN_ROOT/data.txt"`,
		"plugins/p/data.txt":                   "found",
	}), "p")
	command := place(t, f, claudetest.Dir(t, "my plugin"))
	if got := fire(t, command, bashCall); got.Stdout != "found" || strings.Contains(command, "CLAUDE_PLUGIN_ROOT") {
		t.Errorf("%s gave %v", command, got)
	}
	if manifest := string(f.get(".claude-plugin/plugin.json")); strings.Contains(manifest, "Stop") {
		t.Errorf("the inline handler would fire twice:\n%s", manifest)
	}
}
