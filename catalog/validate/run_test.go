package validate

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rba/rba/catalog/trial"
	"github.com/rba/rba/internal/claudetest"
)

// ran returns what running an example finds, without what reading does.
func ran(t *testing.T, example Example) *Result {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "kit")
	if err := os.CopyFS(dir, example.FS()); err != nil {
		t.Fatal(err)
	}
	report, err := Paths(dir)
	if err != nil {
		t.Fatal(err)
	}
	report.Results[0].Findings = nil
	if err := report.Run(t.Context(), trial.Tester{}); err != nil {
		t.Fatal(err)
	}
	return report.Results[0]
}

func TestRunningBadExamplesBreaksTheirRuleAndGoodOnesBreakNone(t *testing.T) {
	for _, rule := range runRules {
		t.Run(rule.Name, func(t *testing.T) {
			t.Parallel()
			if _, err := exec.LookPath("curl"); err != nil && rule.Name == trial.NetworkTrial {
				claudetest.Skip(t, "the example needs curl")
			}
			bad := ran(t, rule.Bad)
			i := slices.IndexFunc(bad.Findings, func(f Finding) bool { return f.Rule == rule.Name })
			if i < 0 {
				t.Fatalf("the bad example does not break the rule; it has %v", bad.Findings)
			}
			if rule != cannotRun && bad.Findings[i].Line < 2 {
				t.Errorf("%v is not at the handler or the case", bad.Findings[i])
			}
			if rule.Item != 0 && bad.status(rule.Item) != Failed {
				t.Errorf("item %d is %s", rule.Item, bad.status(rule.Item))
			}
			if good := ran(t, rule.Good); len(good.Findings) > 0 || good.status(FastAndIdempotent) != Passed {
				t.Errorf("the good example has %v, and item 4 is %s", good.Findings, good.status(FastAndIdempotent))
			}
		})
	}
}

func TestWhatWasNotRunDoesNotPass(t *testing.T) {
	prompt := pluginWith("Stop", "", `{"type": "prompt", "prompt": "Do the tests pass?"}`)
	if status := ran(t, prompt).status(FastAndIdempotent); status != NotRun {
		t.Errorf("item 4 of a prompt handler is %s", status)
	}
}

func TestAWaivedTrialShowsOnTheChecklist(t *testing.T) {
	manifest := ExampleFile{Path: ".claude-plugin/plugin.json", Text: `{"name": "kit", "metadata": {"x-rba-waivers": {"trial-home": "It is the user's diary."}}}`}
	result := ran(t, append(scripted("Stop", "", "touch ~/diary"), manifest))
	if len(result.Findings) > 0 || result.status(WritesInside) != Waived {
		t.Errorf("findings %v, and item 8 is %s", result.Findings, result.status(WritesInside))
	}
}
