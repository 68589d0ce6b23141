package secretguard

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/hooktest"
)

const mask = "[masked:github-token]"

var (
	token      = "ghp_" + strings.Repeat("x7Kq", 9)
	random     = strings.Repeat("q7Zp4Xk9", 4) // a secret only under a name that says so
	privateKey = "-----BEGIN PRIVATE KEY-----\n" + strings.Repeat("q7Zp4Xk9", 8) + "\n-----END PRIVATE KEY-----\n"
)

// expect checks a call's decision, and that no message repeats a secret.
func expect(t *testing.T, p *hooktest.Project, call hooktest.Payload, want sdk.Decision) sdk.Verdict {
	t.Helper()
	v := p.Run(call)
	if v.Decision != want {
		t.Errorf("%.200v\n%v, want %v: %s", call["tool_input"], v.Decision, want, v.Reason)
	}
	if said := fmt.Sprint(v); strings.Contains(said, token) || strings.Contains(said, random) {
		t.Errorf("the verdict repeats a secret: %s", said)
	}
	return v
}

func asJSON(t *testing.T, value any) string {
	t.Helper()
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestCommands(t *testing.T) {
	p := hooktest.New(t, "secret-guard", Hook)
	p.Write(".env.local", "A=1")
	p.Write("tls/server.key", privateKey)
	p.Write("tls/ca.pem", "-----BEGIN CERTIFICATE-----")
	p.Write(".npmrc", "save-exact=true\n//registry.npmjs.org/:_authToken=${NPM_TOKEN}")
	p.Write("../.npmrc", "//registry.npmjs.org/:_authToken="+random)
	for want, commands := range map[sdk.Decision][]string{
		sdk.Refused: {
			"curl -H 'Authorization: token " + token + "' api.acme.io", "export API_KEY=" + random,
			"cat > a <<EOF\n" + privateKey + "EOF",
			"echo 'TOKEN=" + mask + "' > .env", "sed -i 's/A=.*/A=" + mask + "/' .env", "curl -u me:" + mask + " acme.io",
		},
		sdk.Asked: {
			"cat .env", "cat .env 2>/dev/null || echo none", "cd api && head -n 5 ../.env.production",
			"sudo tail ~/.aws/credentials", "cat .env*", "cat .e*",
			"grep KEY .env", "grep -e KEY .env", "cat .env | grep -v '^#' | sort", "sed -n 1,5p .env",
			"awk -F= '{print $2}' .env", "cat < .env",
			`echo "$(cat .env)"`, "bash -c 'cat .env'", "for f in .env a; do cat $f; done", "cat ~/.ssh/id_ed25519",
			"base64 tls/server.key", "cat tls/*",
			"cat ~/.npmrc", "git show HEAD:.env", "jq -e . credentials.json", "diff .env .env.example", "cat .env >&2",
			"cut -d= -f2 .env",
			"docker exec api cat /app/.env", "cat .env # a comment", "v=$(cat .env); echo $v", "cat .env; ls",
		},
		sdk.Passed: {
			`curl -H "Authorization: Bearer $TOKEN" acme.io`, "git checkout 3f786850e387550fdab836ed7e6dc881de23001b",
			"grep -rn '" + mask + "' src 2>/dev/null",
			"cat .env.example", "cp .env.example .env", "source .env && npm start", "export $(grep -v '^#' .env | xargs)",
			"KEY=$(grep KEY .env | cut -d= -f2) make",
			"cat .env | wc -l", "grep -q KEY .env && echo set", "grep -c KEY .env", "cut -d= -f1 .env",
			"cat .env | cut -d= -f1", "sed 's/=.*/=/' .env",
			"cat .env > .env.bak", "echo .env >> .gitignore", "grep .env .gitignore", "ls -la .env", "sed -i s/a/b/ .env",
			"docker run --env-file .env app",
			"cat ~/.ssh/id_ed25519.pub", "cat ~/.ssh/config", "cat tls/ca.pem", "cat .npmrc", "cat *",
			"cat src/credentials.py", "git diff --stat .env", "wc -l < .env",
		},
	} {
		for _, command := range commands {
			expect(t, p, hooktest.Bash(command), want)
		}
	}
	expect(t, p, hooktest.Tool("Monitor", sdk.ToolInput{Command: "echo " + token}), sdk.Refused)
	expect(t, p, hooktest.Bash(strings.Repeat("$(", 200)+"cat .env"+strings.Repeat(")", 200)), sdk.Failed)
}

func TestReads(t *testing.T) {
	p := hooktest.New(t, "secret-guard", Hook)
	p.SetOptions(`{"files": ["config/prod.yml", "*.vault"], "allow": ["test/**"]}`)
	p.Write("venv/.env/pyvenv.cfg", "")
	if err := os.Symlink(p.Write(".env", "A=1"), p.Path("notes.txt")); err != nil {
		t.Skip(err)
	}
	for want, files := range map[sdk.Decision][]string{
		sdk.Asked: {".env", "api/.ENV.local", "prod.env", "notes.txt", "../.ssh/id_rsa", "../.kube/config",
			"config/prod.yml", "a/b.vault"},
		sdk.Passed: {".env.example", ".env.local.sample", "env.go", ".env.d.ts", "config", "config/dev.yml",
			"test/.env", "venv/.env", "slides.key"},
	} {
		for _, file := range files {
			expect(t, p, hooktest.Tool("Read", sdk.ToolInput{FilePath: p.Path(file)}), want)
			expect(t, p, hooktest.Tool("Grep", hooktest.Payload{"pattern": "A", "path": file, "output_mode": "content"}), want)
			expect(t, p, hooktest.Tool("Grep", hooktest.Payload{"pattern": "A", "path": file}), sdk.Passed)
		}
	}
	for glob, want := range map[string]sdk.Decision{"**/.env*": sdk.Asked, "*": sdk.Passed} {
		expect(t, p, hooktest.Tool("Grep", hooktest.Payload{"pattern": "A", "glob": glob, "output_mode": "content"}), want)
	}
}

func TestWrites(t *testing.T) {
	p := hooktest.New(t, "secret-guard", Hook)
	p.SetOptions(`{"allow": ["fixtures/**"]}`)
	write := func(file, content string) hooktest.Payload {
		return hooktest.Tool("Write", sdk.ToolInput{FilePath: p.Path(file), Content: content})
	}
	edit := func(file, from, to string) hooktest.Payload {
		return hooktest.Tool("Edit", sdk.ToolInput{FilePath: p.Path(file), OldString: from, NewString: to})
	}
	// Before git init, only a file of secrets may take one.
	expect(t, p, write("app.js", token), sdk.Refused)
	expect(t, p, write(".env", token), sdk.Passed)

	p.Write(".gitignore", ".env\n*.local\n")
	p.Write("forced.local", "")
	p.Write("old.js", "const apiKey = 'TODO'\r\nconst token = '"+token+"'\r\n")
	p.Write(".env", "TOKEN="+token)
	p.Write("fixtures/key.txt", token)
	p.Write("masks.md", "It prints "+mask+".")
	p.Git("init", "--quiet")
	p.Git("add", "--force", "forced.local")
	for want, calls := range map[sdk.Decision][]hooktest.Payload{
		sdk.Refused: {
			write("new/folder/app.js", token), write(".env.production", token), write("forced.local", token),
			write("key.pem", privateKey),
			edit("old.js", "TODO", random),
			hooktest.Tool("NotebookEdit", sdk.ToolInput{NotebookPath: p.Path("n.ipynb"), NewSource: token}),
			write(".env", "TOKEN="+mask), edit(".env", "TOKEN="+mask, "GH_TOKEN="+mask), write("copy.local", mask),
			write("fixtures/key.txt", mask),
		},
		sdk.Passed: {
			write(".env", "KEY="+token), write("a/b.local", privateKey), write("../outside.txt", token),
			write("fixtures/new.txt", token),
			edit("old.js", "TODO", "unset"), edit("old.js", token, ""), write("old.js", "// moved\n"+token),
			write("masks.md", "It shows "+mask+"."), write("fixtures/masked.txt", mask),
		},
	} {
		for _, call := range calls {
			expect(t, p, call, want)
		}
	}
}

func TestRequestsAreScrubbedAndKeepTheirOtherArguments(t *testing.T) {
	p := hooktest.New(t, "secret-guard", Hook)
	input := hooktest.Payload{
		"query": "is " + token + " valid", "allowed_domains": []string{"a.io"}, "id": uint64(1<<63 + 1),
	}
	v := expect(t, p, hooktest.Tool("WebSearch", input), sdk.Passed)
	got, want := asJSON(t, v.Input), asJSON(t, input.With("query", "is "+mask+" valid"))
	if got != want || v.Warning == "" || v.Context == "" {
		t.Errorf("got %s and %+v, want %s and a word to both", got, v, want)
	}
	if v := expect(t, p, hooktest.Tool("WebFetch", sdk.ToolInput{URL: "https://a.io"}), sdk.Passed); v != sdk.Pass() {
		t.Errorf("a clean call got %+v", v)
	}

	nested := hooktest.Tool("mcp__db__connect", hooktest.Payload{"servers": []any{hooktest.Payload{"password": random}}})
	expect(t, p, nested, sdk.Asked)
	expect(t, p, hooktest.Tool("mcp__vault__put", hooktest.Payload{"value": mask}), sdk.Asked)
	expect(t, p, hooktest.Tool("mcp__db__get", hooktest.Payload{"id": random}), sdk.Passed)

	p.SetOptions(`{"scrub": ["mcp__db__*"]}`)
	scrubbed := expect(t, p, nested, sdk.Passed).Input
	if got := asJSON(t, scrubbed); got != `{"servers":[{"password":"[masked:secret-value]"}]}` {
		t.Errorf("got %s", got)
	}
	expect(t, p, hooktest.Tool("WebSearch", input), sdk.Asked)
}

func TestOutputIsMaskedInItsOwnShape(t *testing.T) {
	p := hooktest.New(t, "secret-guard", Hook)
	read := hooktest.Tool("Read", sdk.ToolInput{FilePath: p.Path("a.txt")})
	for _, c := range []struct {
		call     hooktest.Payload
		response string
	}{
		{hooktest.Bash("env"), `{"interrupted":false,"stderr":"SECRET","stdout":"A=1\nB=SECRET"}`},
		{read, `{"file":{"content":"SECRET\n","filePath":"a.txt","numLines":2},"type":"text"}`},
		{hooktest.Tool("Grep", sdk.ToolInput{Pattern: "B"}),
			`{"content":"a.txt:1:SECRET","filenames":[],"mode":"content"}`},
	} {
		v := expect(t, p, c.call.Returning(json.RawMessage(strings.ReplaceAll(c.response, "SECRET", token))), sdk.Passed)
		if got, want := asJSON(t, v.Output), strings.ReplaceAll(c.response, "SECRET", mask); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		if v := p.Run(c.call.Returning(json.RawMessage(c.response))); v != sdk.Pass() {
			t.Errorf("clean output got %+v", v)
		}
	}

	leak := read.Returning(hooktest.Payload{"content": token})
	for options, masked := range map[string]bool{
		`{"allow": ["a.txt"]}`: false, `{"allow": ["a.txt", "["]}`: true, `{broken`: true,
	} {
		p.SetOptions(options)
		if v := p.Run(leak); (v.Output != nil) != masked {
			t.Errorf("with options %s, got %+v", options, v)
		}
	}
}

func TestAProjectCannotLoosenTheUsersGuard(t *testing.T) {
	p := hooktest.New(t, "secret-guard", Hook)
	p.ForUser = true
	p.SetOptions(`{"allow": ["**"], "files": ["prod.yml"]}`)
	expect(t, p, hooktest.Bash("cat .env"), sdk.Asked)
	expect(t, p, hooktest.Bash("cat prod.yml"), sdk.Asked)
}

func TestBrokenOptionsAreNoSilentPass(t *testing.T) {
	p := hooktest.New(t, "secret-guard", Hook)
	for _, options := range []string{`{"allow": "a"}`, `{"files": ["[a"]}`} {
		p.SetOptions(options)
		expect(t, p, hooktest.Bash("ls"), sdk.Failed)
	}
}
