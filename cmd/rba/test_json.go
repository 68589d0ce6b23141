package main

import "github.com/rba/rba/catalog/trial"

type testReport struct {
	Entries []testedEntry `json:"entries"`
}

type testedEntry struct {
	Name          string        `json:"name"`
	Failed        bool          `json:"failed"`
	Error         string        `json:"error,omitempty"`
	UntestedGuard bool          `json:"untestedGuard,omitempty"`
	Cases         []testedCase  `json:"cases"`
	Trials        []testedTrial `json:"trials"`
	NotRun        []string      `json:"notRun,omitempty"`
}

type testedCase struct {
	Name     string       `json:"name"`
	Hook     string       `json:"hook,omitempty"`
	File     string       `json:"file"`
	Line     int          `json:"line"`
	Status   trial.Status `json:"status"`
	Answer   string       `json:"answer,omitempty"`
	Problems []string     `json:"problems,omitempty"`
}

type testedTrial struct {
	Name   string        `json:"name"`
	Item   int           `json:"item"`
	Status trial.Status  `json:"status"`
	Faults []trial.Fault `json:"faults,omitempty"`
	Waiver string        `json:"waiver,omitempty"`
}

func newTestReport(results []*trial.Result) (report testReport) {
	for _, r := range results {
		entry := testedEntry{
			Name: r.Entry.Name, Failed: r.Failed(), UntestedGuard: r.UntestedGuard, NotRun: r.Untried,
			Cases: []testedCase{}, Trials: []testedTrial{},
		}
		if r.Err != nil {
			entry.Error = r.Err.Error()
		}
		for _, c := range r.Cases {
			status := trial.Passed
			if len(c.Problems) > 0 {
				status = trial.Failed
			}
			entry.Cases = append(entry.Cases,
				testedCase{c.Name, c.Hook, shortPath(c.File), c.Position.Line, status, c.Answer, c.Problems})
		}
		for _, t := range r.Trials {
			entry.Trials = append(entry.Trials, testedTrial{t.Name, t.Item, t.Status, t.Faults, t.Waiver})
		}
		report.Entries = append(report.Entries, entry)
	}
	return report
}
