package commandguard

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/rba/rba/sdk/shell"
)

func (g *guard) database(c *shell.Command) *objection {
	harm := g.databaseHarm(c)
	if harm == "" || forTests(c) {
		return nil
	}
	return refuse(harm, "Change only the rows that need it, migrate forward, or use a database whose name marks it as a test one.")
}

func (g *guard) databaseHarm(c *shell.Command) string {
	switch name := c.Name(); name {
	case "dropdb", "pg_dropcluster":
		if args := shell.Split(c.Args, clientFlags); len(args.Operands) > 0 && !isTestName(args.Operand(len(args.Operands)-1)) {
			return "drops a database"
		}
	case "mysqladmin", "mariadb-admin":
		if anyListed(c.Args, "drop") && !isTestName(c.Args[len(c.Args)-1].Text) {
			return "drops a database"
		}
	case "redis-cli", "valkey-cli", "keydb-cli":
		return redisHarm(c)
	case "mongosh", "mongo":
		return mongoHarm(c)
	default:
		if isSQLClient(c) {
			return g.sqlClientHarm(c)
		}
		if resetsDatabase(c) {
			return "wipes the application's database"
		}
	}
	return ""
}

// clientFlags take a value in the SQL clients. -p is left out: to mysql it may stand alone.
const clientFlags = "-c --command -e --execute -q -Q --query -cmd --sql -d --dbname -D --database -h --host -U --username -u --user -P --port -S"

func isSQLClient(c *shell.Command) bool {
	switch c.Name() {
	case "psql", "pgcli", "mysql", "mariadb", "mycli", "mysqlsh", "sqlite3", "sqlite", "litecli", "duckdb", "usql", "sqlcmd",
		"sqlplus", "clickhouse", "clickhouse-client", "cockroach", "cqlsh", "snowsql", "trino":
		return true
	case "bq", "turso", "wrangler", "prisma", "supabase", "heroku", "rails", "pscale":
		return hasPhrase(c.Args, "query, shell, execute, pg:psql, dbconsole, db")
	}
	return anyListed(c.Args, "dbshell")
}

func (g *guard) sqlClientHarm(c *shell.Command) string {
	args := shell.Split(c.Args, clientFlags)
	if g.usesScratchDatabase(c, args) {
		return ""
	}
	var texts []string
	for _, w := range slices.Concat(args.Values("-c", "--command", "-e", "--execute", "-q", "-Q", "--query", "-cmd", "--sql"), args.Operands) {
		if strings.ContainsFunc(w.Text, unicode.IsSpace) || strings.EqualFold(w.Text, "begin") || strings.EqualFold(w.Text, "rollback") {
			texts = append(texts, w.Text)
		}
	}
	// SQL may also come from a command, by a pipe or by -f <(...).
	for _, input := range append([]shell.Word{c.Stdin}, c.Args...) {
		for source := range input.Sources() {
			switch {
			case anyListed(source.Args, "sqlflush"):
				return "empties every table"
			case listed(source.Name(), "echo printf") && len(source.Args) > 0:
				texts = append(texts, source.Args[len(source.Args)-1].Text)
			}
		}
	}
	dialect := sqlDialect{mysql: hasAnyPrefix(c.Name(), "my mariadb")}
	if harm := dialect.harm(strings.Join(append(texts, c.Stdin.Text), "\n;\n")); harm != "" {
		return harm
	}
	if resetsDatabase(c) {
		return "wipes the application's database"
	}
	return ""
}

func (g *guard) usesScratchDatabase(c *shell.Command, args shell.Arguments) bool {
	name, named := args.Value("-d", "--dbname", "-D", "--database")
	if !named && len(args.Operands) > 0 {
		name = args.Operands[0]
	}
	if listed(c.Name(), "sqlite3 sqlite duckdb") {
		if name.Text == "" || name.Text == ":memory:" || g.isScratch(c, name) {
			return true
		}
	}
	return !strings.Contains(name.Text, " ") && isTestName(name.Text)
}

// isTestName reports whether a database is named as a test one: shop_test, but not contests.
func isTestName(name string) bool {
	name, _, _ = strings.Cut(name, "?")
	words := strings.FieldsFunc(strings.ToLower(path.Base(name)), func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.ContainsFunc(words, func(word string) bool { return listed(word, "test tests testing testdb e2e") })
}

// forTests reports whether a framework is told to use its test environment.
func forTests(c *shell.Command) bool {
	for name := range strings.FieldsSeq("RAILS_ENV RACK_ENV MIX_ENV APP_ENV NODE_ENV DATABASE_URL") {
		if value, _ := c.Getenv(name); (isTestName(value.Text) || anyListed(c.Args, name+"=test")) && resetsDatabase(c) {
			return true
		}
	}
	environment, _ := shell.Split(c.Args, "--env --settings").Value("--env", "--settings")
	return isTestName(environment.Text)
}

func redisHarm(c *shell.Command) string {
	args := shell.Split(c.Args, "-h -p -n -a -u -s -r -i --user --pass --cacert --cert --key --cluster")
	verbs := []string{args.Operand(0)}
	if args.Has("--cluster") {
		verbs = append(verbs, args.Operand(1))
	}
	if len(args.Operands) == 0 {
		for line := range strings.Lines(c.Stdin.Text) {
			verb, _, _ := strings.Cut(strings.TrimSpace(line), " ")
			verbs = append(verbs, verb)
		}
	}
	if slices.ContainsFunc(verbs, func(verb string) bool { return listed(strings.ToLower(verb), "flushall flushdb") }) {
		return "deletes every key in Redis"
	}
	return ""
}

func mongoHarm(c *shell.Command) string {
	args := shell.Split(c.Args, "--eval -u --username -p --password --host --port --authenticationDatabase")
	if isTestName(args.Operand(0)) {
		return ""
	}
	for _, code := range append(args.Values("--eval"), c.Stdin) {
		for name, argument := range code.JavaScriptCalls() {
			switch {
			case name == "dropDatabase":
				return "drops a database"
			case name == "drop":
				return "drops a collection"
			case listed(name, "deleteMany remove") && listed(argument+"$", "$ {}$"):
				return "deletes every document of a collection"
			case listed(name, "runCommand adminCommand") && hasAnyPrefix(argument, "{dropDatabase: {drop:"):
				return "drops a database or a collection"
			}
		}
	}
	return ""
}
