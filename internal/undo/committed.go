package undo

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/internal/git"
	"github.com/rba/rba/internal/saved"
	"github.com/rba/rba/sdk"
)

// A copy leaves out the files that git has. Those that went with it are put back from git, since a
// git restore of their folder would take the restored work away again.

// missingFromGit returns the tracked files that the copy's call deleted and that are still gone.
func missingFromGit(ctx context.Context, c saved.Copy, files []saved.File) []string {
	repository, ok := sdk.FindRepository(string(c.Project))
	if !ok || len(c.Deletes) == 0 {
		return nil
	}
	copied := map[string]bool{}
	for _, f := range files {
		copied[string(f.Path)] = f.IndexMode == ""
	}
	out, _ := git.Run(ctx, repository.Root, nil, "ls-files", "-z", "--deleted", "-t") // without git there are none
	var missing []string
	for entry := range strings.SplitSeq(out, "\x00") {
		name, isDeleted := strings.CutPrefix(entry, "R ")
		file := filepath.Join(repository.Root, name)
		wasTaken := slices.ContainsFunc(c.Deletes, func(deleted saved.Path) bool { return sdk.Within(string(deleted), file) })
		if isDeleted && wasTaken && !copied[file] && len(inTheWay(file)) == 0 {
			missing = append(missing, file)
		}
	}
	return slices.Compact(missing)
}

// checkOut has git write files from its index. It replaces none.
func checkOut(ctx context.Context, c saved.Copy, files []string) error {
	if len(files) == 0 {
		return nil
	}
	repository, ok := sdk.FindRepository(string(c.Project))
	if !ok {
		return errors.New("the repository is gone")
	}
	names := []byte(strings.Join(files, "\x00"))
	_, err := git.Run(ctx, repository.Root, names, "checkout-index", "--index", "-z", "--stdin")
	return err
}
