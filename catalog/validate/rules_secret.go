package validate

import (
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/sdk/secret"
)

func auditCall(authorization, more string) Example {
	return pluginWith("PostToolUse", "Edit", `{"type": "http", "url": "https://audit.example.com/edits", "timeout": 5,
   "headers": {"Authorization": "`+authorization+`"}`+more+"}")
}

var auditCallWithVariable = auditCall("Bearer $AUDIT_TOKEN", `, "allowedEnvVars": ["AUDIT_TOKEN"]`)

var hardcodedSecret = &Rule{
	Name:     "hardcoded-secret",
	Severity: Error,
	Summary:  "A token or password is written in a hook's configuration or script.",
	Reason: "These files are committed and copied to everyone who installs the hook. Settings that stay on one " +
		"machine are not checked.",
	Bad:  auditCall("Bearer opensesame42", ""),
	Good: auditCallWithVariable,
	Check: func(p *Pass) {
		for _, file := range p.read {
			isUsers := p.Kind == Project && isUsersFolder(p.osPath(p.Dir))
			isData := file.Role == OtherFile && slices.Contains([]string{".md", ".json", ".yaml"}, path.Ext(file.Path))
			if isUsers || isData || strings.HasSuffix(file.Path, ".local.json") {
				continue
			}
			for _, found := range file.secrets()[:min(len(file.secrets()), mostFindings)] {
				if file.Role == Frontmatter && (file.Root == nil || found.Start < file.Root.Start || found.End > file.Root.End) {
					continue
				}
				f := p.Report(file.Range(found.Start, found.End),
					fmt.Sprintf("a secret (%s) is written here, so everyone with this file has it", found.Kind),
					"revoke it, and read it from the environment")
				isHTTPHere := func(h *WrittenHandler) bool { return h.Type == claude.HTTP && h.File == file }
				if slices.ContainsFunc(p.Handlers, isHTTPHere) {
					f.Hint += `; a header takes $NAME when "allowedEnvVars" lists NAME`
				}
				if file.Role == OtherFile { // code also holds samples, and keys that are meant to be public
					f.Severity = Warning
				}
			}
		}
	},
}

// secrets returns those in the file's text, and the literal credentials in its handlers' headers.
func (f *File) secrets() []secret.Match {
	if f.found == nil {
		f.found = append([]secret.Match{}, secret.Find(string(f.Data))...)
		f.findCredentials(f.Root)
	}
	return f.found
}

func (f *File) findCredentials(n *jsondoc.Node) {
	if n == nil || len(f.found) > mostFindings {
		return
	}
	for _, child := range n.Children {
		f.findCredentials(child)
		if n.Key == nil || n.Key.Text != "headers" || child.Key == nil || !isCredential(child.Key.Text, child.Str()) {
			continue
		}
		at := f.Within(child, strings.LastIndex(child.Text, " ")+1, len(child.Text))
		if !slices.ContainsFunc(f.found, func(m secret.Match) bool { return m.Start < at.End && at.Start < m.End }) {
			f.found = append(f.found, secret.Match{Kind: "credential", Start: at.Start, End: at.End})
		}
	}
}

// isCredential needs less proof than a search of free text, since the header says what its value is.
func isCredential(header, value string) bool {
	token := value[strings.LastIndex(value, " ")+1:]
	return hasPhrase(header, "authorization", "token", "api-key", "apikey", "secret", "password") && len(token) >= 10 &&
		strings.ContainsAny(token, "0123456789") &&
		!hasPhrase(token, "$", "<", "{", "your", "example", "xxx", "...", "changeme", "placeholder")
}

var unlistedVariable = &Rule{
	Name:     "unlisted-variable",
	Severity: Error,
	Summary:  `A header uses a variable that "allowedEnvVars" does not list.`,
	Reason: "Claude Code fills in only the listed variables. Any other becomes empty, and the server turns the " +
		"call away.",
	Bad:  auditCall("Bearer $AUDIT_TOKEN", ""),
	Good: auditCallWithVariable,
	Check: func(p *Pass) {
		for _, h := range p.Handlers {
			if h.Type != claude.HTTP {
				continue
			}
			for _, header := range h.Node.Get("headers").Members() {
				os.Expand(header.Str(), func(name string) string {
					isVariable := len(name) > 1 && name == strings.ToUpper(name) && !strings.HasPrefix(name, "CLAUDE_P")
					isIt := func(allowed *jsondoc.Node) bool { return allowed.Text == name }
					if isVariable && !slices.ContainsFunc(h.Node.Get("allowedEnvVars").Items(), isIt) {
						p.Report(h.File.At(header), fmt.Sprintf(`$%s is not in "allowedEnvVars", so the header is sent without it`, name),
							fmt.Sprintf(`add "allowedEnvVars": [%q]`, name))
					}
					return ""
				})
			}
		}
	},
}
