package options

import (
	"encoding/json"
	"strings"
	"testing"

	commandguard "github.com/rba/rba/hooks/command-guard"
	houserules "github.com/rba/rba/hooks/house-rules"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/hooktest"
)

// A patternCase is a pattern and what its author meant it to stop. With a flaw, which is a part of
// the message, it must not stop that. Without, it must.
type patternCase struct{ pattern, meant, flaw string }

func holdToTheHook(t *testing.T, format Format, cases []patternCase, stops func(c patternCase) bool) {
	t.Helper()
	for _, c := range cases {
		said := ""
		if flaw := format.Check(c.pattern); flaw != nil {
			said = flaw.Fact + ": " + flaw.Hint
		}
		if (said == "") != (c.flaw == "") || !strings.Contains(said, c.flaw) {
			t.Errorf("%s %s: said %q, want %q", format, c.pattern, said, c.flaw)
		}
		if stops != nil && stops(c) != (c.flaw == "") {
			t.Errorf("%s %s: the hook disagrees on %s", format, c.pattern, c.meant)
		}
	}
}

func refuses(p *hooktest.Project, options any, call hooktest.Payload) bool {
	text, _ := json.Marshal(options)
	p.SetOptions(string(text))
	v := p.Run(call)
	return v.Decision == sdk.Refused && (v.Rule == "rule" || v.Rule == "deny")
}

func houseRule(kind, pattern string) any {
	return map[string]any{"rules": []any{map[string]any{"name": "rule", kind: []string{pattern}}}}
}

func TestCommandPatterns(t *testing.T) {
	const apply, push = "kubectl apply -f a.yml", "git push origin --force"
	rules, guard := hooktest.New(t, "house-rules", houserules.Hook), hooktest.New(t, "command-guard", commandguard.Hook)
	cases := []patternCase{
		{"Bash(kubectl apply:*)", apply, `write "kubectl apply"`},
		{"Bash(kubectl apply *)", apply, `write "kubectl apply"`},
		{"kubectl apply:*", apply, `write "kubectl apply"`},
		{"kubectl:*", apply, `write "kubectl"`},
		{"gh pr merge:*", "gh pr merge 1", "permission rule"},
		{"git push --force:*", push, "permission rule"},
		{"kubectl.*apply", apply, "regular expression"},
		{"kubectl .* apply", "kubectl -n a apply", "regular expression"},
		{"kubectl apply.*", apply, "regular expression"},
		{"kubectl.*", apply, "regular expression"},
		{".*kubectl apply", apply, "regular expression"},
		{"^kubectl apply", apply, "regular expression"},
		{"kubectl apply$", "kubectl apply", "regular expression"},
		{"/kubectl apply/", apply, "regular expression"},
		{`kubectl\s+apply`, apply, "regular expression"},
		{`\bkubectl apply\b`, apply, "regular expression"},
		{"kubectl (apply|delete)", apply, "regular expression"},
		{"git push.*--force", push, "regular expression"},
		{"git push .+", push, "regular expression"},
		{"rm -[a-z]*f", "rm -rf x", "regular expression"},
		{`cat \.env`, "cat .env", "regular expression"},
		{"kubectl apply|delete", apply, "alternatives"},
		{"kubectl {apply,delete}", apply, "alternatives"},
		{"npm install, yarn", "npm install", "alternatives"},
		{"curl * | sh", "curl x | sh", "operator"},
		{"curl|sh", "curl x|sh", "operator"},
		{"cd infra && terraform apply", "cd infra && terraform apply", "operator"},
		{"make; make install", "make; make install", "operator"},
		{"make ; ls", "make ; ls", "operator"},
		{"echo * > .env", "echo x > .env", "operator"},
		{"make 2>/dev/null", "make 2>/dev/null", "operator"},
		{`psql -c "DROP TABLE"`, `psql -c "DROP TABLE"`, "quotes"},
		{`'terraform apply'`, "terraform apply", "quotes"},
		{`deploy --env="prod"`, `deploy --env="prod"`, "quotes"},
		{`.\deploy.ps1`, "./deploy.ps1", "backslash"},
		{`rm my\ file`, `rm my\ file`, "backslash"},
		{"!pnpm install", "npm install", "negates nothing"},
		{"rm -rf $HOME", "rm -rf $HOME", "write ~"},
		{"RAILS_ENV=production rails console", "RAILS_ENV=production rails console", `write "rails console"`},
		{"--no-verify", "git commit --no-verify", `"* --no-verify"`},
		{"npm.cmd install", "npm.cmd install", `write "npm install"`},
		{"pip? install", "pip3 install x", "not *"},

		{"kubectl apply", apply, ""},
		{" kubectl  apply * ", apply, ""},
		{"kubectl", apply, ""},
		{"/usr/bin/kubectl apply", apply, ""},
		{"./deploy.sh", "./deploy.sh prod", ""},
		{"deploy.*", "./deploy.sh", ""},
		{"mkfs.*", "mkfs.ext4 x.img", ""},
		{"python3.* -m pip", "python3.12 -m pip list", ""},
		{"* --no-verify", "git commit --no-verify", ""},
		{"git push --force*", "git push --force-with-lease", ""},
		{"git push * +*", "git push origin +topic", ""},
		{"git push origin :*", "git push origin :topic", ""},
		{"git push origin HEAD:*", "git push origin HEAD:topic", ""},
		{"git reset HEAD^", "git reset HEAD^", ""},
		{"git stash drop stash@{0}", "git stash drop stash@{0}", ""},
		{"git add .", "git add .", ""},
		{"npm run db:*", "npm run db:reset", ""},
		{"pnpm deploy:*", "pnpm deploy:prod", ""},
		{"rails db:*", "rails db:migrate", ""},
		{"php artisan migrate:*", "php artisan migrate:status", ""},
		{"docker pull node:*", "docker pull node:20", ""},
		{"npm install @acme/*", "npm install @acme/ui", ""},
		{"npm install react@^18", "npm install react@^18", ""},
		{"pip install requests[socks]", "pip install 'requests[socks]'", ""},
		{"pip install django>=5", "pip install 'django>=5'", ""},
		{"cat .env.*", "cat .env.local", ""},
		{"cat config.*.json", "cat config.prod.json", ""},
		{"ls .*", "ls .git", ""},
		{"ls ~/notes", "ls ~/notes", ""},
		{"ls ../other", "ls ../other", ""},
		{"psql *DROP*TABLE*", `psql -c "DROP TABLE t"`, ""},
		{"psql *COMMIT;", `psql -c "COMMIT;"`, ""},
		{"find -exec touch {} ;", `find . -exec touch {} \;`, ""},
		{"helm --set env=prod", "helm upgrade --set env=prod", ""},
		{"kubectl get pods,secrets", "kubectl get pods,secrets", ""},
		{"curl https://*.acme.test/*?a=1&b=2", "curl 'https://x.acme.test/y?a=1&b=2'", ""},
		{"aws s3 rm s3://prod-*", "aws s3 rm s3://prod-data/x", ""},
		{"chmod +x", "chmod +x a", ""},
		{"g++ -O0", "g++ -O0 a.cc", ""},
		{"sudo", "sudo ls", ""},
		{"sudo apt install", "sudo apt install x", ""},
		{"go test ./...", "go test ./...", ""},
		{`type C:\data\backup`, `type 'C:\data\backup'`, ""},
	}
	holdToTheHook(t, CommandPattern, cases, func(c patternCase) bool {
		return refuses(rules, houseRule("run", c.pattern), hooktest.Bash(c.meant))
	})
	holdToTheHook(t, CommandPattern, cases, func(c patternCase) bool {
		return refuses(guard, map[string]any{"deny": []any{map[string]string{"pattern": c.pattern}}}, hooktest.Bash(c.meant))
	})
}

func TestGlobs(t *testing.T) {
	const file = "src/gen/a.ts"
	p := hooktest.New(t, "house-rules", houserules.Hook)
	holdToTheHook(t, PathGlob, []patternCase{
		{"Edit(src/**)", file, `write "src/**"`},
		{"Read(./.env)", ".env", `write ".env"`},
		{"!src/gen/**", "src/a.ts", "negates nothing"},
		{"^src/.*$", file, "regular expression"},
		{`.*\.ts`, file, "regular expression"},
		{"src/.+", file, "regular expression"},
		{"**/.*.ts", file, "regular expression"},
		{"(src|lib)/**", file, "regular expression"},
		{"**/*.@(ts|tsx)", file, "extended globs"},
		{"src/gen/!(index).ts", file, "extended globs"},
		{`src\gen\**`, file, "backslash"},
		{`src\*`, "src/a.ts", "backslash"},
		{"../common/**", "../common/a.ts", ".."},
		{"src/../lib/**", "lib/a.ts", ".."},
		{".", file, `"**"`},
		{"/etc/**", "/etc/hosts", "absolute"},
		{"C:/work/**", file, "absolute"},
		{"$CLAUDE_PROJECT_DIR/src/**", file, `write "src/**"`},
		{"${HOME}/.aws/**", "../.aws/config", `write "~/.aws/**"`},
		{"*.ts,*.js", "a.ts", "several"},
		{"*.ts *.js", "a.ts", "several"},
		{"src/**, lib/**", "lib/a.ts", "several"},
		{"src/** ", file, "space"},
		{"**/*.{js, ts}", file, "space"},
		{"**.ts", file, `write "**/*.ts"`},
		{"*.ts", file, `write "**/*.ts"`},
		{"*.{ts,tsx}", file, "top folder"},
		{"src//gen/**", file, "single slashes"},
		{"src/{gen", file, "not a valid glob"},
		{"src/[gen", file, "not a valid glob"},

		{"**", file, ""},
		{"src", file, ""},
		{"./*.ts", "a.ts", ""},
		{"src/", file, ""},
		{"./src/**", file, ""},
		{"/src/**", file, ""},
		{"**/*.{ts,tsx}", file, ""},
		{"{src,lib}/**", file, ""},
		{"{*.ts,*.js}", "a.ts", ""},
		{"src/gen/?.ts", file, ""},
		{"src/gen/[a-c].ts", file, ""},
		{"src/gen/[!b].ts", file, ""},
		{"~/.aws/**", "../.aws/config", ""},
		{".env.*", ".env.local", ""},
		{"**/.*", "src/.hidden", ""},
		{".github/**", ".github/ci.yml", ""},
		{"app/(auth)/**", "app/(auth)/page.tsx", ""},
		{"app/@modal/(.)photo/**", "app/@modal/(.)photo/page.tsx", ""},
		{`app/\[id\]/**`, "app/[id]/page.tsx", ""},
		{`app/\[...slug\]/**`, "app/[...slug]/page.tsx", ""},
		{"routes/$id.tsx", "routes/$id.tsx", ""},
		{"routes/+page.svelte", "routes/+page.svelte", ""},
		{"My Documents/**", "My Documents/a.md", ""},
		{"**/*.c++", "a.c++", ""},
		{"~$*.docx", "~$a.docx", ""},
		{"home/**", "home/a.ts", ""},
		{"docs/v1..v2.md", "docs/v1..v2.md", ""},
		{"Reader(1).md", "Reader(1).md", ""},
		{"**/*~", "src/a.ts~", ""},
	}, func(c patternCase) bool {
		return refuses(p, houseRule("change", c.pattern), hooktest.Tool("Write", sdk.ToolInput{FilePath: p.Path(c.meant)}))
	})
	holdToTheHook(t, ProjectGlob, []patternCase{{"~/notes/**", "", "outside the project"}, {"src/**", "", ""}}, nil)
	holdToTheHook(t, NameGlob, []patternCase{{"Read(.env)", "", "permission"}, {"/etc/app/*.conf", "", ""}}, nil)
	holdToTheHook(t, PlainPath, []patternCase{
		{"../lib/**", "", `write "../lib"`}, {"$HOME/notes", "", `write "~/notes"`}, {"../lib", "", ""}, {`C:\notes`, "", ""},
	}, nil)
}

func TestBranchPatterns(t *testing.T) {
	p := hooktest.New(t, "house-rules", houserules.Hook)
	p.Commit("Start")
	holdToTheHook(t, BranchPattern, []patternCase{
		{"origin/main", "main", `write "main"`},
		{"upstream/master", "master", `write "master"`},
		{"refs/heads/main", "refs/heads/main", `write "main"`},
		{"refs/remotes/origin/release/*", "release/1", `write "release/*"`},
		{"refs/tags/*", "refs/tags/v1", "tag"},
		{"HEAD", "HEAD", "no branch"},
		{"HEAD:main", "HEAD:main", `"main"`},
		{"^main$", "main", "regular expression"},
		{"release/.*", "release/1", "regular expression"},
		{"release-.*", "release-1", "regular expression"},
		{"v[0-9]*", "v1", "regular expression"},
		{"(main|master)", "main", "regular expression"},
		{"main|master", "main", "several"},
		{"{main,master}", "main", "several"},
		{"origin main", "main", "several"},
		{"!feature/*", "main", "negates nothing"},
		{"release/", "release/1", `write "release/*"`},
		{"v?", "v1", "only wildcard"},

		{"main", "main", ""},
		{"*", "topic", ""},
		{"release/*", "release/1/2", ""},
		{"release/**", "release/1", ""},
		{"*-stable", "7-stable", ""},
		{"v1.*", "v1.2", ""},
		{"*.x", "2.x", ""},
		{"gh-pages", "gh-pages", ""},
		{"origin-sync", "origin-sync", ""},
		{"original/*", "original/a", ""},
		{"upstream/latest", "upstream/latest", ""},
		{"team/origin/*", "team/origin/a", ""},
		{"refs-cleanup", "refs-cleanup", ""},
		{"HEADS-UP", "HEADS-UP", ""},
		{"fix/#12", "fix/#12", ""},
		{"c++", "c++", ""},
		{"user@team/*", "user@team/a", ""},
		{"größe", "größe", ""},
	}, func(c patternCase) bool {
		return refuses(p, houseRule("push", c.pattern), hooktest.Bash("git push origin '"+c.meant+"'"))
	})
}

func TestCommandsToRun(t *testing.T) {
	holdToTheHook(t, FileCommand, []patternCase{
		{"prettier --write {file}", "", "placeholder"},
		{"gofmt -w {}", "", "placeholder"},
		{`ruff check "$FILE"`, "", "placeholder"},
		{"eslint $CLAUDE_FILE_PATHS", "", "placeholder"},
		{"ruff format && ruff check", "", "only the last"},
		{"ruff check || true", "", "only the last"},
		{"ruff check 'a", "", "sh can read"},
		{"ruff check --fix", "", ""},
		{"cd web && pnpm exec eslint --fix", "", ""},
		{". .venv/bin/activate && mypy", "", ""},
		{`ruff format "$1" && ruff check`, "", ""},
		{"NO_COLOR=1 $(go env GOPATH)/bin/lint --out=$FILE_FORMAT", "", ""},
		{"! grep -Hn TODO", "", ""},
	}, nil)
	holdToTheHook(t, ShellCommand, []patternCase{
		{"pnpm test &&", "", "sh can read"}, {"pnpm lint && pnpm test", "", ""},
	}, nil)
}

func FuzzCheck(f *testing.F) {
	f.Add("Bash(kubectl apply:*)")
	f.Fuzz(func(t *testing.T, text string) {
		for _, format := range []Format{CommandPattern, ProjectGlob, PlainPath, BranchPattern, FileCommand} {
			if flaw := format.Check(text); flaw != nil && (flaw.Fact == "" || flaw.Hint == "") {
				t.Errorf("%s %q: %+v", format, text, flaw)
			}
		}
	})
}
