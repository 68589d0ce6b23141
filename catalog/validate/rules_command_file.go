package validate

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/validate/source"
	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/internal/suggest"
	"github.com/rba/rba/sdk"
)

const runScript = `"${CLAUDE_PLUGIN_ROOT}/lint.sh"`

var (
	lintScript   = ExampleFile{Path: "lint.sh", Text: "#!/bin/sh\nmake lint\n", Executable: true}
	scriptPlugin = commandWith("PostToolUse", "Edit", runScript, lintScript)
)

var missingScript = &Rule{
	Name:     "missing-script",
	Severity: Error,
	Summary:  "A command names a file that is not there.",
	Reason: "The hook fails on every call. As a rule the action then goes ahead unchecked; python3 and sh " +
		"exit 2 instead, which blocks every call.",
	Bad:  commandWith("PostToolUse", "Edit", `"${CLAUDE_PLUGIN_ROOT}/bin/lint.sh"`, lintScript),
	Good: scriptPlugin,
	Check: eachHandler(func(r reading) {
		for _, file := range r.code.Paths {
			isNeeded := file.Use != source.Named && !file.Optional && !strings.ContainsAny(file.Text, "*?")
			// In a project, a relative path works until the first cd.
			isElsewhere := file.Relative && (r.pass.Kind != Project || !strings.HasPrefix(file.Text, places.Dir+"/"))
			if file.Name == "" || !isNeeded || isElsewhere || r.hasArguments() {
				continue
			}
			info, err := fs.Stat(r.pass.FS, file.Name)
			if err == nil && info.IsDir() && file.Language == "" {
				r.report(file.Span, fmt.Sprintf("%s is a folder, so the hook cannot run", file.Text), "name the script in it")
			}
			if err == nil {
				continue
			}
			problem := "does not exist"
			if !errors.Is(err, fs.ErrNotExist) {
				problem = fmt.Sprintf("cannot be reached (%v)", errors.Unwrap(err))
			}
			message := fmt.Sprintf("%s %s, so the hook fails without doing its work", file.Text, problem)
			f := r.reportCause(file.Name, file.Span, message, r.missingHint(file))
			if r.isBuilt(file) {
				f.Severity = Warning
				f.Hint = "ship the built file, or make sure that every copy builds it before the hook runs"
			}
			isLocalSetting := strings.HasPrefix(path.Base(file.Name), ".env")
			if r.pass.Kind == Project && (isInPackages(file) || isLocalSetting) {
				f.Severity = Info // anyone who works on the project makes their own
				f.Hint = "make sure that every copy has it before the hook runs"
			}
		}
	}),
}

func (r reading) missingHint(file source.Path) string {
	var scripts []string
	entries, _ := fs.ReadDir(r.pass.FS, path.Dir(file.Name)) // the folder may be missing too
	for _, entry := range entries {
		if path.Ext(entry.Name()) == path.Ext(file.Name) || source.LanguageOfFile(entry.Name()) != "" {
			scripts = append(scripts, entry.Name())
		}
	}
	if name, ok := suggest.Closest(path.Base(file.Name), scripts); ok {
		return fmt.Sprintf("did you mean %s?", name)
	} else if len(scripts) > 0 {
		return "add the file, or name one that its folder has: " + suggest.Choices(scripts)
	}
	return "add the file, or correct the path"
}

// startsWithBlank holds for a path such as PLUGIN_DIR/hook.sh, whose start an installer or the user fills in.
func startsWithBlank(file string) bool {
	first, _, isNested := strings.Cut(file, "/")
	return isNested && strings.Contains(first, "_") && first == strings.ToUpper(first)
}

func isScript(file source.Path) bool { return source.LanguageOfFile(file.Text) != "" }

func isGo(file string) bool { return source.LanguageOfFile(file) == source.Go }

// isBuilt reports whether a missing file is one that a build or a package manager makes.
func (r reading) isBuilt(file source.Path) bool {
	return isInPackages(file) || r.pass.isIgnored(file.Name) || slices.ContainsFunc(r.code.Files, isGo)
}

func isInPackages(file source.Path) bool {
	isPackages := func(folder string) bool { return folder == "node_modules" || folder == ".venv" || folder == "venv" }
	return slices.ContainsFunc(strings.Split(file.Text, "/"), isPackages)
}

// scripts returns the files at hand that the handler runs, each with how it does so.
func (r reading) scripts(yield func(source.Path, *File) bool) {
	for _, script := range r.code.Paths {
		// What holds for the repository's copy, such as its mode, need not hold for the file that runs.
		if script.Name != "" && script.Use != source.Named && !script.Copy && exists(r.pass.FS, script.Name) {
			if file, err := r.pass.ReadFile(script.Name); err == nil && !yield(script, file) {
				return
			}
		}
	}
}

var notExecutable = &Rule{
	Name:     "not-executable",
	Severity: Error,
	Summary:  "A script that is run directly lacks the executable bit.",
	Reason:   "The shell exits 126, and the action goes ahead unchecked. New files lack the bit, and git records it.",
	Bad:      commandWith("PostToolUse", "Edit", runScript, ExampleFile{Path: lintScript.Path, Text: lintScript.Text}),
	Good:     scriptPlugin,
	Check: eachHandler(func(r reading) {
		// The launcher restores the bit, and neither Windows nor embedded files have one.
		_, launched := catalog.ParseLaunch(r.Handler)
		onWindows := runtime.GOOS == "windows" && r.pass.root != ""
		embedded := r.pass.Catalog != nil && r.pass.Catalog.IsBuiltin()
		if launched || onWindows || embedded {
			return
		}
		for script, file := range r.scripts {
			info, err := fs.Stat(r.pass.FS, script.Name)
			if err == nil && script.Use == source.Executed && info.Mode()&0o100 == 0 {
				mode := info.Mode().Perm()
				const message = "%s is run directly but is not executable (mode %o), so the hook never runs"
				r.pass.Report(file.Whole(), fmt.Sprintf(message, path.Base(file.Path), mode),
					"run chmod +x on it, and commit the change").Fix = &Fix{
					Mode: mode | mode&0o444>>2,
				}
			}
		}
	}),
}

var crlfScript = &Rule{
	Name:     "crlf-script",
	Severity: Error,
	Summary:  "A script has Windows line endings where they break it.",
	Reason: "On macOS and Linux the carriage return becomes part of the interpreter's name in a #! line, " +
		"and of the last word on each line of shell.",
	Bad: commandWith("PostToolUse", "Edit", runScript,
		ExampleFile{Path: "lint.sh", Text: "#!/bin/sh\r\nmake lint\r\n", Executable: true}),
	Good: scriptPlugin,
	Check: eachHandler(func(r reading) {
		for script, file := range r.scripts {
			line, _, _ := bytes.Cut(file.Data, []byte("\n"))
			message := "CRLF line endings put a carriage return in the #! line, " +
				"so macOS and Linux find no such interpreter and the hook never runs"
			if script.Language.IsShell() {
				message = "the shell takes the carriage returns of CRLF line endings for part of each command, " +
					"so this script fails on macOS and Linux"
			} else if script.Use != source.Executed || !bytes.HasPrefix(line, []byte("#!")) {
				continue
			}
			if bytes.HasSuffix(line, []byte("\r")) {
				const hint = "save it with LF line endings, and keep them with eol=lf in .gitattributes"
				f := r.pass.Report(file.Range(0, len(line)), message, hint)
				f.Fix = file.Range(0, len(file.Data)).Replace(strings.ReplaceAll(string(file.Data), "\r\n", "\n"))
			}
		}
	}),
}

var missingShebang = &Rule{
	Name:     "missing-shebang",
	Severity: Error,
	Summary:  "A script that is run directly does not start with a #! line.",
	Reason:   "It is then read by /bin/sh, whatever its language, and in exec form it may not start at all.",
	Bad: commandWith("Stop", "", `"${CLAUDE_PLUGIN_ROOT}/lint.py"`,
		ExampleFile{Path: "lint.py", Text: "import lint\n", Executable: true}),
	Good: commandWith("Stop", "", `python3 "${CLAUDE_PLUGIN_ROOT}/lint.py"`,
		ExampleFile{Path: "lint.py", Text: "import lint\n"}),
	Check: eachHandler(func(r reading) {
		for script, file := range r.scripts {
			if script.Use != source.Executed || bytes.HasPrefix(file.Data, []byte("#!")) {
				continue
			}
			language := source.LanguageOfFile(file.Path)
			line, _, _ := bytes.Cut(file.Data, []byte("\n"))
			at := file.Range(0, len(line))
			interpreter := map[source.Language]string{source.Python: "python3", source.JavaScript: "node"}[language]
			hint := fmt.Sprintf(
				"start it with #!/usr/bin/env %s, or name the interpreter in the command",
				cmp.Or(interpreter, "bash"),
			)
			switch lead := len(file.Data) - len(bytes.TrimLeft(file.Data, "\ufeff \t\r\n")); {
			case bytes.HasPrefix(file.Data[lead:], []byte("#!")):
				r.pass.Report(at,
					"a byte order mark or blank space comes before the #! line, so it is ignored and sh reads the script",
					"make #! the first two bytes").Fix = file.Range(0, lead).Replace("")
			case language == source.Go:
				r.pass.Report(at, "this Go source is run directly, so sh reads it and fails", "compile it, and run the executable")
			case interpreter != "":
				r.pass.Report(at,
					fmt.Sprintf("this %s script is run directly but has no #! line, so sh reads it and fails", language), hint)
			case language == source.Bash:
				r.pass.Report(at, "this script is run directly but has no #! line, so it gets whichever shell /bin/sh is",
					hint).Severity = Warning
			}
		}
	}),
}

var relativePath = &Rule{
	Name:     "relative-path",
	Severity: Error,
	Summary:  "A command finds its script by a relative path.",
	Reason: "Hooks start in whichever folder Claude is in. That is never a plugin's own, and stops being " +
		"the project's root at the first cd.",
	Bad:  commandWith("PostToolUse", "Edit", "./lint.sh", lintScript),
	Good: scriptPlugin,
	Check: eachHandler(func(r reading) {
		for _, file := range r.code.Paths {
			if !file.Relative || file.Use == source.Named || r.hasArguments() {
				continue
			}
			root, isOwn := r.relativeRoot(r.pass.Subject), file.Name != "" && exists(r.pass.FS, file.Name)
			message, severity := "%s is looked for in Claude's current folder, so the hook stops working after a cd", Warning
			switch {
			case isOwn && file.Bare:
				message, severity = "%s is looked for on the PATH and not beside the hook, so it is not found", Error
			case isOwn && root != claude.ProjectDir && file.Optional:
				severity = Info // the project may be meant to have a copy
			case isOwn && root != claude.ProjectDir:
				message = "%s is looked for in Claude's current folder and not in the hook's own, so it is not found"
				severity = Error
			case !file.InHandler():
				continue
			case !isOwn && !strings.HasPrefix(file.Text, places.Dir+"/") && (file.Optional || !isScript(file)):
				root, severity = claude.ProjectDir, Info // a tool of the project, such as ./gradlew
			case !isOwn && startsWithBlank(file.Text):
				severity = Info
			case !isOwn:
				root = claude.ProjectDir
			}
			if atStart := r.Event.Name == sdk.SessionStart || r.Event.Name == sdk.Setup; atStart && severity == Warning {
				severity = Info // before the first compaction, there has been no cd
			}
			hint := fmt.Sprintf(`write "%s/%s"`, root, file.Text)
			r.reportCause(message, file.Span, fmt.Sprintf(message, file.Text), hint).Severity = severity
		}
	}),
}

var pathOutsideRoot = &Rule{
	Name:     "path-outside-root",
	Severity: Error,
	Summary:  "A path climbs out of the plugin or hook.",
	Reason: "Installing copies only the entry's own folder, so a file beside it is there for the author and " +
		"for nobody else.",
	Bad:  commandWith("PostToolUse", "Edit", `"${CLAUDE_PLUGIN_ROOT}/../lint.sh"`),
	Good: scriptPlugin,
	Check: eachHandler(func(r reading) {
		for _, file := range r.code.Paths {
			_, root, ok := r.Locate(file.Text)
			if ok && !file.Optional && climbsOut(strings.TrimPrefix(file.Text, root.Prefix)) {
				f := r.report(file.Span,
					fmt.Sprintf("%s lies outside %s, so an installed copy does not have it", file.Text, root.Prefix),
					"move the file inside")
				if isData := file.Use == source.Named && !isScript(file); isData || r.pass.Kind == Project {
					f.Severity = Warning
				}
			}
		}
	}),
}

func climbsOut(rest string) bool { return strings.HasPrefix(path.Clean("."+rest)+"/", "../") }

var personalPath = &Rule{
	Name:     "personal-path",
	Severity: Error,
	Summary:  "A shared hook names a file in one person's home folder.",
	Reason:   "The hook works for its author, and fails for everyone else.",
	Bad:      commandWith("PostToolUse", "Edit", "/Users/me/lint.sh"),
	Good:     scriptPlugin,
	Check: eachHandler(func(r reading) {
		if r.isPrivate() {
			return
		}
		hint := fmt.Sprintf("keep the file with the hook, and start its path with %s", r.relativeRoot(r.pass.Subject))
		for _, file := range r.code.Paths {
			switch {
			case file.Optional:
			case source.IsPersonal(file.Text):
				r.report(file.Span, file.Text+" is in one person's home folder, so the hook fails on every other machine", hint)
			case !strings.HasPrefix(file.Text, "${HOME}/") || !file.InHandler() || file.Use == source.Named:
			case file.Copy && strings.HasPrefix(file.Text, "${HOME}/.claude/"):
				message := file.Text + " is there only for those who have copied it from this repository"
				r.reportDesign(file.Span, message, hint).atMostWarning()
			case isScript(file):
				message := file.Text + " does not come with the hook, so it fails for anyone who lacks that file"
				f := r.report(file.Span, message, hint)
				f.Severity = Warning
				if file.Tried {
					f.Severity = Info // its author means it to be passed over where it is missing
				}
			}
		}
	}),
}

// isPrivate holds for settings that stay on one machine.
func (r reading) isPrivate() bool {
	if r.pass.Kind != Project {
		return false
	}
	return isUsersFolder(r.pass.osPath(r.pass.Dir)) || path.Base(r.File.Path) == places.LocalSettings
}
