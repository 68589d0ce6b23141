package build

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/lazy"
)

// hookHandlers returns a standalone hook's handlers as they stand in a built entry.
func hookHandlers(entry, hook *catalog.Entry) []claude.Registration {
	handlers := slices.Clone(hook.Handlers)
	for i, r := range handlers {
		script := r.Handler
		if l, ok := catalog.ParseLaunch(script); ok {
			script = l.Script
		} else if callsLauncher(script) {
			script.Command, script.Args = "", nil
		}
		if script.Type == claude.Command && script.Command == "" {
			script.Timeout = max(script.Timeout, catalog.CompiledTimeout)
		}
		handlers[i].Handler = launch(hook, rewriteWords(script, func(text string) string {
			return relocate(canonicalRoot(text), hook, scriptDir(entry, hook))
		}))
	}
	return handlers
}

// IsCompiled reports whether a hook is written in Go.
func IsCompiled(hook *catalog.Entry) bool {
	return slices.ContainsFunc(hook.Handlers, func(r claude.Registration) bool { return callsLauncher(r.Handler) })
}

func isScript(r claude.Registration) bool {
	return r.Handler.Type == claude.Command && !callsLauncher(r.Handler)
}

var (
	launcherCall = lazy.Regexp(`^sh\s+\S*/\.claude/hooks/[^/\s]+/run"?\s+[\w.-]+\s*$`)
	anyRoot      = lazy.Regexp(`\$CLAUDE_PLUGIN_ROOT\b|\$\{CLAUDE_PLUGIN_ROOT:?[-?][^{}]*\}`)
	// installedPath captures the quote that may close after the project's variable, what stands
	// before a relative path, and the first name below .claude/hooks.
	installedPath = lazy.Regexp(`(?:(?:\$CLAUDE_PROJECT_DIR|\$\{CLAUDE_PROJECT_DIR(?::?[-?][^{}]*)?\})("?)/|(^|[\s"'=(])(?:\./)?)\.claude/hooks/([^\s"'/;|&)]+)`)
	placeholder   = lazy.Regexp(`\$\{[A-Z_]+\}`)
)

// callsLauncher recognises a Go hook's handler, however its author quoted the path.
func callsLauncher(h claude.Handler) bool {
	return launcherCall().MatchString(strings.Join(append([]string{h.Command}, h.Args...), " "))
}

// canonicalRoot spells every use of the plugin's root alike, so that it can be replaced.
func canonicalRoot(text string) string {
	return anyRoot().ReplaceAllLiteralString(text, claude.PluginRoot)
}

// relocate turns the paths by which a hook names its own files into paths below the entry's
// root: .claude/hooks/<hook>/x, and .claude/hooks/x where x is a file beside hooks.json.
func relocate(text string, hook *catalog.Entry, dir string) string {
	text = strings.ReplaceAll(text, claude.PluginRoot, path.Join(claude.PluginRoot, dir))
	return installedPath().ReplaceAllStringFunc(text, func(match string) string {
		parts := installedPath().FindStringSubmatch(match)
		quote, before, name := parts[1], parts[2], parts[3]
		switch {
		case name == hook.Name && (!hook.Has(name) || strings.Contains(text, match+"/")):
			name = ""
		case !hook.Has(name):
			return match
		}
		return before + claude.PluginRoot + quote + strings.TrimSuffix(path.Join("/", dir, name), "/")
	})
}

// rewriteWords applies a change to a handler's command and to each of its arguments.
func rewriteWords(h claude.Handler, rewrite func(string) string) claude.Handler {
	h.Command, h.Args = rewrite(h.Command), slices.Clone(h.Args)
	for i, arg := range h.Args {
		h.Args[i] = rewrite(arg)
	}
	return h
}

// launch sends one of an entry's scripts through the launcher of the folder at ${CLAUDE_PLUGIN_ROOT}.
// A handler in exec form stays in it, and so needs no shell, unless it cannot work without the launcher.
func launch(entry *catalog.Entry, script claude.Handler) claude.Handler {
	if script.Args != nil && needsLauncher(entry, script) {
		script = ShellForm(script)
	}
	if script.Args == nil && script.Shell != "powershell" {
		script.Command = quotePlaceholders(strings.TrimSpace(script.Command))
	}
	return catalog.Launch{Root: claude.PluginRoot, Hook: entry.Name, Script: script}.Handler(isSimple(script.Command))
}

// needsLauncher reports whether a handler in exec form starts a script whose executable bit a checkout may
// lose, or code that takes CLAUDE_PLUGIN_ROOT from its environment.
func needsLauncher(entry *catalog.Entry, h claude.Handler) bool {
	words := strings.Join(append([]string{h.Command}, h.Args...), " ")
	if strings.Contains(words, "${user_config.") || strings.Contains(words, "${CLAUDE_PLUGIN_DATA}") {
		return false // it works only in a plugin, and only in this form
	}
	files, _ := entry.Files(nil) // assembling reports a file that cannot be read
	return slices.ContainsFunc(files, func(file catalog.File) bool {
		isStarted := strings.HasPrefix(h.Command, claude.PluginRoot) && strings.HasSuffix(h.Command, "/"+file.Path)
		if isStarted && bytes.HasPrefix(file.Data, []byte("#!")) {
			return true
		}
		isCode := !slices.Contains([]string{".json", ".md", ".yaml"}, path.Ext(file.Path)) && !IsLauncher(file.Data)
		return isCode && bytes.Contains(file.Data, []byte("CLAUDE_PLUGIN_ROOT"))
	})
}

// HandlersAt returns the handlers of the folder once it is at root, which is an absolute path
// with forward slashes, or starts with a variable such as ${CLAUDE_PROJECT_DIR} or ${HOME}.
func (f *Folder) HandlersAt(root string) []claude.Registration {
	variable := ""
	if strings.HasPrefix(root, "${") {
		variable = placeholder().FindString(root)
	}
	quotedRoot := variable + escapeInQuotes(root[len(variable):])
	handlers := slices.Clone(f.Handlers)
	for i, r := range handlers {
		l, launched := catalog.ParseLaunch(r.Handler)
		if !launched && needsShellFor(variable, r.Handler) {
			l, launched = catalog.Launch{Hook: catalog.HookOf(r.Handler), Script: catalog.Unmarked(r.Handler)}, true
		}
		if !launched {
			r.Handler.Prompt = strings.ReplaceAll(r.Handler.Prompt, claude.PluginRoot, root)
			handlers[i].Handler = rewriteWords(r.Handler, replaceRoot(root))
			continue
		}
		if l.Script.Args != nil {
			l.Script = ShellForm(l.Script)
		}
		l.Root, l.Script = quotedRoot, rewriteWords(l.Script, replaceRoot(quotedRoot))
		handlers[i].Handler = l.Handler(isSimple(l.Script.Command))
	}
	return handlers
}

// needsShellFor reports whether a handler in exec form could not find a folder below this variable,
// since there the client fills in only its own.
func needsShellFor(variable string, h claude.Handler) bool {
	namesFolder := strings.Contains(h.Command+strings.Join(h.Args, " "), claude.PluginRoot)
	return h.Args != nil && namesFolder && !slices.Contains([]string{"", claude.ProjectDir, claude.PluginRoot}, variable)
}

func replaceRoot(root string) func(string) string {
	return func(text string) string { return strings.ReplaceAll(text, claude.PluginRoot, root) }
}
