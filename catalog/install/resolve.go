package install

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/rba/rba/internal/conflict"
)

// Two branches that each change what is installed conflict in the lock, in the settings and in the entries' files.
// Resolving makes those files sound again: resolve_lock.go merges the locks, resolve_files.go gives each entry the
// files of its version, and resolve_settings.go keeps what is the user's. Restoring then adds what follows from
// the lock, as it does in any clone.

// A resolver plans that. It writes nothing.
type resolver struct {
	scope *Scope
	git   conflict.Worktree
	plan  *Plan
	// isMerging is set while git waits for conflicts to be resolved. Markers may also have been committed.
	isMerging bool
	// sides are the locks that are merged, and merged is the result. A lock with no conflict is its only side.
	sides  []*Lock
	merged *Lock
	// known also has the locks of the commits concerned, which tell what else rba wrote there.
	known []*Lock
	// digests has those that any known lock gives a file.
	digests map[string][]string
}

// planResolution returns an empty plan where there is no conflict. The caller holds the scope's mutex.
func (in *Installer) planResolution(ctx context.Context) (*Plan, error) {
	s := in.Scope
	r := &resolver{scope: s, git: conflict.Worktree{Dir: s.Dir}, plan: &Plan{installer: in}}
	if err := cmp.Or(s.checkDir(), s.checkLinks(s.lock)); err != nil {
		return nil, err
	}
	r.isMerging = r.git.HasUnmerged(ctx)
	if err := r.mergeLock(ctx); err != nil {
		return nil, err
	}
	r.plan.Before, r.plan.After = r.merged, r.merged
	if !r.isNeeded(ctx) {
		return r.plan, nil
	}
	r.known = slices.Clone(r.sides)
	for _, text := range r.git.Versions(ctx, s.LockPath()) {
		if lock, err := s.parseLock(text); err == nil {
			r.known = append(r.known, lock)
		}
	}
	// The lock comes last, so that a run which is interrupted finds the same conflict again.
	if err := cmp.Or(r.planFiles(ctx), r.planSettings(ctx), r.planLock()); err != nil {
		return nil, err
	}
	return r.plan, nil
}

func (r *resolver) isNeeded(ctx context.Context) bool {
	if len(r.sides) > 1 || r.isMerging {
		return true
	}
	files, _ := r.settingsFiles(ctx, r.sides) // restoring reports too many subfolders
	return slices.ContainsFunc(files, func(f settingsFile) bool {
		data, _, _ := readFile(f.path) // and it reports a file that cannot be read
		parsed, err := parseSide(data)
		return conflict.HasMarkers(data) || (err == nil && f.firstRepeat(parsed.doc) != nil)
	})
}

// resolves adds the step that settles a file.
func (r *resolver) resolves(file string, s step) {
	r.plan.Resolved, r.plan.steps = append(r.plan.Resolved, file), append(r.plan.steps, s)
}

func (r *resolver) warnf(format string, args ...any) {
	r.plan.Warnings = append(r.plan.Warnings, fmt.Sprintf(format, args...))
}

func (in *Installer) resolution(ctx context.Context) (*Plan, error) {
	unlock, err := in.Scope.lockOut()
	if err != nil {
		return nil, err
	}
	defer unlock()
	return in.planResolution(ctx)
}

// applyResolution resolves the conflicts as they are now, and restores what the lock then records.
func (p *Plan) applyResolution(ctx context.Context) error {
	in := p.installer
	unlock, err := in.Scope.lockOut()
	if err != nil {
		return err
	}
	fresh, err := in.planResolution(ctx)
	if err == nil {
		err = in.carryOut(fresh.steps)
	}
	unlock()
	if err != nil {
		return err
	}
	restoration, err := in.restoreAll(ctx, fresh.After, Options{})
	if err == nil {
		err = restoration.Apply(ctx)
	}
	if err != nil {
		return fmt.Errorf("%w\nThe lock is merged, but hooks may be missing until %s succeeds",
			err, in.Scope.Command("install"))
	}
	p.Warnings = append(p.Warnings, restoration.Warnings...)
	p.Agents = restoration.Agents
	return nil
}
