package secret

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestMaskReplacesExactlyTheSecret(t *testing.T) {
	const begin, end = "-----BEGIN OPENSSH PRIVATE KEY-----", "-----END OPENSSH PRIVATE KEY-----"
	for kind, formats := range map[string][]string{
		"github-token": {
			"GITHUB_TOKEN=«ghp_{A36}»", `{"log":"token\n«ghp_{A36}»"}`, "?q=key%20«ghp_{A36}»&x=1",
			"Authorization: Bearer «ghp_{A36}»",
			"https://x-access-token:«ghs_{A36}»@github.com/a/b", "https://«ghp_{A36}»@github.com",
			"It is «ghp_{A36}».", "é«ghp_{A36}»é",
			"x \x1b[01;31m\x1b[K«ghp_\x1b[m\x1b[K{A36}»\x1b[0m", "\x1b[38:5:196m«ghp_{A36}»", "\x1b[?25l«ghp_{A36}»",
			"token\x1b[1m«ghp_{A36}»\x1b[",
		},
		"jwt": {"Bearer «eyJ{W20}.eyJ{W40}.{A43}».", "https://a.io/#id_token=«eyJ{W20}.eyJ{W40}.{A43}»&state=1"},
		"url-password": {
			"mongodb+srv://app:" + "«correcthorsebattery»@c0.mongodb.net",
			"mysql://root:" + "«Wint3r@2024»@10.0.0.5/db", "amqp://a:«{A20}»@localhost",
		},
		"secret-value": {
			"export API_KEY='«{A32}»'", `apiKey := "«{A32}»"`, `const apiKey: string = "«{A32}»";`,
			`var token string = "«{A32}»"`,
			`'secret' => '«{A32}»',`, `os.environ["API_TOKEN"] = "«{A32}»"`, `{\"password\":\"«{A20}»\"}`,
			"<password>«{A20}»</password>",
			"https://a.io/v1?api_key=«{H32}»&page=2", "https://a.io/?a=1&token=short&access_token=«{A30}»",
			`-H "X-Api-Key: «{A32}»"`,
			"DB_PASSWORD=«{A6}#!{A8}&7»\r\n", "PGPASSWORD=«{A16}» psql", "mysql --password=«{A16}» app",
			"curl -u 'me:«{A20}»' a.io",
			"//registry.npmjs.org/:_authToken=«{A40}»", "  secret_key_base: «{H128}»", "STRIPE_KEY=«{A32}»",
			".env:3:JWT_SECRET=«{B43}=»",
			`SECRET_KEY = "«django-insecure-{A12}(*{A12})={A20}»"`, "spring.datasource.password=«{A18}»",
			"\ufeffAPI_KEY=«{A32}»",
			"mysql -u root -p«{A14}» app", "docker login -u me -p «{A14}»", "sshpass -p '«{A14}»' ssh a",
			"redis-cli -a «{A14}» ping",
			"aws configure set aws_secret_access_key «{B40}»", "npm config set //a.io/:_authToken «{A32}»",
			"ENV API_KEY «{A32}»",
			"machine a.io login me password «{A14}»", "ALTER USER a PASSWORD '«{A14}»';",
			"define('DB_PASSWORD', '«{A14}»');", "APP_KEY=base64:«{B43}=»",
			"SECRET_KEY=«{A9}(^{A9}#){A9}!{A9}»\n", "SECRET_KEY = '«$v@{A14}({A14}%{A14}»'",
			"  SECRET_KEY: «django-insecure-@{A20}(*{A20}&»",
			"API_KEY\x1b(B\x1b[m=«{A32}»",
			"\x1b[01;31m\x1b[KAPI_KEY\x1b[m\x1b[K=«{A32}»\n",
			"\x1b[34;1m\"api_key\"\x1b[0m\x1b[1;39m: \x1b[0m\x1b[0;32m\"«{A32}»\"\x1b[0m",
			"db_password: «Xk9#mP2$vL7q»\n", "API_KEY=\"«{A32}»\"",
		},
		"private-key": {
			begin + "\r\n«{B70}\r\n{B70}\r\n{B8}=»\r\n" + end,
			begin + "\n«{B70}\n{B70}»\n",
			"«{B70}\n{B70}\n{B9}»\n" + end,
			"key: |\n  " + begin + "\n  «{B70}\n  {B20}»\n  " + end + "\nnext: 1",
			"id:1:" + begin + "\nid:2:«{B70}\nid:3:{B70}»\n",
			"-----BEGIN PGP PRIVATE KEY BLOCK-----\nVersion: 2\n\n«{B64}\n={B4}»\n-----END PGP PRIVATE KEY BLOCK-----",
		},
	} {
		for _, format := range formats {
			text, start, end := unmark(fill(rand.New(rand.NewPCG(3, 4)), format))
			breaks := strings.Repeat("\n", strings.Count(text[start:end], "\n"))
			want := text[:start] + "[masked:" + kind + "]" + breaks + text[end:]
			if got := Mask(text); got != want {
				t.Errorf("%q\n got %q\nwant %q", format, got, want)
			}
			if again := Mask(want); again != want || CountMasks(want) != 1 {
				t.Errorf("%q: the mask is masked again or not recognised: %q", format, again)
			}
		}
	}
}

func TestOrdinaryTextIsLeftAlone(t *testing.T) {
	for _, format := range []string{
		// Placeholders.
		"AKIA" + "IOSFODNN7EXAMPLE", "ghp_" + strings.Repeat("x", 36), "sk-ant-" + "your-api-key-goes-here-please",
		"API_KEY=your_api_key_here_123",
		"API_KEY=${API_KEY}", "token: ${{ secrets.GITHUB_TOKEN }}", "PASSWORD=$(cat /run/secrets/db2_x9)",
		"API_KEY=<paste-key-here>", "password: 'Password123!'",
		"postgres://user:password@db.acme.io", "postgres://postgres:postgres@db.acme.io",
		"postgres://app:hunter22@localhost/app",
		"https://u:${TOKEN}@acme.io", "https://u:%s@acme.io", "https://user:DB_PASSWORD@acme.io",
		"Authorization: Bearer $ACCESS_TOKEN_FOR_STAGING_2",
		// Hashes, ids and public values.
		"commit {H40}", "sha256: {H64}", `"integrity": "sha512-{B86}=="`, "golang.org/x/oauth2 v0.1.0 h1:{B43}=",
		"token_hash = '{H64}'",
		"id: {H8}-{H4}-{H4}-{H4}-{H12}", `"registry-auth-token": "^5.0.2"`, "key: {H40}", "CACHE_KEY={H40}",
		"nextPageToken={A40}",
		"NEXT_PUBLIC_API_KEY={A32}", "STRIPE_KEY=pk_live_{A24}", "public_key = '{B43}='",
		"data:application/json;base64,eyJ{A200}",
		"-----BEGIN CERTIFICATE-----\n{B64}\n-----END CERTIFICATE-----", "https://registry.npmjs.org:443/@types/node",
		"git@github.com:a/b.git",
		"kubectl get secret db-{H10}-x2k4q", "the tests pass {H40}", "mkdir -p {A14}", "mysql -p {A14}",
		"mysql app; cp -p{A14} b",
		"\x1b[31mAPI_KEY\x1b[0m=${API_KEY}", "\x1b[33mcommit {H40}\x1b[m",
		// Code.
		`echo -n "$DB_PASSWORD" | sha256sum`, "echo ${API_TOKEN} | sha512sum",
		"TOKEN=$(get_token)$(SUFFIX_2)", "token=!e&&t.x1(r)%2^n.q9z(a8)*b7;",
		`PASSWORD = "^(?=.*[A-Z])(?=.*[!@#$%&*]).{8,}$"`, `password = "!@#$%^&*()_+-=!@#$%^&*"`,
		"PASSWORD=%USER_NAME%@%DOMAIN%#$SUFFIX_1\n", `TOKEN="$CI_JOB_ID@$CI_SHA1#$PR_ID" make`,
		"TOKEN=$(B64)@$(SHA256)%$(PKG_V2)",
		`auth = "$SMTP_USR%40$SMTP_HOST@$SMTP_PWD2#x9-kqzj.7"`, `token = "%s@%s#%d&ttl=%d&v=2&X=%s&kq=7zj-B.9w"`,
		"secret = (a1*x**2+b1*x+c1)%p&0xFF",
		"token = base64.urlsafe_b64encode(raw)", "password = request.form.password2",
		"cfg.PrivateKey = testRSAPSS2048PrivateKey", "token=e.x1.tk2n.q9z.a8b7",
		`const ACCESS_TOKEN = "oauth2_access_token_v2"`, `secret: "projects/my-app-42/secrets/db"`,
		"PWD=/home/dev/x9k2/q7z1w", "PRIVATE_KEY=./keys/x509_p256.pem",
		`password: "Must be 8 characters long"`, `if pem.startswith("-----BEGIN RSA PRIVATE KEY-----"):`,
		"risk-assessment-for-the-third-quarter-2026",
		"npm_config_registry npm_package_json", "hf_hub_download", "Basic authentication/authorization",
		"docker run -u 1000:1000 app", "[masked:KIND]",
	} {
		text := fill(rand.New(rand.NewPCG(5, 6)), format)
		if found := Find(text); len(found) > 0 || CountMasks(text) > 0 {
			t.Errorf("%q: found %v", text, found)
		}
	}
}

func TestMaskForLogTakesDoubtForASecret(t *testing.T) {
	wantMasked(t, MaskForLog, []string{
		"export DB_PASSWORD=«hunter2»; make", `PASSWORD="«correct horse»" make`, "mysql -p«root» app",
		"docker login -p «letmein» a.io",
		`curl -d "{\"password\":\"«letmein»\"}"`, "curl -u me:«letmein» a.io",
		"psql postgres://app:" + "«letmein»@localhost", "app --password «letmein»",
		"ALTER USER a PASSWORD '«letmein»'", "API_KEY=«{H8}-{H4}-{H4}-{H4}-{H12}»",
		"Authorization: Bearer «{H8}-{H4}-{H4}-{H4}-{H12}»",
		"echo «{A32}» | docker login --password-stdin", "curl -H 'Cookie: session=«{A32}»'", "TOKEN=«ghp_{A36}»",
		"TOKEN=$TOKEN make", `app --password "$PASSWORD"`, "git commit -m 'auth: fix the login'", "echo token > a",
		"git checkout {H40}",
		"ls /tmp/{A32}", "docker run --name mysql -p3306:3306 mysql", "grep -rn password src/components",
		"USE_AUTH=true make", "[ $token == a ]",
	})
}

func FuzzFind(f *testing.F) {
	for _, kind := range Kinds() {
		text, _, _ := unmark(fill(rand.New(rand.NewPCG(7, 8)), formats[kind][0]))
		f.Add(text)
		f.Add("\x1b[1m" + text[:4] + "\x1b[m\x1b[K" + text[4:])
	}
	f.Fuzz(func(t *testing.T, text string) {
		found, done := Find(text), 0
		for _, m := range found {
			if m.Start < done || m.End <= m.Start || m.End > len(text) {
				t.Fatalf("matches are out of order or out of bounds: %v", found)
			}
			done = m.End
		}
		for _, masked := range []string{Mask(text), MaskForLog(text)} {
			if strings.Count(masked, "\n") != strings.Count(text, "\n") || len(found) > 0 && CountMasks(masked) == 0 {
				t.Fatalf("masking lost a line or a mask: %q", masked)
			}
		}
	})
}
