package settings

import (
	"strings"
	"testing"

	"github.com/rba/rba/hooks/socket-check/internal/pkg"
)

// Which settings lead where is tested through the hook, on testdata/registries.yaml.

func TestOnlyThePublicHostsArePublic(t *testing.T) {
	for registry, want := range map[string]bool{
		"https://registry.npmjs.org": true, "https://me:pw@Registry.NPMJS.org:443/": true, "PyPI": true,
		"sparse+https://index.crates.io/": true, "https://pypi.org/simple?x": true,
		"https://pypi.org.corp.example": false, "https://corp.example/pypi.org": false,
		"https://pypi.org@corp.example":    false,
		"${CORP:-https://pypi.org/simple}": false, "https://${HOST}/simple": false, "https://test.pypi.org/simple": false,
		"https://corp.example/by/me@pypi.org/": false, "https://corp.example/@pypi.org": false, "./wheels@pypi": false,
	} {
		if IsPublic(registry) != want {
			t.Errorf("%s: want %v", registry, want)
		}
	}
}

func TestAHostHasNoPassword(t *testing.T) {
	for _, registry := range []string{
		"https://me:s3same@corp.example/x", "https://me:s3same/more@corp.example", "https://corp.example/s3same/simple",
		"https://corp.example?key=s3same", "me:s3same@corp.example", "https://me:s3same@corp.example/@acme/",
	} {
		if host := Host(registry); !strings.HasPrefix(host, "corp.example") || strings.Contains(host, "s3same") {
			t.Errorf("%s: got %s", registry, host)
		}
	}
}

func FuzzFormats(f *testing.F) {
	for _, seed := range []string{
		"@a:registry=b ; c\nprefix=d", "--add.registry \"a\"", "registries:\n  https://a:\n    scopes: ['@']\n",
		"[global]\nindex-url:\n  a\n", "[[tool.uv.index]]\nurl = 'a'\n", "source('a') do", "GOPROXY=a|direct",
		":sources: [a]",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, ecosystem := range []pkg.Ecosystem{pkg.NPM, pkg.PyPI, pkg.Cargo, pkg.Go, pkg.Gem} {
			for _, source := range sourcesOf(ecosystem) {
				settings := new(loader).read(source.format, text, "file", true)
				for _, route := range settings.RoutesOf(pkg.Package{Ecosystem: ecosystem, Name: "@a/b"}) {
					if Host(route.Registry); route.Registry == "" {
						t.Errorf("a route leads nowhere: %+v", route)
					}
				}
			}
		}
	})
}
