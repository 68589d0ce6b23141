package secret

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestValues(t *testing.T) {
	for _, test := range []struct {
		file, format string
		names        []string
	}{
		{".env", `# The password is in the vault. Note: token: ask a colleague
API_URL=http://localhost:3000
PORT=3000
NODE_ENV=production
DB_PASSWORD=«Summer2024»
export SMTP_PASS="«correct horse battery»" # for mail
REDIS_PASSWORD = '«sunshine»'
ADMIN_PIN=«482913»
JWT_SECRET=«$uper#5ecret» # a comment
# OLD_API_KEY=«{A32}»
DATABASE_URL=postgres://shop:«hunter2»@localhost/shop
STRIPE=«{A30}»
MAILER=«Winter2025!»
ROOT_PASSWORD=«Secret2024!»
ALERT_WEBHOOK_URL=«https://chat.acme.io/hook/{A24}»
CONNECTION="Server=db;User=shop;Password=«Autumn23»;"
AWS_REGION=eu-west-1
GIT_SHA={H40}
CLIENT_ID={A24}
NEXT_PUBLIC_API_KEY={A32}
`, []string{"DB_PASSWORD", "SMTP_PASS", "REDIS_PASSWORD", "ADMIN_PIN", "JWT_SECRET", "OLD_API_KEY", "DATABASE_URL",
			"STRIPE", "MAILER", "ROOT_PASSWORD", "ALERT_WEBHOOK_URL", "Password"}},
		{".env.development", `API_URL=http://localhost:3000
DB_PASSWORD=postgres
REDIS_PASSWORD=
MYSQL_ROOT_PASSWORD=password123
POSTGRES_USER=shop
POSTGRES_PASSWORD=shop
DATABASE_URL=postgres://shop:shop@db:5432/shop
JWT_SECRET=dev-secret-change-me
AUTH_SECRET=generate-with-openssl-rand-hex-32
API_KEY=your_api_key_here
TOKEN=${GITHUB_TOKEN}
SESSION_SECRET=<generate one>
STRIPE_KEY=op://shop/stripe/key
PRIVATE_KEY=./keys/dev.pem
GOOGLE_APPLICATION_CREDENTIALS=/etc/shop/google.json
TOKEN_TTL=3600
USE_AUTH=true
AUTH=ldap
SORT_KEY=name
MAIL_PASSWORD=null
APP_NAME="Shop 2024"
JAVA_OPTS=-Xmx512m
TZ=Europe/Paris
`, nil},
		{"credentials",
			"[default]\naws_access_key_id = «AKIA{U16}»\naws_secret_access_key = «{B40}»\nregion = us-east-1\n",
			[]string{"aws_access_key_id", "aws_secret_access_key"}},
		{".npmrc", "registry=https://npm.acme.io/\n//npm.acme.io/:_authToken=«hunter2»\n//b.io/:_authToken=${NPM_TOKEN}\n",
			[]string{"_authToken"}},
		{".netrc", "machine a.io login me password «hunter2»\nmachine b.io\n  login me\n  password «sunshine»\n",
			[]string{"password", "password"}},
		{"/home/me/.pgpass", "# host:port:db:user:password\ndb.acme.io:5432:*:shop:«hunter2»\nlocalhost:*:*:shop:shop\n",
			[]string{".pgpass"}},
		{".git-credentials", "https://me:«hunter2»@git.acme.io\n", []string{".git-credentials"}},
		{"secrets.json", `{"db": {"host": "db1", "password": "«hunter2»", "port": 5432}, "auth": {"token":"«a b c d»"}}`,
			[]string{"password", "token"}},
		{"secrets.yaml", "db:\n  password: «hunter2» # ours\n  user: shop\nsecret:\n  token: '«sunshine»'\nkey: &key\n",
			[]string{"password", "token"}},
		{"secrets.toml", "[db]\npassword = \"«hunter2»\"\nname = \"shop\"\n", []string{"password"}},
		{"settings.xml", "<server><id>a</id><password>«hunter2»</password></server>", []string{"password"}},
		{"config/master.key", "«{H32}»\n", []string{"master.key"}},
		{"id_ed25519", "-----BEGIN OPENSSH PRIVATE KEY-----\n«{B70}»\n«{B70}»\n-----END OPENSSH PRIVATE KEY-----\n",
			[]string{"id_ed25519", "id_ed25519"}},
		{"service.json", `{"private_key": "-----BEGIN PRIVATE KEY-----\n«{B64}»\n«{B64}»\n-----END PRIVATE KEY-----\n"}`,
			[]string{"private_key", "private_key"}},
		{".env", "", nil},
	} {
		text, _ := sample(test.format)
		var want []Value
		for i, secret := range marked.FindAllString(filled(test.format), -1) {
			want = append(want, Value{test.names[i], strings.Trim(secret, "«»")})
		}
		for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")} {
			if got := Values(test.file, saved); !slices.Equal(got, want) {
				t.Errorf("%s:\n got %s\nwant %s", test.file, spelled(got), spelled(want))
			}
		}
	}
}

func spelled(values []Value) (pairs []string) {
	for _, v := range values {
		pairs = append(pairs, v.Name+"="+v.Text)
	}
	return pairs
}

func TestAValueComesInBothSpellings(t *testing.T) {
	for text, want := range map[string][]string{
		`PASSWORD="a\"b\\c-42"`:             {`PASSWORD=a\"b\\c-42`, `PASSWORD=a"b\c-42`},
		"password: " + encode("Summer2024"): {"password=" + encode("Summer2024"), "password=Summer2024"},
	} {
		if got := spelled(Values("secrets", text)); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestPrintingAValueShowsOnlyItsName(t *testing.T) {
	if got := fmt.Sprintf("%v %+v", Value{"A", "hunter2"}, []Value{{"B", "hunter2"}}); got != "A [B]" {
		t.Errorf("got %s", got)
	}
}

var knownValues = []Value{
	{"DB_PASSWORD", "Summer2024"}, {"LONGER", "Summer2024-and-more"}, {"PHRASE", "correct horse battery"},
	{"WORD", "sunshine"}, {"PIN", "4829"}, {"STRIPE_KEY", "live_key_" + "Zq8vK2mXw7Lp4Tn9"}, {"EMPTY", " "},
}

var knownTexts = []string{
	"«Summer2024»", "connecting with «Summer2024».", "x«Summer2024»y«Summer2024»",
	"«Summer2024-and-more» «Summer2024»-and",
	"said «correct horse battery» twice", "«Sum\x1b[31mmer\x1b[0m2024»", "\x00\xff«Summer2024»\x00",
	"REDIS_PASSWORD=«sunshine»\n", "redis://:«sunshine»@cache", "password: «4829»",
	"starts with «live_key_Zq8»", "starts with «Summer20»…",
	"Summer2 Summer2025 summer2024 correct horse", "a ray of sunshine on port 4829", "password=sunshines", "live_key_",
}

func TestAKnownValueIsMaskedWhereverItAppears(t *testing.T) {
	masker := NewMasker(knownValues)
	wantMasked(t, masker.Mask, knownTexts)
	wantMasked(t, masker.MaskForLog, []string{"echo «Summer2024»; mysql -p«letmein»"})
}

func TestAMatchNamesTheKnownValue(t *testing.T) {
	token, _ := sample("ghp_{A36}")
	got := NewMasker([]Value{{"GH_TOKEN", token}, {"DB_PASSWORD", "Summer2024"}}).Find("Summer2024 " + token)
	want := []Match{{kindAssigned, 0, 10, "DB_PASSWORD"}, {"github-token", 11, 51, "GH_TOKEN"}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzValues(f *testing.F) {
	for _, format := range slices.Concat(forms, storeOutputs) {
		text, _ := sample(format)
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		values := Values(".env", text)
		masker := NewMasker(values)
		for _, v := range values {
			secret := strings.TrimSpace(v.Text)
			isMaskable := !isCommon(secret) && len(secret) <= maxValue && !strings.Contains(secret, colourStart)
			if v.Name == "" || (isMaskable && len(masker.Find(secret)) == 0) {
				t.Errorf("%q has no name or is not found", v.Text)
			}
		}
	})
}
