package hazard

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// testRunners run suites, which as a rule empty the database that they are given.
var testRunners = []tool{
	{names: list{"pytest", "py.test", "rspec", "jest", "vitest", "mocha", "cucumber", "playwright", "cypress"},
		hazards: []hazard{{judge: testsOnRealDatabase}}},
	{names: list{"phpunit", "pest"}, hazards: []hazard{{judge: testsWithLaravel}}},
	{names: list{"go"}, hazards: []hazard{{at: subcommand{{"test"}}, judge: testsOnRealDatabase}}},
	{names: list{"npm", "pnpm", "yarn", "bun", "make"}, hazards: []hazard{
		{tasks: list{"test"}, judge: testsOnRealDatabase},
	}},
}

// testsOnRealDatabase needs the line itself to give the tests the usual database, or production's.
func testsOnRealDatabase(c *call) *Harm {
	isProduction := func(set shell.Assignment) bool {
		if !namesDatabase(set.Name) {
			return false
		}
		value, _ := c.Getenv(set.Name)
		if isTestName(set.Name) && strings.Trim(value.Text, "${}") == "DATABASE_URL" {
			return true
		}
		_, address, _ := strings.Cut(value.Text, "@")
		return isProductionName(cmp.Or(address, value.Text)) && !isTestName(databaseIn(value.Text))
	}
	if !slices.ContainsFunc(c.Env, isProduction) {
		return nil
	}
	return &Harm{
		Does:       "runs tests, which often empty their database, against a real one",
		Instead:    "Give the tests a database of their own.",
		OftenMeant: true,
	}
}

func namesDatabase(variable string) bool {
	endings := list{"DATABASE_URL", "DATABASE_URI", "DATABASE", "DB_URL", "DB_NAME", "DB_HOST", "MONGO_URI", "MONGO_URL",
		"MONGODB_URI", "POSTGRES_URL", "DATASOURCE_URL"}
	hasEnding := slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(variable, ending) })
	return hasEnding && !isProductionName(variable)
}

func testsWithLaravel(c *call) *Harm {
	if _, isCached := laravelSettings(c, ""); isCached {
		return &Harm{
			Does:       "runs the tests on the usual database, because a cached configuration overrides phpunit.xml",
			Instead:    "Run php artisan config:clear first.",
			OftenMeant: true,
		}
	}
	return testsOnRealDatabase(c)
}
