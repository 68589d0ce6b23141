package powershell

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/internal/pwshtest"
)

var (
	update = flag.Bool("update", false, "record pwsh's answers")
	corpus = flag.String("corpus", "", `a file of JSON lines with a "command" each, to compare with pwsh`)
)

const recorded = "testdata/parsed.jsonl"

var roomy = Limits{Depth: 256, Nodes: 1e6}

// An answer is what PowerShell's parser finds in some code.
type answer struct {
	Command  string   `json:"command"`
	Valid    bool     `json:"valid"`
	Commands []string `json:"commands"`
}

func decode(t testing.TB, lines []byte) []answer {
	t.Helper()
	var answers []answer
	for decoder := json.NewDecoder(bytes.NewReader(lines)); decoder.More(); {
		var next answer
		if err := decoder.Decode(&next); err != nil {
			t.Fatal(err)
		}
		answers = append(answers, next)
	}
	return answers
}

func recordedAnswers(t testing.TB) []answer {
	t.Helper()
	lines, err := os.ReadFile(recorded)
	if err != nil {
		t.Fatal(err)
	}
	return decode(t, lines)
}

func TestParseAgreesWithTheRecordedAnswers(t *testing.T) {
	for _, want := range recordedAnswers(t) {
		if difference := differenceFrom(want); difference != "" {
			t.Errorf("%s\n%s", want.Command, difference)
		}
	}
}

func TestTheRecordedAnswersArePwshs(t *testing.T) {
	lines := pwshtest.Output(t, "-File", "testdata/oracle.ps1", recorded)
	if *update {
		if err := os.WriteFile(recorded, lines, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if !reflect.DeepEqual(decode(t, lines), recordedAnswers(t)) {
		t.Errorf("pwsh answers otherwise; run this test with -update, and read the difference")
	}
}

// TestCorpus has only the recorded lines to compare, unless it is given others.
func TestCorpus(t *testing.T) {
	answers := recordedAnswers(t)
	if *corpus != "" {
		answers = decode(t, pwshtest.Output(t, "-File", "testdata/oracle.ps1", *corpus))
	}
	var valid, commands, differing int
	for _, want := range answers {
		if !want.Valid {
			continue
		}
		valid, commands = valid+1, commands+len(want.Commands)
		if difference := differenceFrom(want); difference != "" {
			differing++
			t.Error(difference)
		}
	}
	t.Logf("%d texts, %d valid with %d commands, %d read otherwise", len(answers), valid, commands, differing)
}

func differenceFrom(want answer) string {
	script, failure := Parse(want.Command, 0, roomy)
	switch {
	case failure == nil && !want.Valid:
		return "pwsh rejects this"
	case !want.Valid:
		return ""
	case failure != nil:
		before, after := want.Command[:failure.Offset], want.Command[failure.Offset:]
		return "fails at: " + before[max(len(before)-60, 0):] + "▶" + after[:min(len(after), 40)]
	}
	extra := commandsIn(reflect.ValueOf(script))
	var missing []string
	for _, command := range want.Commands {
		if i := slices.Index(extra, command); i >= 0 {
			extra = slices.Delete(extra, i, i+1)
		} else {
			missing = append(missing, command)
		}
	}
	if len(extra)+len(missing) == 0 {
		return ""
	}
	return "only pwsh finds: " + strings.Join(missing, "\n") + "\nonly Parse finds: " + strings.Join(extra, "\n")
}

// commandsIn shows each command of a tree as oracle.ps1 does.
func commandsIn(v reflect.Value) []string {
	var found []string
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return commandsIn(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			found = append(found, commandsIn(v.Index(i))...)
		}
	case reflect.Struct:
		if v.Type() == reflect.TypeFor[Stage]() {
			found = showCommand(v.Interface().(Stage))
		}
		for _, field := range v.Fields() {
			found = append(found, commandsIn(field)...)
		}
	}
	return found
}

func showCommand(stage Stage) []string {
	c, ok := stage.Node.(*Command)
	if !ok {
		return nil
	}
	words := []string{show(c.Name)}
	for _, argument := range c.Arguments {
		switch {
		case argument.Parameter == "":
			words = append(words, show(argument.Value))
		case argument.Value == nil:
			words = append(words, "-"+argument.Parameter)
		default:
			words = append(words, "-"+argument.Parameter+":"+show(argument.Value))
		}
	}
	if c.Verbatim != "" {
		words = append(words, "--%", strings.TrimLeft(c.Verbatim, " "))
	}
	for _, redirect := range stage.Redirects {
		words = append(words, ">"+show(redirect.File))
	}
	return []string{strings.Join(words, "|")}
}

func show(n Node) string {
	switch n := n.(type) {
	case *Text:
		return n.Value
	case *Variable:
		return "$" + n.Name
	case *List:
		var items []string
		for _, item := range n.Items {
			items = append(items, show(item))
		}
		return strings.Join(items, ",")
	}
	return "?"
}

func FuzzParse(f *testing.F) {
	for _, seed := range recordedAnswers(f) {
		f.Add(seed.Command)
	}
	f.Fuzz(func(t *testing.T, code string) {
		_, failure := Parse(code, 0, roomy)
		if failure = cmp.Or(failure, &Failure{}); failure.Start > failure.Offset || failure.Offset > len(code) {
			t.Errorf("the failure is misplaced: %+v", failure)
		}
	})
}
