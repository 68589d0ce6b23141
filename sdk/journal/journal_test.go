package journal_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/hooktest"
	"github.com/rba/rba/sdk/journal"
)

type note struct {
	Text string `json:"text,omitempty"`
}

func newProject(t *testing.T) *hooktest.Project { return hooktest.New(t, "notes", nil) }

func tryOpen(p *hooktest.Project, path sdk.Path) (file *journal.File, err error) {
	p.Runner.Hook = func(e *sdk.Event) sdk.Verdict {
		file, err = journal.Open(e, path)
		return sdk.Pass()
	}
	p.Run(hooktest.Event(sdk.Stop))
	return file, err
}

func open(t *testing.T, p *hooktest.Project, path sdk.Path) *journal.File {
	t.Helper()
	file, err := tryOpen(p, path)
	check(t, err)
	return file
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Error(err)
	}
}

func wantLog(t *testing.T, file *journal.File, lines ...string) {
	t.Helper()
	got, err := journal.ReadLog(file.Path)
	check(t, err)
	if want := strings.Join(lines, "\n") + "\n"; string(got) != want {
		t.Errorf("the log holds\n%swant\n%s", got, want)
	}
}

func TestAnEventIsRecordedOnce(t *testing.T) {
	log := open(t, newProject(t), "logs/notes.jsonl")
	check(t, log.Append("a", note{`x && "id":"b"}`}))
	check(t, log.Append("a", note{"again"}))
	check(t, log.Append("b", note{}))
	check(t, log.Append("", note{"no id"}))
	check(t, log.Append("", note{"no id"}))
	wantLog(t, log, `{"text":"x && \"id\":\"b\"}","id":"a"}`, `{"id":"b"}`, `{"text":"no id"}`, `{"text":"no id"}`)
	if log.Append("c", []string{"a list"}) == nil {
		t.Error("a record that is no object was taken")
	}
}

func TestAmendKeepsOneLineInItsPlace(t *testing.T) {
	log := open(t, newProject(t), "logs/notes.jsonl")
	for _, id := range []string{"a", "b", "a", "c", "b", "a"} {
		check(t, journal.Amend(log, id, func(n *note) { n.Text += id }))
	}
	check(t, journal.Amend(log, "b", func(n *note) { n.Text = "" }))
	wantLog(t, log, `{"text":"aaa","id":"a"}`, `{"id":"b"}`, `{"text":"c","id":"c"}`)
}

func TestACutOffLineDoesNotSpoilTheNext(t *testing.T) {
	p := newProject(t)
	p.Write("logs/notes.jsonl", `{"text":"cut`)
	log := open(t, p, "logs/notes.jsonl")
	check(t, log.Append("a", note{}))
	wantLog(t, log, `{"text":"cut`, `{"id":"a"}`)
}

func TestAFullLogKeepsOneOlderFile(t *testing.T) {
	log := open(t, newProject(t), "logs/notes.jsonl")
	log.MaxSize = int64(2 * len(`{"id":"a"}`+"\n"))
	for _, id := range []string{"a", "b", "c", "d", "e", "d"} {
		check(t, log.Append(id, note{}))
	}
	wantLog(t, log, `{"id":"c"}`, `{"id":"d"}`, `{"id":"e"}`)
}

func TestWritersAtOnceLoseNothing(t *testing.T) {
	p := newProject(t)
	log, counter := open(t, p, "logs/notes.jsonl"), open(t, p, "logs/count.json")
	log.MaxSize = 2000 // so that it fills once on the way
	var writers sync.WaitGroup
	for i := range 100 {
		writers.Go(func() {
			check(t, log.Append(strconv.Itoa(i/2), note{strings.Repeat("x", 30)}))
			check(t, journal.Update(counter, func(n *int) { *n++ }))
		})
	}
	writers.Wait()
	all, err := journal.ReadLog(log.Path)
	check(t, err)
	for i := range 50 {
		if n := strings.Count(string(all), fmt.Sprintf(`"id":"%d"}`, i)); n != 1 {
			t.Errorf("event %d is there %d times", i, n)
		}
	}
	if n, err := journal.Load[int](counter); n != 100 || err != nil {
		t.Errorf("the count is %d, %v", n, err)
	}
	if ignore := p.Read("logs/.gitignore"); strings.Count(ignore, "\n") != 6 {
		t.Errorf(".gitignore holds\n%s", ignore)
	}
}

func TestStateThatIsMissingOrDamagedStartsAfresh(t *testing.T) {
	p := newProject(t)
	state := open(t, p, "state/note.json")
	if got, err := journal.Load[note](state); got != (note{}) || err != nil {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := os.Stat(p.Path("state")); err == nil {
		t.Error("loading made a folder")
	}
	p.Write("state/note.json", `{"text": "a long one that was cut`)
	check(t, journal.Update(state, func(n *note) { n.Text += "new" }))
	state.MaxSize = 20
	if journal.Update(state, func(n *note) { n.Text = strings.Repeat("x", 20) }) == nil {
		t.Error("state passed its limit")
	}
	if got := p.Read("state/note.json"); got != `{"text":"new"}` {
		t.Errorf("the file holds %s", got)
	}
}

func TestGitIgnoresLogsAndNothingElse(t *testing.T) {
	p := newProject(t)
	check(t, open(t, p, journal.Dir+"/before-init.jsonl").Append("a", note{}))
	p.Git("init", "-q")
	p.Write("docs/.gitignore", "*.tmp")
	p.Write("kept/.gitignore", "")
	for _, path := range []sdk.Path{"top.jsonl", "docs/beside.jsonl", "kept/a.jsonl", "new/[odd] name.jsonl"} {
		log := open(t, p, path)
		log.MaxSize = 1
		check(t, log.Append("a", note{}))
		check(t, log.Append("b", note{}))
	}
	p.Write("new/mine.md", "")
	if got, want := p.Git("status", "--porcelain", "-uall"), "?? docs/.gitignore\n?? kept/.gitignore\n?? new/mine.md\n"; got != want {
		t.Errorf("git sees\n%swant\n%s", got, want)
	}
	if got := p.Read("docs/.gitignore") + p.Read("kept/.gitignore"); got != "*.tmp" {
		t.Errorf("the user's .gitignore became %q", got)
	}
}

func TestALinkLeadsNoWriteAstray(t *testing.T) {
	for link, target := range map[string]string{
		"logs":               "../elsewhere",
		"logs/notes.jsonl":   "../README.md",
		"logs/notes.1.jsonl": "../../elsewhere/notes.jsonl",
		"logs/.gitignore":    "../../elsewhere/notes.jsonl",
	} {
		t.Run(link, func(t *testing.T) {
			p := newProject(t)
			victims := []string{p.Write("README.md", ""), p.Write("../elsewhere/notes.jsonl", "")}
			check(t, os.MkdirAll(filepath.Dir(p.Path(link)), 0o755))
			check(t, os.Symlink(target, p.Path(link)))
			log, err := tryOpen(p, "logs/notes.jsonl")
			for i := 0; i < 2 && err == nil; i++ {
				log.MaxSize = 1
				err = log.Append("", note{})
			}
			if err == nil && link != "logs/.gitignore" {
				t.Error("no error")
			}
			for _, victim := range victims {
				if got := p.Read(victim); got != "" {
					t.Errorf("%s now holds %q", victim, got)
				}
			}
		})
	}
}
