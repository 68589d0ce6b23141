package hazard

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rba/rba/sdk/shell"
)

// runsModelCode looks for the calls by which Rails, Laravel and Django empty a table, in a console's code.
func runsModelCode(c *call) *Harm {
	for _, code := range slices.Concat(c.rest, c.args.Values("-c", "--command", "--execute"), []shell.Word{c.Stdin}) {
		onModel := slices.ContainsFunc(tableWipes, func(wipe string) bool { return calledOnModel(code.Text, wipe) })
		if onModel || strings.Contains(code.Text, "->truncate(") {
			return c.unlessForTests(&emptiesTable)
		}
	}
	return nil
}

var tableWipes = list{".delete_all", ".destroy_all", ".all.delete_all", ".all.destroy_all", "::truncate(",
	"::query()->delete(", "::all()->each->delete(", "::dropIfExists(", "::drop(", "::dropAllTables(",
	".objects.all().delete("}

// calledOnModel reports whether a call follows a class's name directly, and so with nothing that narrows it.
func calledOnModel(code, call string) bool {
	for {
		before, after, found := strings.Cut(code, call)
		if !found {
			return false
		}
		receiver := before[strings.LastIndexFunc(before, isNotInName)+1:]
		if receiver != "" && unicode.IsUpper(rune(receiver[0])) {
			return true
		}
		code = after
	}
}

func isNotInName(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// interpreters run one-liners, in which these calls of common libraries empty or drop tables.
var interpreters = []tool{{
	names:    list{"python", "node", "bun", "tsx", "ts-node"},
	hazards:  []hazard{{judge: runsLibraryCode}},
	database: &databaseNaming{variables: list{"DATABASE_URL"}},
}}

func runsLibraryCode(c *call) *Harm {
	if code, _ := c.Code(); strings.Contains(code.Text, ":memory:") {
		return nil
	}
	for name, argument := range c.CodeCalls() {
		switch name {
		case "drop_all", "drop_database", "dropDatabase":
			return c.unlessForTests(&wipesDatabase)
		case "sync":
			if strings.Contains(argument, "force:true") {
				return c.unlessForTests(&wipesDatabase)
			}
		case "deleteMany", "delete_many":
			if argument == "" || argument == "{}" {
				return c.unlessForTests(&emptiesTable)
			}
		}
	}
	return nil
}
