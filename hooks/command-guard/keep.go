package commandguard

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/internal/saved"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/effect"
)

// keep saves a copy of what the call would lose, so that it can pass. It is given the error of looking for that.
func (g *guard) keep(losses []effect.Loss, looking error) sdk.Verdict {
	if slices.Contains(g.options.Off, unsavedRule) || (len(losses) == 0 && looking == nil) {
		return g.losesNothing()
	}
	b, err := g.bundle(losses)
	if err = cmp.Or(looking, err); err != nil {
		return g.withoutCopy(b, "its unsaved work could not be listed: "+cause(err))
	}
	if len(b.files) == 0 {
		return g.losesNothing()
	}
	if len(b.files) > saved.MaxFiles || b.bytes > saved.MaxBytes {
		return g.withoutCopy(b, fmt.Sprintf("that is too much to copy first (the limits are %d MB and %d files)",
			saved.MaxBytes>>20, saved.MaxFiles))
	}
	subject, names := g.describe(b.first.Effect.Command), g.someOf(b.paths())
	if g.event.Trying() {
		reason := "It would pass once a copy of " + names + " is saved, for rba undo."
		return sdk.Verdict{Reason: reason}.About(unsavedRule, subject)
	}
	store, c, isNew, err := g.save(b, subject)
	if err != nil {
		return g.withoutCopy(b, "a copy could not be saved: "+cause(err))
	}
	if !isNew { // the same guard in another scope has said so
		return sdk.Pass()
	}
	v := sdk.Warn("command-guard saved %s before `%s`. To put it back, run `rba undo` (copy %s).",
		names, subject, shortened(g.call.Name(store.Folder(c))))
	v.Saved = c.ID
	if b.isPartial {
		v.Warning += " Larger files, which it is unlikely to touch, did not fit."
	}
	return v.About(unsavedRule, subject)
}

func (g *guard) save(b bundle, subject string) (store saved.Store, c saved.Copy, isNew bool, err error) {
	e, root := g.event, filepath.FromSlash(g.call.Root())
	if store, err = saved.Open(e.Getenv(saved.StateVariable), e.Home(), root); err != nil {
		return store, c, false, err
	}
	c = saved.Copy{
		Project: saved.Path(root), Command: subject, Call: e.ToolUseID, Transcript: e.TranscriptPath,
		Saver: e.Getenv(places.EntryVariable), Precaution: b.first.Risk <= effect.Slight, Deletes: g.deletedPaths(),
	}
	if c, isNew, err = store.Save(e.Context(), c, b.files); isNew {
		store.Prune()
	}
	return store, c, isNew, err
}

// deletedPaths are the files and folders of the project that the call surely deletes.
func (g *guard) deletedPaths() []saved.Path {
	var paths []saved.Path
	for _, e := range g.call.Effects {
		isSure := !e.Picked && e.Surely(e.Path) && e.IfEmpty == ""
		if e.Kind == effect.Delete && e.Destroys() && isSure && len(paths) < maxDeletedPaths && e.Zone() == effect.Project {
			paths = append(paths, saved.Path(filepath.FromSlash(e.Path)))
		}
	}
	return paths
}

// maxDeletedPaths keeps a copy's description short, since each is read whenever another is saved.
const maxDeletedPaths = 200

// cause words an error without the names of the store's own files.
func cause(err error) string {
	if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled) {
		return "it took too long"
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return shortened(filepath.Base(pathError.Path) + ": " + pathError.Err.Error())
	}
	return shortened(err.Error())
}

// withoutCopy leaves the decision to the user, unless nothing has to be kept.
func (g *guard) withoutCopy(b bundle, why string) sdk.Verdict {
	e, harm := b.first.Effect, "may destroy unsaved work, and "+why
	if e == nil {
		effects := slices.Concat(g.call.Effects, g.call.Checkouts())
		e = effects[slices.IndexFunc(effects, (*effect.Effect).Destroys)]
	} else if b.optional {
		return sdk.Pass()
	} else if b.first.Risk == effect.Certain {
		harm = "destroys " + g.someOf(b.paths()) + ", of which git has no copy, and " + why
	}
	g.raise(unsavedRule, e.Command, doubt(harm, "Commit it or move it aside first, or name fewer files."))
	return sdk.Pass()
}

// losesNothing tells rba try why a call that destroys something passes.
func (g *guard) losesNothing() sdk.Verdict {
	i := slices.IndexFunc(g.call.Effects, func(e *effect.Effect) bool {
		return e.Kind == effect.Delete || e.Kind == effect.Overwrite || e.Kind == effect.Discard
	})
	if i < 0 || !g.event.Trying() || len(g.verdicts) > 0 {
		return sdk.Pass()
	}
	switch {
	case len(g.excused) > 0 || slices.Contains(g.options.Off, unsavedRule):
		return sdk.Verdict{Reason: "The options let it pass."}
	case !slices.ContainsFunc(g.call.Effects, (*effect.Effect).Destroys):
		return sdk.Verdict{Reason: "It loses nothing: no file of today's is there, other than generated ones."}
	}
	return sdk.Verdict{Reason: "It loses nothing: what it takes is committed and unchanged, generated, scratch, " +
		"or saved earlier on the line."}
}
