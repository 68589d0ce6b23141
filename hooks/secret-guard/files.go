package secretguard

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/secret"
	"github.com/rba/rba/sdk/textfile"
)

// secretFiles exist to hold secrets, also ones that no pattern would find.
var secretFiles = []string{
	".env", ".env.*", ".env-*", "*.env", ".dev.vars", ".netrc", "_netrc", ".pgpass", ".pypirc", ".git-credentials", ".htpasswd", ".vault-token",
	"id_{rsa,dsa,ecdsa,ed25519}*", "*.{p12,pfx,jks,keystore,ppk}", "master.key",
	"{,.}credentials.{json,toml,yml,yaml}", "{,.}secrets.{json,toml,yml,yaml}", "client_secret*.json", "service{-,_,}account*.json",
	".aws/credentials", ".kube/config", ".docker/config.json", ".gem/credentials", ".cargo/credentials", "gh/hosts.yml",
	"application_default_credentials.json", "*.tfstate",
}

// mixedFiles are as often harmless, so they count only when they hold a secret.
var mixedFiles = []string{"*.{pem,key}", ".ssh/*", ".npmrc", ".yarnrc.yml", ".envrc", ".my.cnf", "*.tfvars", "credentials"}

// judgeRead asks first, because masking afterwards finds only the secrets that look like one,
// and cannot reach the note that Claude Code adds when a file it has read changes on disk.
func (g guard) judgeRead() sdk.Verdict {
	file := g.ToolInput.File()
	if g.ToolName == "Grep" {
		var call struct {
			Input struct {
				Glob string `json:"glob"`
				Mode string `json:"output_mode"`
			} `json:"tool_input"`
		}
		if err := g.Decode(&call); err != nil || call.Input.Mode != "content" {
			return sdk.Fail(err) // the other modes show only names and counts
		}
		if file = g.ToolInput.Path; !filepath.IsAbs(file) {
			file = filepath.Join(g.Cwd, file)
		}
		if glob := filepath.Join(file, strings.TrimRight(path.Base(call.Input.Glob), "*")); call.Input.Glob != "" && g.exposes(glob) {
			file = glob
		}
	}
	if g.exposes(file) {
		return g.askBeforeShowing(file)
	}
	return sdk.Pass()
}

func (g guard) askBeforeShowing(file string) sdk.Verdict {
	return sdk.Ask("secret-guard: %s is a file of secrets, and this would show it to Claude. Masking may miss some of them. "+
		"To learn which settings exist, read an example file or ask the user.", g.shown(file))
}

// exposes reports whether showing a file would show secrets. A symbolic link counts under both its names.
func (g guard) exposes(file string) bool {
	if info, err := os.Stat(file); err == nil && info.IsDir() { // such as a virtualenv named .env
		return false
	}
	return slices.ContainsFunc([]string{file, sdk.RealPath(file)}, func(name string) bool {
		return g.isSecretFile(name) && !g.allows(name)
	})
}

func (g guard) isSecretFile(file string) bool {
	if g.matches(file, g.Files) {
		return true
	}
	name := strings.ToLower(filepath.ToSlash(file))
	for word := range strings.FieldsFuncSeq(path.Base(name), func(r rune) bool { return r == '.' || r == '-' || r == '_' }) {
		switch word {
		case "example", "sample", "template", "tmpl", "tpl", "dist", "defaults", "schema", "pub", "md", "js", "ts", "py":
			return false
		}
	}
	if endsIn(name, secretFiles) {
		return true
	}
	if endsIn(name, mixedFiles) {
		text, _ := textfile.Read(file)
		return len(secret.Find(text)) > 0
	}
	return false
}

// endsIn matches each glob against as many of name's last parts as the glob has.
func endsIn(name string, globs []string) bool {
	base := path.Base(name)
	return slices.ContainsFunc(globs, func(glob string) bool {
		if strings.Contains(glob, "/") {
			return doublestar.MatchUnvalidated(glob, path.Base(path.Dir(name))+"/"+base)
		}
		return doublestar.MatchUnvalidated(glob, base)
	})
}

func (g guard) allows(file string) bool { return file != "" && g.matches(file, g.Allow) }

// matches reads an option's globs from the project's root. One without a slash matches a name in any folder.
func (g guard) matches(file string, globs []string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		name := g.relative(file)
		if !strings.Contains(glob, "/") {
			name = path.Base(name)
		}
		return doublestar.MatchUnvalidated(strings.TrimPrefix(glob, "./"), name)
	})
}

func (o *options) checkGlobs() error {
	for _, glob := range slices.Concat(o.Scrub, o.Files, o.Allow) {
		if !doublestar.ValidatePattern(glob) {
			return fmt.Errorf("its options have %q, which is not a glob", glob)
		}
	}
	return nil
}

// relative returns a path from the project's root, or else from ~, with forward slashes.
func (g guard) relative(file string) string {
	for _, base := range [][2]string{{g.Root(), ""}, {g.Home(), "~/"}} {
		if rel, err := filepath.Rel(base[0], file); err == nil && filepath.IsLocal(rel) {
			return base[1] + filepath.ToSlash(rel)
		}
	}
	return filepath.ToSlash(file)
}

func (g guard) shown(file string) string { return textfile.Line(secret.Mask(g.relative(file)), 200) }
