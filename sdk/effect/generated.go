package effect

import (
	"os"
	"path"
	"slices"
	"strings"
)

// These names are only ever given to what a tool makes again. Backups and archives are not among them.
var (
	generatedNames = []string{
		"node_modules", "bower_components", "__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".hypothesis",
		".ipynb_checkpoints", ".tox", ".nox", ".venv", ".eggs", ".next", ".nuxt", ".svelte-kit", ".astro", ".angular",
		".docusaurus", ".turbo", ".vite", ".parcel-cache", ".eslintcache", ".sass-cache", ".nyc_output", ".gradle",
		".dart_tool", ".terraform", ".coverage", "DerivedData", "CMakeFiles", ".DS_Store", "Thumbs.db",
	}
	generatedEndings = []string{".pyc", ".pyo", ".o", ".class", ".pid", ".egg-info", ".tsbuildinfo"}
)

// These are mostly given to output, but people use them too. They count as generated where git ignores them.
var (
	outputNames = []string{
		"dist", "build", "_build", ".build", "target", "out", ".output", "bin", "obj", "coverage", "htmlcov", "_site",
		"storybook-static", "test-results", "playwright-report", "tmp", ".tmp", "temp", "cache", ".cache", "venv", "Pods",
		".expo", "logs", "nohup.out",
	}
	outputEndings = []string{".log", ".tmp", ".temp", ".map", ".so", ".dylib", ".dll", ".exe", ".a", ".prof"}
)

// A madeBy says who makes the files that have some name.
type madeBy int

const (
	person madeBy = iota
	likelyTool
	tool
)

// makerOf judges a name, or a pattern of names.
func makerOf(name string) madeBy {
	ending := path.Ext(name)
	switch {
	case slices.Contains(generatedNames, name), slices.Contains(generatedEndings, ending):
		return tool
	case slices.Contains(outputNames, name), slices.Contains(outputEndings, ending), strings.Contains(name, ".log."):
		return likelyTool
	}
	return person
}

// Generated reports whether a real path lies, going by its names, in what tools make and make again:
// node_modules, dist, a cache.
func (c *Call) Generated(path string) bool { return c.makerBelow(c.Root(), path) != person }

// makerBelow judges a path by all its names below a folder.
func (s system) makerBelow(top, name string) madeBy {
	rest, ok := s.below(top, name)
	if !ok {
		rest = path.Base(name)
	}
	most := person
	for part := range strings.SplitSeq(rest, "/") {
		most = max(most, makerOf(part))
	}
	return most
}

// isMarkedGenerated reports whether a folder says so itself, as a virtualenv and Cargo's target do.
func isMarkedGenerated(entries []os.DirEntry) bool {
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		return entry.Name() == "CACHEDIR.TAG" || entry.Name() == "pyvenv.cfg"
	})
}
