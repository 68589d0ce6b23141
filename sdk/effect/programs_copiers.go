package effect

import (
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// copiers take files from one place to another.
var copiers = []program{
	{Program: shell.Program{Names: []string{"cp", "gcp"}, Style: shell.Shortened, Like: &copyFlags}, acts: cpActs},
	{Program: shell.Program{Names: []string{"mv", "gmv"}, Style: shell.Shortened, Like: &copyFlags}, acts: mvActs},
	{Program: shell.Program{Names: []string{"ln"}, Style: shell.Shortened, Like: &copyFlags}, acts: lnActs},
	{
		Program: shell.Program{
			Names: []string{"install"}, Style: shell.Shortened, Like: &copyFlags,
			Valued: []string{"-m", "--mode", "-o", "--owner", "-g", "--group"},
		},
		acts: installActs,
	},
	{
		Program: shell.Program{
			Names: []string{"rsync"},
			Valued: []string{"-e", "--rsh", "-f", "--filter", "--exclude", "--include", "--exclude-from", "--include-from",
				"--files-from", "--link-dest", "--backup-dir", "--suffix", "--chmod", "--chown", "--rsync-path", "--log-file",
				"--bwlimit", "--port", "--timeout", "--max-size", "--min-size", "-T", "--temp-dir"},
		},
		dryRun: []string{"-n", "--dry-run", "--list-only"}, acts: rsyncActs,
	},
	{
		Program: shell.Program{Names: []string{"scp"}, Valued: []string{"-c", "-F", "-i", "-J", "-l", "-o", "-P", "-S"}},
		acts:    scpActs,
	},
	{Program: shell.Program{Names: []string{"docker", "podman", "kubectl"}}, acts: containerCopyActs},
}

var copyFlags = shell.Program{
	Valued: []string{"-t", "--target-directory", "-S", "--suffix"},
	Switches: []string{"--archive", "--recursive", "--no-clobber", "--no-target-directory", "--no-dereference",
		"--symbolic", "--force", "--parents", "--update"},
}

// sourcesAndDestination sorts the operands of cp and its like.
func (s *step) sourcesAndDestination(how *transfer) (sources []shell.Word, destination shell.Word, ok bool) {
	how.onto = s.args.Has("-T", "--no-target-directory")
	update, updates := s.args.Value("-u", "--update")
	how.keeps, how.partial = s.args.Has("-n", "--no-clobber") || update.Text == "none", updates || s.args.Has("-i")
	if folder, ok := s.args.Value("-t", "--target-directory"); ok {
		how.intoFolder = true
		return s.args.Operands, folder, true
	}
	last := len(s.args.Operands) - 1
	if last < 1 {
		return nil, shell.Word{}, false
	}
	return s.args.Operands[:last], s.args.Operands[last], true
}

func (s *step) copyOperands(how transfer) {
	if sources, destination, ok := s.sourcesAndDestination(&how); ok {
		s.transfer(how, s.allTargets(s.c, sources), s.targets(s.c, destination))
	}
}

func cpActs(s *step) {
	how := transfer{
		recursive: s.args.Has("-r", "-R", "--recursive", "-a", "--archive"), throughLinks: true,
		slashMeansContents: runtime.GOOS == "darwin" && s.c.Name() == "cp",
	}
	sources, destination, ok := s.sourcesAndDestination(&how)
	if !ok || !s.args.Has("--parents") {
		s.copyOperands(how)
		return
	}
	how.onto = true
	for _, source := range sources {
		s.transfer(how, s.targets(s.c, source), s.targets(s.c, shell.Concat(destination, plain("/"), source)))
	}
}

func mvActs(s *step) { s.copyOperands(transfer{moves: true}) }

func installActs(s *step) {
	if !s.args.Has("-d", "--directory") {
		s.copyOperands(transfer{})
		return
	}
	for _, t := range s.allTargets(s.c, s.args.Operands) {
		if c, ok := s.newChange(Create, t, true); ok && !c.Exists {
			s.replace(c, &node{form: folder})
		}
	}
}

func lnActs(s *step) {
	if len(s.args.Operands) == 1 && !s.args.Has("-t", "--target-directory") {
		s.args.Operands = append(s.args.Operands, plain("."))
	}
	var how transfer
	sources, destination, _ := s.sourcesAndDestination(&how)
	for _, to := range s.targets(s.c, destination) {
		isLink := !to.remote && s.tree.find(to.path, false).node().form == link
		how.onto = how.onto || (isLink && s.args.Has("-n", "-h", "--no-dereference"))
		for _, source := range sources {
			name := to
			if s.takesFiles(how, to) {
				name.path = join(to.path, path.Base(source.Text))
			}
			s.link(source, name)
		}
	}
}

func (s *step) link(source shell.Word, name target) {
	c, ok := s.newChange(Overwrite, name, false)
	inTheWay := ok && c.Exists && !c.Picked && (!s.args.Has("-f", "--force") || c.node().form == folder)
	if !ok || inTheWay || s.namesNothing(name) {
		return
	}
	// Writing to a hard link reaches the other name too, so it is kept as a symbolic one.
	n := &node{form: link, link: s.fill(s.c, source).Text}
	if !s.args.Has("-s", "--symbolic") || s.args.Has("-r", "--relative") {
		n.link = s.absolute(s.c.Dir.Text, n.link)
	}
	if !c.remote {
		at := s.tree.find(s.absolute(s.parent(c.Path), n.link), true)
		c.From, c.content = at.path, s.tree.textOf(at.node())
	}
	s.replace(c, n)
}

func (s *step) betweenHosts(how transfer) {
	if last := len(s.args.Operands) - 1; last > 0 {
		s.transfer(how, s.hostTargets(s.c, s.args.Operands[:last]), s.hostTargets(s.c, s.args.Operands[last:]))
	}
}

func scpActs(s *step) { s.betweenHosts(transfer{recursive: s.args.Has("-r"), throughLinks: true}) }

func containerCopyActs(s *step) {
	if i := slices.IndexFunc(s.c.Args, func(w shell.Word) bool { return w.Text == "cp" }); i >= 0 {
		if s.args.Is("cp") || s.args.Operand(0) == "cp" {
			s.args = (&shell.Program{Valued: []string{"-c", "-n", "--container", "--namespace"}}).Split(s.c.Args[i+1:])
			s.betweenHosts(transfer{recursive: true})
		}
	}
}

func rsyncActs(s *step) {
	filtered := s.args.Has("--include", "-f", "--filter", "--exclude-from", "--include-from", "--files-from")
	how := transfer{
		moves: s.args.Has("--remove-source-files"), recursive: s.args.Has("-a", "--archive", "-r", "--recursive"),
		keeps: s.args.Has("--ignore-existing"), slashMeansContents: true,
		partial: filtered || s.args.Has("--exclude", "-u", "--update", "--max-size", "--min-size", "--existing"),
	}
	for _, glob := range s.args.Values("--exclude") {
		if !filtered { // a rule that comes first could bring a file back
			how.excluded = append(how.excluded, glob.Text)
		}
	}
	if first := s.hostTargets(s.c, s.args.Operands[:min(1, len(s.args.Operands))]); len(first) > 0 {
		how.intoFolder = len(s.args.Operands) > 2 || s.mayBeFolder(first[0])
	}
	// What is deleted depends on the destination as it is before the copy.
	if slices.ContainsFunc(s.args.Flags, isRsyncDelete) && len(s.args.Operands) > 1 {
		s.mirror(how)
	}
	s.betweenHosts(how)
}

func (s *simulation) mayBeFolder(t target) bool {
	return strings.HasSuffix(t.path, "/") || (!t.remote && s.tree.find(t.path, false).node().form == folder)
}

func isRsyncDelete(f shell.Flag) bool {
	return f.Name == "--del" || strings.HasPrefix(f.Name, "--delete")
}

// mirror deletes, in each folder that rsync copies, whatever its source lacks.
func (s *step) mirror(how transfer) {
	last := len(s.args.Operands) - 1
	if s.args.Has("--delete-excluded") {
		how.excluded = nil
	}
	for _, destination := range s.hostTargets(s.c, s.args.Operands[last:]) {
		for _, source := range s.hostTargets(s.c, s.args.Operands[:last]) {
			s.deleteSurplus(how, source, s.inside(destination, source, how))
		}
	}
}

func (s *step) deleteSurplus(how transfer, source, mirrored target) {
	original := &node{}
	if source.pick == nil && !source.remote {
		original = s.tree.clone(s.tree.find(source.path, true).node(), true, false)
	}
	switch {
	case original.form == file:
		return
	case mirrored.remote:
		mirrored.path = path.Clean(mirrored.path)
	case mirrored.pick == nil:
		mirrored.pick = &pick{match: func(below string, isFolder bool) answer {
			if isFolder || fitsAnyGlob(how.excluded, below) {
				return no
			}
			return answerOf(s.tree.lookUp(original, below).form == absent || s.args.Has("--delete-excluded"))
		}}
	}
	s.remove(mirrored, true)
}
