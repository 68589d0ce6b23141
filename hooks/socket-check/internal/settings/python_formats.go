package settings

import (
	"maps"
	"slices"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/files"
	"github.com/rba/rba/sdk/shell"
)

// setPipOption takes in one of pip's options, by its name in pip.conf.
func (s *Settings) setPipOption(name, value string) {
	var option Settings
	switch strings.ReplaceAll(strings.TrimLeft(name, "-"), "_", "-") {
	case "index-url", "pypi-url", "i", "default-index":
		option, _ = registry(value)
	case "extra-index-url", "find-links", "f", "index":
		option, _ = extraRegistries(value)
	case "pre", "prerelease", "all-releases":
		option, _ = prereleases(value)
	}
	s.Merge(option)
}

func pipConf(text string) (s Settings, _ error) {
	for _, setting := range files.INI(text) {
		if slices.Contains([]string{"global", "install", "wheel", "lock"}, setting.Section) {
			s.setPipOption(setting.Key, setting.Value)
		}
	}
	return s, nil
}

// pipArguments is the format of the flags that another manager hands on to pip in one word.
func pipArguments(value string) (s Settings, _ error) {
	var words []shell.Word
	for word := range strings.FieldsSeq(value) {
		words = append(words, shell.Word{Text: files.Unquoted(word)})
	}
	for _, flag := range shell.Lookup("pip").Split(words).Flags {
		s.setPipOption(flag.Name, flag.Value.Text)
	}
	return s, nil
}

// uvIndex is the format of a URL, a name or NAME=URL.
func uvIndex(value string) (s Settings, _ error) {
	route := Route{Registry: value}
	if name, url, ok := strings.Cut(value, "="); ok && !strings.Contains(name, "/") {
		route.Name, route.Registry = name, url
	}
	s.add(route)
	return s, nil
}

func uvIndexes(value string) (s Settings, _ error) {
	for _, item := range strings.FieldsFunc(value, func(r rune) bool { return r == ',' || r == ' ' || r == '\n' }) {
		index, _ := uvIndex(item)
		for _, route := range index.Routes {
			route.Extra = true
			s.add(route)
		}
	}
	return s, nil
}

type uvOptions struct {
	Index []struct {
		Name, URL         string
		Explicit, Default bool
	}
	IndexURL      string   `toml:"index-url"`
	ExtraIndexURL []string `toml:"extra-index-url"`
	FindLinks     []string `toml:"find-links"`
	Prerelease    string
	Pip           *uvOptions
}

func (o *uvOptions) settings() (s Settings) {
	if o == nil {
		return s
	}
	for _, index := range o.Index {
		s.add(Route{Registry: index.URL, Name: index.Name, Explicit: index.Explicit, Extra: !index.Default})
	}
	s.add(Route{Registry: o.IndexURL})
	for _, url := range slices.Concat(o.ExtraIndexURL, o.FindLinks) {
		s.add(Route{Registry: url, Extra: true})
	}
	s.Prereleases = o.Prerelease == "allow"
	s.Merge(o.Pip.settings())
	return s
}

func uvTOML(text string) (Settings, error) {
	var options uvOptions
	err := files.TOML(text, &options)
	return options.settings(), err
}

func uvProject(text string) (Settings, error) {
	var project struct{ Tool struct{ UV uvOptions } }
	err := files.TOML(text, &project)
	return project.Tool.UV.settings(), err
}

// OfScript returns the settings in the TOML that a Python script carries for uv.
func OfScript(metadata, path string) Settings {
	return new(loader).read(uvProject, metadata, path, false)
}

func poetryProject(text string) (s Settings, err error) {
	var project struct {
		Tool struct {
			Poetry struct {
				Source []struct{ Name, URL, Priority string }
			}
		}
	}
	err = files.TOML(text, &project)
	for _, source := range project.Tool.Poetry.Source {
		s.add(Route{Registry: source.URL, Name: source.Name, Explicit: source.Priority == "explicit"})
	}
	return s, err
}

type pdmSource struct {
	Name, URL string
	Include   []string `toml:"include_packages"`
	Exclude   []string `toml:"exclude_packages"`
}

// addTo binds the included packages to the source, which still serves all that it does not exclude.
func (p pdmSource) addTo(s *Settings) {
	if len(p.Include) > 0 {
		s.add(Route{Registry: p.URL, Only: p.Include})
	}
	s.add(Route{Registry: p.URL, Name: p.Name, Except: p.Exclude})
}

func pdmProject(text string) (s Settings, err error) {
	var project struct {
		Tool struct {
			PDM struct {
				Source     []pdmSource
				Resolution struct {
					Prereleases bool `toml:"allow-prereleases"`
				}
			}
		}
	}
	err = files.TOML(text, &project)
	for _, source := range project.Tool.PDM.Source {
		if source.URL == "" {
			source.URL = source.Name // the address is in PDM's own config
		}
		source.addTo(&s)
	}
	s.Prereleases = project.Tool.PDM.Resolution.Prereleases
	return s, err
}

// pdmConfig reads pypi.url, and the further indexes under pypi.NAME.url.
func pdmConfig(text string) (s Settings, err error) {
	var config files.Table
	err = files.TOML(text, &config)
	indexes, _ := config["pypi"].(files.Table)
	s.add(Route{Registry: files.Text(indexes, "url")}, Route{Registry: files.Text(config, "pypi.url")})
	for _, name := range slices.Sorted(maps.Keys(indexes)) {
		index, _ := indexes[name].(files.Table)
		pdmSource{
			Name: name, URL: files.Text(index, "url"),
			Include: files.Texts(index["include_packages"]), Exclude: files.Texts(index["exclude_packages"]),
		}.addTo(&s)
	}
	return s, err
}

// pipfile takes a package from the first source, unless it asks for another.
func pipfile(text string) (s Settings, err error) {
	var file struct {
		Source []struct{ Name, URL string }
		Pipenv struct {
			SearchAll   bool `toml:"install_search_all_sources"`
			Prereleases bool `toml:"allow_prereleases"`
		}
	}
	err = files.TOML(text, &file)
	for i, source := range file.Source {
		s.add(Route{Registry: source.URL, Name: source.Name, Explicit: i > 0 && !file.Pipenv.SearchAll})
	}
	s.Prereleases = file.Pipenv.Prereleases
	return s, err
}

// ryeTOML reads both the user's config.toml and a pyproject.toml.
func ryeTOML(text string) (s Settings, err error) {
	type sources []struct{ Name, URL string }
	var file struct {
		Sources sources
		Tool    struct{ Rye struct{ Sources sources } }
	}
	err = files.TOML(text, &file)
	for _, source := range slices.Concat(file.Sources, file.Tool.Rye.Sources) {
		s.add(Route{Registry: source.URL, Name: source.Name})
	}
	return s, err
}

// hatchTOML reads the variables that Hatch gives pip or uv, in hatch.toml or a pyproject.toml.
func hatchTOML(text string) (s Settings, err error) {
	type environments map[string]struct {
		Variables files.Table `toml:"env-vars"`
	}
	var file struct {
		Envs environments
		Tool struct{ Hatch struct{ Envs environments } }
	}
	err = files.TOML(text, &file)
	for _, all := range []environments{file.Envs, file.Tool.Hatch.Envs} {
		for _, environment := range all {
			for variable := range environment.Variables {
				if tool, option, _ := strings.Cut(strings.ToLower(variable), "_"); tool == "pip" || tool == "uv" {
					s.setPipOption(option, files.Text(environment.Variables, variable))
				}
			}
		}
	}
	return s, err
}
