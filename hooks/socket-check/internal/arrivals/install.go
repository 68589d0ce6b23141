package arrivals

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/installs"
	"github.com/rba/rba/hooks/socket-check/internal/pkg"
	"github.com/rba/rba/hooks/socket-check/internal/project"
	"github.com/rba/rba/hooks/socket-check/internal/settings"
	"github.com/rba/rba/sdk/shell"
)

// An install is a manager's call in one folder.
type install struct {
	*line
	call    *installs.Call
	dir     string
	project *project.Project
	// manifests are those that it installs from.
	manifests []*project.Manifest
	// flags are its own, and those in its requirements files.
	flags   shell.Arguments
	wanted  []Arrival
	scripts settings.Settings
}

func (l *line) take(call *installs.Call) {
	for _, text := range call.Unknown {
		l.addUnknown(text)
	}
	for _, name := range call.Removed {
		l.handled = append(l.handled, pkg.Package{Ecosystem: call.Ecosystem, Name: name}.Key())
	}
	l.written = append(l.written, call.Written...)
	for _, dir := range l.foldersOf(call) {
		if l.projects > maxProjects {
			l.err = fmt.Errorf("the call installs over %d times", maxProjects)
			return
		}
		in := &install{line: l, call: call, dir: dir, flags: shell.Arguments{Flags: slices.Clip(call.Args.Flags)}}
		in.run()
	}
}

// maxProjects is how often a line may have a project's files read.
const maxProjects = 200

// maxFolders is how many of the folders that a pattern matches are looked at.
const maxFolders = 100

// foldersOf returns where a call may work. An unknown part of the path, as in a loop over a glob,
// stands for every folder there, and an unknown start for the project's root.
func (l *line) foldersOf(call *installs.Call) []string {
	dir := call.Dir
	if call.Command.Place != shell.Local || dir.Text == "" {
		return []string{l.cwd()}
	}
	if dir.Known() && !strings.ContainsAny(dir.Text, "*?") {
		return []string{filepath.Clean(filepath.FromSlash(dir.Text))}
	}
	pattern := dir.Fill(func(gap shell.Gap) string {
		if gap.Start == 0 {
			return filepath.ToSlash(l.event.Root())
		}
		return "*"
	})
	top, rest, _ := strings.Cut(pattern, "/")
	folders := slices.DeleteFunc(l.files.Glob(top+string(filepath.Separator), rest), func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || !info.IsDir()
	})
	return appendNew(folders[:min(len(folders), maxFolders)], l.cwd())
}

func (in *install) run() {
	named := slices.DeleteFunc(slices.Clone(in.call.Named), in.isInstalled)
	if in.call.Links {
		in.linked = append(in.linked, in.open().Name())
	}
	for _, spec := range named {
		in.takeNamed(spec)
	}
	in.readManifests()
	if in.call.Update != nil {
		in.takeUpdates(*in.call.Update)
	}
	in.takeNewDependencies()
	if len(in.wanted) > 0 {
		in.route()
	}
}

func (in *install) open() *project.Project {
	if in.project == nil {
		in.projects++
		in.project = project.Open(project.Place{
			Ecosystem: in.call.Ecosystem, Manager: in.call.Manager, Dir: in.dir, Root: in.event.Root(),
			Environment: in.environment(in.call.Command)("VIRTUAL_ENV"),
		}, in.files)
	}
	return in.project
}

func (in *install) isInstalled(spec pkg.Spec) bool {
	if !spec.FromRegistry() || spec.Version != "" {
		return false
	}
	switch in.call.Reuses {
	case installs.ProjectCopy:
		return project.HasProgram(spec.Name, in.dir)
	case installs.GlobalCopy:
		return slices.Contains(in.linked, spec.Name) || settings.IsInstalledGlobally(in.asRun(), spec.Name)
	}
	return false
}

func (in *install) takeNamed(spec pkg.Spec) {
	switch {
	case spec.Address != "":
		in.addAddress(spec.Address)
	case spec.Local:
		in.readFolder(spec.Path)
	default:
		in.want(spec.Package, !in.open().Has(in.event.Context(), spec.Package), in.server)
		if in.call.Project != installs.Never {
			in.handled = append(in.handled, in.open().KeyOf(spec.Package))
		}
	}
}

func (in *install) want(p pkg.Package, isNew bool, file string) {
	in.wanted = append(in.wanted, Arrival{Package: p, IsNew: isNew, Locked: in.open().Locked(p), File: file})
}
