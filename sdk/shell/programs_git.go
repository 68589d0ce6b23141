package shell

// versionControl describes git's subcommands that launch commands or can lose something. Each lists
// all of its long flags, so that a shortened one is read as git reads it.
var versionControl = Programs{{
	Names: []string{"git"}, Style: Leading,
	Valued: []string{"-C", "-c", "--attr-source", "--config-env", "--git-dir", "--namespace", "--super-prefix",
		"--work-tree"},
	launcher: &launcher{read: aliasLaunches},
	Subcommands: Programs{
		{Names: []string{"update-index"}, Valued: []string{"--chmod", "--cacheinfo"}},
		{Names: []string{"add", "stage"}, Style: Shortened, Valued: []string{"--chmod", "--pathspec-from-file"},
			Switches: []string{"--all", "--dry-run", "--edit", "--force", "--ignore-errors", "--ignore-missing",
				"--ignore-removal", "--intent-to-add", "--interactive", "--patch", "--pathspec-file-nul", "--refresh",
				"--renormalize", "--sparse", "--update", "--verbose"}},
		{Names: []string{"am"}, Style: Shortened, Like: &gitMergeFlags},
		{Names: []string{"apply"}, Style: Shortened, Switches: []string{"--cached", "--check", "--reverse", "--stat"}},
		{Names: []string{"bisect"}, Style: Leading, Subcommands: Programs{
			{Names: []string{"run"}, Style: Leading, launcher: &launcher{operands: asCommand, dir: []string{"-C"}}},
		}},
		{Names: []string{"branch"}, Style: Shortened,
			Valued: []string{"--format", "--points-at", "--sort", "-u", "--set-upstream-to"},
			Switches: []string{"--abbrev", "--all", "--color", "--column", "--contains", "--copy", "--create-reflog",
				"--delete", "--edit-description", "--force", "--ignore-case", "--list", "--merged", "--move", "--quiet",
				"--recurse-submodules", "--remotes", "--set-upstream", "--show-current", "--track", "--unset-upstream",
				"--verbose"}},
		{Names: []string{"checkout"}, Style: Shortened, Like: &gitCheckoutFlags,
			Valued: []string{"-b", "-B", "--orphan", "--pathspec-from-file"},
			Switches: []string{"--detach", "--force", "--guess", "--ignore-other-worktrees", "--ignore-skip-worktree-bits",
				"--ours", "--overlay", "--overwrite-ignore", "--patch", "--pathspec-file-nul", "--theirs", "--track"}},
		{Names: []string{"checkout-index"}, Style: Shortened, Valued: []string{"--prefix", "--stage"},
			Switches: []string{"--all", "--create", "--force", "--ignore-skip-worktree-bits", "--index", "--quiet",
				"--stdin", "--temp"}},
		{Names: []string{"cherry-pick"}, Style: Shortened, Like: &gitMergeFlags},
		{Names: []string{"clean"}, Style: Shortened, Valued: []string{"-e", "--exclude"},
			Switches: []string{"--dry-run", "--force", "--interactive", "--quiet"}},
		{Names: []string{"clone"}, Style: Shortened,
			Valued: []string{"-b", "--branch", "-c", "--config", "--depth", "--filter", "-j", "--jobs", "-o", "--origin",
				"--reference", "--separate-git-dir", "--shallow-since", "--template"}},
		{Names: []string{"commit"}, Style: Shortened,
			Valued: []string{"--author", "-C", "--reuse-message", "-c", "--reedit-message", "--cleanup", "--date", "-F",
				"--file", "--fixup", "-m", "--message", "--pathspec-from-file", "--squash", "-t", "--template", "--trailer"},
			Attached: []string{"-S", "--gpg-sign", "-u", "--untracked-files"},
			Switches: []string{"--ahead-behind", "--all", "--allow-empty", "--allow-empty-message", "--amend", "--branch",
				"--dry-run", "--edit", "--include", "--interactive", "--long", "--no-edit", "--no-verify", "--null", "--only",
				"--patch", "--pathspec-file-nul", "--porcelain", "--quiet", "--reset-author", "--short", "--signoff",
				"--status", "--verbose", "--verify"}},
		{Names: []string{"diff"}, Valued: []string{"--diff-filter", "-G", "-S"}},
		{Names: []string{"filter-branch"}},
		{Names: []string{"filter-repo"}, Style: Shortened, Switches: []string{"--analyze", "--dry-run", "--version"}},
		{Names: []string{"gc"}, Style: Shortened, Attached: []string{"--prune"},
			Switches: []string{"--aggressive", "--auto", "--cruft", "--force", "--keep-largest-pack", "--quiet"}},
		{Names: []string{"init"}, Style: Shortened, Valued: []string{"-b", "--initial-branch", "--template"}},
		{Names: []string{"ls-files"}, Style: Shortened,
			Valued: []string{"-x", "--exclude", "-X", "--exclude-from", "--exclude-per-directory", "--format", "--with-tree"},
			Switches: []string{"--abbrev", "--cached", "--debug", "--deduplicate", "--deleted", "--directory",
				"--empty-directory", "--eol", "--error-unmatch", "--exclude-standard", "--full-name", "--ignored", "--killed",
				"--modified", "--others", "--recurse-submodules", "--resolve-undo", "--sparse", "--stage", "--unmerged"}},
		{Names: []string{"merge"}, Style: Shortened, Like: &gitMergeFlags},
		{Names: []string{"mv"}, Style: Shortened, Switches: []string{"--dry-run", "--force", "--sparse", "--verbose"}},
		{Names: []string{"prune"}, Style: Shortened, Valued: []string{"--expire"},
			Switches: []string{"--dry-run", "--exclude-promisor-objects", "--progress", "--verbose"}},
		{Names: []string{"push"}, Style: Shortened,
			Valued: []string{"--exec", "-o", "--push-option", "--receive-pack", "--recurse-submodules", "--repo"},
			Switches: []string{"--all", "--atomic", "--branches", "--delete", "--dry-run", "--follow-tags", "--force",
				"--force-if-includes", "--force-with-lease", "--ipv4", "--ipv6", "--mirror", "--porcelain", "--progress",
				"--prune", "--quiet", "--set-upstream", "--signed", "--tags", "--thin", "--verbose", "--verify"}},
		{Names: []string{"read-tree"}, Style: Shortened,
			Valued: []string{"--exclude-per-directory", "--index-output", "--prefix"},
			Switches: []string{"--aggressive", "--debug-unpack", "--dry-run", "--empty", "--quiet", "--recurse-submodules",
				"--reset", "--sparse-checkout", "--trivial", "--verbose"}},
		{Names: []string{"rebase"}, Style: Shortened,
			Valued: []string{"--empty", "--onto", "-s", "--strategy", "-X", "--strategy-option", "--whitespace", "-x",
				"--exec"},
			Attached: []string{"-r", "-S"}, Switches: []string{"--abort", "--autostash", "--autosquash", "--skip"},
			launcher: &launcher{code: []string{"-x", "--exec"}, dir: []string{"-C"}}},
		{Names: []string{"reflog"}, Style: Shortened, Subcommands: Programs{
			{Names: []string{"delete"}, Switches: []string{"--dry-run", "--rewrite", "--updateref", "--verbose"}},
			{Names: []string{"drop"}, Switches: []string{"--all", "--single-worktree"}},
			{Names: []string{"expire"}, Valued: []string{"--expire", "--expire-unreachable"},
				Switches: []string{"--all", "--dry-run", "--rewrite", "--single-worktree", "--stale-fix", "--updateref",
					"--verbose"}},
		}},
		{Names: []string{"reset"}, Style: Shortened, Valued: []string{"--pathspec-from-file"},
			Switches: []string{"--hard", "--intent-to-add", "--keep", "--merge", "--mixed", "--patch", "--pathspec-file-nul",
				"--quiet", "--recurse-submodules", "--refresh", "--soft"}},
		{Names: []string{"restore"}, Style: Shortened, Like: &gitCheckoutFlags,
			Valued: []string{"--pathspec-from-file", "-s", "--source"},
			Switches: []string{"--ignore-skip-worktree-bits", "--ignore-unmerged", "--ours", "--overlay", "--patch",
				"--pathspec-file-nul", "--staged", "--theirs", "--worktree"}},
		{Names: []string{"rev-parse"}},
		{Names: []string{"revert"}, Style: Shortened, Like: &gitMergeFlags},
		{Names: []string{"rm"}, Style: Shortened, Valued: []string{"--pathspec-from-file"},
			Switches: []string{"--cached", "--dry-run", "--force", "--ignore-unmatch", "--pathspec-file-nul", "--quiet",
				"--sparse"}},
		// Without a subcommand, stash is stash push.
		{Names: []string{"stash"}, Style: Shortened, Valued: []string{"-m", "--message", "--pathspec-from-file"},
			Switches: []string{"--all", "--include-untracked", "--keep-index", "--patch", "--pathspec-file-nul", "--quiet",
				"--staged"},
			Subcommands: Programs{
				{Names: []string{"apply"}}, {Names: []string{"branch"}}, {Names: []string{"clear"}},
				{Names: []string{"create"}}, {Names: []string{"drop"}}, {Names: []string{"list"}}, {Names: []string{"pop"}},
				{Names: []string{"push"}}, {Names: []string{"save"}}, {Names: []string{"show"}}, {Names: []string{"store"}},
			}},
		{Names: []string{"submodule"}, Subcommands: Programs{
			{Names: []string{"deinit"}},
			{Names: []string{"foreach"}, Style: Leading, launcher: &launcher{read: submoduleLaunches}},
			{Names: []string{"update"}, Valued: []string{"--depth", "--filter", "-j", "--jobs", "--reference"}},
		}},
		{Names: []string{"switch"}, Style: Shortened, Like: &gitCheckoutFlags,
			Valued: []string{"-c", "--create", "-C", "--force-create", "--orphan"},
			Switches: []string{"--detach", "--discard-changes", "--force", "--guess", "--ignore-other-worktrees",
				"--overwrite-ignore", "--track"}},
		{Names: []string{"update-ref"}, Style: Shortened, Valued: []string{"-m"},
			Switches: []string{"--create-reflog", "--deref", "--stdin"}},
		{Names: []string{"worktree"}, Style: Shortened, Subcommands: Programs{
			{Names: []string{"add"}, Valued: []string{"-b", "-B", "--reason"},
				Switches: []string{"--checkout", "--detach", "--force", "--guess-remote", "--lock", "--quiet", "--track"}},
			{Names: []string{"move"}},
			{Names: []string{"remove"}, Switches: []string{"--force"}},
		}},
	},
}}

// gitCheckoutFlags are common to checkout, restore and switch.
var gitCheckoutFlags = Program{
	Valued:   []string{"--conflict"},
	Attached: []string{"-t"},
	Switches: []string{"--merge", "--progress", "--quiet", "--recurse-submodules"},
}

// gitMergeFlags are common to am, cherry-pick, merge and revert.
var gitMergeFlags = Program{
	Valued:   []string{"-m", "--message", "--mainline", "--strategy", "-X", "--strategy-option"},
	Switches: []string{"--abort", "--continue", "--ff", "--ff-only", "--no-commit", "--quit", "--skip", "--squash"},
}

func submoduleLaunches(_ *Command, args Arguments) []Launch {
	if len(args.Operands) == 0 {
		return nil
	}
	submodule := Concat(Word{Text: "./"}, unknownWord("$sm_path"))
	return []Launch{{Code: args.Operands, Dirs: append(args.Global().Values("-C"), submodule)}}
}
