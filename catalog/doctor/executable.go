package doctor

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/build"
	"github.com/rba/rba/catalog/cache"
	"github.com/rba/rba/catalog/install"
	"github.com/rba/rba/catalog/validate"
)

// checkExecutable reports an entry whose Go hooks have no executable, and no way to get one. A fresh
// clone has none either, and is sound as long as the launcher has a way.
func (c *checkup) checkExecutable(ctx context.Context, h *handler) {
	id, at := h.built.id, place{file: filepath.Join(h.folder, catalog.BuildIDFile)}
	if id.Digest == "" || exists(filepath.Join(h.folder, build.ExecutablePath(id, build.Host()))) {
		return
	}
	if id.Launcher == 1 {
		c.checkLauncher1(h, at)
		return
	}
	scope, folders := "plugin", c.Site.Cache.Outside(c.Site.Project)
	if h.scope != nil {
		scope, folders = string(h.scope.Name), h.scope.Cache()
	}
	name := build.CachedName(id)
	if _, found := folders.Find(name); found {
		return
	}
	if _, found := folders.Find(cache.StandIn(scope, name)); found && id.AllIncluded() {
		c.report(at, validate.Info, "stand-in", "rba runs the hooks of "+id.Entry+" here, in place of its own executable",
			"with Go, or with the rba that installed it, run "+h.command("install"))
		return
	}
	failures := folders.Failures(name)
	obstacles := []string{c.againstGo(ctx, h, failures)}
	if id.URL != "" {
		obstacles = append(obstacles, c.againstGit(h, failures))
	}
	if id.AllIncluded() {
		obstacles = append(obstacles, c.againstRBA(h))
	}
	if !slices.Contains(obstacles, "") {
		c.report(at, c.ofMachine(), "missing-executable",
			fmt.Sprintf("%s has no executable for %s, so its guards ask at every call and its other hooks do nothing: %s",
				id.Entry, build.Host(), strings.Join(obstacles, "; ")), h.remedy())
	}
}

// againstGo says why the launcher cannot compile an entry, or returns "". So do the two below for its other ways.
func (c *checkup) againstGo(ctx context.Context, h *handler, failures []cache.Failure) string {
	switch {
	case !c.onPath("go"):
		return "Go is not on the PATH"
	case !build.HasGoFor(ctx, h.built.id):
		return "the Go on the PATH is older than " + h.built.id.Go
	}
	// Any other cause has gone with a newer Go, or is a difference from the lock.
	return lastFailure(slices.DeleteFunc(slices.Clone(failures), func(f cache.Failure) bool {
		return f.Cause != "it does not compile"
	}), "compile")
}

func (c *checkup) againstGit(h *handler, failures []cache.Failure) string {
	isForHost := func(pin string) bool { return strings.HasPrefix(pin, build.Host().String()+"=") }
	switch {
	case !slices.ContainsFunc(h.built.id.Pins, isForHost):
		return "its catalog has no build for this platform"
	case !c.onPath("git"):
		return "git is not on the PATH"
	}
	return lastFailure(failures, "download")
}

func (c *checkup) againstRBA(h *handler) string {
	ofProject := h.scope != nil && h.scope.Name != install.User
	if c.onPath("rba") || (ofProject && exists(filepath.Join(c.Site.Project, "node_modules", ".bin", "rba"))) {
		return ""
	}
	return "rba is neither on the PATH nor among the project's packages"
}

func lastFailure(failures []cache.Failure, step string) string {
	for _, f := range failures {
		if f.Step == step {
			return fmt.Sprintf("at its last call, %s (see %s)", f.Cause, f.Log)
		}
	}
	return ""
}

func (h *handler) remedy() string {
	switch id := h.built.id; {
	case h.scope == nil:
		return "install Go (https://go.dev/dl), or have its catalog built with --platforms all"
	case id.AllIncluded():
		return "run " + h.command("install") + ", after which this rba runs them"
	case id.URL != "" || id.Dir != "":
		return "run " + h.command("install") + ", which takes the executable from its catalog"
	}
	return "install Go (https://go.dev/dl), or have a teammate run rba install --prebuilt and commit the result"
}

// checkLauncher1 is for the launcher that can only compile, and does so in the entry's folder.
func (c *checkup) checkLauncher1(h *handler, at place) {
	entry, log := h.built.id.Entry, filepath.Join(h.folder, catalog.LibexecDir, "build.log")
	switch output := strings.TrimSpace(string(read(log))); {
	case !c.onPath("go"):
		c.report(at, c.ofMachine(), "missing-executable",
			fmt.Sprintf("%s has no executable for %s and there is no Go to compile one, so its guards ask at every call "+
				"and its other hooks do nothing", entry, build.Host()),
			"run "+h.command("update", entry)+" and commit the result, or install Go (https://go.dev/dl)")
	case output != "":
		c.report(place{file: log}, validate.Error, "missing-executable",
			fmt.Sprintf("%s failed to compile at its last call: %s", entry, output[strings.LastIndex(output, "\n")+1:]),
			"it needs Go 1.26 or later and unedited files; rba install compiles it again")
	}
}

// command returns the rba command for the handler's scope.
func (h *handler) command(words ...string) string {
	if h.scope == nil {
		return "claude plugin update " + h.source
	}
	return h.scope.Command(words...)
}
