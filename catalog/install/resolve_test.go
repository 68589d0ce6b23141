package install

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/internal/conflict"
)

// A fork is what is done on the common commit, and then on two branches. An action is a command of rba's, or a func.
type fork struct{ base, ours, theirs []any }

func do(actions ...any) []any { return actions }

func (w *world) act(actions []any) {
	w.t.Helper()
	for _, action := range actions {
		if command, ok := action.(string); ok {
			w.run(command)
		} else {
			action.(func(*world))(w)
		}
	}
	w.save()
}

// branch makes the fork's commits, and is on our branch afterwards.
func (w *world) branch(f fork) {
	w.t.Helper()
	w.act(f.base)
	w.runGit("switch", "--quiet", "--create", "theirs")
	w.act(f.theirs)
	w.runGit("switch", "--quiet", "main")
	w.write("catalog", testCatalog())
	w.act(f.ours)
}

// collide runs a command of git's that has to stop at a conflict.
func (w *world) collide(args ...string) {
	w.t.Helper()
	if _, err := w.tryGit(append(args, "theirs")...); err == nil || w.runGit("ls-files", "--unmerged") == "" {
		w.t.Fatalf("git %q met no conflict: %v", args, err)
	}
}

func (w *world) lock() *Lock {
	w.t.Helper()
	lock, err := w.scope.ReadLock()
	must(w.t, err)
	return lock
}

// resolve runs rba install, and demands that it leave no marker and nothing more to do.
func (w *world) resolve() (warnings string) {
	w.t.Helper()
	plan, err := w.plan("restore")
	must(w.t, err)
	must(w.t, plan.Apply(background))
	for name, text := range w.workTree() {
		if _, content, _ := strings.Cut(text, " "); conflict.HasMarkers([]byte(content)) {
			w.t.Fatalf("%s still has markers:\n%s", name, content)
		}
	}
	if lock := w.lock(); !lock.isEmpty() {
		again, err := w.plan("restore")
		if must(w.t, err); !again.Empty() || len(w.scope.SubfolderDrift(background, lock)) > 0 {
			w.t.Fatalf("there is more to do: %+v", again)
		}
	}
	return strings.Join(plan.Warnings, "\n")
}

func (w *world) uninstallAll() {
	w.t.Helper()
	if names := w.lock().Names(); len(names) > 0 {
		w.run("uninstall " + strings.Join(names, " "))
	}
}

func writes(name, text string) func(*world) { return func(w *world) { w.put(name, text) } }

func replaces(name, old, replacement string) func(*world) {
	return func(w *world) { w.replace(name, old, replacement) }
}

// releases puts a version of alpha in the catalog, with a script and a matcher of its own.
func releases(version, script string) func(*world) {
	return func(w *world) {
		alpha := hookFiles("alpha", "PreToolUse", "Bash|mcp__v"+version[:1]+"__run")
		alpha["hooks/alpha/meta.json"] = strings.Replace(alpha["hooks/alpha/meta.json"], "1.0.0", version, 1)
		alpha["hooks/alpha/hook.sh"] = "#!/bin/sh\n" + script + "\n"
		w.write("catalog", alpha)
	}
}

const ownSettings = `{
    "model": "opus",
    "permissions": {
        "allow": [
            "Read"
        ]
    },
    "hooks": {
        "PreToolUse": [
            {
                "matcher": "Bash",
                "hooks": [{"type": "command", "command": "./mine.sh"}]
            }
        ]
    }
}
`

var (
	hasOwnSettings = writes("settings.json", ownSettings)
	alphaAndGamma  = fork{nil, do("install alpha"), do("install gamma")}
)

func TestInstallResolvesWhatTwoBranchesInstalled(t *testing.T) {
	for name, c := range map[string]struct {
		fork
		want []string
	}{
		"both add the files": {alphaAndGamma, []string{"alpha/alpha", "gamma/gamma"}},
		"neighbours": {
			fork{do("install alpha"), do("install beta"), do("install gamma")},
			[]string{"alpha/alpha", "beta/beta", "gamma/gamma"},
		},
		"a hook and its bundle": {fork{nil, do("install kit"), do("install alpha")}, []string{"alpha/alpha", "kit/beta"}},
		"they uninstall": {
			fork{do("install alpha beta"), do("install gamma"), do("uninstall beta")},
			[]string{"alpha/alpha", "gamma/gamma"},
		},
		"they uninstall all":  {fork{do("install alpha"), do("install gamma"), do("uninstall alpha")}, []string{"gamma/gamma"}},
		"we uninstall all":    {fork{do("install kit"), do("uninstall kit"), do("install gamma")}, []string{"gamma/gamma"}},
		"each uninstalls one": {fork{do("install alpha gamma"), do("uninstall alpha"), do("uninstall gamma")}, nil},
		"each disables one": {
			fork{do("install kit gamma"), do("disable alpha"), do("disable beta")}, []string{"gamma/gamma"},
		},
		"one enables": {
			fork{do("install kit", "disable alpha"), do("enable alpha"), do("disable beta")}, []string{"kit/alpha"},
		},
		"one disables what the other uninstalls": {
			fork{do("install kit gamma"), do("disable alpha"), do("uninstall kit")}, []string{"gamma/gamma"},
		},
		"each replaces it, which git takes for two moves": {
			fork{do("install alpha"), do("install beta", "uninstall alpha"), do("install gamma", "uninstall alpha")},
			[]string{"beta/beta", "gamma/gamma"},
		},
		"one replaces what the other updates": {
			fork{do("install alpha"), do("install gamma", "uninstall alpha"), do(releases("2.0.0", "true"), "update", "disable alpha")},
			[]string{"gamma/gamma"},
		},
		"subfolders": {
			fork{do("install beta --subfolders=packages/*"), do("install alpha"), do("install gamma")},
			[]string{"alpha/alpha", "beta/beta", "gamma/gamma"},
		},
		"each names subfolders": {
			fork{nil, do("install alpha --subfolders=packages/*"), do("install gamma --subfolders=packages/api,docs")},
			[]string{"alpha/alpha", "gamma/gamma"},
		},
		"one ends the subfolders": {
			fork{do("install beta --subfolders=packages/*"), do("restore --subfolders="), do("install gamma")},
			[]string{"beta/beta", "gamma/gamma"},
		},
	} {
		for _, settings := range []string{"", ownSettings} {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				w := newWorld(t, Project).monorepo()
				if settings != "" {
					w.put("settings.json", settings)
				}
				pristine := w.workTree()
				w.branch(c.fork)
				if _, err := w.tryGit("merge", "theirs"); err == nil && settings == "" {
					t.Fatal("the merge had no conflict")
				}
				w.resolve()
				w.registers(c.want...)
				w.uninstallAll()
				w.isAs(pristine)
			})
		}
	}
}

func TestAnEventThatGitListsTwiceIsListedOnceAgain(t *testing.T) {
	w := newWorld(t, Project).monorepo()
	w.branch(fork{do(hasOwnSettings, "install gamma"), do("install kit"), do("install beta")})
	w.runGit("merge", "theirs")
	if strings.Count(w.get("settings.json"), `"Stop"`) != 2 {
		t.Fatalf("git has not repeated the event:\n%s", w.get("settings.json"))
	}
	w.resolve()
	w.registers("beta/beta", "gamma/gamma", "kit/alpha")
	if w.uninstallAll(); w.get("settings.json") != ownSettings {
		t.Fatalf("the settings end as\n%s", w.get("settings.json"))
	}
}

func TestEveryWayToAConflictIsResolved(t *testing.T) {
	merges := func(style string, verb ...string) func(*world) {
		return func(w *world) { w.collide(append([]string{"-c", "merge.conflictStyle=" + style}, verb...)...) }
	}
	for name, collide := range map[string]func(*world){
		"rebase":      merges("merge", "rebase"),
		"cherry-pick": merges("diff3", "cherry-pick"),
		"zdiff3":      merges("zdiff3", "merge"),
		"squash":      merges("diff3", "merge", "--squash"),
		"staged":      func(w *world) { w.collide("merge"); w.runGit("add", "--all") },
		"written anew": func(w *world) {
			w.collide("merge")
			w.runGit("checkout", "--conflict=diff3", ".claude/settings.json", ".claude/rba.lock.json")
		},
		"only the lock is left": func(w *world) {
			w.collide("merge")
			w.runGit("checkout", "--theirs", ".claude/settings.json")
		},
		"committed": func(w *world) {
			merges("zdiff3", "merge")(w)
			w.save()
			w.runGit("read-tree", "HEAD") // a clone knows nothing of the stages
		},
	} {
		for _, ending := range []string{"\n", "\r\n"} {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				w := newWorld(t, Project).monorepo()
				if ending != "\n" {
					w.runGit("config", "core.autocrlf", "true")
				}
				original := strings.ReplaceAll(ownSettings, "\n", ending)
				w.branch(fork{
					do(writes("settings.json", original), "install alpha"),
					do("install gamma"), do("install kit"),
				})
				collide(w)
				w.resolve()
				w.registers("alpha/alpha", "gamma/gamma", "kit/beta")
				if w.uninstallAll(); w.get("settings.json") != original {
					t.Fatalf("the settings end as %q", w.get("settings.json"))
				}
			})
		}
	}
}

func TestAnEntryThatBothSidesChangedKeepsOneVersionWhole(t *testing.T) {
	second, tenth := do(releases("2.0.0", "true"), "install alpha"), do(releases("10.0.0", "exit"), "install alpha")
	for name, c := range map[string]struct {
		fork
		script, warning string
	}{
		"theirs is later":  {fork{do("install alpha"), second, tenth}, "exit", "stays at 10.0.0"},
		"ours is later":    {fork{do("install alpha"), tenth, second}, "exit", "and not at 2.0.0"},
		"both install it":  {fork{nil, second, tenth}, "exit", "stays at 10.0.0"},
		"the same version": {fork{nil, second, do(releases("2.0.0", "exit"), "install alpha")}, "true", "rba update alpha"},
		"one goes back":    {fork{tenth, do("install beta", "disable alpha", "enable alpha", "install gamma"), append(second, "install kit")}, "true", ""},
		"one uninstalls":   {fork{do("install alpha beta"), do("uninstall alpha"), second}, "true", "so it stays"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, Project).monorepo()
			pristine := w.workTree()
			w.branch(c.fork)
			w.collide("merge")
			must(t, os.RemoveAll(filepath.Join(w.dir, "catalog"))) // git has all that is needed
			if warnings := w.resolve(); !strings.Contains(warnings, c.warning) || (c.warning == "" && warnings != "") {
				t.Errorf("the warnings are %q", warnings)
			}
			if script := w.get("hooks/alpha/hook.sh"); script != "#!/bin/sh\n"+c.script+"\n" {
				t.Errorf("the script is %q", script)
			}
			w.registers(w.registered()...)
			w.uninstallAll()
			w.isAs(pristine)
		})
	}
}

func TestTheUsersOwnSettingsSurviveAMerge(t *testing.T) {
	allows := func(tool string) func(*world) { return replaces("settings.json", `"Read"`, `"Read", "`+tool+`"`) }
	for name, c := range map[string]struct {
		fork
		kept []string
	}{
		"theirs are new": {fork{nil, do("install alpha"), do(hasOwnSettings, "install gamma")}, []string{"opus", "mine.sh"}},
		"ours are new":   {fork{nil, do(hasOwnSettings, "install alpha"), do("install gamma")}, []string{"opus", "mine.sh"}},
		"each changes some": {
			fork{
				do(hasOwnSettings), do(replaces("settings.json", "opus", "haiku"), "install alpha"),
				do(replaces("settings.json", "mine.sh", "new.sh"), allows("Edit"), "install gamma"),
			},
			[]string{"haiku", "new.sh", `"Edit"`},
		},
		"theirs lie among rba's": {
			fork{do(hasOwnSettings), do("install alpha"), do("install gamma",
				replaces("settings.json", "\n        ]\n    }\n}", `, {"hooks": [{"type": "command", "command": "late"}]}]}}`))},
			[]string{"mine.sh", "late"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, Project).monorepo()
			w.branch(c.fork)
			w.collide("merge")
			w.resolve()
			w.registers("alpha/alpha", "gamma/gamma")
			w.uninstallAll()
			for _, text := range c.kept {
				if strings.Count(w.get("settings.json"), text) != 1 {
					t.Errorf("the settings do not have %s once:\n%s", text, w.get("settings.json"))
				}
			}
		})
	}

	t.Run("a conflict in them is named and left", func(t *testing.T) {
		w := newWorld(t, Project).monorepo()
		w.branch(fork{do(hasOwnSettings), do(allows("Edit"), "install alpha"), do(allows("Grep"), "install gamma")})
		w.collide("merge")
		w.force = true
		w.refuses("restore", "settings.json: the two sides conflict in settings of your own: permissions.allow\n")
		for _, command := range []string{"update", "uninstall alpha", "disable alpha"} {
			w.refuses(command, "has merge markers; run rba install")
		}
		before, rest, _ := strings.Cut(w.get("settings.json"), "<<<<<<< HEAD\n")
		_, after, _ := strings.Cut(rest, ">>>>>>> theirs\n")
		w.put("settings.json", before+`"Read", "Edit", "Grep"`+"\n"+after)
		w.resolve()
		w.registers("alpha/alpha", "gamma/gamma")
		if !strings.Contains(w.get("settings.json"), `"Read", "Edit", "Grep"`) {
			t.Fatalf("what the user settled is lost:\n%s", w.get("settings.json"))
		}
	})
}

func TestResolvingDiscardsNoEdit(t *testing.T) {
	second, tenth := do(releases("2.0.0", "true"), "install alpha"), do(releases("10.0.0", "exit"), "install alpha")
	for edited, f := range map[string]fork{
		"hooks/alpha/hook.sh": {nil, append(second, replaces("hooks/alpha/hook.sh", "true", "true # mine")), tenth},
		"settings.json": {
			nil, do("install alpha"),
			do("install gamma", replaces("settings.json", `"type": "command",`, `"type": "command", "statusMessage": "mine",`)),
		},
	} {
		w := newWorld(t, Project).monorepo()
		w.branch(f)
		w.collide("merge")
		if err := w.try("restore"); err == nil || !strings.Contains(w.get(edited), "mine") {
			t.Errorf("%s: the error is %v, and the file has\n%s", edited, err, w.get(edited))
		}
	}
}

func TestAnInterruptedResolutionIsFinishedByTheNext(t *testing.T) {
	w := newWorld(t, Project).monorepo()
	w.branch(fork{
		do("install alpha beta --subfolders=packages/api"), do(releases("2.0.0", "true"), "install alpha", "uninstall beta"),
		do(releases("10.0.0", "exit"), "install alpha gamma"),
	})
	for steps := 0; ; steps++ {
		w.collide("merge")
		w.disk = &faultyDisk{steps: steps, fail: func(string) error { return errors.New("the disk is full") }}
		err := w.try("restore")
		w.disk = hastyDisk{}
		w.resolve()
		w.registers("alpha/alpha", "gamma/gamma")
		if version := w.lock().Entries["alpha"].Version; version != "10.0.0" {
			t.Fatalf("after %d steps, alpha ends at %s", steps, version)
		}
		if err == nil {
			return
		}
		w.runGit("reset", "--quiet", "--hard")
		w.runGit("clean", "--quiet", "--force", "-d")
	}
}

func TestOtherAgentsFilesAreResolved(t *testing.T) {
	w := newWorld(t, Project).monorepo()
	w.write("my project", files{".gemini/settings.json": "{\n  // Ours.\n  \"theme\": \"dark\"\n}\n"})
	pristine := w.workTree()
	w.branch(fork{nil, do("add cwd-guard --agent codex gemini"), do("add command-guard --agent gemini")})
	w.collide("merge")
	w.resolve()
	w.registers("command-guard/command-guard", "command-guard/command-guard", "cwd-guard/cwd-guard", "cwd-guard/cwd-guard")
	gemini := w.get("../.gemini/settings.json")
	if !strings.Contains(gemini, "hooks/cwd-guard/") || !strings.Contains(gemini, "hooks/command-guard/") {
		t.Errorf("Gemini has\n%s", gemini)
	}
	if got := w.lock().Entries["cwd-guard"].Agents; !slices.Equal(got, []string{"codex", "gemini"}) {
		t.Errorf("cwd-guard is for %q", got)
	}
	w.uninstallAll()
	w.isAs(pristine)
}
