package effect

import (
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// A gitRun is a step of git in one repository. Its command has the folder that -C leads to.
type gitRun struct {
	*step
	// dir is the real working directory, or where the command could be if that is not known.
	dir target
	// root is the top of the working tree, or "" where there is none that can be asked.
	root string
}

// A gitSubcommand is one that changes files, or keeps work.
type gitSubcommand struct {
	names []string
	acts  func(gitRun)
	// With a flag in dryRun, it changes nothing or asks before each change.
	dryRun []string
}

var gitSubcommands = []gitSubcommand{
	{[]string{"reset"}, gitReset, []string{"-p", "--patch", "--soft", "--keep"}},
	{[]string{"checkout"}, gitCheckout, nil},
	{[]string{"switch"}, gitSwitch, nil},
	{[]string{"restore"}, gitRestore, nil},
	{[]string{"checkout-index"}, gitCheckoutIndex, []string{"--prefix", "--temp"}},
	{[]string{"read-tree"}, gitReadTree, []string{"-n", "--dry-run"}},
	{[]string{"clean"}, gitClean, []string{"-n", "--dry-run", "-i", "--interactive"}},
	{[]string{"rm"}, gitRm, []string{"-n", "--dry-run"}},
	{[]string{"mv"}, gitMv, []string{"-n", "--dry-run"}},
	{[]string{"am", "cherry-pick", "merge", "rebase", "revert"}, gitIntegrate, nil},
	{[]string{"apply"}, gitApply, []string{"--check", "--stat", "--cached"}},
	{[]string{"submodule"}, gitSubmodule, nil},
	{[]string{"worktree"}, gitWorktree, nil},
	{[]string{"clone", "init"}, gitMakeRepository, nil},
	{[]string{"stash"}, gitStash, nil},
	{[]string{"update-ref", "reflog"}, gitDeleteRef, []string{"-n", "--dry-run"}},
	{[]string{"add"}, gitAdd, []string{"-n", "--dry-run"}},
	{[]string{"update-index"}, gitUpdateIndex, []string{"--cacheinfo", "--force-remove"}},
	{[]string{"commit"}, gitCommit, []string{"--dry-run"}},
	{[]string{"push"}, gitPush, []string{"-n", "--dry-run"}},
	{[]string{"fetch"}, func(g gitRun) { g.fetched = true }, nil},
	{[]string{"pull"}, gitPull, nil},
	{[]string{"diff", "show", "blame", "cat-file"}, gitShow, nil},
	{[]string{"grep"}, gitGrep, nil},
	{[]string{"archive", "bundle", "log"}, gitExport, nil},
}

// verb is the subcommand's name, whether or not package shell describes it.
func verb(args shell.Arguments) string {
	if len(args.Subcommand) > 0 {
		return args.Subcommand[0]
	}
	return args.Operand(0)
}

func gitActs(s *step) {
	i := slices.IndexFunc(gitSubcommands, func(sub gitSubcommand) bool { return slices.Contains(sub.names, verb(s.args)) })
	if i < 0 || s.args.Has(gitSubcommands[i].dryRun...) || hasWord(s.c.Args, "-h", "--help") {
		return
	}
	for _, g := range s.gitRuns() {
		gitSubcommands[i].acts(g)
	}
}

// gitRuns has more than one where a loop goes through several repositories.
func (s *step) gitRuns() []gitRun {
	c := withDir(s.c, s.dirOf(s.c))
	for _, dir := range s.args.Global().Values("-C", "--work-tree") {
		c = withDir(c, c.Path(dir))
	}
	var runs []gitRun
	for _, dir := range s.targets(c, plain(".")) {
		g := gitRun{step: &step{s.simulation, c, s.args}, dir: dir}
		if dir.pick == nil && !dir.remote {
			g.dir.path = s.tree.find(dir.path, true).path
			g.c = withDir(c, plain(g.dir.path))
			g.c.Place = shell.Local // it may be a folder that a container has mounted
			g.root, _ = s.repositoryOf(g.dir.path)
		}
		runs = append(runs, g)
	}
	return runs
}

// repositoryOf returns the top of the working tree that holds a real path, and whether the line makes it.
func (s *simulation) repositoryOf(name string) (root string, isNew bool) {
	at := s.tree.find(name, true)
	root = at.path
	for _, n := range slices.Backward(at.trail) {
		if dotGit := s.tree.child(n, ".git"); n.form == folder && dotGit.form != absent {
			return root, !s.same(dotGit.origin, join(root, ".git"))
		}
		root = s.parent(root)
	}
	return "", false
}

func gitMv(g gitRun) { g.copyOperands(transfer{moves: true}) }

// gitShow reads the files that a diff or a look at a commit prints, as in git show HEAD:.env.
func gitShow(g gitRun) {
	args := g.args
	if len(args.Subcommand) == 0 {
		args = (*shell.Program)(nil).Split(afterFirst(args.Operands))
	}
	gitExport(g)
	command, prints := g.command, !args.Has("--stat", "--name-only", "--name-status", "--quiet")
	for _, operand := range args.Operands {
		name, _ := operand.CutPrefix(operand.Text[:strings.LastIndexByte(operand.Text, ':')+1])
		for _, t := range g.targets(g.c, name) {
			g.read(t, false, func() bool { return prints })
		}
	}
	if args.Is("diff") && prints && slices.ContainsFunc(command.Redirects, isOverwrite) {
		pathspecs, _ := args.AfterDashes()
		g.noteStep(patched, g.pathspecs(orHere(pathspecs)), changed)
	}
}

// gitGrep reads the files that a search names, and leaves out those of its folders, which git has all seen.
func gitGrep(g gitRun) {
	grep := g.programOf(&shell.Command{Program: plain("grep")})
	start := slices.IndexFunc(g.c.Args, func(arg shell.Word) bool { return arg.Text == "grep" })
	search := &step{g.simulation, g.c, grep.Split(g.c.Args[start+1:])}
	for _, t := range g.allTargets(g.c, search.afterScript(grep.script...)) {
		g.read(t, false, func() bool { return !grep.hides(search.args) && !search.args.Has("--name-only") })
	}
}

var gitOutputFlags = shell.Program{Valued: []string{"-o", "--output"}}

// gitExport follows the subcommands that can write what they would print to a file.
func gitExport(g gitRun) {
	args := gitOutputFlags.Split(g.command.Args)
	outputs := args.Values("--output")
	switch verb(g.args) {
	case "archive":
		outputs = args.Values("-o", "--output")
	case "bundle":
		if i := slices.IndexFunc(args.Operands, func(w shell.Word) bool { return w.Text == "create" }); i >= 0 {
			outputs = args.Operands[i+1 : min(i+2, len(args.Operands))]
		}
	}
	for _, output := range outputs {
		g.overwriteNamed(output)
	}
}

func isOverwrite(r shell.Redirect) bool {
	return r.Mode == shell.Overwrite && r.File.Text != "/dev/null"
}

// gitMakeRepository follows clone and init.
func gitMakeRepository(g gitRun) {
	dirs := g.args.Operands
	if g.args.Is("clone") && len(dirs) > 0 {
		name := strings.TrimSuffix(path.Base(strings.ReplaceAll(dirs[0].Text, ":", "/")), ".git")
		dirs = append(slices.Clip(dirs[1:]), plain(name))
	}
	for _, t := range g.targets(g.c, orHere(dirs)[0]) {
		g.makeRepository(t)
	}
}

func (s *simulation) makeRepository(t target) {
	s.makeFolder(t)
	t.path += "/.git"
	if c, ok := s.newChange(MakeFolder, t, false); ok && !c.Exists {
		s.put(c, &node{form: folder})
	}
}
