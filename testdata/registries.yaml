# Where package managers would ask for a package whose name holds "widget". {corp} is a private registry.
# Files start at the project, or with ~/ at the home folder.
#
# goes: private   some version of the manager asks {corp}, so the name must not be sent
#       public    every version asks only the public registry, so the package must be checked
#       either    it asks the public one, and the hook holds the package unchecked all the same
# unrun says why the real manager is not asked: the case rests on its documentation or source.

# npm
- {run: npm i widget, goes: public}
- {run: "npm i widget --registry {corp}", goes: private}
- {run: "npm i widget --reg={corp}", goes: private}
- {run: "npm i @acme/widget --@acme:registry={corp}", goes: private}
- {run: "npm i widget --@acme:registry={corp}", goes: public}
- {run: "npx -y --registry {corp} widget", goes: private}
- {run: npm i widget, env: {npm_config_registry: "{corp}"}, goes: private}
- {run: npm i widget, env: {NPM_CONFIG_REGISTRY: "{corp}"}, goes: private}
- {run: npm i widget, env: {NPM_CONFIG_registry: "{corp}"}, goes: private}
- {run: "env npm_config_@acme:registry={corp} npm i @acme/widget", goes: private}
- {run: npm i widget, files: {.npmrc: "registry = {corp} ; ours\n"}, goes: private}
- {run: npm i widget, files: {.npmrc: "registry=${CORP}\n"}, env: {CORP: "{corp}"}, goes: private}
- {run: npm i widget, files: {.npmrc: "# registry={corp}\n; registry={corp}\n"}, goes: public}
- {run: npm i @acme/widget, files: {~/.npmrc: "@acme:registry={corp}\n"}, goes: private}
- {run: npm i @other/widget, files: {~/.npmrc: "@acme:registry={corp}\n"}, goes: public}
- {run: npm i @acme/widget --registry https://registry.npmjs.org, files: {~/.npmrc: "@acme:registry={corp}\n"}, goes: private}
- {run: npm i widget --registry https://registry.npmjs.org, files: {~/.npmrc: "registry={corp}\n"}, goes: public}
- {run: npm i widget, files: {.npmrc: "registry=https://registry.npmjs.org/\n", ~/.npmrc: "registry={corp}\n"}, goes: public}
- {run: npm i -g widget, files: {.npmrc: "registry=https://registry.npmjs.org/\n", ~/.npmrc: "registry={corp}\n"}, goes: private}
- run: cd web && npm i widget
  files:
    package.json: '{"workspaces": ["web"]}'
    web/package.json: '{"name": "web"}'
    web/.npmrc: "registry=https://registry.npmjs.org/\n"
    ~/.npmrc: "registry={corp}\n"
  goes: private
- {run: npm i widget --userconfig ci/npmrc, files: {ci/npmrc: "registry={corp}\n"}, goes: private}
- {run: npm i widget --userconfig ci/npmrc, files: {ci/npmrc: "fund=false\n"}, goes: public}
- {run: NPM_CONFIG_USERCONFIG=~/other npm i widget, files: {~/other: "registry={corp}\n"}, goes: private}
- {run: NPM_CONFIG_GLOBALCONFIG=~/other npm i widget, files: {~/other: "registry={corp}\n"}, goes: private}
- {run: npm i widget, files: {~/.npmrc: "prefix=~/.global\n", ~/.global/etc/npmrc: "registry={corp}\n"}, goes: private}
- {run: npm i widget, files: {~/.npmrc: "globalconfig=${HOME}/g\n", ~/g: "registry={corp}\n"}, goes: private}
- {run: npm_config_prefix=~/p npm i widget, files: {~/p/etc/npmrc: "registry={corp}\n"}, goes: private}
- {run: PREFIX=~/p npm i widget, files: {~/p/etc/npmrc: "registry={corp}\n"}, goes: private}
- {run: "npm config set registry {corp} && npm i widget", goes: private}
- {run: "npm config set @acme:registry {corp} && npm i widget", goes: public}
- {run: "npm config set fund false && npm i widget", goes: public}
- {run: "echo '@acme:registry={corp}' >> ~/.npmrc; npm i @acme/widget", goes: private}
- {run: "echo fund=false >> .npmrc; npm i widget", goes: public}
- {run: "cp ci/npmrc .npmrc && npm i widget", files: {ci/npmrc: "registry={corp}\n"}, goes: private}
- {run: ". ./corp.sh && npm i widget", files: {corp.sh: "export NPM_CONFIG_REGISTRY='{corp}'\n"}, goes: private}
- {run: "export $(cat .env) && npm i widget", files: {.env: "npm_config_registry={corp}\n"}, goes: private}
- {run: npm i widget, files: {.env: "npm_config_registry={corp}\n"}, goes: public}
- {run: npm i widget, files: {~/.config/pnpm/auth.ini: "registry={corp}\n"}, goes: public}
- {run: npm i widget, files: {.yarnrc.yml: "npmRegistryServer: {corp}\n"}, goes: either}
- {run: npm i widget, files: {~/AppData/Roaming/npm/etc/npmrc: "registry={corp}\n"}, goes: private, unrun: Windows}

# pnpm
- {run: pnpm add widget, goes: public}
- {run: "pnpm add widget --registry {corp}", goes: private}
- {run: "pnpm add widget --config.registry={corp}", goes: private}
- {run: "pnpm add @acme/widget --@acme:registry={corp}", goes: private}
- {run: pnpm add widget, env: {PNPM_CONFIG_REGISTRY: "{corp}"}, goes: private}
- {run: pnpm dlx widget, env: {pnpm_config_registry: "{corp}"}, goes: private}
- {run: pnpm add widget, env: {npm_config_registry: "{corp}"}, goes: private}
- {run: pnpm add @acme/widget, env: {PNPM_CONFIG__AUTH: '{"{corp}": {"@acme": {"authToken": "x"}}}'}, goes: private}
- {run: pnpm add widget, env: {PNPM_CONFIG__AUTH: '{"{corp}": {"@acme": {"authToken": "x"}}}'}, goes: public}
- {run: pnpm add widget, env: {npm_config_registry: "https://registry.npmjs.org"}, files: {~/.npmrc: "registry={corp}\n"}, goes: private}
- {run: pnpm add widget, files: {.npmrc: "registry={corp}\n"}, goes: private}
- {run: pnpm add widget, files: {.npmrc: "registry=https://registry.npmjs.org/\n", ~/.npmrc: "registry={corp}\n"}, goes: public}
- {run: pnpm add widget, files: {.npmrc: "registry=https://registry.npmjs.org/\n", ~/.config/pnpm/auth.ini: "registry={corp}\n"}, goes: public}
- {run: pnpm add widget --registry https://registry.npmjs.org, files: {~/.config/pnpm/config.yaml: "registry: {corp}\n"}, goes: public}
- {run: pnpm add widget, files: {~/.config/pnpm/rc: "registry={corp}\n"}, goes: private}
- {run: pnpm add widget, files: {~/.config/pnpm/auth.ini: "registry={corp}\n"}, goes: private}
- {run: pnpm add @acme/widget, files: {~/.config/pnpm/auth.ini: "@acme:registry={corp}\n"}, goes: private}
- {run: pnpm add widget, files: {~/.config/pnpm/auth.ini: "@acme:registry={corp}\n"}, goes: public}
- {run: pnpm add widget, files: {~/.config/pnpm/config.yaml: "registry: {corp}\n"}, goes: private}
- {run: pnpm add widget, files: {~/.config/pnpm/config.yaml: "registries:\n  default: {corp}\n"}, goes: private}
- {run: pnpm add @acme/widget, files: {~/.config/pnpm/config.yaml: "registries: {'@acme': '{corp}'}\n"}, goes: private}
- {run: pnpm add widget, files: {~/.config/pnpm/config.yaml: "_auth:\n  {corp}:\n    '@':\n      authToken: x\n"}, goes: private}
- {run: pnpm add widget, files: {~/.config/pnpm/config.yaml: "npmrcAuthFile: {home}/other\n", ~/other: "registry={corp}\n"}, goes: private}
- {run: XDG_CONFIG_HOME=~/x pnpm add widget, files: {~/x/pnpm/auth.ini: "registry={corp}\n"}, goes: private}
- {run: PNPM_CONFIG_HOME=~/x pnpm add widget, files: {~/x/config.yaml: "registry: {corp}\n"}, goes: private}
- {run: PNPM_CONFIG_NPMRC_AUTH_FILE=~/x pnpm add widget, files: {~/x: "registry={corp}\n"}, goes: private}
- {run: pnpm add widget --npmrc-auth-file ~/x, files: {~/x: "registry={corp}\n"}, goes: private}
- {run: pnpm add widget --env-file ci.env, files: {ci.env: "PNPM_CONFIG_REGISTRY={corp}\n"}, goes: private}
- {run: pnpm add widget, files: {pnpm-workspace.yaml: "registry: {corp}\n"}, goes: private}
- {run: pnpm add @acme/widget, files: {pnpm-workspace.yaml: "registries:\n  {corp}:\n    scopes: ['@acme']\n"}, goes: private}
- {run: pnpm add widget, files: {pnpm-workspace.yaml: "registries:\n  {corp}:\n    scopes: ['@acme']\n"}, goes: public}
- {run: pnpm add widget, files: {pnpm-workspace.yaml: "registries:\n  {corp}:\n    scopes: ['@']\n"}, goes: private}
- {run: "pnpm add work:widget", files: {pnpm-workspace.yaml: "registries:\n  {corp}:\n    prefix: work\n"}, goes: private}
- {run: "pnpm add widget@work:^1", files: {pnpm-workspace.yaml: "namedRegistries:\n  work: {corp}\n"}, goes: private}
- {run: pnpm add widget, files: {pnpm-workspace.yaml: "include:\n  ./c/r.yaml: '*'\n", c/r.yaml: "registry: {corp}\n"}, goes: private}
- {run: "pnpm config set registry {corp} && pnpm add widget", goes: private}
- {run: pnpm add widget, files: {~/Library/Preferences/pnpm/auth.ini: "registry={corp}\n"}, goes: private, unrun: macOS}
- {run: pnpm add widget, files: {~/Library/Preferences/pnpm/rc: "registry={corp}\n"}, goes: private, unrun: macOS}
- {run: pnpm add widget, files: {~/Library/Preferences/pnpm/config.yaml: "registry: {corp}\n"}, goes: private, unrun: macOS}
- {run: pnpm add widget, files: {~/AppData/Local/pnpm/config/auth.ini: "registry={corp}\n"}, goes: private, unrun: Windows}
- {run: LOCALAPPDATA=~/l pnpm add widget, files: {~/l/pnpm/config/config.yaml: "registry: {corp}\n"}, goes: private, unrun: Windows}

# Yarn
- {run: yarn add widget, goes: public}
- {run: "yarn add widget --registry {corp}", goes: private}
- {run: yarn add widget, env: {YARN_REGISTRY: "{corp}"}, goes: private}
- {run: yarn add widget, env: {npm_config_registry: "{corp}"}, goes: private}
- {run: yarn add widget, env: {yarn_npm_registry_server: "{corp}"}, goes: private}
- {run: yarn add widget, files: {.yarnrc: "registry \"{corp}\"\n"}, goes: private}
- {run: yarn add widget, files: {.yarnrc: "--add.registry \"{corp}\"\n"}, goes: private}
- {run: yarn add widget, files: {~/.config/yarn/config: "--registry \"{corp}\"\n"}, goes: private}
- {run: yarn add @acme/widget, files: {~/.yarnrc: "\"@acme:registry\" \"{corp}\"\n"}, goes: private}
- {run: yarn add widget --use-yarnrc ci/rc, files: {ci/rc: "registry \"{corp}\"\n"}, goes: private}
- {run: yarn add @acme/widget, files: {~/.npmrc: "@acme:registry={corp}\n"}, goes: private}
- {run: yarn add widget, files: {.yarnrc.yml: "npmRegistryServer: \"{corp}\"\n"}, goes: private}
- {run: yarn add widget, files: {.yarnrc.yml: "npmRegistryServer: \"${CORP:-https://registry.npmjs.org/}\"\n"}, env: {CORP: "{corp}"}, goes: private}
- {run: yarn add @acme/widget, files: {~/.yarnrc.yml: "npmScopes: {acme: {npmRegistryServer: '{corp}'}}\n"}, goes: private}
- {run: yarn add widget, files: {~/.yarnrc.yml: "npmScopes: {acme: {npmRegistryServer: '{corp}'}}\n"}, goes: public}
- {run: yarn add widget, files: {.yarnrc.yml: "npmPublishRegistry: {corp}\n"}, goes: public}
- {run: YARN_RC_FILENAME=ci.yml yarn add widget, files: {ci.yml: "npmRegistryServer: {corp}\n"}, goes: private}
- {run: "yarn config set npmScopes.acme.npmRegistryServer {corp} && yarn add @acme/widget", goes: private}
- run: yarn workspace web add widget
  files: {package.json: '{"private": true, "workspaces": ["web"]}', web/package.json: '{"name": "web", "version": "1.0.0"}', web/.npmrc: "registry={corp}\n"}
  goes: private

# Bun and Deno
- {run: bun add widget, goes: public}
- {run: "bun add widget --registry {corp}", goes: private}
- {run: bun add widget, env: {BUN_CONFIG_REGISTRY: "{corp}"}, goes: private}
- {run: bun x widget, env: {NPM_CONFIG_REGISTRY: "{corp}"}, goes: private}
- {run: bun add widget, files: {.env: "BUN_CONFIG_REGISTRY={corp}\n"}, goes: private}
- {run: bun add widget, files: {bunfig.toml: "install.registry = \"{corp}\"\n"}, goes: private}
- {run: bun add widget, files: {~/.bunfig.toml: "[install]\nregistry = { url = \"{corp}\", token = \"t\" }\n"}, goes: private}
- {run: XDG_CONFIG_HOME=~/x bun add widget, files: {~/x/.bunfig.toml: "[install.registry]\nurl = \"{corp}\"\n"}, goes: private}
- {run: XDG_CONFIG_HOME=~/x bun add widget, files: {~/x/.npmrc: "registry={corp}\n"}, goes: private}
- {run: bun add @acme/widget, files: {bunfig.toml: "[install.scopes.acme]\nurl = \"{corp}\"\n"}, goes: private}
- {run: bun add widget, files: {bunfig.toml: "[install.scopes]\n\"@acme\" = \"{corp}\"\n"}, goes: public}
- {run: bun add widget --config=ci.toml, files: {ci.toml: "install.registry = \"{corp}\"\n"}, goes: private}
- {run: bun add widget, files: {~/.npmrc: "registry={corp}\n"}, goes: private}
- {run: deno add widget, goes: public}
- {run: deno add npm:widget, env: {NPM_CONFIG_REGISTRY: "{corp}"}, goes: private}
- {run: deno add npm:@acme/widget, files: {.npmrc: "@acme:registry={corp}\n"}, goes: private}
- {run: deno run npm:widget, files: {~/.npmrc: "registry={corp}\n"}, goes: private}
- {run: deno run --env-file npm:widget, files: {.env: "NPM_CONFIG_REGISTRY={corp}\n"}, goes: private}

# pip and pipx
- {run: pip install widget, goes: public}
- {run: "pip install -i {corp} widget", goes: private}
- {run: "pip install --extra-index {corp} widget", goes: private}
- {run: "pip install --pypi-url {corp} widget", goes: private}
- {run: "pip install --find-links {corp} widget", goes: private}
- {run: "pip install -f{corp} widget", goes: private}
- {run: pip install -f ./wheels widget, goes: private, unrun: a folder}
- {run: pip install widget, env: {PIP_INDEX_URL: "{corp}"}, goes: private}
- {run: pip install widget, env: {PIP_FIND_LINKS: "{corp}"}, goes: private}
- {run: pip install -i https://pypi.org/simple widget, env: {PIP_INDEX_URL: "{corp}"}, goes: public}
- {run: pip install -i https://pypi.org/simple widget, env: {PIP_EXTRA_INDEX_URL: "{corp}"}, goes: private}
- {run: pip install widget, files: {~/.config/pip/pip.conf: "[global]\nextra-index-url =\n  https://pypi.org/simple\n  {corp}\n"}, goes: private}
- {run: pip install widget, files: {~/.pip/pip.conf: "[install]\nindex_url: {corp}\n"}, goes: private}
- {run: pip install widget, files: {~/.pip/pip.conf: "[global]\nfind-links = {corp}\n"}, goes: private}
- {run: pip install widget, files: {~/.pip/pip.conf: "[download]\nindex-url = {corp}\n"}, goes: public}
- {run: PIP_CONFIG_FILE=ci.conf pip install widget, files: {ci.conf: "[global]\nindex-url = {corp}\n"}, goes: private}
- {run: PIP_CONFIG_FILE=/dev/null pip install widget, files: {~/.pip/pip.conf: "[global]\nindex-url = {corp}\n"}, goes: public}
- {run: XDG_CONFIG_DIRS=/none:~/x pip install widget, files: {~/x/pip/pip.conf: "[global]\nindex-url = {corp}\n"}, goes: private}
- {run: pip install -r r.txt widget, files: {r.txt: "--extra-index-url={corp}\n"}, goes: private}
- {run: pip install -r r.txt, files: {r.txt: "-r sub/s.txt\nwidget\n", sub/s.txt: "-f {corp}\n"}, goes: private}
- {run: pip install -c c.txt widget, files: {c.txt: "-i {corp}\n"}, goes: private}
- {run: pip install -i https://pypi.org/simple -r r.txt, files: {r.txt: "-i {corp}\nwidget\n"}, goes: private}
- {run: pip install widget, env: {PIP_REQUIREMENT: r.txt}, files: {r.txt: "-i {corp}\n"}, goes: private}
- {run: "pip config set global.index-url {corp}; pip install widget", goes: private}
- {run: env3/bin/python -m pip install widget, files: {env3/pip.conf: "[global]\nindex-url = {corp}\n"}, goes: private, unrun: a virtual environment}
- run: source env3/bin/activate && pip install widget
  files: {env3/bin/activate: "export VIRTUAL_ENV={home}/app/env3\n", env3/pip.conf: "[global]\nindex-url = {corp}\n"}
  goes: private
  unrun: a virtual environment
- {run: pip install widget, files: {~/Library/Application Support/pip/pip.conf: "[global]\nindex-url = {corp}\n"}, goes: private, unrun: macOS}
- {run: pip install widget, files: {~/AppData/Roaming/pip/pip.ini: "[global]\nindex-url = {corp}\n"}, goes: private, unrun: Windows}
- {run: pip install widget, files: {~/pip/pip.ini: "[global]\nindex-url = {corp}\n"}, goes: private, unrun: Windows}
- {run: PROGRAMDATA=~/p pip install widget, files: {~/p/pip/pip.ini: "[global]\nindex-url = {corp}\n"}, goes: private, unrun: Windows}
- {run: "pipx install widget --pip-args='--index-url {corp}'", goes: private}
- {run: "pipx run --index-url {corp} widget", goes: private}
- {run: "aws codeartifact login --tool pip && pip install widget", goes: private, unrun: needs AWS}

# uv
- {run: uv add widget, goes: public}
- {run: "uv add --index corp={corp} widget", goes: private}
- {run: "uvx --default-index {corp} widget", goes: private}
- {run: "uv pip install --system -f {corp} widget", goes: private}
- {run: uv add widget, env: {UV_INDEX: "corp={corp}"}, goes: private}
- {run: uv add widget, env: {UV_FIND_LINKS: "{corp}"}, goes: private}
- {run: uv add widget, env: {PIP_INDEX_URL: "{corp}"}, goes: public}
- {run: uv tool install widget, files: {~/.config/uv/uv.toml: "index = [{url = \"{corp}\"}]\n"}, goes: private}
- {run: uv pip install --system widget, files: {uv.toml: "[pip]\nindex-url = \"{corp}\"\n"}, goes: private}
- {run: uv add widget, files: {uv.toml: "find-links = [\"{corp}\"]\n"}, goes: private}
- {run: uv add widget --config-file ci.toml, files: {ci.toml: "index-url = \"{corp}\"\n"}, goes: private}
- {run: XDG_CONFIG_DIRS=~/x uv add widget, files: {~/x/uv/uv.toml: "index-url = \"{corp}\"\n"}, goes: private}
- {run: uv add widget --default-index https://pypi.org/simple, files: {uv.toml: "[[index]]\nurl = \"{corp}\"\n"}, goes: private}
- {run: uv add widget, files: {pyproject.toml: "{project}[[tool.uv.index]]\nname = \"corp\"\nurl = \"{corp}\"\n"}, goes: private}
- {run: uv add widget, files: {pyproject.toml: "{project}[[tool.uv.index]]\nname = \"corp\"\nurl = \"{corp}\"\nexplicit = true\n"}, goes: public}
- run: uv add widget
  files: {pyproject.toml: "{project}[tool.uv]\nsources.torch.index = \"corp\"\nindex = [{name = \"corp\", url = \"{corp}\", explicit = true}]\n"}
  goes: public
- run: uv add My_Widget
  files: {pyproject.toml: "{project}[tool.uv]\nsources.my-widget = [{index = \"corp\"}]\nindex = [{name = \"corp\", url = \"{corp}\", explicit = true}]\n"}
  goes: private
- {run: uv run s.py, files: {s.py: "# /// script\n# dependencies = [\"widget\"]\n# [[tool.uv.index]]\n# url = \"{corp}\"\n# ///\n"}, goes: private}
- {run: UV_PROJECT=api uv add widget, files: {api/pyproject.toml: "{project}[[tool.uv.index]]\nurl = \"{corp}\"\n"}, goes: private}
- {run: uv add widget, files: {~/AppData/Roaming/uv/uv.toml: "index-url = \"{corp}\"\n"}, goes: private, unrun: Windows}

# Poetry, PDM, Pipenv, Rye and Hatch
- {run: poetry add widget, goes: public}
- {run: poetry add widget, files: {pyproject.toml: "{project}[[tool.poetry.source]]\nname = \"corp\"\nurl = \"{corp}\"\n"}, goes: private}
- {run: poetry add widget, files: {pyproject.toml: "{project}[[tool.poetry.source]]\nname = \"corp\"\nurl = \"{corp}\"\npriority = \"explicit\"\n"}, goes: public}
- {run: poetry add widget --source corp, files: {pyproject.toml: "{project}[[tool.poetry.source]]\nname = \"corp\"\nurl = \"{corp}\"\npriority = \"explicit\"\n"}, goes: private}
- run: poetry lock
  files: {pyproject.toml: "{project}[tool.poetry]\ndependencies.widget = {version = \"*\", source = \"corp\"}\nsource = [{name = \"corp\", url = \"{corp}\", priority = \"explicit\"}]\n"}
  goes: private
- {run: poetry add widget --source pypi, files: {pyproject.toml: "{project}[tool.poetry]\nsource = [{name = \"corp\", url = \"{corp}\"}, {name = \"PyPI\"}]\n"}, goes: public}
- {run: "poetry source add corp {corp} && poetry add widget", goes: private}
- {run: "poetry source add --priority=explicit corp {corp} && poetry add widget", goes: public}
- {run: poetry add widget, files: {~/.config/pypoetry/config.toml: "[repositories.corp]\nurl = \"{corp}\"\n"}, goes: public}
- {run: pdm add widget, goes: public}
- {run: pdm add widget, env: {PDM_PYPI_URL: "{corp}"}, goes: private}
- {run: pdm add widget, files: {~/.config/pdm/config.toml: "[pypi]\nurl = \"{corp}\"\n"}, goes: private}
- {run: pdm add widget, files: {~/.config/pdm/config.toml: "[pypi]\nurl = \"https://pypi.org/simple\"\n[repository.corp]\nurl = \"{corp}\"\n"}, goes: public}
- {run: pdm add widget, files: {~/.config/pdm/config.toml: "[pypi.corp]\nurl = \"{corp}\"\ninclude_packages = [\"wid*\"]\n"}, goes: private}
- {run: pdm add widget, files: {pdm.toml: "pypi.url = \"{corp}\"\n"}, goes: private}
- {run: pdm add widget, files: {pdm.toml: "\"pypi.url\" = \"{corp}\"\n"}, goes: private}
- {run: pdm -c ci.toml add widget, files: {ci.toml: "pypi.url = \"{corp}\"\n"}, goes: private}
- {run: PDM_CONFIG_FILE=ci.toml pdm add widget, files: {ci.toml: "pypi.url = \"{corp}\"\n"}, goes: private}
- {run: XDG_CONFIG_DIRS=~/x pdm add widget, files: {~/x/pdm/config.toml: "pypi.url = \"{corp}\"\n"}, goes: private}
- {run: pdm add widget, files: {pyproject.toml: "{project}[[tool.pdm.source]]\nname = \"pypi\"\nurl = \"{corp}\"\n"}, goes: private}
- {run: pdm add widget, files: {pyproject.toml: "{project}[[tool.pdm.source]]\nname = \"corp\"\nurl = \"{corp}\"\ninclude_packages = [\"torch\"]\nexclude_packages = [\"*\"]\n"}, goes: public}
- {run: "pdm config pypi.url {corp} && pdm add widget", goes: private}
- {run: pdm add widget, files: {~/Library/Application Support/pdm/config.toml: "pypi.url = \"{corp}\"\n"}, goes: private, unrun: macOS}
- {run: pdm add widget, files: {~/AppData/Local/pdm/pdm/config.toml: "pypi.url = \"{corp}\"\n"}, goes: private, unrun: Windows}
- {run: pipenv install widget, goes: public}
- {run: pipenv install widget, files: {Pipfile: "[[source]]\nname = \"corp\"\nurl = \"{corp}\"\nverify_ssl = false\n"}, goes: private}
- {run: pipenv install widget, env: {PIPENV_PYPI_MIRROR: "{corp}"}, goes: private}
- run: pipenv lock
  files: {Pipfile: "[[source]]\nname = \"pypi\"\nurl = \"https://pypi.org/simple\"\nverify_ssl = true\n[[source]]\nname = \"corp\"\nurl = \"{corp}\"\nverify_ssl = false\n[packages]\nwidget = {version = \"*\", index = \"corp\"}\n"}
  goes: private
- run: pipenv lock
  files: {Pipfile: "[[source]]\nname = \"pypi\"\nurl = \"https://pypi.org/simple\"\nverify_ssl = true\n[[source]]\nname = \"corp\"\nurl = \"{corp}\"\nverify_ssl = false\n[packages]\nwidget = \"*\"\n"}
  goes: public
- {run: rye add widget, files: {~/.rye/config.toml: "[[sources]]\nname = \"default\"\nurl = \"{corp}\"\n"}, goes: private, unrun: Rye is not packaged}
- {run: rye add widget, files: {pyproject.toml: "{project}[[tool.rye.sources]]\nname = \"corp\"\nurl = \"{corp}\"\n"}, goes: private, unrun: Rye is not packaged}
- {run: hatch run test, files: {hatch.toml: "[envs.default]\ndependencies = [\"widget\"]\nenv-vars.PIP_INDEX_URL = \"{corp}\"\n"}, goes: private, unrun: Hatch was not installed}

# Cargo
- {run: cargo add widget, goes: public}
- {run: cargo add widget, files: {.cargo/config.toml: "registries.corp.index = \"sparse+{corp}\"\n"}, goes: public}
- {run: cargo add widget --registry corp, files: {.cargo/config.toml: "registries.corp.index = \"sparse+{corp}\"\n"}, goes: private}
- {run: "cargo install widget --index sparse+{corp}", goes: private}
- {run: cargo install widget, env: {CARGO_REGISTRY_DEFAULT: corp, CARGO_REGISTRIES_CORP_INDEX: "sparse+{corp}"}, goes: private}
- {run: cargo install widget, files: {~/.cargo/config.toml: "registry.default = \"corp\"\nregistries.corp.index = \"sparse+{corp}\"\n"}, goes: private}
- {run: cargo add widget, files: {~/.cargo/config: "[source]\ncrates-io.replace-with = \"m\"\nm.registry = \"sparse+{corp}\"\n"}, goes: private}
- {run: CARGO_HOME=~/c cargo add widget, files: {~/c/config.toml: "[source]\ncrates-io.replace-with = \"m\"\nm.registry = \"sparse+{corp}\"\n"}, goes: private}
- {run: cargo add widget, files: {.cargo/config.toml: "include = [\"more.toml\"]\n", .cargo/more.toml: "[source]\ncrates-io.replace-with = \"m\"\nm.registry = \"sparse+{corp}\"\n"}, goes: private}
- {run: "cargo --config 'source.crates-io.replace-with=\"m\"' --config 'source.m.registry=\"sparse+{corp}\"' add widget", goes: private}
- {run: cargo --config ci.toml add widget, files: {ci.toml: "[source]\ncrates-io.replace-with = \"m\"\nm.registry = \"sparse+{corp}\"\n"}, goes: private}
- run: cargo build
  files:
    .cargo/config.toml: "registries.corp.index = \"sparse+{corp}\"\n"
    Cargo.toml: "[package]\nname = \"app\"\n[lib]\npath = \"lib.rs\"\n[dependencies]\nwidget = {version = \"1\", registry = \"corp\"}\n"
  goes: private

# Go
- {run: go get a.invalid/widget, goes: public}
- {run: go get a.invalid/widget, env: {GOPROXY: "{corp},direct"}, goes: private}
- {run: go get a.invalid/widget, env: {GOPROXY: "https://proxy.golang.org,{corp}"}, goes: public}
- {run: go get a.invalid/widget, env: {GOPRIVATE: "b.invalid,*.invalid"}, goes: private}
- {run: go get a.invalid/widget, env: {GONOPROXY: a.invalid/wid*}, goes: private}
- {run: go get a.invalid/widget, env: {GOPRIVATE: a.invalid/other}, goes: public}
- {run: go get a.invalid/widget, env: {GOPROXY: direct}, goes: private}
- {run: go get a.invalid/widget, env: {GONOSUMDB: a.invalid}, goes: either}
- {run: go get a.invalid/widget, files: {~/.config/go/env: "GOPROXY={corp}\n"}, goes: private}
- {run: go get a.invalid/widget, env: {GOPROXY: "https://proxy.golang.org"}, files: {~/.config/go/env: "GOPROXY={corp}\n"}, goes: public}
- {run: go get a.invalid/widget, env: {GOPROXY: "https://proxy.golang.org"}, files: {~/.config/go/env: "GOPRIVATE=a.invalid\n"}, goes: private}
- {run: GOENV=~/e go get a.invalid/widget, files: {~/e: "GOPRIVATE=a.invalid\n"}, goes: private}
- {run: go env -w GOPRIVATE=a.invalid && go get a.invalid/widget, goes: private}
- {run: go env -w GOPRIVATE=b.invalid && go get a.invalid/widget, goes: public}
- {run: go get a.invalid/widget, files: {~/Library/Application Support/go/env: "GOPRIVATE=a.invalid\n"}, goes: private, unrun: macOS}
- {run: go get a.invalid/widget, files: {~/AppData/Roaming/go/env: "GOPRIVATE=a.invalid\n"}, goes: private, unrun: Windows}

# RubyGems and Bundler
- {run: gem install widget, goes: public}
- {run: "gem install widget --clear-sources --source {corp}", goes: private}
- {run: gem install widget, files: {~/.gemrc: "---\n:sources:\n- {corp}\n"}, goes: private}
- {run: gem install widget, files: {~/.config/gem/gemrc: ":sources:\n- {corp}\n"}, goes: private}
- {run: GEMRC=ci.yml gem install widget, files: {ci.yml: ":sources:\n  - {corp}\n"}, goes: private}
- {run: gem install widget, files: {~/.gemrc: "gem: --no-document --clear-sources --source {corp}\n"}, goes: private}
- {run: gem install widget, files: {~/.gemrc: "gem: --no-document\n:backtrace: false\n"}, goes: public}
- {run: bundle add widget, goes: public}
- {run: bundle add widget, files: {Gemfile: "source '{corp}'\n"}, goes: private}
- {run: bundle add widget, files: {Gemfile: "source ENV.fetch('CORP', 'https://rubygems.org')\n"}, env: {CORP: "{corp}"}, goes: private}
- {run: bundle install, files: {Gemfile: "source 'https://rubygems.org'\nsource('{corp}') do\n  gem 'widget'\nend\n"}, goes: private}
- {run: bundle install, files: {Gemfile: "source 'https://rubygems.org'\ngem 'widget', :source => '{corp}'\n"}, goes: private}
- {run: bundle add widget, files: {~/.bundle/config: "---\nBUNDLE_MIRROR__HTTPS://RUBYGEMS__ORG/: \"{corp}\"\n"}, goes: private}
- {run: bundle add widget, env: {BUNDLE_MIRROR__ALL: "{corp}"}, goes: private}
- {run: BUNDLE_GEMFILE=ci/Gems bundle add widget, files: {ci/Gems: "source '{corp}'\n"}, goes: private}
- {run: "bundle config set mirror.https://rubygems.org {corp} && bundle add widget", goes: private}
