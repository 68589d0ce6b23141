package hazard

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rba/rba/hooks/command-guard/internal/sql"
	"github.com/rba/rba/sdk/shell"
)

// sqlFlags carry statements, in the clients for which they take a value.
var sqlFlags = list{"-c", "--command", "-cmd", "-e", "--execute", "-execute", "--init-command", "-Q", "-q", "--query",
	"--query-string", "-s", "--sql"}

func runsSQL(c *call) *Harm   { return c.judgeSQL(sql.Dialect{}) }
func runsMySQL(c *call) *Harm { return c.judgeSQL(sql.Dialect{MySQL: true}) }

func runsSQLite(c *call) *Harm {
	for line := range strings.Lines(c.statements()) {
		if strings.HasPrefix(line, ".restore ") {
			return c.unlessForTests(&restoresOver)
		}
	}
	return runsSQL(c)
}

func (c *call) judgeSQL(dialect sql.Dialect) *Harm {
	text := c.statements()
	for _, loss := range append(dialect.Losses(text), dialect.Generated(c.generators(text))...) {
		if harm := c.harmOf(loss); harm != nil {
			return harm
		}
	}
	for source := range c.inputs {
		switch {
		case slices.ContainsFunc(source.Args, isOneOf("sqlflush")):
			return c.unlessForTests(&wipesDatabase)
		case printsPurgingDump(source, dialect):
			return c.unlessForTests(&restoresOver)
		}
	}
	return c.judgeSQLFiles(dialect)
}

// harmOf is nil for a loss in a test database.
func (c *call) harmOf(loss sql.Loss) *Harm {
	harm := &Harm{Does: loss.Does, Instead: changeRows}
	switch {
	case isTestName(loss.Database), isTestName(loss.Schema):
		return nil
	case loss.Database == "":
		return c.unlessForTests(harm)
	}
	return harm
}

// statements joins the SQL in a client's flags, operands and input.
func (c *call) statements() string {
	var texts list
	for _, w := range slices.Concat(c.args.Values(sqlFlags...), c.rest) {
		isKeyword := strings.EqualFold(w.Text, "begin") || strings.EqualFold(w.Text, "rollback")
		if isKeyword || strings.ContainsFunc(w.Text, unicode.IsSpace) {
			texts = append(texts, w.Text)
		}
	}
	for source := range c.inputs {
		if source.Name() == "echo" || source.Name() == "printf" {
			texts = append(texts, word(source.Args, len(source.Args)-1))
		}
	}
	return strings.Join(append(texts, c.Stdin.Text), "\n;\n")
}

// generators joins the queries whose output the client runs: its own before \gexec, and those of a
// client that is piped into it.
func (c *call) generators(own string) string {
	var texts list
	if strings.Contains(own, `\gexec`) {
		texts = append(texts, own)
	}
	for source := range c.Stdin.Sources() {
		for _, arg := range source.Args {
			texts = append(texts, arg.Text)
		}
	}
	return strings.Join(texts, "\n;\n")
}

// inputs yields the commands whose output reaches the client, by a pipe or by -f <(...).
func (c *call) inputs(yield func(*shell.Command) bool) {
	for _, input := range append([]shell.Word{c.Stdin}, c.Args...) {
		for source := range input.Sources() {
			if !yield(source) {
				return
			}
		}
	}
}

// printsPurgingDump holds for a dump that drops each table before it makes it. MySQL's do so by default.
func printsPurgingDump(c *shell.Command, dialect sql.Dialect) bool {
	switch c.Name() {
	case "pg_dump", "pg_dumpall", "pg_restore":
		return postgresDumpFlags.Split(c.Args).Has("-c", "--clean")
	case "mysqldump", "mariadb-dump":
		return !mysqlFlags.Split(c.Args).Has("--skip-add-drop-table", "--no-create-info", "-t", "--compact", "--skip-opt")
	case "gunzip", "gzip", "zcat", "gzcat", "bzcat", "bunzip2", "xzcat", "zstd", "zstdcat", "unzip":
		return dialect.MySQL
	}
	return false
}

func runsRedis(c *call) *Harm {
	commands := [][]shell.Word{c.rest}
	if len(c.rest) == 0 {
		for line := range strings.Lines(c.Stdin.Text) {
			verb, _, _ := strings.Cut(strings.TrimSpace(line), " ")
			commands = append(commands, []shell.Word{{Text: verb}})
		}
	}
	if slices.ContainsFunc(commands, emptiesRedis) {
		return &Harm{Does: "deletes every key in Redis", Instead: "Delete only the keys that match a pattern."}
	}
	return nil
}

func emptiesRedis(command []shell.Word) bool {
	switch strings.ToLower(word(command, 0)) {
	case "flushall", "flushdb":
		return true
	case "del", "unlink":
		return slices.ContainsFunc(command[1:], func(key shell.Word) bool {
			// Only the nearest source counts: a grep between them narrows the keys.
			return len(key.Gaps) > 0 && key.Gaps[0].From != nil && listsEveryKey(key.Gaps[0].From)
		})
	}
	return false
}

// listsEveryKey holds for redis-cli keys '*', and for --scan with no pattern.
func listsEveryKey(c *shell.Command) bool {
	last := word(c.Args, len(c.Args)-1)
	return strings.HasSuffix(c.Name(), "-cli") && (last == "*" || last == "--scan")
}

func runsMongo(c *call) *Harm {
	database := ""
	for _, code := range append(c.args.Values("--eval"), c.Stdin) {
		for line := range strings.Lines(code.Text) {
			if name, ok := strings.CutPrefix(strings.TrimSpace(line), "use "); ok {
				database = name
			}
		}
		for name, argument := range code.JavaScriptCalls() {
			if name == "getSiblingDB" || name == "use" {
				database = argument
			}
			does := mongoLoss(name, argument)
			switch {
			case does == "", isTestName(database):
			case database == "":
				return c.unlessForTests(&Harm{Does: does, Instead: changeRows})
			default:
				return &Harm{Does: does, Instead: changeRows}
			}
		}
	}
	return nil
}

func mongoLoss(function, argument string) string {
	switch function {
	case "dropDatabase":
		return "drops a database"
	case "drop":
		return "drops a collection"
	case "deleteMany", "remove":
		if argument == "" || argument == "{}" {
			return "deletes every document of a collection"
		}
	case "runCommand", "adminCommand":
		if hasAnyPrefix(argument, "{dropDatabase:", "{drop:") {
			return "drops a database or a collection"
		}
	}
	return ""
}
