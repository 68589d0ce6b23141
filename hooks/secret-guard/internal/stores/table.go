package stores

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk/secret"
)

// injectors start a program with a store's secrets in its environment. op run masks them itself.
var injectors = []string{"doppler", "infisical", "aws-vault", "chamber", "railway"}

var (
	clipboard = []string{"-c", "--clip", "-C", "--alsoclip", "-q", "--qrcode"}
	fields    = []string{"--fields", "--field"}
	query     = []string{"--query"}
)

var stores = []store{
	// Password managers
	{[]string{"pass", "gopass", "passage"}, []use{
		{words: []string{"show|cat|otp"}, without: clipboard, when: hasOperand},
		{words: []string{"grep|generate"}, without: clipboard},
		{without: clipboard, when: isEntryOfPass},
	}},
	{[]string{"op"}, []use{
		{words: []string{"read"}, without: []string{"-o", "--out-file"}, when: namesNoPlainField},
		{words: []string{"inject"}, without: []string{"-o", "--out-file"}},
		{words: []string{"document", "get"}, without: []string{"-o", "--out-file"}},
		{words: []string{"item", "get"}, with: []string{"--reveal", "--otp", "--format"}, field: fields},
		{words: []string{"item", "get"}, with: fields, field: fields},
		{words: []string{"signin"}, with: []string{"--raw"}},
	}},
	{[]string{"bw"}, []use{
		{words: []string{"get", "password|item|totp|notes"}},
		{words: []string{"list", "items"}},
		{words: []string{"unlock"}, without: []string{"--check"}},
	}},
	{[]string{"bws"}, []use{{words: []string{"secret", "get|list"}}}},
	{[]string{"rbw"}, []use{{words: []string{"get|code"}, without: []string{"--clipboard"}}}},
	{[]string{"lpass"}, []use{
		{words: []string{"show"}, without: []string{"-c", "--clip", "--username", "--url", "--id", "--name"}},
		{words: []string{"export"}},
	}},
	{[]string{"keepassxc-cli"}, []use{
		{words: []string{"show"}, with: []string{"-s", "--show-protected", "-a", "--attributes"}, field: []string{"-a"}},
		{words: []string{"export"}},
	}},

	// The system's own
	{[]string{"security"}, []use{
		{words: []string{"find-generic-password|find-internet-password"}, with: []string{"-w", "-g"}},
		{words: []string{"dump-keychain"}, with: []string{"-d"}},
	}},
	{[]string{"secret-tool"}, []use{{words: []string{"lookup|search"}}}},
	{[]string{"keyring"}, []use{{words: []string{"get"}}}},
	{[]string{"kwallet-query"}, []use{{with: []string{"-r", "--read-password"}}}},
	{[]string{"systemd-creds"}, []use{{words: []string{"cat"}}}},
	{[]string{"Get-Secret", "Get-AzKeyVaultSecret"}, []use{{with: []string{"-AsPlainText"}}}},

	// Services
	{[]string{"vault", "bao"}, []use{
		{words: []string{"kv", "get"}, field: []string{"-field", "--field"}, named: true},
		{words: []string{"read|unwrap|login"}, field: []string{"-field", "--field"}, named: true},
		{words: []string{"write"}, with: []string{"-field", "--field"}, field: []string{"-field", "--field"}},
		{words: []string{"print", "token"}},
		{words: []string{"token", "create"}, field: []string{"-field", "--field"}, named: true},
	}},
	{[]string{"doppler"}, []use{
		{words: []string{"secrets", "get"}, when: namesNoPlainField},
		{words: []string{"secrets", "download"}, with: []string{"--no-file"}},
		{words: []string{"secrets"}, without: []string{"--only-names"}, when: hasNoSubcommand},
	}},
	{[]string{"infisical"}, []use{
		{words: []string{"secrets", "get"}, when: namesNoPlainField},
		{words: []string{"secrets"}, when: hasNoSubcommand},
		{words: []string{"export"}, without: []string{"--output-file"}},
	}},
	{[]string{"chamber"}, []use{{words: []string{"read|export|env"}, without: []string{"-o", "--output-file"}}}},
	{[]string{"conjur"}, []use{{words: []string{"variable", "get"}}}},
	{[]string{"akeyless"}, []use{{words: []string{"get-secret-value|get-dynamic-secret-value"}}}},
	{[]string{"credstash"}, []use{{words: []string{"get|getall"}}}},
	{[]string{"berglas"}, []use{{words: []string{"access"}}}},

	// Clouds
	{[]string{"aws"}, []use{
		{
			words: []string{"ssm", "get-parameter|get-parameters|get-parameters-by-path|get-parameter-history"},
			with:  []string{"--with-decryption"}, field: query,
		},
		{words: []string{"secretsmanager", "get-secret-value|batch-get-secret-value"}, field: query},
		{words: []string{"ecr|ecr-public", "get-login-password|get-authorization-token"}},
		{words: []string{"codeartifact", "get-authorization-token"}},
		{words: []string{"rds", "generate-db-auth-token"}},
		{words: []string{"eks", "get-token"}},
		{words: []string{"kms", "decrypt"}},
		{words: []string{"configure", "export-credentials"}},
		{words: []string{"configure", "get"}, when: namesSecret},
		{words: []string{"sts", "assume-role|get-session-token|get-federation-token"}, field: query, named: true},
		{words: []string{"iam", "create-access-key"}, field: query, named: true},
	}},
	{[]string{"aws-vault"}, []use{{words: []string{"export"}}}},
	{[]string{"gcloud"}, []use{
		{words: []string{"secrets", "versions", "access"}, without: []string{"--out-file"}},
		{words: []string{"beta|alpha", "secrets", "versions", "access"}, without: []string{"--out-file"}},
		{words: []string{"auth", "print-access-token|print-identity-token"}},
		{words: []string{"auth", "application-default", "print-access-token"}},
	}},
	{[]string{"az"}, []use{
		{words: []string{"keyvault", "secret", "show"}, field: query},
		{words: []string{"account", "get-access-token"}, field: query},
		{words: []string{"storage", "account", "keys", "list"}, field: query},
		{words: []string{"storage", "account", "show-connection-string"}},
		{words: []string{"acr", "credential", "show"}, field: query},
		{words: []string{"ad", "sp", "create-for-rbac"}, field: query},
	}},
	{[]string{"kubectl", "oc"}, []use{
		{words: []string{"get", "secret|secrets"}, when: printsOneField},
		{words: []string{"get"}, when: printsFieldOfNamedSecret},
		{words: []string{"view-secret"}},
		{words: []string{"create", "token"}},
		{words: []string{"config", "view"}, with: []string{"--raw", "--flatten"}},
		{words: []string{"whoami"}, with: []string{"-t", "--show-token"}},
		{words: []string{"get", "secret|secrets"}, when: printsWholeObject, named: true},
	}},
	{[]string{"heroku"}, []use{
		{words: []string{"config:get"}, when: namesSecret},
		{words: []string{"config|auth:token|pg:credentials:url|redis:credentials"}},
	}},
	{[]string{"netlify", "ntl"}, []use{{words: []string{"env:get"}, when: namesSecret}}},
	{[]string{"railway"}, []use{{words: []string{"variables"}, without: []string{"--set"}, when: hasNoSubcommand}}},
	{[]string{"fly", "flyctl"}, []use{{words: []string{"auth", "token"}}, {words: []string{"tokens", "create"}}}},
	{[]string{"firebase"}, []use{{words: []string{"functions:secrets:access|apphosting:secrets:access"}}}},
	{[]string{"terraform", "tofu"}, []use{{words: []string{"output"}, when: namesSecret}}},
	{[]string{"pulumi"}, []use{
		{words: []string{"config", "get"}, when: namesSecret},
		{with: []string{"--show-secrets"}},
	}},

	// Logins
	{[]string{"gh", "glab"}, []use{
		{words: []string{"auth", "token"}},
		{words: []string{"auth", "status"}, with: []string{"-t", "--show-token"}},
		{words: []string{"config", "get"}, when: namesSecret},
	}},
	{[]string{"git"}, []use{
		{words: []string{"credential", "fill"}},
		{words: []string{"credential-osxkeychain|credential-store|credential-manager|credential-cache", "get"}},
	}},
	{
		[]string{"docker-credential-desktop", "docker-credential-osxkeychain", "docker-credential-pass",
			"docker-credential-ecr-login", "docker-credential-gcloud", "docker-credential-secretservice"},
		[]use{{words: []string{"get"}}},
	},

	// Encrypted files
	{[]string{"sops"}, []use{
		{words: []string{"decrypt"}, without: []string{"-i", "--in-place", "--output"}},
		{with: []string{"-d", "--decrypt"}, without: []string{"-i", "--in-place", "--output"}},
	}},
	{[]string{"age", "rage", "gpg", "gpg2"}, []use{
		{with: []string{"-d", "--decrypt", "--export-secret-keys"}, without: []string{"-o", "--output"}},
	}},
	{[]string{"ansible-vault"}, []use{{words: []string{"view"}}}},
	{[]string{"dotenvx"}, []use{{words: []string{"get"}, when: namesNoPlainField}, {words: []string{"keypair"}}}},
	{[]string{"rails"}, []use{{words: []string{"credentials:show|credentials:fetch"}}}},
}

func hasOperand(rest arguments) bool { return len(rest.operands()) > 0 }

func hasNoSubcommand(rest arguments) bool { return len(rest) == 0 || isFlag(rest[0]) }

// isEntryOfPass knows pass NAME for pass show NAME.
func isEntryOfPass(all arguments) bool {
	subcommands := []string{"init", "ls", "list", "find", "search", "show", "insert", "add", "edit", "rm", "remove",
		"delete", "mv", "rename", "cp", "copy", "git", "version", "sync", "otp", "recipients", "mounts", "config",
		"setup", "clone", "audit", "fsck", "env", "completion"}
	return hasOperand(all) && !slices.Contains(subcommands, all.operands()[0])
}

// namesSecret is for the programs that keep plain settings too.
func namesSecret(rest arguments) bool {
	return slices.ContainsFunc(rest.operands(), secret.IsVariableName)
}

// printsOneField knows kubectl's templates, which print a Secret's data without its name.
func printsOneField(rest arguments) bool {
	format, _ := rest.value("-o", "--output")
	template, _ := rest.value("--template")
	return strings.Contains(strings.ReplaceAll(format+template, "metadata", ""), "data")
}

func printsFieldOfNamedSecret(rest arguments) bool {
	isSecret := func(name string) bool {
		return strings.HasPrefix(name, "secret/") || strings.HasPrefix(name, "secrets/")
	}
	return slices.ContainsFunc(rest, isSecret) && (printsOneField(rest) || printsWholeObject(rest))
}

func printsWholeObject(rest arguments) bool {
	format, _ := rest.value("-o", "--output")
	return strings.TrimPrefix(format, "=") == "yaml" || strings.TrimPrefix(format, "=") == "json"
}
