package effect

import (
	"os"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// WithScripts returns the call together with what its commands would do by way of scripts that are
// on the disk: script files, those of package.json, and make's targets. Their commands have a Caller.
//
// A script has effects only on the paths that can be worked out, and none on output such as dist.
func (c *Call) WithScripts() *Call {
	files := scriptFiles{Call: c}
	var commands []*shell.Command
	touchesFiles := false
	for i, typed := range c.Commands {
		stored := shell.StoredCommands(c.event, typed, files.read)
		if commands == nil && stored != nil {
			commands = slices.Clone(c.Commands[:i])
		}
		if commands != nil {
			commands = append(append(commands, typed), stored...)
		}
		touchesFiles = touchesFiles || slices.ContainsFunc(stored, c.followed.mayTouchFiles)
	}
	if commands == nil {
		return c
	}
	if touchesFiles {
		s := newSimulation(c.event)
		s.commands(commands)
		if s.Err == nil {
			s.Unparsed, s.Err = c.Unparsed, c.Err
			return s.Call
		}
	}
	whole := *c
	whole.Commands = commands
	return &whole
}

// InScript reports whether the effect is that of a stored script.
func (e *Effect) InScript() bool { return e.Command != nil && e.Command.Caller != nil }

// Optional reports whether the effect lies in a branch of a stored script, which may well be skipped.
func (e *Effect) Optional() bool { return e.Command != nil && e.Command.Optional }

func (s *simulation) mayTouchFiles(c *shell.Command) bool {
	return len(c.Redirects) > 0 || s.programOf(c) != nil
}

// The limits of what is read for one call. A larger script is one that a tool has generated.
const (
	maxScriptBytes = 128 << 10
	maxScriptLooks = 200
	maxScriptsText = 1 << 20
)

// scriptFiles reads the scripts of one call.
type scriptFiles struct {
	*Call
	looks int
	bytes int64
}

func (f *scriptFiles) read(name string) (string, bool) {
	f.looks++
	if f.looks > maxScriptLooks || f.bytes > maxScriptsText {
		return "", false
	}
	info, err := os.Stat(name)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxScriptBytes || !f.isUsersOwn(f.realPath(name)) {
		return "", false
	}
	f.bytes += info.Size()
	text, ok := readSmallFile(name)
	return strings.ReplaceAll(text, "\r\n", "\n"), ok && !strings.Contains(text, "\x00")
}

// isUsersOwn is false for a script that came with an installed tool, and looks after that tool's files.
func (f *scriptFiles) isUsersOwn(name string) bool {
	if zone := f.Zone(name); zone != Outside && zone != Cache {
		return f.makerBelow(f.Root(), name) != tool && !strings.HasSuffix(name, "/bin/activate")
	}
	return f.isInHome(name)
}

// isInHome leaves out the hidden folders of the home folder, which belong to tools.
func (c *Call) isInHome(name string) bool {
	rest, ok := c.below(c.Home(), name)
	return ok && rest != "" && rest[0] != '.'
}

// countsInScript reports whether an effect of a stored script is worth knowing.
func (s *simulation) countsInScript(e *Effect) bool {
	zone := e.Zone()
	isOurs := zone == Project || zone == Added
	switch {
	case s.makerBelow(s.Root(), e.Path) != person:
		return false
	case s.supposing.isAfterFailedCd():
		return e.Kind == Delete && !e.Picked && isOurs
	case e.Guessed:
		return false
	case e.Command.Optional, e.Picked && e.Kind.Writes():
		return isOurs || s.isInHome(e.Path)
	}
	return true
}
