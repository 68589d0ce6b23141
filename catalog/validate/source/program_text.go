package source

import "strings"

// textCall walks the functions that make, change and compare text.
func (p *program) textCall(c call) *value {
	switch c.name {
	case "str", "String", "string", "bool", "Boolean", "any", "all", "next", "list", "tuple", "set", "frozenset", "Set", "sorted",
		"Object.freeze", "Buffer.from", "strings.TrimSpace", "strings.ToLower", "bytes.TrimSpace", "bytes.NewReader", "strings.NewReader",
		"Promise.resolve", "textwrap.dedent":
		if len(c.args) == 0 {
			return list()
		}
		return c.arg(0)
	case "json.dumps", "JSON.stringify", "json.Marshal", "json.MarshalIndent":
		return encode(c.arg(0))
	case "dict":
		if len(c.args) == 0 {
			return c.keywords
		}
		return derived(c.all()...)
	case "Object.assign":
		for _, other := range c.args[min(1, len(c.args)):] {
			c.arg(0).merge(other)
		}
		return c.arg(0)
	case "fmt.Sprintf", "fmt.Errorf", "util.format":
		return formatted(c.args)
	case "fmt.Sprint", "Error", "errors.New", "Exception", "RuntimeError", "ValueError", "PermissionError":
		return concat(c.args...)
	case "append":
		return list(append([]*value{p.element(c.arg(0))}, c.args[min(1, len(c.args)):]...)...).with(origins(c.args) | p.stamp(text("item"), Span{}).origin)
	case "strings.Join":
		return joined(c.arg(0), c.arg(1))
	case "Buffer.concat", "shlex.split", "strings.Fields", "strings.Split", "strings.TrimPrefix", "strings.TrimSuffix",
		"os.path.basename", "os.path.relpath", "os.path.splitext", "path.basename", "path.relative", "path.extname", "filepath.Base", "filepath.Ext":
		return derived(c.args...)
	case "re.split":
		return derived(c.arg(1))
	case "re.compile", "RegExp", "regexp.MustCompile":
		return &value{kind: regexKind, text: c.arg(0).first().asText()}
	case "re.search", "re.match", "re.fullmatch", "re.findall", "regexp.MatchString":
		_, method := splitName(c.name)
		return p.match(c.arg(1), c.arg(0), p.regexStyle(method), c.at)
	case "strings.Contains", "strings.HasSuffix", "strings.EqualFold", "bytes.Contains":
		return p.match(c.arg(0), c.arg(1), anywhere, c.at)
	case "strings.HasPrefix":
		return p.match(c.arg(0), c.arg(1), prefix, c.at)
	case "slices.Contains":
		return p.contains(c.arg(0), c.arg(1), c.at)
	case "fnmatch.fnmatch":
		return p.match(c.arg(0), c.arg(1), glob, c.at)
	}
	return nil
}

// pathCall walks the functions that make paths.
func (p *program) pathCall(c call) *value {
	switch c.name {
	case "os.homedir", "os.UserHomeDir", "pathlib.Path.home":
		return text(homeDir)
	case "os.UserConfigDir":
		return text(homeDir + "/.config")
	case "os.path.expanduser":
		return c.arg(0).mapText(expandHome)
	case "os.path.expandvars", "os.ExpandEnv":
		return c.arg(0).mapText(func(text string) string { return markPlaceholders(strings.ReplaceAll(text, "$HOME", "${HOME}")) })
	case "pathlib.Path", "os.path.join", "path.join", "path.resolve", "filepath.Join":
		return joinPath(c.args...)
	case "os.path.dirname", "path.dirname", "filepath.Dir":
		return c.arg(0).mapText(parentOf)
	case "os.path.abspath", "os.path.realpath", "os.path.normpath", "path.normalize", "url.fileURLToPath", "filepath.Clean", "filepath.Abs":
		return c.arg(0)
	}
	return nil
}
