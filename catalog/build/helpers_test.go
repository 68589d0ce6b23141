package build

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/claudetest"
)

const bashCall = `{"session_id":"one","hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"ls"}}`

// scriptHook returns the files of a hook with one PreToolUse command, and any others given as name, content.
func scriptHook(name, command string, more ...string) map[string]string {
	quoted, _ := jsondoc.Marshal(command)
	files := map[string]string{
		"hooks/" + name + "/meta.json":  `{"name": "` + name + `"}`,
		"hooks/" + name + "/hooks.json": `{"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": ` + string(quoted) + `}]}]}`,
	}
	for i := 0; i < len(more); i += 2 {
		files["hooks/"+name+"/"+more[i]] = more[i+1]
	}
	return files
}

// goHook returns the files of a Go hook that refuses with the value of an expression.
func goHook(name, imports, reason string) map[string]string {
	return scriptHook(name, `sh "${CLAUDE_PROJECT_DIR}/.claude/hooks/`+name+`/run" `+name,
		"hook.go", "package hook\nimport \"github.com/rba/rba/sdk\"\n"+imports+
			"\nfunc Hook(*sdk.Event) sdk.Verdict { return sdk.Refuse(\"%s\", "+reason+") }\n")
}

// asGuard marks a hook's handler onFailure: block, and declares that it has no side effects.
func asGuard(name string, files map[string]string) map[string]string {
	config := "hooks/" + name + "/hooks.json"
	files[config] = strings.Replace(files[config], `"type"`, `"onFailure": "block", "type"`, 1)
	files["hooks/"+name+"/meta.json"] = `{"sideEffects": {}}`
	return files
}

func openCatalog(t *testing.T, parts ...map[string]string) *catalog.Catalog {
	t.Helper()
	dir := claudetest.Dir(t, "team hooks")
	for _, files := range parts {
		claudetest.WriteFiles(t, dir, files)
	}
	c, err := catalog.Open(dir)
	check(t, err)
	return c
}

func tryAssemble(t *testing.T, c *catalog.Catalog, name string) (*Folder, error) {
	t.Helper()
	entry, err := c.Find(name)
	check(t, err)
	return Assemble(t.Context(), entry)
}

func assemble(t *testing.T, c *catalog.Catalog, name string) *Folder {
	t.Helper()
	f, err := tryAssemble(t, c, name)
	check(t, err)
	return f
}

// fire runs a command as the client does for a Bash call, in a clean environment with these additions.
func fire(t *testing.T, command string, env ...string) claudetest.Output {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", "-c", command)
	cmd.Dir, cmd.Stdin = t.TempDir(), strings.NewReader(bashCall)
	cmd.Env = append(claudetest.Environ(t, t.TempDir()), env...)
	return claudetest.Capture(t, cmd)
}

// place writes a folder, with no executable, and returns the command of its first handler.
func place(t *testing.T, f *Folder, dir string) string {
	t.Helper()
	check(t, WriteFiles(dir, f.Files...))
	return f.HandlersAt(dir)[0].Handler.Command
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
