package shell

import (
	"cmp"
	"path"
	"strings"

	"github.com/rba/rba/sdk/internal/snippet"
)

// scriptFiles returns the file that a command runs by its path, or gives to a shell or an interpreter.
func scriptFiles(c *Command, source Source) []storedScript {
	if name, args, ok := c.programFile(); ok {
		file, text, ok := c.stored(name, source)
		if !ok {
			return nil
		}
		return lossesOf(file, text, c.interpreter().language, args)
	}
	// cmd looks for a program in the current folder first.
	namesFile := strings.ContainsAny(c.Program.Text, `/\`) || hasProgramEnding(c.Program.Text)
	if Lookup(c.Name()) == nil && namesFile {
		return executableScript(c, source)
	}
	for _, launch := range c.Launches() {
		if launch.Code != nil || launch.Place != Local {
			continue
		}
		if path.Ext(launch.Script.Text) == ".ps1" { // PowerShell sources a file with the same dot as Bash
			launch.Dialect = PowerShell
		}
		if file, text, ok := c.stored(launch.Script, source); ok {
			return []storedScript{{
				name: file, code: text, args: append([]Word{launch.Script}, launch.Args[min(1, len(launch.Args)):]...),
				dialect: launch.Dialect, sameShell: launch.sameShell,
			}}
		}
	}
	return nil
}

// programFile returns the file that an interpreter is to run, and the arguments that it passes on.
func (c *Command) programFile() (name Word, args []Word, ok bool) {
	in := c.interpreter()
	if in == nil {
		return Word{}, nil, false
	}
	split := in.Split(c.Args)
	if module, ok := split.Value("-m"); ok && in.language == snippet.Python && module.Known() {
		return Word{Text: strings.ReplaceAll(module.Text, ".", "/") + ".py"}, split.Operands, true
	}
	name, isGiven := c.Code()
	return name, split.Operands[min(1, len(split.Operands)):], !isGiven && name.Text != ""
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
		script.dialect = PowerShell
	case hasProgramEnding(file):
		script.dialect = Cmd
	case runner.interpreter() != nil:
		return lossesOf(file, text, runner.interpreter().language, c.Args)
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

// lossesOf keeps only what a program may delete, or write over a dotenv file. What else it writes is as
// a rule its own output, and which of its lines run cannot be told.
func lossesOf(file, text string, language snippet.Language, args []Word) []storedScript {
	var known []string
	for _, arg := range args {
		if !arg.Known() || arg.Glob {
			break
		}
		known = append(known, arg.Text)
	}
	var commands []string
	for _, command := range snippet.FileAsShell(withoutMarks(text), language, file, known) {
		if strings.HasPrefix(command, "rm ") || replacesDotenv(command) {
			commands = append(commands, command)
		}
	}
	if len(commands) == 0 {
		return nil
	}
	return []storedScript{{name: file, code: strings.Join(commands, "\n"), args: plainWords(file), optional: true}}
}

// replacesDotenv reads a command of package snippet, whose last word is quoted.
func replacesDotenv(command string) bool {
	replaces := strings.HasPrefix(command, "cp ") || strings.HasPrefix(command, "tee -- ")
	return replaces && (strings.HasSuffix(command, ".env'") || strings.HasSuffix(command, ".env.local'"))
}
