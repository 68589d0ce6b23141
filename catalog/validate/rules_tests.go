package validate

import (
	"fmt"
	"path"
	"slices"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/catalog/trial"
)

const (
	soundCodeCase  = "  - name: sound code\n    input: {command: go run .}\n    expect: passes\n"
	brokenCodeCase = "  - name: broken code\n    files: {main.go: broken}\n    input: {command: go run .}\n    expect: "
)

// guardExpecting returns a guard with one case.
func guardExpecting(outcome string) Example { return guardTestedBy(brokenCodeCase + outcome + "\n") }

func guardTestedBy(cases string) Example {
	return Example{
		{Path: "hooks/lint/hooks.json", Text: `{"PreToolUse": [{"matcher": "Bash", "hooks": [` +
			"\n  " + lintWith(`"onFailure": "block"`) + "\n]}]}\n"},
		soundHook[1],
		{Path: "hooks/lint/tests.yaml", Text: "cases:\n" + cases},
	}
}

// parsedTests is an entry's tests.yaml. Where it has none, file is nil.
type parsedTests struct {
	file   *File
	cases  []trial.Case
	faults []*jsondoc.Error
}

func (s *Subject) loadTests() {
	if s.Entry != nil && s.has(catalog.TestsFile) {
		var err error
		if s.tests.file, err = s.ReadFile(path.Join(s.Dir, catalog.TestsFile)); err != nil {
			s.tests.faults = []*jsondoc.Error{{Message: fmt.Sprintf("the file cannot be read (%v)", err)}}
		} else {
			s.tests.cases, s.tests.faults = trial.ParseCases(s.tests.file.Data)
		}
	}
}

var invalidTests = &Rule{
	Name:     "invalid-tests",
	Severity: Error,
	Summary:  "A tests.yaml has a fault.",
	Reason:   "rba test cannot run its cases, so nothing shows that the hook works.",
	Bad:      guardExpecting("blocked"),
	Good:     guardExpecting("refused"),
	Check: func(p *Pass) {
		for _, fault := range p.tests.faults {
			if !p.full() {
				p.Report(p.tests.file.lineFrom(fault.Position), fault.Message, "rba test runs no case until this is mended")
			}
		}
	},
}

var untestedGuard = &Rule{
	Name:     "untested-guard",
	Severity: Warning,
	Item:     BlocksClearly,
	Summary:  "A guard has no case in which it refuses.",
	Reason: "A guard that never fires passes every other test. It is trusted only after a case has broken what it " +
		"guards.",
	Bad:  guardTestedBy(soundCodeCase),
	Good: guardTestedBy(soundCodeCase + brokenCodeCase + "refused\n"),
	Check: func(p *Pass) {
		i := slices.IndexFunc(p.Handlers, func(h *WrittenHandler) bool { return h.Registration().IsGuard() })
		if p.Standard && i >= 0 && len(p.tests.faults) == 0 && !trial.ProvesGuard(p.tests.cases) {
			p.Report(p.Handlers[i].Field("onFailure"),
				"no case shows this guard refusing, so nobody would notice if it let everything through",
				`add a case with "expect: refused" to tests.yaml`)
		}
	},
}
