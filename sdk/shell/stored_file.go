package shell

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/internal/snippet"
)

// scriptFiles returns the file that a command runs by its path, or gives to a shell or an interpreter.
func scriptFiles(c *Command, source Source) []storedScript {
	if code, isGiven := c.Code(); !isGiven && code.Text != "" {
		file, text, ok := c.stored(code, source)
		if !ok {
			return nil
		}
		return deletesOf(file, text, c.interpreter().language)
	}
	if Lookup(c.Name()) == nil && strings.ContainsAny(c.Program.Text, `/\`) {
		return executableScript(c, source)
	}
	for _, launch := range c.Launches() {
		if launch.Code != nil || launch.Place != Local {
			continue
		}
		if file, text, ok := c.stored(launch.Script, source); ok {
			return []storedScript{{
				name: file, code: text, args: append([]Word{launch.Script}, launch.Args[min(1, len(launch.Args)):]...),
				dialect: launch.Dialect, sameShell: launch.sameShell, optional: launch.Dialect != Bash,
			}}
		}
	}
	return nil
}

// executableScript goes by a file's ending, or else by the program that its first line names.
func executableScript(c *Command, source Source) []storedScript {
	file, text, ok := c.stored(c.Program, source)
	if !ok {
		return nil
	}
	script := storedScript{name: file, code: text, args: append([]Word{c.Program}, c.Args...)}
	runner := &Command{Program: Word{Text: cmp.Or(firstLinesProgram(text), "sh")}}
	switch {
	case path.Ext(file) == ".ps1":
		script.dialect, script.optional = PowerShell, true
	case hasProgramEnding(file):
		script.dialect, script.optional = Cmd, true
	case runner.interpreter() != nil:
		return deletesOf(file, text, runner.interpreter().language)
	case Lookup(runner.Name()) != Lookup("sh"):
		return nil
	}
	return []storedScript{script}
}

// firstLinesProgram returns bash for #!/bin/bash -e, and for #!/usr/bin/env -S bash.
func firstLinesProgram(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	line, isNamed := strings.CutPrefix(line, "#!")
	for word := range strings.FieldsSeq(line) {
		if isNamed && path.Base(word) != "env" && word[0] != '-' {
			return path.Base(word)
		}
	}
	return ""
}

// deletesOf keeps only what a program may delete. What it writes is as a rule its own output, and
// which of its lines run cannot be told.
func deletesOf(file, text string, language snippet.Language) []storedScript {
	commands := slices.DeleteFunc(snippet.AsShell(withoutMarks(text), language, nil), func(command string) bool {
		return !strings.HasPrefix(command, "rm ")
	})
	if len(commands) == 0 {
		return nil
	}
	return []storedScript{{name: file, code: strings.Join(commands, "\n"), args: plainWords(file), optional: true}}
}
