package settings

import (
	"slices"
)

var (
	nodeManagers = []string{"npm", "pnpm", "yarn", "bun", "deno"}
	npm          = []string{"npm"}
	pnpm         = []string{"pnpm"}
	yarn         = []string{"yarn"}
	bun          = []string{"bun"}
)

// nodeSources are in order of precedence. Yarn 1 and the later Yarns share a name and little else,
// so both ones' sources count.
var nodeSources = []source{
	{
		readers: nodeManagers, overrides: []string{"npm", "pnpm", "bun"}, format: registry,
		flags: []string{"--registry", "--reg", "--@scope:registry", "--config.registry", "--config.@scope:registry"},
	},
	{readers: nodeManagers, format: tag, flags: []string{"--tag"}, variables: []string{"npm_config_tag"}},

	{readers: pnpm, format: registry, variables: []string{"pnpm_config_registry", "pnpm_config_@scope:registry"}},
	{readers: pnpm, format: pnpmRegistries, variables: []string{"pnpm_config_registries", "pnpm_config__auth"}},
	{readers: pnpm, format: pnpmYAML, ofProject: true, files: []string{"pnpm-workspace.yaml"}},
	{readers: pnpm, format: pnpmYAML, files: []string{
		"$PNPM_CONFIG_HOME/config.yaml", "$XDG_CONFIG_HOME/pnpm/config.yaml",
		"~/Library/Preferences/pnpm/config.yaml", "$LOCALAPPDATA/pnpm/config/config.yaml",
	}},

	{readers: yarn, format: registry, variables: []string{
		"yarn_registry", "yarn_@scope:registry", "yarn_npm_registry_server",
	}},
	{readers: yarn, format: yarnYAML, ofProject: true, files: []string{".yarnrc.yml", "$YARN_RC_FILENAME"}},
	{readers: yarn, format: yarnYAML, files: []string{"~/.yarnrc.yml"}},
	{readers: yarn, format: yarnrc, ofProject: true, files: []string{".yarnrc"}},
	{readers: yarn, format: yarnrc, files: []string{
		"--use-yarnrc", "$YARN_CONFIG", "~/.yarnrc", "~/.yarn/config", "~/.config/yarn", "~/.config/yarn/config",
		"$XDG_CONFIG_HOME/yarn", "$PREFIX/etc/yarnrc", "<node>/../etc/yarnrc", "<node>/etc/yarnrc",
		"/etc/yarnrc", "/etc/yarn/config", "/usr/local/share/.yarnrc",
	}},
	{readers: yarn, format: npmrc, files: []string{"/usr/local/share/.npmrc"}}, // Yarn 1's home for root

	{readers: bun, format: registry, variables: []string{"BUN_CONFIG_REGISTRY"}},
	{readers: bun, format: bunfig, ofProject: true, files: []string{"bunfig.toml"}},
	{readers: bun, format: bunfig, files: []string{"--config", "-c", "~/.bunfig.toml", "$XDG_CONFIG_HOME/.bunfig.toml"}},

	{
		readers: nodeManagers, overrides: npm, format: registry,
		variables: []string{"npm_config_registry", "npm_config_@scope:registry"},
	},
	{
		readers: nodeManagers, overrides: []string{"npm", "pnpm"}, format: npmrc, ofProject: true,
		files: []string{".npmrc"},
	},
	{readers: pnpm, format: npmrc, files: []string{
		"--npmrc-auth-file", "$pnpm_config_npmrc_auth_file", "$pnpm_config_userconfig",
		"$PNPM_CONFIG_HOME/auth.ini", "$XDG_CONFIG_HOME/pnpm/auth.ini", "$XDG_CONFIG_HOME/pnpm/rc",
		"~/Library/Preferences/pnpm/auth.ini", "~/Library/Preferences/pnpm/rc",
		"$LOCALAPPDATA/pnpm/config/auth.ini", "$LOCALAPPDATA/pnpm/config/rc",
	}},
	{readers: bun, format: npmrc, files: []string{"$XDG_CONFIG_HOME/.npmrc"}},
	{readers: nodeManagers, format: npmrc, files: []string{
		"--userconfig", "$npm_config_userconfig", "~/.npmrc", "--globalconfig", "$npm_config_globalconfig",
	}},
	{readers: nodeManagers, format: npmrc, unlessNull: "npm_config_globalconfig", files: []string{
		"--prefix/etc/npmrc", "$npm_config_prefix/etc/npmrc", "$PREFIX/etc/npmrc", "$APPDATA/npm/etc/npmrc",
		"<node>/../etc/npmrc", "<node>/etc/npmrc", "<npm>/../etc/npmrc", "<>/../etc/npmrc",
		// npm's own, by which Homebrew, Debian and the Windows installer move the others
		"<npm>/../npmrc", "<npm>/node_modules/npm/npmrc",
		// These put a shim on the PATH, which does not tell the version.
		"~/.volta/tools/image/node/*/etc/npmrc", "~/.asdf/installs/nodejs/*/etc/npmrc",
		"~/.nodenv/versions/*/etc/npmrc", "~/.local/share/mise/installs/node/*/etc/npmrc",
	}},
}

// IsInstalledGlobally reports whether npm has a package, or a link to one, among its global ones.
func IsInstalledGlobally(run Run, name string) bool {
	l := newLoader(run)
	usual := []string{"--prefix", "$npm_config_prefix", "$PREFIX", "$APPDATA/npm", "<node>/..", "<node>"}
	for _, prefix := range append(usual, Load(run).prefixes...) {
		for _, folder := range []string{"/lib/node_modules/", "/node_modules/"} {
			if slices.ContainsFunc(l.paths(prefix+folder+name+"/package.json", false), run.Files.Exists) {
				return true
			}
		}
	}
	return false
}
