package catalog

import (
	"cmp"

	"mvdan.cc/sh/v3/syntax"
)

// UnknownSource stands in an install command when catalog.json has no source.
const UnknownSource = "CATALOG"

// InstallSource returns what others pass to rba install --from, which is nothing for rba's own entries.
func (c *Catalog) InstallSource() string {
	builtin := Builtin().Info
	isRBAs := c.Info.Name == builtin.Name && c.Info.Owner == builtin.Owner
	if isRBAs && c.Info.Source == "" {
		return ""
	}
	return cmp.Or(c.Info.PublicSource(), UnknownSource)
}

// InstallCommand returns the command that installs an entry from a source, or with none a built-in entry.
func InstallCommand(name, source string) string {
	if source == "" {
		return "rba install " + name
	}
	quoted, err := syntax.Quote(source, syntax.LangPOSIX)
	if err != nil {
		quoted = UnknownSource
	}
	return "rba install " + name + " --from " + quoted
}
