package settings

import (
	"maps"
	"slices"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/files"
)

func tag(value string) (Settings, error) { return Settings{Tag: value}, nil }

// set takes in a key that .npmrc, .yarnrc and pnpm's YAML share.
func (s *Settings) set(key, value string) {
	switch general, scope := cutScope(key); general {
	case "registry":
		s.add(Route{Registry: value})
	case anyScope + ":registry":
		s.add(Route{Registry: value, Only: []string{scope}})
	case "tag":
		s.Tag = value
	case "userconfig", "globalconfig", "npmrc-auth-file":
		s.includes = append(s.includes, include{value, npmrc})
	case "prefix":
		s.includes = append(s.includes, include{value + "/etc/npmrc", npmrc})
		s.prefixes = append(s.prefixes, value)
	}
}

func npmrc(text string) (s Settings, _ error) {
	for _, setting := range files.Assignments(text) {
		s.set(strings.TrimSuffix(setting.Key, "[]"), setting.Value)
	}
	return s, nil
}

// yarnrc reads Yarn 1's `key "value"`. A key may also be a flag, for one command or all:
// --add.registry.
func yarnrc(text string) (s Settings, _ error) {
	for line := range strings.Lines(text) {
		key, value, _ := strings.Cut(files.WithoutComment(line), " ")
		key = files.Unquoted(strings.TrimSuffix(key, ":"))
		if flag, ok := strings.CutPrefix(key, "--"); ok {
			key = flag[strings.IndexByte(flag, '.')+1:]
		}
		if strings.HasSuffix(key, "registry") {
			s.set(key, files.Unquoted(value))
		}
	}
	return s, nil
}

func yarnYAML(text string) (s Settings, err error) {
	type server struct {
		URL string `yaml:"npmRegistryServer"`
	}
	var config struct {
		URL    string            `yaml:"npmRegistryServer"`
		Scopes map[string]server `yaml:"npmScopes"`
	}
	err = files.YAML(text, &config)
	s.add(Route{Registry: config.URL})
	for name, scope := range config.Scopes {
		s.add(Route{Registry: scope.URL, Only: []string{scopeNamed(name)}})
	}
	return s, err
}

func scopeNamed(name string) string { return "@" + strings.TrimPrefix(name, "@") }

// pnpmYAML reads pnpm-workspace.yaml and the user's config.yaml.
func pnpmYAML(text string) (s Settings, err error) {
	var config files.Table
	err = files.YAML(text, &config)
	for _, key := range slices.Sorted(maps.Keys(config)) {
		table, _ := config[key].(files.Table)
		switch {
		case key == "registries", key == "_auth":
			s.addPNPMRegistries(table)
		case key == "include":
			for _, file := range slices.Sorted(maps.Keys(table)) {
				s.includes = append(s.includes, include{pnpmIncluded(file), pnpmYAML})
			}
		case key == "npmrcAuthFile":
			s.set("npmrc-auth-file", files.Text(config, key))
		case key == "tag", strings.HasSuffix(key, "registry"):
			s.set(key, files.Text(config, key))
		}
	}
	return s, err
}

// pnpmIncluded returns the file of an include, which is a path or one of the configDependencies.
func pnpmIncluded(source string) string {
	if strings.HasPrefix(source, ".") {
		return source
	}
	return "node_modules/.pnpm-config/" + source + "/*.yaml"
}

func pnpmRegistries(value string) (s Settings, err error) {
	var table files.Table
	err = files.JSON(value, &table)
	s.addPNPMRegistries(table)
	return s, err
}

// addPNPMRegistries reads three shapes: {scope: URL}, {URL: {scopes: [scope]}}, and the
// {URL: {scope: credentials}} of _auth.
func (s *Settings) addPNPMRegistries(registries files.Table) {
	route := func(scope, url string) {
		if scope == "default" || scope == "@" {
			s.add(Route{Registry: url})
		} else if strings.HasPrefix(scope, "@") {
			s.add(Route{Registry: url, Only: []string{scope}})
		}
	}
	for _, key := range slices.Sorted(maps.Keys(registries)) {
		route(key, files.Text(registries, key))
		about, _ := registries[key].(files.Table)
		for _, scope := range slices.Concat(files.Texts(about["scopes"]), slices.Sorted(maps.Keys(about))) {
			route(scope, key)
		}
	}
}

func bunfig(text string) (s Settings, err error) {
	var config struct {
		Install struct {
			Registry any
			Scopes   files.Table
		}
	}
	err = files.TOML(text, &config)
	for _, registry := range files.Tables(config.Install.Registry, "url") {
		s.add(Route{Registry: files.Text(registry, "url")})
	}
	for name, value := range config.Install.Scopes {
		for _, registry := range files.Tables(value, "url") {
			s.add(Route{Registry: files.Text(registry, "url"), Only: []string{scopeNamed(name)}})
		}
	}
	return s, err
}
