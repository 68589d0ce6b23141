package arrivals

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/files"
	"github.com/rba/rba/hooks/socket-check/internal/installs"
	"github.com/rba/rba/hooks/socket-check/internal/pkg"
	"github.com/rba/rba/hooks/socket-check/internal/project"
	"github.com/rba/rba/hooks/socket-check/internal/settings"
	"github.com/rba/rba/sdk/shell"
)

// A sync is an install of a project's dependencies, after so many writes.
type sync struct {
	manager, dir string
	use          installs.Use
	writes       int
}

// readManifests gathers the project's manifests, and the files that the call names.
func (in *install) readManifests() {
	this := sync{in.call.Manager, in.dir, in.call.Project, in.files.Writes()}
	isRepeat := slices.Contains(in.synced, this) && in.call.Update == nil
	if in.call.Project != installs.Never && !isRepeat {
		in.synced = append(in.synced, this)
		in.addManifests(in.open().Own())
	}
	for _, file := range in.call.Manifests {
		in.readFile(file, (*project.Project).Named)
	}
	for _, file := range in.call.Constraints {
		in.readFile(file, (*project.Project).Constrain)
	}
	if in.call.Script.Text != "" {
		in.readFile(in.call.Script, (*project.Project).Script)
	}
}

// A reader is the way in which a named file is read.
type reader func(*project.Project, string) []*project.Manifest

// stdinNames are those under which a command reads what is piped to it.
var stdinNames = []string{"-", "/dev/stdin", "/dev/fd/0"}

func (in *install) readFile(file shell.Word, read reader) {
	path := files.From(in.startFolder(), file.Text)
	switch {
	case pkg.IsAddress(file.Text):
		in.addAddress(file.Text)
	case slices.Contains(stdinNames, file.Text):
		if !in.readRedirected(read) {
			in.readPiped(in.call.Command.Stdin, read)
		}
	case strings.HasPrefix(file.Text, "<(") && !file.Known():
		in.readPiped(file, read)
	case !file.Known():
		in.addUnknown(file.Text)
	case file.Glob:
		for _, match := range in.files.Glob(in.startFolder(), file.Text) {
			in.addManifests(read(in.open(), match))
		}
	default:
		in.addManifests(read(in.open(), path))
	}
}

func (in *install) readPiped(piped shell.Word, read reader) {
	text, err := textOf(piped, in.files)
	path := filepath.Join(in.dir, fmt.Sprint("pipe ", len(in.manifests)+1))
	in.open().Supply(files.Replacing(path, text, err))
	in.addManifests(read(in.open(), path))
}

// readRedirected reads the file of a <, and reports whether there is one.
func (in *install) readRedirected(read reader) bool {
	for _, redirect := range in.call.Command.Redirects {
		if redirect.Mode == shell.Read && !slices.Contains(stdinNames, redirect.File.Text) {
			in.readFile(redirect.File, read)
			return true
		}
	}
	return false
}

// readFolder reads a Python package on disk, whose dependencies are installed with it.
func (in *install) readFolder(path string) {
	if path == "" {
		return
	}
	manifests := in.open().In(files.From(in.startFolder(), path))
	for _, m := range manifests {
		in.handled = appendNew(in.handled, pkg.Package{Ecosystem: in.call.Ecosystem, Name: m.Name}.Key())
	}
	in.addManifests(manifests)
}

func (in *install) addManifests(manifests []*project.Manifest) {
	for _, m := range manifests {
		if slices.ContainsFunc(in.manifests, func(known *project.Manifest) bool { return known.Path == m.Path }) {
			continue
		}
		in.manifests = append(in.manifests, m)
		in.flags.Flags = append(in.flags.Flags, m.Flags...)
		if m.Err != nil {
			in.addUnread(m.Path, m.Err)
		}
		if m.Script != "" {
			in.scripts.Merge(settings.OfScript(m.Script, m.Path))
		}
		for _, path := range m.Constraints() {
			in.addManifests(in.open().Constrain(path))
		}
		for _, d := range m.Dependencies {
			in.readFolder(d.Path)
		}
	}
}

// dependencies returns those of the manifests that come from another machine, and that no command
// on the line has dealt with by name.
func (in *install) dependencies() (all []project.Dependency) {
	for _, m := range in.manifests {
		for _, d := range m.Dependencies {
			d = in.open().Bound(d)
			if (d.FromRegistry() || d.Address != "") && !slices.Contains(in.handled, d.Key()) {
				all = append(all, d)
			}
		}
	}
	return all
}

// takeNewDependencies wants what the manifests have gained. The rest is not looked up again.
func (in *install) takeNewDependencies() {
	onTheWay := in.call.Project == installs.IfMissing
	for _, d := range append(in.dependencies(), in.takeWritten()...) {
		if onTheWay && in.open().IsLocked(d) {
			continue // and so a test run costs no look at git
		}
		standing, wanted := in.open().Judge(in.event.Context(), d)
		// With nothing to compare to, a call that names its packages is taken to be about those.
		isNew := standing == project.New || (standing == project.Undated && !in.namesPackages())
		if onTheWay && in.open().HasLock() && !in.open().MustLock(d) && !in.isNamed(d.File) {
			isNew = false // no answer would be remembered, so every run would ask
		}
		switch {
		case standing == project.Settled:
		case d.Address != "" && isNew:
			in.addAddress(d.Address)
		case d.Address == "":
			in.want(wanted, isNew, cmp.Or(d.File, in.server))
		}
	}
}

func (in *install) namesPackages() bool {
	return slices.ContainsFunc(in.call.Named, pkg.Spec.FromRegistry) && len(in.call.Manifests) == 0
}

// isNamed reports whether a manifest is none of the project's own, but one that the call names.
func (in *install) isNamed(path string) bool {
	return !slices.ContainsFunc(in.open().Own(), func(m *project.Manifest) bool { return m.Path == path })
}

// takeWritten returns what earlier commands have put in the manifest, if this one installs it.
func (in *install) takeWritten() (taken []project.Dependency) {
	in.written = slices.DeleteFunc(in.written, func(spec pkg.Spec) bool {
		installsIt := in.call.Project != installs.Never && spec.Ecosystem == in.call.Ecosystem
		if installsIt && !spec.Local {
			taken = append(taken, project.Dependency{Spec: spec})
		}
		return installsIt
	})
	return taken
}

// takeUpdates wants the versions that an update would move to. Within their ranges they are the
// project's own packages still, and so are only searched for malware.
func (in *install) takeUpdates(update installs.Update) {
	var matched []string
	for _, d := range in.dependencies() {
		if !d.FromRegistry() || !isSelected(d.Package, update.Names) {
			continue
		}
		matched = append(matched, d.Key())
		if _, isPinned := d.Pinned(); update.Latest {
			d.Version = "latest"
		} else if isPinned {
			continue
		}
		in.want(d.Package, update.Latest, "")
	}
	// A name that no manifest lists is a dependency's dependency.
	for _, name := range update.Names {
		p := pkg.Package{Ecosystem: in.call.Ecosystem, Name: name}
		isUnlisted := pkg.IsName(name) && !slices.Contains(matched, p.Key())
		if isUnlisted && (update.Latest || len(in.open().Locked(p)) > 0) {
			in.want(p, update.Latest, "")
		}
	}
}

func isSelected(p pkg.Package, globs []string) bool {
	selected, onlyExclusions := false, true
	for _, glob := range globs {
		glob, excludes := strings.CutPrefix(glob, "!")
		matches := p.Ecosystem.Matches(glob, p.Name)
		if excludes && matches {
			return false
		}
		selected, onlyExclusions = selected || matches, onlyExclusions && excludes
	}
	return selected || onlyExclusions
}
