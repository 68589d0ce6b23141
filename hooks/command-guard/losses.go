package commandguard

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/rba/rba/internal/saved"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/effect"
)

// judgeLosses objects to the losses that a copy does not make up for, and returns the files that can be copied.
func (g *guard) judgeLosses(losses []effect.Loss) []effect.Loss {
	var effects []*effect.Effect
	sure := map[*effect.Effect][]string{}
	for _, loss := range losses {
		switch {
		case !isCopied(loss):
			g.raise(gitDiscardRule, loss.Effect.Command, objectToLosing(loss))
		case loss.What == effect.File && loss.Risk == effect.Certain:
			if sure[loss.Effect] == nil {
				effects = append(effects, loss.Effect)
			}
			sure[loss.Effect] = append(sure[loss.Effect], loss.Path)
		}
	}
	for _, e := range effects {
		harm := "throws away all the unsaved work in the tree: "
		if !e.Total {
			harm = "throws away unsaved work outside the project: "
		}
		if e.Total || (e.Kind == effect.Discard && g.isOutside(e)) {
			g.raise(gitDiscardRule, e.Command, refuse(harm+g.someOf(sure[e]), g.stashFirst()))
		}
	}
	return slices.DeleteFunc(losses, func(loss effect.Loss) bool { return !isCopied(loss) })
}

func isCopied(loss effect.Loss) bool {
	return loss.What == effect.File || loss.What == effect.StagedVersion
}

func (g *guard) stashFirst() string {
	if !g.event.RunsShell() {
		return "Commit it, or run git stash push -u, and try again. Or keep the worktree."
	}
	return "Run git stash push -u first, which keeps all but ignored files, or name just the files that are to go."
}

func objectToLosing(loss effect.Loss) *objection {
	switch {
	case loss.What == effect.Commits:
		return refuse("deletes commits that no other branch has", "Merge or push them first, or keep the worktree.")
	case loss.What == effect.Unseen:
		return refuse("throws away whatever is unsaved in a working tree that cannot be looked at from here",
			"Run git stash push -u there in its place, which keeps the changes and leaves a clean tree.")
	case loss.Effect.Recursive && !loss.Effect.Total, loss.Effect.Kind != effect.Discard:
		return doubt("destroys changes that were only in the stash which the line pops",
			"Use git stash apply, which keeps the stash.")
	}
	return refuse("deletes stashed work", "Leave the stash, or use git stash pop, which drops it only once it is applied.")
}

// What is likely to be a tool's output is copied only while the copy is this small.
const (
	maxOutputBytes = 20 << 20
	maxOutputFiles = 2_000
)

// A bundle is the files to copy.
type bundle struct {
	files []saved.File
	bytes int64
	// first is the loss that the copy is named for. With optional, no file in it must be kept.
	first    effect.Loss
	optional bool
	// isPartial is true where files that are slightly at risk have not fitted.
	isPartial bool
}

// hasRoomFor is false only for a loss that is not worth a question.
func (b *bundle) hasRoomFor(loss effect.Loss) bool {
	switch size := b.bytes + loss.Size; loss.Risk {
	case effect.Output:
		return size <= maxOutputBytes && len(b.files) < maxOutputFiles
	case effect.Slight:
		return size <= saved.MaxBytes && len(b.files) < saved.MaxFiles
	}
	return true
}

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
	if v.Saved = c.ID; b.isPartial {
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
		Saver: e.Getenv(entryVariable), Precaution: b.first.Risk <= effect.Slight, Deletes: g.deletedPaths(),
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

// bundle lists each file once, the surest losses first.
func (g *guard) bundle(losses []effect.Loss) (bundle, error) {
	slices.SortStableFunc(losses, func(a, b effect.Loss) int {
		if a.Risk == b.Risk && a.Risk <= effect.Slight { // so that most of them fit
			return cmp.Compare(a.Size, b.Size)
		}
		return cmp.Compare(b.Risk, a.Risk)
	})
	for _, e := range g.call.Effects {
		if e.Kind == effect.Discard || (e.Kind.Writes() && (e.Recursive || e.Picked)) {
			g.refills = append(g.refills, e)
		}
	}
	b := bundle{optional: true}
	type key struct {
		path string
		what effect.Work
	}
	listed := map[key]int{}
	for _, loss := range losses {
		if i, ok := listed[key{loss.Path, loss.What}]; ok {
			b.files[i].Deleted = b.files[i].Deleted && g.staysDeleted(loss)
			b.files[i].Staged = b.files[i].Staged || loss.Staged
			continue
		}
		if !b.hasRoomFor(loss) {
			b.isPartial = b.isPartial || loss.Risk == effect.Slight
			continue
		}
		file, err := g.fileOf(loss)
		if err != nil {
			return b, err
		}
		if len(b.files) == 0 {
			b.first = loss
		}
		b.optional = b.optional && (loss.Risk <= effect.Slight || g.isExcused(loss.Effect.Command))
		listed[key{loss.Path, loss.What}] = len(b.files)
		b.files, b.bytes = append(b.files, file), b.bytes+loss.Size+int64(len(file.Text))
	}
	return b, nil
}

func (g *guard) fileOf(loss effect.Loss) (file saved.File, err error) {
	file = saved.File{
		Path: saved.Path(filepath.FromSlash(loss.Path)), Deleted: g.staysDeleted(loss), Staged: loss.Staged,
		Unsure: loss.Effect.Guessed || loss.Effect.Optional(),
	}
	if loss.What == effect.StagedVersion {
		file.IndexMode = loss.Version.Mode
		file.Text, err = loss.Version.Read(g.event.Context())
	}
	return file, err
}

// staysDeleted is false where the line may put another file in the place of the one that it deletes.
func (g *guard) staysDeleted(loss effect.Loss) bool {
	if loss.Effect.Kind != effect.Delete && loss.Effect.Kind != effect.Move {
		return false
	}
	return !slices.ContainsFunc(g.refills, func(e *effect.Effect) bool { return e.Covers(loss.Path) })
}

func (b bundle) paths() []string {
	var paths []string
	seen := map[saved.Path]bool{}
	for _, file := range b.files {
		if !seen[file.Path] {
			paths, seen[file.Path] = append(paths, string(file.Path)), true
		}
	}
	return paths
}
