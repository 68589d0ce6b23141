package trial

import (
	"crypto/sha256"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/internal/lazy"
	"github.com/rba/rba/sdk/records"
)

// A snapshot maps each file under some folders to a digest of what it holds.
type snapshot map[string][sha256.Size]byte

// timestamp matches clock times and Unix times. A hook that notes when it last ran has not done its work twice.
var timestamp = lazy.Regexp(`\d\d:\d\d(:\d\d(\.\d+)?)?|\b1\d{9}(\d{3}){0,3}(\.\d+)?\b`)

func takeSnapshot(folders ...string) snapshot {
	s := snapshot{}
	for _, folder := range folders {
		// What cannot be read looks the same each time.
		_ = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, _ error) error {
			switch {
			case entry == nil:
			case isBookkeeping(path) && entry.IsDir():
				return fs.SkipDir
			case !entry.IsDir() && !isBookkeeping(path):
				var data []byte
				if entry.Type().IsRegular() {
					data, _ = catalog.ReadPath(path)
				}
				s[path] = sha256.Sum256(timestamp().ReplaceAll(data, nil))
			}
			return nil
		})
	}
	return s
}

// rbasOwn are the ends of the paths that the launcher and the runner write for every hook, and of saved copies.
var rbasOwn = []string{"/.cache/rba", "/.local/state/rba", "/" + records.DecisionLog}

func isBookkeeping(path string) bool {
	return isGitBookkeeping(path) ||
		slices.ContainsFunc(rbasOwn, func(end string) bool { return strings.HasSuffix(filepath.ToSlash(path), end) })
}

// isGitBookkeeping holds for what git may touch even when it is only asked a question.
func isGitBookkeeping(path string) bool {
	name := filepath.Base(path)
	isBookkeeping := name == "objects" || name == "index" || strings.HasSuffix(name, "_HEAD")
	return isBookkeeping && filepath.Base(filepath.Dir(path)) == ".git"
}

// changes returns the files that are new, different or gone in a later snapshot, sorted.
func (s snapshot) changes(later snapshot) []string {
	all := maps.Clone(s)
	maps.Copy(all, later)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(path string) bool { return s[path] == later[path] })
}
