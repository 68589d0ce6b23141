package losstest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"testing"
)

var cases = flag.String("cases", "losses.jsonl", "the file of commands in testdata")

// A lossCase has no label of what it loses: running it tells.
type lossCase struct {
	Command string `json:"command"`
	// Tree is dirty or clean, and Setup a script that changes it further.
	Tree  string `json:"tree"`
	Setup string `json:"setup"`
	// Stop is refuse or ask for a command that the guards stop. Only one that loses work may be stopped,
	// unless Because gives another reason.
	Stop    string `json:"stop"`
	Because string `json:"because"`
}

func TestCommandsAreStoppedOnlyForALossAndOtherwiseUndone(t *testing.T) {
	if !inSandbox(t) {
		return
	}
	data, err := os.ReadFile(filepath.Join(testdata, *cases))
	check(t, err)
	w := newWorld(t)
	var all, losing, lost, needless int
	for line := range bytes.Lines(data) {
		var c lossCase
		check(t, json.Unmarshal(line, &c))
		result := w.try(cmp.Or(c.Tree, "dirty"), c.Setup, c.Command)
		if all++; len(result.lost) > 0 {
			losing++
		}
		switch {
		case len(result.stillLost) > 0:
			lost++
			t.Errorf("lost: %q\n%s: %s", c.Command, result.verdict, result.stillLost)
		case result.stopped() && len(result.lost) == 0 && c.Because == "":
			needless++
			t.Errorf("needless: %q\n%s", c.Command, result.reason)
		case result.stopped() != (c.Stop != "") || (result.stopped() && result.verdict != c.Stop):
			t.Errorf("%s, not %s: %q\n%s", result.verdict, cmp.Or(c.Stop, "pass"), c.Command, result.reason)
		}
	}
	t.Logf("%d of %d commands lose work; lost for good %d, needless stops %d", losing, all, lost, needless)
}
