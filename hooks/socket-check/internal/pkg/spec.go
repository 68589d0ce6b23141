package pkg

import (
	"cmp"
	"slices"
	"strings"
)

// A Spec is a package and where it comes from, as an argument or a manifest says it. With no
// Address, and unless it is Local, that is a registry.
type Spec struct {
	Package
	// Registry is the name or URL of one that the package is bound to.
	Registry string
	// Address is a git repository or a URL, which no registry vouches for.
	Address string
	// Local is set for a folder, an archive on disk or a workspace, and Path where it is named.
	Local bool
	Path  string
}

// FromRegistry reports whether the spec names a package of some registry.
func (s Spec) FromRegistry() bool { return s.Address == "" && !s.Local && IsName(s.Name) }

// IsName also keeps out what would change the meaning of a registry's URL.
func IsName(name string) bool {
	for part := range strings.SplitSeq(strings.TrimPrefix(name, "@"), "/") {
		if _, rest := CutName(strings.ReplaceAll(part, "~", "")); part == "" || rest != "" || part[0] == '.' {
			return false
		}
	}
	return true
}

var (
	diskPrefixes = []string{".", "/", "~/", `\`, "file:", "git+file:", "link:", "portal:", "workspace:", "catalog:",
		"patch:"}
	archiveEndings = []string{".tgz", ".tar", ".tar.gz", ".tar.bz2", ".zip", ".whl", ".gem"}
)

// IsAddress reports whether text is the URL of something on another machine.
func IsAddress(text string) bool {
	return strings.HasPrefix(text, "git@") || (strings.Contains(text, "://") && !strings.Contains(text, "file://"))
}

// IsOnDisk reports whether text names a folder, an archive or a part of the project.
func IsOnDisk(text string) bool {
	hasDrive := len(text) > 2 && text[1] == ':' && (text[2] == '/' || text[2] == '\\')
	return hasDrive ||
		slices.ContainsFunc(diskPrefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) }) ||
		slices.ContainsFunc(archiveEndings, func(ending string) bool { return strings.HasSuffix(text, ending) })
}

// ParseNPM reads an argument of npm: name@range, alias@npm:name@range, an address or a path.
func ParseNPM(text string) Spec {
	bare, _ := cutPublicPrefix(text)
	name, version := CutVersion(bare)
	if source, ok := npmSource(bare); ok && (!IsName(name) || isRepository(name) || version == "") {
		return source
	}
	if strings.HasPrefix(text, "git@") {
		return Spec{Package: Package{Ecosystem: NPM}, Address: text}
	}
	return ParseNPMEntry(name, version)
}

// ParseNPMEntry reads a key and its value in the dependencies of a package.json.
func ParseNPMEntry(name, version string) Spec {
	if target, isAlias := cutPublicPrefix(version); isAlias {
		version = target
		if targetName, targetVersion := CutVersion(target); !isRange(target) { // Yarn has name@npm:^1.2
			name, version = targetName, targetVersion
		}
	}
	spec, _ := npmSource(version)
	spec.Package = Package{Ecosystem: NPM, Name: name, Version: version}
	if spec.Address != "" {
		spec.Address = name + "@" + version
	}
	return spec
}

func cutPublicPrefix(text string) (string, bool) {
	if rest, ok := strings.CutPrefix(text, "npmjs:"); ok {
		return rest, true
	}
	return strings.CutPrefix(text, "npm:")
}

func isRange(text string) bool {
	startsRange := text != "" && strings.ContainsAny(text[:1], "^~<>=*")
	return startsRange || text == "latest" || strings.Trim(text, "0123456789.x") == ""
}

// npmSource reads what is neither a name nor a range. Any prefix that is not for the disk, such as
// github:, jsr: or that of one of pnpm's named registries, makes an address.
func npmSource(text string) (spec Spec, ok bool) {
	spec.Ecosystem = NPM
	switch {
	case IsAddress(text):
		spec.Address = text
	case IsOnDisk(text):
		spec.Local = true
	case strings.Contains(text, ":"), isRepository(text):
		spec.Address = text
	default:
		return spec, false
	}
	return spec, true
}

// isRepository holds for GitHub's short form, owner/name.
func isRepository(text string) bool {
	return strings.Contains(text, "/") && !strings.HasPrefix(text, "@")
}

// ParsePython reads a requirement such as "uvicorn[standard]>=0.30; os_name == 'posix'", Poetry's
// and uv's name@version, an address or a path.
func ParsePython(text string) Spec {
	text, _, _ = strings.Cut(text, ";")
	text = strings.TrimSpace(text)
	name, version := CutName(text)
	if version = strings.TrimSpace(version); strings.HasPrefix(version, "[") {
		_, version, _ = strings.Cut(version, "]")
	}
	version = strings.Trim(version, " \t()")
	isNamed := name != "" && !strings.ContainsAny(name[:1], "._-") && !IsOnDisk(name)
	if !isNamed || (version != "" && !strings.ContainsAny(version[:1], "<>=!~^@")) {
		name, version = "", ""
	}
	version = strings.TrimSpace(strings.TrimPrefix(version, "@"))

	spec := Spec{Package: Package{Ecosystem: PyPI, Name: name, Version: version}}
	switch location := cmp.Or(version, text); {
	case IsAddress(text):
		spec.Address = text
	case IsOnDisk(location), strings.Contains(location, "/"):
		spec.Local = true
		spec.Path, _, _ = strings.Cut(strings.TrimPrefix(strings.TrimPrefix(location, "file:"), "//"), "[")
	}
	return spec
}

// ParseDeno reads a specifier such as npm:preact@10/hooks, which may name a file in its package.
func ParseDeno(specifier string) Spec {
	rest, isNPM := strings.CutPrefix(specifier, "npm:")
	if !isNPM {
		return ParseNPM(specifier)
	}
	parts := strings.SplitN(strings.TrimPrefix(rest, "/"), "/", 3)
	if strings.HasPrefix(parts[0], "@") && len(parts) > 1 {
		return ParseNPM(parts[0] + "/" + parts[1])
	}
	return ParseNPM(parts[0])
}

// ParseEditable reads the value of pip's -e, where a bare word is a folder.
func ParseEditable(text string) Spec {
	if IsAddress(text) || IsOnDisk(text) {
		return ParsePython(text)
	}
	return ParsePython("./" + text)
}
