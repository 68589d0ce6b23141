package validate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/validate/source"
)

var bashism = &Rule{
	Name:     "bash-under-sh",
	Severity: Warning,
	Summary:  "Code that /bin/sh runs uses syntax that only bash has.",
	Reason: `Commands run under /bin/sh even with "shell": "bash". On Debian and Ubuntu that is dash, ` +
		"where [[ ]] is always false and an array is a syntax error.",
	Bad:  commandWith("Stop", "", "[[ -f Makefile ]] && make"),
	Good: commandWith("Stop", "", "[ -f Makefile ] && make"),
	Check: eachHandler(func(r reading) {
		for _, construct := range r.code.Bashisms {
			hint := "make it a bash script, with #!/usr/bin/env bash, and do not start it with sh"
			if construct.InHandler() {
				hint = "move the command to a bash script, or write it in POSIX shell"
			}
			const message = "/bin/sh runs this and has no %s on Debian and Ubuntu, so there the hook misbehaves"
			r.report(construct.Span, fmt.Sprintf(message, construct.Text), hint)
		}
	}),
}

// portableForms says what works on macOS in place of what does not, by the start of its description.
var portableForms = [][2]string{
	{"python", "write python3, which is also its only name on Debian and Ubuntu"},
	{"timeout", `give the handler a "timeout", or first test for the program with command -v`},
	{"grep", "use grep -E"},
	{"sed", "write sed -i.bak, and remove the backup"},
	{"bash 4", "write it for bash 3.2, which is what macOS has"},
}

var notOnMacOS = &Rule{
	Name:     "not-on-macos",
	Severity: Warning,
	Summary:  "A hook needs a program, a flag or a bash that macOS does not have.",
	Reason: "Stock macOS has no timeout, no python, no grep -P and only bash 3.2. There the command fails, " +
		"and a guard lets everything through. Code that tests for the program or the system, or has a fallback, passes.",
	Bad:  commandWith("Stop", "", "timeout 60 make test"),
	Good: pluginWith("Stop", "", `{"type": "command", "command": "make test", "timeout": 60}`),
	Check: eachHandler(func(r reading) {
		if r.isPrivate() {
			return
		}
		for _, feature := range r.code.NotOnMacOS {
			hint := "use a form that macOS has too, or test for " + feature.Text + " first"
			for _, form := range portableForms {
				if strings.HasPrefix(feature.Text, form[0]) {
					hint = form[1]
				}
			}
			r.report(feature.Span, fmt.Sprintf("this needs %s, which stock macOS lacks, so there it fails", feature.Text), hint)
		}
	}),
}

func nodeWith(file string) Example {
	return commandWith("Stop", "", `node "${CLAUDE_PLUGIN_ROOT}/`+file+`"`,
		ExampleFile{Path: file, Text: "const fs = require(\"fs\");\nfs.rmSync(\"build.lock\");\n"})
}

var requireInModule = &Rule{
	Name:     "require-in-module",
	Severity: Error,
	Summary:  "A script that Node loads as an ES module uses require or __dirname.",
	Reason: "A file is a module if its name ends in .mjs, if it has an import statement, or under a package.json " +
		`with "type": "module". There those names are not defined, so the script crashes and the action goes ahead. ` +
		"It is an error where every run comes to that.",
	Bad:  nodeWith("hook.mjs"),
	Good: nodeWith("hook.cjs"),
	Check: eachHandler(func(r reading) {
		isFatal := slices.ContainsFunc(r.code.Undefined, func(name source.Undefined) bool { return name.Fatal })
		for _, name := range r.code.Undefined {
			f := r.report(name.Span,
				fmt.Sprintf("%s is not defined in this file, since %s, so the script crashes here", name.Text, name.Why),
				"use import and import.meta throughout, or use require throughout and end the file's name in .cjs")
			if !isFatal {
				f.Severity = Warning
			}
		}
	}),
}

func pythonImporting(folder, module string) Example {
	script := "import os, sys\nenv = os.environ\nroot = env[\"CLAUDE_PLUGIN_ROOT\"]\n" +
		"sys.path.append(" + folder + ")\nfrom " + module + " import run\nrun()\n"
	return commandWith("Stop", "", `python3 "${CLAUDE_PLUGIN_ROOT}/hook.py"`,
		ExampleFile{Path: "hook.py", Text: script}, ExampleFile{Path: "lib/lint.py", Text: "def run(): ...\n"})
}

var importByFolderName = &Rule{
	Name:     "import-by-folder-name",
	Severity: Error,
	Summary:  "A plugin imports its own modules through the name of its folder.",
	Reason:   "In the client's cache, that folder is named for the version. The import works only for the author.",
	Bad:      pythonImporting(`root + "/.."`, "myplugin.lib.lint"),
	Good:     pythonImporting("root", "lib.lint"),
	Check: eachHandler(func(r reading) {
		// All such imports have one cause, so the first stands for the rest.
		if len(r.code.FolderImports) > 0 && len(r.pass.findings) == 0 {
			folder := r.code.FolderImports[0]
			const message = "this import needs the plugin's folder to be named %s, so it fails in Claude Code's plugin cache"
			r.report(folder.Span, fmt.Sprintf(message, folder.Text),
				"put ${CLAUDE_PLUGIN_ROOT} itself on sys.path, and import from there in every file")
		}
	}),
}
