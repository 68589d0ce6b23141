package commandguard

import (
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

func (g *guard) recursiveDelete(c *shell.Command) *objection {
	var question *objection
	for _, t := range g.deletedTrees(c, asName) {
		if o := g.objectToDeleting(t); o != nil && !o.doubtful {
			return o
		} else if o != nil {
			question = o
		}
	}
	return question
}

func (g *guard) emptyVariable(c *shell.Command) *objection {
	name, ok := unsetVariable(c)
	if !ok {
		return nil
	}
	whenSet := g.deletedTrees(c, asName)
	for _, t := range g.deletedTrees(c, asEmpty) {
		unaffected := slices.ContainsFunc(whenSet, func(other target) bool { return other.path == t.path })
		if o := g.objectToDeleting(t); o != nil && !o.doubtful && !unaffected {
			return refuse("deletes "+t.path+" when "+name+" is empty, and nothing in the command sets it",
				`Write the path out, or write "${`+strings.TrimPrefix(name, "$")+`:?}" so that the shell stops when it is empty.`)
		}
	}
	return nil
}

// unsetVariable returns the first in the command, or in the find that feeds it.
func unsetVariable(c *shell.Command) (string, bool) {
	words := append([]shell.Word{c.Dir}, c.Args...)
	for _, arg := range c.Args {
		if startsWithGap(arg) && arg.Gaps[0].From != nil {
			words = append(words, arg.Gaps[0].From.Args...)
			break
		}
	}
	for _, w := range words {
		for _, gap := range w.Gaps {
			if gap.Unset {
				return w.Text[gap.Start:gap.End], true
			}
		}
	}
	return "", false
}

// deletedTrees returns the folders that a command deletes with all that they hold.
func (g *guard) deletedTrees(c *shell.Command, fill filling) []target {
	var targets []target
	switch c.Name() {
	case "rm", "grm", "unlink", "shred", "rimraf", "del-cli":
		args := shell.Split(c.Args, "")
		recursive := listed(c.Name(), "rimraf del-cli") || args.Has("-r", "-R") || hasLong(args, "--recursive")
		for _, arg := range args.Operands {
			arg.Glob = arg.Glob || listed(c.Name(), "rimraf del-cli") // these match quoted globs themselves
			if recursive || comesFromFind(arg) {
				targets = append(targets, g.targets(c, arg, fill)...)
			}
		}
	case "find":
		if anyListed(c.Args, "-delete") {
			return g.findTargets(c, fill)
		}
	case "rsync":
		return g.mirroredTrees(c, fill)
	}
	return targets
}

// comesFromFind reports whether an argument stands for the files of a whole tree, at any depth.
func comesFromFind(arg shell.Word) bool {
	for source := range arg.Sources() {
		if listed(source.Name(), "find fd fdfind") || listsTrackedFiles(source) {
			return startsWithGap(arg)
		}
	}
	return false
}

// mirroredTrees returns the folders in which rsync --delete removes whatever the source lacks.
func (g *guard) mirroredTrees(c *shell.Command, fill filling) []target {
	args := shell.Split(c.Args, "-e --rsh -f --filter --exclude --include --exclude-from --include-from --files-from "+
		"--link-dest --backup-dir --chmod --chown --rsync-path --log-file --bwlimit --port --timeout")
	deletes := slices.ContainsFunc(args.Flags, func(f shell.Flag) bool { return strings.HasPrefix(f.Name, "--del") && f.Name != "--delay-updates" })
	last := len(args.Operands) - 1
	if !deletes || last < 1 || args.Has("-n", "--list-only") {
		return nil
	}
	destination, receiver := args.Operands[last], c
	if host, _, ok := strings.Cut(destination.Text, ":"); ok && !strings.Contains(host, "/") {
		destination, _ = destination.CutPrefix(host + ":")
		receiver = &shell.Command{Place: shell.Remote, Dir: shell.Word{Text: "~"}}
		if destination.Text == "" {
			destination.Text = "~"
		}
	}
	if isOnlyUnset(destination) {
		return nil
	}
	var targets []target
	for _, source := range args.Operands[:last] {
		// Without a final slash, the source is copied as a folder of the destination.
		folder := destination
		if folder.Text += "/"; !strings.HasSuffix(source.Text, "/") && path.Base(source.Text) != "." {
			folder.Text += strings.ReplaceAll(path.Base(source.Text), "*", anyName)
		}
		targets = append(targets, g.targets(receiver, folder, fill)...)
	}
	return targets
}

func (g *guard) objectToDeleting(t target) *objection {
	const narrower = "Name only the folders that need to go, inside the project or the temp directory."
	if t.filter != nil {
		return g.objectToDeletingSome(t)
	}
	if t.remote {
		if isVitalOnHost(t.path) {
			return refuse("deletes "+t.path+" on another host or in a container", "Name only the folder that needs to go.")
		}
		return nil
	}
	f := g.where()
	switch zone := f.zoneOf(t.path); {
	case depth(t.path) == 0:
		return refuse("deletes the whole file system", narrower)
	case reaches(t.path, f.home):
		return refuse("deletes the home folder, "+f.home, narrower)
	case reaches(t.path, f.project):
		return refuse("deletes the whole project, "+f.project, narrower)
	case f.holdsHistory(t.path):
		return refuse("deletes the repository's history in "+t.path, "To start afresh and keep it, use git switch --orphan.")
	case zone == inProject && within(f.project, f.home) && depth(t.path) <= depth(f.home)+1 && !isGenerated(path.Base(t.path)) && !f.isCache(t.path):
		// Where Claude Code was started in the home folder, the user's own folders are no part of a project.
		return refuse("deletes all of "+t.path, "Leave it, or move it aside with mv.")
	case zone == elsewhere && !f.isCache(t.path):
		return refuse("deletes "+t.path+", which is outside the project", "Leave it, or move it aside with mv.")
	case t.path == f.project+"/src":
		return doubt("deletes all of the project's source, with any uncommitted work", "git rm -r refuses when work would be lost.")
	}
	return nil
}

func (f *folders) holdsHistory(name string) bool {
	for _, gitDir := range []string{f.gitDir, f.project + "/.git"} {
		for part := range strings.FieldsSeq("objects/pack refs/heads logs/refs") {
			if reaches(name, gitDir+"/"+part) {
				return true
			}
		}
		if within(gitDir+"/objects", name) && !strings.Contains(name, "tmp_") {
			return true
		}
	}
	return false
}

// objectToDeletingSome judges a delete that find or a pipeline has narrowed.
func (g *guard) objectToDeletingSome(t target) *objection {
	names := t.filter.names
	if t.remote || t.filter.harmless || len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return !isGenerated(name) }) {
		return nil
	}
	f := g.where()
	for _, name := range names {
		named := target{path: path.Join(t.path, name)}
		if !t.filter.skipsTop && reaches(named.path, f.gitDir) {
			return g.objectToDeleting(named)
		}
	}
	if f.zoneOf(t.path) == elsewhere && !f.isCache(t.path) {
		return doubt("deletes files in "+t.path+", which is outside the project", "List them first, by running it without the delete.")
	}
	return nil
}
