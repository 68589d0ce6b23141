package secret

import "strings"

// storeMarks stand at most so many bytes before the field "value", where a store prints a secret.
var storeMarks = []struct {
	text   string
	within int
}{
	{"SecureString", 250},              // aws ssm
	{".vault.azure.net/secrets/", 800}, // az keyvault
	{`"CONCEALED"`, 250},               // op item get
	{`"sensitive": true`, 80},          // terraform output
	{`"secretKey"`, 120},               // infisical
}

// anySecret is the name of a value that is a secret whatever it is called.
const anySecret = "secret"

// nameAmongSecrets returns the name by which to judge an entry of a store that holds only secrets.
func nameAmongSecrets(name string) string {
	if isPlainName(name) {
		return name
	}
	return anySecret
}

// inStore reports whether the scanner is within a block or a table that a store printed.
func (s *scanner) inStore() bool { return s.block.kind != noBlock || s.table.trust == always }

// storeName returns a name for a value that a store printed as a secret.
func storeName(l label) (name string, ok bool) {
	isField := l.sign == colonSign || l.sign == cellSign
	switch {
	case !isField:
		return "", false
	case l.name == "SecretString", l.name == "SecretBinary": // aws secretsmanager
		return anySecret, true
	case l.name == "data": // gcloud secrets versions access
		return anySecret, l.quote != "" && strings.Contains(tail(l.before, 30), `"payload":`)
	case isOneOf(l.name, "value", "secretValue"):
		for _, mark := range storeMarks {
			_, between, found := cutLast(tail(l.before, mark.within), mark.text)
			if found && !containsAnyOf(between, l.name, `"Type"`, "Type:") {
				return anySecret, true
			}
		}
	}
	return "", false
}

// isStoreField reports whether the next field of line holds a secret, in what aws prints with --output text.
func isStoreField(line string) bool {
	isSecretsManager := strings.HasPrefix(line, "arn:aws:secretsmanager:") && strings.Count(line, "\t") == 3
	return isSecretsManager || strings.HasSuffix(line, "\tSecureString\t")
}

// storedValue returns the value at the scanner's position if it is a secret in a store's output or in
// a file of secrets. There a secret need not look like one.
func (s *scanner) storedValue(l label) string {
	switch {
	case s.block.kind == encodedBlock:
		return s.encodedValue(l)
	case l.trust == always:
	case s.block.kind == plainBlock && l.sign == colonSign:
	case s.block.kind == secretsBlock && l.sign == colonSign:
		l.name = nameAmongSecrets(l.name)
	case s.source == secretsFile && s.isEntry(l):
	default:
		return ""
	}
	if l.quotedName && l.quote == "" && l.sign == colonSign {
		return "" // JSON that is no string
	}
	value := s.wholeValue(l)
	isDocumentation := s.source != secretsFile && isSample(value) && !digit.occursIn(value)
	if !isDocumentation && isStoredSecret(l.name, value) && (l.quote != "" || !isExpression(value)) {
		return value
	}
	if len(value) > longRun && l.quote == "" {
		s.refuse(&s.refused.value, len(value))
	}
	return ""
}

// isEntry reports whether l labels an entry of a file of secrets, and is no part of a comment or a URL.
func (s *scanner) isEntry(l label) bool {
	switch l.sign {
	case colonSign:
		return l.startsLine() || l.quote != ""
	case spaceSign, cellSign: // as in .netrc
		return l.name == "password" && (l.startsLine() || containsAnyOf(lastLine(s.before()), "machine ", "login "))
	}
	return l.sign != noSign
}

// isExpression reports whether a value without quotes is YAML's own syntax, or code that makes a value.
func isExpression(value string) bool {
	isCall := strings.HasSuffix(value, ")") && wordShare(value) > 0.75
	isListed := strings.ContainsAny(tail(value, 1), ",;{[") && !looksRandom(value)
	isAlias := hasAnyPrefix(value, "*", "&") && wordShare(value) > 0.9
	isTagged := hasAnyPrefix(value, "!", "new ") && strings.Contains(value, " ")
	return isCall || isListed || isAlias || isTagged || isOneOf(value, "|", "|-", ">", ">-")
}

// isStoredSecret judges an entry that lies among secrets.
func isStoredSecret(name, value string) bool {
	if value == "" || isSwitch(value) || isReference(value) || isMarkedAsPlaceholder(value) {
		return false
	}
	end := endOf(name)
	if _, address, isURL := strings.Cut(value, "://"); isURL && name != anySecret {
		// Any password in it is found as that of a URL.
		isWebhook := containsAnyOf(strings.ToLower(name), "hook", "dsn") && !end.public
		return isWebhook && longestRun(address) >= 16 && digit.occursIn(address)
	}
	switch {
	case isOneOf(end.last, "key", "auth", "credentials") && !isSecretKind(end.before):
		return !end.public && wordShare(value) < 0.85 && len(value) >= 8 // not SORT_KEY=name or AUTH=ldap
	case isSecretName(name), isOneOf(end.last, "salt", "pepper", "pin", "mnemonic"):
		return true
	case isOneOf(end.before, "secret") && isOneOf(end.last, "id"):
		return isUUID(value) // Vault's is a password, and AWS's a name
	case isPlainName(name):
		return false
	}
	isRandom := longestRun(value) >= 12 && (base64 | base64URL | symbol).spells(value) && looksRandom(value)
	return isRandom || (isChosenPassword(value) && upper.occursIn(value) && lower.occursIn(value))
}

// encodedValue returns the value at the scanner's position if it is one of a Kubernetes Secret, in base64.
func (s *scanner) encodedValue(l label) string {
	const shortestBinary = 20
	if l.sign != colonSign && !s.block.inMargin {
		return ""
	}
	value := s.run(s.pos, base64, maxValue)
	if len(value)%4 != 0 || !s.endsValue(l, s.pos+len(value)) {
		return ""
	}
	if text := strings.TrimSpace(decoded(value)); len(text) >= 4 {
		isPublic := strings.HasPrefix(text, "-----BEGIN CERTIFICATE") && !strings.Contains(text, "PRIVATE KEY")
		isStock := len(text) < maxName && (isSample(text) || isReference(text))
		return onlyIf(!isPublic && !isStock, value)
	}
	return onlyIf(len(value) >= shortestBinary && !hex.spells(value) && looksRandom(value), value)
}
