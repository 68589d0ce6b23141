package lookup

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/pkg"
	"github.com/rba/rba/sdk/journal"
)

// An artifact is a line of Socket's reply. A PyPI release has one for each wheel.
type artifact struct {
	ID        string  `json:"id"`
	InputPurl string  `json:"inputPurl"`
	Alerts    []alert `json:"alerts"`
	Score     *struct {
		Overall float64 `json:"overall"`
	} `json:"score"`

	// A line that is no artifact has a LineType, such as "purlError" or "summary".
	LineType string `json:"_type"`
	Value    struct {
		InputPurl string `json:"inputPurl"`
	} `json:"value"`
}

// askSocket uses the organisation's endpoint if there is a token, and else, or if Socket
// turns the token down, the public one.
func (c Client) askSocket(ctx context.Context, packages []pkg.Package) []Report {
	token := c.setting("SOCKET_API_TOKEN", "SOCKET_API_KEY", "SOCKET_CLI_API_TOKEN", "SOCKET_CLI_API_KEY",
		"SOCKET_SECURITY_API_TOKEN", "SOCKET_SECURITY_API_KEY")
	var notes []string
	if token != "" {
		lines, err := c.askOrganization(ctx, token, packages)
		turnedDown := hasStatus(err,
			http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound, http.StatusTooManyRequests)
		if !turnedDown && !errors.Is(err, errNoOrganization) {
			return inParallel(packages, func(p pkg.Package) Report { return readArtifacts(linesAbout(p, lines), err) })
		}
		notes = []string{fmt.Sprintf("your organisation's policy was not applied: given your token, Socket %v", err)}
	}
	return inParallel(packages, func(p pkg.Package) Report {
		base := c.baseURL("https://firewall-api.socket.dev", "RBA_SOCKET_PUBLIC_URL")
		r := readArtifacts(fetchLines[artifact](ctx, request{url: base + "/purl/" + url.QueryEscape(p.URL())}))
		r.add(Report{Notes: notes})
		return r
	})
}

func (c Client) askOrganization(ctx context.Context, token string, packages []pkg.Package) ([]artifact, error) {
	base := c.baseURL("https://api.socket.dev/v0", "SOCKET_API_BASE_URL", "SOCKET_CLI_API_BASE_URL")
	slug, err := c.organization(ctx, base, token)
	if err != nil {
		return nil, err
	}
	type component struct {
		Purl string `json:"purl"`
	}
	var body struct {
		Components []component `json:"components"`
	}
	for _, p := range packages {
		body.Components = append(body.Components, component{p.URL()})
	}
	endpoint := base + "/orgs/" + url.PathEscape(slug) + "/purl?alerts=true&poll=false&purlErrors=true"
	return fetchLines[artifact](ctx, request{url: endpoint, body: body, token: token})
}

var errNoOrganization = errors.New("did not name exactly one organisation, so set SOCKET_ORG_SLUG")

func (c Client) organization(ctx context.Context, base, token string) (slug string, err error) {
	if slug = c.setting("SOCKET_ORG_SLUG", "SOCKET_CLI_ORG_SLUG"); slug != "" {
		return slug, nil
	}
	key := journal.ID(base, token)
	if known := c.Cache.Organizations[key]; !known.stale() {
		return known.Value, nil
	}
	reply, err := fetch[struct {
		Organizations map[string]struct{ Slug string }
	}](ctx, request{url: base + "/organizations", token: token})
	if err != nil {
		return "", err
	}
	if len(reply.Organizations) != 1 {
		return "", errNoOrganization
	}
	for _, organization := range reply.Organizations {
		slug = organization.Slug
	}
	put(&c.Cache.Organizations, key, slug)
	return slug, nil
}

func linesAbout(p pkg.Package, lines []artifact) (about []artifact) {
	want, _ := url.PathUnescape(p.URL()) // Socket may echo a scope's "@" either way
	for _, line := range lines {
		if got, _ := url.PathUnescape(line.InputPurl + line.Value.InputPurl); got == want {
			about = append(about, line)
		}
	}
	return about
}

const notKnown = "Socket does not know this version"

// readArtifacts reports on one package, given its lines and the error that ended them.
func readArtifacts(lines []artifact, err error) (r Report) {
	answered, score := false, 2.0
	for _, line := range lines {
		switch {
		case line.LineType == "purlError", strings.HasPrefix(line.ID, "synthetic:notFound:"):
			r.add(gap(notKnown)) // the second form has no alerts, and would look clean
		case line.ID == "" && line.InputPurl == "" && line.Score == nil && line.Alerts == nil:
			continue
		case line.Score != nil:
			score = min(score, line.Score.Overall)
		}
		answered = true
		for _, a := range line.Alerts {
			r.add(a.report())
		}
	}
	switch {
	case isNotFound(err):
		r.add(gap(notKnown))
	case err != nil:
		r.add(gap("Socket " + err.Error()))
	case !answered:
		r.add(gap("Socket left it out of its answer"))
	case score <= 1 && len(r.Gaps) == 0:
		r.Notes = append(r.Notes, fmt.Sprintf("Socket scores it %.0f of 100", score*100))
	}
	return r
}
