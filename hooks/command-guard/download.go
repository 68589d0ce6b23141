package commandguard

import "github.com/rba/rba/sdk/shell"

// downloadRun looks for code that is wholly what a download printed. Where a shell is given such
// code, package shell lists a command whose program is that output.
func (g *guard) downloadRun(c *shell.Command) *objection {
	code := c.Program
	if program, ok := c.Code(); ok {
		code = program
	} else if runsStdin(c) {
		code = c.Stdin
	}
	if !startsWithGap(code) || code.Gaps[0].End < len(code.Text)-len("\n") {
		return nil
	}
	for source := range code.Sources() {
		if isDownloader(source.Name()) {
			o := refuse("fetches code that then runs unseen", "Download it to a file, read that, and then run it.")
			o.subject = source
			return o
		}
	}
	return nil
}

// runsStdin holds for an interpreter whose language the guard does not read, when it is given no script.
func runsStdin(c *shell.Command) bool {
	if !listed(c.Name(), "pwsh powershell lua luajit julia osascript tclsh R Rscript") {
		return false
	}
	operands := shell.Split(c.Args, "").Operands
	return len(operands) == 0 || operands[0].Text == "-"
}

func isDownloader(name string) bool { return listed(name, "curl wget http https xh") }
