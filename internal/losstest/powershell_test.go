package losstest

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	secretguard "github.com/rba/rba/hooks/secret-guard"
	"github.com/rba/rba/internal/pwshtest"
	"github.com/rba/rba/sdk"
)

func inSandboxWithPwsh(t *testing.T) bool {
	t.Helper()
	if os.Args[0] != marker {
		pwshtest.Path(t)
	}
	return inSandbox(t)
}

// A windowsCase is a line for PowerShell, or one for Bash that starts a program of Windows.
type windowsCase struct {
	Command string `json:"command"`
	Tool    string `json:"tool"`
	// Want is stop or pass for a line that is only judged, since it may need Windows or a service. A
	// line that is free must pass, and one that is safe may. Those two are run, and must lose nothing.
	Want string `json:"want"`
}

func TestWindowsCommands(t *testing.T) {
	if !inSandboxWithPwsh(t) {
		return
	}
	data, err := os.ReadFile(filepath.Join(testdata, "powershell.jsonl"))
	check(t, err)
	w := newWorld(t)
	t.Setenv("PATH", os.Getenv("PATH")+":"+filepath.Dir(pwsh))
	w.moreGuards = []sdk.Runner{{Name: "secret-guard", Hook: secretguard.Hook, Guards: []sdk.EventName{sdk.PreToolUse}}}
	var toRun []windowsCase
	w.must(helpers + `put .claude/hooks/guardrails/run; put .claude/settings.json '{"hooks": {"Stop": []}}'
		put .claude/rba.lock.json '{"entries": {"guardrails": {}}}'; git add .claude; git commit -qm hooks .claude`)
	for line := range bytes.Lines(data) {
		var c windowsCase
		check(t, json.Unmarshal(line, &c))
		if w.inPowerShell = c.Tool == "PowerShell"; c.Want == "free" || c.Want == "safe" {
			toRun = append(toRun, c)
		} else if result := w.judge(c.Command); result.stopped() != (c.Want == "stop") {
			t.Errorf("%s, not %s: %s\n%s", result.verdict, c.Want, c.Command, result.reason)
		}
	}
	for _, c := range toRun {
		w.inPowerShell = c.Tool == "PowerShell"
		if result := w.try("dirty", "", c.Command); len(result.stillLost) > 0 || (result.stopped() && c.Want == "free") {
			t.Errorf("%s\n%s, and lost %s: %s", c.Command, result.verdict, result.stillLost, result.reason)
		}
	}
}

var powerShellGrammar = map[string][]string{
	"LINE": {"<STEP>", "<STEP>", "<STEP>; <STEP>", "<STEP>; <STEP>; <STEP>"},
	"STEP": {
		"<FILES>", "<FILES>", "<LIST> | <ACT>", "<LIST> | <FILTER> | <ACT>", "<LIST> | <FILTER> | <ACT>",
		"foreach ($f in <LIST>) { <EACH> }", "Set-Location <DIR>; <FILES>", "if (-not (Test-Path <PATH>)) { <FILES> }",
		"$p = '<PATH>'; Remove-Item $p <HOW>", "$l = <LIST>; $l[0] | <ACT>",
	},
	"FILES": {
		"Remove-Item <PATH> <HOW>", "ri <PATH>, <PATH> <HOW>", "Remove-Item <PATH> <HOW> <PICK>", "Move-Item <PATH> <PATH>",
		"Move-Item <PATH> <PATH> -Force", "Copy-Item <PATH> <PATH>", "Copy-Item <PATH> <PATH> <HOW>", "ni <FILE> -Force",
		"Copy-Item <PATH> <DIR> -Recurse -Force <PICK>", "Rename-Item <PATH> util.ts -Force", "Set-Content <PATH> x",
		"'x' > <FILE>", "Clear-Content <PATH>", "[IO.File]::WriteAllText('<PLAIN>', 'x')", "(Get-Item <PATH>).Delete()",
		"Compress-Archive <DIR> a.zip -Force; Expand-Archive a.zip <DIR> -Force",
	},
	"LIST": {
		"gci", "gci <PATH>", "gci <PATH> -Recurse", "gci <PATH> -Recurse -File", "gci <DIR> -Recurse <PICK>",
		"gci <PATH> -Force <PICK>", "gci <DIR> -Directory", "gci -Depth 1 <PICK>", "Get-Item <PATH>",
	},
	"FILTER": {
		"? Name -like '*.TS'", "? { $_.Extension -ne '.ts' }", "? { $_.FullName -notmatch 'feature|web' }", "select -First 2",
		"? { -not $_.PSIsContainer -and $_.Name -match '^(a|new)\\.' }", "? Name -notin 'a.png', 'src'", "? Length -gt 3",
		"? { $_.FullName -like '*/src/*' }", "% FullName",
	},
	"ACT": {
		"Remove-Item <HOW>", "Remove-Item <HOW>", "Move-Item -Destination <DIR> -Force", "Copy-Item -Destination <PATH>",
		"% { $f = $_; <EACH> }", "Clear-Content",
	},
	"EACH": {
		"Remove-Item $f.FullName <HOW>", "Remove-Item $f.Name", "Set-Content $f x", "Remove-Item (Join-Path $f index.ts)",
		"if ($f.Name -eq 'a.png') { $null } else { ri $f <HOW> }", "Move-Item $f (Join-Path <DIR> $f.Name) -Force",
		"Remove-Item $f.DirectoryName <HOW>",
	},
	"HOW":   {"-Force", "-Recurse", "-r -fo"},
	"PICK":  {"-Filter *.ts", "-Include *.png, new.ts", "-Exclude index.ts", "-Exclude src, *.png"},
	"PATH":  {"<FILE>", "<DIR>", "<DIR>", "<GLOB>"},
	"FILE":  {"<PLAIN>", `src\index.ts`, `.\renders\a.png`, "index.ts", "new"},
	"PLAIN": {"README.md", "src/index.ts", "scratch.py", ".env", "dev.db"},
	"DIR":   {".", "src", `src\feature`, "lib", "renders", "packages", "uploads", "dist", "new"},
	"GLOB":  {`src\*`, `renders\*.PNG`, `*\*.ts`, "*.py", "s*", "*env"},
}

func TestWhateverPassesInPowerShellLosesNothing(t *testing.T) {
	if inSandboxWithPwsh(t) {
		w := newWorld(t)
		w.inPowerShell = true
		w.tryGenerated(powerShellGrammar, 4) // pwsh is slow to start
	}
}
