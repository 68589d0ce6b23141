package shell

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestBashAgrees runs the harmless lines, with an x that records its arguments.
func TestBashAgrees(t *testing.T) {
	if out, err := exec.Command("bash", "-c", "type timeout").CombinedOutput(); err != nil {
		t.Skipf("needs bash and GNU tools: %v %s", err, out)
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "x"), []byte("#!/bin/sh\nprintf '[%s]' \"$@\" ';' >>\"$LOG\"\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	for _, test := range plainLines {
		log := filepath.Join(t.TempDir(), "log")
		bash := exec.Command("bash", "--norc", "-c", `: >"$LOG"`+"\n"+test.line)
		bash.Dir = dir
		bash.Env = []string{"PATH=" + dir + string(os.PathListSeparator) + os.Getenv("PATH"), "HOME=" + inProject.Home, "LOG=" + log}
		if out, err := bash.CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", test.line, err, out)
		}
		ran, err := os.ReadFile(log)
		if err != nil {
			t.Fatal(err)
		}
		var predicted strings.Builder
		for _, c := range mustParse(t, test.line).Commands {
			if c.Name() == "x" {
				for _, arg := range c.Args {
					predicted.WriteString("[" + arg.Text + "]")
				}
				predicted.WriteString("[;]")
			}
		}
		if predicted.String() != string(ran) {
			t.Errorf("%s\nParse says %s\n Bash ran  %s", test.line, &predicted, ran)
		}
	}
}
