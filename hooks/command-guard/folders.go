package commandguard

import (
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/rba/rba/sdk"
)

// folders are the real, slash-separated paths by which a target is judged.
type folders struct {
	project, home, gitDir string
	temps                 func() []string
}

// where looks the folders up on first use, since most commands delete nothing.
func (g *guard) where() *folders {
	if g.folders == nil {
		root := g.event.Root()
		g.folders = &folders{project: realPath(root), home: realPath(g.event.Home()), temps: sync.OnceValue(g.temps)}
		g.folders.gitDir = g.folders.project + "/.git"
		if info, err := os.Lstat(g.folders.gitDir); err != nil || !info.IsDir() {
			if repository, ok := sdk.FindRepository(root); ok {
				g.folders.gitDir = realPath(repository.CommonDir)
			}
		}
	}
	return g.folders
}

func (g *guard) temps() []string {
	var temps []string
	for _, temp := range []string{"/tmp", "/var/tmp", "/private/tmp", "/dev/shm", g.event.Getenv("TMPDIR"), g.event.Getenv("TEMP")} {
		if temp = realPath(temp); depth(temp) > 0 && temp != g.where().home {
			temps = append(temps, temp)
		}
	}
	return temps
}

func realPath(name string) string {
	if name == "" {
		return ""
	}
	return path.Clean(filepath.ToSlash(sdk.RealPath(filepath.FromSlash(name))))
}

// A zone is the kind of place that a path on this machine is in.
type zone int

const (
	elsewhere zone = iota
	inProject
	inTemp
)

func (f *folders) zoneOf(name string) zone {
	if strings.Contains(name, mktempName) {
		return inTemp
	}
	if within(f.project, name) {
		return inProject
	}
	for _, temp := range f.temps() {
		// A home folder that lies in the temp directory is still a home.
		if within(temp, name) && (!within(f.home, name) || within(f.home, temp)) {
			return inTemp
		}
	}
	return elsewhere
}

// isCache reports whether a path is in one of the places where tools keep what they downloaded or built.
func (f *folders) isCache(name string) bool {
	const caches = ".cache .npm .pnpm-store .local/share/pnpm/store .yarn/cache .yarn/berry/cache .bun/install/cache " +
		".node-gyp .gradle/caches .m2/repository .ivy2/cache .cargo/registry .cargo/git go/pkg .nuget/packages " +
		".composer/cache .pub-cache .ccache .terraform.d/plugin-cache Library/Caches Library/pnpm/store " +
		"Library/Developer/Xcode/DerivedData"
	for cache := range strings.FieldsSeq(caches) {
		if f.home != "" && within(f.home+"/"+cache, name) {
			return true
		}
	}
	return false
}

func within(dir, name string) bool {
	return dir != "" && (name == dir || strings.HasPrefix(name, strings.TrimSuffix(dir, "/")+"/"))
}

func segments(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool { return r == '/' })
}

func depth(name string) int { return len(segments(name)) }

// reaches reports whether a path, which may be a glob, names dir or a folder above it.
func reaches(pattern, dir string) bool {
	wanted, have := segments(pattern), segments(dir)
	if dir == "" || len(wanted) > len(have) {
		return false
	}
	for i, segment := range wanted {
		hidden := strings.HasPrefix(have[i], ".") && !strings.HasPrefix(segment, ".")
		if matched, _ := path.Match(segment, have[i]); segment != have[i] && (hidden || !matched) {
			return false
		}
	}
	return true
}

// isSystemDir reports whether a path is one of the folders that a machine cannot do without.
func isSystemDir(name string) bool {
	const top = "bin boot dev etc home lib lib32 lib64 mnt opt proc root sbin srv sys usr var " +
		"Applications Library System Users Volumes"
	switch parts := segments(strings.TrimPrefix(name, "/private")); len(parts) {
	case 0:
		return true
	case 1:
		return listed(parts[0], top)
	case 2:
		return listed(parts[0], "boot etc home lib usr System Users") || parts[0] == "var" && listed(parts[1], "lib log")
	}
	return name == "/usr/local/bin" || name == "/usr/local/lib"
}

// isVitalOnHost judges a path on another machine, of whose projects nothing is known.
func isVitalOnHost(name string) bool {
	const stores = "postgresql pgsql mysql mariadb mongodb mongo redis docker elasticsearch etcd clickhouse cassandra kubelet"
	parts := segments(name)
	switch {
	case len(parts) > 0 && parts[0] == "~":
		return len(parts) == 1 || len(parts) == 2 && parts[1] == ".ssh"
	case !path.IsAbs(name):
		return false
	case isSystemDir(name):
		return true
	case parts[0] == "tmp" || isGenerated(parts[len(parts)-1]):
		return false
	case len(parts) == 1:
		return true
	case len(parts) == 2:
		return listed(parts[0], "var mnt") || listed(parts[1], "data db backup backups "+stores)
	}
	return parts[0] == "var" && parts[1] == "lib" && listed(parts[2], stores)
}

// isGenerated reports whether a name, or a pattern of names, is one that a build or a tool makes again.
func isGenerated(name string) bool {
	const names = "node_modules dist build target coverage out tmp temp cache venv .venv __pycache__ .next .nuxt .turbo " +
		".tox .gradle .terraform .DS_Store Thumbs.db"
	const endings = ".log .pyc .pyo .o .class .tmp .temp .swp .swo .orig .rej .bak .lock .pid .map .egg-info .tsbuildinfo .gz"
	return listed(name, names) || listed(path.Ext(name), endings) || strings.HasSuffix(name, "cache") ||
		strings.HasSuffix(name, "~") || strings.Contains(name, ".log.")
}
