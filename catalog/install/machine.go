package install

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/git"
	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/sdk"
)

// The client loads the local settings of a repository's main checkout wherever a session starts in it. Copies of
// a project's handlers there guard every subfolder on this machine. The local scope keeps them out of git, and
// its lock remembers whose they are.
//
// That file stays when the branch changes, so it gets only locating handlers, which then do nothing.

// MainCheckout returns the local scope whose settings serve all of the site's repository.
func (s Site) MainCheckout() (*Scope, bool) {
	checkout, ok := claude.MainCheckout(s.Project, s.Home)
	if !ok {
		return nil, false
	}
	s.Project = checkout
	scope, err := s.Scope(Local)
	return scope, err == nil
}

// placeInRepository returns the project's path from the top of its worktree.
func (s Site) placeInRepository() string {
	repo, _ := sdk.FindRepository(s.Project)
	place, _ := filepath.Rel(repo.Root, s.Project) // the one lies in the other
	return filepath.ToSlash(place)
}

// planMachineCopies never fails the plan, since the project's install is whole without these copies.
func (p *planner) planMachineCopies() {
	local, ok := p.scope.Site.MainCheckout()
	if p.scope.Name != Project || !ok {
		return
	}
	copier, err := p.machinePlanner(local)
	if err != nil {
		if len(p.next.Copies()) > 0 {
			p.warnf("a session that starts in a subfolder gets these hooks only through --subfolders: %v", err)
		}
		return
	}
	p.plan.steps = append(p.plan.steps, copier.plan.steps...)
	p.plan.ReachesSubfolders = slices.ContainsFunc(p.next.Copies(), isLocating)
	if copier.changes() {
		p.plan.Copies = append(p.plan.Copies, copier.change(isLocating))
	}
}

func (p *planner) machinePlanner(local *Scope) (*planner, error) {
	copier, err := newPlanner(local)
	if err != nil {
		return nil, err
	}
	copier.plan = &Plan{installer: p.plan.installer}
	var wanted []claude.Registration
	wanted, copier.next.CopiesOf = p.scope.machineCopies(p.next, copier.lock.CopiesOf)
	if copier.settingsEdit, err = local.editCopies(copier.before, wanted, isLocating, copier.lock.Found); err != nil {
		return nil, err
	}
	if len(wanted) > 0 && copier.changes() {
		if err := local.checkHidden(); err != nil {
			return nil, err
		}
	}
	copier.next.Found = copier.left
	copier.planLeftovers()
	return copier, copier.planSteps(copier.during)
}

// machineCopies returns the handlers of the projects at these places and of the scope's own, in every worktree,
// and the places that have any. The scope's lock is given, since it may be about to change.
func (s *Scope) machineCopies(own *Lock, places []string) (copies []claude.Registration, inUse []string) {
	for _, worktree := range worktreesOf(s.Site.Project) {
		for _, place := range sortedSet(append(slices.Clone(places), s.Site.placeInRepository())) {
			lock := own
			if dir := filepath.Join(worktree, filepath.FromSlash(place)); !samePlace(dir, s.Site.Project) {
				lock = s.Site.projectLockAt(dir)
			}
			for _, r := range lock.Copies() {
				if !isLocating(r) {
					continue
				}
				if inUse = append(inUse, place); !slices.ContainsFunc(copies, firesLike(r)) {
					copies = append(copies, catalog.SkippedByCopilot(r))
				}
			}
		}
	}
	return copies, sortedSet(inUse)
}

func firesLike(r claude.Registration) func(claude.Registration) bool {
	return func(other claude.Registration) bool {
		return other.Event == r.Event && other.Matcher == r.Matcher && other.Handler.Command == r.Handler.Command
	}
}

// projectLockAt returns the lock of another project, which is empty if it cannot be read.
func (s Site) projectLockAt(dir string) *Lock {
	s.Project = dir
	if scope, err := s.Scope(Project); err == nil {
		if lock, err := scope.ReadLock(); err == nil {
			return lock
		}
	}
	return &Lock{}
}

// worktreesOf returns the top folders of a repository's main checkout and of its linked worktrees.
func worktreesOf(project string) []string {
	repo, _ := sdk.FindRepository(project)
	if filepath.Base(repo.CommonDir) != ".git" {
		return []string{repo.Root}
	}
	worktrees := []string{filepath.Dir(repo.CommonDir)}
	linked, _ := os.ReadDir(filepath.Join(repo.CommonDir, "worktrees")) // most repositories have none
	for _, record := range linked {
		dir := filepath.Join(repo.CommonDir, "worktrees", record.Name())
		pointer, err := os.ReadFile(filepath.Join(dir, "gitdir"))
		if err != nil {
			continue
		}
		dotGit := filepath.FromSlash(strings.TrimSpace(string(pointer)))
		if !filepath.IsAbs(dotGit) {
			dotGit = filepath.Join(dir, dotGit)
		}
		worktrees = append(worktrees, filepath.Dir(dotGit))
	}
	return worktrees
}

// checkHidden makes sure that a change to the local settings leaves the clone clean for git.
func (s *Scope) checkHidden() error {
	ctx, name := context.Background(), places.Dir+"/"+s.settings
	if tracked, _ := git.Run(ctx, s.Site.Project, nil, "ls-files", "--", name); tracked != "" {
		return errors.New("git tracks " + s.SettingsPath() + ", so rba leaves it alone")
	}
	match, _ := git.Run(ctx, s.Site.Project, nil, "check-ignore", "--verbose", "--", name) // it fails with no match
	if rule, _, _ := strings.Cut(match, "\t"); strings.Contains(rule, ":!") {
		return fmt.Errorf("%s would have git list %s, so rba leaves it alone", rule, s.SettingsPath())
	}
	return nil
}

// MachineCopies compares the copies that serve this machine with what a project's lock calls for. Leftovers are
// those that no project calls for any more.
func (s *Scope) MachineCopies(lock *Lock) (missing, leftover []claude.Registration) {
	local, ok := s.Site.MainCheckout()
	if s.Name != Project || !ok {
		return nil, nil
	}
	var present []claude.Registration
	if settings, err := local.readSettings(); err == nil {
		for _, l := range settings.handlers() {
			present = append(present, l.Registration)
		}
	}
	localLock, err := local.ReadLock()
	if err != nil {
		return nil, nil // that is for the local scope to report
	}
	wanted, _ := s.machineCopies(lock, localLock.CopiesOf)
	if len(localLock.CopiesOf) == 0 && len(wanted) == 0 {
		return nil, nil // any that are there, someone has put there by hand
	}
	notAmong := func(handlers, others []claude.Registration) []claude.Registration {
		return slices.DeleteFunc(slices.Clone(handlers), func(r claude.Registration) bool {
			return !isLocating(r) || slices.ContainsFunc(others, firesLike(r))
		})
	}
	return notAmong(lock.Copies(), present), notAmong(present, wanted)
}
