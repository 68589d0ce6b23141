package build

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/buildid"
	"github.com/rba/rba/catalog/cache"
	"github.com/rba/rba/internal/claudetest"
)

func guardFolder(t *testing.T) *Folder {
	return assemble(t, openCatalog(t, asGuard("x", goHook("x", "", `"no"`))), "x")
}

func TestTheLauncherCompilesWhatRbaWould(t *testing.T) {
	t.Parallel()
	m, f := newMachine(t), guardFolder(t)
	command := m.installInProject(f)
	claudetest.WriteFiles(t, m.home, map[string]string{"go.work": "broken"})
	before := filesIn(m.project + "/.claude/hooks")
	got := m.fire(command, bashCall, "PATH="+claudetest.Path(), "GOFLAGS=-tags=x -mod=mod", "GOOS=plan9")
	if got.ExitCode != 2 || got.Stderr != "no\n" {
		t.Errorf("got %v", got)
	}
	want, err := f.Executable(t.Context(), Host())
	check(t, err)
	path, _ := cache.Cache{m.cache()}.Find(CachedName(f.ID))
	if cached, err := os.ReadFile(path); err != nil || !bytes.Equal(cached, want.Data) {
		t.Errorf("the launcher's executable differs from rba's (%v)", err)
	}
	if after := filesIn(m.project + "/.claude/hooks"); !slices.Equal(after, before) {
		t.Errorf("the entry, which may be read-only, now holds %q", after)
	}
	if got := m.fire(command, bashCall); got.Stderr != "no\n" {
		t.Errorf("with Go gone again: %v", got)
	}
}

func TestTheUsualPathStartsOnlyTheExecutable(t *testing.T) {
	t.Parallel()
	if _, err := os.Stat("/proc/sys/kernel/arch"); err != nil {
		return // there it has to ask uname
	}
	m := newMachine(t)
	m.quickGo("")
	for _, f := range []*Folder{guardFolder(t), assemble(t, openCatalog(t, goHook("y", "", `"no"`)), "y")} {
		command := m.installInProject(f)
		m.fire(command, bashCall)
		executable := catalog.File{Path: CachedName(f.ID), Data: []byte("#!/bin/sh\necho ran\n"), Executable: true}
		check(t, writeBetweenForks(m.cache()+"/executables", executable))
		got := m.fire(command, "", "PATH=/nowhere")
		if got.String() != "ran\n" {
			t.Errorf("with nothing on the PATH: %v", got)
		}
	}
}

func TestTwentyCallsMakeOneBuild(t *testing.T) {
	t.Parallel()
	f, now := guardFolder(t), time.Now().Unix()
	for name, locks := range map[string]map[string]string{
		"no lock": nil,
		"a killed builder's": {"lock-1": fmt.Sprintln(now - 60), "lock-2": fmt.Sprintln(now - 30),
			"work-7-compile/junk": ""},
		"one from the future": {"lock-1": fmt.Sprintln(now + 3600)},
		"a damaged rest file": {"compile.rest": "\x00"},
		"an empty executable": {"../../executables/" + CachedName(f.ID): ""},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t)
			m.quickGo("sleep 1")
			notes := cache.Notes(m.cache(), CachedName(f.ID))
			claudetest.WriteFiles(t, notes, locks)
			m.expectOneBuild(slices.Repeat([]string{m.installInProject(f)}, 20))
			if left := strings.Join(filesIn(notes), " "); strings.Contains(left, "lock-") || strings.Contains(left, "work-") {
				t.Errorf("it left %s", left)
			}
		})
	}
}

func (m *machine) expectOneBuild(commands []string) {
	m.Helper()
	answers := slices.Compact(m.together(commands))
	if builds := m.runs("go", "build"); builds != 1 || !slices.Equal(answers, []string{"ran x\n"}) {
		m.Errorf("%d builds gave %q", builds, answers)
	}
}

func TestCallsWaitForABuildForAsLongAsItLives(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.quickGo("sleep 13") // a lock that is quiet for 10 seconds is passed over
	m.expectOneBuild(slices.Repeat([]string{m.installInProject(guardFolder(t))}, 3))
}

func TestAStandInServesWhileSomethingBetterIsPrepared(t *testing.T) {
	f := guardFolder(t)
	eachShell(t, func(m *machine) {
		m.quickGo(`until [ -f "$HOME/go on" ]; do sleep 0.1; done`)
		name := CachedName(f.ID)
		standIn := catalog.File{Path: cache.StandIn("project", name), Data: []byte("#!/bin/sh\necho stood in\n"),
			Executable: true}
		check(m.T, writeBetweenForks(m.cache()+"/executables", standIn))
		command := m.installInProject(f)
		m.expect(command, "stood in\n")
		m.writeEarlier(m.home+"/go on", "")
		m.expect(m.install("user", f, buildid.Origin{})[0], "ran x\n") // it waits, for the project's stand-in is not for it
		m.expect(command, "ran x\n")
	})
}

func TestAnRbaOfAnotherVersionServesDuringTheFirstCompile(t *testing.T) {
	t.Parallel()
	m, f := newMachine(t), guardFolder(t)
	f.ID.Included = []string{"x"}
	m.quickGo(`until [ -f "$HOME/go on" ]; do sleep 0.1; done`)
	m.program("rba", `cd "$4" && echo "echo stood in" >"executables/$5-$6" && chmod +x "executables/$5-$6" &&
		echo other >"notes/$6/$5.notice" && true >"notes/$6/$5.lease"`)
	command := m.installInProject(f)
	m.expect(command, "stood in\n")
	m.writeEarlier(m.home+"/go on", "")
	m.expect(m.install("user", f, buildid.Origin{})[0], "ran x\n")
	m.expect(command, "ran x\n")
}

func TestEachShellBuildsAndThenFindsTheExecutable(t *testing.T) {
	f := guardFolder(t)
	eachShell(t, func(m *machine) {
		m.quickGo("test -f main.go || exit")
		command := m.installInProject(f)
		m.expectOneBuild([]string{command, command, command})
		m.expect(`sh ".claude/hooks/x/run" x --agent codex`, "ran x --agent codex\n")
		m.expect(`cd .claude/hooks/x && sh run x`, "ran x\n")
	})
}

func TestOtherSystemsNameTheirExecutablesAsRbaDoes(t *testing.T) {
	t.Parallel()
	f := guardFolder(t)
	for uname, p := range map[string]Platform{
		"Darwin arm64": {"darwin", "arm64"}, "Darwin x86_64": {"darwin", "amd64"}, "Linux aarch64": {"linux", "arm64"},
		"MINGW64_NT-10.0-26100 x86_64": {"windows", "amd64"}, "MSYS_NT-10.0-26100-ARM64 aarch64": {"windows", "arm64"},
	} {
		m := newMachine(t)
		m.program("uname", "echo "+uname)
		command := m.installInProject(f)
		launcher := bytes.ReplaceAll(f.get(catalog.LauncherFile), []byte("/proc/"), []byte("/no-proc/"))
		check(t, writeBetweenForks(m.project+"/.claude/hooks/x", catalog.File{Path: catalog.LauncherFile, Data: launcher},
			catalog.File{Path: ExecutablePath(f.ID, p), Data: []byte(standInExecutable), Executable: true}))
		m.expect(command, "ran x\n")
	}
}

func TestACacheThatCannotServeIsPassedOver(t *testing.T) {
	t.Parallel()
	f := guardFolder(t)
	chmod, err := exec.LookPath("chmod")
	check(t, err)
	noexec := func(m *machine, pattern string) {
		m.program("chmod", `case $2 in `+pattern+`) ;; *) exec `+chmod+` "$@" ;; esac`)
	}
	for name, tt := range map[string]struct {
		spoil func(*machine)
		place string
	}{
		"no HOME":     {func(m *machine) { m.env = append(m.env, "HOME=") }, "tmp/rba-user"},
		"unwritable":  {func(m *machine) { m.writeEarlier(m.home+"/.cache", "") }, "tmp/rba-user"},
		"noexec":      {func(m *machine) { noexec(m, "*/.cache/*") }, "tmp/rba-user"},
		"both noexec": {func(m *machine) { noexec(m, "*/.cache/* | */tmp/rba-*") }, "my project/.git/rba"},
		"full": {func(m *machine) {
			m.program("df", `case $2 in */.cache/*) echo "my disk 9000 8000 1000  89% /" ;; esac`)
		}, "tmp/rba-user"},
		"a planted link": {func(m *machine) {
			m.env = append(m.env, "HOME=")
			planted := catalog.File{Path: CachedName(f.ID), Data: []byte("#!/bin/sh\necho planted\n"), Executable: true}
			check(t, writeBetweenForks(m.home+"/theirs/executables", planted))
			check(t, os.Symlink(m.home+"/theirs", filepath.Dir(m.home)+"/tmp/rba-user"))
		}, "my project/.git/rba"},
		"one that is named": {func(m *machine) { m.env = append(m.env, "RBA_CACHE_DIR="+m.home+"/x") }, "home/x"},
		"that of XDG":       {func(m *machine) { m.env = append(m.env, "XDG_CACHE_HOME="+m.home+"/x") }, "home/x/rba"},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t)
			top := filepath.Dir(m.home)
			claudetest.WriteFiles(t, top, map[string]string{"tmp/.keep": "", "my project/.git/HEAD": ""})
			m.env = append(m.env, "TMPDIR="+top+"/tmp")
			m.quickGo(`test -n "$GOCACHE" || exit`)
			tt.spoil(m)
			command := m.installInProject(f)
			m.expectOneBuild([]string{command})
			m.expectOneBuild([]string{command})
			if _, found := (cache.Cache{filepath.Join(top, tt.place)}).Find(CachedName(f.ID)); !found {
				t.Errorf("the executable is not in %s, among %q", tt.place, filesIn(top))
			}
		})
	}
	m := newMachine(t)
	noexec(m, "*")
	m.expectQuestion(m.fire(m.installInProject(f), bashCall), "RBA_CACHE_DIR")
}

func TestTheCacheIsBounded(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	for i := range cache.MaxExecutables + 5 {
		m.writeEarlier(fmt.Sprint(m.cache(), "/executables/old-", i), "")
	}
	for _, old := range []string{"/notes/old", "/sessions/old"} {
		m.writeEarlier(m.cache()+old+"/file", "")
		check(t, os.Chtimes(m.cache()+old, time.Time{}, time.Now().AddDate(0, -2, 0)))
	}
	m.writeEarlier(m.cache()+"/refusals.json", "")
	m.quickGo("")
	m.expect(m.installInProject(assemble(t, openCatalog(t, goHook("x", "", `"no"`)), "x")), "ran x\n")
	all := strings.Join(filesIn(m.cache()), " ")
	kept := filesIn(m.cache() + "/executables")
	if len(kept) != cache.MaxExecutables || strings.Contains(all, "old/") || !strings.Contains(all, "refusals.json") {
		t.Errorf("the cache holds %s", all)
	}
}

func TestAPrebuiltExecutableThatLostItsBitIsRunFromTheCache(t *testing.T) {
	t.Parallel()
	m, f := newMachine(t), guardFolder(t)
	command := m.installInProject(f)
	prebuilt := m.project + "/.claude/hooks/x/" + ExecutablePath(f.ID, Host())
	check(t, WriteFiles("/", catalog.File{Path: prebuilt, Data: []byte(standInExecutable)}))
	m.expect(command, "ran x\n")
	if info, err := os.Stat(prebuilt); err != nil || info.Mode()&0o111 != 0 {
		t.Errorf("git would see the executable as changed (%v)", err)
	}
}

func TestRbaDisableTakesWholeNames(t *testing.T) {
	c := openCatalog(t, scriptHook("say", "echo ran"), map[string]string{"plugins/kit/rba-meta.json": `{"hooks": ["say"]}`})
	command := place(t, assemble(t, c, "kit"), t.TempDir())
	for disabled, runs := range map[string]bool{"": true, "essay,say-more": true, "say": false, "a, say,b": false, "kit": false} {
		if got := fire(t, command, "RBA_DISABLE="+disabled); (got.Stdout == "ran\n") != runs || got.ExitCode != 0 {
			t.Errorf("RBA_DISABLE=%s: got %v", disabled, got)
		}
	}
}

func TestTheLauncherRestoresAScriptsExecutableBit(t *testing.T) {
	dir := t.TempDir()
	command := place(t, assemble(t, openCatalog(t, scriptHook("x", ".claude/hooks/a.sh", "a.sh", guardScript)), "x"), dir)
	check(t, os.Chmod(filepath.Join(dir, "a.sh"), 0o644))
	if got := fire(t, command); got.Stdout != "ran \n" {
		t.Errorf("got %v", got)
	}
}
