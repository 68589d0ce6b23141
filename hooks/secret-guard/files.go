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
	"github.com/rba/rba/sdk/effect"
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

// judgeReads asks first, because masking afterwards finds only the secrets that look like one,
// and cannot reach the note that Claude Code adds when a file it has read changes on disk.
func (g guard) judgeReads() sdk.Verdict {
	call := effect.Of(g.Event)
	for _, read := range call.Effects {
		if read.Kind != effect.Read || !read.Shown() {
			continue
		}
		if file, ok := g.exposed(read); ok {
			v := sdk.Ask("secret-guard: %s is a file of secrets, and this would show it to Claude. Masking may miss some of "+
				"them. To learn which settings exist, read an example file or ask the user.", g.shown(file))
			v.Exception = options{Allow: []string{g.shown(file)}}
			return v.About(readRule, g.shown(file))
		}
	}
	return sdk.Fail(call.Err)
}

// exposed returns the file of secrets that a read names. A symbolic link counts under both its
// names, and a pattern such as .env* as the name that it starts with.
func (g guard) exposed(read *effect.Effect) (string, bool) {
	named := strings.TrimRight(read.Spelled, "*")
	names := []string{named}
	if !read.Picked && read.Path != read.Spelled {
		names = append(names, read.Path)
	}
	if !slices.ContainsFunc(names, func(name string) bool { return g.isSecretFile(name) && !g.allows(name) }) {
		return "", false
	}
	info, err := os.Stat(named)
	return named, err != nil || !info.IsDir() // a virtualenv may be named .env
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
		name := effect.Of(g.Event).Name(file)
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

func (g guard) shown(file string) string {
	return textfile.Line(secret.Mask(effect.Of(g.Event).Name(file)), 200)
}
