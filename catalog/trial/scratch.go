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
	"github.com/rba/rba/internal/places"
)

// A scratch is a project and a HOME of their own, with an entry installed and a session in them.
type scratch struct {
	Session
	dir, plugins, pluginData string
	installDir, sessionID    string
	entryDir                 string
	// cache is where package managers keep what they fetch, for all the projects of one entry.
	cache, branch string
	// roots are the folders that a hook is given, whose own names say nothing of what is in them.
	roots []string
	proxy *proxy
}

const transcript = `{"type":"user","message":{"role":"user","content":"Say hello"}}
{"type":"assistant","message":{"role":"assistant","content":[{"type":"text","text":"done"}]}}
`

// newScratch gives the project a space in its path, as many have, so that a missing quote shows.
func newScratch(b *builtEntry, silentNetwork bool) (_ *scratch, err error) {
	dir, err := tempDir()
	if err != nil {
		return nil, err
	}
	id := make([]byte, 6)
	rand.Read(id)
	s := &scratch{
		Session: Session{Project: filepath.Join(dir, "my project"), Home: filepath.Join(dir, "home"), MaxWait: b.maxWait},
		dir:     dir, plugins: filepath.Join(dir, "my plugins"), pluginData: filepath.Join(dir, "plugin-data"),
		cache: b.cacheDir(), installDir: b.installDir(), sessionID: fmt.Sprintf("00000000-0000-4000-8000-%x", id),
	}
	defer func() {
		if err != nil {
			s.close()
		}
	}()
	if s.proxy, err = newProxy(silentNetwork); err != nil {
		return nil, err
	}
	s.Env = s.cleanEnvironment()
	if b.prepared {
		s.Env = append(s.Env, offlineEnvironment()...)
	}
	for _, folder := range []string{s.Project, s.pluginData, filepath.Join(dir, "tmp")} {
		err = errors.Join(err, os.Mkdir(folder, 0o755))
	}
	err = errors.Join(err, writeFiles(dir,
		catalog.File{Path: "home/.claude/projects/app/session.jsonl", Data: []byte(transcript)},
		catalog.File{Path: "proxy.cjs", Data: nodeShim},
	))
	if err == nil {
		s.Handlers, err = b.install(s)
	}
	return s, err
}

// tempDir returns a new folder whose path has no symbolic link, as the client reports paths.
func tempDir() (string, error) {
	dir, err := os.MkdirTemp("", "rba-test-")
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}

func (s *scratch) close() {
	if s.proxy != nil {
		s.proxy.close()
	}
	os.RemoveAll(s.dir)
}

// expand fills in {project}, {home} and {repeat:TEXT:N}.
func (s *scratch) expand(text string) string {
	return strings.NewReplacer("{project}", s.Project, "{home}", s.Home).Replace(expandRepeats(text))
}

// withPlaceholders puts {project} and {home} back, for a message.
func (s *scratch) withPlaceholders(text string) string {
	return strings.NewReplacer(s.Project, "{project}", s.Home, "{home}", s.plugins, "{plugins}",
		s.pluginData, "{plugin data}", s.dir, "{scratch}").Replace(text)
}

// path returns the place of a file that a case names.
func (s *scratch) path(name string) string {
	root, rest := splitRoot(name)
	return filepath.Join(s.expand(root), expandRepeats(rest))
}

// setUp writes the files and options of a case, and commits them if it asks for a repository.
func (s *scratch) setUp(ctx context.Context, c Case, entry *catalog.Entry, hook string) error {
	for name, text := range c.Files {
		path := s.path(name)
		if !strings.HasPrefix(path, s.dir+string(filepath.Separator)) {
			return fmt.Errorf("%q leads outside the scratch folders", name)
		}
		file := catalog.File{Path: path, Data: []byte(s.expand(text)), Executable: strings.HasPrefix(text, "#!")}
		if err := writeFiles("", file); err != nil {
			return err
		}
	}
	if c.Options != nil {
		options, err := jsondoc.Marshal(map[string]any{"hooks": s.expandAll(c.sections(entry, hook))})
		if err == nil {
			err = writeFiles(s.Project, catalog.File{Path: places.ProjectOptions, Data: options})
		}
		if err != nil {
			return err
		}
	}
	for name, value := range c.Env {
		s.Env = append(s.Env, name+"="+s.expand(value))
	}
	if c.Git {
		return s.commit(ctx)
	}
	return nil
}

// commit has a fixed date and leaves out the entry, so that a hook which quotes the history
// answers the same on every run.
func (s *scratch) commit(ctx context.Context) error {
	const date = "2026-01-01T12:00:00Z"
	exclude := catalog.File{Path: ".git/info/exclude", Data: []byte("/" + s.installDir + "/\n")}
	if err := writeFiles(s.Project, exclude); err != nil {
		return err
	}
	for _, args := range [][]string{
		{"init", "--quiet", "--template=", "--initial-branch=" + s.branch},
		{"add", "--all"},
		{"-c", "maintenance.auto=false", "commit", "--quiet", "--allow-empty", "--message=Start the project"},
	} {
		cmd := exec.CommandContext(ctx, "git", args...)
		cmd.Dir, cmd.Env = s.Project, append(s.cleanEnvironment(), "GIT_AUTHOR_DATE="+date, "GIT_COMMITTER_DATE="+date)
		if output, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("git %s: %w: %s", strings.Join(args, " "), err, output)
		}
	}
	return nil
}
