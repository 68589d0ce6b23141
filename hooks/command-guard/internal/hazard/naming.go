package hazard

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/rba/rba/sdk/shell"
)

// A databaseNaming says how a tool learns which database to use. The first of these that is there
// decides: a flag, an operand, a variable, the tool's own settings, and last the environment's name.
type databaseNaming struct {
	flags list
	// operand is set where the first operand after the subcommand is the database.
	operand   bool
	variables list
	// files are the dotenv files that the tool loads, the strongest first. * is the environment's name.
	files list
	// environment lists the flags and variables that name the environment.
	environment list
	// separatesTests is set where the test environment has its own database unless told otherwise.
	separatesTests bool
	// settings reads what the framework's configuration says, which wins over variables.
	settings func(c *call, environment string) (database, bool)
}

// A database is the one that a command would use.
type database struct {
	isForTests bool
	// source names the variable or file that chose it, for a message.
	source string
}

var (
	databaseByURL = databaseNaming{
		flags: list{"-D", "--database-url", "-u"}, variables: list{"DATABASE_URL"}, files: list{".env"},
	}
	// nodeDatabase is for the tools that load .env whatever NODE_ENV says.
	nodeDatabase = databaseNaming{
		flags: list{"--url", "--database"}, variables: list{"DATABASE_URL", "DATABASE_URI", "POSTGRES_URL"},
		files: list{".env"}, environment: list{"NODE_ENV"},
	}
	// sectionedNodeDatabase is for those whose configuration has a section for each environment.
	sectionedNodeDatabase = databaseNaming{
		flags: list{"--url", "--connection"}, variables: list{"DATABASE_URL"},
		environment: list{"--env", "-e", "NODE_ENV"}, separatesTests: true,
	}
	railsDatabase = databaseNaming{
		variables: list{"DATABASE_URL"}, files: list{".env.*.local", ".env.*", ".env"},
		environment: list{"-e", "--environment", "RAILS_ENV", "RACK_ENV"}, separatesTests: true, settings: railsSettings,
	}
	// Laravel falls back to .env, without a word, where the environment has no file.
	laravelDatabase = databaseNaming{
		flags: list{"--database"}, variables: list{"DB_URL", "DATABASE_URL", "DB_DATABASE"}, files: list{".env.*", ".env"},
		environment: list{"--env", "APP_ENV"}, settings: laravelSettings,
	}
	symfonyDatabase = databaseNaming{
		variables: list{"DATABASE_URL"}, files: list{".env.*.local", ".env.*", ".env"},
		environment: list{"-e", "--env", "APP_ENV"}, separatesTests: true, settings: symfonySettings,
	}
)

// variableServices give a command the variables of a hosted environment, whatever the project's files say.
var variableServices = list{"railway", "heroku", "doppler", "infisical", "chamber"}

// unlessForTests returns the harm, or nil where the database is a test one.
func (c *call) unlessForTests(harm *Harm) *Harm {
	if c.tool.database == nil || harm == nil {
		return harm
	}
	environment := c.environment()
	used := c.database(environment)
	switch {
	case used.isForTests:
		return nil
	case !isTestName(environment):
		return harm
	}
	explained := *harm
	explained.Instead = "The test environment has no database of its own here"
	if used.source != "" {
		explained.Instead += ": " + used.source + " chooses one that is not named as a test one"
	}
	explained.Instead += ". Point it at one that is, such as shop_test."
	return &explained
}

func (c *call) environment() string {
	for _, name := range c.tool.database.environment {
		if value, ok := c.args.Value(name); ok {
			return value.Text
		}
		if value, ok := c.variable(name); ok {
			return value.Text
		}
	}
	return ""
}

// variable returns what the line sets a variable to. Rake also takes them as operands.
func (c *call) variable(name string) (shell.Word, bool) {
	for _, operand := range c.words {
		if value, ok := operand.CutPrefix(name + "="); ok {
			return value, true
		}
	}
	return c.Getenv(name)
}

func (c *call) database(environment string) database {
	naming := c.tool.database
	for _, flag := range naming.flags {
		if value, ok := c.args.Value(flag); ok {
			return database{c.namesTestDatabase(value), flag}
		}
	}
	if naming.operand && len(c.rest) > 0 {
		return database{isForTests: c.namesTestDatabase(c.rest[0])}
	}
	for by := c.Launcher; by != nil; by = by.Launcher {
		if slices.Contains(variableServices, by.Name()) {
			own := by.Args[:max(slices.IndexFunc(by.Args, isOneOf("--")), 0)]
			return database{slices.ContainsFunc(own, func(w shell.Word) bool { return isTestName(w.Text) }), by.Name()}
		}
	}
	if naming.settings != nil {
		if used, ok := naming.settings(c, environment); ok {
			return used
		}
	}
	if value, source := c.lookUp(naming.variables, naming.files, environment); source != "" {
		return database{c.namesTestDatabase(value), source}
	}
	return database{isForTests: naming.separatesTests && isTestName(environment)}
}

// namesTestDatabase judges a name, a file, a URL or a connection string.
func (c *call) namesTestDatabase(value shell.Word) bool {
	// DATABASE_URL=$(grep DATABASE_URL .env.test | cut -d= -f2)
	for source := range value.Sources() {
		if slices.ContainsFunc(source.Args, func(w shell.Word) bool { return isTestName(path.Base(w.Text)) }) {
			return true
		}
	}
	file, _ := value.CutPrefix("file:")
	file, _ = file.CutPrefix("sqlite:///")
	isScratchFile := strings.HasPrefix(file.Text, "/") || (c.tool.database.operand && path.Ext(file.Text) != "")
	if isScratchFile && c.around.IsScratch(c.Command, file) {
		return true
	}
	return strings.Contains(value.Text, ":memory:") || isTestName(databaseIn(value.Text))
}

// databaseIn returns the database's own name in a URL or a connection string, or else the file's.
func databaseIn(text string) string {
	fields := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" ;&?", r) })
	for _, field := range fields {
		key, value, _ := strings.Cut(field, "=")
		if slices.Contains(list{"dbname", "database", "databasename", "catalog"}, strings.ToLower(key)) {
			return value
		}
	}
	if len(fields) == 0 || (len(fields) > 1 && !strings.Contains(fields[0], "/")) { // SQL, or settings with no name
		return ""
	}
	name := fields[0]
	if _, address, isURL := strings.Cut(name, "://"); isURL {
		_, name, _ = strings.Cut(address[strings.LastIndexByte(address, '@')+1:], "/")
	}
	return name[strings.LastIndexByte(name, '/')+1:]
}

// isTestName holds for shop_test and $TEST_DATABASE_URL, but not for contests or prod_test_results.
func isTestName(name string) bool {
	return hasWord(name, "test", "tests", "testing", "testdb", "e2e", "scratch", "shadow", "throwaway") &&
		!isProductionName(name)
}

func isProductionName(name string) bool { return hasWord(name, "prod", "production", "prd", "live") }

// hasWord splits a name at punctuation and where a capital follows a small letter. It ignores a final number.
func hasWord(name string, wanted ...string) bool {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsLower(previous) && unicode.IsUpper(r) {
			spaced.WriteByte(' ')
		}
		previous = r
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			r = ' '
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	return slices.ContainsFunc(strings.Fields(spaced.String()), func(word string) bool {
		return slices.Contains(wanted, strings.TrimRight(word, "0123456789"))
	})
}
