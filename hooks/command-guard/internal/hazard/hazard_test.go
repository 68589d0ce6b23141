package hazard

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/sdk/shell"
)

type nowhere struct{}

func (nowhere) Getenv(string) string                              { return "" }
func (nowhere) IsScratch(*shell.Command, shell.Word) bool         { return false }
func (nowhere) IsGone(*shell.Command, shell.Word) bool            { return false }
func (nowhere) Written(*shell.Command, shell.Word) (string, bool) { return "", false }
func (nowhere) Before(*shell.Command) []*shell.Command            { return nil }

func allTools() []tool {
	return slices.Concat(databaseClients, hostedDatabases, frameworks, migrators, testRunners, interpreters, provisioners,
		clouds, platforms, storageTools, containerTools, historyTools, deviceTools, diskTools)
}

func harmOf(t tool, words ...string) *Harm {
	c := &shell.Command{Program: shell.Word{Text: t.names[0]}}
	for _, text := range words {
		c.Args = append(c.Args, shell.Word{Text: text})
	}
	return find(c, nowhere{}, []tool{t})
}

// shortestUse returns the fewest arguments to which a hazard applies.
func shortestUse(h hazard) (words list) {
	for _, spellings := range h.at {
		words = append(words, append(slices.Clip(spellings), "x")[0])
	}
	if h.with != nil {
		words = append(words, h.with[0]+"=true")
	}
	return append(words, h.tasks[:min(1, len(h.tasks))]...)
}

// A row could be hidden by an earlier one, or by a flag that is listed as taking a value.
func TestEveryPlainRowAppliesAndHasNearMisses(t *testing.T) {
	for _, tool := range allTools() {
		for _, h := range tool.hazards {
			if h.when != nil || h.judge != nil {
				continue
			}
			use := shortestUse(h)
			if got := harmOf(tool, use...); got != h.harm {
				t.Errorf("%s %q gives %v", tool.names[0], use, got)
			}
			for _, flag := range append(list{"--help"}, h.unless...) {
				if got := harmOf(tool, append(slices.Clip(use), flag)...); got != nil {
					t.Errorf("%s %q %s gives %v", tool.names[0], use, flag, got)
				}
			}
			if len(h.at) == 0 || h.inGroup {
				continue
			}
			if got := harmOf(tool, append(list{"show"}, use...)...); got != nil && got == h.harm {
				t.Errorf("%s show %q gives %v", tool.names[0], use, got)
			}
		}
	}
}

func TestAProgramsFlagsAreListedOnce(t *testing.T) {
	for _, tool := range allTools() {
		for _, name := range tool.names {
			if tool.flags != nil && shell.Lookup(name) != nil {
				t.Errorf("package shell describes %s too", name)
			}
		}
	}
}

func TestTablesCostNothingAtStartUp(t *testing.T) {
	self := exec.Command(os.Args[0], "-test.run=^$")
	self.Env = append(os.Environ(), "GODEBUG=inittrace=1")
	trace, err := self.CombinedOutput()
	if testing.CoverMode() == "" && (err != nil || strings.Contains(string(trace), "/command-guard/internal/")) {
		t.Errorf("%v\n%s", err, trace)
	}
}

func FuzzTables(f *testing.F) {
	cases, err := os.ReadFile("../../../../testdata/hazards.txt")
	if err != nil {
		f.Fatal(err)
	}
	for line := range strings.Lines(string(cases)) {
		_, command, _ := strings.Cut(line, " ")
		f.Add(command)
	}
	rules := []func(*shell.Command, Surroundings) *Harm{Database, Infrastructure, History, Device, Machine, Download}
	f.Fuzz(func(t *testing.T, line string) {
		script, _ := shell.Parse(line, shell.Start{Place: shell.Remote}) // so that no file is read
		for _, c := range script.Commands {
			for _, rule := range rules {
				if harm := rule(c, nowhere{}); harm != nil && (harm.Does == "" || harm.Instead == "") {
					t.Errorf("%s: %+v says too little", c, harm)
				}
			}
		}
	})
}
