package source

import (
	"strconv"
	"strings"
)

// textCall walks the functions that make, change and compare text.
func (p *program) textCall(c call) *value {
	switch c.name {
	case "str", "String":
		if c.arg(0).isEventObject() {
			return c.arg(0).with(transformed)
		}
		return c.arg(0)
	case "string", "list", "tuple", "set", "frozenset", "Set", "sorted", "Object.freeze",
		"Buffer.from", "strings.TrimSpace", "bytes.TrimSpace", "bytes.NewReader", "strings.NewReader",
		"Promise.resolve", "textwrap.dedent", "sdk.EventName":
		if len(c.args) == 0 {
			return &value{kind: listKind, branch: p.flow.branch}
		}
		return c.arg(0)
	case "bool", "Boolean":
		return not(not(c.arg(0)))
	case "any", "all", "next":
		return c.arg(0)
	case "len":
		return p.length(c.arg(0), c.at)
	case "strings.ToLower":
		return c.arg(0).inCase(strings.ToLower)
	case "hashlib.sha256", "hashlib.sha512", "sha256.Sum256", "sha512.Sum512", "crypto.createHash().update":
		return p.checksum(c.args...)
	case "json.dumps", "JSON.stringify", "json.Marshal", "json.MarshalIndent":
		return encode(c.arg(0))
	case "dict":
		if len(c.args) > 0 {
			c.keywords.merge(c.arg(0))
		}
		c.keywords.branch = p.flow.branch
		return c.keywords
	case "Object.assign":
		p.mergeInto(c.arg(0), c.args[min(1, len(c.args)):]...)
		return c.arg(0)
	case "fmt.Sprintf", "fmt.Errorf", "util.format":
		return formatted(c.args)
	case "fmt.Sprint", "Error", "errors.New", "Exception", "RuntimeError", "ValueError", "PermissionError":
		return concat(c.args...)
	case "append":
		items := append([]*value{p.element(c.arg(0))}, c.args[min(1, len(c.args)):]...)
		return list(items...).with(origins(c.args) &^ fromHandler)
	case "strings.Join":
		return p.joined(c.arg(0), c.arg(1))
	case "Buffer.concat", "shlex.split", "strings.Fields", "strings.Split", "strings.TrimPrefix", "strings.TrimSuffix",
		"os.path.basename", "os.path.relpath", "os.path.splitext", "path.basename", "path.relative", "path.extname",
		"filepath.Base", "filepath.Ext":
		return madeFrom(c.args...)
	case "re.split":
		return madeFrom(c.arg(1))
	case "re.compile", "RegExp", "regexp.MustCompile":
		return &value{kind: regexKind, text: c.arg(0).firstKnown().asText()}
	case "re.search", "re.match", "re.fullmatch", "re.findall", "regexp.MatchString":
		return p.search(c.arg(1), c.arg(0), c)
	case "strings.HasSuffix":
		return p.match(c.arg(0), c.arg(1), suffix, c.at)
	case "strings.EqualFold":
		return p.match(c.arg(0).inCase(strings.ToLower), c.arg(1).inCase(strings.ToLower), whole, c.at)
	case "strings.Contains", "bytes.Contains":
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
	case "os.path.expanduser":
		return c.arg(0).mapText(expandHome)
	case "os.path.expandvars", "os.ExpandEnv":
		return c.arg(0).mapText(func(text string) string {
			return markPlaceholders(strings.ReplaceAll(text, "$HOME", "${HOME}"))
		})
	case "pathlib.Path", "os.path.join", "path.join", "path.resolve", "filepath.Join":
		return joinPath(c.args...)
	case "os.path.dirname", "path.dirname", "filepath.Dir":
		return c.arg(0).mapText(parentOf)
	case "os.path.abspath", "os.path.realpath", "os.path.normpath", "path.normalize", "url.fileURLToPath",
		"filepath.Clean", "filepath.Abs":
		return c.arg(0)
	}
	return nil
}

// ancestor returns an item of a Python path's parents.
func ancestor(file, index *value) *value {
	n, err := strconv.Atoi(index.text)
	if err != nil || n < 0 || n > maxChoices {
		return madeFrom(file)
	}
	for range n + 1 {
		file = file.mapText(parentOf)
	}
	return file
}
