package validate

import (
	"errors"

	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/sdk"
)

var fileRules = []*Rule{invalidJSON}

var invalidJSON = &Rule{
	Name:     "invalid-json",
	Severity: Error,
	Summary:  "A file is not plain JSON.",
	Reason:   "Claude Code ignores the whole of a file that has a comment, a trailing comma or any other slip.",
	Bad:      pluginWith("Stop", "", `{"type": "command", "command": "make lint"},`),
	Good:     pluginWith("Stop", "", `{"type": "command", "command": "make lint"}`),
	Check: func(p *Pass) {
		for _, file := range p.Files {
			var faults []*jsondoc.Error
			if syntax := (*jsondoc.Error)(nil); errors.As(file.Err, &syntax) {
				faults = append(faults, syntax)
			} else if file.Doc != nil {
				faults = file.Doc.Flaws
			}
			for _, fault := range faults {
				p.Report(file.Range(fault.Offset, fault.Offset+1), fault.Message, "write plain JSON").DropsFile = true
			}
		}
	},
}

func isEvent(member *jsondoc.Node) bool { return sdk.EventName(member.Key.Text).Known() }
