package hazard

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// migrators are the tools of object mappers, and those that only manage a schema.
var migrators = []tool{
	{
		names: list{"prisma"},
		flags: &shell.Program{Valued: list{"--config", "--file", "-n", "--name", "--schema", "--shadow-database-url",
			"--url"}},
		hazards: []hazard{
			{at: subcommand{{"migrate"}, {"reset"}}, harm: &wipesDatabase},
			{at: subcommand{{"db"}, {"drop"}}, harm: &wipesDatabase},
			{at: subcommand{{"db"}, {"push"}}, with: list{"--force-reset"}, harm: &wipesDatabase},
			{at: subcommand{{"db"}, {"push"}}, with: list{"--accept-data-loss"}, harm: &forcesSchema},
			{at: subcommand{{"db"}, {"push"}}, when: isAnswered, harm: &forcesSchema},
			{at: subcommand{{"db"}, {"execute"}}, judge: runsSQL},
			{at: subcommand{{"migrate"}, {"diff"}}, judge: resetsShadowDatabase},
		},
		database: &nodeDatabase,
	},
	{
		names: list{"drizzle-kit"},
		flags: &shell.Program{Valued: list{"--config", "--database", "--dialect", "--host", "--schema", "--url"}},
		hazards: []hazard{
			{at: subcommand{drizzlePush}, with: list{"--force"}, unless: list{"--explain"}, harm: &forcesSchema},
			{at: subcommand{drizzlePush}, when: isAnswered, harm: &forcesSchema},
		},
		database: &nodeDatabase,
	},
	{
		// The usual name of a script that runs one of those two, for a package that cannot be found.
		names: list{"db:push"}, database: &nodeDatabase,
		hazards: []hazard{{with: list{"--force", "--accept-data-loss", "--force-reset"}, harm: &forcesSchema}},
	},
	{
		names: list{"sequelize", "sequelize-cli"},
		flags: &shell.Program{Valued: list{"--config", "--env", "--migrations-path", "--options-path", "--seeders-path",
			"--to", "--url"}},
		hazards: []hazard{
			{at: subcommand{{"db:drop"}}, harm: &dropsDatabase},
			{at: subcommand{{"db:migrate:undo:all"}}, unless: list{"--to"}, harm: &undoesAll},
			{at: subcommand{{"db:seed:undo:all", "db:seed:undo"}}, harm: &undoesSeeds},
		},
		database: &sectionedNodeDatabase,
	},
	{
		names: list{"knex"},
		flags: &shell.Program{Valued: list{"--client", "--connection", "--cwd", "--env", "--knexfile", "--knexpath",
			"--migrations-directory", "--specific"}},
		hazards: []hazard{
			{at: subcommand{{"migrate:rollback"}}, with: list{"--all"}, harm: &undoesAll},
			{at: subcommand{{"seed:run"}}, harm: &seedsAfresh},
		},
		database: &sectionedNodeDatabase,
	},
	{
		names: list{"typeorm", "typeorm-ts-node-commonjs", "typeorm-ts-node-esm"},
		flags: &shell.Program{Valued: list{"-d", "--dataSource"}},
		hazards: []hazard{
			{at: subcommand{{"schema:drop"}}, harm: &wipesDatabase},
			{at: subcommand{{"schema:sync"}}, harm: &syncsSchema},
			{at: subcommand{{"query"}}, judge: runsSQL},
		},
		database: &nodeDatabase,
	},
	{
		// Without --run, its schema commands print their help or their SQL.
		names: list{"mikro-orm", "mikro-orm-esm"},
		flags: &shell.Program{Valued: list{"--config", "--contextName", "--schema", "-t", "--to"}},
		hazards: []hazard{
			{at: subcommand{{"schema:drop", "schema:fresh"}}, with: list{"-r", "--run"}, unless: list{"-d", "--dump"},
				harm: &wipesDatabase},
			{at: subcommand{{"schema:update"}}, with: list{"-r", "--run"}, unless: list{"-d", "--dump", "--safe"},
				harm: &syncsSchema},
			{at: subcommand{{"migration:fresh"}}, harm: &wipesDatabase},
			{at: subcommand{{"migration:down"}}, when: toVersionZero, harm: &undoesAll},
		},
		database: &nodeDatabase,
	},
	{
		names: list{"db-migrate"}, flags: &shell.Program{Valued: list{"--config", "-e", "--env"}},
		hazards: []hazard{
			{at: subcommand{{"reset"}}, harm: &undoesAll},
			{at: subcommand{{"db:drop"}}, harm: &dropsDatabase},
		},
		database: &sectionedNodeDatabase,
	},
	{
		names: list{"alembic", "flask"},
		flags: &shell.Program{Valued: list{"-A", "--app", "-c", "--config", "-d", "--directory", "-n", "--name", "-x"}},
		hazards: []hazard{
			{at: subcommand{{"downgrade"}, {"base"}}, inGroup: true, unless: list{"--sql"}, harm: &undoesAll},
		},
		database: &databaseByURL,
	},
	{
		names: list{"dotnet", "dotnet-ef"},
		flags: &shell.Program{Valued: list{"--configuration", "--connection", "-c", "--context", "--environment",
			"--framework", "--msbuildprojectextensionspath", "-p", "--project", "--runtime", "-s", "--startup-project"}},
		hazards: []hazard{
			{at: subcommand{{"test"}}, judge: testsOnRealDatabase},
			{at: subcommand{{"database"}, {"drop"}}, inGroup: true, harm: &dropsDatabase},
			{at: subcommand{{"database"}, {"update"}, {"0"}}, inGroup: true, harm: &undoesAll},
		},
		database: &databaseNaming{
			flags: list{"--connection"}, environment: list{"--environment", "ASPNETCORE_ENVIRONMENT"}, separatesTests: true,
		},
	},
	{
		names: list{"sqlx", "diesel", "sea-orm-cli", "cargo"},
		flags: &shell.Program{Valued: list{"-D", "--database-url", "--source", "--target-version", "-u"}},
		hazards: []hazard{
			{at: subcommand{{"test", "nextest"}}, judge: testsOnRealDatabase},
			{at: subcommand{{"database", "db"}, {"drop", "reset"}}, inGroup: true, harm: &wipesDatabase},
			{at: subcommand{{"migrate"}, {"fresh", "refresh", "reset"}}, inGroup: true, harm: &wipesDatabase},
			{at: subcommand{{"migration"}, {"revert", "redo"}}, with: list{"-a", "--all"}, harm: &undoesAll},
			{at: subcommand{{"migrate"}, {"revert"}}, inGroup: true, when: toVersionZero, harm: &undoesAll},
		},
		database: &databaseByURL,
	},
	{
		// Both Ariga's Atlas and MongoDB's are called atlas. The other is in the table of platforms.
		names: list{"atlas"},
		flags: &shell.Program{Valued: list{"-c", "--config", "--dev-url", "--dir", "--env", "-s", "--schema", "--to", "-u",
			"--url", "--var"}},
		hazards: []hazard{
			{at: subcommand{{"schema"}, {"clean"}}, harm: &wipesDatabase},
			{at: subcommand{{"schema"}, {"apply"}}, with: list{"--auto-approve"}, harm: &forcesSchema},
			{at: subcommand{{"schema"}, {"apply"}}, when: isAnswered, harm: &forcesSchema},
		},
		database: &databaseNaming{flags: list{"-u", "--url"}, environment: list{"--env"}, separatesTests: true},
	},
	{
		names:   list{"skeema"},
		hazards: []hazard{{at: subcommand{{"push"}}, with: list{"--allow-unsafe"}, harm: &forcesSchema}},
	},
	{
		names:   list{"psqldef", "mysqldef", "sqlite3def"},
		hazards: []hazard{{with: list{"--enable-drop", "--enable-drop-table"}, harm: &forcesSchema}},
	},
	{
		// Many scripts are called migrate. golang-migrate is the one that needs -database.
		names: list{"migrate"},
		flags: &shell.Program{Style: shell.OneDash, Valued: list{"-database", "-lock-timeout", "-path", "-prefetch",
			"-source"}},
		hazards: []hazard{
			{at: subcommand{{"drop"}}, with: list{"-database"}, harm: &wipesDatabase},
			{at: subcommand{{"down"}}, with: list{"-database"}, when: hasNoOperands, harm: &undoesAll},
		},
		database: &databaseNaming{flags: list{"-database"}},
	},
	{
		// The driver and the database may come before the command.
		names: list{"goose"},
		flags: &shell.Program{Style: shell.OneDash, Valued: list{"-certfile", "-dir", "-env", "-table", "-timeout"}},
		hazards: []hazard{
			{at: subcommand{{"create"}}, inGroup: true},
			{at: subcommand{{"reset"}}, inGroup: true, judge: undoesAllWithGoose},
			{at: subcommand{{"down-to"}, {"0"}}, inGroup: true, judge: undoesAllWithGoose},
		},
		database: &databaseNaming{variables: list{"GOOSE_DBSTRING"}, files: list{".env"}},
	},
	{
		names: list{"dbmate"},
		flags: &shell.Program{Valued: list{"-d", "--migrations-dir", "--driver", "-e", "--env", "--env-file",
			"--migrations-table", "-s", "--schema-file", "-u", "--url", "--wait-timeout"}},
		hazards: []hazard{{at: subcommand{{"drop"}}, harm: &dropsDatabase}},
		database: &databaseNaming{
			flags: list{"-u", "--url", "-e", "--env"}, variables: list{"DATABASE_URL"}, files: list{".env"},
		},
	},
	{
		names: list{"flyway"}, flags: &shell.Program{Style: shell.OneDash},
		hazards:  []hazard{{tasks: list{"clean"}, harm: &wipesDatabase}},
		database: &databaseNaming{flags: list{"-url", "-environment"}, variables: list{"FLYWAY_URL"}},
	},
	{
		names: list{"liquibase"}, flags: &shell.Program{Valued: list{"--changelog-file", "--defaults-file", "--url"}},
		hazards:  []hazard{{tasks: list{"drop-all", "dropAll"}, harm: &wipesDatabase}},
		database: &databaseNaming{flags: list{"--url"}},
	},
	{
		names: list{"mvn", "mvnw", "gradle", "gradlew"},
		flags: &javaBuildFlags,
		hazards: []hazard{
			{tasks: list{"flyway:clean", "liquibase:dropAll", "dropAll"}, unless: list{"-m"}, harm: &wipesDatabase},
			{when: runsFlywayClean, unless: list{"-m"}, harm: &wipesDatabase},
			{tasks: list{"test", "verify", "check"}, judge: testsOnRealDatabase},
		},
		database: &databaseNaming{flags: list{"-Dflyway.url", "-Pflyway.url", "-Dliquibase.url"}},
	},
	{
		names:    list{"phinx"},
		flags:    &shell.Program{Valued: list{"-c", "--configuration", "-e", "--environment", "-t", "--target"}},
		hazards:  []hazard{{at: subcommand{{"rollback"}}, when: toVersionZero, harm: &undoesAll}},
		database: &databaseNaming{environment: list{"-e", "--environment"}, separatesTests: true},
	},
	{
		names: list{"spark", "yii"},
		hazards: []hazard{
			{at: subcommand{{"migrate:refresh", "migrate/fresh"}}, harm: &wipesDatabase},
			{at: subcommand{{"migrate/down", "migrate/redo"}, {"all"}}, harm: &undoesAll},
			{at: subcommand{{"fixture", "fixture/load", "fixture/unload"}}, harm: &purgesToLoad},
		},
	},
	{
		names: list{"sqitch"}, flags: &shell.Program{Valued: list{"-t", "--target", "--to", "--to-change"}},
		hazards: []hazard{{at: subcommand{{"revert"}}, unless: list{"--to", "--to-change", "--log-only"},
			when: namesNoChange, harm: &undoesAll}},
		database: &databaseNaming{flags: list{"-t", "--target"}, operand: true},
	},
	{
		names:    list{"graphile-migrate"},
		hazards:  []hazard{{at: subcommand{{"reset"}}, unless: list{"--shadow"}, harm: &wipesDatabase}},
		database: &databaseNaming{variables: list{"DATABASE_URL"}},
	},
	{
		names: list{"soda", "buffalo"}, flags: &shell.Program{Valued: list{"-c", "--config", "-e", "--env"}},
		hazards: []hazard{
			{at: subcommand{{"drop", "reset"}}, harm: &wipesDatabase},
			{at: subcommand{{"pop", "db"}, {"drop", "reset"}}, harm: &wipesDatabase},
		},
		database: &databaseNaming{environment: list{"-e", "--env", "GO_ENV"}, separatesTests: true},
	},
	{
		names: list{"hasura"}, flags: &shell.Program{Valued: list{"--database-name", "--down", "--endpoint", "--project"}},
		hazards: []hazard{{at: subcommand{{"migrate"}, {"apply"}}, when: downsAll, harm: &undoesAll}},
	},
	{
		names: list{"gel", "edgedb"}, flags: &shell.Program{Valued: list{"-b", "--branch", "-I", "--instance"}},
		hazards:  []hazard{{at: subcommand{{"branch", "database"}, {"wipe", "drop"}}, harm: &wipesDatabase}},
		database: &databaseNaming{operand: true},
	},
}

var javaBuildFlags = shell.Program{Style: shell.OneDash, Valued: list{"-exclude-task", "-x"}}

var drizzlePush = list{"push", "push:pg", "push:mysql", "push:sqlite"}

var (
	undoesSeeds = Harm{Does: "undoes seeds, which as a rule deletes every row of their tables", Instead: changeRows}
	seedsAfresh = Harm{
		Does:       "runs seeds, which as a rule delete every row of their tables first",
		Instead:    "Read the seed files, or use a database whose name marks it as a test one.",
		OftenMeant: true,
	}
)

func hasNoOperands(c *call) bool { return len(c.rest) == 0 }

// namesNoChange is false for sqitch revert @HEAD^, and true where the operand is a database's URL.
func namesNoChange(c *call) bool { return len(c.rest) == 0 || strings.HasPrefix(c.rest[0].Text, "db:") }

func downsAll(c *call) bool { return slices.ContainsFunc(c.args.Values("--down"), isOneOf("all")) }

// runsFlywayClean also finds the task of a subproject, such as :db:flywayClean.
func runsFlywayClean(c *call) bool {
	return slices.ContainsFunc(c.rest, func(w shell.Word) bool { return strings.HasSuffix(w.Text, "flywayClean") })
}

// isAnswered holds where the line pipes in the answer to a tool's question about losing data.
func isAnswered(c *call) bool {
	answer := strings.ToLower(strings.TrimSpace(c.Stdin.Text))
	return hasAnyPrefix(answer, "y", "$(yes)", "\x1b[b") // the last is the key that moves down to Yes
}

// resetsShadowDatabase judges prisma migrate diff, which empties the database that it is lent.
func resetsShadowDatabase(c *call) *Harm {
	if url, ok := c.args.Value("--shadow-database-url"); !ok || c.namesTestDatabase(url) {
		return nil
	}
	return &Harm{
		Does:    "empties the database that it is given as the shadow one",
		Instead: "Give it an empty database with shadow or test in its name.",
	}
}

func undoesAllWithGoose(c *call) *Harm {
	if len(c.words) > 2 && c.namesTestDatabase(c.words[1]) {
		return nil
	}
	return c.unlessForTests(&undoesAll)
}
