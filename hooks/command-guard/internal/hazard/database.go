package hazard

import "github.com/rba/rba/sdk/shell"

// Database returns the harm that a command would do to a database that is not a test one, or nil.
func Database(c *shell.Command, around Surroundings) *Harm {
	return find(c, around, databaseClients, hostedDatabases, frameworks, migrators, testRunners, interpreters)
}

const changeRows = "Change only the rows that need it, migrate forward, " +
	"or use a database whose name marks it as a test one."

var (
	dropsDatabase = Harm{Does: "drops a database", Instead: changeRows}
	wipesDatabase = Harm{Does: "wipes the application's database", Instead: changeRows}
	undoesAll     = Harm{Does: "undoes every migration, which drops the tables with their data", Instead: changeRows}
	forcesSchema  = Harm{
		Does:    "changes the schema with its check for lost data turned off",
		Instead: "Generate a migration, read what it drops, and then apply it.",
	}
	syncsSchema = Harm{
		Does:       "drops whatever columns and tables the code's schema lacks",
		Instead:    "Generate a migration, read what it drops, and then apply it.",
		OftenMeant: true,
	}
	emptiesTable = Harm{Does: "deletes every row of a table", Instead: changeRows}
	purgesToLoad = Harm{
		Does:    "deletes the rows that are there before it loads others",
		Instead: "Append instead, or load into a database whose name marks it as a test one.",
	}
	restoresOver = Harm{
		Does:       "replaces the database's contents with those of a copy",
		Instead:    "Restore into a new database, or dump this one first.",
		OftenMeant: true,
	}
	deletesMessages = Harm{
		Does:       "deletes a queue's messages",
		Instead:    "Show the user how many there are, and whether they have been read.",
		OftenMeant: true,
	}
)
