package undo

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	commandguard "github.com/rba/rba/hooks/command-guard"
	"github.com/rba/rba/internal/saved"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/hooktest"
)

// A fixture puts commands to the guard, and runs none. Each test does what its command would.
type fixture struct {
	*hooktest.Project
	t    *testing.T
	undo Project
}

func newFixture(t *testing.T) fixture {
	p := hooktest.New(t, "command-guard", commandguard.Hook)
	store, err := saved.Open("", p.Home, p.Root)
	check(t, err)
	return fixture{p, t, Project{store, p.Root}}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// before returns the ID of the copy that the guard saves before a command.
func (f fixture) before(command string) string {
	f.t.Helper()
	time.Sleep(20 * time.Millisecond) // so that the files are older than the copy by any clock
	v := f.Run(hooktest.Bash(command))
	if v.Decision != sdk.Passed || v.Saved == "" {
		f.t.Fatalf("%s: %+v", command, v)
	}
	return v.Saved
}

func (f fixture) remove(name string) { check(f.t, os.RemoveAll(f.Path(name))) }

// restore puts back the copy with an ID, or the latest for "".
func (f fixture) restore(id string) Result {
	f.t.Helper()
	c, err := f.undo.Find(id)
	if id == "" {
		c, err = f.undo.Latest(f.t.Context())
	}
	check(f.t, err)
	plan, err := f.undo.Plan(f.t.Context(), c)
	check(f.t, err)
	result, err := f.undo.Apply(f.t.Context(), plan)
	check(f.t, err)
	return result
}

func (f fixture) expectText(name, want string) {
	f.t.Helper()
	if got := f.Read(name); got != want {
		f.t.Errorf("%s holds %q, not %q", name, got, want)
	}
}

func (f fixture) expectNothingToUndo() {
	f.t.Helper()
	if c, err := f.undo.Latest(f.t.Context()); !errors.Is(err, ErrNothing) {
		f.t.Errorf("undo would take %+v, %v", c, err)
	}
}

// picture returns the mode and the text or target of all below a folder.
func (f fixture) picture(folder string) map[string]string {
	all := map[string]string{}
	check(f.t, filepath.Walk(f.Path(folder), func(name string, info fs.FileInfo, err error) error {
		target, _ := os.Readlink(name)
		if all[name] = info.Mode().String() + target; info.Mode().IsRegular() {
			all[name] += f.Read(name)
		}
		return err
	}))
	return all
}

func TestOddNamesLinksAndModesComeBack(t *testing.T) {
	for _, withGit := range []bool{true, false} {
		f := newFixture(t)
		if withGit {
			f.Commit("Start")
		}
		for _, name := range []string{
			"a b", "-rf", "new\nline", `"'\`, "100%25", "*", ":(top)x", "naïve 日本", "\xff\xfe", "copy.json", "deep/er/private",
			strings.Repeat("n", 255),
		} {
			f.Write("work/"+name, name)
		}
		check(t, errors.Join(
			os.Chmod(f.Path("work/a b"), 0o755), os.Chmod(f.Path("work/-rf"), 0o400), os.Chmod(f.Path("work/deep"), 0o700),
			os.Symlink("nowhere", f.Path("work/dangling")), os.Symlink(f.Home, f.Path("work/home")),
		))
		want := f.picture("work")
		f.before("rm -rf work")
		f.remove("work")
		if f.restore(""); !maps.Equal(f.picture("work"), want) {
			t.Errorf("got %q\nwant %q", f.picture("work"), want)
		}
	}
}

func TestCopiesArePrivatePlainFiles(t *testing.T) {
	f := newFixture(t)
	f.Write("config/.env", "text")
	f.expectText(filepath.Join(f.undo.Store.Dir, f.before("rm -r config"), "files/config/.env"), "text")
	for name, mode := range f.picture(f.undo.Store.Dir) {
		if mode[4:10] != "------" {
			t.Errorf("%s has the mode %.10s", name, mode)
		}
	}
	f.Git("-C", f.Home, "init", "--quiet")
	if status := f.Git("-C", f.Home, "status", "--porcelain", "--untracked-files=all", ".local"); status != "" {
		t.Errorf("a repository of dotfiles would take in %s", status)
	}
	if store, _ := saved.Open(f.Path("state"), f.Home, f.Root); store != f.undo.Store {
		t.Errorf("the store lies in the project: %s", store.Dir)
	}
}

func TestStagedChangesComeBackStaged(t *testing.T) {
	f := newFixture(t)
	f.Write("src/both", "committed")
	f.Write("src/staged", "committed")
	f.Commit("Start")
	for _, name := range []string{"src/both", "src/staged", "src/added"} {
		f.Write(name, "staged")
	}
	f.Git("add", ".")
	f.Write("src/both", "changed again")
	want := f.Git("status", "--porcelain=v2")
	f.before("git restore -SW src")
	f.Git("restore", "-SW", "src")
	f.Git("prune", "--expire=now")
	if f.restore(""); f.Git("status", "--porcelain=v2") != want || f.Git("show", ":src/both") != "staged" {
		t.Errorf("got %s\nwant %s", f.Git("status", "--porcelain=v2"), want)
	}
	f.expectText("src/both", "changed again")
}

func TestANestedCloneComesBackIfItHasUnpushedCommits(t *testing.T) {
	f := newFixture(t)
	f.Write(".gitignore", "vendor\n")
	f.Commit("Start")
	f.Git("clone", "--quiet", ".", "vendor/lib")
	if v := f.Run(hooktest.Bash("rm -rf vendor")); v != sdk.Pass() {
		t.Errorf("a clone with nothing of its own: %+v", v)
	}
	f.Write("vendor/lib/build/patch.c", "mine")
	f.Git("-C", "vendor/lib", "add", ".")
	f.Git("-C", "vendor/lib", "commit", "--quiet", "--message=Unpushed")
	f.before("rm -rf vendor")
	f.remove("vendor")
	f.restore("")
	if got := f.Git("-C", "vendor/lib", "log", "-1", "--format=%s") + f.Git("-C", "vendor/lib", "status", "-s"); got != "Unpushed\n" {
		t.Errorf("the clone has %q", got)
	}
}

func TestUndoSavesWhatItReplacesAndThenGoesFurtherBack(t *testing.T) {
	f := newFixture(t)
	f.Write("first", "1")
	f.before("rm first")
	f.remove("first")
	f.Write("dir/second", "2")
	f.Write("third", "3")
	f.before("rm -r dir third")
	f.remove("dir")
	f.remove("third")
	f.Write("../elsewhere/second", "not the project's")
	check(t, os.Symlink("../elsewhere", f.Path("dir")))
	f.Write("third/later", "a folder now")

	replaced := f.restore("").Replaced
	f.expectText("dir/second", "2")
	f.expectText("third", "3")
	f.expectText("../elsewhere/second", "not the project's")
	f.restore("")
	f.expectText("first", "1")
	f.expectNothingToUndo()
	f.restore(replaced.ID)
	f.expectText("third/later", "a folder now")
}

func TestACallThatNeverRanIsPassedOver(t *testing.T) {
	f := newFixture(t)
	for _, name := range []string{"ran", "untouched", "edited", "denied"} {
		f.Write(name, "old")
	}
	f.before("rm ran")
	f.remove("ran")
	f.before("echo > untouched")
	if _, known := birth(f.Path("edited")); known {
		f.before("rm edited")
		f.Write("edited", "later")
	}
	denied := f.Run(hooktest.Bash("echo > denied").With("tool_use_id", "toolu_denied")).Saved
	f.Write("../transcript.jsonl", `{"message": {"content": [{"tool_use_id": "toolu_denied", "is_error": true, `+
		`"content": "The user doesn't want to proceed with this tool use."}]}}`)
	f.Write("denied", "later")

	f.restore("")
	f.expectText("ran", "old")
	f.expectText("denied", "later")
	f.expectNothingToUndo()
	f.restore(denied)
	f.expectText("denied", "old")
}

func TestAGuessPutsBackOnlyWhatIsGone(t *testing.T) {
	f := newFixture(t)
	f.Write("taken", "old")
	f.Write("spared", "old")
	f.before("./pick | xargs rm")
	f.remove("taken")
	f.remove("spared")
	f.Write("spared", "later")
	f.restore("")
	f.expectText("taken", "old")
	f.expectText("spared", "later")
}

func TestCallsAtTheSameTime(t *testing.T) {
	f := newFixture(t)
	const calls = 8
	var group sync.WaitGroup
	told := make(chan string, 2*calls)
	for i := range calls {
		f.Write(fmt.Sprint("file", i), fmt.Sprint(i))
		for _, scope := range []string{"/user", "/project"} {
			guard := *f.Project
			guard.Env = map[string]string{"RBA_ENTRY": scope}
			group.Go(func() { told <- guard.Run(hooktest.Bash(fmt.Sprint("rm file", i))).Warning })
		}
	}
	group.Wait()
	n := 0
	for range 2 * calls {
		n += strings.Count(<-told, "rba undo")
	}
	if n != calls || len(f.undo.Copies()) != calls {
		t.Errorf("%d calls gave %d lines and %d copies", calls, n, len(f.undo.Copies()))
	}
	for i := range calls {
		f.remove(fmt.Sprint("file", i))
		f.restore("")
		f.expectText(fmt.Sprint("file", i), fmt.Sprint(i))
	}
}

func TestCopiesBelongToTheirProject(t *testing.T) {
	f := newFixture(t)
	f.Commit("Start")
	f.Git("worktree", "add", "--quiet", "../fix")
	f.Write("a", "text")
	f.before("rm a")
	for root, want := range map[string]int{f.Root: 1, f.Path("../fix"): 1, f.Path("../other"): 0} {
		if got := len(Project{f.undo.Store, root}.Copies()); got != want {
			t.Errorf("%s has %d copies", root, got)
		}
	}
}

func TestTheStoreIsBoundedInAgeAndSize(t *testing.T) {
	f := newFixture(t)
	var ids []string
	for i, change := range []func(*saved.Copy){
		func(c *saved.Copy) { c.Bytes = saved.MaxStoreBytes / 2 },
		func(c *saved.Copy) { c.Time = c.Time.Add(-saved.MaxAge) },
		func(c *saved.Copy) { c.Bytes = saved.MaxStoreBytes / 2 },
		func(*saved.Copy) {},
	} {
		f.Write(fmt.Sprint(i), "text")
		c, err := f.undo.Find(f.before(fmt.Sprint("rm ", i)))
		check(t, err)
		change(&c)
		check(t, f.undo.Store.Update(c))
		ids = append(ids, c.ID)
	}
	for i, id := range ids {
		if _, err := os.Stat(filepath.Join(f.undo.Store.Dir, id)); (err == nil) != (i >= 2) {
			t.Errorf("copy %d: %v", i, err)
		}
	}
}

func TestCommittedFilesComeBackWithTheirFolder(t *testing.T) {
	f := newFixture(t)
	for _, name := range []string{"src/same.ts", "src/deep/ odd\tname", "src/changed.ts", "src/rewritten.ts", "other.ts"} {
		f.Write(name, "committed")
	}
	f.Commit("Start")
	f.Write("src/changed.ts", "changed")
	f.before("rm -rf src")
	f.remove("src")
	f.remove("other.ts")
	f.Write("src/rewritten.ts", "later")
	f.restore("")
	f.expectText("src/changed.ts", "changed")
	if got, want := strings.Fields(f.Git("status", "--short")), "D other.ts M src/changed.ts M src/rewritten.ts"; strings.Join(got, " ") != want {
		t.Errorf("git status gives %q", got)
	}
}

func TestPrecautionsAreTheFirstToGo(t *testing.T) {
	f := newFixture(t)
	f.Write("work", "unsaved")
	work := f.before("rm work")
	var precautions []string
	for i := range 3 {
		precautions = append(precautions, f.before(fmt.Sprintf("curl example.com/%d | tar x --strip-components=%[1]d", i)))
		c, err := f.undo.Find(precautions[i])
		check(t, err)
		c.Bytes = saved.MaxStoreBytes / 2
		check(t, f.undo.Store.Update(c))
	}
	var kept []string
	for _, c := range f.undo.Copies() {
		kept = append(kept, c.ID)
	}
	if want := precautions[2] + " " + work; strings.Join(kept, " ") != want {
		t.Errorf("kept %s, not %s", kept, want)
	}
}
