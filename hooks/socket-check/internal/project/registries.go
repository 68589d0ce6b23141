package project

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/pkg"
)

// Registries returns the registries that configuration names for a package, which may well be
// the public one. getenv gives the command's environment.
//
// It does not work out which setting wins for which tool. Listing a registry too many leaves a
// package unchecked, and says so; listing one too few would leak a private name.
func (p *Project) Registries(wanted pkg.Package, dir string, getenv func(string) string) []string {
	c := config{home: p.Home, dir: dir, getenv: getenv}
	switch wanted.Ecosystem {
	case pkg.NPM:
		c.readNPM(wanted.Name)
	case pkg.PyPI:
		c.readPython()
	case pkg.Go:
		c.readGo(wanted.Name)
	case pkg.Cargo:
		c.readVariables("CARGO_REGISTRY_DEFAULT")
		c.readKeys(c.nearby(".cargo/config.toml", ".cargo/config")+read(cmp.Or(getenv("CARGO_HOME"), dir), "config.toml"), "replace-with", "default")
	case pkg.Gem:
		for line := range strings.Lines(c.nearby("Gemfile", ".gemrc")) {
			if line = strings.TrimSpace(withoutComment(line)); strings.HasPrefix(line, "source") {
				c.add(quotedIn(line)...)
			} else if strings.HasPrefix(line, "- http") {
				c.add(line[2:])
			}
		}
	}
	return c.registries
}

type config struct {
	home, dir  string
	getenv     func(string) string
	registries []string
}

func (c *config) add(values ...string) {
	for _, value := range values {
		for field := range strings.FieldsSeq(value) {
			if field = strings.Trim(field, `"',[]`); field != "" {
				c.registries = append(c.registries, field)
			}
		}
	}
}

func (c *config) readVariables(names ...string) {
	for _, name := range names {
		c.add(c.getenv(name))
	}
}

func (c *config) readKeys(text string, keys ...string) {
	for s := range settings(text) {
		if slices.Contains(keys, s.key) {
			c.add(s.value)
		}
	}
}

// nearby joins the files of these names in the command's folder, those above it, and the home folder.
func (c *config) nearby(names ...string) string {
	var text strings.Builder
	for _, dir := range append(slices.Collect(upwards(c.dir)), c.home) {
		for _, name := range names {
			text.WriteString(read(dir, name) + "\n[]\n")
		}
	}
	return text.String()
}

// userConfig returns a file's text from each place where some system keeps a user's configuration.
func (c *config) userConfig(name string) string {
	xdg := cmp.Or(c.getenv("XDG_CONFIG_HOME"), filepath.Join(c.home, ".config"))
	return read(xdg, name) + "\n" + read(c.home, "Library/Application Support", name) + "\n" + read(cmp.Or(c.getenv("APPDATA"), xdg), name) + "\n"
}

func (c *config) readNPM(name string) {
	scope, _, _ := strings.Cut(name, "/")
	c.readVariables("npm_config_registry", "NPM_CONFIG_REGISTRY", "npm_config_"+scope+":registry", "pnpm_config_registry",
		"YARN_REGISTRY", "YARN_NPM_REGISTRY_SERVER", "BUN_CONFIG_REGISTRY")
	npmrc := c.nearby(".npmrc") + c.userConfig("pnpm/rc") + read(cmp.Or(c.getenv("npm_config_userconfig"), c.getenv("NPM_CONFIG_USERCONFIG")))
	c.readKeys(npmrc+"\n"+c.globalNPMRC(), "registry", scope+":registry")

	for s := range settings(c.nearby("bunfig.toml", ".bunfig.toml")) {
		ofScope := s.section == "install.scopes" && "@"+strings.TrimPrefix(s.key, "@") == scope
		if ofScope || s.key == "registry" || s.section == "install.registry" && s.key == "url" {
			c.add(addressesIn(s.value)...)
		}
	}

	// Yarn 1 has `key "value"`. Later ones have YAML, with a scope's registry indented under its name.
	var under string
	for line := range strings.Lines(c.nearby(".yarnrc", ".yarnrc.yml", "pnpm-workspace.yaml")) {
		key, value, _ := strings.Cut(strings.TrimSpace(withoutComment(line)), " ")
		key = unquote(strings.TrimSuffix(key, ":"))
		switch indented := strings.HasPrefix(line, " "); {
		case value == "" && key != "":
			under = "@" + key
		case key == "registry", key == scope+":registry", key == scope && under == "@registries",
			key == "npmRegistryServer" && (!indented || under == scope):
			c.add(value)
		}
	}
}

// globalNPMRC returns npm's global settings, which lie beside the folder that holds npm.
func (c *config) globalNPMRC() string {
	if file := cmp.Or(c.getenv("npm_config_globalconfig"), c.getenv("NPM_CONFIG_GLOBALCONFIG")); file != "" {
		return read(file)
	}
	for _, dir := range filepath.SplitList(c.getenv("PATH")) {
		if _, err := os.Stat(filepath.Join(dir, "npm")); err == nil {
			return read(dir, "../etc/npmrc")
		}
	}
	return ""
}

// pipConf returns pip's settings. Like pip, it reads none if PIP_CONFIG_FILE is the null device.
func (c *config) pipConf() string {
	if c.getenv("PIP_CONFIG_FILE") == os.DevNull {
		return ""
	}
	texts := []string{c.userConfig("pip/pip.conf"), c.userConfig("pip/pip.ini"), c.nearby(".pip/pip.conf", ".venv/pip.conf", "venv/pip.conf")}
	for _, file := range []string{
		c.getenv("PIP_CONFIG_FILE"), filepath.Join(cmp.Or(c.getenv("VIRTUAL_ENV"), c.dir), "pip.conf"),
		"/etc/pip.conf", "/etc/xdg/pip/pip.conf", "/Library/Application Support/pip/pip.conf",
	} {
		texts = append(texts, read(file))
	}
	// pip also takes "key: value".
	return strings.NewReplacer("url:", "url=", "url :", "url=").Replace(strings.Join(texts, "\n"))
}

// IndexesIn returns the indexes that a requirements file names. They serve the whole command.
func IndexesIn(file string) (indexes []string) {
	for line := range strings.Lines(read(file)) {
		fields := strings.Fields(strings.Replace(line, "=", " ", 1))
		if len(fields) > 1 && slices.Contains([]string{"-i", "--index-url", "--extra-index-url"}, fields[0]) {
			indexes = append(indexes, fields[1])
		}
	}
	return indexes
}

func (c *config) readPython() {
	c.readVariables("PIP_INDEX_URL", "PIP_EXTRA_INDEX_URL", "UV_INDEX", "UV_DEFAULT_INDEX", "UV_INDEX_URL", "UV_EXTRA_INDEX_URL")
	c.readKeys(c.pipConf(), "index-url", "extra-index-url", "index_url", "extra_index_url")

	for s := range settings(c.nearby("pyproject.toml", "uv.toml", "Pipfile") + c.userConfig("uv/uv.toml") + read(c.getenv("UV_CONFIG_FILE"))) {
		isIndex := strings.HasSuffix(s.section, "index") || strings.HasSuffix(s.section, "source")
		if isIndex && s.key == "url" || s.key == "index" || strings.HasSuffix(s.key, "index-url") {
			c.add(addressesIn(s.value)...)
		}
	}
}

func addressesIn(value string) []string {
	return slices.DeleteFunc(quotedIn(value), func(s string) bool { return !strings.Contains(s, "://") })
}

// readGo follows the go command: a variable wins over the file that `go env -w` writes.
func (c *config) readGo(module string) {
	goEnv := func(name string) string {
		for s := range settings(read(c.getenv("GOENV")) + "\n" + c.userConfig("go/env")) {
			if s.key == name {
				return cmp.Or(c.getenv(name), s.value)
			}
		}
		return c.getenv(name)
	}
	c.add(strings.NewReplacer("direct", "", ",", " ", "|", " ").Replace(goEnv("GOPROXY")))
	for _, name := range []string{"GOPRIVATE", "GONOPROXY"} {
		for pattern := range strings.SplitSeq(goEnv(name), ",") {
			for prefix := module; prefix != "."; prefix = path.Dir(prefix) {
				if matched, _ := path.Match(strings.Trim(pattern, " /"), prefix); matched {
					c.add(name)
				}
			}
		}
	}
}
