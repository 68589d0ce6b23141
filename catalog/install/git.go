package install

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/internal/git"
)

// A checkout is one commit of a repository, in a temporary folder.
type checkout struct{ dir, commit string }

// fetched is what has been checked out so far.
type fetched struct {
	checkouts map[Source]checkout
	temporary []string
}

func (in *Installer) fetches() *fetched {
	if in.fetched == nil {
		in.fetched = &fetched{checkouts: map[Source]checkout{}}
	}
	return in.fetched
}

// checkOut fetches one commit into a temporary folder, once for all the entries that lie in it.
func (in *Installer) checkOut(ctx context.Context, remote string, source Source) (dir, commit string, err error) {
	// A lock's path starts at its project, so the remote tells sources apart.
	fetched, key := in.fetches(), Source{URL: remote, Ref: source.Ref, Commit: source.Commit}
	if done, ok := fetched.checkouts[key]; ok {
		return done.dir, done.commit, nil
	}
	if in.Fetching != nil {
		in.Fetching(source)
	}
	temp, err := os.MkdirTemp("", "rba-source-")
	if err != nil {
		return "", "", err
	}
	fetched.temporary = append(fetched.temporary, temp)
	// git's own files lie outside the tree, where no symbolic link in it can lead.
	dir = filepath.Join(temp, "files", folderFor(cmp.Or(source.URL, source.Path)))
	_, err = git.Run(ctx, temp, nil, "init", "--quiet", "--template=", "--separate-git-dir=git", dir)
	if err == nil {
		commit, err = fetch(ctx, dir, remote, cmp.Or(source.Commit, source.Ref, "HEAD"))
	}
	if err == nil && !strings.HasPrefix(commit, source.Commit) { // a branch may be named like a commit
		err = fmt.Errorf("the repository gave the commit %.10s in its place", commit)
	}
	if err == nil {
		// The files must be the same on every machine, whatever its line endings.
		_, err = git.Run(ctx, dir, nil, "-c", "core.autocrlf=false", "-c", "core.eol=lf", "-c", "core.hooksPath="+os.DevNull,
			"checkout", "--quiet", "--no-recurse-submodules", "--detach", commit)
	}
	if err != nil {
		return "", "", fmt.Errorf("cannot fetch %s: %s", source, catalog.Redact(err.Error(), remote))
	}
	fetched.checkouts[key] = checkout{dir, commit}
	return dir, commit, nil
}

// folderFor returns the last two parts of a repository's address, after which a plugin with no manifest is named.
func folderFor(address string) string {
	parts := strings.FieldsFunc(strings.TrimSuffix(strings.TrimRight(address, "/"), ".git"), func(r rune) bool {
		return strings.ContainsRune(`/\:`, r)
	})
	parts = slices.DeleteFunc(parts, func(part string) bool { return !catalog.IsSafeName(part) })
	parts = append([]string{"git", "catalog"}, parts...)
	return filepath.Join(parts[len(parts)-2:]...)
}

const allBranches = "+refs/heads/*:refs/remotes/origin/*"

func fetch(ctx context.Context, dir, remote, ref string) (commit string, err error) {
	if _, err = git.Run(ctx, dir, nil, "fetch", "--quiet", "--depth=1", "--", remote, ref); err == nil {
		return git.Run(ctx, dir, nil, "rev-parse", "--verify", "FETCH_HEAD^{commit}")
	}
	// A short commit cannot be asked for, and some servers give out no commit by name or no shallow copy.
	if strings.Trim(ref, "0123456789abcdef") != "" {
		if !strings.Contains(err.Error(), "shallow") {
			return "", err
		}
		if _, err = git.Run(ctx, dir, nil, "fetch", "--quiet", "--", remote, ref); err != nil {
			return "", err
		}
		ref = "FETCH_HEAD"
	} else if _, err = git.Run(ctx, dir, nil, "fetch", "--quiet", "--tags", "--", remote, allBranches); err != nil {
		return "", err
	}
	if commit, err = git.Run(ctx, dir, nil, "rev-parse", "--verify", "--quiet", ref+"^{commit}"); err != nil {
		return "", fmt.Errorf("the repository has no commit %s", ref)
	}
	return commit, nil
}

// isGitURL accepts scheme://host/path and host:path, but not a Windows drive.
func isGitURL(text string) bool {
	host, _, found := strings.Cut(text, ":")
	return found && len(host) > 1 && !strings.ContainsAny(host, `/\`)
}
