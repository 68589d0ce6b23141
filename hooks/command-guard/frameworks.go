package commandguard

import (
	"path"
	"slices"

	"github.com/rba/rba/sdk/shell"
)

// resetsDatabase knows the commands by which frameworks and migration tools drop everything.
func resetsDatabase(c *shell.Command) bool {
	name, words := c.Name(), c.Args
	// php artisan, python manage.py and sail artisan are named for their script.
	if hasAnyPrefix(name, "php python") || listed(name, "sail node symfony ruby") {
		if operands := shell.SplitLeading(words, "-d -W -X").Operands; len(operands) > 0 {
			name, words = path.Base(operands[0].Text), operands[1:]
		}
	}
	var phrases string
	switch name {
	case "prisma":
		phrases = "migrate reset, --force-reset"
	case "rails", "rake":
		return slices.ContainsFunc(words, func(w shell.Word) bool {
			return hasAnyPrefix(w.Text, "db:drop db:reset db:purge db:migrate:reset db:truncate_all db:seed:replant db:schema:load db:structure:load")
		}) && !anyListed(words, "-T --tasks -D --describe -n")
	case "artisan":
		return anyListed(words, "migrate:fresh migrate:refresh migrate:reset db:wipe") && !anyListed(words, "help")
	case "manage.py", "django-admin", "django":
		return anyListed(words[:min(1, len(words))], "flush reset_db reset_schema") || anyListed(words, "migrate") && anyListed(words, "zero") && !anyListed(words, "--plan --fake")
	case "supabase":
		phrases = "db reset"
	case "mix":
		phrases = "ecto.drop, ecto.reset"
	case "console":
		phrases = "doctrine:database:drop, doctrine:schema:drop"
	case "sequelize", "sequelize-cli":
		phrases = "db:drop, db:migrate:undo:all"
	case "typeorm", "typeorm-ts-node-commonjs", "typeorm-ts-node-esm", "mikro-orm":
		phrases = "schema:drop, schema:fresh, migration:fresh"
	case "dotnet", "dotnet-ef", "sqlx", "diesel":
		phrases = "database drop, database reset"
	case "alembic", "flask":
		return hasPhrase(words, "downgrade base") && !anyListed(words, "--sql")
	case "flyway":
		phrases = "clean"
	case "liquibase":
		phrases = "drop-all, dropAll"
	case "dbmate", "migrate":
		phrases = "drop"
	case "heroku":
		phrases = "pg:reset"
	case "wp":
		phrases = "db reset, db drop"
	}
	return hasPhrase(words, phrases)
}
