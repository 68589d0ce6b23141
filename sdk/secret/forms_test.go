package secret

import (
	b64 "encoding/base64"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

var (
	marked  = regexp.MustCompile(`(?s)«.*?»`)
	anyMask = regexp.MustCompile(`\[masked:[a-z0-9-]+\]`)
)

func filled(format string) string { return fill(rand.New(rand.NewPCG(11, 12)), format) }

// sample fills format. It also returns it with a dot in place of each secret, which format has between « and ».
func sample(format string) (text, want string) {
	text = filled(format)
	want = marked.ReplaceAllStringFunc(text, func(secret string) string {
		return "•" + strings.Repeat("\n", strings.Count(secret, "\n"))
	})
	return strings.NewReplacer("«", "", "»", "").Replace(text), want
}

// wantMasked demands that mask replaces just the marked parts of each format.
func wantMasked(t *testing.T, mask func(string) string, formats []string) {
	t.Helper()
	for _, format := range formats {
		text, want := sample(format)
		masked := mask(text)
		if got := anyMask.ReplaceAllString(masked, "•"); got != want {
			t.Errorf("\n got %s\nwant %s", got, want)
		} else if again := mask(masked); again != masked {
			t.Errorf("a mask is masked again: %s", again)
		}
	}
}

func encode(text string) string { return b64.StdEncoding.EncodeToString([]byte(text)) }

const uuid = "{H8}-{H4}-4{H3}-a{H3}-{H12}"

var forms = []string{
	// Signs.
	"API_TOKEN ?= «{A32}»", `$token .= "«{A32}»";`, `API_TOKEN += "«{A32}»"`, "API_TOKEN ::= «{A32}»",
	`token ||= "«{A32}»"`, `$apiKey ??= '«{A32}»';`, `api_key <- "«{A32}»"`, "${API_KEY:-«{A32}»}",
	`process.env.API_KEY || "«{A32}»"`, `if (apiKey === '«{A32}»') {`, `client.setApiKey("«{A32}»");`,
	`SECRET = b"«{A32}»"`, `SECRET = """«{A32}»"""`, "const apiKey =\n  \"«{A40}»\";", "token: >-\n  «{A40}»\n",
	// Names.
	"HEROKU_API_KEY=«" + uuid + "»", `"clientSecret": "«` + uuid + `»"`, "Authorization: Bearer «" + uuid + "»",
	"Authorization: Token «{H40}»", `{"Authorization": "SSWS «{A42}»"}`, "API key: «{A32}»",
	"Unseal Key: «{B44}»",
	"STRIPE_API_KEY_PROD=«{A32}»", "CLIENTSECRET=«{A32}»", "BUNDLE_GEMS__ACME__COM: «{H8}:{H8}»",
	"AZURE_CLIENT_SECRET=«{A3}8Q~{A20}.{A6}~{A6}»", "TELEGRAM_TOKEN=«{D10}:AA{W33}»",
	"client-key-data: «" + encode(filled("-----BEGIN EC PRIVATE KEY-----\n{B64}\n")) + "»",
	// XML, and names that stand in a field of their own.
	`<add key="ApiKey" value="«{A32}»" />`, `<add key="ClearTextPassword" value="«Summer2024»"/>`,
	`<Resource username="shop" password="«{A16}»"/>`, `<string name="maps_api_key">«{A32}»</string>`,
	"<key>API_KEY</key>\n<string>«{A32}»</string>", "<token>\n  «{A32}»\n</token>",
	"<name>db.password</name>\n<value>«Summer2024»</value>", "- name: DB_PASSWORD\n  value: «Summer2024»\n",
	`{"name": "API_TOKEN", "value": "«{A32}»"}, {"name": "COMMIT", "value": "{H40}"}`,
	// Logins.
	"curl -u deploy:«Summer2024» https://api.acme.io", "curl -sSu 'deploy:«{A12}»' localhost",
	"curl --user=deploy:«{A20}» a.io", "curl -X POST \\\n  -u deploy:«{A20}» a.io", "curl -udeploy:«{A20}» a.io",
	"curl -u «{A32}»: https://api.acme.io",
}

var formsLeftAlone = []string{
	"API_TOKEN ?= $(shell cat token)", `$token .= $suffix;`, "request_id: " + uuid, "ClientToken: " + uuid,
	"api_key: 123e4567-e89b-12d3-a456-426614174000", "token: 00000000-0000-0000-0000-000000000000",
	`<add key="Timeout" value="{A32}" />`, `<add key="Password" value="%DB_PASSWORD%" />`,
	`<input name="password" value="">`, `<string name="password">Enter your password</string>`,
	"- name: DB_PASSWORD\n  value: postgres\n", "- name: DB_PASSWORD\n  valueFrom: x\n- name: SHA\n  value: {H40}\n",
	"curl -u $USER:$PASSWORD a.io", "curl -u user:password a.io", "curl -u elastic:Summer2024 localhost:9200",
	"sort -u a:{A20}", `token.New("{A20}")`, "\tPassword   *uint16\n", "| password | varchar255 |",
	"-> Ed25519PrivateKey | Ed448PrivateKey | None", `TOKEN_PATTERN_KEY = "sk-[A-Za-z0-9_-]{32,}"`,
	"arn:aws:secretsmanager:us-east-1:123456789012:secret:prod/db-{A6}", "a.io/build.svg?token={A20}",
	"Authorization: Bearer {A24}...", `"hashed_secret": "{H40}"`, `TOKEN = "env-token-1234567890"`,
	"AQ.Something.Else re_compile_pattern_for_all_the_names API-KEY sha256~short",
	"-----BEGIN PRIVATE KEY-----\n-----END PRIVATE KEY-----\n-----BEGIN CERTIFICATE-----\n{B64}\n",
}

func TestForms(t *testing.T) {
	wantMasked(t, Mask, forms)
	wantMasked(t, Mask, formsLeftAlone)
}

var storeOutputs = []string{
	// vault kv get, read and login.
	`== Secret Path ==
secret/data/shop

======= Metadata =======
Key                Value
---                -----
created_time       2026-03-04T09:30:00.123456Z
custom_metadata    <nil>
destroyed          false
version            12

====== Data ======
Key         Value
---         -----
api_key     «{A32}»
host        db.acme.io
password    «correct horse battery»
port        5432
stripe      «hunter»
username    shop

stripe      hunter
`,
	"Key                Value\r\n---                -----\r\nlease_id           database/creds/app/{A24}\r\n" +
		"lease_duration     1h\r\npassword           «A1a-{A16}»\r\nusername           v-token-app-{A20}\r\n",
	"Key                  Value\n---                  -----\ntoken                «s.{A24}»\n" +
		"token_accessor       {A24}\ntoken_renewable      true\ntoken_policies       [\"root\"]\n",
	`{"lease_duration": 0, "renewable": false, "data": {"data": {"stripe": "«hunter»", "username": "shop"}, ` +
		`"metadata": {"version": 1}}, "password": "label"}`,
	"data:\n  password: «hunter»\n  ttl: 1h\n  url: redis://a:«hunter2»@localhost\nlease_id: \"\"\n",
	"data:\n  data:\n    stripe: «hunter»\n    username: shop\n  metadata:\n    version: 1\npassword: label\n",
	// Rows on their own, as grep leaves them.
	"db_password    «Summer2024»", "api_key\t«{A32}»", "| db_password | «Summer2024» |", "|api_key|«{A32}»|",
	"| Key | Value |\n|---|---|\n| password | «hunter22» |\n| token | the token to use |\n",
	// doppler, infisical, az and psql.
	`┌─────────────┬──────────────────────┬──────┐
│ NAME        │ VALUE                │ NOTE │
├─────────────┼──────────────────────┼──────┤
│ API_KEY     │ «{A20}» │      │
│             │ «{A9}»            │      │
│ DB_PASSWORD │ «hunter»               │ ours │
│ PORT        │ 3000                 │      │
└─────────────┴──────────────────────┴──────┘
`,
	"+-------------+--------+\n| SECRET NAME | SECRET VALUE |\n+-------------+--------+\n| JWT_SECRET  | «hunter» |\n",
	"Name         Value\n-----------  ----------\ndb-password  «hunter»\n",
	" id | email    | api_token\n----+----------+-----------\n" +
		"  1 | a@b.io | «{A32}»\n  2 | c@d.io | «{H32}»\n(2 rows)\n",
	// aws ssm, in its four formats.
	`{"Parameters": [
    {
        "Name": "/shop/stripe",
        "Type": "SecureString",
        "Value": "«open \"sesame\" now»",
        "Version": 1
    },
    {
        "Name": "/shop/colour",
        "Type": "String",
        "Value": "dark blue"
    }]}`,
	"Parameter:\n  Name: /shop/stripe\n  Type: SecureString\n  Value: «hunter»\n  Version: 1\n",
	"PARAMETER\tarn:aws:ssm:eu-west-1:1:parameter/a\ttext\t2026-03-04\t/a\tSecureString\t«hunter»\t1\n",
	"||  Name   |  /shop/stripe  ||\n||  Type   |  SecureString  ||\n||  Value  |  «hunter»        ||\n",
	"||  Name |  Type   |  Value ||\n|+-------+---------+--------+|\n||  /a   |  SecureString |  «hunter» ||\n" +
		"||  /b   |  String |  blue ||\n",
	// aws secretsmanager.
	`{"Name": "prod/db", "SecretString": "«{\"username\":\"shop\",\"password\":\"hunter\"}»", "VersionStages": []}`,
	"Name: prod/db\nSecretString: '«{\"password\": \"hunter\"}»'\n", `"SecretBinary": "«{B23}=»"`,
	"arn:aws:secretsmanager:eu-west-1:1:secret:db-{A6}\t2026-03-04\tdb\t«hunter»\t" + uuid + "\n",
	"|  SecretString |  «hunter»  |\n",
	// az, gcloud, op and terraform.
	`{"id": "https://shop.vault.azure.net/secrets/db/{H32}", "name": "db", "tags": {}, "value": "«hunter»"}`,
	`{"name": "projects/1/secrets/db/versions/1", "payload": {"data": "«` + encode("hunter") + `»"}}`,
	`{"id": "username", "type": "STRING", "value": "shop"}, {"type": "CONCEALED", "label": "pin", "value": "«hunter»"}`,
	`{"db": {"sensitive": true, "type": "string", "value": "«hunter»"}, "ip": {"sensitive": false, "value": "a"}}`,
	// Kubernetes.
	"apiVersion: v1\ndata:\n  stripe: «" + encode("hunter") + "»\n  key.bin: «{B43}=»\n  user: " + encode("admin") +
		"\n  .dockercfg: |\n    «" + encode(`{"auths":{"a.io":{}}}`) + "»\nkind: Secret\nmetadata:\n  uid: {A24}\n",
	"kind: Secret\r\nmetadata:\r\n  name: shop\r\ndata:\r\n  url: \"«" + encode("redis://cache") + "»\"\r\n",
	"items:\n- apiVersion: v1\n  data:\n    a: «" + encode("hunter") + "»\n  kind: Secret\n",
	`{"apiVersion":"v1","data":{"stripe":"«` + encode("hunter") + `»"},"kind":"Secret","uid":"{A24}"}`,
	"kind: Secret\nstringData:\n  password: «hunter»\n  host: db.acme.io\n  token: ${TOKEN}\n",
	`{"password":"«` + encode("Summer2024") + `»"}`,
}

var storeNearMisses = []string{
	"Key             Value\n---             -----\nSeal Type       shamir\nSealed          false\nCluster ID      " + uuid,
	"| Email | Password |\n|---|---|\n| a@demo.io | client123 |\n", "| pass | #16a34a |",
	"NAME     TYPE     DATA   AGE\ndb-{H10}   Opaque   2      5d\n",
	"| Name | Value |\n| --- | --- |\n| `password` | `string` |\n| token | required |\n",
	"apiVersion: v1\ndata:\n  mode: fast\n  level: info\n  commit: {H40}\nkind: ConfigMap\n",
	"apiVersion: v1\nkind: ConfigMap\ndata:\n  logo: {B43}=\n", "page:\n  data:\n    logo: {B43}=\n",
	"apiVersion: v1\nkind: Secret\ndata:\n  password: {{ .Values.password | b64enc }}\n",
	`{Type: "SecureString", Value: password, Overwrite: true}`, "Type: SecureString\nValue: !Ref DBPassword\n",
	`SecretString: JSON.stringify(secret),`, `SecretString: "STRING_VALUE",`, "\tSecretString: aws.String(value),\n",
	`  SecretString: secretValue` + "\n}", `type = "SecureString"` + "\nvalue = var.password",
}

func TestWhatStoresPrint(t *testing.T) {
	wantMasked(t, Mask, storeOutputs)
	wantMasked(t, Mask, storeNearMisses)
}
