package sessionlogcheck

import (
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/hooktest"
)

type project struct {
	*hooktest.Project
	t *testing.T
}

func newProject(t *testing.T) project {
	p := project{hooktest.New(t, "session-log-check", Hook), t}
	p.setLogSize(1000)
	return p
}

func (p project) setLogSize(bytes int) { p.Write("context-log.md", strings.Repeat("x", bytes)) }

func (p project) start(source string) {
	p.t.Helper()
	if got := p.Run(hooktest.Event(sdk.SessionStart).With("source", source)); got != sdk.Pass() {
		p.t.Errorf("SessionStart gives %+v", got)
	}
}

// stop demands one warning that holds want, or silence if want is empty.
func (p project) stop(want string) {
	p.t.Helper()
	got := p.Run(hooktest.Event(sdk.Stop))
	if got != (sdk.Verdict{Warning: got.Warning}) || !strings.Contains(got.Warning, want) || want == "" && got.Warning != "" ||
		strings.Contains(got.Warning, "\n") {
		p.t.Errorf("got %+v, want %q", got, want)
	}
}

func TestEachSizeGetsItsMessageOnce(t *testing.T) {
	for _, test := range []struct {
		before, after int
		want          string
	}{
		{1000, 1000, "Nothing was added to context-log.md"},
		{1000, 1001, ""},
		{1000, 1000 + 4*kb, ""},
		{1000, 1001 + 4*kb, "added 4.1 KB to context-log.md, more than 4 KB"},
		{149 * kb, 150 * kb, ""},
		{150 * kb, 150*kb + 1, "past 150 KB. Ask Claude to move the older entries to a new file, context-log-archive-20"},
		{148 * kb, 160 * kb, "past 150 KB"},
		{200 * kb, 200 * kb, "past 150 KB"},
		{200 * kb, 20 * kb, ""}, // archived
	} {
		p := newProject(t)
		p.setLogSize(test.before)
		p.start("startup")
		p.setLogSize(test.after)
		p.stop(test.want)
		p.stop("")
	}
}

func TestInARepositoryItWaitsForWork(t *testing.T) {
	p := newProject(t)
	p.Commit("Start")
	p.Write("main.go", "uncommitted from the start")
	p.start("startup")
	p.stop("")
	p.Write("main.go", "edited again")
	p.stop("Nothing was added")
	p.stop("")
	p.Commit("Work")
	p.stop("Nothing was added")
	p.setLogSize(1500)
	p.stop("")
	if status := p.Git("status", "--porcelain"); status != " M context-log.md\n" {
		t.Errorf("git sees %q", status)
	}
}

func TestTheStartSurvivesResumeCompactionAndOtherConversations(t *testing.T) {
	p := newProject(t)
	p.start("startup")
	p.setLogSize(1000 + 5*kb)
	p.Run(hooktest.Event(sdk.SessionStart).With("source", "startup").With("session_id", "another"))
	p.start("resume")
	p.start("compact")
	p.stop("added 5.0 KB")
	p.start("clear")
	p.stop("Nothing was added")
}

func TestWithNoKnownStartOnlyTheSizeIsJudged(t *testing.T) {
	p := newProject(t)
	p.stop("")
	p.SetOptions(`{"log": "docs/log.md", "maxLogKB": 1.5}`)
	p.Write("docs/log.md", strings.Repeat("x", 2*kb))
	p.stop("log-archive-")
}

func TestWithNoLogItLeavesNoTrace(t *testing.T) {
	p := project{hooktest.New(t, "session-log-check", Hook), t}
	p.start("startup")
	p.stop("")
	if files, _ := os.ReadDir(p.Root); len(files) > 0 {
		t.Errorf("it made %v", files)
	}
}

func TestAFirstEntryIsMeasuredToo(t *testing.T) {
	p := project{hooktest.New(t, "session-log-check", Hook), t}
	p.Commit("Start")
	p.start("startup")
	p.stop("")
	p.Write("main.go", "")
	p.stop("Nothing was added")
	p.setLogSize(5 * kb)
	p.stop("added 5.0 KB")
}

func TestTheUsersOwnCopyExpectsNoLog(t *testing.T) {
	p := project{hooktest.New(t, "session-log-check", Hook), t}
	p.ForUser = true
	p.Commit("Start")
	p.start("startup")
	p.Write("main.go", "")
	p.stop("")
}

func TestAFailureOfGitIsToldOnce(t *testing.T) {
	p := newProject(t)
	p.Write(".git/HEAD", "damaged")
	p.start("startup")
	p.stop("cannot tell whether files changed")
	p.stop("")
}

func TestTheArchiveIsANewFile(t *testing.T) {
	p := newProject(t)
	p.Write("context-log-archive-2026-03.md", "")
	if got := archiveName(p.Path("context-log.md"), time.Date(2026, 3, 4, 0, 0, 0, 0, time.UTC)); got != "context-log-archive-2026-03-2.md" {
		t.Errorf("got %s", got)
	}
}

func TestOnlyTheLatestConversationsAreKept(t *testing.T) {
	var all sessions
	for i := range 2 * maxSessions {
		all.find(strconv.Itoa(i))
		all.find("long-lived").begin(projectState{LogSize: int64(i)}, "resume")
	}
	if len(all) != maxSessions || all.find("long-lived").Start.LogSize != 0 {
		t.Errorf("got %v", all)
	}
}
