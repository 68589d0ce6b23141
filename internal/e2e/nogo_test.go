package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rba/rba"
	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/build"
	"github.com/rba/rba/internal/claudetest"
)

// withoutGo takes Go, its caches and any rba off a user's machine.
func (p *project) withoutGo() *project {
	p.env = append(p.env, "PATH="+claudetest.PathWithout(p.t, "go", "rba"), "GOCACHE=/nowhere", "GOMODCACHE=/nowhere")
	return p
}

// clientWithoutGo is the client on such a machine, with these folders on its PATH too.
func (p *project) clientWithoutGo(path ...string) *claudetest.Client {
	client := p.client()
	client.Path = strings.Join(append(path, claudetest.PathWithout(p.t, "go", "rba")), string(filepath.ListSeparator))
	return client
}

func expectGuarded(t *testing.T, client *claudetest.Client, dir string) *claudetest.Session {
	t.Helper()
	s := client.Run(dir, claudetest.Bash("git push --force"), claudetest.Bash("echo fine"))
	if !s.Calls[0].Refused || !strings.Contains(s.Calls[0].Text, "command-guard refused") || s.Calls[1].Text != "fine" {
		t.Errorf("the clone is not guarded:\n%s", s)
	}
	return s
}

// npmTarballs packs rba into a folder, with any file standing for it on other platforms, and returns the main
// package first.
func npmTarballs(t *testing.T, dir string) []string {
	if _, err := exec.LookPath("npm"); err != nil {
		claudetest.Skip(t, "npm is not on the PATH")
	}
	if err := buildRBA(); err != nil {
		t.Fatal(err)
	}
	packer := filepath.Join(t.TempDir(), "packer")
	commands := [][]string{{"go", "build", "-o", packer, "../npm"}}
	for _, platform := range build.AllPlatforms {
		executable := "nogo_test.go"
		if platform == build.Host() {
			executable = filepath.Join(binDir, "rba")
		}
		commands = append(commands, []string{packer, "1.2.3", platform.String(), executable, dir})
	}
	for _, command := range commands {
		if out, err := exec.Command(command[0], command[1:]...).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
	}
	tarballs, _ := filepath.Glob(filepath.Join(dir, "*.tgz"))
	slices.Sort(tarballs)
	return tarballs
}

func (p *project) npm(args ...string) {
	p.t.Helper()
	args = append([]string{"--offline", "--no-audit", "--no-fund", "--ignore-scripts"}, args...)
	p.succeeded("npm", args, p.run("npm", args...))
}

func TestWithOnlyTheNpmPackageAFreshCloneIsGuarded(t *testing.T) {
	t.Parallel()
	claudetest.New(t)
	origin := newProject(t, map[string]string{"package.json": "{}\n", ".gitignore": "node_modules\n"}).withoutGo()
	tarballs := npmTarballs(t, origin.path("vendor"))
	origin.npm("install", "--save-dev", tarballs[0])
	got := origin.run("node_modules/.bin/rba", "list")
	if got.ExitCode != 2 || !strings.Contains(got.Stderr, "optional dependency") {
		t.Errorf("without its platform's package, rba gave %v", got)
	}
	origin.npm(append([]string{"install", "--save-optional"}, tarballs[1:]...)...)
	origin.npm("exec", "--", "rba", "install", "guardrails")
	if got := origin.run("node_modules/.bin/rba", "show", "nothing"); got.ExitCode != 2 {
		t.Errorf("the package lost rba's exit code: %v", got)
	}
	origin.commit()

	clone := cloneOf(origin).withoutGo()
	call := clone.clientWithoutGo().Run(clone.dir, claudetest.Bash("echo fine")).Calls[0]
	if !strings.Contains(call.Text, "npm install") {
		t.Errorf("before the packages are installed, a call gave %+v", call)
	}
	clone.npm("ci")
	if installed, _ := filepath.Glob(clone.path("node_modules/@*/*")); len(installed) != 2 {
		t.Errorf("npm installed %q", installed)
	}
	if s := expectGuarded(t, clone.clientWithoutGo(), clone.dir); s.UserSaw("another version") {
		t.Errorf("the rba that installed them is taken for another:\n%s", s)
	}

	// Later calls need neither Node nor the package, which npm ci removes for a while.
	if err := os.RemoveAll(clone.path("node_modules")); err != nil {
		t.Fatal(err)
	}
	expectGuarded(t, clone.clientWithoutGo(), clone.dir)
	if status := clone.git("status", "--porcelain", "--ignored", ".claude/hooks").Stdout; status != "" {
		t.Errorf("the hooks left this in their folder:\n%s", status)
	}
}

func TestWithOnlyGitAndABuiltCatalogAFreshCloneIsGuarded(t *testing.T) {
	t.Parallel()
	claudetest.New(t)
	team := teamCatalog(t)
	team.write(map[string]string{
		"plugins/kit/rba-meta.json": `{"tags": ["test"], "hooks": ["word-guard", "greeter", "command-guard"]}`,
	})
	published := newProject(t, nil)
	published.git("switch", "--quiet", "--create", "marketplace")
	published.git("config", "uploadpack.allowFilter", "true")
	publish := func() {
		team.rba("build", "kit", "--out", published.dir)
		published.commit()
	}
	publish()
	const url = "https://git.example.invalid/acme/team.git"
	withAccess := func(p *project) *project {
		p.git("config", "--global", "url."+published.dir+".insteadOf", url)
		return p.withoutGo()
	}
	origin := withAccess(newProject(t, nil))
	got := origin.rba("install", "kit", "--from", url+"#marketplace").Stdout
	if !strings.Contains(got, "can read "+url+" with git") {
		t.Errorf("it does not say whom it covers:\n%s", got)
	}
	origin.commit()
	team.write(map[string]string{"hooks/word-guard/hook.go": wordGuard("taboo")})
	publish()

	clone := withAccess(cloneOf(origin))
	if doctor := clone.tryRBA("doctor", "--strict"); doctor.ExitCode != 0 {
		t.Errorf("rba doctor finds fault with a fresh clone:\n%s", doctor)
	}
	expectGuarded(t, clone.clientWithoutGo(), clone.dir)
	expectKitWorks(t, clone.clientWithoutGo(), clone.dir)

	got = origin.rba("update", "--dry-run").Stdout
	if !strings.Contains(got, `+	if strings.Contains(e.ToolInput.Command, "taboo")`) {
		t.Errorf("a dry run does not show the source's diff:\n%s", got)
	}
	origin.rba("update")
	if got := origin.rba("try", "Bash", "echo taboo").Stdout; !strings.Contains(got, "refused   word-guard") {
		t.Errorf("after an update with no Go:\n%s", got)
	}

	// With rba and no access, the included hook still judges, and the team's own asks.
	outsider := cloneOf(origin).withoutGo()
	outsider.git("config", "--global", "url."+outsider.path("nowhere")+".insteadOf", url)
	s := outsider.clientWithoutGo(binDir).Run(outsider.dir, claudetest.Bash("git push --force"),
		claudetest.Bash("echo fine"))
	if !strings.Contains(s.Calls[0].Text, "command-guard refused") ||
		!strings.Contains(s.Calls[1].Text, "word-guard could not check") {
		t.Errorf("with rba alone:\n%s", s)
	}
}

func TestRbaAloneInstallsAndRunsEveryIncludedEntry(t *testing.T) {
	t.Parallel()
	p := newProject(t, nil).withoutGo()
	var names []string
	for _, entry := range catalog.Builtin().Entries {
		names = append(names, entry.Name)
	}
	p.rba(append([]string{"install"}, names...)...)
	if got := p.rba("update").Stdout; !strings.Contains(got, "Nothing to change") {
		t.Errorf("an update gave\n%s", got)
	}
	p.rba("doctor", "--strict")
	// rba try fails when a handler does. The socket check leaves a command that installs nothing alone.
	for _, call := range [][]string{{"Bash", "echo fine"}, {"SessionStart"}, {"Stop"},
		{"Edit", "a.txt", "--event=PostToolUse"}} {
		got := p.rba(append([]string{"try"}, call...)...).Stdout
		if strings.Contains(got, "cannot run") || strings.Contains(got, "could not") {
			t.Errorf("rba try %s gave\n%s", call, got)
		}
	}
	copies, _ := filepath.Glob(filepath.Join(p.home, ".cache/rba/executables/*"))
	first, _ := os.Stat(copies[0])
	if last, _ := os.Stat(copies[len(copies)-1]); len(copies) < 2 || !os.SameFile(first, last) {
		t.Errorf("the cache holds rba more than once, in %q", copies)
	}

	// A hook can start its executable again, and a guard's call does not wait for the slowest of rba's libraries.
	cmd := exec.CommandContext(t.Context(), copies[0], "command-guard")
	cmd.Dir, cmd.Env = p.dir, append(p.env, "GODEBUG=inittrace=1")
	cmd.Stdin = strings.NewReader(`{"hook_event_name": "PreToolUse", "tool_name": "Bash",
		"tool_input": {"command": "git push -f"}}`)
	if got := claudetest.Capture(t, cmd); got.ExitCode != 2 || strings.Contains(got.Stderr, "jsonschema") {
		t.Errorf("run directly, it gave exit %d:\n%s", got.ExitCode, got)
	}
}

func TestWithRbaAndGoNoCallWaitsForACompile(t *testing.T) {
	t.Parallel()
	origin := newProject(t, nil).withoutGo()
	origin.rba("install", "guardrails")
	origin.commit()
	clone, bin := cloneOf(origin), newFolder(t)
	bin.write(map[string]string{"go": "#!/bin/sh\necho \"$*\" >>\"$0.runs\"\nexit 1\n"})
	if err := os.Chmod(filepath.Join(bin.dir, "go"), 0o755); err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), "sh", ".claude/hooks/guardrails/run", "command-guard")
	path := bin.dir + ":" + binDir + ":" + claudetest.PathWithout(t, "go", "rba")
	cmd.Dir, cmd.Env = clone.dir, append(clone.env, "PATH="+path, "CLAUDE_PROJECT_DIR="+clone.dir)
	cmd.Stdin = strings.NewReader(`{"hook_event_name": "PreToolUse", "tool_name": "Bash",
		"tool_input": {"command": "git push -f"}}`)
	if got := claudetest.Capture(t, cmd); got.ExitCode != 2 || strings.Contains(got.String(), "another version") {
		t.Errorf("the first call gave exit %d:\n%s", got.ExitCode, got)
	}
	if runs, _ := os.ReadFile(filepath.Join(bin.dir, "go.runs")); len(runs) > 0 {
		t.Errorf("the launcher ran go %s", runs)
	}
	// The entry's own executable is faster, so the launcher is to compile it once this has run out.
	if leases, _ := filepath.Glob(filepath.Join(clone.home, ".cache/rba/notes/*/project.lease")); len(leases) != 1 {
		t.Errorf("the leases are %q", leases)
	}
}

func TestAnRbaOfAnotherVersionServesAndSaysSoOnce(t *testing.T) {
	t.Parallel()
	claudetest.New(t)
	later := newFolder(t)
	if err := os.CopyFS(later.dir, rba.Files); err != nil {
		t.Fatal(err)
	}
	later.write(map[string]string{"hooks/cwd-guard/later.go": "package cwdguard\n"})
	origin := newProject(t, nil)
	origin.rba("install", "guardrails", "--from", later.dir)
	origin.commit()

	clone := cloneOf(origin).withoutGo()
	told := 0
	for range 2 {
		s := expectGuarded(t, clone.clientWithoutGo(binDir), clone.dir)
		told += strings.Count(fmt.Sprint(s.Notices), "in another version")
	}
	if got := clone.rba("doctor").Stdout; told != 1 || !strings.Contains(got, "[stand-in]") {
		t.Errorf("the user was told %d times, and doctor says\n%s", told, got)
	}

	// Once its lease is old, the launcher looks for something better while it goes on serving.
	leases, _ := filepath.Glob(filepath.Join(clone.home, ".cache/rba/notes/*/project.lease"))
	if len(leases) != 1 || os.Chtimes(leases[0], time.Time{}, time.Now().Add(-time.Hour)) != nil {
		t.Fatalf("the leases are %q", leases)
	}
	withGo := clone.client()
	wait := `while ls "$HOME"/.cache/rba/notes/*/lock-* >/dev/null 2>&1; do sleep 0.2; done`
	withGo.Run(clone.dir, claudetest.Bash("true"), claudetest.Bash(wait))
	if got := clone.rba("doctor").Stdout; strings.Contains(got, "[stand-in]") {
		t.Errorf("with Go, doctor says\n%s", got)
	}
}
