package secret

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A FileKind is what a file's name says about the secrets in it.
type FileKind int

const (
	// OtherFile is any file that is not made for secrets, examples such as .env.example included.
	OtherFile FileKind = iota
	// MixedFile is as often harmless, as .npmrc and *.pem are.
	MixedFile
	// SecretsFile exists to hold secrets, in text that [Values] reads.
	SecretsFile
	// KeyFile is a secret as a whole, in a form that [Values] may not read.
	KeyFile
)

// fileKinds has names in lower case. Each may have one *, and the name of the folder that it is in.
var fileKinds = []struct {
	kind  FileKind
	names []string
}{
	{OtherFile, []string{"debug.keystore"}}, // Android's, which is the same for everyone
	{KeyFile, []string{
		"id_rsa*", "id_dsa*", "id_ecdsa*", "id_ed25519*", "*.p12", "*.pfx", "*.jks", "*.keystore", "*.ppk", ".htpasswd",
		"*.tfstate", "*.tfstate.backup",
	}},
	{SecretsFile, []string{
		".env", ".env.*", ".env-*", ".env_*", "*.env", ".dev.vars", ".secrets", "master.key", ".vault-token",
		".netrc", "_netrc", ".pgpass", ".pypirc", ".git-credentials",
		"credentials.json", "credentials.toml", "credentials.yml", "credentials.yaml",
		".credentials.json", ".credentials.toml", ".credentials.yml", ".credentials.yaml",
		"secrets.json", "secrets.toml", "secrets.yml", "secrets.yaml",
		".secrets.json", ".secrets.toml", ".secrets.yml", ".secrets.yaml",
		"client_secret*.json", "serviceaccount*.json", "service-account*.json", "service_account*.json",
		"application_default_credentials.json",
		".aws/credentials", ".kube/config", ".docker/config.json", ".gem/credentials", ".cargo/credentials",
		"gh/hosts.yml",
	}},
	{MixedFile, []string{
		"*.pem", "*.key", ".ssh/*", ".npmrc", ".yarnrc.yml", ".envrc", ".my.cnf", "*.tfvars", "credentials",
	}},
}

// KindOfFile judges a file by its name, and that of its folder.
func KindOfFile(file string) FileKind {
	folder, name := path.Split(strings.ToLower(filepath.ToSlash(file)))
	if isMountedSecret(folder, name) {
		return SecretsFile
	}
	withFolder := path.Base(folder) + "/" + name
	for _, row := range fileKinds {
		fits := func(pattern string) bool {
			if strings.IndexByte(pattern, '/') >= 0 {
				return fitsPattern(pattern, withFolder)
			}
			return fitsPattern(pattern, name)
		}
		if slices.ContainsFunc(row.names, fits) && !isExampleName(name) {
			return row.kind
		}
	}
	return OtherFile
}

// isMountedSecret knows where Docker and Kubernetes put a container's secrets, and the public files among them.
func isMountedSecret(folder, name string) bool {
	return strings.Contains(folder, "/run/secrets/") && !isOneOf(name, "", "namespace", "ca.crt")
}

func fitsPattern(pattern, name string) bool {
	start, end, isOpen := strings.Cut(pattern, "*")
	if !isOpen {
		return name == pattern
	}
	rest, starts := strings.CutPrefix(name, start)
	return starts && strings.HasSuffix(rest, end)
}

// isExampleName also knows public keys, and code or prose about a file of secrets, such as .env.d.ts.
func isExampleName(name string) bool {
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '.' || r == '-' || r == '_' }) {
		if isOneOf(word, "example", "sample", "template", "tmpl", "tpl", "dist", "defaults", "schema", "pub",
			"md", "js", "mjs", "cjs", "ts", "py") {
			return true
		}
	}
	return false
}
