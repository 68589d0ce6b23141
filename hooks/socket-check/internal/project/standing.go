package project

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/rba/rba/hooks/socket-check/internal/files"
	"github.com/rba/rba/hooks/socket-check/internal/pkg"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/git"
)

// A Standing tells how new a dependency is.
type Standing int

const (
	// Settled is a dependency that the project has had all along.
	Settled Standing = iota
	// Recent is one on which the lockfile and the last commit disagree: it was installed since the
	// commit, or written into both files, or its committed version is not the locked one.
	Recent
	// Undated is one of a project with neither a lockfile nor a commit.
	Undated
	// New is one that was added or changed, and has not been installed yet.
	New
)

// IsLocked reports whether a dependency has been installed, which needs no look at git.
func (p *Project) IsLocked(d Dependency) bool {
	_, ok := p.lockedVersion(d)
	return ok
}

// MustLock reports whether an install would put a dependency in the project's lockfile.
func (p *Project) MustLock(d Dependency) bool {
	return p.locks.ofManager && !d.mayBeUnlocked && slices.Contains(p.own, filepath.Dir(d.File))
}

// HasLock reports whether the manager keeps a lockfile for the project.
func (p *Project) HasLock() bool { return p.locks.ofManager }

// Judge returns a dependency's standing, and the package that an install would fetch for it.
func (p *Project) Judge(ctx context.Context, d Dependency) (Standing, pkg.Package) {
	version, isLocked := p.lockedVersion(d)
	hasCommit := p.readHistory(ctx)
	isCommitted := p.past.specs[identity(d.Spec)]
	mustBeLocked := p.MustLock(d)
	// pip asks no index for what is installed, which may have come from any.
	isInstalled := slices.ContainsFunc(p.locks.entries[d.Key()], lockEntry.isInstalled)
	switch {
	case isLocked && (isCommitted || !hasCommit || isInstalled):
		return Settled, d.Package
	case isLocked:
		d.Version, d.Exact = version, true
		return Recent, d.Package
	case isCommitted && !mustBeLocked:
		return Settled, d.Package
	case isCommitted && len(p.Locked(d.Package)) > 0:
		return Recent, d.Package
	case !hasCommit && !mustBeLocked:
		return Undated, d.Package
	}
	return New, d.Package
}

// Has reports whether the project has a package already: it is locked, or a manifest lists it and
// it is not new there. One that asks for a version must find that very version or range.
func (p *Project) Has(ctx context.Context, wanted pkg.Package) bool {
	fits := func(version string) bool { return wanted.Version == "" || bare(version) == bare(wanted.Version) }
	if slices.ContainsFunc(p.Locked(wanted), fits) {
		return true
	}
	return slices.ContainsFunc(p.indexed().dependencies[p.KeyOf(wanted)], func(d Dependency) bool {
		if !fits(d.Version) || !sdk.Within(p.Root, d.File) {
			return false
		}
		standing, _ := p.Judge(ctx, d)
		return standing != New
	})
}

// history holds what the manifests asked for in the last commit.
type history struct {
	specs map[pkg.Spec]bool
	// read counts the manifests that git has been asked for.
	read      int
	hasCommit bool
}

// readHistory reports whether there is a commit.
func (p *Project) readHistory(ctx context.Context) bool {
	unread := p.order[p.past.read:]
	if len(unread) == 0 {
		return p.past.hasCommit
	}
	if p.past.read = len(p.order); p.past.specs == nil {
		p.past.specs = map[pkg.Spec]bool{}
	}
	byRepository := map[string][]string{}
	for _, m := range unread {
		if repository, ok := sdk.FindRepository(m.Path); ok {
			byRepository[repository.Root] = append(byRepository[repository.Root], m.Path)
		}
	}
	for root, paths := range byRepository {
		texts, err := git.CommittedTexts(ctx, root, paths)
		p.past.hasCommit = p.past.hasCommit || err == nil
		for path, text := range texts {
			committed := p.manifests[path].format.parse(path, files.Normalized(text))
			for _, d := range committed.Dependencies {
				p.past.specs[identity(d.Spec)] = true
			}
			for _, binding := range committed.bindings {
				p.past.specs[identity(binding)] = true
			}
		}
	}
	return p.past.hasCommit
}

// identity leaves out what differs between two spellings of one dependency.
func identity(spec pkg.Spec) pkg.Spec {
	if spec.Address != "" {
		return pkg.Spec{Address: spec.Address}
	}
	spec.Name = spec.Ecosystem.Canonical(spec.Name)
	return spec
}
