package shell

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/internal/gitconfig"
)

// aliasLaunches follows an alias that is given on the spot: git -c alias.undo='reset --hard' undo.
func aliasLaunches(c *Command, args Arguments) []Launch {
	for _, setting := range slices.Backward(args.Values("-c")) {
		name, _, hasValue := strings.Cut(setting.Text, "=")
		if hasValue && len(args.Operands) > 0 && strings.EqualFold(name, "alias."+args.Operand(0)) {
			return launchesOfAlias(c, args, setting.from(len(name)+1))
		}
	}
	return nil
}

func launchesOfAlias(c *Command, args Arguments, value Word) []Launch {
	rest := args.Operands[1:]
	if code, isShell := value.CutPrefix("!"); isShell {
		l := Launch{Code: []Word{code, {Text: `"$@"`}}, Args: slices.Concat([]Word{c.Program}, rest), Dirs: args.Values("-C")}
		return []Launch{l}
	}
	if strings.HasPrefix(value.Text+" ", args.Operand(0)+" ") {
		return nil // git takes no alias that leads to itself
	}
	words := slices.Clone(c.Args[:len(c.Args)-len(args.Operands)])
	for word := range strings.FieldsSeq(value.Text) {
		words = append(words, Word{Text: strings.Trim(word, `'"`)})
	}
	return []Launch{{Program: c.Program, Args: append(words, rest...)}}
}

// gitsOwnWords are the usual subcommands that versionControl does not describe. No alias replaces one.
var gitsOwnWords = []string{"archive", "blame", "bundle", "cat-file", "check-ignore", "cherry", "config",
	"count-objects", "describe", "diff-index", "diff-tree", "fetch", "for-each-ref", "format-patch", "fsck", "grep",
	"hash-object", "help", "log", "ls-remote", "ls-tree", "merge-base", "merge-tree", "notes", "pull", "range-diff",
	"remote", "rev-list", "shortlog", "show", "show-ref", "sparse-checkout", "status", "symbolic-ref", "tag",
	"update-index", "version"}

// launches is like [Command.Launches], and also knows the aliases in git's configuration.
func (r *reader) launches(c *Command, s *scope) []Launch {
	if launches := c.Launches(); launches != nil || c.Name() != "git" || c.Place != Local {
		return launches
	}
	args := c.Arguments()
	if len(args.Subcommand) > 0 || len(args.Operands) == 0 || slices.Contains(gitsOwnWords, args.Operand(0)) {
		return nil
	}
	dir := c.Dir
	if chosen, ok := args.Value("-C"); ok {
		dir = c.Path(chosen)
	}
	repository, _ := sdk.FindRepository(dir.Text)
	home := s.inherited["HOME"]
	value, ok := gitconfig.Value(r.gitConfigFiles(home, repository), home, "alias", args.Operand(0))
	if !ok {
		return nil
	}
	launches := launchesOfAlias(c, args, Word{Text: withoutMarks(value)})
	if len(launches) > 0 && launches[0].Code != nil && repository.Root != "" { // git runs that at the top of the tree
		launches[0].Dirs = plainWords(filepath.ToSlash(repository.Root))
	}
	return launches
}

// gitConfigFiles are in the order in which git reads them.
func (r *reader) gitConfigFiles(home string, repository sdk.Repository) []string {
	files := []string{cmp.Or(r.getenv("GIT_CONFIG_SYSTEM"), "/etc/gitconfig")}
	if global := r.getenv("GIT_CONFIG_GLOBAL"); global != "" {
		files = append(files, global)
	} else {
		files = append(files, cmp.Or(r.getenv("XDG_CONFIG_HOME"), home+"/.config")+"/git/config", home+"/.gitconfig")
	}
	if repository.CommonDir != "" {
		files = append(files, filepath.Join(repository.CommonDir, "config"))
	}
	return files
}
