// Package lookup asks the public registries, Socket and OSV about packages.
package lookup

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/rba/rba/hooks/socket-check/internal/pkg"
)

// A Report is what is known of one package.
type Report struct {
	// Package has the exact version, if the registry named one.
	Package pkg.Package `json:"package"`
	// Blockers are malware, and whatever else the organisation's policy forbids.
	Blockers []string `json:"blockers,omitempty"`
	Malware  bool     `json:"malware,omitempty"`
	// Findings deserve a look before installing.
	Findings []string `json:"findings,omitempty"`
	// Notes are worth knowing, and hold nothing up.
	Notes []string `json:"notes,omitempty"`
	// Gaps say what could not be checked, and why.
	Gaps []string `json:"-"`
}

// Clean reports whether both services checked the package and found nothing.
func (r Report) Clean() bool { return len(r.Blockers)+len(r.Findings)+len(r.Gaps) == 0 }

func (r *Report) add(other Report) {
	r.Blockers = appendNew(r.Blockers, other.Blockers...)
	r.Malware = r.Malware || other.Malware
	r.Findings = appendNew(r.Findings, other.Findings...)
	r.Notes = appendNew(r.Notes, other.Notes...)
	r.Gaps = appendNew(r.Gaps, other.Gaps...)
}

func appendNew(list []string, items ...string) []string {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

func gap(text string) Report { return Report{Gaps: []string{text}} }

// A Client looks packages up. Addresses and the token come from the environment alone, so
// that no file in a cloned repository can redirect them.
type Client struct {
	Getenv func(name string) string
	Cache  *Cache
}

// setting returns the first of the variables that is set.
func (c Client) setting(variables ...string) string {
	for _, name := range variables {
		if value := strings.TrimSpace(c.Getenv(name)); value != "" {
			return value
		}
	}
	return ""
}

func (c Client) baseURL(standard string, variables ...string) string {
	return strings.TrimRight(cmp.Or(c.setting(variables...), standard), "/")
}

// registryTime keeps one slow registry from using up the time of the other packages' checks.
const registryTime = 3 * time.Second

// Check returns a report for each package, in order. It sends a name to Socket and OSV only
// once the public registry has confirmed it, so a private name reaches neither.
func (c Client) Check(ctx context.Context, packages []pkg.Package) []Report {
	registryCtx, cancel := context.WithTimeout(ctx, registryTime)
	defer cancel()
	reports := inParallel(packages, func(p pkg.Package) Report { return c.resolve(registryCtx, p) })

	var open []*Report
	var exact []pkg.Package
	for i := range reports {
		if r := &reports[i]; len(r.Gaps) == 0 && !c.Cache.recall(r) {
			open, exact = append(open, r), append(exact, r.Package)
		}
	}
	if len(open) == 0 {
		return reports
	}

	var fromSocket, fromOSV []Report
	var services sync.WaitGroup
	services.Go(func() { fromSocket = c.askSocket(ctx, exact) })
	services.Go(func() { fromOSV = inParallel(exact, func(p pkg.Package) Report { return c.askOSV(ctx, p) }) })
	services.Wait()
	for i, r := range open {
		r.add(fromSocket[i])
		r.add(fromOSV[i])
		c.Cache.remember(*r)
	}
	return reports
}
