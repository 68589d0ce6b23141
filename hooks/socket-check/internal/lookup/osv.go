package lookup

import (
	"context"
	"slices"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/pkg"
	"github.com/rba/rba/sdk/textfile"
)

// An osvQuery always has a version. Without one, OSV reports on every version there ever was.
type osvQuery struct {
	Package struct {
		Ecosystem string `json:"ecosystem"`
		Name      string `json:"name"`
	} `json:"package"`
	Version   string `json:"version"`
	PageToken string `json:"page_token,omitempty"`
}

type osvPage struct {
	Vulns []struct {
		ID       string   `json:"id"`
		Aliases  []string `json:"aliases"`
		Summary  string   `json:"summary"`
		Specific struct {
			Severity string `json:"severity"`
		} `json:"database_specific"`
	} `json:"vulns"`
	NextPageToken string `json:"next_page_token"`
}

func (c Client) askOSV(ctx context.Context, p pkg.Package) (r Report) {
	query := osvQuery{Version: strings.TrimPrefix(p.Version, "v")}
	query.Package.Ecosystem, query.Package.Name = registryOf(p.Ecosystem).osvName, p.Ecosystem.Canonical(p.Name)
	endpoint := c.baseURL("https://api.osv.dev", "RBA_OSV_URL") + "/v1/query"
	for {
		page, err := fetch[osvPage](ctx, request{url: endpoint, body: query})
		if err != nil {
			r.add(gap("OSV " + err.Error()))
			return r
		}
		for _, vuln := range page.Vulns {
			source := "OSV " + quoted(vuln.ID)
			if slices.ContainsFunc(append(vuln.Aliases, vuln.ID), isMalwareID) {
				r.add(Report{Blockers: []string{describe("known malware", source, vuln.Summary)}, Malware: true})
			} else {
				severity := strings.ToLower(quoted(vuln.Specific.Severity))
				r.Findings = append(r.Findings, describe(strings.TrimSpace(severity+" vulnerability"), source, vuln.Summary))
			}
		}
		if query.PageToken = page.NextPageToken; query.PageToken == "" {
			return r
		}
	}
}

func isMalwareID(id string) bool { return strings.HasPrefix(id, "MAL-") }

// describe words a finding: what it is, who says so, and their own words if there are any.
func describe(what, source, detail string) string {
	if detail == "" {
		return what + " (" + source + ")"
	}
	return what + " (" + source + `: "` + quoted(detail) + `")`
}

// quoted makes a stranger's text fit for a terminal and for Claude: one short line.
func quoted(text string) string { return textfile.Line(text, 160) }
