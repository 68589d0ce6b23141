package hazard

import (
	"cmp"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// scriptTopics are the words for which a script of package.json is read. Others cost no look at the disk.
var scriptTopics = list{"db", "database", "prisma", "drizzle", "supabase", "typeorm", "knex", "schema", "migrate",
	"migration", "migrations", "seed", "fixtures", "reset", "fresh", "drop", "wipe", "push", "destroy", "teardown", "nuke"}

// mostScripts bounds the scripts that are read for one command. Those of a package may run each other.
const mostScripts = 16

// inScripts judges a command, and then those of the script that it runs: npm run db:push -- --force.
func inScripts(c *shell.Command, judge func(*shell.Command) *Harm) *Harm {
	if harm := judge(c); harm != nil {
		return harm
	}
	queue := scriptCommands(c)
	for scripts := 1; len(queue) > 0; queue = queue[1:] {
		if harm := judge(queue[0]); harm != nil {
			explained := *harm
			explained.Does = "runs a script that " + harm.Does
			return &explained
		}
		if inner := scriptCommands(queue[0]); inner != nil && scripts < mostScripts {
			queue, scripts = append(queue, inner...), scripts+1
		}
	}
	return nil
}

// scriptCommands returns the commands of the script that npm, pnpm, Yarn or Bun is told to run.
func scriptCommands(c *shell.Command) []*shell.Command {
	name, args, dir := scriptRunBy(c)
	if !hasWord(name, scriptTopics...) {
		return nil
	}
	var manifest struct{ Scripts map[string]string }
	file := shell.Word{Text: cmp.Or(dir, ".") + "/package.json"}
	_ = json.Unmarshal([]byte(readFile(c, file)), &manifest) // a missing or broken manifest has no scripts
	code := cmp.Or(manifest.Scripts[name], usualScript(name, args))
	added := (&shell.Command{Args: slices.DeleteFunc(slices.Clone(args), isOneOf("--"))}).String()
	start := shell.Start{Dir: strings.TrimSuffix(c.Path(file).Text, "/package.json"), Place: c.Place}
	script, _ := shell.Parse(code+added, start) // past a limit, what was found is judged
	for _, inner := range script.Commands {
		inner.Env, inner.Launcher = slices.Concat(c.Env, inner.Env), cmp.Or(inner.Launcher, c)
		if inner.Stdin.Text == "" {
			inner.Stdin = c.Stdin
		}
	}
	return script.Commands
}

// usualScript stands for a script that cannot be read. Only the flags that the line adds make it harmful.
func usualScript(name string, args []shell.Word) string {
	switch {
	case name != "db:push":
		return name // as in npm run typeorm -- schema:drop
	case slices.ContainsFunc(args, isOneOf("--force")):
		return "drizzle-kit push"
	}
	return "prisma db push"
}

func scriptRunBy(c *shell.Command) (name string, args []shell.Word, dir string) {
	if !slices.Contains(list{"npm", "pnpm", "yarn", "bun"}, c.Name()) {
		return "", nil, ""
	}
	all := c.Arguments()
	all.Flags = slices.Concat(all.Global().Flags, all.Flags)
	words := all.Operands
	if c.Name() == "npm" && (word(words, 0) == "run" || word(words, 0) == "run-script") {
		words = words[1:]
	}
	folder, _ := all.Value("--prefix", "-C", "--dir", "--cwd")
	if workspace, ok := all.Value("--workspace", "-w", "-F", "--filter"); ok && workspace.Text != "" {
		folder.Text = workspaceFolder(c, workspace.Text)
	}
	if all.Is("workspace") && len(all.Subcommand) == 1 && len(words) > 0 {
		folder.Text, words = workspaceFolder(c, words[0].Text), words[1:]
	} else if all.Is("workspace") {
		folder.Text = workspaceFolder(c, all.Global().Operand(0))
	}
	if len(words) == 0 {
		return "", nil, ""
	}
	return words[0].Text, words[1:], folder.Text
}

// workspaceFolder looks for a package such as @acme/db where most repositories keep it.
func workspaceFolder(c *shell.Command, name string) string {
	for _, parent := range (list{"packages", "apps", "services"}) {
		if folder := path.Join(parent, path.Base(name)); readFile(c, shell.Word{Text: folder + "/package.json"}) != "" {
			return folder
		}
	}
	return name
}
