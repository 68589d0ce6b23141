package build

import (
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/lazy"
)

// CompiledTimeout, in seconds, leaves time to compile on a first call. The runner keeps the real deadline.
const CompiledTimeout = 120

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
			script.Timeout = max(script.Timeout, CompiledTimeout)
		}
		handlers[i].Handler = launch(hook.Name, rewriteWords(script, func(text string) string {
			return relocate(canonicalRoot(text), hook, scriptDir(entry, hook))
		}))
	}
	return handlers
}

// isCompiled reports whether a hook is written in Go.
func isCompiled(hook *catalog.Entry) bool {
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

// launch sends a script through the launcher of the folder at ${CLAUDE_PLUGIN_ROOT}.
func launch(hook string, script claude.Handler) claude.Handler {
	if script.Args == nil && script.Shell != "powershell" {
		script.Command = quotePlaceholders(strings.TrimSpace(script.Command))
	}
	return catalog.Launch{Root: claude.PluginRoot, Hook: hook, Script: script}.Handler(isSimple(script.Command))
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
		if !launched {
			r.Handler.Prompt = strings.ReplaceAll(r.Handler.Prompt, claude.PluginRoot, root)
			handlers[i].Handler = rewriteWords(r.Handler, replaceRoot(root))
			continue
		}
		if l.Script.Args != nil && variable != "" && variable != claude.ProjectDir {
			l.Script = shellForm(l.Script) // in exec form the client fills in only its own variables
		}
		if l.Root = root; l.Script.Args == nil {
			l.Root = quotedRoot
		}
		l.Script = rewriteWords(l.Script, replaceRoot(l.Root))
		handlers[i].Handler = l.Handler(isSimple(l.Script.Command))
	}
	return handlers
}

func replaceRoot(root string) func(string) string {
	return func(text string) string { return strings.ReplaceAll(text, claude.PluginRoot, root) }
}
