package houserules

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/hooktest"
)

const policy = `"rules": [
	{"name": "use-pnpm", "run": ["npm install", "npm ci", "yarn"], "say": "Use pnpm."},
	{"name": "no-deploy", "run": ["kubectl apply", "aws s3 rm", "make deploy", "pip install requests", "cargo publish"]},
	{"name": "flags", "run": ["git commit --no-verify", "rm -rf *.db", "pnpm add -g",
		"helm --kube-context=prod", "rmdir ~/x"]},
	{"name": "generated", "change": ["**/*.gen.ts", "pnpm-lock.yaml"], "say": "Run pnpm codegen."},
	{"name": "applied", "change": ["db/migrations/**"], "existing": true},
	{"name": "exports", "read": ["exports/**", "~/.private"], "verdict": "ask"},
	{"name": "protected", "push": ["main", "release/*"], "commit": ["main"]}]`

func newProject(t *testing.T) *hooktest.Project {
	p := hooktest.New(t, "house-rules", Hook)
	p.SetOptions("{" + policy + "}")
	for _, name := range []string{"README.md", "pnpm-lock.yaml", "src/api.gen.ts", "src/app.ts", "docs/a.md",
		"db/migrations/001.sql", "db/seed.sql", "exports/users.csv", "../.private/key", "../other/x.gen.ts"} {
		p.Write(name, "text\n")
	}
	p.Write(".gitignore", "node_modules\ndist\n")
	if err := os.Symlink("src/api.gen.ts", p.Path("alias.ts")); err != nil {
		t.Skip(err)
	}
	p.Commit("Start")
	p.Git("branch", "feature")
	p.Write("node_modules/x/y.gen.ts", "")
	p.Write("dist/api.gen.ts", "")
	return p
}

// outcome is "passed", or the decision and its rule.
func outcome(v sdk.Verdict) string { return strings.TrimSpace(v.Decision.String() + " " + v.Rule) }

func check(t *testing.T, p *hooktest.Project, cases map[string][]string) {
	t.Helper()
	for want, lines := range cases {
		for _, line := range lines {
			if v := p.Run(hooktest.Bash(line)); outcome(v) != want {
				t.Errorf("%s\n\t%s, want %s: %s", line, outcome(v), want, v.Reason)
			}
		}
	}
}

func TestCommandRules(t *testing.T) {
	check(t, newProject(t), map[string][]string{
		"refused use-pnpm": {
			"npm install", "npm i -D vitest", "npm add x", "cd web && npm ci", "npm --prefix web install", "yarn", "yarn add x",
			"sudo /usr/bin/npm install -g x", "CI=1 timeout 60 npm ci", `bash -c "npm install"`, "npm -s install",
			"x=$(npm install)", "ls | xargs -n1 npm install", "npx yarn install", "npm.cmd install", "test -d x || npm ci",
		},
		"refused no-deploy": {
			"kubectl -n prod apply -f x.yaml", "aws --profile prod s3 rm s3://b/k", "make build deploy",
			"cargo +nightly publish",
			"python3 -m pip install flask requests==2.0", "pip3 install requests", "ssh host kubectl apply -f x",
		},
		"refused flags": {
			"git switch feature && git commit -m x --no-verify", "git switch feature && git commit --no-verif", "rm -fr a b.db",
			"rm -r -f ./b.db", "pnpm add x -g", "helm list --kube-context=prod", "helm --kube-context prod list",
			"rmdir $HOME/x",
		},
		"passed": {
			"pnpm install", "npm run install", "npm -s run install", "npm uninstall x", "npm view install", "npm test",
			"echo npm install", "grep -n 'npm install' README.md", "which yarn", "cat yarn.lock", "command -v yarn",
			"cat >notes.md <<'EOF'\nnpm install\nEOF", "# npm install\nls", "npm install --help", "yarn-deduplicate",
			`git switch feature && git commit -m "Drop npm install and --no-verify"`, "kubectl get apply",
			"kubectl -n apply get pods",
			"aws s3 ls", "make deploy-docs", "pip install requests-mock", "cargo search publish", "rm -f b.db", "rm -rf b.txt",
			"pnpm add x", "helm --kube-context=dev list", "helm list",
		},
	})
}

func TestACommandIsKnownInItsOtherForms(t *testing.T) {
	p := newProject(t)
	p.SetOptions(`{"except": {"r": ["uv run *"]}, "rules": [{"name": "r", "run": [
		"./scripts/deploy.sh", "manage.py migrate", "./gradlew publish", "docker compose down -v", "docker-compose push",
		"git commit --no-verify", "rm -rf", "kubectl delete --namespace=prod", "gh pr merge", "npm run release",
		"aws ec2 --region us-east-1", "make deploy", "yarn", "pytest", "pip install"]}]}`)
	check(t, p, map[string][]string{
		"refused r": {
			"bash scripts/deploy.sh prod", "cd scripts && sh -x deploy.sh", ". scripts/deploy.sh", "cd scripts && ./deploy.sh",
			`"$ROOT"/deploy.sh`, "python3 manage.py migrate", "cd android && ./gradlew clean publish",
			"docker compose -f dev.yml down --volumes", "docker-compose down -v", "docker compose push",
			"git commit -nm x", "rm --recursive --force x", "rm -Rf x", "kubectl -n prod delete pod x",
			"gh pr merge 12", "gh pr -R a/b merge", "npm run -w web release", "npm run-script release",
			"aws ec2 run-instances --region us-east-1", "make -C web deploy", "nvm exec 20 yarn", "yarnpkg add x",
			"pytest -q", "uv run ruff check && pytest",
		},
		"passed": {
			"./tools/deploy.sh", "bash tools/deploy.sh", "bash -n scripts/deploy.sh", "cat scripts/deploy.sh",
			"python3 manage.py showmigrations", "./gradlew build -x publish", "docker compose down",
			"docker compose logs -v down", "git commit -m --no-verify", "git log -n 3 --grep commit", "rm -r x",
			"kubectl -n dev delete pod x", "gh pr list --search merge", "gh pr comment 12 --body merge",
			"npm run test -- release", "make -C deploy test", "yarn --version", "uv run pytest -q", "uv pip install x",
		},
	})
}

func TestPathRules(t *testing.T) {
	p := newProject(t)
	p.Write("src/api.gen.ts", "changed\n")
	check(t, p, map[string][]string{
		"refused generated": {
			"sed -i s/a/b/ src/api.gen.ts", "echo x >> pnpm-lock.yaml", "cd src && rm api.gen.ts", "rm -rf src", "rm src/*.ts",
			"mv src/api.gen.ts /tmp", "cp README.md src/new.gen.ts", "echo x | tee src/../pnpm-lock.yaml", "echo x > alias.ts",
			"find . -name '*.ts' -delete", `python3 -c "open('pnpm-lock.yaml','w')"`, "git rm pnpm-lock.yaml",
			"perl -pi -e s/a/b/ src/*",
			"git checkout feature -- src/api.gen.ts", "for f in src/*.ts; do sed -i s/a/b/ $f; done",
			"truncate -s0 pnpm-lock.yaml",
			"npx prettier --write src/api.gen.ts", "cd src && pnpm exec eslint --fix app.ts api.gen.ts",
			"black pnpm-lock.yaml", "ruff format pnpm-lock.yaml", "gofmt -l -w src/api.gen.ts",
		},
		"refused applied": {
			"echo x > db/migrations/001.sql", "rm -r db", "rm -r db/migrations", "sed -i s/a/b/ db/migrations/*.sql",
			"mv db/migrations/001.sql db/migrations/002.sql",
		},
		"asked exports": {
			"cat exports/users.csv", "head exports/*", "grep -rn alice .", "cp -r exports /tmp/x", "wc -l < exports/users.csv",
			"cd exports && sort users.csv", "tar czf /tmp/all.tgz .", "mv exports/users.csv u.csv", "cat ~/.private/key",
			`python3 -c "print(open('exports/users.csv').read())"`,
		},
		"passed": {
			"cat src/api.gen.ts", "sed s/a/b/ src/api.gen.ts", "sed -i s/a/b/ src/app.ts", "rm -rf docs",
			"rm -rf node_modules dist",
			"npx prettier --check src/api.gen.ts", "prettier --write .", "prettier -w src/*.ts", "eslint src/api.gen.ts",
			"black --check pnpm-lock.yaml", "ruff check pnpm-lock.yaml", "prettier -w --config pnpm-lock.yaml src/app.ts",
			"cp src/api.gen.ts /tmp/api.gen.ts", "echo x > docs/pnpm-lock.yaml", "find . -name '*.md' -delete",
			"git stash", "git add -A",
			"echo x > db/migrations/002.sql", "mkdir -p db/migrations", "rm db/seed.sql", "cat db/migrations/001.sql",
			"pnpm codegen",
			"ls exports", "grep -rn alice src", "grep -rn alice --include='*.ts' .", "rg -t ts alice",
			"grep -rl alice .", "echo exports/users.csv",
			"cat README.md", `cat "$FILE"`, "rm -rf ../other", "echo x > exports/new.csv",
		},
	})
}

func TestPathRulesHoldForTheFileTools(t *testing.T) {
	p := newProject(t)
	file := func(tool, name string) hooktest.Payload {
		return hooktest.Tool(tool, sdk.ToolInput{FilePath: p.Path(name)})
	}
	grep := func(name string) hooktest.Payload {
		return hooktest.Tool("Grep", hooktest.Payload{"pattern": "a", "path": p.Path(name), "output_mode": "content"})
	}
	for _, step := range []struct {
		call hooktest.Payload
		want string
	}{
		{file("Edit", "src/api.gen.ts"), "refused generated"},
		{file("Write", "src/new.gen.ts"), "refused generated"},
		{file("Read", "src/api.gen.ts"), "passed"},
		{file("Read", "exports/users.csv"), "asked exports"},
		{grep("exports"), "asked exports"},
		{grep("src"), "passed"},
		{file("Edit", "db/migrations/001.sql"), "refused applied"},
		{file("Write", "db/migrations/002.sql"), "passed"},
	} {
		if got := outcome(p.Run(step.call)); got != step.want {
			t.Errorf("%v: %s, want %s", step.call, got, step.want)
		}
	}
	p.Write("db/migrations/002.sql", "new\n")
	edit := file("Edit", "db/migrations/002.sql")
	now, later := outcome(p.Run(edit)), outcome(p.Run(edit.With("session_id", "next")))
	if now != "passed" || later != "refused applied" {
		t.Errorf("the added migration got %s, and in the next conversation %s", now, later)
	}
}

func TestBranchRules(t *testing.T) {
	p := newProject(t)
	p.Git("init", "--quiet", "--initial-branch=main", p.Path("../other"))
	check(t, p, map[string][]string{
		"refused protected": {
			"git push", "git push origin HEAD", "git push -u origin main", "git push origin feature:main", "git commit -am x",
			"git push origin HEAD:refs/heads/release/1/2", "git push --all", "git push origin :main", "git merge feature",
			"cd src && git push", `git push origin "$(git branch --show-current)"`,
			"git switch -c x; git switch main && git commit",
		},
		"passed": {
			"git push origin feature", "git push origin main:feature", "git push --tags", "git push --dry-run",
			"git pull", "git log main",
			"git switch -c fix && git commit -m x && git push -u origin HEAD", "git -C ../other commit -m x", "echo git push",
			"cd $(mktemp -d) && git init -b main && git commit -m x",
		},
	})
	p.Git("switch", "--quiet", "feature")
	check(t, p, map[string][]string{
		"refused protected": {"git push origin HEAD:main", "git checkout main && git merge feature", "git push origin +main"},
		"asked protected":   {`git push origin "$BRANCH"`},
		"passed": {
			"git push", "git push origin HEAD", `git commit -m "git push origin main"`, "git merge main",
			"git push origin maintenance",
			`git push origin "fix/$TOPIC"`,
		},
	})
}

func TestAGeneratedMigrationCanBeFilledIn(t *testing.T) {
	p := newProject(t)
	began := time.Now().Add(-time.Hour)
	transcript := p.Write("../session.jsonl", `{"type": "mode"}`+"\n"+`{"timestamp": "`+began.Format(time.RFC3339)+`"}`)
	p.Write("db/migrations/003.sql", "")
	if err := os.Chtimes(p.Write("db/migrations/002.sql", ""), began, began.Add(-time.Minute)); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"001": "refused applied", "002": "refused applied", "003": "passed"} {
		edit := hooktest.Tool("Edit", sdk.ToolInput{FilePath: p.Path("db/migrations/" + name + ".sql")})
		if got := outcome(p.Run(edit.With("transcript_path", transcript))); got != want {
			t.Errorf("%s: %s, want %s", name, got, want)
		}
	}
}

func TestExceptionsNameCommandsPathsAndBranches(t *testing.T) {
	p := newProject(t)
	p.SetOptions(`{"except": {"use-pnpm": ["npm install -g *"], "generated": ["src/*"], "protected": ["release/1"]}, ` +
		policy + "}")
	check(t, p, map[string][]string{
		"passed":            {"npm install -g pnpm", "rm src/api.gen.ts", "rm -r src", "git push origin release/1"},
		"refused use-pnpm":  {"npm install", "npm install -g pnpm && npm ci"},
		"refused generated": {"rm src/api.gen.ts pnpm-lock.yaml"},
		"refused protected": {"git push origin release/1 release/2"},
	})
	p.SetOptions(`{"except": {"generated": ["./pnpm-lock.yaml"], "applied": ["db/migrations/"]}, ` + policy + "}")
	check(t, p, map[string][]string{
		"passed":            {"rm pnpm-lock.yaml", "rm db/migrations/001.sql"},
		"refused generated": {"rm src/api.gen.ts"},
	})
	p.SetOptions(`{"except": {"*": ["*"]}, ` + policy + "}")
	p.ForUser = true
	check(t, p, map[string][]string{"refused use-pnpm": {"npm install -g pnpm"}, "refused generated": {"rm -r src"}})
}

func TestAWatchedRuleDoesNotHideAnother(t *testing.T) {
	p := newProject(t)
	p.SetOptions(`{"modes": {"use-pnpm": "watch"}, ` + policy + "}")
	check(t, p, map[string][]string{"passed": {"npm ci"}, "refused protected": {"npm ci && git push"}})
}

func TestWhatCannotBeReadIsNotWavedThrough(t *testing.T) {
	p := newProject(t)
	check(t, p, map[string][]string{"asked use-pnpm": {"npm install ((("}, "passed": {"ls ((("}})
	for _, patterns := range []string{`"change": ["src/[a"]`, `"changes": ["src"]`} {
		p.SetOptions(`{"rules": [{"name": "bad", ` + patterns + `}]}`)
		if v := p.Run(hooktest.Bash("ls")); v.Decision != sdk.Failed || !strings.Contains(v.Reason, "rule bad") {
			t.Errorf("%s: got %+v", patterns, v)
		}
	}
}
