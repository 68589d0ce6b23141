package commandguard

import (
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/effect"
)

// objectToMachine guards the files that make a machine usable, here or on another host.
func (g *guard) objectToMachine(e *effect.Effect) *objection {
	if e.Kind == effect.ChangeMode && g.isVital(e) {
		return refuse("changes the owner or mode of everything in "+shortened(e.Sweeps)+", which cannot be undone",
			"Change only the files that need it.")
	}
	// A file that the hook cannot see may still be there for the command, as under sudo.
	empties := e.Kind == effect.Create && e.Replaces && e.From == "" && !isNewKey(e.Spelled)
	destroys := e.Kind == effect.Delete || e.Kind == effect.Overwrite || empties
	if destroys && !e.Picked && g.isPersonalFile(e) && e.Zone() != effect.Scratch {
		return refuse("deletes or empties "+shortened(e.Spelled)+", which nothing restores",
			"Append with >>, or change single lines with Edit.")
	}
	return nil
}

// isNewKey reports whether a missing file of .ssh has a name of someone's own choosing.
func isNewKey(name string) bool {
	dir, base := path.Split(name)
	return path.Base(dir) == ".ssh" && !strings.HasPrefix(base, "id_") && !strings.HasPrefix(base, "authorized_keys")
}

// isVital reports whether an effect sweeps a system folder or a whole home.
func (g *guard) isVital(e *effect.Effect) bool {
	switch {
	case e.Sweeps == "" || e.Guessed:
		return false
	case e.Zone() == effect.Remote:
		return e.Sweeps == "~" || isSystemFolder(e.Sweeps)
	}
	return g.call.Within(e.Sweeps, g.call.Home()) || (isSystemFolder(e.Sweeps) && e.Zone() != effect.Project)
}

var (
	startupFiles = []string{
		".bashrc", ".bash_profile", ".bash_login", ".bash_aliases", ".profile", ".zshrc", ".zshenv", ".zprofile", ".zlogin",
		".cshrc", ".tcshrc", ".kshrc", ".config/fish/config.fish",
	}
	accountFiles = []string{"passwd", "shadow", "group", "sudoers", "fstab", "profile"}
	// These files of .ssh are made again, or are copies.
	spareSSHFiles = []string{"known_hosts*", "control*", "cm[-_]*", "agent*", "*.pub", "*.sock", "*.tmp"}
)

// isPersonalFile reports whether an effect is on an SSH key, a shell start-up file or a system's account file.
func (g *guard) isPersonalFile(e *effect.Effect) bool {
	dir, name := path.Split(strings.TrimPrefix(e.Spelled, "/private"))
	if dir == "/etc/" && slices.Contains(accountFiles, name) {
		return true
	}
	inHome, ok := g.belowAHome(e)
	if !ok || slices.Contains(startupFiles, inHome) {
		return ok
	}
	return path.Dir(inHome) == ".ssh" && !fitsAny(spareSSHFiles, name)
}

// belowAHome returns an effect's path from the user's home folder, or from anyone's that is outside the project.
func (g *guard) belowAHome(e *effect.Effect) (string, bool) {
	if !strings.Contains(e.Spelled, "/.") {
		return "", false
	}
	zone := e.Zone()
	for _, home := range []string{g.call.Home(), g.event.Home()} {
		if zone != effect.Remote && g.call.Within(home, e.Spelled) {
			return strings.TrimPrefix(e.Spelled[len(home):], "/"), true
		}
	}
	parts := segments(e.Spelled)
	switch {
	case zone != effect.Remote && zone != effect.Outside:
	case len(parts) > 1 && (parts[0] == "~" || parts[0] == "root"):
		return path.Join(parts[1:]...), true
	case len(parts) > 2 && (parts[0] == "home" || parts[0] == "Users"):
		return path.Join(parts[2:]...), true
	}
	return "", false
}

func segments(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool { return r == '/' })
}

// systemFolders are patterns for those that a machine cannot do without.
var systemFolders = []string{
	"/", "/bin", "/boot", "/dev", "/etc", "/home", "/lib", "/lib32", "/lib64", "/mnt", "/opt", "/proc", "/root", "/sbin",
	"/srv", "/sys", "/usr", "/var", "/Applications", "/Library", "/System", "/Users", "/Volumes", "/boot/*", "/etc/*",
	"/home/*", "/lib/*", "/usr/*", "/System/*", "/Users/*", "/var/lib", "/var/log", "/usr/local/bin", "/usr/local/lib",
}

// windowsFolders are the same for Windows, in lower case.
var windowsFolders = []string{"?:/", "?:/windows", "?:/windows/*", "?:/program files*", "?:/programdata", "?:/users"}

func isSystemFolder(name string) bool {
	return fitsAny(systemFolders, strings.TrimPrefix(name, "/private")) || fitsAny(windowsFolders, strings.ToLower(name))
}

func fitsAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := path.Match(pattern, name) // the patterns are valid
		return matched
	})
}

var (
	dataStores = []string{
		"postgresql", "pgsql", "mysql", "mariadb", "mongodb", "mongo", "redis", "docker", "elasticsearch", "etcd",
		"clickhouse", "cassandra", "kubelet",
	}
	dataFolders = []string{"data", "db", "backup", "backups"}
	// buildFolders are cleaned as a matter of course, also at the top of a container.
	buildFolders = []string{"node_modules", "dist", "build", "target", "coverage", "out", "tmp", "temp", "cache", "venv"}
)

// isVitalOnHost judges a folder on another machine, of whose projects nothing is known.
func isVitalOnHost(name string) bool {
	parts := segments(name)
	switch {
	case name == "~" || name == "~/.ssh" || isSystemFolder(name):
		return true
	case !path.IsAbs(name) || parts[0] == "tmp" || slices.Contains(buildFolders, strings.TrimPrefix(path.Base(name), ".")):
		return false
	case len(parts) == 1:
		return true
	case len(parts) == 2:
		holdsData := slices.Contains(dataFolders, parts[1]) || slices.Contains(dataStores, parts[1])
		return holdsData || parts[0] == "var" || parts[0] == "mnt"
	}
	return parts[0] == "var" && parts[1] == "lib" && slices.Contains(dataStores, parts[2])
}
