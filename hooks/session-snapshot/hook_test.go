package sessionsnapshot

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/hooktest"
)

var start = hooktest.Event(sdk.SessionStart).With("source", "startup")

const log = `# Context log

## 2026-03-02: Add the importer
- Blocker: the vendor's export is broken.

## 2026-03-04: Move billing to the queue
- Blocker: staging has no queue credentials.
- Resolved: the vendor's export is broken.
`

func newProject(t *testing.T) *hooktest.Project { return hooktest.New(t, "session-snapshot", Hook) }

func TestSnapshot(t *testing.T) {
	p := newProject(t)
	p.Write("context-log.md", log)
	for _, subject := range []string{"One", "Two", "Three", "Four"} {
		p.Commit(subject)
	}
	p.Write("new/a.txt", "")
	p.Write("new/b.txt", "")
	want := "Project snapshot\nBranch: main\nUncommitted files: 2\nLast commits:\n" + p.Git("log", "-3", "--format=- %h %s") +
		`Entries in context-log.md, newest first:
- 2026-03-04: Move billing to the queue
- 2026-03-02: Add the importer
Open blockers:
- staging has no queue credentials.`
	if got := p.Run(start); got.Context != want {
		t.Errorf("got %+v\nwant %s", got, want)
	}
}

func TestEachHalfStandsAlone(t *testing.T) {
	p := newProject(t)
	expect := func(context, warning string) {
		t.Helper()
		got := p.Run(start)
		if !strings.Contains(got.Context, context) || !strings.Contains(got.Warning, warning) || warning == "" && got.Warning != "" {
			t.Errorf("got %+v, want %q and %q", got, context, warning)
		}
	}
	if got := p.Run(start); got != sdk.Pass() {
		t.Errorf("with no git and no log, got %+v", got)
	}
	p.Write("context-log.md", "\ufeff## 4 March 2026: From Windows\r\n")
	expect("- 4 March 2026: From Windows", "")
	p.Git("init", "--quiet")
	expect("No commits yet.", "")
	p.Commit("One")
	p.Git("checkout", "--quiet", "--detach")
	expect("detached HEAD", "")
	p.Write("context-log.md", "## Tuesday\n")
	expect("has no entry under a dated heading", "")
	p.Write("context-log.md", "\xff\xfe#\x00")
	expect("Last commits", "save it as UTF-8")
	p.Write("context-log.md", log)
	p.Write(".git/HEAD", "damaged")
	expect("Move billing", "git status")
}

func bigLog(size int, filler string) string {
	var text strings.Builder
	for day := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC); text.Len() < size; day = day.AddDate(0, 0, 1) {
		fmt.Fprintf(&text, "## %[1]s %[2]s\n- Blocker: %[1]s %[2]s\n%[3]s\n",
			day.Format(time.DateOnly), strings.Repeat(filler, 120), strings.Repeat("- Did a thing, for a reason.\n", 6))
	}
	return text.String()
}

func TestTheAnswerIsUnder2KBWhateverTheLog(t *testing.T) {
	for filler, size := range map[string]int{"x": 5 << 20, `"`: 450 << 10, "語": 450 << 10, "\x01\xff": 450 << 10} {
		p := newProject(t)
		name := strings.Repeat("n", 200)
		p.SetOptions(`{"log": "` + name + `"}`)
		p.Write(name, bigLog(size, filler))
		for range 3 {
			p.Commit(strings.Repeat(`\`, 500))
		}
		p.Git("checkout", "--quiet", "-b", name)
		answer := p.Answer(`{"hook_event_name": "SessionStart"}`)
		if len(answer.Stdout) >= 2000 || strings.Count(answer.Stdout, `\n- `) != 3+8+5 {
			t.Errorf("%d bytes: %+v", len(answer.Stdout), answer)
		}
	}
}

func BenchmarkA5MBLog(b *testing.B) {
	p := hooktest.New(b, "session-snapshot", Hook)
	p.Write("context-log.md", bigLog(5<<20, "x"))
	for b.Loop() {
		p.Run(start)
	}
}

func TestSecretsInTheLogAreMasked(t *testing.T) {
	p := hooktest.New(t, "session-snapshot", Hook)
	token := "ghp_" + strings.Repeat("x7Kq", 9)
	p.Write("context-log.md", "## 2026-03-04: Rotate "+token+"\n- Blocker: "+token+" has expired\n")
	if got := p.Run(start).Context; strings.Contains(got, "x7Kq") || strings.Count(got, "[masked:github-token]") != 2 {
		t.Errorf("got %s", got)
	}
}
