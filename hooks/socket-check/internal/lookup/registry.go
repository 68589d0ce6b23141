package lookup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/rba/rba/hooks/socket-check/internal/pkg"
)

type registry struct {
	title, osvName string
	url, variable  string
	// resolve returns the package with the version that would be installed, or with none if none fits.
	resolve func(ctx context.Context, base string, p pkg.Package) (pkg.Package, error)
}

func registryOf(ecosystem pkg.Ecosystem) registry {
	switch ecosystem {
	case pkg.PyPI:
		return registry{"PyPI", "PyPI", "https://pypi.org", "RBA_PYPI_URL", resolvePyPI}
	case pkg.Cargo:
		return registry{"crates.io", "crates.io", "https://index.crates.io", "RBA_CRATES_URL", resolveCrate}
	case pkg.Go:
		return registry{"the Go module proxy", "Go", "https://proxy.golang.org", "RBA_GOPROXY_URL", resolveModule}
	case pkg.Gem:
		return registry{"RubyGems", "RubyGems", "https://rubygems.org", "RBA_RUBYGEMS_URL", resolveGem}
	default:
		return registry{"the npm registry", "npm", "https://registry.npmjs.org", "RBA_NPM_URL", resolveNPM}
	}
}

// resolve starts a package's report, with its exact version or with the reason that it has none.
func (c Client) resolve(ctx context.Context, p pkg.Package) Report {
	pinned, isPinned := p.Pinned()
	if isPinned && !c.Cache.Reports[pinned.URL()].stale() {
		return Report{Package: pinned}
	}
	r := registryOf(p.Ecosystem)
	exact, err := r.resolve(ctx, c.baseURL(r.url, r.variable), p)
	// A version that the registry has taken down is still worth checking: malware is taken down.
	if isPinned && exact.Version == "" {
		exact = pinned
	}
	switch {
	case isNotFound(err):
		err = errors.New("has no such package, so the name is misspelt or private")
	case err == nil && exact.Version == "":
		err = errors.New("has no release that fits")
	case err == nil:
		return Report{Package: exact}
	}
	return Report{Package: p, Gaps: []string{fmt.Sprint(r.title, " ", err)}}
}

// resolveNPM prefers the latest tag, and then a version that is not deprecated, as npm does.
func resolveNPM(ctx context.Context, base string, p pkg.Package) (pkg.Package, error) {
	address := base + "/" + strings.Replace(p.Name, "/", "%2f", 1)
	doc, err := fetch[struct {
		Tags     map[string]string `json:"dist-tags"`
		Versions map[string]struct{ Deprecated any }
	}](ctx, request{url: address, accept: "application/vnd.npm.install-v1+json"})
	if tagged := doc.Tags[cmp.Or(p.Version, "latest")]; tagged != "" {
		p.Version = tagged
		return p, err
	}
	var all, current []string
	for v, about := range doc.Versions {
		all = append(all, v)
		if reason, _ := about.Deprecated.(string); reason == "" {
			current = append(current, v)
		}
	}
	if latest := doc.Tags["latest"]; slices.Contains(current, latest) && p.Range().Admits(latest) {
		current = []string{latest}
	}
	p.Version = cmp.Or(p.Range().Best(current), p.Range().Best(all))
	return p, err
}

// resolvePyPI gives an estimate for a range, since pip also weighs the local Python's version.
func resolvePyPI(ctx context.Context, base string, p pkg.Package) (pkg.Package, error) {
	name := p.Ecosystem.Canonical(p.Name)
	if p.Range().Text == "" && !p.Prereleases {
		doc, err := fetch[struct{ Info struct{ Version string } }](ctx, request{url: base + "/pypi/" + name + "/json"})
		p.Version = doc.Info.Version
		return p, err
	}
	doc, err := fetch[struct {
		Versions []string
		Files    []struct {
			Filename string
			Yanked   any // false, true or the reason
		}
	}](ctx, request{url: base + "/simple/" + name + "/", accept: "application/vnd.pypi.simple.v1+json"})
	_, pinned := p.Pinned() // pip installs a yanked release only when it is pinned
	for _, file := range doc.Files {
		if file.Yanked != nil && file.Yanked != false && !pinned {
			doc.Versions = slices.DeleteFunc(doc.Versions, func(v string) bool { return isFileOf(file.Filename, v) })
		}
	}
	wanted, orPrerelease := p.Range(), p.Range()
	orPrerelease.Prereleases = true // where nothing else fits
	p.Version = cmp.Or(wanted.Best(doc.Versions), orPrerelease.Best(doc.Versions))
	return p, err
}

func isFileOf(filename, v string) bool {
	isWheel := strings.Contains(filename, "-"+v+"-")
	return isWheel || strings.HasSuffix(filename, "-"+v+".tar.gz") || strings.HasSuffix(filename, "-"+v+".zip")
}

// resolveCrate reads Cargo's sparse index, which has a line for each version.
func resolveCrate(ctx context.Context, base string, p pkg.Package) (pkg.Package, error) {
	name, folder := strings.ToLower(p.Name), ""
	switch len(name) {
	case 1, 2:
		folder = fmt.Sprint(len(name))
	case 3:
		folder = "3/" + name[:1]
	default:
		folder = name[:2] + "/" + name[2:4]
	}
	lines, err := fetchLines[struct {
		Vers   string
		Yanked bool
	}](ctx, request{url: base + "/" + folder + "/" + name})
	var versions []string
	for _, line := range lines {
		if !line.Yanked {
			versions = append(versions, line.Vers)
		}
	}
	p.Version = p.Range().Best(versions)
	return p, err
}

func resolveGem(ctx context.Context, base string, p pkg.Package) (pkg.Package, error) {
	releases, err := fetch[[]struct{ Number string }](ctx, request{url: base + "/api/v1/versions/" + p.Name + ".json"})
	var versions []string
	for _, release := range releases {
		versions = append(versions, release.Number)
	}
	p.Version = p.Range().Best(versions)
	return p, err
}

// resolveModule finds the module that holds a Go package: the longest start of its path that the proxy knows.
func resolveModule(ctx context.Context, base string, p pkg.Package) (pkg.Package, error) {
	query := "/@latest"
	if !slices.Contains([]string{"", "latest", "upgrade", "patch"}, p.Version) {
		query = "/@v/" + url.PathEscape(foldCase(p.Version)) + ".info"
	}
	for ; ; p.Name = path.Dir(p.Name) {
		info, err := fetch[struct{ Version string }](ctx, request{url: base + "/" + foldCase(p.Name) + query})
		if !isNotFound(err) || !strings.Contains(p.Name, "/") {
			p.Version = info.Version
			return p, err
		}
	}
}

// foldCase spells capitals as the module proxy does: BurntSushi is !burnt!sushi.
func foldCase(s string) string {
	var folded strings.Builder
	for _, r := range s {
		if unicode.IsUpper(r) {
			folded.WriteByte('!')
		}
		folded.WriteRune(unicode.ToLower(r))
	}
	return folded.String()
}
