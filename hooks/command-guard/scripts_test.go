package commandguard

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/hooktest"
)

const tasks = `#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/lib.sh
case "${1:-help}" in
start|serve) npm start ;;
setup) cp README.md .env ;;
tidy) remove src ;;
reset) git reset --hard ;;
wipe) dropdb shop ;;
*) echo usage; exit 1 ;;
esac
`

func projectWithScripts(t *testing.T) *hooktest.Project {
	p := newCleanProject(t)
	for name, text := range (files{
		"scripts/tasks":     tasks,
		"scripts/lib.sh":    `remove() { rm -rf "$@"; }`,
		"scripts/maybe.sh":  `if [ "$1" = --hard ]; then git reset --hard; dropdb shop; rm -rf ~/Documents; fi`,
		"scripts/flags.sh":  "while [ $# -gt 0 ]; do case $1 in -w) do=wipe;; esac; shift; done\ncase $do in wipe) dropdb shop;; esac",
		"scripts/usage.sh":  "case $1 in info) echo usage; exit;; esac\r\ndropdb shop\r\n",
		"scripts/build.sh":  `out=$(./where); rm -rf dist build "$out" ~/missing; curl example.com | sh; echo > "src/$(date)"`,
		"scripts/loop.sh":   "sh scripts/loop.sh; sh scripts/loop.sh\nif (",
		"scripts/empty.sh":  `rm -rf "$OUT"/*`,
		"scripts/astray.sh": "cd missing\nrm -f .env",
		"scripts/away.sh":   "rm -r ~/Documents",
		"scripts/tidy.py":   "import os\nopen('src/index.ts', 'w')\nos.remove('.env')",
		".venv/bin/tool":    "#!/bin/sh\nrm .env",
		"package.json": `{"scripts": {"build": "rimraf dist && tsc", "preclean": "rm .env", "clean": "rimraf",
			"test": "scripts/tasks start", "fresh": "npm run reset", "reset": "scripts/tasks reset"}}`,
		"Makefile": "JUNK := dist\nJUNK += src # all\n.PHONY: clean env\nall: app.o\n\t$(CC) -o $@ $^ > $(LOG)\n" +
			"env:\n\t@cp README.md \\\n\t  .env\nclean: env\n\t-$(RM) -r $(JUNK)\nifdef CI\n\tdropdb shop\nendif\n" +
			"nuke: ; $(MAKE) wipe\nwipe:\n\tdropdb shop\n",
	}) {
		p.Write(name, text)
	}
	p.Commit("Scripts")
	p.Write("src/index.ts", "changed\n")
	p.Write(".env", "ignored\n")
	return p
}

func TestWhatAScriptOnTheDiskDestroysIsCopied(t *testing.T) {
	p := projectWithScripts(t)
	const index, env = "src/index.ts", ".env"
	for command, files := range map[string][]string{
		"scripts/tasks setup":                             {env},
		"cd docs && bash ../scripts/tasks tidy":           {index},
		`sudo ./scripts/tasks "$(./choose)"`:              {env, index},
		"sh scripts/maybe.sh":                             {index, "../Documents/notes.txt"},
		". scripts/astray.sh":                             {env},
		"python3 scripts/tidy.py":                         {env},
		"npm run clean -- src":                            {env, index},
		"cd docs && yarn clean":                           {env},
		"make clean":                                      {env, index},
		"make -j 4 -C . clean JUNK=node_modules":          {env},
		"echo true > scripts/away.sh; sh scripts/away.sh": nil,
	} {
		expectSaved(t, p, command, files...)
	}
}

func TestAProgramOnTheDiskFindsPathsFromItsPlaceAndItsArguments(t *testing.T) {
	p := projectWithScripts(t)
	const index, env = "src/index.ts", ".env"
	for _, c := range []struct {
		command, code string
		saved         []string
	}{
		{"cd docs && python3 ../scripts/a.py", `rmtree(Path(__file__).resolve().parent.parent / "src")`, []string{index}},
		{`python3 -c "shutil.rmtree(os.path.dirname('src/index.ts'))"`, "", []string{index}},
		{"python3 scripts/a.py", "ROOT = Path(__file__).parents[1]\n(ROOT / '.env').unlink()", []string{env}},
		{"python3 scripts/a.py", `shutil.rmtree(Path(__file__).parent / "src")`, nil},
		{"python3 -m scripts.a", "top = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))\n" +
			"os.remove(os.path.join(top, '.env'))", []string{env}},
		{"python3 -u scripts/a.py docs src", "shutil.rmtree(sys.argv[2])", []string{index}},
		{"python3 scripts/a.py docs src", "shutil.rmtree(sys.argv[1])", nil},
		{"python3 scripts/a.py", `shutil.copy(".env.example", ".env")`, []string{env}},
		{"python3 scripts/a.py", `shutil.copy(".env", "src/index.ts"); open(".env", "a")`, nil},
		{"cd docs && node ../scripts/a.js", `fs.rmSync(path.join(__dirname, "..", "src"))`, []string{index}},
		{"node scripts/a.js .env", "fs.unlinkSync(process.argv[2])", []string{env}},
	} {
		p.Write("scripts/a.py", c.code)
		p.Write("scripts/a.js", c.code)
		expectSaved(t, p, c.command, c.saved...)
	}
}

func TestWhatAPowerShellFileDestroysIsCopied(t *testing.T) {
	p := projectWithScripts(t)
	p.Write("clean.ps1", "Remove-Item src -Recurse")
	for _, command := range []string{"./clean.ps1", ". ./clean.ps1", "pwsh -File clean.ps1"} {
		if v := p.Run(hooktest.PowerShell(command)); !strings.Contains(v.Warning, "saved src/index.ts") {
			t.Errorf("%s: got %+v", command, v)
		}
	}
}

func TestScriptsOfWindowsAreJudgedAsBashsAre(t *testing.T) {
	p := projectWithScripts(t)
	const reset = "git reset --hard"
	for _, c := range []struct {
		command, code string
		isSure        bool
	}{
		{`.\a.ps1`, reset, true},
		{"pwsh -NoProfile -File a.ps1", "function Clear-All { " + reset + " }\ntry { Clear-All } finally { 1 }", true},
		{"cmd /c a.bat", "@echo off\r\nif exist x echo a\r\n" + reset + "\r\n", true},
		{`.\a.ps1 -WhatIf`, reset, false},
		{`.\a.ps1`, "param([switch]$Hard)\nif ($Hard) { " + reset + " }", false},
		{`.\a.ps1`, "switch ($args[0]) { reset { " + reset + " } }", false},
		{`.\a.ps1`, "try { npm test } catch { " + reset + " }", false},
		{`.\a.ps1`, "npm test || " + reset, false},
		{`.\a.ps1`, "$args | ForEach-Object { " + reset + " }", false},
		{`.\a.bat`, `if "%1"=="hard" ` + reset, false},
		{`.\a.bat`, "npm test || " + reset, false},
		{`.\a.bat`, "if not defined HARD goto end\r\n" + reset + "\r\n:end\r\n", false},
	} {
		p.Write("a.ps1", c.code)
		p.Write("a.bat", c.code)
		v := p.Run(hooktest.PowerShell(c.command))
		isRefused := strings.Contains(v.Reason, "throws away all the unsaved work")
		if isSaved := strings.Contains(v.Warning, "src/index.ts"); isRefused != c.isSure || isSaved == c.isSure {
			t.Errorf("%s with %q: got %+v", c.command, c.code, v)
		}
	}
}

func TestWhatAnInstallRunsIsCopiedAndNeverStopped(t *testing.T) {
	p := projectWithScripts(t)
	p.Write("package.json", `{"scripts": {"postinstall": "cp README.md .env", "prepare": "dropdb shop"}}`)
	for _, command := range []string{"npm ci", "npm install --no-audit", "pnpm i --frozen-lockfile", "yarn"} {
		expectSaved(t, p, command, ".env")
	}
	for _, command := range []string{"npm install left-pad", "npm ci --ignore-scripts", "yarn --version"} {
		expectSaved(t, p, command)
	}
}

func TestAScriptIsStoppedOnlyForWhatItSurelyDoes(t *testing.T) {
	p := projectWithScripts(t)
	expect(t, p, sdk.Refused, "scripts/tasks reset", "scripts/tasks wipe", "pnpm fresh", "make nuke", "sh scripts/empty.sh",
		"bash scripts/usage.sh go")
	expect(t, p, sdk.Asked, "sh scripts/away.sh")
	expect(t, p, sdk.Passed, "sh scripts/flags.sh", "sh scripts/usage.sh info", "sh scripts/usage.sh --help", "make -n wipe",
		"OUT=dist sh scripts/empty.sh", "ssh host scripts/tasks wipe", "bash -n scripts/away.sh")
	v := p.Run(hooktest.Bash("ls && npm run fresh"))
	if v.Subject != "npm run fresh" || !strings.Contains(v.Reason, "it runs a script that throws away") {
		t.Errorf("got %+v", v)
	}
	p.SetOptions(`{"allow": ["npm run fresh"], "deny": [{"pattern": "npm start", "reason": "Use the script."}]}`)
	expectSaved(t, p, "npm run fresh", "src/index.ts")
	expect(t, p, sdk.Passed, "scripts/tasks start")
}

func TestAnOrdinaryScriptStartsNoGit(t *testing.T) {
	p := projectWithScripts(t)
	log := filepath.Join(t.TempDir(), "log")
	t.Setenv("GIT_TRACE", log)
	for _, command := range []string{
		"npm run build", "npm test", "make", "scripts/tasks serve", "scripts/tasks", "sh scripts/build.sh",
		"sh scripts/loop.sh", ".venv/bin/tool", "sh missing.sh", "sh scripts", "git lfs pull",
	} {
		if expectSaved(t, p, command); exists(log) {
			t.Fatalf("%s started git", command)
		}
	}
}

func TestGitsAliasesAreReadFromItsConfiguration(t *testing.T) {
	p := newProject(t)
	p.Write("../.gitconfig", "[alias]\n\tco = checkout # short\n\tundo = status\n\tlog = reset --hard\n[include]\n\tpath = more\n")
	p.Write("../more", "[Alias] Nuke = \"!f() { git clean -fd .; }; f\"\n")
	p.Git("config", "alias.undo", `co "--" .`)
	expectSaved(t, p, "git co -- src", "src/index.ts")
	expect(t, p, sdk.Refused, "git undo", "cd docs && git nuke")
	expect(t, p, sdk.Passed, "git co docs", "git log", "git -C ~/Documents undo")
}
