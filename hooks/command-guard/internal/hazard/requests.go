package hazard

import (
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// httpClients fetch a URL, or send a request to one.
var httpClients = list{"curl", "wget", "http", "https", "xh"}

var httpFlags = shell.Program{Valued: list{"-A", "--user-agent", "-b", "--cookie", "-d", "--data", "--data-binary",
	"--data-raw", "-e", "--referer", "-H", "--header", "--json", "-m", "--max-time", "--method", "-o", "--output", "-u",
	"--user", "--url", "-w", "--write-out", "-X", "--request"}}

// An endpoint is a part of a service's API at which a request destroys something.
type endpoint struct {
	method string
	// hosts and paths are patterns for [path.Match]. gh api and glab api have their own name as the host.
	hosts, paths list
	// body lists texts of which the request must hold one, where the address alone does not tell.
	body list
	// narrowedBy are the texts with which a URL picks only some rows.
	narrowedBy list
	harm       *Harm
}

var github = list{"api.github.com", "gh"}

var platformEndpoints = []endpoint{
	{method: "DELETE", hosts: github, paths: list{"repos/*/*", "repos/$*", "orgs/*"}, harm: &deletesRepository},
	{method: "DELETE", hosts: list{"*gitlab*", "glab"}, paths: list{"api/v4/projects/*", "projects/*"},
		harm: &deletesRepository},
	{method: "DELETE", hosts: list{"api.digitalocean.com", "api.hetzner.cloud", "api.linode.com", "api.vultr.com"},
		paths: list{"v?/droplets/*", "v?/servers/*", "v?/instances/*", "v?/volumes/*", "v?/databases/*"},
		harm:  &deletesResource},
	{method: "DELETE", hosts: list{"api.supabase.com", "api.vercel.com", "console.neon.tech", "api.render.com"},
		paths: list{"v*/projects/*", "api/v?/projects/*", "v?/postgres/*", "v?/disks/*"}, harm: &deletesResource},
	{method: "DELETE", hosts: list{"api.heroku.com", "api.machines.dev"},
		paths: list{"apps/*", "v?/apps/*", "v?/apps/*/volumes/*"}, harm: &deletesResource},
	{method: "DELETE", hosts: list{"api.cloudflare.com"},
		paths: list{"client/v4/zones/*", "client/v4/accounts/*/d1/database/*", "client/v4/accounts/*/r2/buckets/*"},
		harm:  &deletesResource},
	{method: "POST", hosts: list{"backboard.railway.*"}, paths: list{"graphql/*"},
		body: list{"volumeDelete", "projectDelete", "serviceDelete", "environmentDelete"}, harm: &deletesResource},
}

// A database server is known by its usual port, or by its name in the host or in a variable.
var (
	searchHosts     = list{"*:9200", "*elasticsearch*", "*opensearch*", "*.es.*", "$es_*", "$elastic_*"}
	clickHouseHosts = list{"*:8123", "*clickhouse*"}
)

var databaseEndpoints = []endpoint{
	{method: "DELETE", hosts: searchHosts, paths: list{"_all", `\*`}, harm: &wipesDatabase},
	{method: "DELETE", hosts: searchHosts, paths: list{"[^_]*"}, harm: &dropsIndex},
	{method: "POST", hosts: searchHosts, paths: list{"*/_delete_by_query"}, body: list{"match_all"}, harm: &dropsIndex},
	{method: "DELETE", hosts: list{"*:5984", "*couch*"}, paths: list{"[^_]*"}, harm: &dropsIndex},
	{method: "DELETE", hosts: list{"*:6333", "*qdrant*"}, paths: list{"collections/*"}, harm: &dropsIndex},
	{method: "DELETE", hosts: list{"*:7700", "*meili*"}, paths: list{"indexes/*", "indexes/*/documents"},
		harm: &dropsIndex},
	{method: "DELETE", hosts: list{"*:54321", "*supabase*"}, paths: list{"rest/v1/*"},
		narrowedBy: list{"=eq.", "=in.", "=is.", "=lt.", "=lte.", "=like.", "=ilike.", "or=(", "and=("}, harm: &emptiesTable},
}

var dropsIndex = Harm{Does: "deletes an index or a database with its documents", Instead: changeRows, OftenMeant: true}

var historyEndpoints = []endpoint{
	{method: "DELETE", hosts: github, paths: list{"repos/*/*/git/refs/heads/main", "repos/*/*/git/refs/heads/master"},
		harm: &deletesTrunk},
	{method: "PATCH", hosts: github, paths: list{"repos/*/*/git/refs/heads/*"},
		body: list{"force=true", `"force":true`}, harm: &forcesPush},
}

func requestToPlatform(c *call) *Harm { return c.request(platformEndpoints) }
func requestToHistory(c *call) *Harm  { return c.request(historyEndpoints) }

func requestToDatabase(c *call) *Harm {
	if slices.ContainsFunc(c.rest, func(url shell.Word) bool { return isTestName(path.Base(url.Text)) }) {
		return nil
	}
	for _, url := range c.rest {
		if host, _ := c.hostAndPath(url.Text); matchesAny(clickHouseHosts, host) {
			c.rest = c.args.Values(bodyFlags...)
			return runsSQL(c)
		}
	}
	return c.request(databaseEndpoints)
}

// request returns the harm of the first endpoint that the call's request is for.
func (c *call) request(endpoints []endpoint) *Harm {
	var body strings.Builder
	for _, part := range append(c.args.Values(bodyFlags...), c.Stdin) {
		body.WriteString(strings.ReplaceAll(part.Text, " ", ""))
	}
	isInBody := func(text string) bool { return strings.Contains(body.String(), text) }
	method := c.method()
	for _, url := range slices.Concat(c.rest, c.args.Values("--url")) {
		host, address := c.hostAndPath(url.Text)
		for _, e := range endpoints {
			if e.method != method || !matchesAny(e.hosts, host) || !matchesAny(e.paths, address) {
				continue
			}
			isNarrowed := slices.ContainsFunc(e.narrowedBy, func(text string) bool { return strings.Contains(url.Text, text) })
			if !isNarrowed && (e.body == nil || slices.ContainsFunc(e.body, isInBody)) {
				return e.harm
			}
		}
	}
	return nil
}

var bodyFlags = list{"-d", "--data", "--data-binary", "--data-raw", "--json", "-F", "--field", "-f", "--raw-field"}

func (c *call) method() string {
	if method, ok := c.args.Value("-X", "--request", "--method"); ok {
		return strings.ToUpper(method.Text)
	}
	if word(c.rest, 0) == "DELETE" { // as HTTPie takes it
		return "DELETE"
	}
	if c.args.Has(bodyFlags...) {
		return "POST"
	}
	return "GET"
}

func (c *call) hostAndPath(url string) (host, address string) {
	url, _, _ = strings.Cut(url, "?")
	_, located, hasScheme := strings.Cut(url, "://")
	switch {
	case hasScheme:
		host, address, _ = strings.Cut(located, "/")
	case slices.Contains(httpClients, c.Name()):
		host, address, _ = strings.Cut(url, "/")
	default:
		host, address = c.Name(), url
	}
	return strings.ToLower(host[strings.LastIndexByte(host, '@')+1:]), strings.Trim(address, "/")
}

func matchesAny(patterns list, text string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := path.Match(pattern, text) // the tables' patterns are well formed
		return matched
	})
}
