package claude

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/lazy"
)

// describingFields are those of plugin.json that only describe the plugin.
var describingFields = []string{
	"author", "description", "displayName", "homepage", "keywords", "license", "metadata", "repository",
}

// OnlyDescribes holds for a field of plugin.json that the client leaves out when it is malformed.
// A fault in any other costs the whole plugin.
func OnlyDescribes(field string) bool { return slices.Contains(describingFields, field) }

// IsReservedName holds for a plugin's name that claude plugin validate rejects as Anthropic's own.
func IsReservedName(name string) bool {
	return strings.HasPrefix(name, "claude-") || strings.HasPrefix(name, "anthropic-")
}

// AnthropicsMarketplaces are the names that the client accepts only from a repository of Anthropic's.
var AnthropicsMarketplaces = []string{
	"agent-skills", "anthropic-agent-skills", "anthropic-marketplace", "anthropic-plugin-directory",
	"anthropic-plugins", "claude-code-marketplace", "claude-code-plugins", "claude-community",
	"claude-for-financial-services", "claude-for-legal", "claude-plugin-directory", "claude-plugins-community",
	"claude-plugins-official", "claude-tag-plugins", "financial-services-plugins", "first-party-plugins",
	"healthcare", "knowledge-work-plugins", "life-sciences",
}

// InternalMarketplaces are the names that the client gives to plugins that come from no marketplace.
var InternalMarketplaces = []string{"builtin", "claude-plugin-test", "inline", "skills-dir", "synced"}

// seemsOfficial matches a name in lower case that could pass for one of Anthropic's.
var seemsOfficial = lazy.Regexp(`official[^a-z0-9]*(anthropic|claude)|(anthropic|claude)[^a-z0-9]*official|` +
	`^(anthropic|claude)[^a-z0-9]*(marketplace|plugins)`)

// ErrAnthropicsName is the fault of one of [AnthropicsMarketplaces], which is none in Anthropic's own repository.
var ErrAnthropicsName = errors.New("it is reserved for a marketplace of Anthropic's")

// CheckMarketplaceName returns why the client does not add a marketplace of this name, or nil.
func CheckMarketplaceName(name string) error {
	switch name = strings.ToLower(name); {
	case slices.Contains(AnthropicsMarketplaces, name):
		return ErrAnthropicsName
	case slices.Contains(InternalMarketplaces, name):
		return errors.New("it is reserved for plugins that Claude Code loads by itself")
	case seemsOfficial().MatchString(name):
		return errors.New("it could pass for an official marketplace's")
	case strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r > '~' }):
		return errors.New("it has a character outside ASCII")
	case strings.ContainsAny(name, `/\`), strings.Contains(name, ".."), name == ".":
		return errors.New("it could be taken for a path")
	}
	return nil
}

// checkManifest returns the place of a fault for which the client drops the plugin.
func checkManifest(doc *jsondoc.Doc) error {
	fields, ok := doc.Root.Value().(map[string]any)
	if !ok {
		return doc.Errorf(doc.Root, "the file must hold an object")
	}
	if fields["name"] == nil {
		return doc.Errorf(doc.Root, `the manifest has no "name"`)
	}
	maps.DeleteFunc(fields, func(field string, _ any) bool { return OnlyDescribes(field) })
	return checkValue(manifestSchema(), doc, doc.Root, fields)
}
