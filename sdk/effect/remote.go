package effect

import (
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// remoteTarget goes by the text alone, since nothing of another machine can be looked at.
func remoteTarget(word shell.Word) target {
	t := target{path: path.Clean(word.Text), remote: true, guessed: startsWithGap(word)}
	if strings.HasPrefix(word.Text, "~") && !strings.HasPrefix(t.path, "~") {
		t.path = path.Clean("/home/user" + word.Text[1:]) // ".." has left the home folder
	}
	if word.Glob {
		t.sweeps = sweptFolder(t.path)
	}
	return t
}

// hostTargets reads the arguments of rsync or scp, which may be written host:path.
func (s *simulation) hostTargets(c *shell.Command, args []shell.Word) []target {
	var targets []target
	for _, arg := range args {
		host, _, found := strings.Cut(arg.Text, ":")
		isDrive := s.isAbsolute(arg.Text) && (s.Windows || c.Typed() != c) // elsewhere, c: is a host
		if !found || strings.Contains(host, "/") || isDrive {
			targets = append(targets, s.targets(c, arg)...)
			continue
		}
		name, _ := arg.CutPrefix(host + ":")
		if !s.isRooted(&shell.Command{Place: shell.Remote}, name.Text) && !startsWithGap(name) {
			name = shell.Concat(plain("~/"), name)
		}
		t := remoteTarget(name)
		if strings.HasSuffix(name.Text, "/") || strings.HasSuffix(name.Text, "/.") {
			t.path = strings.TrimSuffix(t.path, "/") + "/"
		}
		targets = append(targets, t)
	}
	return targets
}

// mountedTargets returns the files of this machine that a path in a new container stands for.
func (s *simulation) mountedTargets(c *shell.Command, word shell.Word) []target {
	run := c
	for run != nil && run.Place == shell.NewContainer {
		run = run.Launcher
	}
	if run == nil || startsWithGap(word) {
		return nil
	}
	inside := remoteTarget(word)
	var targets []target
	for _, volume := range run.Arguments().Values("-v", "--volume") {
		parts := strings.Split(volume.Text, ":")
		isFolder := strings.HasPrefix(volume.Text, "/") || strings.HasPrefix(volume.Text, ".")
		if len(parts) < 2 || !isFolder || !volume.Known() || slices.Contains(parts[2:], "ro") {
			continue
		}
		container := system{}
		if rest, ok := container.below(path.Clean(parts[1]), inside.path); ok {
			targets = append(targets, s.targets(run, shell.Word{Text: parts[0] + "/" + rest, Glob: word.Glob})...)
		} else if container.within(inside.path, parts[1]) || container.within(inside.sweeps, parts[1]) {
			targets = append(targets, s.targets(run, plain(parts[0]+"/"))...)
		}
	}
	return targets
}
