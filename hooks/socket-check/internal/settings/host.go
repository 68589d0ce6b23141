package settings

import (
	"net/url"
	"slices"
	"strings"
)

// publicHosts are the public registries, and the names by which managers know them.
var publicHosts = []string{
	"registry.npmjs.org", "registry.npmjs.com", "registry.yarnpkg.com",
	"pypi.org", "pypi.python.org", "pypi",
	"index.crates.io", "crates-io",
	"proxy.golang.org",
	"rubygems.org", "www.rubygems.org", "index.rubygems.org",
}

// OwnFolders is the registry of a package that is part of the project.
const OwnFolders = "this project's workspaces or folders"

// IsPublic reports whether a registry is the public one of its ecosystem.
func IsPublic(registry string) bool {
	host := strings.ToLower(registry)
	if strings.Contains(registry, "://") {
		parsed, err := url.Parse(registry)
		if err != nil { // as with a variable in place of the password
			return false
		}
		host = strings.TrimSuffix(strings.ToLower(parsed.Host), ":443")
	}
	return slices.Contains(publicHosts, host)
}

// Host drops all else from a URL, which may hold a password. A registry's name or folder stays as
// it is, and so does the start of one that a variable may replace: ${CORP:-https://pypi.org}.
func Host(registry string) string {
	scheme, rest, isURL := strings.Cut(registry, "://")
	if variable, _, hasDefault := strings.Cut(scheme, ":-"); strings.Contains(scheme, "$") && isURL {
		if hasDefault {
			return variable + "}"
		}
		return scheme
	}
	if !isURL || scheme == "file" {
		return registry[strings.LastIndexByte(registry, '@')+1:]
	}
	// A password may hold a slash, so the host is what follows the last @ that does not start a scope.
	if at := strings.LastIndexByte(strings.ReplaceAll(rest, "/@", "//"), '@'); at >= 0 {
		rest = rest[at+1:]
	}
	host, _, _ := strings.Cut(strings.ReplaceAll(rest, "?", "/"), "/")
	return strings.ToLower(host)
}
