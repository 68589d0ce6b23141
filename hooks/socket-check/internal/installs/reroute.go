package installs

import (
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

const (
	someRegistry = "a registry that this command sets"
	configFiles  = ".npmrc .yarnrc .yarnrc.yml bunfig.toml pip.conf uv.toml"
)

// registrySetBy returns the registry to which a command may send the installs that follow it, or "".
// The hook runs before the whole line, so no file shows that yet.
func registrySetBy(c *shell.Command) string {
	if !changesRegistry(c) {
		return ""
	}
	for _, arg := range c.Args {
		if strings.Contains(arg.Text, "://") && !strings.Contains(arg.Text, "\n") {
			return arg.Text
		}
	}
	return someRegistry
}

func changesRegistry(c *shell.Command) bool {
	hasArg := func(holds func(string) bool) bool {
		return slices.ContainsFunc(c.Args, func(arg shell.Word) bool { return holds(arg.Text) })
	}
	has := func(list string) bool { return hasArg(func(arg string) bool { return oneOf(arg, list) }) }
	isConfig := func(file string) bool { return oneOf(path.Base(file), configFiles) }
	switch name := c.Name(); {
	case slices.ContainsFunc(c.Redirects, func(r shell.Redirect) bool { return r.Mode != shell.Read && isConfig(r.File.Text) }):
		return true
	case name == "cp", name == "mv", name == "ln", name == "tee":
		return hasArg(isConfig)
	case name == "aws":
		return has("codeartifact") && has("login")
	case readerOf(name) == nil:
		return false
	case name == "go":
		return has("-w") && hasArg(func(arg string) bool { return hasPrefix(arg, "GOPRIVATE= GOPROXY= GONOPROXY=") })
	case has("set"):
		return hasArg(func(arg string) bool {
			key, _, _ := strings.Cut(strings.ToLower(arg), "=")
			return strings.Contains(key, "registry") || strings.HasSuffix(key, "index-url")
		})
	}
	return has("source sources") && has("add --add -a") || has("login adduser") && hasArg(isAddress)
}
