//go:build unix

package shell

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/internal/pwshtest"
)

// TestPwshAgrees runs the harmless lines, with an x that prints its arguments.
func TestPwshAgrees(t *testing.T) {
	dir := t.TempDir()
	lines := []string{"$env:PATH = '" + dir + ":' + $env:PATH", "Set-Variable HOME /home/dev -Force"}
	for _, test := range plainPowerShell {
		lines = append(lines, test.line, "'---'")
	}
	script := strings.Join(lines, "\n")
	for name, text := range map[string]string{"x": "#!/bin/sh\necho x \"$@\"\n", "lines.ps1": script} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	outputs := strings.Split(string(pwshtest.Output(t, "-File", filepath.Join(dir, "lines.ps1"))), "---\n")
	for i, test := range plainPowerShell {
		if ran := strings.ReplaceAll(strings.TrimSpace(outputs[i]), "\n", "; "); ran != test.want {
			t.Errorf("%s\nParse says %s\n  pwsh ran %s", test.line, test.want, ran)
		}
	}
}

const listCmdlets = `Get-Command -Module Microsoft.PowerShell.* -Type Cmdlet, Function | ForEach-Object {
	$own = @((Get-Command $_.Name).Parameters.Values)
	@{ Name = $_.Name; Aliases = @((Get-Alias -Definition $_.Name -ErrorAction Ignore).Name)
	   Switches = @($own.Where{ $_.SwitchParameter }.Name); Valued = @($own.Where{ !$_.SwitchParameter }.Name) }
} | ConvertTo-Json`

// TestCmdletsAreAsPwshHasThem covers those that Linux has.
func TestCmdletsAreAsPwshHasThem(t *testing.T) {
	var real []struct {
		Name                      string
		Aliases, Switches, Valued []string
	}
	if err := json.Unmarshal(pwshtest.Output(t, "-Command", listCmdlets), &real); err != nil {
		t.Fatal(err)
	}
	compared := 0
	for _, want := range real {
		known := (&session{runspace: &runspace{cmdlets: cmdletTables[:]}}).cmdlet(want.Name)
		if known == nil {
			continue
		}
		compared++
		differs := func(what string, names, others []string) {
			for _, name := range names {
				if name != "" && !containsFold(others, name) {
					t.Errorf("%s: %s %s", want.Name, what, name)
				}
			}
		}
		differs("the table lacks the alias", want.Aliases, known.names)
		differs("pwsh lacks the alias", known.names[1:], append(want.Aliases, "start", "write")) // only Windows has these
		differs("the table lacks the switch", want.Switches, slices.Concat(known.switches, commonSwitches))
		differs("pwsh lacks the switch", known.switches, append(want.Switches, "FollowRelLink")) // one list serves both
		differs("pwsh lacks the parameter", slices.Concat(known.positional, known.valued), want.Valued)
	}
	if compared < 40 {
		t.Errorf("only %d cmdlets were compared", compared)
	}
}
