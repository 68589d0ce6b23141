package source

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/effect"
	sdkshell "github.com/rba/rba/sdk/shell"
)

// This file holds what is known of other programs, beyond the SDK's tables of their flags.

// ownDescriptions are the programs whose flags matter here and not to the SDK.
var ownDescriptions = sdkshell.Programs{
	{Names: []string{"date"}, Valued: []string{"-d", "--date", "-f", "-r", "-v"}, Attached: []string{"-I"}},
	{Names: []string{"shasum"}, Valued: []string{"-a"}},
	{Names: []string{"osascript"}, Valued: []string{"-e"}},
	{Names: []string{"claude"}, Valued: []string{"--model", "--settings", "--setting-sources", "--output-format"}},
	{
		Names: []string{"bun", "deno"}, Style: sdkshell.Leading,
		Valued: []string{"-e", "--eval", "-p", "--print", "-r", "--config", "--env-file", "--cwd"},
	},
}

// describe returns how a program takes its arguments, or nil.
func describe(program string) *sdkshell.Program {
	return cmp.Or(ownDescriptions.Find(program), effect.Lookup(program), sdkshell.Lookup(program))
}

// A checker is a linter or a test suite: a program whose status and output are a verdict on the project.
type checker struct {
	programs []string
	// It is one only with one of these as its first operand, and with one of these flags, where there are any.
	verbs, flags []string
	// fails is its status when it finds a fault, or 0 where that varies.
	fails int
}

var checkers = []checker{
	{fails: 1, programs: []string{
		"eslint", "oxlint", "stylelint", "markdownlint", "markdownlint-cli2", "jest", "vitest", "svelte-check",
		"flake8", "mypy", "pyright", "basedpyright", "pytest", "py_compile", "bandit",
		"shellcheck", "hadolint", "yamllint", "actionlint", "golangci-lint", "staticcheck",
		"rubocop", "rspec", "phpstan", "phpunit", "gitleaks",
	}},
	{programs: []string{"tsc", "vue-tsc", "pylint", "swiftlint", "ktlint", "tflint"}},
	{fails: 1, programs: []string{"ruff", "biome", "@biomejs/biome", "ty"}, verbs: []string{"check", "lint", "ci"}},
	{fails: 1, programs: []string{"prettier", "black", "ruff", "isort", "rustfmt"}, flags: []string{"--check"}},
	{fails: 1, programs: []string{"go", "dotnet"}, verbs: []string{"vet", "test", "build"}},
	{fails: 101, programs: []string{"cargo"}, verbs: []string{"check", "clippy", "test", "build"}},
	{fails: 1, programs: []string{"terraform", "tofu"}, verbs: []string{"validate"}},
	{fails: 1, programs: []string{"npm", "pnpm", "yarn", "bun"}, verbs: []string{"test", "lint"}},
	{
		programs: []string{"npm", "pnpm", "yarn", "bun", "deno", "make", "just", "gradle", "gradlew", "mvn"},
		verbs:    []string{"test", "lint", "check", "typecheck", "type-check", "build", "verify"},
	},
}

// fixingFlags make a checker change files, which is then its main work.
var fixingFlags = []string{"--fix", "--write", "--apply", "--autocorrect", "-a", "-A"}

// checker returns the program's row in checkers, or nil.
func (in invocation) checker() *checker {
	verb := in.Operand(0)
	if verb == "run" {
		verb = in.Operand(1)
	}
	if len(in.Subcommand) > 0 && !in.Is("run") {
		verb = in.Subcommand[0]
	}
	for i, c := range checkers {
		hasVerb, hasFlag := c.verbs == nil || slices.Contains(c.verbs, verb), c.flags == nil || in.Has(c.flags...)
		if slices.Contains(c.programs, in.name) && hasVerb && hasFlag && !in.Has("--version") {
			return &checkers[i]
		}
	}
	return nil
}

// gitQueries are the subcommands of git that only report on the project.
var gitQueries = []string{
	"diff", "diff-index", "status", "log", "show", "grep", "ls-files", "branch", "symbolic-ref", "rev-list",
	"rev-parse", "check-ignore",
}

// observers only report on the machine, so running one is none of a hook's work.
var observers = []string{"date", "sleep", "whoami", "hostname", "id", "ls", "stat", "ps", "pgrep", "seq", "expr", "bc"}

// cosmetic are the programs whose failure loses nothing.
var cosmetic = []string{
	"afplay", "aplay", "paplay", "say", "osascript", "notify-send", "terminal-notifier", "tmux", "tput",
	"kill", "pkill", "chmod", "find", "git",
}

// verifiers are the programs that check a file against a checksum or a signature.
var verifiers = []string{"sha256sum", "sha512sum", "shasum", "openssl", "gpg", "gpgv", "cosign", "minisign"}

// notOnMacOS are the programs that stock macOS lacks or, where flags are listed, those flags. Code that also
// uses one of the flags that macOS has instead, or Homebrew's name for the program, has allowed for it.
var notOnMacOS = []struct {
	program        string
	flags, instead []string
}{
	{program: "timeout"}, {program: "flock"}, {program: "tac"}, {program: "setsid"},
	{"grep", []string{"-P", "--perl-regexp"}, nil},
	{"date", []string{"-d", "--date"}, []string{"-j", "-v", "-r"}},
	{"stat", []string{"-c", "--format", "--printf"}, []string{"-f"}},
	{"realpath", []string{"-m", "--relative-to"}, nil},
}

// standardModules come with Python or Node. They are always there, and what they do is either followed
// or of no account.
var standardModules = []string{
	"__future__", "abc", "argparse", "ast", "asyncio", "base64", "collections", "contextlib", "copy", "dataclasses",
	"datetime", "difflib", "enum", "fnmatch", "functools", "glob", "hashlib", "importlib", "io", "itertools", "json",
	"logging", "math", "pathlib", "platform", "random", "re", "select", "shlex", "shutil", "signal", "socket",
	"string", "subprocess", "sys", "tempfile", "textwrap", "time", "traceback", "typing", "unicodedata", "urllib",
	"uuid", "warnings",
	"child_process", "crypto", "events", "fs", "http", "https", "module", "os", "path", "process", "readline",
	"stream", "url", "util",
}

func isStandardModule(name string) bool {
	top, _, _ := strings.Cut(strings.ReplaceAll(name, "/", "."), ".")
	return slices.Contains(standardModules, top)
}
