package build

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/claudetest"
)

func TestTheLauncherCompilesOnceWhatRbaWould(t *testing.T) {
	t.Parallel()
	f := assemble(t, openCatalog(t, goHook("x", "", `"no"`)), "x")
	dir := claudetest.Dir(t, "my entry")
	command := place(t, f, dir)
	claudetest.WriteFiles(t, dir, map[string]string{"libexec/old-" + Host().OS + "-" + Host().Arch: "", "libexec/compiling": "99999999", "../go.work": "broken"})
	var hooks sync.WaitGroup
	for range 5 {
		hooks.Go(func() {
			if got := fire(t, command, bashCall, "GOFLAGS=-tags=x -mod=mod", "GOOS=plan9"); got.ExitCode != 2 || got.Stderr != "no\n" {
				t.Errorf("got %v", got)
			}
		})
	}
	hooks.Wait()

	want, err := f.Executable(t.Context(), Host())
	check(t, err)
	got, err := os.ReadFile(filepath.Join(dir, want.Path))
	if err != nil || !bytes.Equal(got, want.Data) {
		t.Errorf("the launcher's executable differs from rba's (%v)", err)
	}
	if left, _ := os.ReadDir(filepath.Join(dir, "libexec")); len(left) != 1 {
		t.Errorf("libexec holds %v", left)
	}
	check(t, os.Chmod(filepath.Join(dir, want.Path), 0o644))
	if got := fire(t, command, bashCall, "PATH="+claudetest.PathWithout(t, "go")); got.Stderr != "no\n" {
		t.Errorf("with its executable bit lost: %v", got)
	}
}

func TestWhenItCannotCompileAGuardAsksAndOthersSpeakOnce(t *testing.T) {
	t.Parallel()
	c := openCatalog(t, asGuard("guard", goHook("guard", "", "undefined")), goHook("other", "", "undefined"))
	noGo := "PATH=" + claudetest.PathWithout(t, "go")

	guard := place(t, assemble(t, c, "guard"), t.TempDir())
	for _, tt := range []struct{ stdin, env, remedy string }{{bashCall, noGo, "--prebuilt"}, {"", noGo, "go.dev"}, {bashCall, "A=1", "build.log"}} {
		got := fire(t, guard, tt.stdin, tt.env)
		doc, err := jsondoc.Parse([]byte(got.Stdout))
		check(t, err)
		if answer := doc.Root.Get("hookSpecificOutput"); answer.Get("permissionDecision").Str() != "ask" ||
			!strings.Contains(answer.Get("permissionDecisionReason").Str(), tt.remedy) {
			t.Errorf("got %v, want it to ask and name %s", got, tt.remedy)
		}
	}

	other := place(t, assemble(t, c, "other"), t.TempDir())
	for i, tt := range []struct {
		session string
		speaks  bool
	}{{"one", true}, {"one", false}, {"two", true}} {
		got := fire(t, other, strings.Replace(bashCall, "one", tt.session, 1), noGo)
		if got.ExitCode != 0 || strings.Contains(got.Stdout, "systemMessage") != tt.speaks {
			t.Errorf("call %d: got %v", i+1, got)
		}
	}
}

func TestRbaDisableTakesWholeNames(t *testing.T) {
	c := openCatalog(t, scriptHook("say", "echo ran"), map[string]string{"plugins/kit/rba-meta.json": `{"hooks": ["say"]}`})
	command := place(t, assemble(t, c, "kit"), t.TempDir())
	for disabled, runs := range map[string]bool{"": true, "essay,say-more": true, "say": false, "a, say,b": false, "kit": false} {
		if got := fire(t, command, bashCall, "RBA_DISABLE="+disabled); (got.Stdout == "ran\n") != runs || got.ExitCode != 0 {
			t.Errorf("RBA_DISABLE=%s: got %v", disabled, got)
		}
	}
}

func TestTheLauncherRestoresAScriptsExecutableBit(t *testing.T) {
	dir := t.TempDir()
	command := place(t, assemble(t, openCatalog(t, scriptHook("x", ".claude/hooks/a.sh", "a.sh", guardScript)), "x"), dir)
	check(t, os.Chmod(filepath.Join(dir, "a.sh"), 0o644))
	if got := fire(t, command, bashCall); got.Stdout != "ran \n" {
		t.Errorf("got %v", got)
	}
}

func TestAHookActsInOneScope(t *testing.T) {
	t.Parallel()
	c := openCatalog(t, scriptHook("say", "echo ran"), scriptHook("say-more", "echo ran"), asGuard("guard", scriptHook("guard", "echo ran")),
		map[string]string{"plugins/kit/rba-meta.json": `{"hooks": ["say"]}`})
	uncompiled := openCatalog(t, goHook("say", "", `"no"`))
	for _, tt := range []struct {
		name, hook string
		inProject  *Folder
		registered bool
		want       bool
	}{
		{"the project has it", "say", assemble(t, c, "say"), true, false},
		{"the project has it in a bundle", "say", assemble(t, c, "kit"), true, false},
		{"the project has another", "say", assemble(t, c, "say-more"), true, true},
		{"the project's is disabled", "say", assemble(t, c, "say"), false, true},
		{"the project's cannot be compiled", "say", assemble(t, uncompiled, "say"), true, true},
		{"a guard without side effects", "guard", assemble(t, c, "guard"), true, true},
	} {
		project, home := claudetest.Dir(t, "my project"), claudetest.Dir(t, "my home")
		env := []string{"CLAUDE_PROJECT_DIR=" + project, "HOME=" + home, "PATH=" + claudetest.PathWithout(t, "go")}
		projectCopy := installIn(t, project, tt.inProject, tt.registered)
		userCopy := installIn(t, home, assemble(t, c, tt.hook), true)
		pluginCopy := place(t, assemble(t, c, tt.hook), t.TempDir())
		if got := fire(t, userCopy, bashCall, env...); (got.Stdout == "ran\n") != tt.want || got.ExitCode != 0 {
			t.Errorf("%s: the user's copy gave %v", tt.name, got)
		}
		if got := fire(t, pluginCopy, bashCall, env...); (got.Stdout == "ran\n") != (tt.hook == "guard") {
			t.Errorf("%s: a plugin's copy gave %v", tt.name, got)
		}
		if got := fire(t, projectCopy, bashCall, env...); got.Stdout == "" {
			t.Errorf("%s: the project's copy gave %v", tt.name, got)
		}
	}
}

func installIn(t *testing.T, root string, f *Folder, registered bool) (command string) {
	dir := filepath.Join(root, ".claude", "hooks", f.Name)
	settings, err := jsondoc.Parse([]byte("{}"))
	if err == nil && registered {
		settings, err = claude.Register(settings, f.HandlersAt(dir))
	}
	check(t, err)
	claudetest.WriteFiles(t, root, map[string]string{".claude/settings.json": string(settings.Data)})
	return place(t, f, dir)
}
