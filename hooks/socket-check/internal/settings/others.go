package settings

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/files"
)

var (
	cargo        = []string{"cargo"}
	golang       = []string{"go"}
	gem          = []string{"gem"}
	bundle       = []string{"bundle"}
	rubyManagers = []string{"gem", "bundle"}
)

var cargoSources = []source{
	{readers: cargo, overrides: cargo, format: registry, flags: []string{"--registry", "--index"}},
	{readers: cargo, format: cargoSetting, flags: []string{"--config"}},
	{readers: cargo, format: registry, variables: []string{"CARGO_REGISTRY_DEFAULT"}},
	{readers: cargo, format: cargoConfig, ofProject: true, files: []string{".cargo/config.toml", ".cargo/config"}},
	{readers: cargo, format: cargoConfig, files: []string{"--config", "$CARGO_HOME/config.toml", "$CARGO_HOME/config"}},
}

// cargoSetting is the format of --config, which is a line of TOML or else a file's name.
func cargoSetting(value string) (Settings, error) {
	if !strings.Contains(value, "=") {
		return Settings{}, nil
	}
	return cargoConfig(value)
}

func cargoConfig(text string) (s Settings, err error) {
	var config struct {
		Include    any
		Registry   struct{ Default string }
		Registries map[string]struct{ Index string }
		Source     map[string]struct {
			ReplaceWith string `toml:"replace-with"`
			Registry    string
		}
		Patch map[string]files.Table
	}
	err = files.TOML(text, &config)
	s.add(Route{Registry: config.Registry.Default})
	for name, registry := range config.Registries {
		s.add(Route{Registry: registry.Index, Name: name, Explicit: true})
	}
	for name, source := range config.Source {
		if name == "crates-io" {
			s.add(Route{Registry: source.ReplaceWith, Extra: true})
		} else {
			s.add(Route{Registry: cmp.Or(source.ReplaceWith, source.Registry), Name: name, Explicit: true})
		}
	}
	if patched := slices.Sorted(maps.Keys(config.Patch["crates-io"])); len(patched) > 0 {
		s.add(Route{Registry: "a patch", Only: patched, Extra: true})
	}
	for _, included := range files.Tables(config.Include, "path") {
		s.includes = append(s.includes, include{files.Text(included, "path"), cargoConfig})
	}
	return s, err
}

var goSources = []source{
	{readers: golang, format: goPrivate, variables: []string{"GOPRIVATE", "GONOPROXY", "GONOSUMDB"}},
	{readers: golang, overrides: golang, format: goProxy, variables: []string{"GOPROXY"}},
	{readers: golang, format: goEnv, files: []string{
		"$GOENV", "$XDG_CONFIG_HOME/go/env", "~/Library/Application Support/go/env", "$APPDATA/go/env",
		"$GOROOT/go.env", "<go>/../go.env",
	}},
}

const ownRepository = "its own repository"

func goPrivate(value string) (s Settings, _ error) {
	var globs []string
	for glob := range strings.SplitSeq(value, ",") {
		if glob = strings.Trim(glob, " /"); glob != "" {
			globs = append(globs, glob)
		}
	}
	if len(globs) > 0 {
		s.add(Route{Registry: ownRepository, Only: globs, Extra: true})
	}
	return s, nil
}

// goProxy reads the list up to the public proxy, which then has the name in any case.
func goProxy(value string) (s Settings, _ error) {
	for _, proxy := range strings.FieldsFunc(value, func(r rune) bool { return r == ',' || r == '|' }) {
		switch proxy = strings.TrimSpace(proxy); {
		case proxy == "direct" && len(s.Routes) > 0: // it only follows a proxy that has not found the module
		case proxy == "direct", proxy == "off":
			s.add(Route{Registry: ownRepository})
		default:
			s.add(Route{Registry: proxy})
		}
		if IsPublic(proxy) {
			break
		}
	}
	return s, nil
}

func goEnv(text string) (s Settings, _ error) {
	for _, setting := range files.Assignments(text) {
		var one Settings
		switch setting.Key {
		case "GOPROXY":
			one, _ = goProxy(setting.Value)
		case "GOPRIVATE", "GONOPROXY", "GONOSUMDB":
			one, _ = goPrivate(setting.Value)
		}
		s.Merge(one)
	}
	return s, nil
}

var rubySources = []source{
	{readers: rubyManagers, overrides: bundle, format: registry, flags: []string{"-s", "--source"}},
	{readers: rubyManagers, format: prereleases, flags: []string{"--pre", "--prerelease"}},
	{readers: gem, format: gemrc, files: []string{
		"--config-file", "$GEMRC", "~/.gemrc", "$XDG_CONFIG_HOME/gem/gemrc", "/etc/gemrc", "<ruby>/../etc/gemrc",
		"/opt/homebrew/etc/gemrc", "/usr/local/etc/gemrc", "$PROGRAMDATA/gemrc",
	}},
	{readers: bundle, format: gemfile, ofProject: true, files: []string{"--gemfile", "Gemfile", "gems.rb"}},
	{readers: bundle, format: extraRegistries, variables: []string{
		"BUNDLE_MIRROR__ALL", "BUNDLE_MIRROR__RUBYGEMS__ORG", "BUNDLE_MIRROR__HTTPS://RUBYGEMS__ORG/",
		"BUNDLE_MIRROR__HTTPS://RUBYGEMS__ORG",
	}},
	{readers: bundle, format: bundlerConfig, ofProject: true, files: []string{".bundle/config"}},
	{readers: bundle, format: bundlerConfig, files: []string{
		"$BUNDLE_APP_CONFIG/config", "$BUNDLE_CONFIG", "$BUNDLE_USER_CONFIG", "$BUNDLE_USER_HOME/config",
	}},
}

// gemrc reads the sources, and those among the flags that it gives to every command or to install.
func gemrc(text string) (s Settings, err error) {
	var config files.Table
	err = files.YAML(text, &config)
	for _, source := range files.Texts([]any{config[":sources"], config["sources"]}) {
		s.add(Route{Registry: source})
	}
	for _, flags := range files.Texts([]any{config["gem"], config[":gem"], config["install"], config["update"]}) {
		words := strings.Fields(strings.ReplaceAll(flags, "=", " "))
		for i := 1; i < len(words); i++ {
			if words[i-1] == "-s" || words[i-1] == "--source" {
				s.add(Route{Registry: words[i]})
			}
		}
		s.Prereleases = s.Prereleases || slices.Contains(words, "--pre") || slices.Contains(words, "--prerelease")
	}
	return s, err
}

// gemfile reads the sources that serve every gem. One with a block serves only the gems in it, which
// package project reads.
func gemfile(text string) (s Settings, _ error) {
	for line := range strings.Lines(text) {
		if statement := files.RubyStatement(line); statement.Method == "source" && !statement.OpensBlock {
			s.add(Route{Registry: statement.Source()})
		}
	}
	return s, nil
}

func bundlerConfig(text string) (s Settings, _ error) {
	for line := range strings.Lines(text) {
		key, value, _ := strings.Cut(files.WithoutComment(line), ": ")
		mirrored, isMirror := strings.CutPrefix(files.Unquoted(key), "BUNDLE_MIRROR__")
		isOfRubyGems := mirrored == "ALL" || strings.HasSuffix(strings.TrimSuffix(mirrored, "/"), "RUBYGEMS__ORG")
		if isMirror && isOfRubyGems {
			s.add(Route{Registry: files.Unquoted(value), Extra: true})
		}
	}
	return s, nil
}
