package arrivals

import (
	"path/filepath"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/files"
	"github.com/rba/rba/hooks/socket-check/internal/settings"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/shell"
)

// route adds the wanted packages to what is found, as the manager's settings would have them.
func (in *install) route() {
	run := in.asRun()
	all := settings.Load(run)
	all.Merge(in.scripts)
	for _, a := range in.wanted {
		a.Package = in.open().Constrained(a.Package)
		a.Prereleases = a.Prereleases || all.Prereleases
		if a.Version == "" {
			a.Version = all.Tag
		}
		a.Routes = all.RoutesOf(a.Package, in.open().RoutesOf(a.Package)...)
		in.found.Packages = append(in.found.Packages, a)
	}
}

func (in *install) asRun() settings.Run {
	run := settings.Run{
		Ecosystem: in.call.Ecosystem, Manager: in.call.Manager, Flags: in.flags, Global: in.call.Global,
		Dir: in.dir, Cwd: in.startFolder(), Home: in.event.Home(),
		Getenv: in.environment(in.call.Command), Earlier: in.earlier, Files: in.files,
		EnvFiles: in.envFiles(), Members: in.members(),
	}
	for c := in.call.Command; c != nil; c = c.Launcher {
		if strings.Contains(c.Program.Text, "/") {
			run.Programs = append(run.Programs, files.From(run.Cwd, c.Program.Text))
		}
	}
	for _, a := range in.wanted {
		if scope, _, isScoped := strings.Cut(a.Name, "/"); isScoped && strings.HasPrefix(scope, "@") {
			run.Scopes = appendNew(run.Scopes, scope)
		}
	}
	return run
}

// envFiles are those that a shell reads before each command, among them what hooks have written to
// CLAUDE_ENV_FILE.
func (in *install) envFiles() []string {
	e := in.event
	paths := []string{e.Getenv("BASH_ENV"), e.Getenv("CLAUDE_ENV_FILE"), filepath.Join(e.Home(), ".zshenv")}
	return append(paths, in.files.Glob(filepath.Join(e.ConfigDir(), "session-env", e.SessionID), "*.sh")...)
}

// members returns the other folders whose settings may count: those whose manifests ask for something,
// and any that a filter may select.
func (in *install) members() (dirs []string) {
	for _, a := range in.wanted {
		if a.File != "" && a.File != in.server && !sdk.Within(filepath.Dir(a.File), in.dir) {
			dirs = appendNew(dirs, filepath.Dir(a.File))
		}
	}
	if args := in.call.Args; args.Is("workspace") || args.Is("workspaces") || args.Has("-F", "--filter") {
		for _, m := range in.open().Own() {
			dirs = appendNew(dirs, filepath.Dir(m.Path))
		}
	}
	return dirs
}

// startFolder is where the call's relative paths start.
func (in *install) startFolder() string {
	c := in.call.Command
	if c.Place == shell.Local && c.Dir.Known() && c.Dir.Text != in.call.Dir.Text && !in.call.Args.Has("--directory") {
		return filepath.FromSlash(c.Dir.Text)
	}
	return in.dir
}
