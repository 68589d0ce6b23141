package build

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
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
			if got := fire(t, installed); strings.Join(strings.Fields(got.Stdout), " ") != strings.Join(strings.Fields(want),
				" ") || got.ExitCode != 0 {
				t.Errorf("%s in %s became\n%s\nand gave %v, want %q", command, entry, installed, got, want)
			}
		}
	}
}

func execFormPlugin(t *testing.T, command, script string) *Folder {
	return assemble(t, openCatalog(t, map[string]string{
		"plugins/p/hooks/hooks.json": `{"hooks": {"Stop": [{"hooks": [{"type": "command", ` + command + `}]}]}}`,
		"plugins/p/say.sh":           script,
	}), "p")
}

// Windows has no sh on its PATH, and a handler in exec form gets no shell to find one.
func TestExecFormNeedsNoShell(t *testing.T) {
	f := execFormPlugin(t, `"command": "bash", "args": ["${CLAUDE_PLUGIN_ROOT}/say.sh", "$5 *"]`, guardScript)
	for _, root := range []string{claude.PluginRoot, claude.ProjectDir + "/p", "C:/my app/p"} {
		h := f.HandlersAt(root)[0].Handler
		if h.Command != "bash" || !slices.Equal(h.Args, []string{root + "/say.sh", "$5 *"}) || catalog.HookOf(h) != "p" {
			t.Errorf("at %s it is %+v", root, h)
		}
	}
}

func TestExecFormBecomesACommandLineWhereItNeedsTheLauncher(t *testing.T) {
	const viaBash = `"command": "bash", "args": ["${CLAUDE_PLUGIN_ROOT}/say.sh", "$5 *"]`
	for why, tt := range map[string]struct{ command, script, root string }{
		"only a shell knows HOME": {viaBash, guardScript, "${HOME}/p"},
		"it may lose its bit": {`"command": "${CLAUDE_PLUGIN_ROOT}/say.sh", "args": ["$5 *"]`, guardScript,
			claude.ProjectDir + "/p"},
		"it reads the variable": {viaBash, `test -d "$CLAUDE_PLUGIN_ROOT" && echo "ran $*"`, claude.ProjectDir + "/p"},
	} {
		f, home := execFormPlugin(t, tt.command, tt.script), claudetest.Dir(t, "my home")
		check(t, WriteFiles(filepath.Join(home, "p"), f.Files...))
		check(t, os.Chmod(filepath.Join(home, "p/say.sh"), 0o644))
		h := f.HandlersAt(tt.root)[0].Handler
		got := fire(t, h.Command, "HOME="+home, "CLAUDE_PROJECT_DIR="+home)
		if h.Args != nil || got.Stdout != "ran $5 *\n" {
			t.Errorf("%s: %+v gave %v", why, h, got)
		}
	}
}

func TestAPluginsScriptsFindTheirRoot(t *testing.T) {
	f := assemble(t, openCatalog(t, map[string]string{
		"plugins/p/.claude-plugin/plugin.json": `{"name": "p", "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "sh ${CLAUDE_PLUGIN_ROOT:-.}/a.sh"}]}]}}`,
		"plugins/p/a.sh":                       `cat "$CLAUDE_PLUGIN_ROOT/data.txt"`,
		"plugins/p/data.txt":                   "found",
	}), "p")
	command := place(t, f, claudetest.Dir(t, "my plugin"))
	if got := fire(t, command); got.Stdout != "found" || strings.Contains(command, "CLAUDE_PLUGIN_ROOT") {
		t.Errorf("%s gave %v", command, got)
	}
	if manifest := string(f.get(".claude-plugin/plugin.json")); strings.Contains(manifest, "Stop") {
		t.Errorf("the inline handler would fire twice:\n%s", manifest)
	}
}
