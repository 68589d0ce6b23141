package validate

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/validate/source"
	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/internal/suggest"
)

var unquotedPlaceholder = &Rule{
	Name:     "unquoted-placeholder",
	Severity: Warning,
	Summary:  "A folder's placeholder is not in double quotes.",
	Reason: "Unquoted, it splits where the path has a space, and in single quotes it is not expanded. The " +
		"shell exits 127, and the action goes ahead unchecked.",
	Bad:  commandWith("PostToolUse", "Edit", "${CLAUDE_PLUGIN_ROOT}/lint.sh", lintScript),
	Good: scriptPlugin,
	Check: eachHandler(func(r reading) {
		for _, variable := range r.code.Unquoted {
			if variable.Text == "" {
				r.report(variable.Span, "the inner shell gets this path unquoted, so the hook fails where it has a space",
					"quote it for that shell too")
				continue
			}
			quoted := `"` + r.textAt(variable.Span) + `"`
			f := r.report(variable.Span,
				fmt.Sprintf("$%s is unquoted, so the hook fails where that path has a space", variable.Text),
				`write "${`+variable.Text+`}"`)
			if strings.HasPrefix(quoted, `"$`) {
				f.Fix = r.rewrite(variable.Span, quoted)
			}
		}
		for _, file := range r.code.Paths {
			inExecForm := r.Args != nil && file.InHandler()
			if !file.Literal || !strings.Contains(file.Text, "CLAUDE_") || inExecForm {
				continue
			}
			f := r.report(file.Span,
				fmt.Sprintf("the shell does not expand the variable in %s, so the file is not found", file.Text),
				"put it in double quotes")
			if f.Severity = Error; r.textAt(file.Span) == "'"+file.Text+"'" && !strings.ContainsAny(file.Text, "\"`\\") {
				f.Fix = r.rewrite(file.Span, `"`+file.Text+`"`)
			}
		}
	}),
}

// words returns the command and its args, indexed like [source.Span.Arg].
func (r reading) words() []string { return append([]string{r.Command}, r.Args...) }

func (r reading) textAt(at source.Span) string {
	text := r.words()[at.Arg]
	if !at.InHandler() {
		text = string(r.span(at).File.Data)
	}
	return text[min(at.Start, len(text)):min(at.End, len(text))]
}

func (r reading) rewrite(at source.Span, text string) *Fix {
	if !at.InHandler() {
		return r.span(at).Replace(text)
	}
	return r.File.Rewrite(r.wordNode(at.Arg), at.Start, at.End, text)
}

var wrongPlaceholder = &Rule{
	Name:     "wrong-placeholder",
	Severity: Error,
	Summary:  "A command starts a path with a placeholder that does not lead to the file.",
	Reason: "${CLAUDE_PLUGIN_ROOT} exists only in a plugin, and ${CLAUDE_PROJECT_DIR} is the user's " +
		"project, which does not hold a plugin's files.",
	Bad:  commandWith("PostToolUse", "Edit", `"${CLAUDE_PROJECT_DIR}/lint.sh"`, lintScript),
	Good: scriptPlugin,
	Check: eachHandler(func(r reading) {
		for arg, word := range r.words() {
			if i := strings.Index(word, claude.PluginRoot); i >= 0 && r.File.Role == SettingsFile {
				r.report(source.Span{Arg: arg, Start: i, End: i + len(claude.PluginRoot)},
					"Claude Code refuses ${CLAUDE_PLUGIN_ROOT} outside a plugin, so this hook never runs",
					"start the path with "+claude.ProjectDir)
			}
		}
		for _, file := range r.code.Paths {
			rest, inProject := strings.CutPrefix(file.Text, claude.ProjectDir+"/")
			isNeeded := inProject && file.Use != source.Named && !file.Optional && !strings.HasPrefix(rest, places.Dir+"/")
			if isNeeded && r.pass.Kind == Plugin && exists(r.pass.FS, path.Join(r.pass.Dir, rest)) {
				r.report(file.Span, fmt.Sprintf("%s is the plugin's own file, and is not found in the user's project", rest),
					"start the path with "+claude.PluginRoot)
			}
		}
		for _, variable := range r.absent(source.Variable) {
			if meant := folderMeant(variable.Text); meant != "" && variable.Used {
				f := r.report(variable.Span,
					fmt.Sprintf("Claude Code sets no $%s, so a path that starts with it leads nowhere", variable.Text),
					"write ${"+meant+"}")
				if !variable.InHandler() && !r.code.Disarmed {
					f.Severity = Warning
				}
			}
		}
	}),
}

// folderGuesses are the variables in which other agents give a folder, or in which authors hope to find it.
var folderGuesses = map[string][]string{
	"CLAUDE_PLUGIN_ROOT": {
		"PLUGIN_ROOT", "PLUGIN_DIR", "CLAUDE_PLUGIN_DIR", "CLAUDE_PLUGIN_PATH", "extensionPath",
		"CODEX_PLUGIN_ROOT", "COPILOT_PLUGIN_ROOT", "CURSOR_PLUGIN_ROOT", "DROID_PLUGIN_ROOT",
	},
	"CLAUDE_PLUGIN_DATA": {"PLUGIN_DATA", "CODEX_PLUGIN_DATA", "COPILOT_PLUGIN_DATA"},
	"CLAUDE_PROJECT_DIR": {
		"CLAUDE_PROJECT_ROOT", "CLAUDE_PROJECT_PATH", "CLAUDE_WORKSPACE", "workspaceFolder", "workspacePath",
		"CODEX_PROJECT_DIR", "COPILOT_PROJECT_DIR", "CURSOR_PROJECT_DIR", "FACTORY_PROJECT_DIR", "GEMINI_PROJECT_DIR",
		"GEMINI_CWD", "QWEN_PROJECT_DIR",
	},
}

// folderMeant returns the folder variable that a name is a wrong guess at, or "".
func folderMeant(name string) string {
	for _, meant := range source.FolderVariables {
		if slices.Contains(folderGuesses[meant], name) {
			return meant
		}
	}
	if !strings.HasPrefix(name, "CLAUDE") || slices.Contains(source.FolderVariables, name) {
		return ""
	}
	meant, _ := suggest.Closest(name, source.FolderVariables)
	return meant
}

// isOtherAgents holds for a variable by which code tells that another agent is running it.
func isOtherAgents(name string) bool {
	return slices.Contains([]string{"COPILOT_CLI", "CURSOR_VERSION", "CURSOR_TRACE_ID", "GEMINI_SESSION_ID"}, name)
}

var execFormMistake = &Rule{
	Name:     "shell-in-exec-form",
	Severity: Error,
	Summary:  `A handler with "args" is written as if a shell would read it.`,
	Reason: `With "args", even empty, the command is the name of one program. Nothing splits it, removes ` +
		`quotes, or expands ~ and variables other than the ${CLAUDE_…} placeholders.`,
	Bad:  pluginWith("PostToolUse", "Edit", `{"type": "command", "command": "make -s", "args": ["lint"]}`),
	Good: pluginWith("PostToolUse", "Edit", `{"type": "command", "command": "make", "args": ["-s", "lint"]}`),
	Check: eachHandler(func(r reading) {
		if r.Args == nil {
			return
		}
		words := r.words()
		for arg, word := range words {
			at := source.Span{Arg: arg, End: len(word)}
			bare := strings.Trim(word, `"'`)
			isPath := strings.HasPrefix(bare, "$CLAUDE_") || strings.HasPrefix(bare, "${CLAUDE_")
			isRun := arg == 0 || source.LanguageOfFile(word) != ""
			isInHome := strings.HasPrefix(word, "~/") || strings.HasPrefix(word, "$HOME")
			if arg > 0 && slices.Contains([]string{"-c", "-lc", "-ec", "-e"}, words[arg-1]) {
				break // the rest is for an interpreter
			}
			switch {
			case arg == 0 && r.hasArguments():
				r.report(at,
					fmt.Sprintf(`with "args" set, %q is looked up as the name of one program, so the hook never runs`, word),
					`keep only the program here, and move the rest to "args"`)
			case isPath && bare != word:
				r.report(at, `with "args" set, these quotes are part of the file's name, so it is not found`, "remove them").Fix =
					r.rewrite(at, strings.NewReplacer(`"`, "", "'", "").Replace(word))
			case strings.HasPrefix(word, "$CLAUDE_P"):
				name, _, _ := strings.Cut(word[1:], "/")
				const message = `with "args" set, $%s is not expanded without braces, so the file is not found`
				f := r.report(at, fmt.Sprintf(message, name), "write ${"+name+"}")
				f.Fix = r.rewrite(at, "${"+name+"}"+word[1+len(name):])
			case isRun && isInHome:
				r.report(at, `with "args" set, no shell expands the home folder, so the file is not found`,
					`remove "args", and write the whole command as one string`)
			case slices.Contains([]string{"|", "||", "&&", ">", ">>", "2>&1", "2>/dev/null"}, word):
				r.report(at, fmt.Sprintf(`with "args" set there is no shell, so %s is passed on as a plain argument`, word),
					`remove "args", and write the whole command as one string`)
			}
		}
	}),
}

// hasArguments reports whether a handler in exec form has a command line, and not a path with a space
// in it, as its program.
func (r reading) hasArguments() bool {
	first, rest, found := strings.Cut(strings.TrimSpace(r.Command), " ")
	if name, _, ok := r.Locate(r.Command); r.Args == nil || !found || (ok && exists(r.pass.FS, name)) {
		return false
	}
	isWholeProgram := !strings.ContainsAny(first, `/\`) || strings.HasPrefix(first, "${CLAUDE_") ||
		strings.HasSuffix(first, "/env")
	return isWholeProgram || strings.IndexAny(rest, `-$"/`) == 0
}

var userConfigInShell = &Rule{
	Name:     "user-config-in-shell",
	Severity: Error,
	Summary:  "A shell command uses ${user_config.…}.",
	Reason:   "Claude Code refuses to put a user's value into a command line, and the hook fails on every call.",
	Bad:      commandWith("PostToolUse", "Edit", `make "${user_config.job}"`),
	Good:     commandWith("PostToolUse", "Edit", `make "$CLAUDE_PLUGIN_OPTION_JOB"`),
	Check: eachHandler(func(r reading) {
		const opening = "${user_config."
		if before, rest, found := strings.Cut(r.Command, opening); found && r.Args == nil {
			key, _, _ := strings.Cut(rest, "}")
			r.report(source.Span{Start: len(before), End: len(before+opening+key) + 1},
				fmt.Sprintf("Claude Code refuses %s%s} in a shell command, so this hook never runs", opening, key),
				fmt.Sprintf(`read $CLAUDE_PLUGIN_OPTION_%s, or pass the value in "args"`, strings.ToUpper(key)))
		}
	}),
}

var brokenScript = &Rule{
	Name:     "broken-script",
	Severity: Error,
	Summary:  "A command or script has a syntax error.",
	Reason: "The hook fails on every call. A shell then exits 2, which blocks the action; other languages " +
		"exit 1, which lets it through unchecked.",
	Bad:  commandWith("PostToolUse", "Edit", "if [ -d src ]; then make"),
	Good: commandWith("PostToolUse", "Edit", "if [ -d src ]; then make; fi"),
	Check: eachHandler(func(r reading) {
		for _, mistake := range r.code.SyntaxErrors {
			f := r.report(mistake.Span, "this does not parse, so it cannot run: "+mistake.Text, "correct the syntax")
			if !mistake.InHandler() && !isGo(mistake.File) {
				f.Severity = Warning // a script may hold syntax that is newer than rba, or data after its last command
			}
		}
	}),
}

var unreadCode = &Rule{
	Name:     "unread-code",
	Severity: Info,
	Summary:  "A script is beyond what rba reads.",
	Reason:   "The rules about code cannot vouch for it, so the checklist shows their items as not run.",
	Bad: commandWith("Stop", "", `zsh "${CLAUDE_PLUGIN_ROOT}/lint.zsh"`,
		ExampleFile{Path: "lint.zsh", Text: "make lint\n"}),
	Good: bashWith("Stop", "", "make lint"),
	Check: eachHandler(func(r reading) {
		for _, file := range r.code.Unread {
			r.report(file.Span, "this code was not checked: "+file.Text, "check it by running it, with rba validate --run")
		}
		unread := r.code.Unseen || (r.code.Delegates && !r.code.ReadsStdin)
		for _, file := range r.code.Paths {
			if slices.Contains([]string{".zsh", ".rb", ".pl", ".php", ".ps1", ".lua"}, path.Ext(file.Name)) && file.InHandler() {
				r.report(file.Span, "this code was not checked: rba reads sh, bash, Python, JavaScript and Go",
					"check it by running it, with rba validate --run")
				unread = true
			}
		}
		if r.code.Disarmed {
			r.pass.NotChecked(BlocksClearly) // its refusals are never reached
		}
		if unread {
			r.pass.NotChecked(ReadsStdin, QuotesInput, BlocksClearly, WritesInside)
		}
	}),
}
