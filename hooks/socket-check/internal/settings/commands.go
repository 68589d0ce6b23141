package settings

import (
	"slices"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/pkg"
	"github.com/rba/rba/sdk/shell"
)

// A setter is a command that stores a registry.
type setter struct {
	programs []string
	// verbs holds lists of words, of each of which the command must have one.
	verbs [][]string
	// keys are parts of the keys that set a registry. A setter without them sets one in any case.
	keys []string
	// An empty ecosystem stands for all.
	ecosystem pkg.Ecosystem
}

var setters = []setter{
	{nodeManagers, [][]string{{"set"}}, []string{"registr", "npmscopes", "_auth ", "userconfig"}, pkg.NPM},
	{nodeManagers, [][]string{{"login", "adduser", "add-user"}}, []string{"--registry"}, pkg.NPM},
	{[]string{"pip"}, [][]string{{"config"}, {"set"}}, []string{"url ", "links "}, pkg.PyPI},
	{[]string{"poetry"}, [][]string{{"source"}, {"add"}}, nil, pkg.PyPI},
	{pdm, [][]string{{"config"}}, []string{".url "}, pkg.PyPI},
	{[]string{"uv"}, [][]string{{"add"}}, []string{"--index", "--default-index"}, pkg.PyPI},
	{pipenv, [][]string{{"install"}}, []string{"--index", "-i "}, pkg.PyPI},
	{golang, [][]string{{"env"}, {"-w"}}, []string{"goproxy", "goprivate", "gonoproxy", "gonosumdb"}, pkg.Go},
	{gem, [][]string{{"sources", "source"}}, []string{"--add", "-a ", "--append", "--prepend", "-p "}, pkg.Gem},
	{bundle, [][]string{{"config"}}, []string{"mirror."}, pkg.Gem},
	{[]string{"aws"}, [][]string{{"codeartifact"}, {"login"}}, nil, ""},
	{[]string{"jf", "jfrog"}, [][]string{{"setup"}}, nil, ""},
}

// sourcers run a file in the shell itself, and envReaders hand a .env to a command or to export.
var (
	sourcers   = []string{"source", "."}
	envReaders = []string{"cat", "grep", "xargs", "dotenv", "dotenv-cli", "dotenvx", "env-cmd", "direnv"}
)

// MayChange reports whether a command is of a kind that can change the settings of a later one.
func MayChange(c *shell.Command) bool {
	name := programOf(c)
	sets := slices.ContainsFunc(setters, func(s setter) bool { return slices.Contains(s.programs, name) })
	return sets || slices.Contains(sourcers, name) || slices.Contains(envReaders, name)
}

func programOf(c *shell.Command) string {
	if name := strings.TrimSuffix(c.Name(), ".cmd"); name != "." {
		return strings.TrimRight(name, "0123456789.")
	}
	return "."
}

// loadedBy returns the files whose variables a command may pass on.
func loadedBy(c *shell.Command) (paths []string) {
	words := slices.Clone(c.Args)
	for _, redirect := range c.Redirects {
		words = append(words, redirect.File)
	}
	name := programOf(c)
	if strings.Contains(name, "env") && slices.Contains(envReaders, name) {
		words = append(words, shell.Word{Text: ".env"}, shell.Word{Text: ".envrc"})
	}
	for _, word := range words {
		if slices.Contains(sourcers, name) || (slices.Contains(envReaders, name) && strings.Contains(word.Text, "env")) {
			paths = append(paths, c.Path(word).Text)
		}
	}
	return paths
}

// setBy returns the routes that a command stores for those that follow it. The hook runs before the
// whole line, so no file shows them yet.
func setBy(c *shell.Command, ecosystem pkg.Ecosystem) (s Settings) {
	var words []string
	for _, arg := range c.Args {
		words = append(words, arg.Text)
	}
	if !slices.ContainsFunc(setters, func(setter setter) bool { return setter.matches(programOf(c), words, ecosystem) }) {
		return s
	}
	if ecosystem == pkg.Go {
		s, _ = goEnv(strings.Join(words, "\n"))
	} else {
		s = namedIn(words)
	}
	for i := range s.Routes {
		s.Routes[i].Extra, s.Routes[i].Origin = true, "an earlier command on the line"
	}
	return s
}

func (s setter) matches(manager string, words []string, ecosystem pkg.Ecosystem) bool {
	if !slices.Contains(s.programs, manager) || (s.ecosystem != "" && s.ecosystem != ecosystem) {
		return false
	}
	for _, verbs := range s.verbs {
		if !slices.ContainsFunc(verbs, func(verb string) bool { return slices.Contains(words, verb) }) {
			return false
		}
	}
	line := strings.ToLower(strings.Join(words, " "))
	return s.keys == nil || slices.ContainsFunc(s.keys, func(key string) bool { return strings.Contains(line, key) })
}

// namedIn returns a route to each URL among a setter's words, for the scope that they name, if one.
func namedIn(words []string) (s Settings) {
	var scopes []string
	for _, word := range words {
		key, value, _ := strings.Cut(word, "=")
		if general, scope := cutScope(key); general == anyScope+":registry" {
			scopes = append(scopes, scope)
		}
		if strings.Contains(value, "://") {
			s.add(Route{Registry: value})
		} else if strings.Contains(word, "://") {
			s.add(Route{Registry: word})
		}
	}
	if len(s.Routes) == 0 {
		s.add(Route{Registry: unknownRegistry})
	}
	if len(s.Routes) == 1 && len(scopes) == 1 {
		s.Routes[0].Only = scopes
	}
	s.Routes[0].Explicit = slices.Contains(words, "explicit") || slices.Contains(words, "--priority=explicit")
	return s
}
