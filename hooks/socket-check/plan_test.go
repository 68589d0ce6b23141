package socketcheck

import (
	"strings"
	"testing"

	"github.com/rba/rba/sdk"
)

func TestPackagesThatTheProjectHasPass(t *testing.T) {
	for _, c := range []struct{ file, text, has, lacks string }{
		{"package.json", `{"devDependencies": {"a": "^1.0.0"}}`, "npm i a && cd web && npx a && npm i a@^1.0.0", "npm i a@2"},
		{"web/package.json", `{"dependencies": {"a": "1"}}`, "npm --prefix web i a", "npm i a"},
		{"package-lock.json", `{"packages": {"node_modules/x/node_modules/@b/a": {"version": "1.4.0"}}}`,
			"npm i @b/a@1.4.0", "npm i a"},
		{"pnpm-lock.yaml", "packages:\n  '@b/a@1.4.0':\n    resolution: {}\n", "pnpm add @b/a@1.4.0", "pnpm add resolution"},
		{"yarn.lock", "\"a@npm:^1.0.0\":\n  version: 1.4.0\n", "yarn add a@^1.0.0", "yarn add version"},
		{"yarn.lock", "\"a@npm:next\":\n  version: 1.4.0\n  resolution: \"a@npm:1.4.0\"\n", "yarn add a", "yarn add next"},
		{"bun.lock", `{"packages": {"a": ["a@1.4.0", "", {}],},}`, "bun add a", "bun add a@latest"},
		{"requirements-dev.txt", "Py_Yaml[x]==1.4 \\\n  --hash=sha256:1\n# b\n", "pip install py-yaml==1.4", "pip install b"},
		{"pyproject.toml", "[project]\nkeywords = [\"b\"]\ndependencies = [\n  \"c[x]>=1\", # why\n  \"a\",\n]\n",
			"uv add a c", "uv add b"},
		{"pyproject.toml", "[tool.poetry.group.dev.dependencies]\na = \"^1.0\"\n", "poetry add a@^1.0", "poetry add b"},
		{"uv.lock", "[[package]]\nname = \"a\"\nversion = \"1.4\"\n", "uv add a==1.4", "uv add a==2.0"},
		{"Cargo.toml", "[dependencies.serde]\nversion = \"1\"\n", "cargo add serde", "cargo add version"},
		{"go.mod", "module a.io/app\n\nrequire (\n\ta.io/Acme/tool v1.2.0\n)\n", "go get a.io/Acme/tool/sub",
			"go get a.io/Acme/tool@latest"},
		{"Gemfile", "gem 'puma', '~> 6'\n", "gem install puma", "gem install puma:5.6.0"},
	} {
		for _, text := range []string{onUnix(c.text), onWindows(c.text)} {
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

func TestPublicNamesBesidePrivateOnesAreChecked(t *testing.T) {
	w := newWorld(t)
	w.Write(".npmrc", "registry=https://registry.npmjs.org/\n@b:registry=https://corp.example\n# registry=old")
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

func TestANameIsKeptBackIfAnythingSaysThatItIsPrivate(t *testing.T) {
	for _, c := range []struct{ file, text, command, cause string }{
		{"package-lock.json",
			`{"packages": {"node_modules/a": {"version": "1.0.0", "resolved": "https://corp.example/a.tgz"}}}`,
			"npm i a@2", "corp.example, by package-lock.json"},
		{"uv.lock", `package = [{name = "a", version = "1", source = {registry = "https://corp.example"}}]`,
			"uv add a==2", "corp.example, by uv.lock"},
		{"bunfig.toml", "[install\nregistry = 'x'", "bun add a", "bunfig.toml, which is not the TOML"},
		{".npmrc", "r\x00e\x00g\x00", "npm i a", ".npmrc, which cannot be read as UTF-8"},
		{"../.zshenv", "export PIP_INDEX_URL=https://corp.example", "pip install a", "by PIP_INDEX_URL"},
		{"template", "", "envsubst < template > .npmrc && npm i a", ".npmrc, which is changed by this call"},
		{"web/.npmrc", "registry=https://corp.example", "npm i a && cd web && npm i a@1", "by web/.npmrc"},
		{"../.yarnrc.yml", "npmScopes: {b: {npmRegistryServer: 'https://corp.example'}}", "npm i @b/a", "corp.example"},
	} {
		w := newWorld(t)
		w.Write(c.file, c.text)
		w.expect(c.command, sdk.Asked, "skipped", c.cause)
		if sent := w.sent(); sent != "" {
			t.Errorf("%s: sent %s", c.command, sent)
		}
	}
}

func TestANameThatWasCommittedButNeverInstalledIsNew(t *testing.T) {
	w := newWorld(t)
	w.Write("package.json", `{"dependencies": {"is-odd": "^2"}}`)
	w.Write("package-lock.json", `{"packages": {}}`)
	w.Commit("Add a dependency")
	w.expect("npm install", sdk.Asked, "is-odd 2.0.0: no findings", "listed in package.json")
}

func TestAnUpdateToTheLatestHoldsOnlyWhatWouldChange(t *testing.T) {
	w := newWorld(t)
	w.Write("package.json", `{"dependencies": {"behind": "^1", "current": "^2"}}`)
	w.Write("yarn.lock", "behind@^1:\n  version \"1.4.0\"\ncurrent@^2:\n  version \"2.0.0\"\n")
	if v := w.expect("yarn upgrade --latest", sdk.Asked, "behind 2.0.0"); strings.Contains(v.Reason, "current") {
		t.Errorf("got %s", v.Reason)
	}
	w.expect("yarn upgrade current --latest", sdk.Passed)
}
