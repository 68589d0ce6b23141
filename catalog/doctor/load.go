package doctor

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/install"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/catalog/trial"
	"github.com/rba/rba/catalog/validate"
	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/sdk/secret"
)

// A settingsFile is one that parses, comments aside.
type settingsFile struct {
	path string
	// scope is nil for an organisation's settings.
	scope   *install.Scope
	doc     *jsondoc.Doc
	dropped bool
}

func (f *settingsFile) at(n *jsondoc.Node) place { return place{f.path, f.doc.Position(n.Start)} }

// A handler is a registration, with where it stands and what it starts.
type handler struct {
	claude.Registration
	source string
	// scope is nil for a plugin's handler, and pluginRoot empty for any other.
	scope      *install.Scope
	pluginRoot string
	start, end place
	dropped    bool
	// absent is set for one that the session lacks because of where it starts.
	absent bool
	// project is the folder that its command takes for the project.
	project string

	// hook is set for a handler that rba built, and the rest for one that goes through a launcher.
	hook, version, folder string
	built                 *builtEntry
	// script is the handler itself, or what its launcher runs.
	script claude.Handler
}

// action says what the handler does, with any secret hidden.
func (h *handler) action() string {
	line := strings.TrimSpace(h.script.Command + " " + strings.Join(h.script.Args, " "))
	return secret.Mask(cmp.Or(line, h.script.URL, string(h.script.Type)))
}

func (c *checkup) loadSettings() {
	c.env = map[string]string{}
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		c.env[name] = value
	}
	c.env["CLAUDE_PROJECT_DIR"] = c.start()
	loaded := c.scopesHere()
	if user, err := c.Site.Scope(install.User); err == nil {
		loaded = slices.Insert(loaded, 0, user)
	}
	for _, scope := range loaded {
		c.loadScope(scope, true)
	}
	for _, scope := range c.Site.Scopes() {
		if !slices.ContainsFunc(loaded, func(s *install.Scope) bool { return s.SettingsPath() == scope.SettingsPath() }) {
			c.loadScope(scope, false)
		}
	}
	c.applyCopies()
}

func (c *checkup) loadScope(scope *install.Scope, isLoaded bool) {
	c.scopes = append(c.scopes, scope)
	options := places.Options
	if scope.Name == install.Local {
		options = places.LocalOptions
	}
	c.validate(scope.Path(options))
	c.checkUnread(scope)
	file := readSettings(scope.SettingsPath())
	dropped := slices.ContainsFunc(c.validate(scope.SettingsPath()), func(f validate.Finding) bool { return f.DropsFile })
	if file == nil {
		return
	}
	if file.scope, file.dropped = scope, dropped; isLoaded {
		c.files = append(c.files, file)
	}
	for _, variable := range file.doc.Root.Get("env").Members() {
		if isLoaded && !dropped {
			c.env[variable.Key.Text] = variable.Text
		}
	}
	listed, _ := claude.ReadEventMap(file.doc, file.doc.Root.Get("hooks")) // validation has reported what is malformed
	for _, l := range listed {
		h := &handler{
			Registration: l.Registration, source: string(scope.Name), scope: scope, dropped: dropped || !l.Event.Known(),
			start: file.at(l.Node), end: place{file.path, file.doc.Position(l.Node.End)}, absent: !isLoaded,
		}
		if scope.Name == install.Project {
			h.project = scope.Site.Project
		}
		if !c.addCopy(h) {
			c.add(h)
		}
	}
}

// checkUnread looks for hooks in the files that people expect the client to read.
func (c *checkup) checkUnread(scope *install.Scope) {
	if scope.Name == install.Local {
		return // its folder is the project's
	}
	names := []string{"hooks.json", "hooks/hooks.json", "settings.jsonc"}
	if scope.Name == install.User && len(c.Site.Scopes()) > 1 { // started in the home, the client takes it for a project
		names = append(names, places.LocalSettings)
	}
	for _, name := range names {
		file := readSettings(scope.Path(name))
		if file == nil {
			continue
		}
		if listed, _ := claude.ReadEventMap(file.doc, catalog.EventMap(file.doc)); len(listed) > 0 {
			c.report(file.at(listed[0].Node), validate.Warning, "unread-file",
				"Claude Code does not read this file here, so its hooks never fire",
				`move them under "hooks" in `+scope.SettingsPath())
		}
	}
}

func readSettings(name string) *settingsFile {
	doc, err := jsondoc.ParseLoose(claude.SettingsText(read(name)))
	if err != nil {
		return nil
	}
	return &settingsFile{path: name, doc: doc}
}

// read returns a file, or nothing where it cannot be read.
func read(name string) []byte {
	data, _ := catalog.ReadPath(name)
	return data
}

func (c *checkup) loadPlugins() {
	project, err := trial.OpenProject(c.start())
	if err != nil {
		return // with no home there are no plugins
	}
	var roots []string
	for _, l := range project.Handlers {
		if l.PluginRoot == "" {
			continue
		}
		at := place{file: filepath.Join(l.PluginRoot, catalog.PluginHooksFile)}
		c.add(&handler{Registration: l.Registration, source: l.Source, pluginRoot: l.PluginRoot, start: at, end: at})
		if !slices.Contains(roots, l.PluginRoot) {
			roots = append(roots, l.PluginRoot)
			c.validate(l.PluginRoot)
		}
	}
	for _, err := range project.Faults {
		// Of one that loads in part, the rules have said more.
		if fault, ok := errors.AsType[*trial.PluginFault](err); ok && !fault.Partial {
			c.reportPlugin(fault)
		}
	}
}

// reportPlugin points at the setting that enables a plugin. One in a skills folder has none.
func (c *checkup) reportPlugin(fault *trial.PluginFault) {
	at, severity := place{file: filepath.Join(fault.Dir, catalog.PluginFile)}, validate.Error
	hint := "mend or update the plugin; rba validate " + fault.Dir + " shows its faults"
	if fault.Dir == "" {
		severity, hint = c.ofMachine(), "install the plugin, or take it out of enabledPlugins"
	}
	for _, file := range c.files {
		if enabled := file.doc.Root.Get("enabledPlugins").Get(fault.ID); enabled != nil {
			at = file.at(enabled.Key)
		}
	}
	c.report(at, severity, "unloaded-plugin", fault.Error(), hint)
}

// add notes a handler, once for each of the hooks that share it.
func (c *checkup) add(h *handler) {
	h.script, h.project = h.Handler, cmp.Or(h.project, c.Site.Project)
	if launch, ok := catalog.ParseLaunch(h.Handler); ok {
		h.script = launch.Script
		// Every form of a launch names the folder alike, and this one as its first call.
		plain := catalog.Launch{Root: launch.Root, Hook: launch.Hook, Script: claude.Handler{Type: claude.Command}}
		if calls := c.calls(h, plain.Handler(true)); len(calls) > 0 && len(calls[0]) > 1 && calls[0][1] != "" {
			h.folder = filepath.Dir(calls[0][1])
			h.built = c.builtEntry(h.folder)
		}
	}
	for hook := range strings.SplitSeq(catalog.HookOf(h.Handler), ",") {
		single := *h
		if single.hook = hook; h.built != nil {
			single.version = h.built.version(hook)
		}
		c.handlers = append(c.handlers, &single)
	}
}

// validate adds what the rules find in a file or a plugin, as far as it bears on whether hooks fire.
func (c *checkup) validate(name string) []validate.Finding {
	if _, err := os.Lstat(name); err != nil {
		return nil
	}
	if data, err := os.ReadFile(name); err == nil && len(bytes.TrimSpace(data)) == 0 {
		return nil // an empty file has nothing to lose
	}
	report, err := validate.Paths(name)
	if err != nil {
		return nil // it is a plugin with nothing to check
	}
	findings := slices.DeleteFunc(report.Findings(), func(f validate.Finding) bool {
		ofStandard := f.Item == validate.HasMetadata || f.Item == validate.Documented || slices.Contains(beyondFiring, f.Rule)
		ofConduct := f.Item == validate.QuotesInput || f.Item == validate.WritesInside
		return ofStandard || (ofConduct && f.Severity != validate.Error) || f.Severity == validate.Info
	})
	c.findings = append(c.findings, findings...)
	return findings
}

// beyondFiring names the rules that are about a hook's style, or that an exam has a better view of.
var beyondFiring = []string{"catch-all-matcher", "needless-catch-all", "hooks-disabled", "untested-guard"}
