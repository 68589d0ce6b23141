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
	"1password-token":       {"ops_eyJ{B300}"},
	"age-key":               {"AGE-SECRET-KEY-1{U58}"},
	"alibaba-key":           {"LTAI{A20}"},
	"anthropic-key":         {"sk-ant-api03-{W93}AA"},
	"artifactory-key":       {"AKCp{A69}"},
	"atlassian-token":       {"ATATT3{W177}={U8}"},
	"aws-access-key":        {"AKIA{U16}"},
	"aws-bedrock-key":       {"ABSK{B128}"},
	"azure-key":             {"AccountName=a;AccountKey=«{B86}==»;x=y", "SharedAccessKey=«{B43}=»"},
	"basic-auth":            {"Authorization: Basic «{L16}»"},
	"bearer-token":          {"Authorization: Bearer «{A40}»"},
	"brevo-key":             {"xkeysib-{H64}-{A16}"},
	"buildkite-token":       {"bkua_{H40}"},
	"circleci-token":        {"CCIPAT_{A22}_{H40}"},
	"crates-token":          {"cio{A32}"},
	"databricks-token":      {"dapi{H32}"},
	"digitalocean-token":    {"dop_v1_{H64}"},
	"discord-webhook":       {"https://discord.com/api/webhooks/«{D19}/{W68}»"},
	"docker-token":          {"dckr_pat_{W27}"},
	"doppler-token":         {"dp.pt.{A43}", "dp.st.prd.{A43}"},
	"dynatrace-token":       {"dt0c01.{U24}.{U64}"},
	"figma-token":           {"figd_{W40}"},
	"fly-token":             {"fm2_{B200}"},
	"github-token":          {"ghp_{A36}", "ghs_{A36}", "github_pat_{A22}_{A59}"},
	"gitlab-token":          {"glpat-{W20}", "glptt-{H40}"},
	"google-api-key":        {"AIza{W35}"},
	"google-oauth-secret":   {"GOCSPX-{W28}"},
	"google-oauth-token":    {"ya29.{W160}"},
	"grafana-token":         {"glsa_{A32}_{H8}", "glc_{B120}"},
	"groq-key":              {"gsk_{A52}"},
	"heroku-key":            {"HRKU-{W60}"},
	"huggingface-token":     {"hf_{A34}"},
	"jwt":                   {"eyJ{W33}.eyJ{W70}.{W43}"},
	"linear-key":            {"lin_api_{A40}"},
	"mailgun-key":           {"key-{H32}"},
	"netlify-token":         {"nfp_{A36}"},
	"new-relic-key":         {"NRAK-{U27}"},
	"notion-token":          {"ntn_{D11}{A35}"},
	"npm-token":             {"npm_{A36}"},
	"openai-key":            {"sk-{A48}", "sk-proj-{W156}"},
	"openrouter-key":        {"sk-or-v1-{H64}"},
	"perplexity-key":        {"pplx-{A48}"},
	"planetscale-token":     {"pscale_tkn_{W43}"},
	"postman-key":           {"PMAK-{H24}-{H34}"},
	"private-key":           {"-----BEGIN PRIVATE KEY-----\n«{B64}\n{B64}\n{B22}==»\n-----END PRIVATE KEY-----", `-----BEGIN RSA PRIVATE KEY-----\n«{B64}\n{B12}»\n-----END RSA PRIVATE KEY-----\n`},
	"pulumi-token":          {"pul-{H40}"},
	"pypi-token":            {"pypi-AgEIcHlwaS5vcmc{W150}"},
	"replicate-token":       {"r8_{A37}"},
	"rubygems-key":          {"rubygems_{H48}"},
	"secret-value":          {"aws_secret_access_key = «{B40}»", "DD_API_KEY=«{H32}»", `"clientSecret": "«{W32}»"`, "password: «{A16}»", "--token «{A24}»"},
	"sendgrid-key":          {"SG.{W22}.{W43}"},
	"sentry-token":          {"sntrys_{B120}_{B43}", "sntryu_{H64}"},
	"shopify-token":         {"shpat_{H32}"},
	"slack-token":           {"xoxb-{D12}-{D13}-{A24}"},
	"slack-webhook":         {"https://hooks.slack.com/services/«T{U10}/B{U10}/{A24}»"},
	"socket-token":          {"sktsec_{W44}_api"},
	"square-token":          {"sq0atp-{W22}", "sq0csp-{W43}"},
	"stripe-key":            {"sk_live_{A24}", "rk_live_{A99}"},
	"stripe-webhook-secret": {"whsec_{A32}"},
	"supabase-key":          {"sbp_{H40}", "sb_secret_{W31}"},
	"tailscale-key":         {"tskey-auth-{A12}-{A32}"},
	"telegram-token":        {"{D10}«:AA{W33}»"},
	"terraform-token":       {"{A14}.«atlasv1.{A67}»"},
	"twilio-key":            {"SK{H32}"},
	"url-password":          {"postgres://app:«{A14}»@db.acme.io/app", "redis://:«{H32}»@cache:6379"},
	"vault-token":           {"hvs.{W90}"},
	"xai-key":               {"xai-{A80}"},
}

const letters62 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

var alphabets = map[byte]string{
	'A': letters62, 'B': letters62 + "+/", 'W': letters62 + "-_", 'L': letters62, // L is a login in base64
	'D': "0123456789", 'H': "0123456789abcdef", 'U': letters62[:26] + "234567",
}

// fill replaces each {A36} of format with random characters.
func fill(random *rand.Rand, format string) string {
	before, rest, ok := strings.Cut(format, "{")
	spec, after, _ := strings.Cut(rest, "}")
	if !ok {
		return format
	}
	n, err := strconv.Atoi(spec[min(1, len(spec)):])
	if err != nil {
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

// TestRecall counts a secret as found only when its kind and both its ends are right.
// Run it with -v for the figures.
func TestRecall(t *testing.T) {
	const samples = 1000
	surroundings := []string{"%s", "see %s for more", "x\r\n%s\r\ny", "run '%s'", "\x1b[32m%s\x1b[0m", "f(%s, 1)"}
	total := 0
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
			if slices.Equal(Find(text), []Match{{kind, start, end}}) {
				found++
			}
		}
		// A value with no prefix is missed when chance spells it like words.
		if total += found; found < samples*97/100 {
			t.Errorf("%s: found %d of %d", kind, found, samples)
		} else if found < samples {
			t.Logf("%s: found %d of %d", kind, found, samples)
		}
	}
	t.Logf("found %d of %d, in %d kinds", total, samples*len(formats), len(Kinds()))
}
