package commandguard

import (
	"os"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

func (g *guard) machine(c *shell.Command) *objection {
	switch c.Name() {
	case "chmod", "chown", "chgrp":
		if o := g.objectToPermissions(c); o != nil {
			return o
		}
	}
	for _, file := range emptiedFiles(c) {
		// Most redirects go to a log or to /dev/null, which need no look at the disk.
		if !isSettingsName(path.Base(file.Text)) && !file.Glob && !strings.Contains(c.Path(file).Text, ".ssh") {
			continue
		}
		for _, t := range g.targets(c, file, asName) {
			if t.filter == nil && g.isPersonalFile(t, listed(c.Name(), "rm unlink shred")) {
				return refuse("deletes or empties "+t.path+", which nothing restores", "Append with >>, or change single lines with Edit.")
			}
		}
	}
	return nil
}

func (g *guard) objectToPermissions(c *shell.Command) *objection {
	args := shell.Split(c.Args, "")
	recursive := args.Has("-R") || hasLong(args, "--recursive")
	for i, arg := range args.Operands {
		isModeOrOwner := i == 0 && !hasAnyPrefix(arg.Text, "/ ~ . *")
		if isModeOrOwner || !recursive && !comesFromFind(arg) {
			continue
		}
		for _, t := range g.targets(c, arg, asName) {
			vital := isSystemDir(t.path) || t.path == "~" || !t.remote && reaches(t.path, g.where().home)
			if vital && t.filter == nil && (t.remote || g.where().zoneOf(t.path) != inProject || t.path == g.where().home) {
				return refuse("changes the owner or mode of everything in "+t.path+", which cannot be undone", "Change only the files that need it.")
			}
		}
	}
	return nil
}

// emptiedFiles returns the files that a command deletes, or cuts to nothing before it writes.
func emptiedFiles(c *shell.Command) []shell.Word {
	var files []shell.Word
	for _, redirect := range c.Redirects {
		if redirect.Mode == shell.Overwrite {
			files = append(files, redirect.File)
		}
	}
	switch c.Name() {
	case "rm", "unlink", "shred", "truncate":
		return append(files, shell.Split(c.Args, "-s --size -n").Operands...)
	case "tee":
		if args := shell.Split(c.Args, ""); !args.Has("-a", "--append") {
			return append(files, args.Operands...)
		}
	case "cp", "mv", "install":
		if args := shell.Split(c.Args, "-m --mode"); args.Operand(0) == "/dev/null" {
			return append(files, afterFirst(args.Operands)...)
		}
	case "ssh-keygen": // it asks before it replaces a key, unless the answer is piped in
		if args := shell.Split(c.Args, "-t -b -C -f -N"); args.Has("-t") && (strings.HasPrefix(c.Stdin.Text, "y") || strings.HasPrefix(c.Stdin.Text, "$(yes)")) {
			return append(files, args.Values("-f")...)
		}
	case "dd":
		return append(files, ddOutputs(c)...)
	}
	return files
}

const (
	startupFiles = ".bashrc .bash_profile .bash_login .bash_aliases .profile .zshrc .zshenv .zprofile .zlogin .cshrc .tcshrc .kshrc " +
		".config/fish/config.fish"
	systemFiles = "passwd shadow group sudoers fstab profile"
)

func isSettingsName(name string) bool {
	return listed(name, startupFiles) || listed(name, systemFiles) || name == "config.fish"
}

// isPersonalFile reports whether a target is an SSH key, a shell start-up file or a system's account file.
func (g *guard) isPersonalFile(t target, deleting bool) bool {
	dir, name := path.Split(t.path)
	if (dir == "/etc/" || dir == "/private/etc/") && listed(name, systemFiles) {
		return true
	}
	inHome, ok := g.relativeToHome(t)
	if !ok {
		return false
	}
	for file := range strings.FieldsSeq(startupFiles) {
		if depth(inHome) == depth(file) && reaches(inHome, file) {
			return true
		}
	}
	if inHome == ".ssh" {
		return true
	}
	if path.Dir(inHome) != ".ssh" || strings.Contains(name, mktempName) ||
		hasAnyPrefix(name, "known_hosts control cm- cm_ agent") || listed(path.Ext(name), ".pub .sock .old .bak .tmp") {
		return false
	}
	_, err := os.Lstat(t.path)
	return deleting || err == nil || hasAnyPrefix(name, "id_ authorized_keys")
}

func (g *guard) relativeToHome(t target) (string, bool) {
	if parts := segments(t.path); !t.remote && g.where().home != "" && within(g.where().home, t.path) {
		return strings.CutPrefix(t.path, g.where().home+"/")
	} else if len(parts) > 1 && listed(parts[0], "~ root") {
		return path.Join(parts[1:]...), t.remote || g.where().zoneOf(t.path) == elsewhere
	} else if len(parts) > 2 && listed(parts[0], "home Users") {
		return path.Join(parts[2:]...), t.remote || g.where().zoneOf(t.path) == elsewhere
	}
	return "", false
}

func ddOutputs(c *shell.Command) []shell.Word {
	for _, arg := range slices.Backward(c.Args) {
		if file, ok := arg.CutPrefix("of="); ok {
			return []shell.Word{file}
		}
	}
	return nil
}
