package commandguard

import (
	"bytes"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/shell"
)

// checksOutFiles tells git checkout FILE from git checkout BRANCH.
func (git gitCall) checksOutFiles(args shell.Arguments) bool {
	if dashes := slices.IndexFunc(git.args, func(w shell.Word) bool { return w.Text == "--" }); dashes >= 0 {
		return dashes < len(git.args)-1
	}
	if args.Has("--pathspec-from-file") {
		return true
	}
	if len(args.Operands) == 0 || args.Has("-b", "-B", "--orphan", "-t", "--track", "-d", "--detach") {
		return false
	}
	return len(args.Operands) > 1 || git.namesFile(args.Operands[0])
}

func (git gitCall) namesFile(arg shell.Word) bool {
	for source := range arg.Sources() {
		if listed(source.Name(), "find ls") || anyListed(source.Args, "ls-files status --name-only") {
			return true
		}
	}
	name := arg.Text
	switch {
	case !arg.Known():
		return false
	case strings.Contains(name, "*") || hasAnyPrefix(name, ". / :") || strings.HasSuffix(name, "/"):
		return true // no branch can have such a name
	case git.command.Place == shell.Local && git.command.Dir.Known():
		if git.hasBranch(name) {
			return false
		}
		if _, err := os.Lstat(git.command.Path(arg).Text); err == nil {
			return true
		}
	}
	folder, _, _ := strings.Cut(name, "/")
	extension := strings.TrimPrefix(path.Ext(name), ".")
	return listed(name, "Makefile Dockerfile Gemfile") ||
		len(extension) <= len("svelte") && extension != "" && extension != "x" && strings.Trim(extension, "abcdefghijklmnopqrstuvwxyz") == "" &&
			!listed(folder, "origin upstream feature feat fix bugfix hotfix chore release refactor renovate dependabot tags") &&
			(len(folder) < 2 || folder[0] != 'v' || folder[1] > '9')
}

// hasBranch also looks at tags, and at origin's branches, from which git checkout makes a local one.
func (git gitCall) hasBranch(name string) bool {
	repository, ok := sdk.FindRepository(git.command.Dir.Text)
	if !ok {
		return false
	}
	packed, _ := os.ReadFile(repository.CommonDir + "/packed-refs") // a new repository has none
	return slices.ContainsFunc([]string{"refs/heads/" + name, "refs/remotes/origin/" + name, "refs/tags/" + name}, func(ref string) bool {
		info, err := os.Stat(repository.CommonDir + "/" + ref)
		return err == nil && !info.IsDir() || bytes.Contains(packed, []byte(" "+ref+"\n"))
	})
}
