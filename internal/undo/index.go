package undo

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/rba/rba/internal/git"
	"github.com/rba/rba/internal/saved"
	"github.com/rba/rba/sdk"
)

// inRepository returns the working tree that holds a file, and its name there.
func inRepository(f saved.File) (root, name string) {
	repository, ok := sdk.FindRepository(filepath.Dir(string(f.Path)))
	name, err := filepath.Rel(repository.Root, string(f.Path))
	if !ok || err != nil {
		return "", ""
	}
	return repository.Root, filepath.ToSlash(name)
}

// isStaged reports whether the index has a staged version, or there is no index to put it in.
func (p Project) isStaged(ctx context.Context, c saved.Copy, f saved.File) bool {
	root, name := inRepository(f)
	if root == "" {
		return true
	}
	was, _ := git.Run(ctx, root, nil, "hash-object", "--no-filters", p.Store.Place(c, f))
	is, _ := git.Run(ctx, root, nil, "rev-parse", "--quiet", "--verify", ":0:"+name) // it may not be staged
	return is == was
}

// stage puts files back in the index, and returns those that it leaves out so as to lose nothing there.
func (p Project) stage(ctx context.Context, c saved.Copy, files []saved.File) (left []saved.File, err error) {
	byRoot := map[string][]saved.File{}
	for _, f := range files {
		if root, _ := inRepository(f); root != "" {
			byRoot[root] = append(byRoot[root], f)
		}
	}
	for root, files := range byRoot {
		out, err := git.Run(ctx, root, nil, "diff", "--cached", "--name-status", "--no-renames", "--diff-filter=d", "-z")
		if err != nil {
			return left, err
		}
		stagedNow := map[string]bool{}
		for fields := strings.Split(out, "\x00"); len(fields) > 1; fields = fields[2:] { // a letter, then a name
			stagedNow[fields[1]] = true
		}
		var whole []byte
		for _, f := range files {
			_, name := inRepository(f)
			switch {
			case stagedNow[name]:
				left = append(left, f)
			case f.IndexMode == "":
				whole = append(whole, name+"\x00"...)
			default:
				err = stageVersion(ctx, root, name, f.IndexMode, p.Store.Place(c, f))
			}
			if err != nil {
				return left, err
			}
		}
		if _, err := git.Run(ctx, root, whole, "update-index", "--add", "--replace", "-z", "--stdin"); err != nil {
			return left, err
		}
	}
	return left, nil
}

func stageVersion(ctx context.Context, root, name, mode, from string) error {
	object, err := git.Run(ctx, root, nil, "hash-object", "-w", "--no-filters", from)
	if err == nil {
		_, err = git.Run(ctx, root, nil, "update-index", "--add", "--replace", "--cacheinfo", mode, object, name)
	}
	return err
}
