// Package hazard knows, by tables, the commands that destroy something other than files: databases,
// cloud resources, devices, disks and git's history.
package hazard

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// A Harm is what a command would destroy.
type Harm struct {
	// Does follows "it", and Instead is a sentence that gives a safer way.
	Does, Instead string
	// OftenMeant is set where the user should be asked, and the command not simply refused.
	OftenMeant bool
	// Subject is the command to name, where that is not the one that was checked.
	Subject *shell.Command
}

// Surroundings is what the tables need to know besides the command.
type Surroundings interface {
	// Getenv returns a variable of the environment in which the line starts.
	Getenv(name string) string
	// IsScratch reports whether an argument names a file in a temp directory.
	IsScratch(c *shell.Command, arg shell.Word) bool
	// Written returns the text that the line puts, before a command, in the file that an argument names.
	Written(c *shell.Command, arg shell.Word) (string, bool)
	// IsGone reports whether an argument names a file that is missing, or that the line deletes first.
	IsGone(c *shell.Command, arg shell.Word) bool
	// Before returns the commands that come earlier on the line.
	Before(c *shell.Command) []*shell.Command
}

type list = []string

// A tool is a program that can do harm.
type tool struct {
	names list
	// flags is nil for a program that package shell describes, or whose flags take no values.
	flags *shell.Program
	// shortens is set for Symfony's console, which takes d:f:l for doctrine:fixtures:load.
	shortens bool
	// hazards are tried in order, and the first that applies gives the answer.
	hazards []hazard
	// database is set where a test database can be told from the real one, and may then be wiped.
	database *databaseNaming
}

// A hazard is one harmful use of a tool. It applies when all of the fields that are set hold.
type hazard struct {
	// at is the subcommand, which the words must start with.
	at subcommand
	// inGroup lets the subcommand stand below groups of commands, as in gcloud beta sql instances delete.
	inGroup bool
	// tasks are looked for in every operand, for a tool that runs several. db:drop covers db:drop:all.
	tasks list
	// One of the flags in with must be on, and none of those in unless.
	with, unless list
	when         func(*call) bool

	// harm is nil for a use that is harmless, although a later hazard would match it.
	harm *Harm
	// judge takes the place of harm where the answer depends on code or on names.
	judge func(*call) *Harm
}

// A subcommand lists the spellings of each of its words. An empty list stands for any word.
type subcommand []list

// A call is a run of a tool.
type call struct {
	*shell.Command
	around Surroundings
	tool   *tool
	args   shell.Arguments
	// words are the subcommands and then the operands, and rest those that follow the hazard's subcommand.
	words, rest []shell.Word
}

// find returns the harm that a command would do by one of the tables' tools, or nil.
func find(c *shell.Command, around Surroundings, tables ...[]tool) *Harm {
	name, args := programOf(c)
	for _, table := range tables {
		for i := range table {
			if !slices.Contains(table[i].names, name) {
				continue
			}
			if harm := newCall(c, around, &table[i], name, args).harm(); harm != nil {
				return harm
			}
		}
	}
	return nil
}

func newCall(c *shell.Command, around Surroundings, t *tool, name string, args []shell.Word) *call {
	flags := t.flags
	if flags == nil {
		flags = shell.Lookup(name)
	}
	run := &call{Command: c, around: around, tool: t, args: flags.Split(args)}
	for _, name := range run.args.Subcommand {
		run.words = append(run.words, shell.Word{Text: name})
	}
	run.words = append(run.words, run.args.Operands...)
	if t.shortens && len(run.words) > 0 {
		run.words[0].Text = t.completed(run.words[0].Text)
	}
	return run
}

// completed returns the hazard's command of which each part starts with that part of the typed one.
func (t *tool) completed(typed string) string {
	parts := strings.Split(typed, ":")
	for _, h := range t.hazards {
		for _, name := range h.at[0] {
			if len(parts) > 1 && slices.EqualFunc(strings.Split(name, ":"), parts, strings.HasPrefix) {
				return name
			}
		}
	}
	return typed
}

func (c *call) harm() *Harm {
	if c.onlyLooks() {
		return nil
	}
	for i := range c.tool.hazards {
		h := &c.tool.hazards[i]
		switch {
		case !h.appliesTo(c):
		case h.judge != nil:
			return h.judge(c)
		default:
			return c.unlessForTests(h.harm)
		}
	}
	return nil
}

// lookingFlags ask any tool for help or a dry run. One that lacks the flag stops with an error.
var lookingFlags = list{"--help", "-help", "-?", "--dry-run", "-dry-run", "--dryrun", "--dryRun", "--preview-only",
	"--pretend", "--what-if", "--generate-cli-skeleton"}

func (c *call) onlyLooks() bool {
	host, isFlag := c.args.Value("-h")
	hasBareH := isFlag && host.Text == "" && slices.ContainsFunc(c.Args, isOneOf("-h"))
	asksForHelp := hasBareH || word(c.words, 0) == "help"
	return asksForHelp || c.args.IsOn(lookingFlags...) || c.args.Global().IsOn(lookingFlags...)
}

// deepestGroup is how many words may come before a subcommand that stands in a group.
const deepestGroup = 3

func (h *hazard) appliesTo(c *call) bool {
	start := 0
	for !h.at.starts(c.words[start:]) {
		start++
		if !h.inGroup || start > min(deepestGroup, len(c.words)) {
			return false
		}
	}
	c.rest = c.words[start+len(h.at):]
	switch {
	case h.tasks != nil && !slices.ContainsFunc(c.rest, h.isTask):
		return false
	case h.with != nil && !c.args.IsOn(h.with...):
		return false
	case c.args.IsOn(h.unless...):
		return false
	}
	return h.when == nil || h.when(c)
}

func (s subcommand) starts(words []shell.Word) bool {
	return len(words) >= len(s) && slices.EqualFunc(s, words[:len(s)], func(spellings list, w shell.Word) bool {
		return len(spellings) == 0 || slices.Contains(spellings, w.Text)
	})
}

func (h *hazard) isTask(w shell.Word) bool {
	name := strings.TrimSuffix(w.Text, ",") // mix do a, b
	return slices.ContainsFunc(h.tasks, func(task string) bool {
		return name == task || strings.HasPrefix(name, task+":")
	})
}

// word returns the text of a word, or "" when there are too few.
func word(words []shell.Word, i int) string {
	if i < 0 || i >= len(words) {
		return ""
	}
	return words[i].Text
}

func isOneOf(texts ...string) func(shell.Word) bool {
	return func(w shell.Word) bool { return slices.Contains(texts, w.Text) }
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}
