package hazard

import (
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// lookUp returns the value that a tool would get for the first of the variables that is set, and
// where that comes from. As with dotenv, a file does not replace what the environment has already.
func (c *call) lookUp(variables, files list, environment string) (value shell.Word, source string) {
	for _, name := range variables {
		if value, ok := c.variable(name); ok && value.Text != "" {
			return value, name
		}
	}
	value, source = c.lookUpInFiles(variables, c.sourcedFiles())
	if source != "" {
		return value, source
	}
	// Only a tool that loads dotenv files is known to take its database from the environment.
	for _, name := range variables {
		if text := c.around.Getenv(name); text != "" && files != nil && c.Place == shell.Local {
			return shell.Word{Text: text}, name
		}
	}
	loaded := c.launchersFiles()
	for _, file := range files {
		if environment != "" || !strings.Contains(file, "*") {
			loaded = append(loaded, shell.Word{Text: strings.Replace(file, "*", environment, 1)})
		}
	}
	return c.lookUpInFiles(variables, loaded)
}

func (c *call) lookUpInFiles(variables list, files []shell.Word) (value shell.Word, source string) {
	for _, file := range files {
		text := readFile(c.Command, file)
		for _, name := range variables {
			if value := dotenvValue(text, name); value != "" {
				return shell.Word{Text: value}, name + " in " + path.Base(file.Text)
			}
		}
	}
	return shell.Word{}, ""
}

// sourcedFiles returns what the line has read into the shell, the latest first.
func (c *call) sourcedFiles() []shell.Word {
	var files []shell.Word
	for _, earlier := range slices.Backward(c.around.Before(c.Command)) {
		if (earlier.Name() == "source" || earlier.Name() == ".") && len(earlier.Args) > 0 {
			files = append(files, earlier.Path(earlier.Args[0]))
		}
	}
	return files
}

// launchersFiles returns the files that dotenv -e, uv run --env-file and their like load.
func (c *call) launchersFiles() []shell.Word {
	var files []shell.Word
	for by := c.Command; by != nil; by = by.Launcher {
		flags := list{"--env-file"}
		if hasAnyPrefix(by.Name(), "dotenv", "env-cmd") {
			flags = list{"--env-file", "-e", "-f", "--file"}
		}
		args := by.Arguments()
		files = slices.Concat(files, args.Values(flags...), args.Global().Values(flags...))
	}
	return files
}

// dotenvValue returns the last value that a dotenv file gives a variable.
func dotenvValue(text, name string) string {
	found := ""
	for line := range strings.Lines(text) {
		key, value, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(line), "export "), "=")
		if strings.TrimSpace(key) == name {
			value, _, _ = strings.Cut(value, " #")
			found = strings.Trim(value, " \t\"'")
		}
	}
	return found
}

// longestRead is far more than a file of settings has, and holds the first tables of a dump.
const longestRead = 256 << 10

// readFile returns the start of a file in the command's folder, or "".
func readFile(c *shell.Command, name shell.Word) string {
	file, isLocal := c.LocalPath(name)
	if !isLocal {
		return ""
	}
	// Password managers serve .env as a pipe, which would wait or be used up.
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	f, err := os.Open(file)
	if err != nil {
		return ""
	}
	defer f.Close()
	data, _ := io.ReadAll(io.LimitReader(f, longestRead)) // what was read is as good a start
	return strings.TrimPrefix(string(data), "\ufeff")
}

// laravelSettings finds a cached configuration, with which Laravel reads no variable and no dotenv file.
func laravelSettings(c *call, _ string) (database, bool) {
	const cache = "bootstrap/cache/config.php"
	if readFile(c.Command, shell.Word{Text: cache}) == "" {
		return database{}, false
	}
	isCleared := slices.ContainsFunc(c.around.Before(c.Command), func(earlier *shell.Command) bool {
		return slices.ContainsFunc(earlier.Args, isOneOf("config:clear", "optimize:clear"))
	})
	return database{source: cache + ", which artisan config:clear removes,"}, !isCleared
}

// symfonySettings finds the suffix that Doctrine's recipe adds to the database's name in tests.
func symfonySettings(c *call, environment string) (database, bool) {
	for _, file := range (list{"config/packages/doctrine.yaml", "config/packages/test/doctrine.yaml"}) {
		suffix := yamlValue(readFile(c.Command, shell.Word{Text: file}), "dbname_suffix")
		if environment == "test" && isTestName(suffix) {
			return database{isForTests: true}, true
		}
	}
	return database{}, false
}

// railsSettings reads the test section of database.yml. Its url wins over DATABASE_URL, which wins
// over its database.
func railsSettings(c *call, environment string) (database, bool) {
	const file = "config/database.yml"
	if environment != "test" {
		return database{}, false
	}
	section := yamlSection(readFile(c.Command, shell.Word{Text: file}), "test")
	if url := yamlValue(section, "url"); url != "" {
		return database{isTestName(url), file}, isTestName(url) || !strings.Contains(url, "<%")
	}
	name := yamlValue(section, "database")
	isReal := name != "" && !isTestName(name) && !strings.Contains(name, "<%") && !strings.Contains(name, ":memory:")
	_, isReplaced := c.variable("DATABASE_URL")
	return database{source: file}, isReal && !isReplaced
}

// yamlSection returns the lines below a key at the top level. These files are templates, not yet YAML.
func yamlSection(text, key string) string {
	_, below, _ := strings.Cut("\n"+text, "\n"+key+":")
	end := 0
	for line := range strings.Lines(below) {
		if end > 0 && !strings.ContainsAny(line[:1], " \t\r\n#") {
			break
		}
		end += len(line)
	}
	return below[:end]
}

// yamlValue returns the first value of a key at any depth.
func yamlValue(text, key string) string {
	for line := range strings.Lines(text) {
		if value, ok := strings.CutPrefix(strings.TrimSpace(line), key+":"); ok {
			return strings.TrimSpace(value)
		}
	}
	return ""
}
