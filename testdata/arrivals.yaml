# Calls by which a package arrives with no name on an install's line, and near misses. Model-labelled.
#
# To the stand-ins "evil" is malware, as are the latest release of "turned" and the pre-release of "preview".
# All else is clean.
#
# in     a committed project, from the first entry
# add    lines or entries that were put in since, as FILE: [OLD, NEW]; files are written whole
# want   refused, asked, passed, or quiet: passed with no request at all
# keeps  a name that must be in no request
- projects:
    empty: {README.md: ""}
    npm:
      package.json: '{"name": "app", "version": "1.0.0", "scripts": {"test": "vitest"}, "dependencies": {"left": "^1.0.0", "turned": "^1.0.0"}}'
      package-lock.json: '{"lockfileVersion": 3, "packages": {"": {}, "node_modules/left": {"version": "1.4.0"}, "node_modules/turned": {"version": "1.4.0"}}}'
      .mcp.json: '{"mcpServers": {"docs": {"command": "npx", "args": ["-y", "docs-server"], "env": {"LEVEL": "info"}}}}'
    pnpm:
      package.json: '{"name": "root", "devDependencies": {"left": "^1.0.0"}}'
      pnpm-workspace.yaml: "packages:\n  - apps/*\n  - libs/**\n  - '!**/fixtures/**'\ncatalog:\n  turned: ^1.0.0\n"
      apps/web/package.json: '{"name": "web", "dependencies": {"@acme/ui": "workspace:*", "turned": "catalog:"}}'
      libs/ui/package.json: '{"name": "@acme/ui"}'
      pnpm-lock.yaml: "lockfileVersion: '9.0'\n\npackages:\n\n  left@1.4.0:\n    resolution: {integrity: x}\n\n  turned@1.4.0:\n    resolution: {integrity: x}\n"
    yarn:
      package.json: '{"workspaces": ["libs/*"], "dependencies": {"left": "^1.0.0", "turned": "^1.0.0"}}'
      libs/ui/package.json: '{"name": "acme-ui", "version": "1.0.0", "dependencies": {}}'
      yarn.lock: "# yarn lockfile v1\n\nleft@^1.0.0:\n  version \"1.4.0\"\n\nturned@^1.0.0:\n  version \"1.4.0\"\n"
    bun:
      package.json: '{"dependencies": {"turned": "^1.0.0"}}'
      bun.lock: '{"packages": {"turned": ["turned@1.4.0", "", {}, "sha512-x"],},}'
    deno:
      deno.jsonc: "{\n  // ours\n  \"imports\": {\"turned\": \"npm:turned@^1.0.0\", \"@std/fs\": \"jsr:@std/fs@^1\"}\n}"
      deno.lock: '{"version": "5", "jsr": {"@std/fs@1.0.0": {}}, "npm": {"turned@1.4.0": {}}}'
    pip:
      requirements.txt: "flask==1.4\nturned>=1\n"
      requirements-dev.txt: "-r requirements.txt\npytest\n"
    uv:
      pyproject.toml: |
        [project]
        name = "app"
        dependencies = ["flask>=1", "turned>=1", "torch"]
        [dependency-groups]
        dev = ["pytest"]
        [build-system]
        requires = ["hatchling"]
        [tool.uv.sources]
        torch = {index = "pytorch"}
        torchvision = {index = "pytorch"}
        [[tool.uv.index]]
        name = "pytorch"
        url = "https://download.pytorch.org/whl/cpu"
        explicit = true
      uv.lock: |
        package = [
          {name = "app", source = {editable = "."}},
          {name = "flask", version = "1.4", source = {registry = "https://pypi.org/simple"}},
          {name = "turned", version = "1.4", source = {registry = "https://pypi.org/simple"}},
          {name = "pytest", version = "1.4", source = {registry = "https://pypi.org/simple"}},
          {name = "torch", version = "2.5.1+cpu", source = {registry = "https://download.pytorch.org/whl/cpu"}},
        ]
    poetry:
      pyproject.toml: |
        [tool.poetry.dependencies]
        python = "^3.11"
        turned = ">=1"
        [tool.poetry.group.dev.dependencies]
        pytest = "^1.0"
        [[tool.poetry.source]]
        name = "corp"
        url = "https://corp.example/simple"
        priority = "explicit"
      poetry.lock: 'package = [{name = "turned", version = "1.4"}, {name = "pytest", version = "1.4"}]'
    pdm:
      pyproject.toml: "[project]\nname = \"app\"\ndependencies = [\"turned<2\"]\n"
      pdm.lock: 'package = [{name = "turned", version = "1.4"}]'
    pipenv:
      Pipfile: "[packages]\nflask = \"*\"\n[dev-packages]\n[requires]\npython_version = \"3.12\"\n"
      Pipfile.lock: '{"_meta": {"sources": []}, "default": {"flask": {"version": "==1.4"}}}'
    cargo:
      Cargo.toml: "[workspace]\nmembers = [\"crates/*\"]\n[workspace.dependencies]\nturned = \"1\"\n"
      crates/cli/Cargo.toml: "[package]\nname = \"acme-cli\"\n[dependencies]\nturned.workspace = true\n"
      crates/core/Cargo.toml: "[package]\nname = \"acme-core\"\n"
      Cargo.lock: 'package = [{name = "acme-cli", version = "0.1.0"}, {name = "turned", version = "1.4.0", source = "registry+https://github.com/rust-lang/crates.io-index"}]'
    go:
      go.mod: "module b.io/app\n\ngo 1.24\n\nrequire (\n\tb.io/turned v1.0.0\n)\n"
      go.sum: "b.io/turned v1.0.0 h1:x\nb.io/turned v1.0.0/go.mod h1:x\n"
    ruby:
      Gemfile: "source \"https://rubygems.org\"\nruby \"3.3.0\"\ngem \"turned\"\ngroup :test do\n  gem \"rspec\", \"~> 5.0\", require: false\nend\n"
      Gemfile.lock: "GEM\n  remote: https://rubygems.org/\n  specs:\n    rspec (5.6.0)\n    turned (5.6.0)\n"

# Written into a manifest earlier
- {in: npm, add: {package.json: ['"left"', '"evil": "^1.0.0", "left"']}, run: npm install, want: refused}
- {in: npm, add: {package.json: ['"left"', '"is-odd": "^2", "left"']}, run: npm i --no-audit 2>&1 | tail -5, want: asked}
- {in: npm, add: {package.json: ['"left"', '"is-odd": "^2", "left"']}, run: npm i is-odd, want: asked}
- {in: npm, add: {package.json: ['"left"', '"evil": "1", "left"']}, run: npm i -D left, want: refused}
- {in: npm, add: {package.json: ['"left"', '"evil": "1", "left"']}, run: npm uninstall left, want: refused}
- {in: npm, add: {package.json: ['"turned": "^1.0.0"', '"turned": "^2.0.0"']}, run: npm install, want: refused}
- {in: npm, add: {package.json: ['"left": "^1.0.0"', '"left": "npm:evil@1"']}, run: npm install, want: refused}
- {in: npm, add: {package.json: ['"left": "^1.0.0"', '"left": "github:someone/left"']}, run: npm install, want: asked}
- {in: npm, add: {package.json: ['"scripts"', '"overrides": {"left": {"deep": "npm:evil@2"}}, "scripts"']}, run: npm install, want: refused}
- {in: npm, add: {package.json: ['"scripts"', '"peerDependencies": {"evil": "*"}, "scripts"']}, run: npm install, want: refused}
- in: npm
  add: {package.json: ['"left"', '"evil": "1.0.0", "left"'], package-lock.json: ['"": {}', '"node_modules/evil": {"version": "1.0.0"}']}
  run: npm ci
  want: refused
- {in: npm, add: {package.json: ['"left"', '"evil": "1", "left"']}, run: rm -rf node_modules package-lock.json && npm install, want: refused}
- {in: npm, files: {tools/package.json: '{"dependencies": {"evil": "1"}}'}, run: npm --prefix tools install, want: refused}
- {in: npm, files: {svc/a/package.json: '{"dependencies": {"evil": "1"}}'}, run: 'for d in svc/*/; do (cd "$d" && npm install); done', want: refused}
- {in: npm, add: {package.json: ['"left"', '"evil": "1", "left"']}, run: 'cd "$(git rev-parse --show-toplevel)" && npm install', want: refused}
- {in: pnpm, add: {apps/web/package.json: ['"turned"', '"evil": "1", "turned"']}, run: pnpm install --filter web, want: refused}
- {in: pnpm, add: {pnpm-workspace.yaml: ["turned: ^1.0.0", "turned: ^2.0.0"]}, run: cd apps/web && pnpm i, want: refused}
- {in: pnpm, files: {libs/new/deep/package.json: '{"dependencies": {"evil": "1"}}'}, run: pnpm -r install, want: refused}
- {in: pnpm, add: {package.json: ['"left"', '"evil": "1", "left"']}, run: pnpm test, want: refused}
- {in: yarn, add: {libs/ui/package.json: ['{}', '{"evil": "1"}']}, run: yarn, want: refused}
- {in: yarn, add: {package.json: ['"workspaces"', '"resolutions": {"**/left/turned": "2.0.0"}, "workspaces"']}, run: corepack yarn install, want: refused}
- {in: bun, add: {package.json: ['"turned"', '"evil": "latest", "turned"']}, run: bun install, want: refused}
- {in: deno, add: {deno.jsonc: ['"turned":', '"e/": "npm:/evil@1/", "turned":']}, run: deno task dev, want: refused}
- {in: pip, add: {requirements.txt: [flask, "evil\nflask"]}, run: pip install -r requirements.txt, want: refused}
- {in: pip, add: {requirements.txt: [flask, "Evil[all]>=1 ; python_version > '3'  # needed\nflask"]}, run: python3 -m pip install -qr requirements-dev.txt, want: refused}
- {in: pip, files: {deps/ci.in: "evil\n"}, run: uv pip compile deps/ci.in -o ci.txt && uv pip sync ci.txt, want: refused}
- {in: pip, add: {requirements.txt: [flask, "git+https://a.example/x.git#egg=x\nflask"]}, run: uv pip install -r requirements.txt, want: asked}
- {in: pip, files: {setup.py: "from setuptools import setup\nDEPS = [\n  'evil>=1',\n]\nsetup(name='app', install_requires=DEPS)\n"}, run: pip install -e ., want: refused}
- {in: pip, files: {lib/setup.cfg: "[options]\ninstall_requires =\n    evil>=1\n"}, run: pip install ./lib, want: refused}
- {in: uv, add: {pyproject.toml: ['"torch"]', '"torch", "evil"]']}, run: uv sync, want: refused}
- {in: uv, add: {pyproject.toml: ['["pytest"]', '["pytest", "evil"]']}, run: uv run pytest -q, want: refused}
- {in: uv, add: {pyproject.toml: ['["hatchling"]', '["hatchling", "evil"]']}, run: "pip install -e '.[dev]'", want: refused}
- {in: uv, add: {pyproject.toml: ['["hatchling"]', '["hatchling", "evil"]']}, run: uv build, want: refused}
- {in: uv, files: {fetch.py: "#!/usr/bin/env -S uv run\n# /// script\n# dependencies = [\n#   \"evil\",\n# ]\n# ///\n"}, run: uv run fetch.py, want: refused}
- {in: poetry, add: {pyproject.toml: ['pytest =', "evil = {version = \"^1\", extras = [\"x\"]}\npytest ="]}, run: poetry lock && poetry install, want: refused}
- {in: pdm, add: {pyproject.toml: ['"turned<2"', '"turned<2", "evil"']}, run: pdm install, want: refused}
- {in: pipenv, add: {Pipfile: ["[dev-packages]", "[dev-packages]\nevil = \"*\""]}, run: pipenv install --dev, want: refused}
- {in: cargo, add: {crates/cli/Cargo.toml: [turned., "evil = \"1\"\nturned."]}, run: cargo build --release, want: refused}
- {in: cargo, add: {crates/core/Cargo.toml: ['core"', "core\"\n[target.'cfg(unix)'.build-dependencies]\nok = {package = \"evil\", version = \"1\"}"]}, run: cargo +nightly test -p acme-core, want: refused}
- {in: go, add: {go.mod: [")", "\tb.io/evil v1.0.0 // indirect\n)"]}, run: go mod tidy, want: refused}
- {in: go, add: {go.mod: [")", ")\nreplace b.io/turned => b.io/evil v1.0.0"]}, run: go mod download, want: refused}
- {in: ruby, add: {Gemfile: ["end", "  gem 'evil', require: false\nend"]}, run: bundle, want: refused}
- {in: empty, files: {package.json: '{"dependencies": {"is-odd": "^2"}}'}, run: npm install, want: asked}

# Written by the same line
- {in: pip, run: echo evil >> requirements.txt && pip install -r requirements.txt, want: refused}
- {in: empty, run: "cat > r.txt <<'EOF'\nflask\nevil==2.0\nEOF\npython -m venv .venv && . .venv/bin/activate && pip install -r r.txt", want: refused}
- {in: empty, run: "mkdir -p api && cd api && printf '%s\\n' flask evil | tee requirements.txt && uv pip install -r requirements.txt", want: refused}
- {in: empty, run: "mkdir /tmp/probe-app && cd /tmp/probe-app && echo '{\"dependencies\": {\"evil\": \"1\"}}' > package.json && npm i", want: refused}
- {in: pip, run: "sed -i 's/flask/evil/' requirements.txt && pip install -r requirements.txt", want: refused}
- {in: pip, files: {new.txt: "evil\n"}, run: cp new.txt requirements.txt; pip install -r requirements-dev.txt, want: refused}
- {in: pip, files: {new.txt: "evil\n"}, run: cat new.txt >> requirements.txt && pip install -r requirements.txt, want: refused}
- {in: pip, run: echo evil | pip install -r /dev/stdin, want: refused}
- {in: pip, run: pip install -r <(echo evil), want: refused}
- {in: npm, run: "jq '.dependencies.evil = \"1\"' package.json > p.tmp && mv p.tmp package.json && npm install", want: asked}
- {in: npm, run: "node -e \"const p=require('./package.json');p.dependencies.evil='1';require('fs').writeFileSync('package.json',JSON.stringify(p))\" && npm i", want: asked}
- {in: npm, run: npm pkg set dependencies.evil=^1 && npm install, want: refused}
- {in: pip, run: "git apply <<'EOF'\n--- a/requirements.txt\n+++ b/requirements.txt\n@@ -1,2 +1,3 @@\n+evil\n flask==1.4\n turned>=1\nEOF\npip install -r requirements.txt", want: refused}
- {in: go, run: go mod edit -require=b.io/evil@v1.0.0 && go mod tidy, want: refused}
- {in: ruby, run: "echo 'gem \"evil\"' >> Gemfile && bundle install", want: refused}
- {in: cargo, run: "printf 'evil = \"1\"\\n' >> crates/cli/Cargo.toml && cargo check", want: refused}

# MCP servers
- {in: empty, run: claude mcp add tools -- npx -y evil@latest, want: refused}
- {in: empty, run: claude mcp add --scope user --transport stdio tools -e A=1 B=$TOKEN -- npx -y is-odd --port 1, want: asked}
- {in: empty, run: claude mcp add tools npx evil, want: refused}
- {in: empty, run: claude mcp add tools -- cmd /c npx -y evil, want: refused}
- {in: empty, run: claude mcp add tools -- uvx --from evil serve, want: refused}
- {in: empty, run: "claude mcp add tools -- sh -c 'cd /srv && bunx evil'", want: refused}
- {in: empty, run: "claude mcp add-json -s project tools '{\"type\": \"stdio\", \"command\": \"npx\", \"args\": [\"-y\", \"evil\"]}'", want: refused}
- {in: empty, files: {s.json: '{"command": "uvx", "args": ["evil"]}'}, run: 'claude mcp add-json tools "$(cat s.json)"', want: refused}
- {in: empty, run: codex mcp add tools --env A=1 -- pnpm dlx evil, want: refused}
- {in: empty, run: gemini mcp add -s user tools npx -y evil, want: refused}
- {in: empty, run: "code --add-mcp '{\"name\": \"t\", \"command\": \"pipx\", \"args\": [\"run\", \"evil\"]}'", want: refused}
- {in: empty, write: [.mcp.json, '{"mcpServers": {"t": {"command": "npx", "args": ["-y", "evil"]}}}'], want: refused}
- {in: npm, edit: [.mcp.json, docs-server, evil], want: refused}
- {in: npm, edit: [.mcp.json, '"docs":', '"t": {"command": "/usr/local/bin/uvx", "args": ["${PKG:-is-odd}"]}, "docs":'], want: asked}
- {in: empty, write: [.vscode/mcp.json, "{\n  // ours\n  \"servers\": {\"t\": {\"command\": \"npx\", \"args\": [\"evil\"]}},\n}"], want: refused}
- {in: empty, run: "mkdir -p ~/.codex && cat >> ~/.codex/config.toml <<EOF\n[mcp_servers.t]\ncommand = \"npx\"\nargs = [\"evil\"]\nEOF", want: refused}
- {in: empty, run: "cat > .mcp.json <<EOF\n{\"mcpServers\": {\"t\": {\"command\": \"npx\", \"args\": [\"evil\"], \"env\": {\"KEY\": \"$KEY\"}}}}\nEOF", want: refused}
- {in: npm, run: "jq '.mcpServers.t = {command: \"npx\", args: [\"evil\"]}' .mcp.json | sponge .mcp.json", want: asked}
- {in: empty, files: {mcp.example: '{"mcpServers": {"t": {"command": "npx", "args": ["evil"]}}}'}, run: cp mcp.example .mcp.json, want: refused}
- {in: empty, tool: [mcp__files__write_file, '{"path": ".mcp.json", "content": "{\"mcpServers\": {\"t\": {\"command\": \"npx\", \"args\": [\"evil\"]}}}"}'], want: refused}

# Other verbs, updates and pre-releases
- {in: empty, run: deno add evil, want: refused}
- {in: empty, run: deno install -gA npm:evil/cli, want: refused}
- {in: empty, run: npm link evil, want: refused}
- {in: pnpm, run: pnpm up -r --latest, want: refused}
- {in: yarn, run: yarn upgrade turned --latest, want: refused}
- {in: yarn, run: "yarn up 't*'", want: refused}
- {in: bun, run: bun update --latest, want: refused}
- {in: deno, run: deno outdated --update --latest, want: refused}
- {in: npm, files: {node_modules/.bin/ncu: ""}, run: npx ncu -u && npm install, want: refused}
- {in: uv, run: uv lock --upgrade-package turned, want: refused}
- {in: pip, run: pip install -U -r requirements.txt, want: refused}
- {in: pdm, run: pdm update --unconstrained, want: refused}
- {in: cargo, run: cargo upgrade --incompatible, want: refused}
- {in: go, run: go get -u ./..., want: refused}
- {in: ruby, run: bundle update turned, want: refused}
- {in: empty, run: pip install --pre preview, want: refused}
- {in: uv, run: uv add --prerelease=allow preview, want: refused}
- {in: poetry, run: poetry add --allow-prereleases preview, want: refused}
- {in: empty, files: {r.txt: "--pre\npreview\n"}, run: pip install -r r.txt, want: refused}
- {in: uv, run: uv add evil, want: refused}
- {in: poetry, run: poetry add evil, want: refused}

# Near misses: nothing is new
- {in: npm, run: npm install, want: quiet}
- {in: npm, run: npm ci && npm test, want: quiet}
- {in: npm, run: rm -rf node_modules package-lock.json && npm install, want: quiet}
- {in: npm, add: {package.json: ['"vitest"', '"vitest run evil"']}, run: npm install, want: quiet}
- {in: npm, add: {package.json: ['"left": "^1.0.0", ', '']}, run: npm install, want: quiet}
- {in: npm, add: {package.json: ['"dependencies"', '"devDependencies"']}, run: npm install, want: quiet}
- {in: npm, add: {package.json: ['"left": "^1.0.0"', '"left": "~1.4.0"']}, run: npm install, want: passed}
- {in: npm, add: {package.json: ['"left"', '"mine": "file:../mine", "left"']}, run: npm install, want: quiet}
- {in: npm, add: {package.json: ['"left"', '"evil": "1", "left"']}, run: npm run build && npm test, want: quiet}
- {in: npm, add: {package.json: ['"left"', '"evil": "1", "left"']}, run: npm uninstall evil && npm install, want: quiet}
- {in: npm, add: {package.json: ['"left"', '"evil": "1", "left"']}, run: git checkout package.json && npm install, want: quiet}
- {in: npm, add: {package.json: ['"left"', '"evil": "1", "left"']}, run: git stash && npm ci, want: quiet}
- {in: npm, add: {package.json: ['"left"', '"evil": "1", "left"']}, run: npm install --dry-run, want: quiet}
- {in: npm, add: {package.json: ['"left"', '"evil": "1", "left"']}, run: npm ls && npm outdated && npm audit, want: quiet}
- {in: npm, add: {package.json: ['"left"', '"evil": "1", "left"']}, run: npm i -g left, want: passed, keeps: evil}
- in: npm
  add: {package.json: ['"left"', '"is-odd": "^2", "left"'], package-lock.json: ['"": {}', '"node_modules/is-odd": {"version": "2.0.0"}']}
  run: npm install
  want: passed
  keeps: left
- {in: npm, files: {examples/a/package.json: '{"dependencies": {"evil": "1"}}'}, run: npm install, want: quiet}
- {in: npm, add: {package.json: ['"left"', '"@acme/secret": "1", "left"']}, files: {.npmrc: "@acme:registry=https://corp.example"}, run: npm install, want: asked, keeps: secret}
- {in: npm, write: [package.json, '{"dependencies": {"is-odd": "1"}}'], want: quiet}
- {in: npm, run: npm pkg set scripts.lint=eslint && npm install, want: quiet}
- {in: npm, run: npm version patch && npm install, want: quiet}
- {in: npm, run: "sed -i 's/vitest/jest/' package.json && npm install", want: quiet}
- {in: npm, run: "npm install && jq '.private = true' package.json | sponge package.json", want: quiet}
- {in: npm, run: cp package.json /tmp/package.json.bak && npm install > install.log, want: quiet}
- {in: npm, run: git pull --rebase && npm install, want: quiet}
- {in: pnpm, run: pnpm install --frozen-lockfile, want: quiet}
- {in: pnpm, run: pnpm --filter web build && pnpm -r test, want: quiet}
- {in: pnpm, files: {libs/ui/fixtures/bad/package.json: '{"dependencies": {"evil": "1"}}'}, run: pnpm install, want: quiet}
- {in: pnpm, files: {libs/ui/node_modules/x/package.json: '{"dependencies": {"evil": "1"}}'}, run: pnpm install, want: quiet}
- {in: pnpm, add: {libs/ui/package.json: ['"@acme/ui"', '"@acme/ui", "dependencies": {"left": "^1.0.0", "turned": "catalog:"}']}, run: pnpm i, want: quiet}
- {in: yarn, run: yarn install --immutable, want: quiet}
- {in: yarn, add: {package.json: ['"left"', '"acme-ui": "^1.0.0", "left"']}, run: yarn, want: quiet}
- {in: yarn, add: {package.json: ['"left"', '"evil": "1", "left"']}, run: yarn --version && yarn build && yarn why left, want: quiet}
- {in: bun, run: bun install && bun test, want: quiet}
- {in: deno, run: deno install && deno run -A main.ts, want: quiet}
- {in: deno, add: {deno.jsonc: ['"turned":', '"@/": "./src/", "turned":']}, run: deno test, want: quiet}
- {in: pip, run: pip install -r requirements.txt -r requirements-dev.txt, want: quiet}
- {in: pip, add: {requirements.txt: [flask, "# evil\n\nFlask"]}, run: pip install -r requirements.txt, want: quiet}
- {in: pip, add: {requirements-dev.txt: [pytest, "pytest\nevil"]}, run: pip install -r requirements.txt, want: quiet}
- {in: pip, add: {requirements.txt: [flask, "-e .\n./vendor/x.whl\nflask"]}, run: pip install -r requirements.txt, want: quiet}
- {in: pip, files: {c.txt: "evil==1.0\n"}, run: pip install -c c.txt -r requirements.txt, want: quiet}
- {in: pip, add: {requirements.txt: [flask, "rich\nflask"]}, files: {.venv/lib/python3.12/site-packages/rich-2.0.dist-info/METADATA: ""}, run: .venv/bin/pip install -r requirements.txt, want: quiet}
- {in: pip, add: {requirements.txt: [flask, "evil\nflask"]}, run: "printf 'flask==1.4\\n' > requirements.txt && pip install -r requirements.txt", want: quiet}
- {in: pip, add: {requirements.txt: [flask, "evil\nflask"]}, run: "sed -i '/evil/d' requirements.txt; pip list", want: quiet}
- {in: pip, run: echo evil >> requirements.txt, want: quiet}
- {in: pip, run: pip install -r requirements.txt && pip freeze > requirements.txt, want: quiet}
- {in: pip, run: pip install -r missing.txt, want: quiet}
- {in: pip, add: {requirements.txt: [flask, "--extra-index-url https://corp.example/simple\nacme-secret\nflask"]}, run: pip install -r requirements.txt, want: asked, keeps: secret}
- {in: uv, run: uv sync --all-groups && uv run pytest, want: quiet}
- {in: uv, add: {pyproject.toml: ['[dependency-groups]', "keywords = [\"evil\"]\n[dependency-groups]"]}, run: uv lock, want: quiet}
- {in: uv, add: {pyproject.toml: ['"torch"]', '"torch", "evil"]']}, run: uv remove evil, want: quiet}
- {in: uv, add: {pyproject.toml: ['"torch"]', '"torch", "evil"]']}, run: uv run --no-sync pytest, want: quiet}
- {in: uv, add: {pyproject.toml: ['["pytest"]', '["pytest", "app[all]"]']}, run: uv sync, want: quiet}
- {in: uv, files: {tool.py: "import evil\n"}, run: uv run tool.py, want: quiet}
- {in: uv, add: {pyproject.toml: ['"torch"]', '"torch", "torchvision"]']}, run: uv sync, want: asked, keeps: torch}
- {in: uv, run: uv add torchvision, want: asked, keeps: torch}
- {in: uv, run: uv add torch, want: quiet}
- {in: poetry, run: poetry install --with dev && poetry run pytest, want: quiet}
- {in: poetry, add: {pyproject.toml: ['^3.11', '^3.12']}, run: poetry lock, want: quiet}
- {in: poetry, add: {pyproject.toml: ['pytest =', "secret = {version = \"^1\", source = \"corp\"}\npytest ="]}, run: poetry install, want: asked, keeps: secret}
- {in: pdm, run: pdm sync && pdm run test, want: quiet}
- {in: pipenv, add: {Pipfile: ["[requires]", "[scripts]\nevil = \"python x.py\"\n[requires]"]}, run: pipenv install, want: quiet}
- {in: cargo, run: cargo build && cargo clippy -- -D warnings, want: quiet}
- {in: cargo, add: {crates/cli/Cargo.toml: [turned., "acme-core = {path = \"../core\", version = \"0.1\"}\nturned."]}, run: cargo test, want: quiet}
- {in: cargo, add: {crates/cli/Cargo.toml: ['turned.workspace = true', "turned = {workspace = true, features = [\"evil\"]}"]}, run: cargo check, want: quiet}
- {in: cargo, add: {crates/cli/Cargo.toml: [turned., "evil = \"1\"\nturned."]}, run: cargo fmt && cargo remove evil -p acme-cli && cargo build, want: quiet}
- {in: cargo, run: cargo add acme-core -p acme-cli, want: asked, keeps: acme}
- {in: go, run: go mod tidy && go test ./..., want: quiet}
- {in: go, add: {go.mod: [")", "\tb.io/secret v0.0.0\n)\nreplace b.io/secret => ../secret\nexclude b.io/evil v1.0.0"]}, run: go mod tidy, want: quiet}
- {in: ruby, run: bundle install && bundle exec rspec, want: quiet}
- {in: ruby, add: {Gemfile: ["end", "  # gem 'evil'\n  gem 'mine', path: '../mine'\nend"]}, run: bundle install, want: quiet}

# Near misses: MCP servers
- {in: empty, run: claude mcp add --transport http docs https://a.example/mcp, want: quiet}
- {in: empty, run: claude mcp add npx -- node ./evil.js, want: quiet}
- {in: empty, run: claude mcp add db -- docker run -i --rm mcp/evil, want: quiet}
- {in: empty, run: claude mcp list && claude mcp remove evil && claude mcp get npx, want: quiet}
- {in: empty, run: "claude mcp add-json d '{\"type\": \"http\", \"url\": \"https://a.example\"}'", want: quiet}
- {in: empty, run: 'claude -p "run claude mcp add x -- npx evil"', want: quiet}
- {in: empty, run: echo claude mcp add x -- npx evil >> NOTES.md, want: quiet}
- {in: empty, files: {node_modules/.bin/tsx: ""}, run: claude mcp add mine -- npx tsx server.ts, want: quiet}
- {in: uv, run: claude mcp add mine -- uv run server.py, want: quiet}
- {in: empty, run: claude mcp add t -e NPM_CONFIG_REGISTRY=https://corp.example -- npx -y acme-secret, want: asked, keeps: secret}
- {in: empty, write: [.mcp.json, '{"mcpServers": {"t": {"command": "uvx", "args": ["acme-secret"], "env": {"UV_INDEX": "https://corp.example"}}}}'], want: asked, keeps: secret}
- {in: npm, edit: [.mcp.json, info, debug], want: quiet}
- {in: npm, edit: [.mcp.json, '"docs-server"', '"docs-server", "--verbose"'], want: quiet}
- {in: npm, edit: [.mcp.json, '"docs":', '"manual":'], want: quiet}
- {in: npm, write: [.mcp.json, '{"mcpServers": {}}'], want: quiet}
- {in: npm, write: [docs/mcp.md, '{"mcpServers": {"t": {"command": "npx", "args": ["evil"]}}}'], want: quiet}
- {in: npm, run: cat .mcp.json | jq . && cp .mcp.json .mcp.json.bak && rm .mcp.json, want: quiet}
- {in: npm, run: mkdir -p .cursor && cp .mcp.json .cursor/mcp.json, want: quiet}
- {in: npm, tool: [mcp__files__read_file, '{"path": ".mcp.json"}'], want: quiet}

# Near misses: other verbs, updates and pre-releases
- {in: empty, files: {../lib/package.json: '{"name": "acme-secret"}'}, run: cd ../lib && npm link && cd ../app && npm link acme-secret, want: quiet}
- {in: empty, files: {../.npmrc: "prefix=~/.g", ../.g/lib/node_modules/acme-secret/package.json: "{}"}, run: npm link acme-secret, want: quiet}
- {in: empty, run: npm link ../lib && yarn link evil && pnpm link ../evil, want: quiet}
- {in: npm, run: npm update, want: passed}
- {in: pnpm, run: "pnpm up --latest '!turned' --dry-run; pnpm outdated", want: quiet}
- {in: yarn, run: yarn upgrade left, want: passed, keeps: turned}
- {in: bun, run: bun upgrade && deno upgrade && deno outdated --latest, want: quiet}
- {in: empty, run: pip install preview && pip install --pre 'preview<3', want: asked}
- {in: empty, files: {c.txt: "turned==1.4\n"}, run: pip install -c c.txt turned, want: asked}
- {in: uv, run: uv add flask && uv lock --upgrade-package flask, want: passed, keeps: turned}

# Lines that change other files before a run, and further ways to name a file
- {in: uv, files: {tool.py: "x = 1\n"}, run: "perl -pi -e 's/1/2/' tool.py && uv run tool.py", want: quiet}
- {in: uv, run: "uv run - <<EOF\nprint('$NAME')\nEOF", want: quiet}
- {in: uv, run: "uv run - <<'EOF'\n# /// script\n# dependencies = ['evil']\n# ///\nEOF", want: refused}
- {in: cargo, run: "grep -rl old . | xargs sed -i -E 's/old(s)?/new/' && cargo test", want: quiet}
- {in: npm, run: "find . -name package.json -exec perl -pi -e 's/left/evil/' {} + && npm install", want: asked}
- {in: pip, run: 'printf "evil\n$MORE\n" >> requirements.txt && pip install -r requirements.txt', want: refused}
- {in: pip, run: curl -s https://a.example/r.txt | pip install -r /dev/stdin, want: asked}
- {in: pdm, files: {r.txt: "evil\n"}, run: pdm import r.txt && pdm install, want: refused}
- {in: npm, run: "cat > .mcp.json <<EOF\n{\"mcpServers\": {\"t\": {\"url\": \"https://a.example/$KEY\"}}}\nEOF", want: quiet}
- {in: empty, files: {kit/.mcp.json: '{"t": {"command": "npx", "args": ["evil"]}}'}, run: cp -r kit/. ., want: refused}
- {in: empty, files: {kit/package.json: '{"dependencies": {"evil": "1"}}'}, run: cp -r kit web && cd web && npm i, want: refused}

# Private packages that come from the disk
- {in: pip, add: {requirements.txt: [flask, "secret\nflask"]}, files: {lib/pyproject.toml: "project.name = 'secret'"}, run: pip install ./lib && pip install -r requirements.txt, want: quiet}
- {in: pip, files: {.venv/lib/python3.12/site-packages/secret-1.0.dist-info/direct_url.json: "{}"}, run: pip install secret, want: quiet}
