package installs

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/hooks/socket-check/internal/pkg"
	"github.com/rba/rba/sdk/shell"
)

type found struct {
	Installs           []pkg.Package
	Addresses, Unknown []string
}

func readAll(script shell.Script) (all found) {
	for _, command := range script.Commands {
		call := Read(command, func(string) string { return "" })
		if call == nil {
			continue
		}
		all.Unknown = append(all.Unknown, call.Unknown...)
		for _, spec := range call.Named {
			if spec.Address != "" {
				all.Addresses = append(all.Addresses, spec.Address)
			} else if !spec.Local {
				all.Installs = append(all.Installs, spec.Package)
			}
		}
	}
	for _, text := range script.Unparsed {
		if manager := ManagerIn(text); manager != "" {
			all.Unknown = append(all.Unknown, manager)
		}
	}
	return all
}

func find(t *testing.T, command string) found {
	t.Helper()
	script, err := shell.Parse(command, shell.Start{Dir: "/home/dev/app", Home: "/home/dev"})
	if err != nil {
		t.Fatal(err)
	}
	return readAll(script)
}

// The cases are model-labelled.
func TestFindsThePackagesOfEachCase(t *testing.T) {
	for _, file := range []string{"installs.jsonl", "installs-spellings.jsonl"} {
		data, err := os.ReadFile("../../../../testdata/" + file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(data)) {
			var c struct {
				Command string
				Want    []pkg.Package
			}
			if err := json.Unmarshal([]byte(line), &c); err != nil {
				t.Fatal(err)
			}
			found := find(t, c.Command)
			var got []pkg.Package
			for _, install := range found.Installs {
				install.Exact = false
				got = append(got, install)
			}
			if !slices.Equal(got, c.Want) || len(found.Unknown) > 0 {
				t.Errorf("%s\n got %q and unknown %q\nwant %q", c.Command, names(got), found.Unknown, names(c.Want))
			}
		}
	}
}

func names(packages []pkg.Package) (all []string) {
	for _, p := range packages {
		all = append(all, string(p.Ecosystem)+":"+p.String())
	}
	return all
}

func TestSaysWhatItCannotName(t *testing.T) {
	for _, command := range []string{
		"npm install $PACKAGE", "npm i react@$(cat version)", "pip install $(cat list.txt)",
		"cat list | xargs pnpm add", `npx "$TOOL"`,
		"cargo add $CRATE", "go get $MODULE", "gem install $GEM", "uvx --with $EXTRA ./tool.py", "npm install left-pad )",
	} {
		if found := find(t, command); len(found.Unknown) != 1 {
			t.Errorf("%s: got %+v", command, found)
		}
	}
}

func TestAddressesAreNoPackages(t *testing.T) {
	for _, command := range []string{
		"npm i acme/widget#main", "npm i github:acme/widget", "yarn add w@https://a.io/w.tgz",
		"pnpm add git@a.io:w.git", "npm i w@acme/widget",
		"pip install git+https://a.io/w.git", "pip install -e git+ssh://a.io/w.git#egg=w", "uv add 'w @ https://a.io/w.whl'",
		"cargo install --git https://a.io/w w", "bundle add w --github acme/w",
	} {
		if found := find(t, command); len(found.Addresses) != 1 || len(found.Installs) > 0 {
			t.Errorf("%s: got %+v", command, found)
		}
	}
}

func FuzzFind(f *testing.F) {
	for _, seed := range []string{"npm i a@npm:@b/c@1", "uvx --with 'a[b,c],d>1' e", "go get a.io/b/...@v1",
		"gem i a:1 -- b", "yarn create @a/b@1", "cargo +x add a"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, command string) {
		script, _ := shell.Parse(command, shell.Start{})
		for _, install := range readAll(script).Installs {
			if install.Name == "" || strings.ContainsAny(install.Name, " ?#%\\") || strings.Contains(install.Name, "/..") {
				t.Errorf("%q is no name to put in a URL", install.Name)
			}
		}
	})
}
