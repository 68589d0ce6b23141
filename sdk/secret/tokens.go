package secret

import (
	"strings"
	"sync"
)

// A token is a credential that announces itself: a fixed prefix, then a body
// of min to max characters of one alphabet.
type token struct {
	kind     string
	prefix   string
	body     alphabet
	min, max int
	check    func(body string) bool // for a prefix that ordinary text has too; may be nil
}

// A prefix that ends in a space, "/" or "=" is a label before the secret and
// stays readable. Of two prefixes that both fit, the earlier row wins.
var tokens = []token{
	{"1password-token", "ops_eyJ", base64 | base64URL, 100, 2000, nil},
	{"age-key", "AGE-SECRET-KEY-1", upper | digit, 58, 58, nil},
	{"alibaba-key", "LTAI", alnum, 20, 20, nil},
	{"anthropic-key", "sk-ant-", base64URL, 24, 200, nil},
	{"artifactory-key", "AKCp", alnum, 69, 69, nil},
	{"atlassian-token", "ATATT3", base64URL | padding, 100, 300, nil},
	{"aws-access-key", "AKIA", upper | digit, 16, 16, nil},
	{"aws-access-key", "ASIA", upper | digit, 16, 16, looksRandom},
	{"aws-bedrock-key", "ABSK", base64, 100, 300, nil},
	{"azure-key", "AccountKey=", base64, 86, 88, nil},
	{"azure-key", "SharedAccessKey=", base64, 43, 44, nil},
	{"basic-auth", "Basic ", base64, 16, 500, isLogin},
	{"bearer-token", "Bearer ", base64 | base64URL | dot, 20, 4000, isOpaqueToken},
	{"brevo-key", "xkeysib-", alnum | dash, 81, 81, nil},
	{"buildkite-token", "bkua_", alnum, 40, 60, nil},
	{"circleci-token", "CCIPAT_", word, 50, 80, nil},
	{"crates-token", "cio", alnum, 32, 32, looksRandom},
	{"databricks-token", "dapi", hex, 32, 32, nil},
	{"digitalocean-token", "dop_v1_", hex, 64, 64, nil},
	{"digitalocean-token", "doo_v1_", hex, 64, 64, nil},
	{"digitalocean-token", "dor_v1_", hex, 64, 64, nil},
	{"discord-webhook", "discord.com/api/webhooks/", base64URL | slash, 70, 120, nil},
	{"docker-token", "dckr_pat_", base64URL, 27, 40, nil},
	{"doppler-token", "dp.pt.", alnum, 40, 44, nil},
	{"doppler-token", "dp.st.", base64URL | dot, 40, 80, nil},
	{"dynatrace-token", "dt0c01.", alnum | dot, 89, 89, nil},
	{"figma-token", "figd_", base64URL, 40, 60, nil},
	{"fly-token", "fm2_", base64, 100, 2000, nil},
	{"fly-token", "fo1_", base64URL, 43, 43, nil},
	{"github-token", "ghp_", alnum, 30, 255, nil},
	{"github-token", "gho_", alnum, 30, 255, nil},
	{"github-token", "ghu_", alnum, 30, 255, nil},
	{"github-token", "ghs_", alnum, 30, 255, nil},
	{"github-token", "ghr_", alnum, 30, 255, nil},
	{"github-token", "github_pat_", word, 50, 255, nil},
	{"gitlab-token", "glpat-", base64URL | dot, 20, 300, nil},
	{"gitlab-token", "glrt-", base64URL | dot, 20, 300, nil},
	{"gitlab-token", "gldt-", base64URL, 20, 60, nil},
	{"gitlab-token", "glptt-", hex, 40, 40, nil},
	{"gitlab-token", "gloas-", base64URL, 20, 80, nil},
	{"gitlab-token", "glagent-", base64URL, 20, 80, nil},
	{"gitlab-token", "glcbt-", base64URL, 20, 80, nil},
	{"gitlab-token", "glsoat-", base64URL, 20, 80, nil},
	{"google-api-key", "AIza", base64URL, 35, 35, nil},
	{"google-oauth-secret", "GOCSPX-", base64URL, 28, 28, nil},
	{"google-oauth-token", "ya29.", base64URL | dot, 40, 2000, nil},
	{"grafana-token", "glsa_", word, 41, 41, nil},
	{"grafana-token", "glc_", base64, 32, 400, looksRandom},
	{"groq-key", "gsk_", alnum, 48, 56, nil},
	{"heroku-key", "HRKU-", base64URL, 36, 70, nil},
	{"huggingface-token", "hf_", alnum, 34, 40, nil},
	{"jwt", "eyJ", base64URL | dot, 40, 16000, isSignedJWT},
	{"linear-key", "lin_api_", alnum, 40, 40, nil},
	{"mailgun-key", "key-", hex, 32, 32, nil},
	{"netlify-token", "nfp_", alnum, 36, 40, nil},
	{"new-relic-key", "NRAK-", upper | digit, 27, 27, nil},
	{"notion-token", "ntn_", alnum, 40, 50, nil},
	{"npm-token", "npm_", alnum, 36, 36, nil},
	{"openrouter-key", "sk-or-v1-", hex, 64, 64, nil},
	{"openai-key", "sk-proj-", base64URL, 24, 250, nil},
	{"openai-key", "sk-svcacct-", base64URL, 24, 250, nil},
	{"openai-key", "sk-admin-", base64URL, 24, 250, nil},
	{"openai-key", "sk-", alnum, 32, 64, nil},
	{"perplexity-key", "pplx-", alnum, 48, 48, nil},
	{"planetscale-token", "pscale_tkn_", base64URL, 32, 64, nil},
	{"planetscale-token", "pscale_pw_", base64URL, 32, 64, nil},
	{"planetscale-token", "pscale_oauth_", base64URL, 32, 64, nil},
	{"postman-key", "PMAK-", hex | dash, 59, 59, nil},
	{"pulumi-token", "pul-", hex, 40, 40, nil},
	{"pypi-token", "pypi-AgE", base64URL, 50, 1000, nil},
	{"replicate-token", "r8_", alnum, 37, 37, nil},
	{"rubygems-key", "rubygems_", hex, 48, 48, nil},
	{"sendgrid-key", "SG.", base64URL | dot, 66, 66, looksRandom},
	{"sentry-token", "sntrys_", base64 | underscore, 60, 400, nil},
	{"sentry-token", "sntryu_", hex, 64, 64, nil},
	{"shopify-token", "shpat_", hex, 32, 32, nil},
	{"shopify-token", "shpca_", hex, 32, 32, nil},
	{"shopify-token", "shpss_", hex, 32, 32, nil},
	{"shopify-token", "shppa_", hex, 32, 32, nil},
	{"slack-token", "xoxb-", alnum | dash, 24, 200, nil},
	{"slack-token", "xoxp-", alnum | dash, 24, 200, nil},
	{"slack-token", "xoxa-", alnum | dash, 24, 200, nil},
	{"slack-token", "xoxe-", alnum | dash, 24, 200, nil},
	{"slack-token", "xapp-", alnum | dash, 24, 200, nil},
	{"slack-token", "xoxr-", alnum | dash, 24, 200, nil},
	{"slack-token", "xoxs-", alnum | dash, 24, 200, nil},
	{"slack-webhook", "hooks.slack.com/services/", alnum | slash, 40, 60, nil},
	{"slack-webhook", "hooks.slack.com/workflows/", alnum | slash, 40, 100, nil},
	{"slack-webhook", "hooks.slack.com/triggers/", alnum | slash, 40, 100, nil},
	{"socket-token", "sktsec_", base64URL, 30, 100, nil},
	{"square-token", "sq0atp-", base64URL, 22, 22, nil},
	{"square-token", "sq0csp-", base64URL, 43, 43, nil},
	{"stripe-key", "sk_live_", alnum, 20, 250, nil},
	{"stripe-key", "sk_test_", alnum, 20, 250, nil},
	{"stripe-key", "rk_live_", alnum, 20, 250, nil},
	{"stripe-key", "rk_test_", alnum, 20, 250, nil},
	{"stripe-webhook-secret", "whsec_", base64, 32, 100, nil},
	{"supabase-key", "sbp_", hex, 40, 40, nil},
	{"supabase-key", "sb_secret_", base64URL, 30, 50, nil},
	{"tailscale-key", "tskey-", alnum | dash, 30, 100, nil},
	{"telegram-token", ":AA", base64URL, 33, 33, looksRandom},
	{"terraform-token", "atlasv1.", base64URL, 60, 70, nil},
	{"twilio-key", "SK", hex, 32, 32, nil},
	{"vault-token", "hvs.", base64URL, 24, 300, looksRandom},
	{"vault-token", "hvb.", base64URL, 100, 300, nil},
	{"xai-key", "xai-", alnum, 80, 80, nil},
}

// tokenIndex lists the tokens by their first byte. It is built on first use.
func tokenIndex() *[256][]*token {
	indexOnce.Do(func() {
		for i := range tokens {
			first := tokens[i].prefix[0]
			index[first] = append(index[first], &tokens[i])
		}
	})
	return &index
}

var (
	index     [256][]*token
	indexOnce sync.Once
)

// token matches a row of the table at the scanner's position.
func (s *scanner) token() (Match, bool) {
	for _, t := range s.tokens[s.text[s.pos]] {
		if !s.at(t.prefix) {
			continue
		}
		start := s.pos + len(t.prefix)
		run := t.body.prefixOf(head(s.text[start:], t.max+2))
		body := strings.TrimRight(run, ".") // a full stop ends the sentence, not the token
		end := start + len(body)
		isLabel := strings.ContainsAny(t.prefix[len(t.prefix)-1:], " /=")
		switch {
		case len(body) < t.min:
			continue
		case !t.fits(body) && (!s.wary || t.kind != "bearer-token") || end < len(s.text) && alnum.has(s.text[end]):
			if !isLabel {
				s.pos = end - 1 // do not read a long run again from each of its dashes
			}
			return Match{}, false
		case isLabel && startsWithToken(body):
			return Match{}, false
		case isLabel:
			return Match{t.kind, start, end}, true
		}
		return Match{t.kind, s.pos, end}, true
	}
	return Match{}, false
}

func (t *token) fits(body string) bool {
	return len(body) <= t.max && !isPlaceholder(body) && (t.check == nil || t.check(body))
}

// startsWithToken reports whether a row of the table will claim the start of
// value. Such a row names the kind better than the value's surroundings can.
func startsWithToken(value string) bool {
	s := scanner{text: value, tokens: tokenIndex()}
	_, ok := s.token()
	return ok
}
