package doctor

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/validate"
)

// checkPrograms looks on this machine for what each handler needs in order to start.
func (c *checkup) checkPrograms(ctx context.Context) {
	examined := map[string]bool{}
	for _, h := range c.handlers {
		if h.dropped {
			continue
		}
		if h.folder != "" && !exists(filepath.Join(h.folder, catalog.LauncherFile)) {
			c.missingFile(h, filepath.Join(h.folder, catalog.LauncherFile))
			continue
		}
		if h.folder != "" && h.script.Command == "" && !examined[h.folder] {
			examined[h.folder] = true
			c.checkExecutable(ctx, h)
		}
		calls := c.calls(h, h.script)
		ownPath, straight := setsPath(h.script.Command, calls), isStraight(h.script.Command)
		for i, words := range calls {
			isAbsolute := filepath.IsAbs(words[0])
			onOwnPath := ownPath && !isAbsolute
			if probesFor(calls, words[0]) || onOwnPath {
				continue
			}
			followsStraight := straight && !isAbsolute
			c.checkCall(h, words, i == 0 || followsStraight)
		}
	}
}

// checkCall checks one command of a handler, which is certain to be needed or not.
func (c *checkup) checkCall(h *handler, words call, certain bool) {
	program, severity := words[0], validate.Warning
	if certain {
		severity = c.ofMachine()
	}
	switch {
	case program == "" || isBuiltin(program):
	case filepath.IsAbs(program):
		info, err := os.Stat(program)
		lacksBit := err == nil && info.Mode()&0o111 == 0 && runtime.GOOS != "windows"
		if err != nil && certain {
			c.missingFile(h, program)
		} else if lacksBit && h.folder == "" && !c.hasFault(h, program) {
			c.report(h.start, validate.Error, "not-executable",
				program+" is not executable, so this handler fails at every call", "run chmod +x on it")
		} else if err == nil {
			c.checkInterpreter(h, program, severity)
		}
	case strings.Contains(program, "/"): // validation reports a relative path
	case !c.onPath(program):
		c.report(h.start, severity, "missing-program", fmt.Sprintf("there is no %s on the PATH, so this handler fails",
			program), installHint(program))
	case len(words) > 1 && filepath.IsAbs(words[1]) && isInterpreter(program):
		if !exists(words[1]) && certain {
			c.missingFile(h, words[1])
		} else if isShell(program) {
			c.checkShellScript(h, words[1])
		}
	}
}

func (c *checkup) missingFile(h *handler, name string) {
	if !c.hasFault(h, name) {
		c.report(h.start, validate.Error, "missing-program", name+" does not exist, so this handler fails at every call",
			"restore the file, or correct or remove the handler")
	}
}

// hasFault reports whether an error has already been found in the handler or the file that it runs.
func (c *checkup) hasFault(h *handler, name string) bool {
	return slices.ContainsFunc(c.findings, func(f validate.Finding) bool {
		at := []int{f.Line, f.Column}
		within := slices.Compare(at, []int{h.start.Line, h.start.Column}) >= 0 &&
			(h.pluginRoot != "" || slices.Compare(at, []int{h.end.Line, h.end.Column}) <= 0)
		ofEntry := h.folder != "" && strings.HasPrefix(f.File, h.folder+string(filepath.Separator))
		ofHandler := f.File == h.start.file && within
		return f.Severity == validate.Error && (f.File == name || ofEntry || ofHandler)
	})
}

// checkInterpreter looks for the program that a script's first line names.
func (c *checkup) checkInterpreter(h *handler, script string, severity validate.Severity) {
	line, _, _ := bytes.Cut(readScript(script), []byte("\n"))
	shebang, ok := strings.CutPrefix(string(line), "#!")
	words := unwrapped(strings.Fields(shebang))
	if !ok || len(words) == 0 {
		return
	}
	// Git Bash has its own idea of where /bin is.
	if program := words[0]; !c.onPath(program) && (runtime.GOOS != "windows" || !strings.HasPrefix(program, "/")) {
		c.report(place{file: script}, severity, "missing-program",
			fmt.Sprintf("this script starts with %s, which this machine lacks, so its handler fails",
				program), installHint(filepath.Base(program)))
	} else if isShell(filepath.Base(program)) {
		c.checkShellScript(h, script)
	}
}

// checkShellScript looks for the programs that a script calls. Without jq, say, the usual guard
// reads an empty command and lets everything pass.
func (c *checkup) checkShellScript(h *handler, script string) {
	text := string(readScript(script))
	calls := c.callsIn(h, text)
	if setsPath(text, calls) {
		return
	}
	for _, words := range calls {
		program := words[0]
		isLookedUp := program != "" && !strings.Contains(program, "/") && !isBuiltin(program)
		if isLookedUp && !probesFor(calls, program) && !c.onPath(program) {
			c.report(place{file: script}, validate.Warning, "missing-program",
				fmt.Sprintf("this script calls %s, which is not on the PATH; it may then fail, or pass everything",
					program), installHint(program))
		}
	}
}

// onPath looks for a program as the client would, with any PATH that the settings give.
func (c *checkup) onPath(program string) bool {
	candidates := []string{program}
	if !filepath.IsAbs(program) && c.env["PATH"] != os.Getenv("PATH") && c.env["PATH"] != "" {
		candidates = nil
		for _, dir := range filepath.SplitList(c.env["PATH"]) {
			candidates = append(candidates, filepath.Join(dir, program))
		}
	}
	return slices.ContainsFunc(candidates, func(name string) bool {
		_, err := exec.LookPath(name)
		return err == nil
	})
}

// readScript reads a file unless it is too long to be worth parsing, as a compiled program is.
func readScript(name string) []byte {
	if info, err := os.Stat(name); err != nil || info.Size() > validate.MaxFileSize {
		return nil
	}
	return read(name)
}

func installHint(program string) string {
	return "install " + program + ", or put it on the PATH that Claude Code starts with"
}

func isShell(program string) bool { return slices.Contains([]string{"sh", "bash", "dash"}, program) }

func isInterpreter(program string) bool {
	others := []string{"zsh", "node", "bun", "ruby", "perl", "php"}
	return isShell(program) || strings.HasPrefix(program, "python") || slices.Contains(others, program)
}
