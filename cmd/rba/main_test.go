package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/cobra"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"rba": main}) }

// TestScripts runs each script in a scratch folder with a scratch HOME. Go keeps its real caches,
// and has no proxy to fetch from.
func TestScripts(t *testing.T) {
	output, err := exec.Command("go", "env", "-json", "GOCACHE", "GOMODCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	var caches map[string]string
	if err := json.Unmarshal(output, &caches); err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"status": status},
		Setup: func(env *testscript.Env) error {
			home := filepath.Join(env.WorkDir, ".home")
			env.Vars = append(env.Vars, "HOME="+home, "GOPROXY=off", "GOTOOLCHAIN=local",
				"GOCACHE="+caches["GOCACHE"], "GOMODCACHE="+caches["GOMODCACHE"],
				"GIT_AUTHOR_NAME=dev", "GIT_AUTHOR_EMAIL=dev@example.com",
				"GIT_COMMITTER_NAME=dev", "GIT_COMMITTER_EMAIL=dev@example.com")
			return os.Mkdir(home, 0o755)
		},
	})
}

// status runs a program like exec, and demands an exit code: status 2 rba build nope.
func status(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status CODE PROGRAM [ARG...]")
	}
	got := "exit status 0"
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		got = err.Error()
	}
	if got != "exit status "+args[0] {
		ts.Fatalf("%s, want %s", got, args[0])
	}
}

func TestEveryCommandHasAnExample(t *testing.T) {
	var check func(cmd *cobra.Command)
	check = func(cmd *cobra.Command) {
		if !strings.Contains(cmd.Example, cmd.CommandPath()) {
			t.Errorf("%s has no example of its use", cmd.CommandPath())
		}
		for _, sub := range cmd.Commands() {
			check(sub)
		}
	}
	check(new(app).rootCommand())
}

func TestPlainTextCannotSteerTheTerminal(t *testing.T) {
	for text, want := range map[string]string{
		"naïve\ttext":        "naïve\ttext",
		"\x1b[2Jwiped":       `\x1b[2Jwiped`,
		"one\n::error::two":  `one\n::error::two`,
		"evil\u202etxt.exe":  `evil\u202etxt.exe`,
		"\u009b31m\rreturns": `\u009b31m\rreturns`,
	} {
		if got := plain(text); got != want {
			t.Errorf("plain(%q) = %q, want %q", text, got, want)
		}
	}
}
