// Package filter masks a shell command's output at its source, where Claude Code lets no hook change
// it afterwards: when the command fails, runs in the background, or runs under Monitor.
//
// Claude Code puts what a SessionStart hook writes to CLAUDE_ENV_FILE before each command. [Install]
// writes one line there, which reads filter.sh, which starts the hook's own executable, where [Run]
// takes over.
package filter

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"github.com/rba/rba/internal/escapes"
	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/sdk"
)

//go:embed filter.sh
var script string

// The files that lie beside the session's CLAUDE_ENV_FILE, where Claude may not write unasked.
const (
	scriptFile = "filter.sh"
	// failedFile says that a command's output has got past the filter.
	failedFile = "filter-failed"
)

// lineForm has the eval, and filter.sh does not, because bash names the file of an eval in each error.
const lineForm = `if [ -r %[1]s ] && . %[1]s 2>/dev/null; then ` +
	`{ _rba_before; (eval "$_rba_rest"); _rba_after $?; } 2>/dev/null | _rba_copy; ` +
	`_rba_exit "${PIPESTATUS[0]-${pipestatus[1]}}"; fi`

// Install puts the filter in the way of the session's commands, where it can work. Call it on SessionStart.
func Install(e *sdk.Event) error {
	envFile := e.Getenv("CLAUDE_ENV_FILE")
	if envFile == "" || e.Agent() != "claude" || runtime.GOOS == "windows" || e.Trying() {
		return nil
	}
	folder := filepath.Dir(envFile)
	line := fmt.Sprintf(lineForm, escapes.ForShell(filepath.Join(folder, scriptFile)))
	text := "_rba_folder=" + escapes.ForShell(folder) + "\n_rba_line=" + escapes.ForShell(line) + "\n" +
		withoutComments(script)
	if err := errors.Join(replace(filepath.Join(folder, scriptFile), text), register(e, folder)); err != nil {
		return err
	}
	_ = os.Remove(filepath.Join(folder, failedFile)) // most sessions have none

	// A session that is resumed or compacted starts again with the file that it had.
	lines, err := os.ReadFile(envFile)
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return err
	case strings.Contains(string(lines), line):
		return nil
	case len(lines) > 0 && !strings.HasSuffix(string(lines), "\n"):
		line = "\n" + line
	}
	file, err := os.OpenFile(envFile, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(line + "\n")
	return errors.Join(err, file.Close())
}

// Remove takes this copy's filter out of a session that had it before it was resumed.
func Remove(e *sdk.Event) {
	if folder, ok := SessionFolder(e); ok {
		_ = os.Remove(scopeOf(e).file(folder)) // most sessions have none
	}
}

// Covers reports whether the output of the event's command goes through the filter. It also keeps
// the session's files pointing at this executable, which an update may have moved.
func Covers(e *sdk.Event) bool {
	folder, ok := SessionFolder(e)
	readsEnvFile := e.ToolName == "Bash" || e.ToolName == "Monitor"
	if !ok || !readsEnvFile || !exists(scopeOf(e).file(folder)) {
		return false
	}
	return register(e, folder) == nil && !exists(filepath.Join(folder, failedFile)) && !isHiddenBySandbox(e, folder)
}

// Distrust notes that output has got past the filter, so that [Covers] is false for the rest of the session.
func Distrust(e *sdk.Event) {
	if folder, ok := SessionFolder(e); ok && Covers(e) && !isSpared(e) {
		_ = os.WriteFile(filepath.Join(folder, failedFile), nil, 0o600) // the next leak tries again
	}
}

// SessionFolder is where Claude Code keeps CLAUDE_ENV_FILE, which it names to few events.
func SessionFolder(e *sdk.Event) (string, bool) {
	ok := e.Agent() == "claude" && e.ConfigDir() != "" && filepath.IsLocal(e.SessionID)
	return filepath.Join(e.ConfigDir(), "session-env", e.SessionID), ok
}

// A scope is where a copy of the hook is installed.
type scope struct {
	name, entry string
	// settings is the file that registers the copy, or "" for a plugin's.
	settings string
}

func scopeOf(e *sdk.Event) scope {
	entry := e.Getenv(places.EntryVariable)
	entries := filepath.Dir(entry)
	settings := func(name string) string { return filepath.Join(filepath.Dir(entries), name) }
	switch {
	case filepath.Base(entries) == places.LocalEntries:
		return scope{"local", entry, settings(places.LocalSettings)}
	case filepath.Base(entries) != places.Entries:
		return scope{"plugin", entry, ""}
	case e.InstalledForUser():
		return scope{"user", entry, settings(places.Settings)}
	}
	return scope{"project", entry, settings(places.Settings)}
}

func (s scope) file(folder string) string { return filepath.Join(folder, "filter-"+s.name+".sh") }

// register tells filter.sh how to start this copy.
func register(e *sdk.Event, folder string) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	s := scopeOf(e)
	text := fmt.Sprintf("_rba_program=%s _rba_entry=%s _rba_name=%s _rba_settings=%s _rba_project=%s\n",
		escapes.ForShell(program), escapes.ForShell(s.entry), escapes.ForShell(entryName(s.entry)),
		escapes.ForShell(s.settings), escapes.ForShell(e.Getenv("CLAUDE_PROJECT_DIR")))
	if old, _ := os.ReadFile(s.file(folder)); string(old) == text && e.Name != sdk.SessionStart {
		return nil
	}
	return replace(s.file(folder), text)
}

// entryName returns the name by which RBA_DISABLE knows an entry. A plugin's folder may be named for its version.
func entryName(entry string) string {
	facts, _ := os.ReadFile(filepath.Join(entry, places.BuildID))
	for line := range strings.Lines(string(facts)) {
		if name, ok := strings.CutPrefix(line, "entry="); ok {
			return strings.Trim(name, "'\r\n")
		}
	}
	return filepath.Base(entry)
}

// replace writes a file by a rename, since a command may read it at any moment.
func replace(file, text string) error {
	draft := file + "." + strconv.Itoa(os.Getpid())
	if err := os.WriteFile(draft, []byte(text), 0o600); err != nil {
		return err
	}
	return os.Rename(draft, file)
}

// withoutComments also drops the carriage returns of a checkout that has added them.
func withoutComments(script string) string {
	var kept strings.Builder
	for line := range strings.Lines(strings.ReplaceAll(script, "\r", "")) {
		if !strings.HasPrefix(line, "#") {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

func exists(file string) bool {
	_, err := os.Stat(file)
	return err == nil
}
