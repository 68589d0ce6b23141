package install

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba"
	"github.com/rba/rba/internal/places"
)

func TestASecondRunHasNothingToDo(t *testing.T) {
	for _, scope := range []ScopeName{Project, Local, User} {
		w := newWorld(t, scope)
		w.run("install kit gamma")
		for _, command := range []string{"install kit", "install gamma kit", "restore", "update", "enable kit"} {
			if plan, err := w.plan(command); err != nil || !plan.Empty() {
				t.Errorf("%s in the %s scope has work to do, or fails: %v", command, scope, err)
			}
		}
	}
}

func TestAHookHasOneOwner(t *testing.T) {
	for _, order := range [][]string{{"install kit", "install alpha"}, {"install alpha", "install kit"}, {"install alpha kit"}} {
		w := newWorld(t, Project)
		w.run(order...)
		w.registers("alpha/alpha", "kit/beta")
		w.run("uninstall alpha")
		w.registers("kit/alpha", "kit/beta")
		w.run("install alpha", "uninstall kit")
		w.registers("alpha/alpha")
	}
}

func TestADisabledHookStaysOff(t *testing.T) {
	w := newWorld(t, Project)
	w.run("install kit", "disable alpha")
	reviseCatalog(w)
	for _, command := range []string{"update", "install kit", "restore", "install alpha", "uninstall alpha"} {
		w.run(command)
		w.registers("kit/beta")
	}
	w.run("enable alpha")
	w.registers("kit/alpha", "kit/beta")
	w.run("disable kit")
	w.registers()
	w.run("install gamma", "uninstall kit", "install kit")
	w.registers("gamma/gamma", "kit/alpha", "kit/beta")
}

func TestEditsAreKeptUnlessForced(t *testing.T) {
	edits := map[string]func(*world){
		"hook.sh":        func(w *world) { w.replace("hooks/kit/hooks/alpha/hook.sh", "cat", "exit; cat") },
		"SKILL.md":       func(w *world) { w.replace("skills/review/SKILL.md", "Read", "Skim") },
		"settings.json:": func(w *world) { w.replace("settings.json", `"Bash"`, `"Bash|Read"`) },
		"json:":          func(w *world) { w.replace("settings.json", `"sh \"`, `"DEBUG=1 timeout 9 sh \"`) },
	}
	for place, edit := range edits {
		for _, command := range []string{"install kit", "update", "restore", "uninstall kit"} {
			t.Run(place+" "+command, func(t *testing.T) {
				w := newWorld(t, Project)
				w.run("install kit")
				edit(w)
				w.refuses(command, place)
				w.run("install gamma", "uninstall gamma") // other entries are not held up
				w.force = true
				if w.run(command); strings.Contains(w.get("settings.json"), "DEBUG") {
					t.Error("the edited handler is still there")
				} else if command == "uninstall kit" {
					w.registers()
				} else {
					w.registers("kit/alpha", "kit/beta")
				}
			})
		}
	}
}

func TestUninstallLeavesNoHandlerOfTheUsersWithoutItsFile(t *testing.T) {
	w := newWorld(t, Project)
	w.run("install alpha")
	w.replace("settings.json", `"hooks": {`, `"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/alpha/hook.sh"}]}],`)
	w.run("update", "disable alpha")
	w.refuses("uninstall alpha", "settings.json:2")
}

func TestLineEndingsAndModesAreNoEdit(t *testing.T) {
	w := newWorld(t, Project)
	before := w.tree()
	w.run("install kit")
	for _, name := range []string{"skills/review/SKILL.md", "hooks/kit/run", "rba.lock.json", "settings.json"} {
		w.put(name, strings.ReplaceAll(w.get(name), "\n", "\r\n"))
	}
	must(t, os.Chmod(w.scope.Path("hooks/kit/hooks/alpha/hook.sh"), 0o644))
	w.run("restore")
	if strings.Contains(w.get("hooks/kit/run"), "\r") || !strings.Contains(w.get("skills/review/SKILL.md"), "\r") {
		t.Error("the launcher, and only that, should have its line endings back")
	}
	if mode := w.tree()["my project/.claude/hooks/kit/hooks/alpha/hook.sh"]; !strings.HasPrefix(mode, "-rwx") {
		t.Errorf("the script is %.10s", mode)
	}
	w.run("uninstall kit")
	w.equals(before)
}

func TestTheUsersFilesAreNeverReplaced(t *testing.T) {
	for _, name := range []string{"skills/review/SKILL.md", "skills/review/other.md", "skills/review", "hooks/kit/mine.sh", "hooks/kit"} {
		w := newWorld(t, Project)
		w.put(name, "mine")
		w.force = true
		w.refuses("install kit", "is not its own")
	}
	w := newWorld(t, Project)
	w.run("install kit")
	w.put("hooks/kit/new.txt", "mine")
	w.write("catalog", files{"plugins/kit/new.txt": "theirs"})
	w.refuses("update", "new.txt, which is not its own")
}

func TestTwoEntriesCannotShareASkill(t *testing.T) {
	w := newWorld(t, Project)
	w.write("catalog/plugins/other", files{"skills/review/SKILL.md": "---\nname: review\ndescription: Also reviews.\n---\n"})
	w.refuses("install kit other", "both have skills/review/SKILL.md")
	w.run("install kit")
	w.refuses("install other", "both have skills/review/SKILL.md")
}

func TestTheProjectsSkillServesItsLocalScopeToo(t *testing.T) {
	project := newWorld(t, Project)
	local := worldIn(t, project.dir, Local)
	project.run("install kit")
	want := project.tree()
	local.run("install kit")
	local.registers("kit/alpha", "kit/beta")
	local.run("uninstall kit")
	project.equals(want)

	// A pull brings the project's install, and git replaces the ignored local skill.
	pulled := files{places.Lock: project.get(places.Lock), "skills/review/SKILL.md": project.get("skills/review/SKILL.md")}
	project.run("uninstall kit")
	local.run("install kit")
	project.refuses("install kit", "uninstall kit from the project's other scope")
	for name, text := range pulled {
		project.put(name, text)
	}
	local.registers("kit/alpha", "kit/beta")
	if local.run("uninstall kit"); project.get("skills/review/SKILL.md") != pulled["skills/review/SKILL.md"] {
		t.Error("the project's skill is gone")
	}
}

func TestUninstallTakesCachesAndKeepsTheUsersFiles(t *testing.T) {
	w := newWorld(t, Project)
	for _, name := range []string{"rba.json", "logs/calls.jsonl", "skills/mine/SKILL.md", "hooks/mine.sh"} {
		w.put(name, "{}")
	}
	must(t, os.Mkdir(w.scope.Path("agents"), 0o755))
	w.write("catalog", files{"plugins/kit/agents/helper.md": "---\nname: helper\ndescription: Helps.\n---\n"})
	before := w.tree()
	w.run("install kit")
	w.put("hooks/kit/libexec/told-alpha/x", "")
	w.put("hooks/kit/hooks/alpha/__pycache__/hook.pyc", "")
	w.run("uninstall kit")
	w.equals(before)

	w.run("install kit")
	w.put("hooks/kit/.env", "mine")
	if w.run("uninstall kit"); w.get("hooks/kit/.env") != "mine" {
		t.Error("a file of the user's is gone")
	}
}

func TestRestoreNeedsTheSourceOnlyForFiles(t *testing.T) {
	w := newWorld(t, Project)
	w.run("install kit")
	want := w.tree()
	must(t, os.RemoveAll(w.scope.Path("hooks")))
	w.run("restore")
	w.equals(want)

	reviseCatalog(w)
	must(t, os.Remove(w.scope.SettingsPath()))
	w.run("restore")
	w.equals(want)

	must(t, os.Remove(w.scope.Path("hooks/kit/run")))
	w.refuses("restore", "other files than the lock records")
}

func TestALostLockLeavesNoOldHandlerBehind(t *testing.T) {
	w := newWorld(t, Project)
	w.run("install alpha")
	must(t, os.Remove(w.scope.LockPath()))
	w.write("catalog", hookFiles("alpha", "PreToolUse", "Bash|Monitor"))
	w.refuses("install alpha", "settings.json:")
	w.force = true
	w.run("install alpha")
	w.registers("alpha/alpha")
}

func TestANameThatIsTakenInAnotherFileIsRefused(t *testing.T) {
	const agent = "---\r\nname: \"critic\"\r\ndescription: Objects.\r\n---\r\n"
	for file, taken := range map[string]bool{
		"commands/review.md": true, "skills/ship/SKILL.md": true, "agents/team/mine.md": true,
		"commands/team/review.md": false, "commands/critic.md": false, "skills/ship/notes.md": false,
	} {
		w := newWorld(t, Project)
		w.write("catalog/plugins/kit", files{"commands/ship.md": "Ship it.\n", "agents/one.md": "---\nname: critic\ndescription: Objects.\n---\n"})
		if w.put(file, agent); taken {
			w.refuses("install kit", filepath.FromSlash(file))
		} else {
			w.run("install kit", "update")
		}
	}
}

func TestWhatStaysOfALocalInstallStaysIgnored(t *testing.T) {
	w := newWorld(t, Local)
	w.run("install alpha")
	w.put("hooks.local/alpha/calls.log", "Mine.\n")
	if w.run("uninstall alpha"); w.get("hooks.local/alpha/calls.log") == "" || w.get(localIgnoreFile) == "" {
		t.Error("the log is gone, or no longer ignored")
	}
}

func TestALostLockIsRebuilt(t *testing.T) {
	w := newWorld(t, Project)
	w.run("install kit")
	must(t, os.Remove(w.scope.LockPath()))
	w.run("install kit")
	w.registers("kit/alpha", "kit/beta")

	must(t, os.Remove(w.scope.LockPath()))
	w.replace("hooks/kit/notes", "Notes", "Mine")
	w.refuses("install kit", "--force")
}

func TestALocalInstallFollowsItsProject(t *testing.T) {
	w := newWorld(t, Local)
	w.run("install kit")
	moved := w.scope.Site
	moved.Project += " 2"
	must(t, os.Rename(w.scope.Site.Project, moved.Project))
	w.scope, _ = moved.Scope(Local)
	w.run("restore")
	w.registers("kit/alpha", "kit/beta")
	if skill := w.get("skills/review/SKILL.md"); !strings.Contains(skill, "my project 2/.claude/hooks.local/kit/notes") {
		t.Errorf("the skill says %q", skill)
	}
}

func TestUpdateReportsWhatChanges(t *testing.T) {
	w := newWorld(t, Project)
	w.run("install kit")
	reviseCatalog(w)
	w.write("catalog", files{"plugins/kit/rba-meta.json": `{"tags": ["test"], "hooks": ["alpha", "gamma"]}`})
	plan, err := w.plan("update")
	must(t, err)
	var got []string
	for _, hook := range plan.Entries[0].Hooks() {
		got = append(got, hook.Name+" "+string(hook.Action))
	}
	if want := []string{"alpha changed", "beta removed", "gamma added"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	must(t, plan.Apply(background))
	w.registers("kit/alpha", "kit/gamma")

	direct := newWorld(t, Project)
	must(t, os.RemoveAll(filepath.Join(direct.dir, "catalog")))
	must(t, os.CopyFS(filepath.Join(direct.dir, "catalog"), os.DirFS(filepath.Join(w.dir, "catalog"))))
	direct.run("install kit")
	direct.put("settings.json", w.get("settings.json"))
	direct.put("settings.local.json", w.get("settings.local.json"))
	direct.put("../.git/info/exclude", w.get("../.git/info/exclude")) // it names the project's folder
	w.equals(direct.tree())
}

func TestACheckoutOfRBACountsAsBuiltIn(t *testing.T) {
	w := newWorld(t, Project)
	checkout := filepath.Join(w.dir, "rba")
	must(t, os.CopyFS(checkout, rba.Files))
	source := func() Source {
		plan, err := (&Installer{Scope: w.scope}).Install(background, []string{"session-memory"}, Options{Nearby: checkout})
		must(t, err)
		return plan.After.Entries["session-memory"].Source
	}
	if got := source(); got != (Source{Type: Builtin}) {
		t.Errorf("an unchanged entry comes from %+v", got)
	}
	w.write("rba", files{"hooks/session-snapshot/README.md": "Changed.\n"})
	if got := source(); got != (Source{Type: Folder, Path: "../rba"}) {
		t.Errorf("a changed entry comes from %+v", got)
	}
}

func TestHomeIsNoProject(t *testing.T) {
	home := t.TempDir()
	site := Site{Project: home, Home: home, ConfigDir: filepath.Join(home, ".claude")}
	if _, err := site.Scope(Project); err == nil || !strings.Contains(err.Error(), "--scope user") {
		t.Errorf("got %v", err)
	}
	if scopes := site.Scopes(); len(scopes) != 1 || scopes[0].Name != User {
		t.Errorf("got %v", scopes)
	}
}

func TestInstalledListsEveryScope(t *testing.T) {
	w := newWorld(t, Project)
	w.run("install kit", "disable beta")
	worldIn(t, w.dir, User).run("install gamma")
	got, err := w.scope.Site.Installed()
	must(t, err)
	if len(got) != 2 || got[0].Source != (Source{Type: Folder, Path: "../catalog"}) || !slices.Equal(got[0].Disabled, []string{"beta"}) ||
		got[1].Name != "gamma" || got[1].Scope != User {
		t.Errorf("got %+v", got)
	}
}
