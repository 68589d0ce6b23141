package main

import (
	"strconv"

	"github.com/rba/rba/catalog/doctor"
	"github.com/rba/rba/catalog/validate"
)

// diagnoses prints the findings of several projects, and then one table of them all. A finding in the
// user's own settings would be the same in each, so it is printed once.
func (p *printer) diagnoses(results []ofProject[*doctor.Report], fails func(*doctor.Report) bool) {
	rows := [][]string{{"project", "result", "handlers", "faults", "warnings"}}
	shown := map[string]bool{}
	for _, result := range results {
		r := result.report
		if result.err != nil {
			rows = append(rows, []string{result.name, "error", "-", "-", "-"})
			continue
		}
		for _, f := range r.Findings {
			if !shown[f.String()] {
				shown[f.String()] = true
				p.finding(f)
			}
		}
		verdict := "ok"
		if fails(r) {
			verdict = "failed"
		}
		rows = append(rows, []string{result.name, verdict, strconv.Itoa(len(r.Handlers)),
			strconv.Itoa(r.Count(validate.Error)), strconv.Itoa(r.Count(validate.Warning))})
	}
	p.table(rows, 2)
}
