package installs

import (
	"github.com/rba/rba/hooks/socket-check/internal/pkg"
	"github.com/rba/rba/sdk/shell"
)

var nodeManagers = []manager{
	{"npm", pkg.NPM, []string{"--prefix", "-C"}, verb{names: []string{"npm"}, verbs: &npmVerbs}},
	{"npm", pkg.NPM, []string{"--prefix"}, verb{names: []string{"npx"}, style: shell.Leading, read: (*Call).npx}},
	{"pnpm", pkg.NPM, []string{"-C", "--dir", "--prefix"}, verb{
		names: []string{"pnpm", "pn"}, read: (*Call).pnpmScript, verbs: &pnpmVerbs,
	}},
	{"pnpm", pkg.NPM, nil, verb{names: []string{"pnpx", "pnx"}, style: shell.Leading, read: (*Call).dlx}},
	{"yarn", pkg.NPM, []string{"--cwd"}, verb{
		names: []string{"yarn", "yarnpkg"}, read: (*Call).bareYarn, verbs: &yarnVerbs,
	}},
	{"bun", pkg.NPM, []string{"--cwd"}, verb{names: []string{"bun"}, verbs: &bunVerbs}},
	{"bun", pkg.NPM, nil, verb{names: []string{"bunx"}, style: shell.Leading, read: (*Call).npx}},
	{"deno", pkg.NPM, nil, verb{
		names: []string{"deno"}, read: (*Call).denoRun, verbs: &denoVerbs,
		valued: denoFlags,
	}},
	{"npm", pkg.NPM, []string{"--cwd"}, verb{
		names: []string{"ncu", "npm-check-updates"}, read: (*Call).checkUpdates,
		valued: []string{"--cwd", "--dep", "-f", "--filter", "--format", "-p", "--packageManager", "--registry", "-t",
			"--target", "-x", "--reject"},
	}},
}

// npmVerbs and pnpmVerbs leave out the aliases that [shell.WithAliases] knows.
var npmVerbs = []verb{
	{read: (*Call).installNode, names: []string{"install"}},
	{read: (*Call).sync, names: []string{"ci", "dedupe", "prune"}},
	{read: (*Call).remove, names: []string{"uninstall"}},
	{read: (*Call).updateNode, names: []string{"update"}},
	{read: (*Call).link, names: []string{"link"}},
	{read: (*Call).npx, names: []string{"exec"}}, // unlike npx, it reads flags after the program too
	{read: (*Call).create, names: []string{"init"}, style: shell.Leading},
	{names: []string{"audit"}, verbs: &[]verb{{read: (*Call).sync, names: []string{"fix"}}}},
	{names: []string{"pkg"}, verbs: &pkgVerbs},
}

var pkgVerbs = []verb{{read: (*Call).setInManifest, names: []string{"set"}}}

var pnpmVerbs = []verb{
	{names: []string{"pm", "recursive", "multi", "m"}, verbs: &pnpmOwnVerbs},
	{names: []string{"with"}, skip: 1, verbs: &pnpmOwnVerbs},
	{read: (*Call).installNode, names: []string{"add", "install"}},
	{read: (*Call).sync, names: []string{"ci", "dedupe", "prune", "fetch"}},
	{read: (*Call).remove, names: []string{"remove"}},
	{read: (*Call).updateNode, names: []string{"update"}},
	{read: (*Call).dlx, names: []string{"dlx"}, style: shell.Leading},
	{read: (*Call).create, names: []string{"create"}, style: shell.Leading},
	{read: (*Call).syncIfMissing, names: []string{"run", "exec"}, style: shell.Leading},
	{names: []string{"pkg"}, verbs: &pkgVerbs},
	{names: []string{"audit", "bin", "cache", "config", "c", "get", "help", "info", "init", "licenses", "list", "ls",
		"login", "outdated", "root", "set", "store", "view", "why"}},
}

// pnpmOwnVerbs may follow a word that says how to run them.
var pnpmOwnVerbs = []verb{
	{read: (*Call).installNode, names: []string{"add", "install", "i"}},
	{read: (*Call).updateNode, names: []string{"update", "up", "upgrade"}},
	{read: (*Call).dlx, names: []string{"dlx"}, style: shell.Leading},
}

var yarnVerbs = []verb{
	{names: []string{"global"}, verbs: &yarnOwnVerbs},
	{names: []string{"workspace"}, skip: 1, verbs: &yarnOwnVerbs},
	{names: []string{"workspaces"}, verbs: &[]verb{
		{names: []string{"foreach"}, valued: []string{"-j", "--jobs"}, switches: []string{"-p"}, verbs: &yarnOwnVerbs},
		{read: (*Call).sync, names: []string{"focus"}},
	}},
	{read: (*Call).installNode, names: []string{"add", "install"}},
	{read: (*Call).sync, names: []string{"dedupe"}},
	{read: (*Call).remove, names: []string{"remove"}},
	{read: (*Call).updateNode, names: []string{"upgrade", "upgrade-interactive"},
		valued: []string{"--pattern", "--scope"}},
	{read: (*Call).yarnUp, names: []string{"up"}},
	{read: (*Call).dlx, names: []string{"dlx"}, style: shell.Leading},
	{read: (*Call).create, names: []string{"create"}, style: shell.Leading},
}

// yarnOwnVerbs may follow a word that says where to run them.
var yarnOwnVerbs = []verb{
	{read: (*Call).installNode, names: []string{"add", "install"}},
	{read: (*Call).remove, names: []string{"remove"}},
	{read: (*Call).updateNode, names: []string{"upgrade", "upgrade-interactive"}},
	{read: (*Call).yarnUp, names: []string{"up"}},
	{read: (*Call).dlx, names: []string{"dlx"}, style: shell.Leading},
}

var bunVerbs = []verb{
	{read: (*Call).installNode, names: []string{"add", "a", "install", "i"}},
	{read: (*Call).sync, names: []string{"ci"}},
	{read: (*Call).remove, names: []string{"remove", "rm", "uninstall"}},
	{read: (*Call).updateNode, names: []string{"update", "up"}},
	{read: (*Call).npx, names: []string{"x"}, style: shell.Leading, valued: []string{"-p"}},
	{read: (*Call).create, names: []string{"create", "c"}, style: shell.Leading},
	{names: []string{"pm"}, verbs: &[]verb{{names: []string{"pkg"}, verbs: &pkgVerbs}}},
}
