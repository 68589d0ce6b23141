package install

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rba/rba/catalog"
)

// checkOut fetches one commit into a temporary folder. It runs the user's own git, which knows
// their keys, credential helpers and proxies.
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
	if _, err = git(ctx, temp, nil, "init", "--quiet", "--template=", name); err == nil {
		commit, err = fetch(ctx, dir, remote, cmp.Or(source.Commit, source.Ref, "HEAD"))
	}
	if err == nil {
		// The files must be the same on every machine, whatever its line endings.
		_, err = git(ctx, dir, nil, "-c", "core.autocrlf=false", "-c", "core.eol=lf", "-c", "core.hooksPath="+os.DevNull,
			"checkout", "--quiet", "--detach", commit)
	}
	if err != nil {
		return "", "", fmt.Errorf("cannot fetch %s: %s", source, redact(err.Error(), remote))
	}
	return dir, commit, nil
}

func fetch(ctx context.Context, dir, remote, ref string) (commit string, err error) {
	if _, err = git(ctx, dir, nil, "fetch", "--quiet", "--depth=1", "--", remote, ref); err == nil {
		return git(ctx, dir, nil, "rev-parse", "--verify", "FETCH_HEAD^{commit}")
	}
	// A short commit cannot be asked for, and some servers give out no commit by name or no shallow copy.
	if strings.Trim(ref, "0123456789abcdef") != "" {
		if !strings.Contains(err.Error(), "shallow") {
			return "", err
		}
		if _, err = git(ctx, dir, nil, "fetch", "--quiet", "--", remote, ref); err != nil {
			return "", err
		}
		ref = "FETCH_HEAD"
	} else if _, err = git(ctx, dir, nil, "fetch", "--quiet", "--tags", "--", remote, "+refs/heads/*:refs/remotes/origin/*"); err != nil {
		return "", err
	}
	if commit, err = git(ctx, dir, nil, "rev-parse", "--verify", "--quiet", ref+"^{commit}"); err != nil {
		return "", fmt.Errorf("the repository has no commit %s", ref)
	}
	return commit, nil
}

// git runs git in dir, and returns what it printed, even when it fails.
func git(ctx context.Context, dir string, stdin []byte, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", args...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stdin, cmd.Stderr, cmd.WaitDelay = dir, bytes.NewReader(stdin), &stderr, time.Second
	// Inside a git hook, these would aim git at the repository that is being committed to.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR"}, name)
	})
	output, err := cmd.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		err = errors.New("git is not installed")
	case err != nil && stderr.Len() > 0:
		err = errors.New(strings.TrimPrefix(strings.TrimSpace(stderr.String()), "fatal: "))
	}
	return strings.TrimSpace(string(output)), err
}

// splitRef parts a repository from its #ref. A # before the @ of a URL belongs to a password.
func splitRef(from string) (place, ref string) {
	start := 0
	if scheme, rest, ok := strings.Cut(from, "://"); ok {
		authority, _, _ := strings.Cut(rest, "/")
		start = len(scheme) + len("://") + strings.LastIndex(authority, "@") + 1
	}
	place, ref, _ = strings.Cut(from[start:], "#")
	return from[:start] + place, ref
}

// isGitURL accepts scheme://host/path and host:path, but not a Windows drive.
func isGitURL(text string) bool {
	host, _, found := strings.Cut(text, ":")
	return found && len(host) > 1 && !strings.ContainsAny(host, `/\`)
}

// splitCredentials parts a URL from its secrets. It does not use net/url, which rejects the very
// passwords that people forget to escape. Over SSH, the user's name is part of the address.
func splitCredentials(remote string) (address string, secrets []string) {
	scheme, rest, ok := strings.Cut(remote, "://")
	if !ok || scheme == "file" {
		return remote, nil
	}
	authority, _, _ := strings.Cut(rest, "/")
	at := strings.LastIndex(authority, "@")
	if _, err := url.Parse(scheme + "://" + authority); err != nil && at < 0 {
		at = strings.LastIndex(rest, "@") // the password has a slash
	}
	if at >= 0 {
		user, password, _ := strings.Cut(rest[:at], ":")
		secrets = []string{cmp.Or(password, user), rest[:at]}
		if rest = rest[at+1:]; strings.Contains(scheme, "ssh") {
			rest, secrets = user+"@"+rest, []string{password}
		}
	}
	rest, query, _ := strings.Cut(rest, "?")
	return scheme + "://" + rest, append(secrets, query)
}

func withoutCredentials(remote string) string {
	address, _ := splitCredentials(remote)
	return address
}

// redact takes a URL's secrets out of what git said about it.
func redact(message, remote string) string {
	address, secrets := splitCredentials(remote)
	message = strings.ReplaceAll(message, remote, address)
	for _, secret := range secrets {
		decoded, _ := url.PathUnescape(secret)
		for _, form := range []string{secret, decoded} {
			if form != "" {
				message = strings.ReplaceAll(message, form, "***")
			}
		}
	}
	return message
}
