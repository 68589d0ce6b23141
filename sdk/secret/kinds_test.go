package secret

import (
	b64 "encoding/base64"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// formats says how issuers spell each kind, apart from the table under test.
// {A36} stands for 36 random characters; see alphabets. «» enclose the secret where it is not the whole.
var formats = map[string][]string{
	"1password-token":     {"ops_eyJ{B300}", "A3-{U6}-{U6}-{U5}-{U5}-{U5}-{U5}"},
	"adobe-secret":        {"p8e-{A32}"},
	"age-key":             {"AGE-SECRET-KEY-1{U58}"},
	"airtable-token":      {"pat{A14}.{H64}"},
	"alibaba-key":         {"LTAI{A20}"},
	"anthropic-key":       {"sk-ant-api03-{W93}AA"},
	"apify-token":         {"apify_api_{A36}"},
	"artifactory-key":     {"AKCp{A69}", "cmVmdGtu{A56}"},
	"atlassian-token":     {"ATATT3{W177}={U8}"},
	"aws-access-key":      {"AKIA{U16}"},
	"aws-bedrock-key":     {"ABSK{B128}", "bedrock-api-key-{B400}"},
	"azure-client-secret": {"{A3}8Q~«{W20}.{A6}~{A6}»"},
	"azure-key":           {"AccountName=a;AccountKey=«{B86}==»;x=y", "SharedAccessKey=«{B43}=»"},
	"azure-signature":     {"https://a.blob.core.windows.net/b?sp=r&sig=«{A20}%2B{A22}%3D»"},
	"basic-auth":          {"Authorization: Basic «{L16}»"},
	"bearer-token":        {"Authorization: Bearer «{A40}»"},
	"bitbucket-token":     {"ATBB{A32}"},
	"brevo-key":           {"xkeysib-{H64}-{A16}"},
	"buildkite-token":     {"bkua_{H40}"},
	"cerebras-key":        {"csk-{A48}"},
	"circleci-token":      {"CCIPAT_{A22}_{H40}"},
	"clojars-token":       {"CLOJARS_{H60}"},
	"cloudflare-key":      {"v1.0-{H24}-{H146}"},
	"contentful-token":    {"CFPAT-{W43}"},
	"crates-token":        {"cio{A32}"},
	"databricks-token":    {"dapi{H32}"},
	"deno-token":          {"ddp_{A36}"},
	"digitalocean-token":  {"dop_v1_{H64}"},
	"discord-webhook":     {"https://discord.com/api/webhooks/«{D19}/{W68}»"},
	"docker-token":        {"dckr_pat_{W27}"},
	"doppler-token":       {"dp.pt.{A43}", "dp.st.prd.{A43}"},
	"duffel-token":        {"duffel_live_{W43}"},
	"dynatrace-token":     {"dt0c01.{U24}.{U64}"},
	"easypost-key":        {"EZAK{A54}"},
	"elastic-key":         {"essu_{W100}"},
	"facebook-token":      {"EAA{A180}", "{D16}|«{W27}»"},
	"figma-token":         {"figd_{W40}"},
	"flutterwave-key":     {"FLWSECK-{H32}-X"},
	"fly-token":           {"fm2_{B200}"},
	"frameio-token":       {"fio-u-{W64}"},
	"github-token":        {"ghp_{A36}", "ghs_{A36}", "github_pat_{A22}_{A59}"},
	"gitlab-token":        {"glpat-{W20}", "glptt-{H40}", "GR1348941{W20}", "glrt-t1_{W30}.{A9}"},
	"google-api-key":      {"AIza{W35}", "AQ.Ab8RN6{W44}"},
	"google-oauth-secret": {"GOCSPX-{W28}"},
	"google-oauth-token":  {"ya29.{W160}", "1//0{W99}"},
	"grafana-token":       {"glsa_{A32}_{H8}", "glc_{B120}"},
	"groq-key":            {"gsk_{A52}"},
	"heroku-key":          {"HRKU-{W60}"},
	"hubspot-token":       {"pat-na1-{H8}-{H4}-{H4}-{H4}-{H12}"},
	"huggingface-token":   {"hf_{A34}"},
	"jwt":                 {"eyJ{W33}.eyJ{W70}.{W43}"},
	"langsmith-key":       {"lsv2_pt_{H32}_{H10}"},
	"linear-key":          {"lin_api_{A40}"},
	"mailgun-key":         {"key-{H32}"},
	"mongodb-secret":      {"mdb_sa_sk_{W40}"},
	"neon-key":            {"npg_{A12}"},
	"netlify-token":       {"nfp_{A36}"},
	"new-relic-key":       {"NRAK-{U27}"},
	"notion-token":        {"ntn_{D11}{A35}"},
	"npm-token":           {"npm_{A36}"},
	"nuget-key":           {"oy2{H43}"},
	"nvidia-key":          {"nvapi-{W64}"},
	"octopus-key":         {"API-{U26}"},
	"openai-key":          {"sk-{A48}", "sk-proj-{W156}"},
	"openrouter-key":      {"sk-or-v1-{H64}"},
	"openshift-token":     {"sha256~{W43}"},
	"paddle-key":          {"pdl_live_apikey_{H26}_{A22}_{A3}"},
	"perplexity-key":      {"pplx-{A48}"},
	"pinecone-key":        {"pcsk_{A6}_{A63}"},
	"planetscale-token":   {"pscale_tkn_{W43}"},
	"posthog-key":         {"phx_{A47}"},
	"postman-key":         {"PMAK-{H24}-{H34}"},
	"prefect-key":         {"pnu_{A36}"},
	"private-key": {
		"-----BEGIN PRIVATE KEY-----\n«{B64}\n{B64}\n{B22}==»\n-----END PRIVATE KEY-----",
		`-----BEGIN RSA PRIVATE KEY-----\n«{B64}\n{B12}»\n-----END RSA PRIVATE KEY-----\n`,
	},
	"pulumi-token":    {"pul-{H40}"},
	"pypi-token":      {"pypi-AgEIcHlwaS5vcmc{W150}"},
	"readme-key":      {"rdme_{H70}"},
	"render-key":      {"rnd_{A28}"},
	"replicate-token": {"r8_{A37}"},
	"resend-key":      {"re_{A8}_{A24}"},
	"rubygems-key":    {"rubygems_{H48}"},
	"runpod-key":      {"rpa_{U40}{A6}"},
	"secret-value": {
		"aws_secret_access_key = «{B40}»",
		"DD_API_KEY=«{H32}»",
		`"clientSecret": "«{W32}»"`,
		"password: «{A16}»",
		"--token «{A24}»",
	},
	"sendgrid-key":          {"SG.{W22}.{W43}"},
	"sentry-token":          {"sntrys_{B120}_{B43}", "sntryu_{H64}"},
	"shippo-token":          {"shippo_live_{H40}"},
	"shopify-token":         {"shpat_{H32}"},
	"slack-token":           {"xoxb-{D12}-{D13}-{A24}"},
	"slack-webhook":         {"https://hooks.slack.com/services/«T{U10}/B{U10}/{A24}»"},
	"socket-token":          {"sktsec_{W44}_api"},
	"sonar-token":           {"squ_{H40}"},
	"sourcegraph-token":     {"sgp_{H16}_{H40}"},
	"square-token":          {"sq0atp-{W22}", "sq0csp-{W43}"},
	"stripe-key":            {"sk_live_{A24}", "rk_live_{A99}"},
	"stripe-webhook-secret": {"whsec_{A32}"},
	"supabase-key":          {"sbp_{H40}", "sb_secret_{W31}"},
	"tailscale-key":         {"tskey-auth-{A12}-{A32}"},
	"tavily-key":            {"tvly-dev-{A32}"},
	"teams-webhook": {
		"https://acme.webhook.office.com/webhookb2/«{H36}@{H36}/IncomingWebhook/{H32}/{H36}»",
	},
	"telegram-token":  {"{D10}:«AA{W33}»"},
	"terraform-token": {"{A14}.«atlasv1.{A67}»"},
	"together-key":    {"tgp_v1_{W43}"},
	"twilio-key":      {"SK{H32}"},
	"url-password":    {"postgres://app:«{A14}»@db.acme.io/app", "redis://:«{H32}»@cache:6379"},
	"vault-token":     {"hvs.{W90}"},
	"vercel-token":    {"vca_{A56}"},
	"wandb-key":       {"wandb_v1_{A27}_{A49}"},
	"xai-key":         {"xai-{A80}"},
}

const letters62 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

var alphabets = map[byte]string{
	'A': letters62, 'B': letters62 + "+/", 'W': letters62 + "-_", 'L': letters62, // L is a login in base64
	'D': "0123456789", 'H': "0123456789abcdef", 'U': letters62[:26] + "234567",
	'J': "abcdefghijklmnopqrstuvwxyz0123456789!@#$%^&*(-_=+)", // Django's
	'P': letters62 + "!@#$%^&*()-_=+[]{}<>;:,.?",              // a password manager's
}

// fill replaces each {A36} of format with random characters.
func fill(random *rand.Rand, format string) string {
	before, rest, ok := strings.Cut(format, "{")
	spec, after, _ := strings.Cut(rest, "}")
	if !ok {
		return format
	}
	n, err := strconv.Atoi(spec[min(1, len(spec)):])
	if err != nil || alphabets[spec[0]] == "" {
		return before + "{" + fill(random, rest)
	}
	value := make([]byte, n)
	for i := range value {
		value[i] = alphabets[spec[0]][random.IntN(len(alphabets[spec[0]]))]
	}
	if spec[0] == 'L' {
		value = b64.StdEncoding.AppendEncode(nil, append([]byte("deploy:"), value...))
	}
	return before + string(value) + fill(random, after)
}

// unmark removes «» from text and returns where they were.
func unmark(text string) (plain string, start, end int) {
	before, rest, _ := strings.Cut(text, "«")
	inside, after, _ := strings.Cut(rest, "»")
	return before + inside + after, len(before), len(before) + len(inside)
}

// TestEveryKindIsFound counts a secret as found only when its kind and both its ends are right.
func TestEveryKindIsFound(t *testing.T) {
	const samples = 300
	surroundings := []string{"%s", "see %s for more", "x\r\n%s\r\ny", "run '%s'", "\x1b[32m%s\x1b[0m", "f(%s, 1)"}
	for _, kind := range Kinds() {
		if len(formats[kind]) == 0 {
			t.Fatalf("%s has no format to test", kind)
		}
		random, found := rand.New(rand.NewPCG(1, 2)), 0
		for i := range samples {
			sample := fill(random, formats[kind][i%len(formats[kind])])
			if !strings.Contains(sample, "«") {
				sample = "«" + sample + "»"
			}
			text, start, end := unmark(fmt.Sprintf(surroundings[random.IntN(len(surroundings))], sample))
			if slices.Equal(Find(text), []Match{{Kind: kind, Start: start, End: end}}) {
				found++
			}
		}
		// A value with no prefix is missed when chance spells it like words.
		if found < samples*96/100 {
			t.Errorf("%s: found %d of %d", kind, found, samples)
		}
	}
}

func TestKeysWithSignsAreMaskedWhole(t *testing.T) {
	const samples = 2000
	for format, leastPerMille := range map[string]int{
		"SECRET_KEY=«{J50}»\n":                    1000,
		"DJANGO_SECRET_KEY=«{J50}»\r\nDEBUG=1":    1000,
		"SECRET_KEY=«django-insecure-{J50}»":      1000,
		"  secret_key: «{J50}» # keep\n":          1000,
		"SECRET_KEY = '«django-insecure-{J50}»'":  1000,
		"DB_PASSWORD=«{P24}»\n":                   900,
		`{"password": "«{P32}»", "user": "shop"}`: 950,
	} {
		random, whole := rand.New(rand.NewPCG(9, 10)), 0
		for range samples {
			text, start, end := unmark(fill(random, format))
			if slices.Equal(Find(text), []Match{{Kind: kindAssigned, Start: start, End: end}}) {
				whole++
			}
		}
		if whole*1000 < samples*leastPerMille {
			t.Errorf("%q: %d of %d", format, whole, samples)
		}
	}
}
