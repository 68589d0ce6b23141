package hazard

import (
	"slices"

	"github.com/rba/rba/sdk/shell"
)

// frameworks manage their application's database.
var frameworks = []tool{
	{
		names: list{"rails", "rake"},
		flags: &shell.Program{Valued: list{"-C", "-e", "--environment", "-f", "--rakefile", "-I", "-r"}},
		hazards: []hazard{
			{at: subcommand{{"db", "dbconsole"}}, judge: runsSQL},
			{at: subcommand{{"runner", "r", "console", "c"}}, judge: runsModelCode},
			{at: subcommand{{"test", "spec", "test:all", "test:system"}}, judge: testsOnRealDatabase},
			{tasks: list{"db:drop:all", "db:purge:all"}, unless: rakeListing, judge: wipesEveryEnvironment},
			{tasks: list{"db:drop", "db:reset", "db:purge", "db:migrate:reset", "db:truncate_all", "db:schema:load",
				"db:structure:load"}, unless: rakeListing, harm: &wipesDatabase},
			{tasks: list{"db:setup"}, unless: rakeListing, harm: &loadsSchema},
			{tasks: list{"db:fixtures:load", "db:seed:replant"}, unless: rakeListing, harm: &purgesToLoad},
			{tasks: list{"db:migrate"}, when: toVersionZero, harm: &undoesAll},
			{tasks: list{"db:test"}, unless: rakeListing, judge: testsOnRealDatabase},
		},
		database: &railsDatabase,
	},
	{
		names: list{"artisan", "art"}, shortens: true,
		flags: &shell.Program{Valued: list{"--class", "--database", "--env", "--execute", "--filter", "--path", "--seeder"}},
		hazards: []hazard{
			{at: subcommand{{"migrate:fresh", "db:wipe"}}, harm: &wipesDatabase},
			{at: subcommand{{"migrate:refresh", "migrate:reset"}}, unless: list{"--step"}, harm: &undoesAll},
			{at: subcommand{{"db"}}, judge: runsSQL},
			{at: subcommand{{"tinker"}}, judge: runsModelCode},
			{at: subcommand{{"test"}}, judge: testsWithLaravel},
		},
		database: &laravelDatabase,
	},
	{
		names: list{"console", "doctrine"}, flags: &symfonyFlags, shortens: true,
		hazards: symfonyHazards, database: &symfonyDatabase,
	},
	{
		names: list{"manage.py", "django-admin", "django"},
		flags: &shell.Program{Valued: list{"-c", "--command", "--database", "--pythonpath", "--settings", "-v",
			"--verbosity"}},
		hazards: []hazard{
			{at: subcommand{{"flush", "reset_db", "reset_schema"}}, harm: &wipesDatabase},
			{at: subcommand{{"migrate"}, {}, {"zero"}}, unless: list{"--plan", "--fake"}, harm: &undoesAll},
			{at: subcommand{{"syncdata"}}, unless: list{"--skip-remove"}, harm: &purgesToLoad},
			{at: subcommand{{"dbrestore"}}, harm: &restoresOver},
			{at: subcommand{{"dbshell"}}, judge: runsSQL},
			{at: subcommand{{"shell", "shell_plus"}}, judge: runsModelCode},
		},
		database: &databaseNaming{
			flags: list{"--database"}, variables: list{"DATABASE_URL"},
			environment: list{"--settings", "DJANGO_SETTINGS_MODULE"}, separatesTests: true,
		},
	},
	{
		names: list{"mix"}, flags: &shell.Program{Valued: list{"-r", "--repo", "--to", "-n", "--step"}},
		hazards: []hazard{
			{tasks: list{"ecto.drop", "ecto.reset", "ash.reset", "ash.tear_down", "ash_postgres.drop"}, harm: &wipesDatabase},
			{tasks: list{"ecto.rollback"}, with: list{"--all"}, harm: &undoesAll},
			{at: subcommand{{"test"}}, judge: testsOnRealDatabase},
		},
		database: &databaseNaming{variables: list{"DATABASE_URL"}, environment: list{"MIX_ENV"}, separatesTests: true},
	},
	{
		names: list{"ace"}, flags: &shell.Program{Valued: list{"--batch", "-c", "--connection"}},
		hazards: []hazard{
			{at: subcommand{{"migration:fresh", "db:wipe", "db:truncate"}}, harm: &wipesDatabase},
			{at: subcommand{{"migration:refresh", "migration:reset"}}, harm: &undoesAll},
			{at: subcommand{{"migration:rollback"}}, when: toVersionZero, harm: &undoesAll},
		},
		database: &databaseNaming{
			flags: list{"-c", "--connection"}, variables: list{"DATABASE_URL", "DB_DATABASE"},
			environment: list{"NODE_ENV"}, files: list{".env.*.local", ".env.*", ".env"},
		},
	},
	{
		names: list{"wp", "wp-cli"},
		hazards: []hazard{
			{at: subcommand{{"db"}, {"reset", "drop", "clean"}}, harm: &wipesDatabase},
			{at: subcommand{{"site"}, {"empty"}}, harm: &wipesDatabase},
			{at: subcommand{{"db"}, {"import"}}, harm: &restoresOver},
			{at: subcommand{{"db"}, {"query", "cli"}}, judge: runsMySQL},
		},
	},
	{
		// A site's alias, such as @prod, may come before the command.
		names: list{"drush"}, flags: &shell.Program{Valued: list{"-l", "--uri", "-r", "--root"}},
		hazards: []hazard{
			{at: subcommand{{"sql:drop", "sql-drop", "sql:create", "sql-create", "site:install", "site-install", "si", "sin"}},
				inGroup: true, unless: list{"--simulate"}, harm: &wipesDatabase},
			{at: subcommand{{"sql:sync", "sql-sync"}}, inGroup: true, unless: list{"--simulate"}, harm: &restoresOver},
			{at: subcommand{{"sql:query", "sql-query", "sqlq", "sql:cli", "sql-cli", "sqlc"}}, inGroup: true, judge: runsMySQL},
		},
	},
	{
		names:    list{"payload"},
		hazards:  []hazard{{at: subcommand{{"migrate:fresh", "migrate:refresh", "migrate:reset"}}, harm: &wipesDatabase}},
		database: &nodeDatabase,
	},
	{
		names:   list{"strapi"},
		hazards: []hazard{{at: subcommand{{"import", "transfer"}}, harm: &purgesToLoad}},
	},
	{
		names: list{"bench"}, flags: &shell.Program{Valued: list{"--site"}},
		hazards: []hazard{
			{at: subcommand{{"reinstall", "drop-site"}}, harm: &wipesDatabase},
			{at: subcommand{{"restore"}}, harm: &restoresOver},
		},
		database: &databaseNaming{flags: list{"--site"}, operand: true},
	},
	{
		names:    list{"airflow", "hanami", "odoo", "odoo-bin"},
		hazards:  []hazard{{at: subcommand{{"db"}, {"reset", "drop"}}, harm: &wipesDatabase}},
		database: &databaseNaming{operand: true, environment: list{"HANAMI_ENV"}, separatesTests: true},
	},
	{
		names:   list{"astro"},
		hazards: []hazard{{at: subcommand{{"db"}, {"push"}}, with: list{"--force-reset"}, harm: &wipesDatabase}},
	},
	{
		names:   list{"directus"},
		hazards: []hazard{{at: subcommand{{"schema"}, {"apply"}}, with: list{"-y", "--yes"}, harm: &forcesSchema}},
	},
	{
		names: list{"magento"},
		hazards: []hazard{
			{at: subcommand{{"setup:uninstall"}}, harm: &wipesDatabase},
			{at: subcommand{{"setup:install"}}, with: list{"--cleanup-database"}, harm: &wipesDatabase},
		},
	},
}

var loadsSchema = Harm{
	Does:       "loads the schema, which empties any tables that exist",
	Instead:    "Run db:prepare, which only migrates a database that exists.",
	OftenMeant: true,
}

// rakeListing flags make Rake describe tasks and not run them.
var rakeListing = list{"-T", "--tasks", "-D", "--describe", "-n", "-P", "--prereqs", "-W", "--where"}

var symfonyFlags = shell.Program{Valued: list{"--connection", "-e", "--env", "--em", "--group"}}

var symfonyHazards = []hazard{
	{at: subcommand{{"doctrine:database:drop", "doctrine:schema:drop", "orm:schema-tool:drop"}},
		with: list{"-f", "--force"}, harm: &wipesDatabase},
	{at: subcommand{{"doctrine:schema:update", "orm:schema-tool:update"}},
		with: list{"-f", "--force"}, harm: &syncsSchema},
	{at: subcommand{{"doctrine:fixtures:load", "hautelook:fixtures:load", "foundry:load-fixtures",
		"doctrine:mongodb:fixtures:load", "sylius:fixtures:load"}}, unless: list{"--append"}, harm: &purgesToLoad},
	{at: subcommand{{"doctrine:migrations:migrate"}, {"first", "0"}}, harm: &undoesAll},
	{at: subcommand{{"dbal:run-sql", "doctrine:query:sql"}}, judge: runsSQL},
}

// toVersionZero holds for a migration to before the first: VERSION=0, or --to 0.
func toVersionZero(c *call) bool {
	version, _ := c.variable("VERSION")
	targets := append(c.args.Values("--to", "--target", "-t", "--batch", "--target-version"), version)
	return slices.ContainsFunc(targets, isOneOf("0"))
}

// wipesEveryEnvironment holds even in the test environment.
func wipesEveryEnvironment(*call) *Harm { return &wipesDatabase }
