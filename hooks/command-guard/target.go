package commandguard

import (
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// A target is a file or folder that a command acts on.
type target struct {
	// path is clean and absolute, or starts with ~ on another host. It may be a glob.
	path   string
	remote bool
	// filter is set where only some of what lies below path is meant.
	filter *filter
}

// In a path, anyName stands for a part that is not known, and mktempName for one that mktemp chose.
const (
	anyName    = "…"
	mktempName = "X" + anyName + "X"
)

// A filling says what to take an unset variable for.
type filling bool

const (
	asEmpty filling = true
	asName  filling = false
)

// targets returns what an argument names, or nothing when that cannot be told.
func (g *guard) targets(c *shell.Command, arg shell.Word, fill filling) []target {
	if startsWithGap(arg) && arg.Gaps[0].From != nil {
		return g.listedTargets(c, arg, fill)
	}
	if last := len(arg.Gaps) - 1; last >= 0 && arg.Gaps[last].End == len(arg.Text) && listsWholeFolder(arg.Gaps[last].From) {
		arg = shell.Word{Text: arg.Text[:arg.Gaps[last].Start] + "*", Gaps: arg.Gaps[:last], Glob: true}
	}
	name, ok := fillGaps(arg, fill)
	if !ok || name == "" {
		return nil
	}
	dir, ok := fillGaps(c.Dir, fill)
	if !ok || fill == asEmpty && startsWithGap(c.Dir) {
		dir = anyName
	}
	if fill == asEmpty && isOnlyUnset(c.Dir) && c.Place == shell.Local {
		dir = g.event.Cwd // cd "" goes nowhere
	}
	from := shell.Command{Dir: shell.Word{Text: dir}, Place: c.Place}
	if name = from.Path(shell.Word{Text: name}).Text; strings.HasPrefix(name, anyName) {
		return nil
	}
	if c.Place == shell.NewContainer {
		return g.mountedTargets(c, name, fill)
	}
	return []target{locate(name, arg.Glob || c.Dir.Glob, c.Place == shell.Remote)}
}

// fillGaps fails for a word that starts with an unknown part, since that could lead anywhere.
func fillGaps(w shell.Word, fill filling) (string, bool) {
	text := w.Fill(func(gap shell.Gap) string {
		if gap.Unset && fill == asEmpty {
			return ""
		}
		if gap.From != nil && gap.From.Name() == "mktemp" {
			return mktempName
		}
		return anyName
	})
	return text, !strings.HasPrefix(text, anyName)
}

func startsWithGap(w shell.Word) bool { return len(w.Gaps) > 0 && w.Gaps[0].Start == 0 }

func isOnlyGap(w shell.Word) bool { return startsWithGap(w) && w.Gaps[0].End == len(w.Text) }

func isOnlyUnset(w shell.Word) bool { return isOnlyGap(w) && w.Gaps[0].Unset }

func listsWholeFolder(c *shell.Command) bool {
	return c != nil && c.Name() == "ls" && !slices.ContainsFunc(c.Args, func(w shell.Word) bool { return w.Glob })
}

// locate takes DIR/* for DIR, and follows links as rm does: a final one only before a slash.
func locate(name string, glob, remote bool) target {
	for glob && matchesEverything(path.Base(name)) {
		name, _ = path.Split(strings.TrimRight(name, "/"))
	}
	if remote {
		if strings.HasPrefix(name, "~") && !strings.HasPrefix(path.Clean(name), "~") {
			name = "/home/user" + name[1:] // ".." has left the home folder
		}
		return target{path: path.Clean(name), remote: true}
	}
	dir, last := path.Split(name)
	return target{path: path.Join(realPath(dir), last)}
}

func matchesEverything(pattern string) bool {
	return listed(pattern, "* ** .* *.* .[!.]* .[^.]* .??* ..?* ?* [!.]* [^.]*") || strings.HasPrefix(pattern, "!(")
}

// mountedTargets returns the folders of this machine that a path in a new container stands for.
func (g *guard) mountedTargets(c *shell.Command, name string, fill filling) []target {
	run := c
	for run != nil && run.Place == shell.NewContainer {
		run = run.Launcher
	}
	if run == nil {
		return nil
	}
	inside := locate(name, true, true).path
	var targets []target
	for _, volume := range shell.Split(run.Args, "-v --volume").Values("-v", "--volume") {
		parts := strings.Split(volume.Text, ":")
		if len(parts) < 2 || slices.Contains(parts[2:], "ro") || !volume.Known() || !hasAnyPrefix(parts[0], "/ .") {
			continue
		}
		if within(inside, parts[1]) {
			targets = append(targets, g.targets(run, shell.Word{Text: parts[0] + "/"}, fill)...)
		} else if within(parts[1], inside) {
			targets = append(targets, g.targets(run, shell.Word{Text: parts[0] + inside[len(parts[1]):]}, fill)...)
		}
	}
	return targets
}

// isScratch reports whether an argument names a file in a temp directory of this machine.
func (g *guard) isScratch(c *shell.Command, arg shell.Word) bool {
	files := g.targets(c, arg, asName)
	return len(files) == 1 && !files[0].remote && g.where().zoneOf(files[0].path) == inTemp
}
