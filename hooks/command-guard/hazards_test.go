package commandguard

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/hooktest"
)

func TestHazardsAndTheirNearMisses(t *testing.T) {
	decisions := map[string]sdk.Decision{"refuse": sdk.Refused, "ask": sdk.Asked, "pass": sdk.Passed}
	data, err := os.ReadFile(filepath.Join("..", "..", "testdata", "hazards.txt"))
	if err != nil {
		t.Fatal(err)
	}
	p, rule := hooktest.New(t, "command-guard", Hook), ""
	for line := range strings.Lines(string(data)) {
		label, command, _ := strings.Cut(strings.TrimSpace(line), " ")
		want, isCase := decisions[label]
		if strings.HasPrefix(label, "[") {
			rule = strings.Trim(label, "[]")
		} else if isCase {
			v := p.Run(hooktest.Bash(command))
			if v.Decision != want || (want != sdk.Passed && !strings.Contains(v.Reason, "(rule "+rule+")")) {
				t.Errorf("%s%s by the rule %q. %s", line, v.Decision, v.Rule, v.Reason)
			}
		}
	}
}

// These were written after the tables, and are kept as they were first run.
func TestCommandsAsAgentsTypeThem(t *testing.T) {
	data, err := os.ReadFile(filepath.Join("..", "..", "testdata", "commands-programs.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	p := hooktest.New(t, "command-guard", Hook)
	for line := range bytes.Lines(data) {
		var c struct{ Command, Want string }
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		v := p.Run(hooktest.Bash(c.Command))
		if v.Decision == sdk.Failed || (v.Decision == sdk.Passed) != (c.Want == "pass") {
			t.Errorf("%s\n%s, where the label is %s. %s", c.Command, v.Decision, c.Want, v.Reason)
		}
	}
}

type files = map[string]string

func TestATestEnvironmentIsJudgedByItsDatabase(t *testing.T) {
	const (
		fresh    = "php artisan migrate:fresh --env=testing"
		reset    = "npx prisma migrate reset --force"
		rails    = "RAILS_ENV=test bin/rails db:schema:load"
		fixtures = "php bin/console doctrine:fixtures:load -n --env=test"
		realURL  = "DATABASE_URL=postgres://app@localhost/shop\n"
		testURL  = "DATABASE_URL=postgres://app@localhost/shop_test\n"
		yml      = "config/database.yml"
		cache    = "bootstrap/cache/config.php"
	)
	laravel := files{".env": "DB_DATABASE=shop\n", ".env.testing": "DB_DATABASE=shop_test\n"}
	node := files{".env": realURL, ".env.test": testURL}
	for name, test := range map[string]struct {
		command string
		files   files
		env     map[string]string
		want    sdk.Decision
	}{
		"Laravel with a file":        {fresh, laravel, nil, sdk.Passed},
		"in a container":             {"docker compose exec app " + fresh, laravel, nil, sdk.Passed},
		"on another host":            {"ssh web " + fresh, laravel, nil, sdk.Refused},
		"without --env":              {"php artisan migrate:fresh", laravel, nil, sdk.Refused},
		"in another folder":          {"mkdir -p api; cd api && " + fresh, laravel, nil, sdk.Refused},
		"with the variable exported": {fresh, laravel, map[string]string{"DB_DATABASE": "shop"}, sdk.Refused},
		"with no file":               {fresh, files{".env": "DB_DATABASE=shop"}, nil, sdk.Refused},
		"with a copy of .env":        {fresh, files{".env.testing": "APP_ENV=testing\nDB_DATABASE=shop"}, nil, sdk.Refused},
		"with the name commented":    {fresh, files{".env.testing": "# DB_DATABASE=shop_test"}, nil, sdk.Refused},
		"saved on Windows": {
			fresh, files{".env.testing": "\ufeffexport DB_DATABASE = \"shop_test\" # not live\r\n"}, nil, sdk.Passed,
		},
		"with a cached configuration": {
			fresh, files{".env.testing": "DB_DATABASE=shop_test", cache: "<?php"}, nil, sdk.Refused,
		},
		"tests with that cache":  {"php artisan test", files{cache: "<?php"}, nil, sdk.Asked},
		"tests once it is clear": {"php artisan config:clear && vendor/bin/pest", files{cache: "<?php"}, nil, sdk.Passed},
		"tests without it":       {"php artisan test", laravel, nil, sdk.Passed},

		"Prisma ignores NODE_ENV":     {"NODE_ENV=test " + reset, node, nil, sdk.Refused},
		"Prisma behind dotenv":        {"npx dotenv -e .env.test -- " + reset, node, nil, sdk.Passed},
		"Prisma after source":         {"set -a; . ./.env.test; " + reset, node, nil, sdk.Passed},
		"dotenv with no such file":    {"npx dotenv -e .env.test -- " + reset, files{".env": realURL}, nil, sdk.Refused},
		"dotenv does not replace":     {"DATABASE_URL=$URL dotenv -e .env.test -- " + reset, node, nil, sdk.Refused},
		"Rails with its own database": {rails, files{yml: "test:\n  database: shop_test\n"}, nil, sdk.Passed},
		"Rails sharing one": {
			rails, files{yml: "test:\r\n  database: shop\r\nx:\r\n  url: a_test"}, nil, sdk.Refused,
		},
		"Rails with a URL in .env": {rails, files{".env": realURL}, nil, sdk.Refused},
		"Rails with a URL for tests": {
			rails, files{".env": realURL, yml: "test:\n  url: <%= ENV['TEST_DATABASE_URL'] %>"}, nil, sdk.Passed,
		},
		"Symfony with no suffix": {fixtures, files{".env": realURL}, nil, sdk.Refused},
		"Symfony with a suffix": {
			fixtures, files{".env": realURL, "config/packages/doctrine.yaml": "  dbname_suffix: '_test'"}, nil, sdk.Passed,
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := projectWith(t, test.files)
			maps.Copy(p.Env, test.env)
			if v := p.Run(hooktest.Bash(test.command)); v.Decision != test.want || strings.Contains(v.Reason, "app@") {
				t.Errorf("%s, not %s. %s", v.Decision, test.want, v.Reason)
			}
		})
	}
}

func projectWith(t *testing.T, contents files) *hooktest.Project {
	p := hooktest.New(t, "command-guard", Hook)
	for name, text := range contents {
		p.Write(name, text)
	}
	return p
}

func expectAll(t *testing.T, p *hooktest.Project, wanted map[string]sdk.Decision) {
	t.Helper()
	for command, want := range wanted {
		if v := p.Run(hooktest.Bash(command)); v.Decision != want {
			t.Errorf("%s\n%s, not %s. %s", command, v.Decision, want, v.Reason)
		}
	}
}

func TestADumpIsToldFromAMigration(t *testing.T) {
	p := projectWith(t, files{
		"backup.sql":    "-- MySQL dump 10.13\nDROP TABLE IF EXISTS `users`;\nCREATE TABLE `users` (id int);\n",
		"clean.sql":     "--\n-- PostgreSQL database dump\n--\nDROP TABLE public.users;\n",
		"plain.sql":     "--\n-- PostgreSQL database dump\n--\nCREATE TABLE public.users (id int);\n",
		"migration.sql": "DROP TABLE IF EXISTS old_sessions;\n",
	})
	expectAll(t, p, map[string]sdk.Decision{
		"mysql shop < backup.sql":                           sdk.Asked,
		"docker compose exec -T db mysql shop < backup.sql": sdk.Asked,
		"ssh db mysql shop < backup.sql":                    sdk.Asked,
		"cat clean.sql | psql shop":                         sdk.Asked,
		"psql -f clean.sql shop":                            sdk.Asked,
		"mysql shop_test < backup.sql":                      sdk.Passed,
		"psql -f plain.sql shop":                            sdk.Passed,
		"mysql shop < migration.sql":                        sdk.Passed,
		"mysql shop < missing.sql":                          sdk.Passed,
	})
}

func TestAFileOfSQLThatDestroysDataIsAskedAbout(t *testing.T) {
	p := projectWith(t, files{
		"reset.sql":          "-- Start again.\r\nDROP TABLE IF EXISTS users;\r\nCREATE TABLE users (id int);\r\n",
		"tidy.sql":           "DELETE FROM sessions WHERE expired; -- not TRUNCATE sessions;\n",
		"tests.sql":          "DROP DATABASE IF EXISTS shop_test;\n",
		"migrations/002.sql": "DROP TABLE old_sessions;\n",
		"dev.db":             "rows",
	})
	expect(t, p, sdk.Asked,
		"psql shop -f reset.sql", `psql shop -c '\i reset.sql'`, "mysql shop -e 'source reset.sql'",
		"sqlite3 dev.db < reset.sql", "sqlite3 dev.db '.read reset.sql'", "sqlite3 dev.db < reset.sql; rm dev.db",
		"cat > /tmp/a.sql <<E\nTRUNCATE users;\nE\npsql shop -f /tmp/a.sql",
		"cp dev.db new.db && sqlite3 new.db < reset.sql")
	expect(t, p, sdk.Passed,
		"psql shop -f tidy.sql", "psql -f tests.sql", "psql shop_test -f reset.sql", "psql shop -f migrations/002.sql",
		"sqlite3 new.db < reset.sql", "rm -f dev.db && sqlite3 dev.db < reset.sql",
		"echo 'SELECT 1;' > reset.sql && psql shop -f reset.sql")
}

func TestAPackagesScriptsAreRead(t *testing.T) {
	p := projectWith(t, files{
		"package.json": `{"scripts": {
			"db:push": "drizzle-kit push", "db:reset": "npm run db:drop && prisma db seed", "db:drop": "dropdb shop",
			"db:reset:test": "dotenv -e .env.test -- prisma migrate reset", "db:loop": "npm run db:loop; npm run db:loop",
			"db:fresh": "prisma migrate reset", "destroy": "cdk destroy"}}`,
		"packages/db/package.json": `{"scripts": {"reset": "prisma migrate reset"}}`,
		".env.test":                "DATABASE_URL=postgres://localhost/shop_test",
		"api/package.json":         `{"scripts": {"db:reset": "echo nothing", "db:wipe": "prisma migrate reset"}}`,
	})
	expectAll(t, p, map[string]sdk.Decision{
		"npm run db:push -- --force":               sdk.Refused,
		"pnpm db:push --force":                     sdk.Refused,
		"yarn run db:reset":                        sdk.Refused,
		"npm --prefix api run db:wipe":             sdk.Refused,
		"pnpm --filter @acme/db reset":             sdk.Refused,
		"yarn workspace db run reset":              sdk.Refused,
		"pnpm --filter web db:reset":               sdk.Passed,
		"bun run destroy":                          sdk.Refused,
		"npm run db:push":                          sdk.Passed,
		"npm run db:reset:test":                    sdk.Passed,
		"DATABASE_URL=file:test.db yarn db:fresh":  sdk.Passed,
		"cd api && npm run db:reset":               sdk.Passed,
		"npm run db:loop; npm run db:missing; bun": sdk.Passed,
	})
	p.SetOptions(`{"allow": ["npm run db:reset"]}`)
	expectAll(t, p, map[string]sdk.Decision{"npm run db:reset": sdk.Passed, "npm run db:drop": sdk.Refused})
}
