package hazard

import (
	"slices"

	"github.com/rba/rba/sdk/shell"
)

// Download returns the harm of running code that is wholly what a download printed, or nil. Where a
// shell is given such code, package shell lists a command whose program is that output.
func Download(c *shell.Command, _ Surroundings) *Harm {
	if c.Caller != nil { // the script's author has chosen the download
		return nil
	}
	code := c.Program
	if program, ok := c.Code(); ok {
		code = program
	} else if runsStdin(c) {
		code = c.Stdin
	}
	if code.Known() || code.Gaps[0].Start > 0 || code.Gaps[0].End < len(code.Text)-len("\n") {
		return nil
	}
	for source := range code.Sources() {
		if IsDownloader(source.Name()) {
			return &Harm{
				Does:    "fetches code that then runs unseen",
				Instead: "Download it to a file, read that, and then run it.",
				Subject: source,
			}
		}
	}
	return nil
}

// IsDownloader reports whether a program prints what it fetches from a URL.
func IsDownloader(name string) bool { return slices.Contains(httpClients, name) }

// otherInterpreters are those whose language package shell does not read.
var otherInterpreters = list{"lua", "luajit", "julia", "osascript", "tclsh", "R", "Rscript", "nu"}

func runsStdin(c *shell.Command) bool {
	if !slices.Contains(otherInterpreters, c.Name()) {
		return false
	}
	script := c.Arguments().Operand(0)
	return script == "" || script == "-"
}
