package project

import (
	"strings"
	"testing"
)

// FuzzFormats gives every reader every text. Whatever it makes of it, no name may bend a URL.
func FuzzFormats(f *testing.F) {
	for _, seed := range []string{
		`{"dependencies": {"a": "npm:@b/c@1"}, "overrides": {"a@1>b": {".": "2"}}, "packages": {"node_modules/a": {}}}`,
		"catalog:\n  a: ^1\npackages:\n  '@a/b@1(c@2)':\n    resolution: {tarball: http://a}\n",
		"\"a@npm:b@^1\", a@2:\n  version \"1\"\n  resolved \"https://a\"\n",
		"[project]\ndependencies = ['a[b]>=1; x']\n[tool.poetry.dependencies]\na = [{git = 'b'}]\n",
		"-r a.txt\n-e git+https://a\na==1 \\\n --hash=b\n# /// script\n# dependencies = ['a']\n# ///\n",
		"D = ['a']\nsetup(install_requires=D, extras_require={'b': ['c']})",
		"require (\n a.io/b v1\n)\nreplace a.io/b => ../c\n",
		"source 'a' do\n gem 'b', '~> 1', :git => 'c' if d\nend\n    a (1-java)\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, format := range append(namedFormats[:len(namedFormats):len(namedFormats)], manifestFormats...) {
			for _, d := range format.parse("file", text).Dependencies {
				if d.FromRegistry() && (strings.ContainsAny(d.Name, " ?#%\\") || strings.Contains(d.Name, "/..")) {
					t.Errorf("%q is no name to put in a URL", d.Name)
				}
				repositoryIn(d.Address)
			}
		}
		for _, format := range lockFormats {
			_, _ = format.read(text)
		}
	})
}
