package secretguard

import (
	"os"
	"slices"
	"strings"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/effect"
	"github.com/rba/rba/sdk/secret"
	"github.com/rba/rba/sdk/shell"
)

// maxChecked is how much text is sooner searched before a call than filtered during it.
const maxChecked = 64 << 10

// plainPrograms print nothing but names, their arguments and the files that they are given.
var plainPrograms = []string{
	"cat", "cd", "echo", "grep", "head", "ls", "nl", "pwd", "rg", "sed", "sort", "tail", "true", "uniq", "wc", "which",
}

// needsNoFilter reports whether a call has no secret to print, however it ends. If it ends well, its output
// is still masked afterwards.
func (g *guard) needsNoFilter() bool {
	call := effect.Of(g.Event)
	if call.Err != nil || len(call.Unparsed) > 0 || len(call.Commands) == 0 {
		return false
	}
	if slices.ContainsFunc(call.Commands, func(c *shell.Command) bool { return !isPlain(c) }) {
		return false
	}
	// A variable may hold anything, but echo does not fail.
	isLoneEcho := len(call.Commands) == 1 && call.Commands[0].Name() == "echo" && !call.MayFail()
	if slices.ContainsFunc(call.Commands, hasUnknownText) && !isLoneEcho {
		return false
	}
	isReshaped := func(s effect.Source) bool { return s.Route == effect.Fields || s.Route == effect.Encoded }
	if slices.ContainsFunc(call.Printed(), isReshaped) {
		return false
	}
	return g.ToolName == "Bash" && g.isInForeground() && g.readsNoSecret(call.Effects)
}

func isPlain(c *shell.Command) bool {
	if len(c.Env) > 0 {
		return false
	}
	switch c.Program.Text {
	case "git":
		showsDiff := func(arg shell.Word) bool { return strings.HasPrefix(arg.Text, "-") && strings.Contains(arg.Text, "v") }
		return len(c.Args) > 0 && c.Args[0].Text == "status" && !slices.ContainsFunc(c.Args, showsDiff)
	case "tail":
		return !c.Arguments().Has("-f", "-F", "--follow")
	}
	return slices.Contains(plainPrograms, c.Program.Text)
}

// hasUnknownText leaves out what comes down a pipe, since the command before it is judged too.
func hasUnknownText(c *shell.Command) bool {
	isUnknown := func(w shell.Word) bool { return !w.Known() }
	isNotPiped := func(gap shell.Gap) bool { return gap.From == nil }
	return slices.ContainsFunc(c.Args, isUnknown) || slices.ContainsFunc(c.Stdin.Gaps, isNotPiped)
}

// readsNoSecret is true where the effects only read a few small, ordinary files of the project.
func (g *guard) readsNoSecret(effects []*effect.Effect) bool {
	size := int64(0)
	for _, e := range effects {
		if e.Kind.Writes() && e.Path == os.DevNull {
			continue
		}
		isOneFile := !e.Picked && !e.Recursive && e.Zone() == effect.Project
		if e.Kind != effect.Read || !isOneFile || g.kindOf(e.Path) != secret.OtherFile {
			return false
		}
		info, err := os.Stat(e.Path)
		if err != nil || !info.Mode().IsRegular() {
			return false
		}
		if size += info.Size(); size > maxChecked || len(g.secretsInFile(e.Path)) > 0 {
			return false
		}
	}
	return true
}

// isInForeground reports whether a hook will get to see the output of the command that is about to run.
func (g *guard) isInForeground() bool {
	var call struct {
		Input struct {
			InBackground bool `json:"run_in_background"`
		} `json:"tool_input"`
	}
	return g.Name == sdk.PreToolUse && g.ToolName != "Monitor" && g.Decode(&call) == nil && !call.Input.InBackground
}
