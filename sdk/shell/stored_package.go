package shell

import (
	"cmp"
	"encoding/json"
	"path"
	"slices"
	"strings"
)

var packageManagers = []string{"npm", "pnpm", "yarn", "bun"}

// npmsShortcuts are the scripts that npm runs without the word run.
var npmsShortcuts = []string{"test", "start", "stop", "restart"}

// packageScripts returns the script of package.json that a command runs, between its pre and post scripts.
func packageScripts(c *Command, source Source) []storedScript {
	if installsProject(c) {
		return installScripts(c, source)
	}
	words, folder := scriptWords(c, source)
	if len(words) == 0 {
		return nil
	}
	name, passed := words[0].Text, append(plainWords("sh"), withoutDashes(words[1:])...)
	file, all := nearestManifest(c, folder, source)
	if file == "" && len(words) > 1 && c.Name() == "npm" {
		// A script is often named for its program, as the other managers take for granted.
		return []storedScript{{name: name, code: `"$@"`, args: slices.Insert(passed, 1, words[0])}}
	}
	if all[name] == "" {
		return nil
	}
	var scripts []storedScript
	for _, step := range []string{"pre" + name, name, "post" + name} {
		script := storedScript{name: file + " " + step, code: all[step], args: passed[:1]}
		if step == name && len(passed) > 1 {
			script.code, script.args = script.code+` "$@"`, passed
		}
		if c.Place == Local {
			script.dir = path.Dir(file)
		}
		if all[step] != "" {
			scripts = append(scripts, script)
		}
	}
	return scripts
}

// installsProject holds for npm install and its like, when they name no package and run scripts.
func installsProject(c *Command) bool {
	args := c.Arguments()
	installs := slices.Contains([]string{"install", "i", "ci"}, args.Operand(0))
	isBareYarn := c.Name() == "yarn" && len(c.Args) == 0
	namesPackage := slices.ContainsFunc(args.Operands[min(1, len(args.Operands)):], func(w Word) bool {
		return !strings.HasPrefix(w.Text, "-")
	})
	return (installs || isBareYarn) && !namesPackage && indexOf(c.Args, "--ignore-scripts") == len(c.Args)
}

// installScripts are optional, so that an install is never stopped for what the project does after it.
func installScripts(c *Command, source Source) []storedScript {
	chosen, _ := c.Arguments().Value("--prefix", "-C", "--dir", "--cwd")
	file, all := nearestManifest(c, chosen.Text, source)
	var scripts []storedScript
	for _, step := range []string{"preinstall", "install", "postinstall", "prepare"} {
		if all[step] != "" && c.Place == Local {
			scripts = append(scripts, storedScript{
				name: file + " " + step, code: all[step], args: plainWords("sh"), dir: path.Dir(file), optional: true,
			})
		}
	}
	return scripts
}

// scriptWords returns the script's name and arguments, and the folder that the flags choose.
func scriptWords(c *Command, source Source) (words []Word, folder string) {
	args := c.Arguments()
	args.Flags, words = slices.Concat(args.Global().Flags, args.Flags), args.Operands
	switch first := args.Operand(0); {
	case args.Is("exec"), args.Is("dlx"), args.Is("x"):
		return nil, ""
	case c.Name() != "npm":
	case first == "run", first == "run-script":
		words = words[1:]
	case !slices.Contains(npmsShortcuts, first):
		return nil, ""
	}
	workspace, _ := args.Value("--workspace", "-w", "-F", "--filter")
	switch {
	case args.Is("workspace") && len(args.Subcommand) > 1:
		return words, workspaceFolder(c, args.Global().Operand(0), source)
	case args.Is("workspace") && len(words) > 0:
		return words[1:], workspaceFolder(c, words[0].Text, source)
	case workspace.Text != "":
		return words, workspaceFolder(c, workspace.Text, source)
	}
	chosen, _ := args.Value("--prefix", "-C", "--dir", "--cwd")
	return words, chosen.Text
}

// workspaceFolder looks for a package such as @acme/db where most repositories keep it.
func workspaceFolder(c *Command, name string, source Source) string {
	for _, parent := range []string{"packages", "apps", "services"} {
		folder := path.Join(parent, path.Base(name))
		if _, _, ok := c.stored(Word{Text: folder + "/package.json"}, source); ok {
			return folder
		}
	}
	return name
}

// nearestManifest returns the scripts of a chosen folder, or else the nearest at or above the command's own.
func nearestManifest(c *Command, chosen string, source Source) (file string, scripts map[string]string) {
	folder, isLocal := c.LocalPath(Word{Text: cmp.Or(chosen, ".")})
	for folder = path.Clean(folder); isLocal; folder = path.Dir(folder) {
		file = path.Join(folder, "package.json")
		if text, ok := source(file); ok {
			var manifest struct{ Scripts map[string]string }
			_ = json.Unmarshal([]byte(text), &manifest) // a broken one has no scripts
			return file, manifest.Scripts
		}
		if chosen != "" || folder == path.Dir(folder) {
			break
		}
	}
	return "", nil
}
