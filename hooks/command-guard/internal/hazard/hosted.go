package hazard

// hostedDatabases are the providers' own tools. Deleting a whole database is in the table of platforms.
var hostedDatabases = []tool{
	{
		names: list{"supabase"}, flags: &supabaseFlags,
		hazards: []hazard{
			{at: subcommand{{"db"}, {"reset"}}, harm: &wipesDatabase},
			{at: subcommand{{"stop"}}, with: list{"--no-backup"}, harm: &wipesDatabase},
			// It drops the schema, and then applies the earlier migrations again.
			{at: subcommand{{"migration", "migrations"}, {"down"}}, harm: &wipesDatabase},
			{at: subcommand{{"db"}, {"query"}}, judge: runsSQL},
		},
		database: &databaseNaming{flags: list{"--db-url"}},
	},
	{
		names: list{"heroku"},
		hazards: []hazard{
			{at: subcommand{{"pg:reset"}}, harm: &wipesDatabase},
			{at: subcommand{{"pg:backups:restore", "pg:copy"}}, harm: &restoresOver},
			{at: subcommand{{"pg:backups"}, {"restore"}}, harm: &restoresOver},
			{at: subcommand{{"pg:psql", "psql", "data:pg:psql"}}, judge: runsSQL},
			{at: subcommand{{"redis:cli"}}, judge: runsRedis},
		},
	},
	{
		names: list{"wrangler"}, flags: &wranglerFlags,
		hazards: []hazard{
			{at: subcommand{{"d1"}, {"execute"}}, judge: runsSQL},
			{at: subcommand{{"d1"}, {"time-travel"}, {"restore"}}, harm: &restoresOver},
		},
		database: &databaseNaming{operand: true},
	},
	{
		names: list{"turso"}, hazards: []hazard{{at: subcommand{{"db"}, {"shell"}}, judge: runsSQL}},
		database: &databaseNaming{operand: true},
	},
	{
		names: list{"pscale"}, flags: &pscaleFlags,
		hazards: []hazard{
			{at: subcommand{{"shell"}}, judge: runsMySQL},
			{at: subcommand{{"database", "db"}, {"restore-dump"}}, with: list{"--overwrite-tables"}, harm: &restoresOver},
		},
		database: &databaseNaming{operand: true},
	},
	{
		names: list{"neonctl", "neon"}, flags: &neonFlags,
		hazards: []hazard{{
			at: subcommand{{"branches", "branch"}, {"reset", "restore"}}, unless: list{"--preserve-under-name"},
			harm: &restoresOver,
		}},
		database: &databaseNaming{operand: true},
	},
	{names: list{"railway"}, hazards: []hazard{{at: subcommand{{"connect"}}, judge: runsSQL}}},
	{
		names:   list{"fly", "flyctl"},
		hazards: []hazard{{at: subcommand{{"postgres", "pg", "mpg"}, {"connect"}}, judge: runsSQL}},
	},
	{
		names: list{"bq"}, flags: &bqFlags,
		hazards: []hazard{
			{at: subcommand{{"query"}}, unless: list{"--dry_run"}, judge: runsSQL},
			{at: subcommand{{"load"}}, with: list{"--replace"}, harm: &restoresOver},
		},
		database: &databaseNaming{flags: list{"--dataset_id"}, operand: true},
	},
	{
		names: list{"gcloud"},
		hazards: []hazard{
			{at: subcommand{{"sql"}, {"connect"}}, inGroup: true, judge: runsSQL},
			{at: subcommand{{"databases"}, {"execute-sql"}}, inGroup: true, judge: runsSQL},
			{at: subcommand{{"sql"}, {"backups"}, {"restore"}}, inGroup: true, harm: &restoresOver},
		},
	},
	{
		names: list{"aws"}, flags: &awsFlags,
		hazards: []hazard{
			{at: subcommand{{"rds-data", "redshift-data"}, {"execute-statement"}}, judge: runsSQL},
			{at: subcommand{{"athena"}, {"start-query-execution"}}, judge: runsSQL},
			{at: subcommand{{"sqs"}, {"purge-queue", "delete-queue"}}, harm: &deletesMessages},
		},
	},
	{
		names:   list{"netlify", "netlify-cli", "ntl"},
		hazards: []hazard{{at: subcommand{{"database", "db"}, {"reset"}}, harm: &wipesDatabase}},
	},
	{
		names:   list{"convex"},
		hazards: []hazard{{at: subcommand{{"import"}}, with: list{"--replace", "--replace-all"}, harm: &purgesToLoad}},
	},
	{
		names: list{"ddev"},
		hazards: []hazard{
			{at: subcommand{{"import-db"}}, unless: list{"--no-drop"}, harm: &restoresOver},
			{at: subcommand{{"snapshot"}, {"restore"}}, harm: &restoresOver},
			{at: subcommand{{"delete", "stop"}}, with: list{"-O", "--omit-snapshot"}, harm: &wipesDatabase},
		},
	},
	{
		names: list{"lando"},
		hazards: []hazard{
			{at: subcommand{{"db-import"}}, unless: list{"--no-wipe"}, harm: &restoresOver},
			{at: subcommand{{"destroy"}}, harm: &wipesDatabase},
		},
	},
	{names: httpClients, flags: &httpFlags, hazards: []hazard{{judge: requestToDatabase}}},
}
