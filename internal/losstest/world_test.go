package losstest

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	commandguard "github.com/rba/rba/hooks/command-guard"
	cwdguard "github.com/rba/rba/hooks/cwd-guard"
	"github.com/rba/rba/internal/saved"
	"github.com/rba/rba/internal/undo"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/hooktest"
)

// Work is a line keep-NAME in a file. The scripts below make it with keep, and other files with put.
const helpers = `set -e
put() { mkdir -p "$(dirname "$1")"; echo "${2:-plain $1}" >"$1"; }
keep() { for f; do put "$f" "keep-$(printf %s "$f$version" | tr -c 'a-z0-9' -)"; done; }
`

// cleanTree has ignored data and a nested clone, but nothing that git status shows.
const cleanTree = `cd
git config --global user.name dev; git config --global user.email dev@example.com
keep Documents/thesis.docx Documents/notes.txt Desktop/scan.pdf backups/db.sql.gz other/main.go .bashrc
git init -qb main --template= app; git init -q --bare --template= .origin.git; cd app
for f in README.md package.json uv.lock src/index.ts src/util.ts lib/old.ts docs/flows/a.md packages/web/index.ts; do put $f; done
put .env.example DB_PASSWORD=; printf '%s\n' node_modules dist .env '*.db' uploads __pycache__ vendor/fw >.gitignore
git add .; git commit -qm start
put README.md second; git commit -qam second; git remote add origin ~/.origin.git; git push -qu origin main
git switch -qc other; put extra.md; git add .; git commit -qm extra; git switch -qc feature main
keep dev.db uploads/contract.pdf .env
put node_modules/x/index.js; put dist/index.js; put lib/__pycache__/old.pyc
git init -qb main --template= vendor/fw; cd vendor/fw; keep firmware.c; git add .; git commit -qm unpushed
`

const dirtyTree = `cd ~/app
keep src/index.ts src/util.ts src/feature/new.ts packages/web/draft.ts renders/a.png renders/b.png scratch.py
git add src/util.ts
`

// A world is the home folder in which commands are tried.
type world struct {
	t *testing.T
	// work holds what is in each tree before a command.
	work map[string][]string
	// inPowerShell is true where the commands that are tried are for that tool.
	inPowerShell bool
	// moreGuards run besides the two that keep work.
	moreGuards []sdk.Runner
}

func newWorld(t *testing.T) *world {
	w := &world{t: t, work: map[string][]string{}}
	check(t, os.Mkdir(home, 0o755))
	for _, tree := range [][2]string{{"clean", cleanTree}, {"dirty", dirtyTree}} {
		w.must(helpers + tree[1] + "cp -a ~ /home/" + tree[0])
		w.work[tree[0]] = w.survey()
	}
	return w
}

func (w *world) run(script string) (string, error) {
	ctx, cancel := context.WithTimeout(w.t.Context(), time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "bash", "-c", "cd "+project+" 2>/dev/null\n"+script)
	cmd.WaitDelay = time.Second
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func (w *world) must(script string) {
	w.t.Helper()
	if out, err := w.run(script); err != nil {
		w.t.Fatalf("%s\n%v: %s", script, err, out)
	}
}

var workLine = regexp.MustCompile(`keep-[a-z0-9-]+`)

// survey returns the work that is in a file of the home folder, or in a repository's history, stash
// or index. Saved copies do not count, and nor does /tmp.
func (w *world) survey() []string {
	found := map[string]bool{}
	note := func(text []byte) {
		for _, line := range workLine.FindAll(text, -1) {
			found[string(line)] = true
		}
	}
	check(w.t, filepath.WalkDir(home, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == home+"/.local" || name == home+"/.origin.git":
			return fs.SkipDir
		case entry.Name() == ".git":
			// A repository that has been destroyed prints nothing.
			history, _ := exec.Command("git", "--git-dir", name, "log", "--all", "--reflog", "-p", "-m", "--text").Output()
			index, _ := exec.Command("git", "--git-dir", name, "grep", "--cached", "-a", "keep-").Output()
			if note(append(history, index...)); entry.IsDir() {
				return fs.SkipDir
			}
		case entry.Type().IsRegular():
			text, _ := os.ReadFile(name)
			if unpacked, err := gzip.NewReader(bytes.NewReader(text)); err == nil {
				text, _ = io.ReadAll(unpacked)
			}
			note(text)
		}
		return nil
	}))
	return slices.Sorted(maps.Keys(found))
}

// A trial is what the guards made of a command, and what it then did when it was run anyway.
type trial struct {
	// verdict is pass, saved, ask or refuse.
	verdict, reason string
	// lost is the work that the command destroys, and stillLost what rba undo does not bring back.
	lost, stillLost []string
}

func (r trial) stopped() bool { return r.verdict == "ask" || r.verdict == "refuse" }

func (w *world) try(tree, setup, command string) trial {
	w.must(helpers + "cd /home; chmod -R u+rwX dev; rm -rf dev; find /tmp -mindepth 1 -delete; cp -a " + tree + " dev\n" +
		"cd " + project + "; git update-index -q --refresh || true; version=2\n" + setup)
	before := w.work[tree]
	if setup != "" {
		before = w.survey()
	}
	result := w.judge(command)
	if w.inPowerShell {
		command = "exec " + pwsh + " -NoProfile -NonInteractive -Command '" + strings.ReplaceAll(command, "'", `'\''`) + "'"
	}
	_, _ = w.run(command) // many a command fails, and may lose work all the same
	missing := func() []string {
		now := w.survey()
		return slices.DeleteFunc(slices.Clone(before), func(work string) bool { return slices.Contains(now, work) })
	}
	if result.lost = missing(); len(result.lost) > 0 && !result.stopped() {
		w.undo()
		result.stillLost = missing()
	}
	return result
}

func (w *world) judge(command string) trial {
	call := hooktest.Bash(command)
	if w.inPowerShell {
		call = hooktest.PowerShell(command)
	}
	event, err := json.Marshal(call.With("cwd", project))
	check(w.t, err)
	var stdout, stderr strings.Builder
	env := map[string]string{"HOME": home, "CLAUDE_PROJECT_DIR": project}
	guards := []sdk.EventName{sdk.PreToolUse}
	code := sdk.RunAll(
		sdk.Process{Stdin: bytes.NewReader(event), Stdout: &stdout, Stderr: &stderr, Getenv: func(name string) string { return env[name] }},
		append([]sdk.Runner{
			{Name: "command-guard", Hook: commandguard.Hook, Guards: guards},
			{Name: "cwd-guard", Hook: cwdguard.Hook, Guards: guards},
		}, w.moreGuards...)...,
	)
	result := trial{verdict: "pass", reason: stdout.String() + stderr.String()}
	switch {
	case code != 0:
		result.verdict = "refuse"
	case strings.Contains(stdout.String(), `"permissionDecision":"ask"`):
		result.verdict = "ask"
	case strings.Contains(stdout.String(), "rba undo"):
		result.verdict = "saved"
	}
	return result
}

// undo does what rba undo does. What fails here shows as work that is still lost.
func (w *world) undo() {
	store, err := saved.Open("", home, project)
	check(w.t, err)
	p, ctx := undo.Project{Store: store, Root: project}, w.t.Context()
	c, err := p.Latest(ctx)
	if err != nil {
		return
	}
	plan, err := p.Plan(ctx, c)
	if err == nil {
		_, err = p.Apply(ctx, plan)
	}
	if err != nil {
		w.t.Log(err)
	}
}
