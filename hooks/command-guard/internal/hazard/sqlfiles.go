package hazard

import (
	"slices"
	"strings"

	"github.com/rba/rba/hooks/command-guard/internal/sql"
	"github.com/rba/rba/sdk/shell"
)

// An sqlFile is the start of a file that a client runs.
type sqlFile struct{ name, text string }

// judgeSQLFiles only asks, since a file that resets or seeds a database is often meant to be run.
func (c *call) judgeSQLFiles(dialect sql.Dialect) *Harm {
	for _, file := range c.sqlFiles() {
		if file.isMigration() {
			continue
		}
		for _, loss := range dialect.Losses(file.text) {
			harm := c.harmOf(loss)
			switch {
			case harm == nil, c.makesItsDatabase():
			case file.isDump():
				return &restoresOver
			default:
				return &Harm{Does: "runs a file of SQL that " + harm.Does, Instead: harm.Instead, OftenMeant: true}
			}
		}
	}
	return nil
}

// makesItsDatabase holds for SQLite and its like where there is no file yet, and so nothing to lose.
func (c *call) makesItsDatabase() bool {
	isFile := slices.Contains(c.tool.names, "sqlite3")
	return isFile && len(c.args.Operands) > 0 && c.around.IsGone(c.Command, c.args.Operands[0])
}

// mostFiles bounds those that are read for one command.
const mostFiles = 16

// sqlFiles returns those that a client reads by a flag, a redirect, a pipe or a command of its own.
func (c *call) sqlFiles() []sqlFile {
	var files []sqlFile
	read := func(by *shell.Command, names ...shell.Word) {
		for _, name := range names[:min(len(names), mostFiles)] {
			text, isWritten := c.around.Written(by, name)
			if !isWritten {
				text = readFile(by, name)
			}
			files = append(files, sqlFile{name.Text, text})
		}
	}
	read(c.Command, c.args.Values("-f", "--file", "-init")...)
	read(c.Command, includedFiles(c.statements())...)
	for by := c.Command; by != nil; by = by.Launcher {
		for _, redirect := range by.Redirects {
			if redirect.Mode == shell.Read {
				read(by, redirect.File)
			}
		}
	}
	for source := range c.Stdin.Sources() {
		if source.Name() == "cat" || source.Name() == "pv" {
			read(source, source.Arguments().Operands...)
		}
	}
	return files
}

// includes are the commands with which psql, SQLite and MySQL run a file.
var includes = list{`\i`, ".read", "source", "SOURCE"}

func includedFiles(statements string) []shell.Word {
	var names []shell.Word
	for line := range strings.Lines(statements) {
		command, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		if slices.Contains(includes, command) {
			names = append(names, shell.Word{Text: strings.Trim(name, ` ;'"`)})
		}
	}
	return names
}

// isMigration goes by the file's path. A migration drops what the application has stopped using.
func (f sqlFile) isMigration() bool {
	return strings.Contains(strings.ToLower(f.name), "migrat") && !f.isDump()
}

// dumpTitles stand in the first lines of a dump.
var dumpTitles = list{"MySQL dump", "MariaDB dump", "PostgreSQL database", "SQL Dump"}

func (f sqlFile) isDump() bool {
	header := f.text[:min(len(f.text), 400)]
	return slices.ContainsFunc(dumpTitles, func(title string) bool { return strings.Contains(header, title) })
}
