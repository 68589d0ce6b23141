package commandguard

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/rba/rba/internal/saved"
	"github.com/rba/rba/sdk/effect"
)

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
