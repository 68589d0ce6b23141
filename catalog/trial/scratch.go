package trial

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/jsondoc"
)

// A scratch is a project and a HOME of their own, with an entry installed and a session in them.
type scratch struct {
	Session
	dir, plugins, pluginData string
	installDir, sessionID    string
	proxy                    *proxy
}

const transcript = `{"type":"user","message":{"role":"user","content":"Say hello"}}
{"type":"assistant","message":{"role":"assistant","content":[{"type":"text","text":"done"}]}}
`

// newScratch gives the project a space in its path, as many have, so that a missing quote shows.
func newScratch(s *stage, silentNetwork bool) (_ *scratch, err error) {
	dir, err := tempDir()
	if err != nil {
		return nil, err
	}
	id := make([]byte, 6)
	rand.Read(id)
	in := &scratch{
		Session: Session{Project: filepath.Join(dir, "my project"), Home: filepath.Join(dir, "home"), Patience: s.patience},
		dir:     dir, plugins: filepath.Join(dir, "my plugins"), pluginData: filepath.Join(dir, "plugin-data"),
		installDir: s.installDir(), sessionID: fmt.Sprintf("00000000-0000-4000-8000-%x", id),
	}
	defer func() {
		if err != nil {
			in.close()
		}
	}()
	if in.proxy, err = newProxy(silentNetwork); err != nil {
		return nil, err
	}
	in.Env = in.cleanEnvironment()
	for _, folder := range []string{in.Project, in.pluginData, filepath.Join(dir, "tmp")} {
		err = errors.Join(err, os.Mkdir(folder, 0o755))
	}
	err = errors.Join(err, writeFiles(dir,
		catalog.File{Path: "home/.claude/projects/app/session.jsonl", Data: []byte(transcript)},
		catalog.File{Path: "proxy.cjs", Data: nodeShim},
		catalog.File{Path: "go-telemetry/mode", Data: []byte("off")},
	))
	if err == nil {
		in.Handlers, err = s.install(in)
	}
	return in, err
}

// tempDir returns a new folder whose path has no symbolic link, as the client reports paths.
func tempDir() (string, error) {
	dir, err := os.MkdirTemp("", "rba-test-")
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}

func (in *scratch) close() {
	if in.proxy != nil {
		in.proxy.close()
	}
	os.RemoveAll(in.dir)
}

// expand fills in {project}, {home} and {repeat:TEXT:N}.
func (in *scratch) expand(text string) string {
	return strings.NewReplacer("{project}", in.Project, "{home}", in.Home).Replace(expandRepeats(text))
}

// abridge puts {project} and {home} back, for a message.
func (in *scratch) abridge(text string) string {
	return strings.NewReplacer(in.Project, "{project}", in.Home, "{home}", in.plugins, "{plugins}", in.pluginData, "{plugin data}",
		in.dir, "{scratch}").Replace(text)
}

// path returns the place of a file that a case names.
func (in *scratch) path(name string) string {
	root, rest := splitRoot(name)
	return filepath.Join(in.expand(root), expandRepeats(rest))
}

// prepare writes the files and options of a case, and commits them if it asks for a repository.
func (in *scratch) prepare(ctx context.Context, c Case, hook string) error {
	for name, text := range c.Files {
		path := in.path(name)
		if !strings.HasPrefix(path, in.dir+string(filepath.Separator)) {
			return fmt.Errorf("%q leads outside the scratch folders", name)
		}
		if err := writeFiles("", catalog.File{Path: path, Data: []byte(in.expand(text)), Executable: strings.HasPrefix(text, "#!")}); err != nil {
			return err
		}
	}
	if c.Options != nil {
		options, err := jsondoc.Marshal(map[string]any{"hooks": map[string]any{hook: in.expandAll(c.Options)}})
		if err == nil {
			err = writeFiles(in.Project, catalog.File{Path: ".claude/rba.json", Data: options})
		}
		if err != nil {
			return err
		}
	}
	for name, value := range c.Env {
		in.Env = append(in.Env, name+"="+in.expand(value))
	}
	if c.Git {
		return in.commit(ctx)
	}
	return nil
}

// commit has a fixed date and leaves out the entry, so that a hook which quotes the history answers the same on every run.
func (in *scratch) commit(ctx context.Context) error {
	const date = "2026-01-01T12:00:00Z"
	if err := writeFiles(in.Project, catalog.File{Path: ".git/info/exclude", Data: []byte("/" + in.installDir + "/\n")}); err != nil {
		return err
	}
	for _, args := range [][]string{
		{"init", "--quiet", "--template=", "--initial-branch=main"},
		{"add", "--all"},
		{"-c", "maintenance.auto=false", "commit", "--quiet", "--allow-empty", "--message=Start the project"},
	} {
		cmd := exec.CommandContext(ctx, "git", args...)
		cmd.Dir, cmd.Env = in.Project, append(in.cleanEnvironment(), "GIT_AUTHOR_DATE="+date, "GIT_COMMITTER_DATE="+date)
		if output, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("git %s: %w: %s", strings.Join(args, " "), err, output)
		}
	}
	return nil
}
