package install

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/internal/git"
	"github.com/rba/rba/internal/places"
)

// newMarket returns a world in which git reaches no server, and finds https://github.com/acme in the folder acme.
func newMarket(t *testing.T) *world {
	w := newWorld(t, Project)
	const config = "[user]\nname = dev\nemail = dev@example.com\n" +
		"[url \"file://%s/acme/\"]\ninsteadOf = https://github.com/acme/\n"
	w.write("home", files{".gitconfig": fmt.Sprintf(config, filepath.ToSlash(w.dir))})
	t.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(w.dir, "home", ".gitconfig"))
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("GIT_ALLOW_PROTOCOL", "file")
	return w
}

func (w *world) git(command string) string {
	w.t.Helper()
	output, err := git.Run(background, filepath.Join(w.dir, farRepository), nil, strings.Fields(command)...)
	must(w.t, err)
	return output
}

// commit commits files to the repository acme/far, which need not exist.
func (w *world) commit(content files) string {
	w.t.Helper()
	w.write(farRepository, content)
	for _, command := range []string{"init -q -b main", "add -A", "commit -qm Change"} {
		w.git(command)
	}
	return w.git("rev-parse HEAD")
}

func marketplace(listings ...string) files {
	return files{catalog.MarketplaceFile: `{"name": "market", "owner": {"name": "m"}, ` +
		`"renames": {"old": "far", "gone": null}, "plugins": [` +
		strings.Join(listings, ",") + "]}"}
}

func (w *world) lists(source string) {
	w.write("catalog", marketplace(`{"name": "far", "source": `+source+"}"))
}

func (w *world) record(name string) *Record {
	w.t.Helper()
	lock, err := w.scope.ReadLock()
	must(w.t, err)
	return lock.Entries[name]
}

func farPlugin(dir, text string) files {
	return files{dir + manifest: `{"name": "inner"}`, dir + "skills/a/SKILL.md": markdown("a", text+" inner:a")}
}

const farRepository = "acme/far.git"

func TestEachKindOfGitSourceIsFetchedAndPinned(t *testing.T) {
	w := newMarket(t)
	first := w.commit(merged(farPlugin("", "top one"), farPlugin("in/side/", "inside one")))
	w.git("tag v1")
	second := w.commit(merged(farPlugin("", "top two"), farPlugin("in/side/", "inside two")))
	for _, c := range []struct{ source, text, commit string }{
		{`"github", "repo": "acme/far"`, "top two", second},
		{`"github", "repo": "acme/far", "ref": "v1"`, "top one", first},
		{`"url", "url": "https://github.com/acme/far.git", "ref": "deleted", "sha": "` + first + `"`, "top one", first},
		{`"url", "url": "file://` + w.dir + `/acme/far.git", "path": "in/side"`, "inside two", second},
		{`"git-subdir", "url": "acme/far", "path": "./in/side/", "sha": "` + strings.ToUpper(first) + `"`, "inside one",
			first},
	} {
		source := `{"source": ` + c.source + "}"
		w.lists(source)
		w.run("install far")
		w.holds("skills/a/SKILL.md", c.text+" a")
		if got := w.record("far").Source; got.Type != Folder || got.Plugin.Commit != c.commit {
			t.Errorf("%s: the lock has %+v", source, got)
		}
	}
}

func TestRestoreKeepsThePinAndUpdateFollowsTheMarketplace(t *testing.T) {
	w := newMarket(t)
	first := w.commit(farPlugin("", "one"))
	w.lists(`{"source": "github", "repo": "acme/far"}`)
	w.run("install old")
	w.commit(farPlugin("", "two"))
	restores := func(want string) {
		t.Helper()
		must(t, os.RemoveAll(w.scope.Path("skills")))
		w.run("restore")
		w.holds("skills/a/SKILL.md", want)
	}
	restores("one")
	w.run("update")
	restores("two")

	w.lists(`{"source": "github", "repo": "acme/far", "sha": "` + first + `"}`)
	restores("two")
	w.run("update")
	must(t, os.RemoveAll(filepath.Join(w.dir, "catalog")))
	restores("one")
}

func TestOtherKindsOfSourceAreNamed(t *testing.T) {
	w := newMarket(t)
	for source, want := range (files{
		`{"source": "npm", "package": "@acme/far"}`:                       "the npm package @acme/far",
		`{"source": "archive", "url": "https://example.com/far.zip?k=1"}`: "the archive https://example.com/far.zip,",
		`{"source": "command", "command": "touch ran"}`:                   `the command "touch ran"`,
		`{"source": "pip", "package": "far"}`:                             `a source of the kind "pip"`,
	}) {
		w.lists(source)
		w.refuses("install far", want)
		w.refuses("install far", "claude plugin install far@market")
	}
}

func TestAMarketplaceCannotRunACommandOrReachOutside(t *testing.T) {
	w := newMarket(t)
	w.write("", merged(farPlugin("outside/", "outside"), files{"acme/far.git/in/plugin/" + manifest: `{"name": "far"}`}))
	for link, target := range (files{
		"out": filepath.Join(w.dir, "outside"), "up": "../../..", "in/plugin/LICENSE": "../../../../../git/config",
	}) {
		must(t, os.Symlink(target, filepath.Join(w.dir, farRepository, link)))
	}
	commit := w.commit(farPlugin("", "top"))
	w.git("branch abcdef1 " + commit)
	const sound = `"url": "acme/far", `
	for fields, want := range (files{
		`"url": "ext::sh -c touch% ran"`:         "will not fetch",
		`"url": "ext::sh -c touch% ran% ["`:      "will not fetch",
		`"url": "helper://example.com/x"`:        "will not fetch",
		`"url": "--upload-pack=touch ran"`:       "will not fetch",
		`"url": "ssh://-oProxyCommand=touch/x"`:  "will not fetch",
		`"url": "ssh://$(touch).example.com/x"`:  "will not fetch",
		`"url": "git@example.com:-x"`:            "will not fetch",
		`"url": "https://example.com/x\nhost=y"`: "will not fetch",
		`"url": "../../acme/far.git"`:            "will not fetch",
		`"url": "//server/share"`:                "will not fetch",
		`"url": ""`:                              "will not fetch",
		sound + `"ref": "--upload-pack=touch"`:   "will not fetch",
		sound + `"ref": "main:refs/heads/x"`:     "will not fetch",
		sound + `"sha": "main"`:                  "will not fetch",
		sound + `"sha": "abcdef1"`:               "in its place",
		sound + `"path": "../outside"`:           "will not fetch",
		sound + `"path": "/etc"`:                 "will not fetch",
		sound + `"path": "..\\outside"`:          "will not fetch",
		sound + `"path": ".git"`:                 "will not fetch",
		sound + `"path": "out"`:                  "leads outside",
		sound + `"path": "up"`:                   "leads outside",
		sound + `"path": "in/plugin"`:            "leads outside",
		sound + `"path": "missing"`:              "has no folder missing",
	}) {
		w.lists(`{"source": "git-subdir", ` + fields + "}")
		w.refuses("install far", want)
	}
}

func TestWhichAddressesAMarketplaceMayList(t *testing.T) {
	onServer := Source{Type: Git, URL: "https://example.com/market.git"}
	for address, want := range map[string]bool{
		"https://example.com/a/b": true, "http://127.0.0.1:8080/a.git": true, "https://[::1]/a": true,
		"git@example.com:a/b.git":        true,
		"ssh://git@example.com:2222/a/b": true, "git://example.com/a": true, "https://dev.azure.com/a/My%20Team/_git/b": true,
		"file:///home/dev/private": false, "/home/dev/private": false, "file://server/share": false,
		"codecommit::x://y": false,
	} {
		if err := (Repository{URL: address}).check(onServer); (err == nil) != want {
			t.Errorf("%s: got the error %v", address, err)
		}
	}
}

func TestALockCannotNameWhatAMarketplaceMayNot(t *testing.T) {
	w := newMarket(t)
	w.commit(farPlugin("", "one"))
	w.lists(`{"source": "github", "repo": "acme/far"}`)
	w.run("install far")
	w.replace(places.Lock, "https://github.com/acme/far.git", "ext::touch ran")
	w.refuses("restore", "is not an https, ssh or git URL")
}

func TestSkillsInstallWithoutAManifest(t *testing.T) {
	skills := func(dirs ...string) files {
		all := files{"README.md": "", "tests/x/SKILL.md": markdown("x", "")}
		for _, dir := range dirs {
			all[dir+"SKILL.md"] = markdown("any", "")
		}
		return all
	}
	const entry = `{"name": "%s", "source": "%s", "strict": false, "skills": [%s]}`
	shared := merged(skills("skills/a/", "skills/b/", "skills/c/"),
		marketplace(fmt.Sprintf(entry, "two", "./", `"./skills/a", "./skills/b"`),
			fmt.Sprintf(entry, "one", "./", `"./skills/c"`)))
	for name, c := range map[string]struct {
		source     files
		from, give string
		entry      string
		want       []string
	}{
		"a folder with skills/": {skills("skills/a/", "skills/a/inner/", "skills/group/b/"), "My Kit", "", "my-kit",
			[]string{"a", "b"}},
		"a folder of skills": {skills("a/", "b/"), "acme/skills", "skills", "acme-skills", []string{"a", "b"}},
		"one of them":        {skills("a/", "b/"), "acme/skills", "b", "b", []string{"b"}},
		"one skill":          {merged(skills(""), files{"agents/grader.md": ""}), "pdf", "", "pdf", []string{"pdf"}},
		"a listing":          {shared, "market", "two", "two", []string{"a", "b"}},
		"another listing":    {shared, "market", "one", "one", []string{"c"}},
		"a listing in a folder": {merged(skills("p/x/", "p/y/"), marketplace(fmt.Sprintf(entry, "p", "./p", `"./x"`))),
			"market", "p", "p", []string{"x"}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, Project)
			w.write(c.from, c.source)
			before := w.tree()
			plan, err := (&Installer{Scope: w.scope}).Install(background, strings.Fields(c.give),
				Options{From: filepath.Join(w.dir, c.from)})
			must(t, err)
			must(t, plan.Apply(background))
			must(t, os.RemoveAll(w.scope.Path("skills")))
			w.run("restore", "update")
			var got []string
			for _, component := range w.record(c.entry).Components() {
				got = append(got, strings.TrimPrefix(component, "skills/"))
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
			w.run("uninstall " + c.entry)
			w.equals(before)
		})
	}
}

func TestAListingDefinesARemotePlugin(t *testing.T) {
	w := newMarket(t)
	w.commit(files{"all/a/SKILL.md": markdown("a", ""), "all/b/SKILL.md": markdown("b", ""), "all/say.sh": "echo said\n"})
	hooks := strings.TrimSuffix(strings.TrimPrefix(pluginHooks("SessionStart", "", `sh "${CLAUDE_PLUGIN_ROOT}/say.sh"`),
		"{"), "}")
	w.write("catalog", marketplace(`{"name": "third", "strict": false, "version": "2.0.0", "skills": ["./a"], `+hooks+
		`, "source": {"source": "git-subdir", "url": "acme/far", "path": "all"}}`))
	w.run("install third")
	if record := w.record("third"); !slices.Equal(record.Components(), []string{"skills/a"}) ||
		record.Version != "2.0.0" || w.fire("") != "said" {
		t.Errorf("the lock has %+v, and the hook prints %q", record, w.fire(""))
	}
}
