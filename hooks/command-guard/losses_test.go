package commandguard

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/internal/saved"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/hooktest"
	"github.com/rba/rba/sdk/records"
)

func storeOf(p *hooktest.Project) saved.Store {
	return saved.Store{Dir: filepath.Join(p.Home, ".local", "state", "rba", "saved")}
}

// expectSaved checks that a command passes, with a copy of just these files, or with none.
func expectSaved(t *testing.T, p *hooktest.Project, command string, files ...string) {
	t.Helper()
	v := p.Run(hooktest.Bash(command))
	var got []string
	for _, c := range storeOf(p).List() {
		kept, _ := storeOf(p).Files(c)
		for _, f := range kept {
			if name, _ := filepath.Rel(p.Root, string(f.Path)); c.ID == v.Saved {
				got = append(got, filepath.ToSlash(name))
			}
		}
	}
	slices.Sort(got)
	slices.Sort(files)
	if v.Decision != sdk.Passed || !slices.Equal(got, files) || (v.Warning == "") != (files == nil) {
		t.Errorf("%s\n%s with a copy of %q, not of %q. %s", command, v.Decision, got, files, v.Reason)
	}
}

func TestWhatLosesNothingPassesInSilence(t *testing.T) {
	p := newProject(t)
	p.Write("src/__pycache__/a.pyc", "generated")
	p.Write("test.log", "output")
	for _, command := range []string{
		"rm README.md", "rm -rf docs", "git restore README.md", "git clean -fd docs", "rm -rf node_modules dist build",
		"rm -f missing ~/missing", "echo > README.md", "npm test > test.log", "find . -name '*.pyc' -delete",
		"sed -i s/a/b/ src/index.ts", "echo more >> .env", "mv src/draft.ts src/final.ts", "mv src lib", "cp -n README.md .env",
		"[ -f .env ] || cp README.md .env", "if [[ ! -e .env ]]; then echo > .env; fi", "test -f .env && exit; echo > .env",
		"cp .env .env.bak && cp README.md .env", "cp -r src src.bak && rm -rf src", "echo ignored > .env",
		"echo a > new && rm new", "git stash && git reset --hard", "git stash push -u && git reset --hard && git clean -fd",
		"git add -A && git commit -m wip && git reset --hard HEAD~1", "git commit -am wip && git checkout .",
		"git clone . copy && cd copy && git reset --hard", "mkdir ~/made && rm -rf ~/made", "git restore --staged .",
		"git worktree add ../fix && cp .env ../fix/ && rm -rf ../fix", "git stash drop", "git rm src/index.ts",
		"find ~ -name node_modules -prune -exec rm -rf {} +", "find src -name '*.md' -o -name '*.txt' | xargs rm",
	} {
		expectSaved(t, p, command)
	}
	for _, command := range []string{"git reset --hard", "git checkout -- .", "git clean -fd", "rm -rf src", "git stash && git stash drop"} {
		expectSaved(t, newCleanProject(t), command)
	}
}

func TestUnsavedWorkIsCopiedAndNoMore(t *testing.T) {
	p := newProject(t)
	p.Write("list.txt", "src/draft.ts\n")
	p.Git("add", "list.txt")
	p.Git("commit", "--quiet", "--message=List")
	p.Write("docs/old.md.bak", "a backup")
	const index, draft, env, backup = "src/index.ts", "src/draft.ts", ".env", "docs/old.md.bak"
	for command, files := range map[string][]string{
		"rm -rf src":                   {index, draft},
		"cp README.md .env":            {env},
		"git restore src":              {index},
		"git clean -fd src":            {draft},
		"git clean -fdX":               {env},
		"find . -name '*.bak' -delete": {backup},
		"mv src/draft.ts .env":         {env, draft},
		"mv src /tmp/src-aside":        {index, draft},
		"xargs rm < list.txt":          {draft},
		"ls src | grep dra | while read f; do rm src/$f; done":       {draft},
		`find . \( -name 'd*.ts' -o -name .env \) ! -type d -delete`: {draft, env},
		"find . -name 'd*.ts' -o -name .env -delete":                 {env},
		"find . -path ./src -prune -o -name '*.[tb]*' -exec rm {} +": {backup},
		"git ls-files -o --exclude-standard src | xargs rm":          {draft},
		"mv src/draft.ts docs/flow && rm -rf docs":                   {draft, backup},
		"mv src/draft.ts elsewhere/; rm -rf src":                     {index, draft},
		"cp .env .env.bak && rm .env .env.bak":                       {env},
		"ln -s .env link && echo > link":                             {env},
		"git stash; git reset --hard":                                {index},
		"git diff > work.patch && git checkout .":                    {index},
		"cd missing; rm -rf src":                                     {index, draft},
		"./list-files | xargs rm":                                    {index, draft, env, backup},
		`rm "src/$(./pick)"`:                                         {index, draft},
		"git merge --abort":                                          {index},
		`python3 -c 'open(".env", "w")'`:                             {env},
	} {
		expectSaved(t, p, command, files...)
	}
}

func TestWhatNoCopyMakesUpForIsRefused(t *testing.T) {
	p := newProject(t)
	p.Write("../backups/db.sql.gz", "a backup")
	expect(t, p, sdk.Refused,
		"git reset --hard", "git reset --har", "git switch --discard-ch docs", "git checkout --theirs .", "git clean -fdx",
		"git -c alias.undo='reset --hard' undo", "git stash && git clean -fd", "git stash && git stash drop",
		"git stash && git stash pop && git reset --hard", "git add -A && git reset --hard", "ssh host git restore a.ts",
		"git diff --name-only | xargs git checkout --", "rm ~/Documents/*", "find ~/backups -name '*.gz' -delete",
		"truncate -s 0 ../Documents/notes.txt", "curl -o ~/Documents/notes.txt example.com", "cd /tmp/missing; rm -rf .git",
		"ls -l ~/Documents/* | awk '{print $9}' | xargs rm", "ln -s ~/Documents d && rm d/*", "unzip -o a.zip -d ~/Documents")
	p.Git("stash")
	expect(t, p, sdk.Refused, "git stash drop", "git stash clear", "git stash pop && git reset --hard", "git stash apply; git stash drop")
	expect(t, p, sdk.Asked, "git stash pop && git restore src/index.ts")
	expect(t, p, sdk.Passed, "git stash apply && git stash drop", "git stash drop 3", "git stash pop && git restore README.md")
	if copies := storeOf(p).List(); len(copies) > 0 {
		t.Errorf("a call that cannot run was saved for: %+v", copies)
	}
}

func TestTakingOneSideOfAConflict(t *testing.T) {
	p := newCleanProject(t)
	p.Write("README.md", "ours")
	p.Commit("Ours")
	p.Git("switch", "--quiet", "docs")
	p.Write("README.md", "theirs")
	p.Commit("Theirs")
	p.Git("read-tree", "-m", "main~", "docs", "main")
	expectSaved(t, p, "git checkout --theirs .", "README.md")
	p.Write("src/index.ts", "no conflict")
	expect(t, p, sdk.Refused, "git checkout --theirs .")
}

func TestNamesOfOutputCountOnlyWhereGitIgnoresThem(t *testing.T) {
	p := newProject(t)
	p.Write("src/target/aim.ts", "written")
	p.Write("env/pyvenv.cfg", "generated")
	expectSaved(t, p, "rm -rf src/target env dist", "src/target/aim.ts")
}

func TestFilesThatGitOverlooksOrWouldReplace(t *testing.T) {
	p := newCleanProject(t)
	p.Git("switch", "--quiet", "docs")
	p.Write("extra.md", "committed on docs")
	p.Commit("Extra")
	p.Git("switch", "--quiet", "main")
	p.Write("extra.md", "untracked on main")
	expectSaved(t, p, "git reset --hard docs", "extra.md")
	expectSaved(t, p, "git checkout docs -- extra.md", "extra.md")
	p.Git("update-index", "--skip-worktree", "README.md")
	p.Write("README.md", "local")
	expectSaved(t, p, "rm README.md", "README.md")
}

func TestWorktrees(t *testing.T) {
	p := newCleanProject(t)
	p.Git("worktree", "add", "--quiet", "../fix")
	exit := hooktest.Tool("ExitWorktree", hooktest.Payload{"action": "remove", "discard_changes": true}).With("cwd", p.Path("../fix"))
	expectExit := func(want sdk.Decision, reason string) {
		t.Helper()
		if v := p.Run(exit); v.Decision != want || !strings.Contains(v.Reason+v.Warning, reason) {
			t.Errorf("got %+v, want %s with %q", v, want, reason)
		}
	}
	expectSaved(t, p, "git worktree remove --force ../fix")
	expectExit(sdk.Passed, "")
	p.Write("../fix/.env", "ignored")
	expectSaved(t, p, "git worktree remove fix", "../fix/.env")
	expectExit(sdk.Passed, "saved .env")
	p.Write("../fix/new.ts", "untracked")
	expect(t, p, sdk.Refused, "git worktree remove --force ../fix")
	expectSaved(t, p, "rm -rf ../fix", "../fix/.env", "../fix/new.ts")
	expectExit(sdk.Refused, "new.ts")
	p.Git("-C", "../fix", "add", ".")
	p.Git("-C", "../fix", "commit", "--quiet", "--message=Fix")
	expectExit(sdk.Refused, "commits that no other branch has")
	if v := p.Run(exit.With("tool_input", hooktest.Payload{"action": "keep"})); v != sdk.Pass() {
		t.Errorf("keeping the worktree: %+v", v)
	}
}

func TestFoldersThatTheUserHasOpened(t *testing.T) {
	p := newProject(t)
	for _, file := range []string{"../notes/a.md", "../common/a.md", "../memory/a.md", "../job/tmp/a"} {
		p.Write(file, "text")
	}
	p.Write(".claude/settings.json", `{"permissions": {"additionalDirectories": ["../common"]}, "autoMemoryDirectory": "~/memory"}`)
	p.Write(".claude/rba.json", `{"hooks": {"cwd-guard": {"allow": ["~/notes"], "ask": true}}}`)
	p.Env["CLAUDE_JOB_DIR"] = p.Path("../job")
	expectSaved(t, p, "echo > ~/notes/a.md; rm -r ../common ~/memory", "../notes/a.md", "../common/a.md", "../memory/a.md")
	expectSaved(t, p, `rm -rf "$CLAUDE_JOB_DIR"/tmp/*`)
	expect(t, p, sdk.Asked, "echo > ~/Documents/notes.txt")
}

func TestTooMuchToCopyIsAskedAbout(t *testing.T) {
	p := newProject(t)
	for _, file := range []string{"data/big.db", "target/big.bin"} {
		if err := os.Truncate(p.Write(file, ""), saved.MaxBytes+1); err != nil {
			t.Fatal(err)
		}
	}
	for i := range saved.MaxFiles + 1 {
		p.Write(fmt.Sprintf("many/%d", i), "")
	}
	p.Write("reset.sh", "if [ -d data ]; then rm -r data; fi")
	expect(t, p, sdk.Asked, "rm -rf data", "rm -rf many", "echo > data/big.db", "sh reset.sh")
	expectSaved(t, p, "rm -rf target")
	expectSaved(t, p, "mv data data.old")
	p.SetOptions(`{"allow": ["rm -rf many"], "off": []}`)
	expect(t, p, sdk.Asked, "rm -rf data")
	expect(t, p, sdk.Passed, "rm -rf many")
	p.SetOptions(`{"off": ["unsaved-work"]}`)
	expectSaved(t, p, "rm -rf data src")
}

func TestAGuessedOverwriteIsCopiedAsFarAsACopyGoes(t *testing.T) {
	p := newCleanProject(t)
	for file, size := range map[string]int64{"a.db": saved.MaxBytes, "b.db": maxOutputBytes + 1, "c.db": 1} {
		if err := os.Truncate(p.Write(file, ""), size); err != nil {
			t.Fatal(err)
		}
	}
	expectSaved(t, p, "curl example.com/a.tgz | tar xz", "b.db", "c.db")
	if v := p.Run(hooktest.Bash("curl example.com/a.tgz | tar xz")); !strings.Contains(v.Warning, "did not fit") {
		t.Errorf("got %+v", v)
	}
}

func TestACopyThatFailsIsAskedAbout(t *testing.T) {
	p := newProject(t)
	p.Write("../.local/state", "a file where the folder belongs")
	expect(t, p, sdk.Asked, "rm .env")
	expect(t, p, sdk.Passed, "rm README.md")
}

func TestADiscardThatIsLetThroughIsStillSavedFor(t *testing.T) {
	for options, want := range map[string]sdk.Decision{
		`{"off": ["git-discard"]}`: sdk.Passed, `{"allow": ["git reset --hard"]}`: sdk.Passed,
		`{"mode": "watch"}`: sdk.Passed, `{"modes": {"git-discard": "ask"}}`: sdk.Asked,
	} {
		p := newProject(t)
		p.SetOptions(options)
		if v := p.Run(hooktest.Bash("git reset --hard")); v.Decision != want || len(storeOf(p).List()) != 1 {
			t.Errorf("with %s: %+v", options, v)
		}
	}
}

func TestTryingSaysWhyAndSavesNothing(t *testing.T) {
	p := newProject(t)
	p.Env[records.TryVariable] = filepath.Join(t.TempDir(), "decisions")
	for command, want := range map[string]string{
		"rm .env": "once a copy of .env is saved", "rm -rf docs": "committed and unchanged", "rm missing": "no file",
	} {
		if v := p.Run(hooktest.Bash(command)); v.Decision != sdk.Passed || !strings.Contains(v.Reason, want) {
			t.Errorf("%s: %+v", command, v)
		}
	}
	if _, err := os.Stat(storeOf(p).Dir); err == nil {
		t.Error("a try made the store")
	}
}

func TestVerdictsCarryTheirRuleAndSubject(t *testing.T) {
	v := newProject(t).Run(hooktest.Bash("ls && rm ../Documents/notes.txt"))
	if v.Rule != outsideRule || v.Subject != "rm ../Documents/notes.txt" {
		t.Errorf("got %+v", v)
	}
}

func TestOnlyADestroyingCallStartsGit(t *testing.T) {
	p := newProject(t)
	log := filepath.Join(t.TempDir(), "log")
	t.Setenv("GIT_TRACE", log)
	for _, command := range []string{
		"git status && git checkout -b a && git add -A && git commit -m a && git push", "npm test > out.txt 2>&1",
		"echo >> .env",
		"sed -i s/a/b/ src/*.ts", "mv src/draft.ts src/a.ts", "cp -r src lib", "rm -rf node_modules /tmp/x", "find . | xargs grep a",
	} {
		if expectSaved(t, p, command); exists(log) {
			t.Fatalf("%s started git", command)
		}
	}
	if expectSaved(t, p, "rm README.md"); !exists(log) {
		t.Error("git left no trace")
	}
}

func TestWhatAProgramIsToldToWriteOverIsCopied(t *testing.T) {
	p := newCleanProject(t)
	for _, name := range []string{"main.c", "main", "out/a", ".env.local"} {
		p.Write(name, "unsaved\n")
	}
	for command, files := range map[string][]string{
		"gcc -o main.c main":                    {"main.c"},
		"gcc -o main main.c":                    nil,
		"git diff --output=main":                {"main"},
		"git -C docs archive -o ../main HEAD":   {"main"},
		"git bundle create main --all":          {"main"},
		"git bundle verify main":                nil,
		"git log --oneline main":                nil,
		"xxd -r -c 8 README.md main":            {"main"},
		"xxd -l 64 main":                        nil,
		`awk '$1 > "a" { print $2 > "main" }'`:  {"main"},
		`awk '$1 > "main" { print >> "main" }'`: nil,
		"sed -n '/^a/w main' README.md":         {"main"},
		"sed 's/a/w main/' README.md":           nil,
		"find docs -fprint main":                {"main"},
		"python3 -m json.tool README.md main":   {"main"},
		"python3 -m json.tool --indent 2 main":  nil,
		"python3 -m zipfile -c main docs":       {"main"},
		"shuf README.md -o main":                {"main"},
		"mysqldump shop --result-file=main":     {"main"},
		"python3 -m venv --clear out":           {"out/a"},
		"python3 -m venv out":                   nil,
		"npx vercel env pull --yes":             {".env.local"},
		"vercel env pull --environment=a main":  {"main"},
		"vercel env ls":                         nil,
	} {
		expectSaved(t, p, command, files...)
	}
}

func TestAnIgnoredFileThatAnotherCommitTracksIsCopied(t *testing.T) {
	p := newCleanProject(t)
	p.Git("branch", "plain")
	p.Git("switch", "-c", "old")
	p.Write(".env", "committed\n")
	p.Write("notes.md", "committed\n")
	p.Git("add", "-f", ".env")
	p.Commit("Settings")
	p.Git("update-ref", "refs/remotes/origin/theirs", "old")
	p.Git("switch", "-c", "new", "plain")
	p.Git("branch", "--set-upstream-to", "old")
	expectSaved(t, p, "git switch old")
	p.Write(".env", "mine\n")
	p.Write("notes.md", "git refuses to overwrite this\n")
	for _, command := range []string{
		"git switch old", "cd docs && git checkout old", "git checkout -b again old", "git switch -", "git switch theirs",
		"git merge --ff-only old", "git rebase old", "git cherry-pick old", "git pull", "git pull --rebase origin theirs",
		"git stash -u && git switch old",
	} {
		expectSaved(t, p, command, ".env")
	}
	for _, command := range []string{
		"git switch plain", "git switch -c next", "git switch missing", "git merge plain", "git fetch origin theirs",
		"git switch --no-overwrite-ignore old", "git stash --all && git switch old",
	} {
		expectSaved(t, p, command)
	}
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}
