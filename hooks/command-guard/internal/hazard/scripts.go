package hazard

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// scriptTopics are the words for which a script of package.json is read. Others cost no look at the disk.
var scriptTopics = list{"db", "database", "prisma", "drizzle", "supabase", "typeorm", "knex", "schema", "migrate",
	"migration", "migrations", "seed", "fixtures", "reset", "fresh", "drop", "wipe", "push", "destroy", "teardown", "nuke"}

// mostScripts bounds the scripts that one command leads to, since they may run each other.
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
			explained.Does = "runs " + queue[0].Name() + ", which " + harm.Does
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
	if json.Unmarshal([]byte(readFile(c, file)), &manifest) != nil || manifest.Scripts[name] == "" {
		return nil
	}
	added := (&shell.Command{Args: slices.DeleteFunc(slices.Clone(args), isOneOf("--"))}).String()
	start := shell.Start{Dir: strings.TrimSuffix(c.Path(file).Text, "/package.json"), Place: c.Place}
	script, _ := shell.Parse(manifest.Scripts[name]+added, start) // past a limit, what was found is judged
	for _, inner := range script.Commands {
		inner.Env, inner.Launcher = slices.Concat(c.Env, inner.Env), cmp.Or(inner.Launcher, c)
		if inner.Stdin.Text == "" {
			inner.Stdin = c.Stdin
		}
	}
	return script.Commands
}

// scriptRunBy returns no name for a script of another workspace, whose folder is not known.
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
	elsewhere := all.Is("workspace") || all.Has("-w", "--workspace", "-F", "--filter")
	if len(words) == 0 || elsewhere {
		return "", nil, ""
	}
	folder, _ := all.Value("--prefix", "-C", "--dir", "--cwd")
	return words[0].Text, words[1:], folder.Text
}
