package install

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/claudetest"
	"github.com/rba/rba/internal/git"
	"github.com/rba/rba/internal/places"
)

// runGit runs git in the project. It has to succeed.
func (w *world) runGit(args ...string) string {
	w.t.Helper()
	output, err := w.tryGit(args...)
	if err != nil {
		w.t.Fatalf("git %s: %v\n%s", strings.Join(args, " "), err, output)
	}
	return output
}

func (w *world) tryGit(args ...string) (string, error) {
	options := []string{"-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "core.excludesFile=/dev/null"}
	return git.Run(background, w.scope.Site.Project, nil, append(options, args...)...)
}

func (w *world) save() {
	w.t.Helper()
	w.runGit("add", "--all")
	w.runGit("commit", "--quiet", "--allow-empty", "--message=Save")
}

// monorepo makes the project a repository with packages, some of which have settings.
func (w *world) monorepo() *world {
	w.runGit("init", "--quiet", "--initial-branch=main")
	w.write("my project", files{
		".gitignore": "node_modules\ndist\n", "docs/guide.md": "", "packages/README.md": "",
		"packages/api/package.json": "{}", "packages/api/src/index.ts": "", "packages/dist/out.js": "",
		"packages/web/package.json": "{}", "packages/web/.claude/settings.json": "{\r\n\t\"hooks\": { }\r\n}",
		"packages/blank/x": "", "packages/blank/.claude/settings.json": "\n", "packages/gone/node_modules/x": "",
	})
	w.save()
	return w
}

// workTree is the tree without what git itself changes.
func (w *world) workTree() files {
	tree := w.tree()
	for name := range tree {
		if strings.Contains(name, "/.git/") && !strings.HasSuffix(name, "/info/exclude") {
			delete(tree, name)
		}
	}
	return tree
}

func (w *world) isAs(want files) {
	w.t.Helper()
	got := w.workTree()
	for _, name := range sortedKeys(merged(got, want)) {
		if got[name] != want[name] {
			w.t.Fatalf("%s is\n%q, want\n%q", name, got[name], want[name])
		}
	}
}

// covered lists the folders whose settings have just the project's handlers.
func (w *world) covered() (folders []string) {
	w.t.Helper()
	lock, err := w.scope.ReadLock()
	must(w.t, err)
	if drift := w.scope.SubfolderDrift(background, lock); len(drift) > 0 {
		w.t.Fatalf("the subfolders differ from the lock: %+v", drift)
	}
	for name, content := range w.workTree() {
		folder, isSettings := strings.CutSuffix(strings.TrimPrefix(name, "my project/"), subfolderSettings)
		if isSettings && strings.Contains(content, "rba-handlers") {
			folders = append(folders, folder)
		}
	}
	return sortedSet(folders)
}

func (w *world) covers(want ...string) {
	w.t.Helper()
	if got := w.covered(); !slices.Equal(got, want) {
		w.t.Fatalf("%q have the handlers, want %q", got, want)
	}
}

func (w *world) hasMachineCopies() bool {
	return strings.Contains(w.get("settings.local.json"), "rba-handlers")
}

func TestSubfoldersFollowTheLockAndAreRestored(t *testing.T) {
	w := newWorld(t, Project).monorepo()
	must(t, os.Mkdir(filepath.Join(w.scope.Site.Project, "packages/api/.claude"), 0o755))
	original := w.workTree()
	w.run("install kit --subfolders=packages/*")
	w.covers("packages/api", "packages/blank", "packages/web")
	w.save()
	w.run("install gamma", "disable alpha", "update")
	w.covers("packages/api", "packages/blank", "packages/web")
	w.run("restore --subfolders=packages/**,!packages/web,./docs/")
	w.covers("docs", "packages/api")
	w.run("restore --subfolders=")
	w.covers()
	w.run("restore --subfolders=packages/*", "uninstall kit gamma")
	w.isAs(original)
}

func TestPackagesComeMoveAndGo(t *testing.T) {
	w := newWorld(t, Project).monorepo()
	w.run("install alpha --subfolders=packages/*")
	w.save()
	w.runGit("mv", "packages/api", "server")
	w.runGit("rm", "--quiet", "packages/blank/x")
	w.write("my project", files{"packages/new/a": "", "packages/own/a": "", "packages/own/.claude/" + places.Lock: "{}"})
	lock, err := w.scope.ReadLock()
	must(t, err)
	if drift := w.scope.SubfolderDrift(background, lock); len(drift) != 3 {
		t.Errorf("the drift is %+v", drift)
	}
	w.run("restore")
	w.covers("packages/new", "packages/web")
	if _, err := os.Stat(filepath.Join(w.scope.Site.Project, "server/.claude")); err == nil {
		t.Error("the package that moved away kept its .claude")
	}
}

func TestSubfoldersThatCannotBeServedAreRefused(t *testing.T) {
	w := newWorld(t, Project).monorepo()
	for _, pattern := range []string{"../x", "/etc", ".", "packages/[", ".git/*"} {
		w.refuses("install alpha --subfolders="+pattern, "is not a pattern of folders")
	}
	outside := claudetest.Dir(t, "outside")
	link := filepath.Join(w.scope.Site.Project, "packages/api/.claude")
	must(t, os.Symlink(outside, link))
	w.refuses("install alpha --subfolders=packages/*", "symbolic link")
	must(t, os.Remove(link))
	w.write("my project/packages/api", files{".claude/settings.json": "{,}"})
	w.refuses("install alpha --subfolders=packages/*", "packages/api/.claude/settings.json:1")
	w.run("install alpha --subfolders=packages/web")
	newWorld(t, Local).refuses("install alpha --subfolders=x", "for the project scope")
}

func TestThisMachinesCopiesStayOutOfGitAndAreRestored(t *testing.T) {
	for name, local := range map[string]string{"none": "", "empty": "{ }\n", "the user's": `{"model": "opus"}`} {
		for _, order := range [][]string{{"alpha", "gamma"}, {"gamma", "alpha"}} {
			t.Run(name+" "+order[0], func(t *testing.T) {
				w := newWorld(t, Project).monorepo()
				if local != "" {
					w.put("settings.local.json", local)
				}
				original := w.workTree()
				scopes := map[string]*world{"alpha": w, "gamma": worldIn(t, w.dir, Local)}
				scopes["alpha"].run("install alpha")
				scopes["gamma"].run("install gamma")
				if status := w.runGit("status", "--porcelain", "-uall"); !w.hasMachineCopies() || strings.Contains(status, "local") {
					t.Fatalf("git lists\n%s\nand the local settings are\n%s", status, w.get("settings.local.json"))
				}
				for _, name := range order {
					scopes[name].run("uninstall " + name)
				}
				w.isAs(original)
			})
		}
	}
}

func TestLocalSettingsThatGitWouldListAreLeftAlone(t *testing.T) {
	for cause, content := range map[string]files{
		"git tracks":            {".claude/settings.local.json": "{}"},
		"would have git list":   {".gitignore": "!*.json\n"},
		"settings.local.json:1": {".claude/settings.local.json": "{,}", ".gitignore": "*.local.json\n"},
	} {
		w := newWorld(t, Project).monorepo()
		w.write("my project", content)
		w.save()
		plan, err := w.plan("install alpha")
		must(t, err)
		must(t, plan.Apply(background))
		if w.hasMachineCopies() || plan.ReachesSubfolders || !strings.Contains(strings.Join(plan.Warnings, ""), cause) {
			t.Errorf("with %q, the warnings are %q", content, plan.Warnings)
		}
	}
}

func TestAMovedProjectUninstallsToItsOriginalBytes(t *testing.T) {
	w := newWorld(t, Project).monorepo()
	original := w.workTree()
	w.run("install alpha --subfolders=packages/*")
	must(t, os.Rename(w.dir, w.dir+" moved"))
	w = worldIn(t, w.dir+" moved", Project)
	w.registers("alpha/alpha")
	w.run("uninstall alpha")
	w.isAs(original)
}

// at returns the project scope of another folder.
func (w *world) at(dir string) *world {
	other, site := *w, w.scope.Site
	site.Project = filepath.Join(w.dir, dir)
	var err error
	other.scope, err = site.Scope(Project)
	must(w.t, err)
	return &other
}

func TestWorktreesAndProjectsShareThisMachinesCopies(t *testing.T) {
	w := newWorld(t, Project).monorepo()
	w.runGit("worktree", "add", "--quiet", "../linked")
	original := w.workTree()
	linked, inner := w.at("linked"), w.at("my project/docs")
	for _, project := range []*world{linked, w, inner} {
		if project.run("install alpha"); !w.hasMachineCopies() || (project != w && project.hasMachineCopies()) {
			t.Fatalf("the copies of %s are not in the main checkout", project.scope.Dir)
		}
	}
	for _, project := range []*world{w, inner} {
		if project.run("uninstall alpha"); !w.hasMachineCopies() {
			t.Fatalf("uninstalling in %s took the copies of the others", project.scope.Dir)
		}
	}
	linked.run("uninstall alpha")
	w.isAs(original)
}

func TestCopiesThatATeammatesUninstallLeftAreCleared(t *testing.T) {
	w := newWorld(t, Project).monorepo()
	original := w.workTree()
	w.run("install alpha")
	w.save()
	w.runGit("revert", "--no-edit", "HEAD")
	w.run("restore")
	w.isAs(original)
	w.refuses("restore", "nothing to restore")
}

func TestAnEditToTheHandlersFileIsNotLost(t *testing.T) {
	w := newWorld(t, Project)
	w.run("install kit")
	w.replace("hooks/kit/rba-handlers", "esac", "esac\necho mine")
	w.refuses("disable alpha", "rba-handlers")
	w.force = true
	w.run("restore")
	w.registers("kit/alpha", "kit/beta")
}

func TestOnlyCommandsAreCopiedToThisMachinesSettings(t *testing.T) {
	w := newWorld(t, Project).monorepo()
	w.write("catalog/hooks/alpha", files{"hooks.json": `{"PreToolUse": [{"matcher": "Bash", "hooks": [
		{"type": "command", "command": "sh", "args": ["${CLAUDE_PROJECT_DIR}/.claude/hooks/alpha/hook.sh"]},
		{"type": "prompt", "prompt": "Is this safe? $ARGUMENTS"}]}]}`})
	original := w.workTree()
	w.run("install alpha --subfolders=docs")
	local, _ := w.scope.Site.MainCheckout()
	for scope, want := range map[*Scope][]claude.HandlerType{
		local: {claude.Command}, w.scope.below("docs"): {claude.Prompt, claude.Command},
	} {
		settings, err := scope.readSettings()
		must(t, err)
		var got []claude.HandlerType
		for _, l := range settings.handlers() {
			got = append(got, l.Handler.Type)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s has %q, want %q", scope.SettingsPath(), got, want)
		}
	}
	w.run("uninstall alpha")
	w.isAs(original)
}

func TestWorkspacesAreFoundInEachToolsFile(t *testing.T) {
	for _, tt := range []struct{ file, text, want string }{
		{"package.json", "\ufeff" + `{"workspaces": ["packages/*", "./apps/web/"]}`, "apps/web packages/*"},
		{"package.json", `{"workspaces": {"packages": ["packages/**"], "nohoist": ["x"]}}`, "packages/**"},
		{"package.json", `{"name": "single"}`, ""},
		{"package.json", `{`, ""},
		{"pnpm-workspace.yaml", "packages:\r\n  - 'packages/*'\r\n  - '!**/test/**'\r\n", "!**/test/** packages/*"},
		{"pnpm-workspace.yaml", "onlyBuiltDependencies: [esbuild]\n", ""},
		{"lerna.json", `{"packages": ["modules/*"]}`, "modules/*"},
		{"rush.json", `{/* c */ "projects": [{"projectFolder": "apps/a"}, {"projectFolder": "libs/b"}]}`, "apps/a libs/b"},
		{"deno.jsonc", `{"workspace": ["./add",], /* c */}`, "add"},
		{"Cargo.toml", "[workspace]\nmembers = ['.', 'crates/*']\nexclude = ['crates/old']\n", "!crates/old crates/*"},
		{"Cargo.toml", "[workspace]\nexclude = ['old']\n", ""},
		{"pyproject.toml", "[tool.uv.workspace]\nmembers = ['libs/*']\n", "libs/*"},
		{"pubspec.yaml", "workspace:\n  - pkgs/a\n", "pkgs/a"},
		{"go.work", "go 1.26\n\nuse (\n\t.\n\t./tools\n\t../other\n)\n", "tools"},
		{"pom.xml", "<project><modules><module>core</module></modules></project>", "core"},
		{"settings.gradle.kts", "include(\":app\", \"libs:a\")\nincludeBuild(\"x\")\ninclude ':b'\n", "app b libs/a"},
	} {
		dir := t.TempDir()
		claudetest.WriteFiles(t, dir, files{tt.file: tt.text})
		if got := strings.Join(Workspaces(dir), " "); got != tt.want {
			t.Errorf("%s with %s: got %q, want %q", tt.file, tt.text, got, tt.want)
		}
	}
}
