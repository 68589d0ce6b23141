package settings

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/files"
)

// dotenvReaders load the project's .env by themselves.
var dotenvReaders = []string{"bun", "pipenv"}

func newLoader(run Run) *loader {
	envFiles := slices.Clone(run.EnvFiles)
	for _, command := range run.Earlier {
		envFiles = append(envFiles, loadedBy(command)...)
	}
	for _, file := range run.Flags.Values("--env-file") {
		if file.Text == "" {
			file.Text = ".env"
		}
		envFiles = append(envFiles, files.From(run.Cwd, file.Text))
	}
	if slices.Contains(dotenvReaders, run.Manager) {
		for dir := range files.Upwards(run.Dir) {
			envFiles = append(envFiles, filepath.Join(dir, ".env"), filepath.Join(dir, ".env.local"))
		}
		envFiles = append(envFiles, files.From(run.Cwd, run.Getenv("PIPENV_DOTENV_LOCATION")))
	}
	l := &loader{Run: run}
	for _, file := range envFiles {
		text, _ := run.Files.Read(file)
		l.loaded = append(l.loaded, files.Assignments(text)...)
	}
	return l
}

// readValues reads a source's flags and variables.
func (l *loader) readValues(s source) (all Settings) {
	l.sources++
	overrides := slices.Contains(s.overrides, l.Manager)
	for _, flag := range slices.Backward(l.Flags.Flags) {
		if name, scope := cutScope(flag.Name); slices.Contains(s.flags, name) {
			all.Merge(l.read(s.format, flag.Value.Text, flag.Name, overrides).boundTo(scope))
		}
	}
	for _, variable := range l.spellings(s.variables) {
		_, scope := cutScope(variable)
		for _, value := range l.values(variable) {
			// Whether a file's value is used at all is not certain, so it overrides nothing.
			isCertain := value == l.Getenv(variable)
			all.Merge(l.read(s.format, value, variable, overrides && isCertain).boundTo(scope))
		}
	}
	return all
}

// values returns each value that a variable may have.
func (l *loader) values(variable string) (values []string) {
	for _, loaded := range l.loaded {
		if loaded.Key == variable && loaded.Value != "" {
			values = append(values, loaded.Value)
		}
	}
	if value := l.Getenv(variable); value != "" {
		values = append(values, value)
	}
	return values
}

// anyScope stands for each of npm's scopes in the name of a flag or a variable.
const anyScope = "@scope"

// cutScope turns --@acme:registry into --@scope:registry and @acme.
func cutScope(name string) (general, scope string) {
	start, end := strings.IndexByte(name, '@'), strings.LastIndexByte(name, ':')
	if start < 0 || end < start {
		return name, ""
	}
	return name[:start] + anyScope + name[end:], strings.ToLower(name[start:end])
}

func (s Settings) boundTo(scope string) Settings {
	for i := range s.Routes {
		if scope != "" {
			s.Routes[i].Only = []string{scope}
		}
	}
	return s
}

// spellings returns the names of variables for each wanted scope. One that is listed in lower case
// is read in upper case too, and with only its prefix or only its last word so.
func (l *loader) spellings(variables []string) (names []string) {
	for _, variable := range variables {
		forScopes := []string{variable}
		if strings.Contains(variable, anyScope) {
			forScopes = nil
			for _, scope := range l.Scopes {
				forScopes = append(forScopes, strings.Replace(variable, anyScope, scope, 1))
			}
		}
		for _, name := range forScopes {
			upper, last := strings.ToUpper(name), strings.LastIndexByte(name, '_')+1
			names = append(names, name, upper, upper[:last]+name[last:], name[:last]+upper[last:])
		}
	}
	return slices.Compact(names)
}

// registry is the format of a value that names the one registry for all packages.
func registry(value string) (s Settings, _ error) {
	s.add(Route{Registry: strings.TrimSpace(value)})
	return s, nil
}

// extraRegistries is the format of a list of registries that are asked as well.
func extraRegistries(value string) (s Settings, _ error) {
	for registry := range strings.FieldsSeq(value) {
		s.add(Route{Registry: registry, Extra: true})
	}
	return s, nil
}

// prereleases is the format of a switch, whose bare flag has no value.
func prereleases(value string) (Settings, error) {
	on := []string{"", "1", "true", "yes", "on", "allow", ":all:"}
	return Settings{Prereleases: slices.Contains(on, strings.ToLower(value))}, nil
}
