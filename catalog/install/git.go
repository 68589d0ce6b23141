package install

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/internal/git"
)

// checkOut fetches one commit into a temporary folder.
func (in *Installer) checkOut(ctx context.Context, remote string, source Source) (dir, commit string, err error) {
	if in.Fetching != nil {
		in.Fetching(source)
	}
	temp, err := os.MkdirTemp("", "rba-source-")
	if err != nil {
		return "", "", err
	}
	in.temporary = append(in.temporary, temp)
	// A plugin with no manifest is named after its folder.
	name := strings.TrimSuffix(path.Base(cmp.Or(source.URL, source.Path)), ".git")
	if !catalog.IsSafeName(name) {
		name = "catalog"
	}
	dir = filepath.Join(temp, name)
	if _, err = git.Run(ctx, temp, nil, "init", "--quiet", "--template=", name); err == nil {
		commit, err = fetch(ctx, dir, remote, cmp.Or(source.Commit, source.Ref, "HEAD"))
	}
	if err == nil {
		// The files must be the same on every machine, whatever its line endings.
		_, err = git.Run(ctx, dir, nil, "-c", "core.autocrlf=false", "-c", "core.eol=lf", "-c", "core.hooksPath="+os.DevNull,
			"checkout", "--quiet", "--detach", commit)
	}
	if err != nil {
		return "", "", fmt.Errorf("cannot fetch %s: %s", source, catalog.Redact(err.Error(), remote))
	}
	return dir, commit, nil
}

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
	} else if _, err = git.Run(ctx, dir, nil, "fetch", "--quiet", "--tags", "--", remote, "+refs/heads/*:refs/remotes/origin/*"); err != nil {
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
