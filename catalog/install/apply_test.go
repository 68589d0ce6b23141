package install

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// A faultyDisk calls fail in place of the step that comes after the given number.
type faultyDisk struct {
	hastyDisk
	steps int
	fail  func(path string) error
}

func (d *faultyDisk) attempt(path string, step func() error) error {
	if d.steps--; d.steps < 0 {
		return d.fail(path)
	}
	return step()
}

func (d *faultyDisk) Write(path string, data []byte, mode fs.FileMode) error {
	return d.attempt(path, func() error { return d.hastyDisk.Write(path, data, mode) })
}

func (d *faultyDisk) Edit(path string, data []byte) error {
	return d.attempt(path, func() error { return d.hastyDisk.Edit(path, data) })
}

func (d *faultyDisk) Remove(path string, prune ...string) error {
	return d.attempt("", func() error { return d.hastyDisk.Remove(path, prune...) })
}

// reviseCatalog renames a script, changes a matcher and a skill, and turns a file into a folder.
func reviseCatalog(w *world) {
	alpha := hookFiles("alpha", "PreToolUse", "Bash|Monitor")
	alpha["hooks/alpha/hooks.json"] = strings.ReplaceAll(alpha["hooks/alpha/hooks.json"], "hook.sh", "new.sh")
	w.write("catalog", alpha)
	must(w.t, os.Rename(filepath.Join(w.dir, "catalog/hooks/alpha/hook.sh"), filepath.Join(w.dir, "catalog/hooks/alpha/new.sh")))
	must(w.t, os.Remove(filepath.Join(w.dir, "catalog/plugins/kit/notes")))
	w.write("catalog/plugins/kit", files{"notes/one.md": "One.\n", "skills/review/SKILL.md": "---\nname: review\ndescription: Reviews more.\n---\n"})
}

type interruption struct {
	scope   ScopeName
	setUp   func(*world)
	command string
}

// compiled are the same for an entry with Go hooks, and migration is the update of one that 0.1.0 installed.
var (
	compiled = []interruption{
		{Project, func(w *world) { w.offerGuards("cwd-guard", "command-guard") }, "install guards"},
		{Project, func(w *world) { w.installGuards(); w.offerGuards("cwd-guard", "secret-guard", "command-guard") },
			"update"},
		{Project, func(w *world) { w.installGuards() }, "disable cwd-guard"},
		{Project, func(w *world) { w.installGuards() }, "uninstall guards"},
	}
	migration = []interruption{{Project, (*world).restoreRelease, "update guardrails"}}
)

// lifecycle has a case of each order in which steps are taken, and variations those of other scopes and verbs.
var lifecycle = []interruption{
	{Project, func(*world) {}, "install kit"},
	{Project, func(w *world) { w.run("install kit"); reviseCatalog(w) }, "update"},
	{Project, func(w *world) { w.run("install kit") }, "uninstall kit"},
}

var variations = []interruption{
	{Local, func(*world) {}, "install kit"},
	{Project, func(w *world) { w.put("settings.json", `{"hooks": { }}`); w.run("install kit") }, "install alpha"},
	{Local, func(w *world) { w.run("install kit") }, "uninstall kit"},
	{User, func(w *world) { w.put("settings.json", "{ }"); w.run("install kit alpha") }, "uninstall alpha"},
	{Project, withPackages, "install alpha --subfolders=packages/*"},
	{Project, func(w *world) { withPackages(w); w.run("install alpha --subfolders=packages/*") }, "restore --subfolders="},
	{Project, func(w *world) { withPackages(w); w.run("install alpha --subfolders=packages/*") }, "uninstall alpha"},
	{Project, func(w *world) { w.run("install kit") }, "disable kit"},
	{Project, func(w *world) { w.run("install kit", "disable kit") }, "enable alpha"},
}

func withPackages(w *world) {
	w.write("my project/packages", files{"a/x": "", "b/x": "", "b/.claude/settings.json": "{ }"})
}

// interruptEverywhere stops each command before each of its steps. Then the settings must be valid
// and point at no missing file, and running it again must end just as an undisturbed run does.
func interruptEverywhere(t *testing.T, cases []interruption, stride int, interrupt func(w *world, command string, steps int) (stopped bool)) {
	for _, c := range cases {
		t.Run(fmt.Sprint(c.command, " ", c.scope), func(t *testing.T) {
			dir := filepath.Join(t.TempDir(), "world")
			fresh := func() *world {
				must(t, os.RemoveAll(dir))
				w := worldIn(t, dir, c.scope).create()
				c.setUp(w)
				return w
			}
			w := fresh()
			w.run(c.command)
			want := w.tree()
			for steps := 0; ; steps += stride {
				if w = fresh(); !interrupt(w, c.command, steps) {
					if steps == 0 {
						t.Fatal("the command was never interrupted")
					}
					break
				}
				t.Logf("stopped after %d steps", steps)
				w.registered()
				w.run(c.command)
				w.equals(want)
			}
		})
	}
}

var errDiskFull = errors.New("no space left on device")

func failAfter(w *world, command string, steps int) bool {
	w.disk = &faultyDisk{steps: steps, fail: func(string) error { return errDiskFull }}
	err := w.try(command)
	if w.disk = (hastyDisk{}); err != nil && !errors.Is(err, errDiskFull) {
		w.t.Fatalf("%s: %v", command, err)
	}
	return err != nil
}

func TestAFailureAtAnyStepIsFinishedByRunningAgain(t *testing.T) {
	interruptEverywhere(t, slices.Concat(lifecycle, variations, compiled), 1, failAfter)
	interruptEverywhere(t, migration, 1, func(w *world, command string, n int) bool {
		return failAfter(w, command, inMigration(n))
	})
}

func TestAnInterruptedUpdateCanBeUninstalled(t *testing.T) {
	for steps := 0; ; steps += 2 {
		w := newWorld(t, Project)
		before := w.tree()
		w.run("install kit")
		reviseCatalog(w)
		stopped := failAfter(w, "update", steps)
		w.run("uninstall kit")
		if w.equals(before); !stopped {
			break
		}
	}
}

func TestAKilledProcessIsFinishedByRunningAgain(t *testing.T) {
	const variable = "RBA_TEST_KILLED"
	if job := strings.Split(os.Getenv(variable), "\n"); len(job) == 4 {
		w := worldIn(t, job[0], ScopeName(job[1]))
		steps, _ := strconv.Atoi(job[3])
		w.disk = &faultyDisk{steps: steps, fail: dieWhileWriting}
		w.run(job[2])
		return
	}
	kill := func(w *world, command string, steps int) bool {
		child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), fmt.Sprintf("%s=%s\n%s\n%s\n%d", variable, w.dir, w.scope.Name, command, steps))
		output, err := child.CombinedOutput()
		if err != nil && len(output) > 0 {
			w.t.Fatalf("%v\n%s", err, output)
		}
		return err != nil
	}
	interruptEverywhere(t, lifecycle, 5, kill)
	interruptEverywhere(t, compiled, 3, kill)
	interruptEverywhere(t, migration, 2, func(w *world, command string, n int) bool {
		return kill(w, command, inMigration(n))
	})
}

// inMigration returns each of a migration's first steps, and then a few of those that remove the old source.
func inMigration(n int) (steps int) {
	const writes, stride = 11, 60
	return n + max(n-writes, 0)*stride
}

// dieWhileWriting leaves half a temporary file, and dies holding the scope's mutex.
func dieWhileWriting(path string) error {
	if path != "" && filepath.Base(path) != "exclude" {
		_ = os.MkdirAll(filepath.Dir(path), 0o755)
		_ = os.WriteFile(filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".rba-123"), []byte("{"), 0o600)
	}
	self, _ := os.FindProcess(os.Getpid())
	_ = self.Kill()
	select {}
}

func TestTwentyInstallsAtOnceLoseNoEntry(t *testing.T) {
	w := newWorld(t, Project)
	before := w.tree()
	var names, want []string
	for i := range 20 {
		name := fmt.Sprintf("hook-%02d", i)
		w.write("catalog", hookFiles(name, "PreToolUse", "Bash"))
		names, want = append(names, name), append(want, name+"/"+name)
	}
	atOnce := func(verb string) {
		var group sync.WaitGroup
		for _, name := range names {
			group.Go(func() {
				if err := w.try(verb + " " + name); err != nil {
					t.Error(err)
				}
			})
		}
		group.Wait()
	}
	atOnce("install")
	w.registers(want...)
	atOnce("uninstall")
	w.equals(before)
}

// watchedDisk notes what is registered, and whether the launcher is there, when a plan waits.
type watchedDisk struct {
	hastyDisk
	w    *world
	seen *[]string
}

func (d watchedDisk) Settle() {
	*d.seen = append(*d.seen, fmt.Sprint(d.w.registered(), d.w.get("hooks/alpha/run") != ""))
}

func TestFilesOutliveTheirHandlersForAMoment(t *testing.T) {
	w := newWorld(t, Project)
	var seen []string
	w.disk = watchedDisk{w: w, seen: &seen}
	w.run("install alpha", "disable alpha", "enable alpha", "uninstall alpha")
	if want := []string{"[] true"}; !slices.Equal(seen, want) {
		t.Errorf("the plans waited at %q, want %q", seen, want)
	}
}
