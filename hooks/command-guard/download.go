package commandguard

import "github.com/rba/rba/sdk/shell"

// downloadRun looks for code that is wholly what a download printed. Where a shell is given such
// code, package shell lists a command whose program is that output.
func (g *guard) downloadRun(c *shell.Command) *objection {
	code := c.Program
	if program, ok := interpreted(c); ok {
		code = program.code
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

func isDownloader(name string) bool { return listed(name, "curl wget http https xh") }
