package hazard

import "github.com/rba/rba/sdk/shell"

// databaseClients talk to a database server or file.
var databaseClients = []tool{
	{
		names: list{"psql", "pgcli"},
		flags: &shell.Program{Style: shell.Shortened, Like: &postgresFlags, Valued: list{"-c", "--command", "-F",
			"--field-separator", "-f", "--file", "-L", "--log-file", "-o", "--output", "-P", "--pset", "-R",
			"--record-separator", "-T", "--table-attr", "-v", "--set", "--variable"}},
		hazards:  []hazard{{judge: runsSQL}},
		database: &databaseNaming{flags: list{"-d", "--dbname"}, operand: true, variables: list{"PGDATABASE"}},
	},
	{
		names:    list{"dropdb"},
		flags:    &shell.Program{Style: shell.Shortened, Like: &postgresFlags, Valued: list{"--maintenance-db"}},
		hazards:  []hazard{{when: hasOperands, harm: &dropsDatabase}},
		database: &databaseNaming{operand: true},
	},
	{names: list{"pg_dropcluster"}, hazards: []hazard{{when: hasOperands, harm: &dropsDatabase}}},
	{
		names: list{"pg_restore"}, flags: &postgresDumpFlags,
		hazards:  []hazard{{with: list{"-c", "--clean"}, unless: list{"-l", "--list"}, when: connects, harm: &restoresOver}},
		database: &databaseNaming{flags: list{"-d", "--dbname"}},
	},
	{
		names: list{"mysql", "mariadb", "mycli", "mysqlsh"},
		flags: &shell.Program{Like: &mysqlFlags, Valued: list{"-D", "--database", "--delimiter", "-e", "--execute",
			"--init-command", "--uri"}},
		hazards:  []hazard{{judge: runsMySQL}},
		database: &databaseNaming{flags: list{"-D", "--database", "--uri"}, operand: true},
	},
	{
		names: list{"mysqladmin", "mariadb-admin"}, flags: &mysqlFlags,
		hazards:  []hazard{{at: subcommand{{"drop"}}, inGroup: true, harm: &dropsDatabase}},
		database: &databaseNaming{operand: true},
	},
	{
		names: list{"mysqlimport", "mariadb-import"}, flags: &mysqlFlags,
		hazards:  []hazard{{with: list{"-d", "--delete"}, harm: &purgesToLoad}},
		database: &databaseNaming{operand: true},
	},
	{
		names: list{"sqlite3", "sqlite", "litecli", "duckdb"},
		flags: &shell.Program{Style: shell.OneDash, Valued: list{"-c", "-cmd", "-e", "-f", "-init", "-newline", "-nullvalue",
			"-s", "-separator", "-vfs"}},
		hazards:  []hazard{{unless: list{"-readonly"}, when: hasOperands, judge: runsSQLite}},
		database: &databaseNaming{operand: true},
	},
	{
		names: list{"sqlite-utils"},
		hazards: []hazard{
			{at: subcommand{{"drop-table"}}, harm: &wipesDatabase},
			{at: subcommand{{"insert"}}, with: list{"--truncate"}, harm: &purgesToLoad},
			{at: subcommand{{"query"}}, judge: runsSQL},
			{judge: runsSQL},
		},
		database: &databaseNaming{operand: true},
	},
	{
		names:    list{"sqlcmd"},
		flags:    &shell.Program{Valued: list{"-d", "-i", "-o", "-P", "-Q", "-q", "--query", "-S", "-s", "-U", "-v", "-h"}},
		hazards:  []hazard{{judge: runsSQL}},
		database: &databaseNaming{flags: list{"-d"}},
	},
	{
		names: list{"sqlplus", "usql", "clickhouse", "clickhouse-client", "cockroach", "cqlsh", "snowsql", "snow", "trino",
			"presto", "beeline", "spark-sql", "cypher-shell"},
		flags:    &sqlClientFlags,
		hazards:  []hazard{{judge: runsSQL}},
		database: &databaseNaming{flags: list{"-d", "--dbname", "--database", "-k", "--keyspace", "--url"}},
	},
	{
		names: list{"redis-cli", "valkey-cli", "keydb-cli"},
		flags: &shell.Program{Style: shell.Leading, Valued: list{"-a", "--cacert", "--cacertdir", "--cert", "--count", "-D",
			"-d", "--eval", "-h", "-i", "--key", "-n", "--name", "-p", "--pass", "--pattern", "-r", "-s", "--sni", "-t", "-u",
			"--user", "-X"}, Paired: list{"--cluster"}},
		hazards: []hazard{{judge: runsRedis}},
	},
	{
		names: list{"mongosh", "mongo"}, flags: &mongoFlags,
		hazards:  []hazard{{judge: runsMongo}},
		database: &databaseNaming{operand: true},
	},
	{
		names: list{"mongorestore", "mongoimport"}, flags: &mongoFlags,
		hazards:  []hazard{{with: list{"--drop"}, harm: &purgesToLoad}},
		database: &databaseNaming{flags: list{"--nsTo", "-d", "--db", "--nsInclude", "--uri"}},
	},
	{
		names: list{"neo4j-admin"},
		hazards: []hazard{{
			tasks: list{"load", "restore", "import"}, with: list{"--overwrite-destination", "--force"}, harm: &restoresOver,
		}},
	},
	{
		names: list{"influx"}, flags: &shell.Program{Valued: list{"-execute", "-database", "--host", "-n", "--name"}},
		hazards: []hazard{
			{at: subcommand{{"bucket", "org"}, {"delete"}}, harm: &dropsDatabase},
			{at: subcommand{{"delete"}}, unless: list{"-p", "--predicate"}, harm: &wipesDatabase},
			{at: subcommand{{"restore"}}, with: list{"--full"}, harm: &restoresOver},
			{judge: runsSQL},
		},
	},
	{
		names: list{"etcdctl"}, flags: &shell.Program{Valued: list{"--cacert", "--cert", "--endpoints", "--key", "--user"}},
		hazards: []hazard{{at: subcommand{{"del"}, {"", "/"}}, with: list{"--prefix", "--from-key"}, harm: &wipesDatabase}},
	},
	{
		names: list{"kafka-topics", "kafka-topics.sh"}, flags: &shell.Program{Valued: list{"--topic"}},
		hazards:  []hazard{{with: list{"--delete"}, harm: &deletesMessages}},
		database: &databaseNaming{flags: list{"--topic"}},
	},
	{names: list{"kafka-delete-records", "kafka-delete-records.sh"}, hazards: []hazard{{harm: &deletesMessages}}},
	{
		names: list{"rpk", "nats"}, flags: &shell.Program{Valued: list{"--brokers", "--context", "-s", "--server", "-X"}},
		hazards: []hazard{{at: subcommand{{"topic", "stream", "str"}, {"delete", "del", "rm", "purge"}},
			harm: &deletesMessages}},
		database: &databaseNaming{operand: true},
	},
	{
		names:   list{"rabbitmqadmin"},
		hazards: []hazard{{at: subcommand{{"delete", "purge"}, {"queue", "vhost"}}, inGroup: true, harm: &deletesMessages}},
	},
	{
		names: list{"algolia"}, flags: &shell.Program{Valued: list{"-p", "--profile"}},
		hazards:  []hazard{{at: subcommand{{"indices", "index"}, {"delete", "clear"}}, harm: &dropsIndex}},
		database: &databaseNaming{operand: true},
	},
	{
		names: list{"rabbitmqctl"}, flags: &shell.Program{Valued: list{"-n", "--node", "-p", "--vhost"}},
		hazards: []hazard{{
			at: subcommand{{"reset", "force_reset", "delete_vhost", "delete_queue", "purge_queue"}}, harm: &deletesMessages,
		}},
	},
}

var postgresFlags = shell.Program{Valued: list{"-d", "--dbname", "-h", "--host", "-p", "--port", "-U", "--username"}}

var postgresDumpFlags = shell.Program{
	Style: shell.Shortened, Like: &postgresFlags, Switches: list{"--clean", "--create", "--list"},
	Valued: list{"-E", "-F", "--format", "-f", "--file", "--filter", "-I", "--index", "-j", "--jobs", "-L", "--use-list",
		"-N", "--exclude-schema", "-n", "--schema", "-P", "--function", "--role", "-S", "--superuser", "--section", "-T",
		"--trigger", "-t", "--table", "-Z"},
}

var mysqlFlags = shell.Program{
	Valued: list{"--connect-timeout", "--default-character-set", "--defaults-extra-file", "--defaults-file", "-h",
		"--host", "--login-path", "-P", "--port", "--protocol", "-S", "--socket", "--ssl-ca", "--ssl-cert",
		"--ssl-key", "--ssl-mode", "--tee", "--tls-version", "-u", "--user"},
	Attached: list{"-p", "--password"},
}

var sqlClientFlags = shell.Program{Valued: list{"-c", "--command", "-d", "--dbname", "--database", "-e",
	"--execute", "-h", "--host", "-k", "--keyspace", "-p", "--password", "--port", "-q", "--query", "--sql", "-u",
	"--user", "--url"}}

var mongoFlags = shell.Program{Valued: list{"--authenticationDatabase", "--authenticationMechanism", "-c",
	"--collection", "-d", "--db", "--dir", "--eval", "-f", "--file", "-h", "--host", "--nsExclude", "--nsFrom",
	"--nsInclude", "--nsTo", "-p", "--password", "--port", "--tlsCAFile", "-u", "--username", "--uri"}}

func hasOperands(c *call) bool { return len(c.rest) > 0 }

// connects is false for a pg_restore that only prints SQL.
func connects(c *call) bool { return c.args.Has("-d", "--dbname") }
