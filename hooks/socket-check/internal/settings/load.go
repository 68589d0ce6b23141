package settings

import (
	"os"
	"slices"

	"github.com/rba/rba/hooks/socket-check/internal/files"
	"github.com/rba/rba/hooks/socket-check/internal/pkg"
	"github.com/rba/rba/sdk/shell"
)

// A Run is a package manager as it is about to start.
type Run struct {
	Ecosystem pkg.Ecosystem
	// Manager is its usual name: npm for npx, and uv for uvx.
	Manager string
	// Programs are the paths by which the line starts it, if any: .venv/bin/python.
	Programs []string
	Flags    shell.Arguments
	// Global is set for an install that is not the project's.
	Global bool
	// Dir is the folder that it works in, and Cwd the one that it is started in.
	Dir, Cwd, Home string
	// Members are folders of its workspace in which it may work as well.
	Members []string
	Getenv  func(name string) string
	// EnvFiles set variables in every shell that the agent starts, and not in a hook.
	EnvFiles []string
	// Earlier are the commands before it on the line, of those that [MayChange] its settings.
	Earlier []*shell.Command
	// Scopes are those of npm's that are wanted, since a variable can be named after one.
	Scopes []string
	Files  files.View
}

// A source is somewhere that managers look for settings.
type source struct {
	// readers are the managers that look there. For those in overrides, it wins over the sources
	// that follow it in the table.
	readers, overrides []string
	// A source is the values of flags or variables, or the text of files. See [loader.paths] for how
	// those are spelt.
	flags, variables, files []string
	// ofProject is set for files that lie in the command's folder or above it.
	ofProject bool
	// unlessNull is a variable that turns the source off by naming the null device.
	unlessNull string
	format     format
}

// A format reads a value or a file's text.
type format func(text string) (Settings, error)

func sourcesOf(ecosystem pkg.Ecosystem) []source {
	switch ecosystem {
	case pkg.NPM:
		return nodeSources
	case pkg.PyPI:
		return pythonSources
	case pkg.Cargo:
		return cargoSources
	case pkg.Go:
		return goSources
	default:
		return rubySources
	}
}

// Load returns the settings of a run. Of other managers' settings it takes what tells that a name is
// private, whichever manager is given it: routes for single names, and the project's own registries.
func Load(run Run) Settings {
	l := newLoader(run)
	var own, others Settings
	for _, command := range run.Earlier {
		own.Merge(setBy(command, run.Ecosystem))
	}
	for _, s := range sourcesOf(run.Ecosystem) {
		switch {
		case s.unlessNull != "" && l.isNull(s.unlessNull):
		case slices.Contains(s.readers, run.Manager):
			own.Merge(l.readValues(s))
			own.Merge(l.readFiles(s))
		case s.ofProject:
			others.Merge(l.readFiles(s))
		default:
			others.Merge(l.readFiles(s).onlyBound())
		}
	}
	own.Routes = append(own.Routes, others.Routes...)
	return own
}

type loader struct {
	Run
	// loaded are the variables in files such as .env that the run may have loaded.
	loaded []files.Setting
	// sources counts those that have been read.
	sources int
}

// read gives the routes of a text their origin. One that cannot be read may name any registry.
func (l *loader) read(format format, text, origin string, overrides bool) Settings {
	settings, err := format(text)
	if err != nil {
		return unreadable(origin, err)
	}
	for i := range settings.Routes {
		route := &settings.Routes[i]
		route.Origin, route.Overrides, route.source = origin, overrides, l.sources
	}
	return settings
}

// unknownRegistry stands for one that a file or a command sets in a way that cannot be read.
const unknownRegistry = "another registry"

func unreadable(origin string, err error) Settings {
	return Settings{Routes: []Route{{Registry: unknownRegistry, Extra: true, Origin: origin + ", which " + err.Error()}}}
}

func (s Settings) onlyBound() Settings {
	return Settings{Routes: slices.DeleteFunc(s.Routes, func(r Route) bool { return len(r.Only) == 0 })}
}

func (l *loader) isNull(variable string) bool {
	return slices.ContainsFunc(l.spellings([]string{variable}), func(name string) bool {
		return l.Getenv(name) == os.DevNull
	})
}
