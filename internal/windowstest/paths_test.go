//go:build unix

// Package windowstest puts the events of Windows to the guards, on a system that is not Windows.
//
// There a path such as C:/work is a relative one, so a folder named C: stands in for the drive.
package windowstest

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	commandguard "github.com/rba/rba/hooks/command-guard"
	cwdguard "github.com/rba/rba/hooks/cwd-guard"
	houserules "github.com/rba/rba/hooks/house-rules"
	secretguard "github.com/rba/rba/hooks/secret-guard"
	"github.com/rba/rba/internal/claudetest"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/hooktest"
)

const options = `{"hooks": {
	"cwd-guard": {"allow": ["d:\\shared", "~\\notes"]},
	"house-rules": {"rules": [{"name": "generated", "change": ["src/*.gen.ts"], "say": "Run codegen."}]}}}`

// makeProject leaves one changed file and one untracked one.
func makeProject(t *testing.T, root string) {
	t.Helper()
	claudetest.WriteFiles(t, root, map[string]string{
		"README.md": "a\n", "src/index.ts": "a\n", "src/api.gen.ts": "a\n", ".gitignore": "build\n.env\n",
		".claude/rba.json": options,
	})
	git := exec.Command("sh", "-c", "git init -q; git add .; git -c user.name=a -c user.email=a@example.com commit -qma")
	git.Dir = root
	if out, err := git.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	claudetest.WriteFiles(t, root, map[string]string{
		"src/index.ts": "b\n", "draft.txt": "b\n", "build/out.js": "b\n", ".env": "A=b\n",
	})
}

// judge returns pass, saved, ask or refuse, and what the guards said.
func judge(t *testing.T, project, cwd, tool, input string) (verdict, answer string) {
	t.Helper()
	arguments := hooktest.Payload{"file_path": input, "content": "x"}
	if tool == "Bash" || tool == "PowerShell" {
		arguments = hooktest.Payload{"command": input}
	}
	event, err := json.Marshal(hooktest.Tool(tool, arguments).With("cwd", cwd))
	if err != nil {
		t.Fatal(err)
	}
	env := map[string]string{
		"CLAUDE_PROJECT_DIR": project, "USERPROFILE": `C:\Users\dev`, "HOME": "/c/Users/dev",
		"TEMP": `C:\Users\dev\AppData\Local\Temp`, "XDG_STATE_HOME": t.TempDir(),
	}
	var output strings.Builder
	guards := []sdk.EventName{sdk.PreToolUse}
	code := sdk.RunAll(
		sdk.Process{
			Stdin: bytes.NewReader(event), Stdout: &output, Stderr: &output,
			Getenv: func(name string) string { return env[name] },
		},
		sdk.Runner{Name: "command-guard", Hook: commandguard.Hook, Guards: guards},
		sdk.Runner{Name: "cwd-guard", Hook: cwdguard.Hook, Guards: guards},
		sdk.Runner{Name: "secret-guard", Hook: secretguard.Hook, Guards: guards},
		sdk.Runner{Name: "house-rules", Hook: houserules.Hook, Guards: guards},
	)
	switch answer = output.String(); {
	case code != 0:
		return "refuse", answer
	case strings.Contains(answer, `"permissionDecision":"ask"`):
		return "ask", answer
	case strings.Contains(answer, "rba undo"):
		return "saved", answer
	}
	return "pass", answer
}

func TestAProjectOnADrive(t *testing.T) {
	cases, err := os.ReadFile("../../testdata/windows-paths.txt")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	makeProject(t, "C:/work/my app")
	claudetest.WriteFiles(t, ".", map[string]string{
		"C:/Users/dev/Documents/thesis.txt": "a\n", "C:/Users/dev/AppData/Local/Temp/probe/a": "a\n",
		"C:/work/my app2/a.txt": "a\n", "D:/work/my app/a.txt": "a\n", "C:/Windows/System32/a.dll": "a\n",
	})
	for line := range strings.Lines(string(cases)) {
		fields := strings.SplitN(strings.TrimSpace(line), "\t", 3)
		if len(fields) < 3 {
			continue
		}
		// The client and the user's shell do not always agree on a drive's case.
		for _, cwd := range []string{`C:\work\my app`, `c:\work\my app`} {
			if got, answer := judge(t, `C:\work\my app`, cwd, fields[1], fields[2]); got != fields[0] {
				t.Errorf("%s in %s: %s%s", got, cwd, line, answer)
			}
		}
	}
}

func TestAProjectOnAShare(t *testing.T) {
	root := filepath.Join(sdk.RealPath(t.TempDir()), "app") // Unix takes //tmp/a for /tmp/a
	makeProject(t, root)
	share := `\` + strings.ReplaceAll(root, "/", `\`)
	for command, want := range map[string]string{
		`Remove-Item build -Recurse`:                          "pass",
		`Remove-Item '` + share + `\build' -Recurse`:          "pass",
		`Remove-Item '\\?\UNC` + share[1:] + `\draft.txt'`:    "saved",
		`Remove-Item '` + share + `\..\APP\DRAFT.TXT'`:        "saved",
		`Remove-Item '` + share + `' -Recurse`:                "refuse",
		`Set-Content '` + share + `\..\a.txt' x`:              "refuse",
		`cd ` + strings.Repeat(`..\`, 20) + `; ri * -Recurse`: "refuse",
	} {
		if got, answer := judge(t, share, share, "PowerShell", command); got != want {
			t.Errorf("%s, not %s: %s\n%s", got, want, command, answer)
		}
	}
}
