package socketcheck

import (
	"strings"
	"testing"

	"github.com/rba/rba/sdk"
)

// savedAs returns a file as Unix and as Windows editors save it.
func savedAs(text string) []string {
	return []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")}
}

func TestPackagesThatTheProjectHasPass(t *testing.T) {
	for _, c := range []struct{ file, text, has, lacks string }{
		{"package.json", `{"devDependencies": {"a": "^1.0.0"}}`, "npm i a && cd web && npx a && npm i a@^1.0.0", "npm i a@2"},
		{"web/package.json", `{"dependencies": {"a": "1"}}`, "npm --prefix web i a", "npm i a"},
		{"package-lock.json", `{"packages": {"node_modules/x/node_modules/@b/a": {"version": "1.4.0"}}}`, "npm i @b/a@1.4.0", "npm i a"},
		{"pnpm-lock.yaml", "packages:\n  '@b/a@1.4.0':\n    resolution: {}\n", "pnpm add @b/a@1.4.0", "pnpm add resolution"},
		{"yarn.lock", "\"a@npm:^1.0.0\":\n  version: 1.4.0\n", "yarn add a@^1.0.0", "yarn add version"},
		{"bun.lock", "{\n  \"a\": [\"a@1.4.0\", \"\", {}],\n}", "bun add a", "bun add a@latest"},
		{"requirements-dev.txt", "Py_Yaml[x]==1.4 \\\n  --hash=sha256:1\n# b\n", "pip install py-yaml==1.4", "pip install b"},
		{"pyproject.toml", "[project]\nkeywords = [\"b\"]\ndependencies = [\n  \"c[x]>=1\", # why\n  \"a\",\n]\n", "uv add a c", "uv add b"},
		{"pyproject.toml", "[tool.poetry.group.dev.dependencies]\na = \"^1.0\"\n", "poetry add a@^1.0", "poetry add b"},
		{"uv.lock", "[[package]]\nname = \"a\"\nversion = \"1.4\"\n", "uv add a==1.4", "uv add a==2.0"},
		{"Cargo.toml", "[dependencies.serde]\nversion = \"1\"\n", "cargo add serde", "cargo add version"},
		{"go.mod", "module a.io/app\n\nrequire (\n\ta.io/Acme/tool v1.2.0\n)\n", "go get a.io/Acme/tool/sub", "go get a.io/Acme/tool@latest"},
		{"Gemfile", "gem 'puma', '~> 6'\n", "gem install puma", "gem install puma:5.6.0"},
	} {
		for _, text := range savedAs(c.text) {
			w := newWorld(t)
			w.Write(c.file, text)
			if v := w.expect(c.has, sdk.Passed); v != sdk.Pass() {
				t.Errorf("%s: got %+v", c.has, v)
			}
			w.expect(c.lacks, sdk.Asked)
		}
	}
}

func TestMalwareIsRefusedEvenIfTheProjectHasIt(t *testing.T) {
	w := newWorld(t)
	w.Write("package.json", `{"dependencies": {"evil": "*"}}`)
	w.expect("npm i evil", sdk.Refused)
}

func TestWhatTheProjectHasPassesButNotInSilenceIfUnchecked(t *testing.T) {
	w := newWorld(t)
	w.Write("web/package.json", `{"dependencies": {"a": "*", "fresh": "*", "leaky": "*"}}`)
	w.expect("cd web && npm i fresh leaky", sdk.Passed, "fresh 2.0.0: not checked", "GHSA-1")
	w.expect("cd web && npm i a && cd ../api && npm i a", sdk.Asked)
}

func TestTheNamesOfWorkspacesAreNeverSent(t *testing.T) {
	for _, c := range []struct{ file, text string }{
		{"package.json", `{"workspaces": ["libs/shared/*"]}`},
		{"package.json", `{"workspaces": {"packages": ["libs/**"]}}`},
		{"pnpm-workspace.yaml", "packages:\n  - 'libs/shared/ui' # ours\n"},
	} {
		w := newWorld(t)
		w.Write(c.file, c.text)
		w.Write("libs/shared/ui/package.json", `{"name": "@b/ui"}`)
		w.expect("cd apps/web && pnpm add @b/ui", sdk.Asked, "workspaces")
		if sent := w.sent(); sent != "" {
			t.Errorf("%s: sent %s", c.text, sent)
		}
	}
}

func TestNPMsGlobalSettingsCount(t *testing.T) {
	w := newWorld(t)
	w.Write("../node/bin/npm", "")
	w.Write("../node/etc/npmrc", "registry=https://corp.example")
	w.Env["PATH"] = w.Path("../node/bin")
	w.expect("npm i a", sdk.Asked, "skipped")
}

func TestPrivateNamesAreNeverSent(t *testing.T) {
	const private = "https://me:" + "s3same@corp.example/x"
	for _, c := range []struct{ file, text, command string }{
		{"", "", "npm i a --registry " + private},
		{"", "", "npm i @b/a --@b:registry=" + private},
		{"", "", "export npm_config_registry=" + private + "; npx a"},
		{"", "", "pip install -i " + private + " a"},
		{"", "", "PIP_EXTRA_INDEX_URL=" + private + " python -m pip install a"},
		{"", "", "uv add --index corp=" + private + " a"},
		{"", "", "poetry add --source corp a"},
		{"", "", "cargo add serde --registry corp"},
		{"", "", "gem install a --source " + private},
		{"", "", "GOPRIVATE=b.io,*.corp.example go get git.corp.example/a/b"},
		{"", "", "npm config set registry " + private + " && npm i a"},
		{"", "", "pip config set global.index-url " + private + "; pip install a"},
		{"", "", "echo '@b:registry=" + private + "' >> ~/.npmrc; npm i @b/a"},
		{"", "", "cp ci/npmrc .npmrc && npm i a"},
		{"", "", "go env -w GOPRIVATE=a.io && go get a.io/Acme/tool"},
		{"", "", "aws codeartifact login --tool pip && pip install a"},
		{"r.txt", "--extra-index-url=" + private + "\n", "pip install -r r.txt a"},
		{"../global", "registry=" + private + "\n", "NPM_CONFIG_GLOBALCONFIG=~/global npm i a"},
		{".npmrc", "registry = \"" + private + "\"\n", "cd web && npm i a"},
		{"web/.npmrc", "registry=${REGISTRY}\n", "pnpm -C web add a"},
		{"../.npmrc", "; ours\nca[]=\"x\"\nuser=a[b\n@b:registry=" + private + "\n", "npm i @b/a"},
		{".yarnrc", "\"@b:registry\" \"" + private + "\"\n", "yarn add @b/a"},
		{".yarnrc.yml", "npmScopes:\n  b:\n    npmAlwaysAuth: true\n    npmRegistryServer: " + private + "\n", "yarn add @b/a"},
		{"bunfig.toml", "[install.scopes]\nb = { token = \"t\", url = \"" + private + "\" }\n", "bun add @b/a"},
		{"../.config/pip/pip.conf", "[global]\nextra-index-url =\n  https://pypi.org/simple\n  " + private + "\n", "pip install a"},
		{"../.pip/pip.conf", "[global]\nindex_url: " + private + "\n", "pip install a"},
		{"pyproject.toml", "[[tool.uv.index]]\nname = \"corp\"\nurl = \"" + private + "\"\n", "uv add a"},
		{".cargo/config.toml", "[source.crates-io]\nreplace-with = \"corp\"\n", "cargo add serde"},
		{"../.config/go/env", "GOPRIVATE=a.io/Acme\n", "go get a.io/Acme/tool"},
		{"Gemfile", "source '" + private + "'\n", "bundle add a"},
		{".claude/rba.json", `{"hooks": {"socket-check": {"clean": "pass", "private": ["@b/*", "Corp_*"]}}}`, "npm i @b/a && pip install corp.utils"},
	} {
		for _, text := range savedAs(c.text) {
			w := newWorld(t)
			if strings.HasSuffix(c.file, "pip.conf") {
				w.Env["PIP_CONFIG_FILE"] = ""
			}
			if c.file != "" {
				w.Write(c.file, text)
			}
			v := w.expect(c.command, sdk.Asked, "skipped")
			if sent := w.sent(); sent != "" || strings.Contains(v.Reason, "s3same") {
				t.Errorf("%s with %s: sent %q, said %q", c.command, c.file, sent, v.Reason)
			}
		}
	}
}

func TestPublicNamesBesidePrivateOnesAreChecked(t *testing.T) {
	w := newWorld(t)
	w.Write(".npmrc", "registry=https://registry.npmjs.org/\n@b:registry=https://corp.example\n# registry=https://old.example")
	w.Write(".yarnrc.yml", "npmScopes:\n  b:\n    npmRegistryServer: https://corp.example\n")
	w.expect("npm i @b/a evil", sdk.Refused, "@b/a: not checked: skipped")

	w.SetOptions(`{"mirrors": ["mirror.example"]}`)
	w.expect("pip install -i https://mirror.example/simple evil", sdk.Refused)
}

func TestANameThatTheRegistryLacksGoesNoFurther(t *testing.T) {
	w := newWorld(t)
	w.expect("npm i unpublished@1.0.0", sdk.Asked, "misspelt or private")
	if sent := w.sent(); sent != "/npm/unpublished  " {
		t.Errorf("sent %q", sent)
	}
}
