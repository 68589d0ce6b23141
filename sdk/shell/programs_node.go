package shell

import "slices"

// nodeTools are JavaScript's package managers, which also run programs from packages.
var nodeTools = Programs{
	{
		Names: []string{"npm"}, Like: &npmFlags,
		Subcommands: Programs{
			{Names: []string{"exec", "x"}, Style: Leading, launcher: &npxLauncher},
		},
	},
	{
		Names: []string{"npx", "bunx", "pnpx", "pnx"}, Style: Leading, Like: &npmFlags,
		Valued: []string{"-p", "--allow-build"}, launcher: &npxLauncher,
	},
	{Names: []string{"pnpm"}, Style: Leading, Like: &pnpmFlags, launcher: &launcher{read: scriptOrProgram},
		Subcommands: Programs{
			{Names: []string{"dlx"}, Style: Leading, Like: &pnpmFlags, launcher: &packageLauncher},
			{Names: []string{"exec", "x"}, Style: Leading, Like: &pnpmFlags, launcher: &packageLauncher},
			{Names: []string{"run"}, Style: Leading, Like: &pnpmFlags, launcher: &packageLauncher},
		}},
	{Names: []string{"yarn", "yarnpkg"}, Style: Leading, Like: &yarnCommands, launcher: &launcher{read: scriptOrProgram},
		Subcommands: Programs{
			{Names: []string{"workspace"}, Style: Leading, OwnOperands: 1, Like: &yarnCommands,
				launcher: &launcher{read: scriptOrProgram}},
		}},
	{Names: []string{"bun"}, Style: Leading, Like: &bunFlags,
		launcher: &launcher{read: scriptOrProgram, unless: []string{"-e", "--eval", "-p", "--print"}},
		Subcommands: Programs{
			{Names: []string{"x"}, Style: Leading, Like: &bunFlags, Valued: []string{"-p"}, launcher: &packageLauncher},
			{Names: []string{"run", "exec"}, Style: Leading, Like: &bunFlags, launcher: &packageLauncher},
		}},
}

var (
	npxLauncher     = launcher{operands: asCommand, packaged: true, code: []string{"-c", "--call"}}
	packageLauncher = launcher{operands: asCommand, packaged: true, dir: []string{"-C", "--dir", "--cwd"}}
)

var nodeFlags = Program{Valued: []string{"--ca", "--cache", "--cafile", "--cpu", "--fetch-retries", "--fetch-timeout",
	"--globalconfig", "--https-proxy", "--libc", "--loglevel", "--network-concurrency", "--node-options", "--noproxy",
	"--os", "--otp", "--package", "--prefix", "--proxy", "--reg", "--registry", "--reporter", "--script-shell",
	"--tag", "--userconfig"}}

var npmFlags = Program{Like: &nodeFlags, Valued: []string{"--also", "--arch", "--audit-level", "--before", "-C", "-c",
	"--call", "--depth", "--fetch-retry-maxtimeout", "--fetch-retry-mintimeout", "--include", "--install-strategy", "-L",
	"--location", "--lockfile-version", "--logs-dir", "--maxsockets", "--min-release-age", "--omit", "--only",
	"--platform", "--python", "--save-prefix", "--scope", "--target", "-w", "--workspace"}}

var pnpmFlags = Program{Like: &nodeFlags, Valued: []string{"--allow-build", "-C", "--dir", "--child-concurrency",
	"--depth", "-F", "--filter", "--filter-prod", "--global-dir", "--hoist-pattern", "--lockfile-dir", "--modules-dir",
	"--node-linker", "--package-import-method", "--public-hoist-pattern", "--resolution-mode", "--save-catalog-name",
	"--env-file", "--npmrc-auth-file", "--save-prefix", "--store-dir", "--virtual-store-dir", "--workspace-concurrency"}}

var yarnFlags = Program{Like: &nodeFlags, Valued: []string{"--cache-folder", "--cwd", "--exclude", "--from",
	"--global-folder", "--include", "--link-folder", "--mode", "--modules-folder", "--mutex", "--network-timeout", "-p",
	"--use-yarnrc"}}

// yarnCommands may also follow yarn workspace NAME.
var yarnCommands = Program{Like: &yarnFlags, Subcommands: Programs{
	{Names: []string{"dlx"}, Style: Leading, Like: &yarnFlags, launcher: &packageLauncher},
	{Names: []string{"exec"}, Style: Leading, Like: &yarnFlags, launcher: &packageLauncher},
	{Names: []string{"run"}, Style: Leading, Like: &yarnFlags, launcher: &packageLauncher},
}}

var bunFlags = Program{Like: &nodeFlags, Valued: []string{"--backend", "-c", "--config", "--cache-dir",
	"--concurrent-scripts", "--cwd", "--env-file", "-F", "--filter", "--linker", "--minimum-release-age", "--omit"}}

// managersOwnWords are the subcommands of Yarn, pnpm and Bun that launch nothing.
var managersOwnWords = []string{"add", "audit", "build", "cache", "config", "create", "dedupe", "env", "global", "help",
	"i", "import", "info", "init", "install", "link", "list", "ln", "ls", "outdated", "pack", "patch", "pm", "prune",
	"publish", "rebuild", "remove", "rm", "set", "start", "store", "test", "un", "uninstall", "unlink", "up", "update",
	"upgrade", "version", "view", "why", "workspaces"}

// scriptOrProgram follows Yarn, pnpm and Bun, which take any word that is not their own for a program.
func scriptOrProgram(_ *Command, args Arguments) []Launch {
	how := packageLauncher
	how.skip = args.program.OwnOperands
	if slices.Contains(managersOwnWords, args.Operand(how.skip)) {
		return nil
	}
	return how.launches(args)
}
