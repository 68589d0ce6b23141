package trial

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/lazy"
	"github.com/rba/rba/sdk"
)

// stopHookActive is true on a stop that comes after a hook has refused one.
const stopHookActive = "stop_hook_active"

// isStop holds for the events that tell a hook whether it has sent the agent back before.
func isStop(event sdk.EventName) bool { return slices.Contains(claude.Fields(event), stopHookActive) }

// sendsBack reports whether a run keeps the agent from stopping. Text for Claude does so too.
func sendsBack(run Run) bool {
	o := run.Outcome
	speaks := o.Decision == claude.Refused || len(o.Context) > 0
	return speaks && isStop(run.Event) && !o.Halts && !run.Handler.InBackground()
}

// checkLoops looks for a state in which a hook refuses a stop, and then stops again and again in that state.
func (s *suite) checkLoops(ctx context.Context) []Fault {
	var scenarios []scenario
	for _, o := range s.all() {
		if slices.ContainsFunc(o.runs, sendsBack) {
			scenarios = append(scenarios, o.scenario)
		} else if o.isPlainStop() {
			scenarios = append(scenarios, unfinishedWork(o.scenario, s.code)...)
		}
	}
	for i := range scenarios {
		scenarios[i].twice, scenarios[i].keepStopping = false, true
	}
	return s.firstFaults(s.observeAll(ctx, scenarios), func(o observation, run Run) *Fault {
		if crashed(run) {
			return nil // which is the fault to mend
		}
		return faultf("on %s, it sends Claude back %d times in a row, until Claude Code overrides it; "+
			"it must exit 0 when %s is true",
			o.label, claude.MostForcedTurns+1, stopHookActive)
	})
}

func (o *observation) isPlainStop() bool {
	return o.Name == "" && isStop(o.Event) && o.Payload[stopHookActive] == nil
}

// stopAgain repeats a stop as the client would, and returns the last runs of the handlers that never gave in.
func (s *scratch) stopAgain(ctx context.Context, payload claude.Payload, runs []Run) []Run {
	payload = maps.Clone(payload)
	payload[stopHookActive] = true
	stubborn := slices.DeleteFunc(runs, func(run Run) bool { return !sendsBack(run) })
	for turn := 0; turn < claude.MostForcedTurns && len(stubborn) > 0; turn++ {
		before := stubborn
		stubborn = slices.DeleteFunc(s.Fire(ctx, payload), func(run Run) bool {
			return !sendsBack(run) || !slices.ContainsFunc(before, func(other Run) bool { return other.Equal(run.Registration) })
		})
	}
	return stubborn
}

// unfinishedWork returns a sample stop in the states that make hooks refuse one: with uncommitted
// changes, and with files that the hook's code names. One of those may switch the hook off, so the
// likeliest are also tried alone.
func unfinishedWork(sample scenario, code string) []scenario {
	const mostAlone, mostTogether = 10, 200
	with := func(what string, files ...string) scenario {
		changed := sample
		changed.label, changed.leftovers = sample.label+" with "+what, files
		return changed
	}
	scenarios := []scenario{with("uncommitted changes", "src/sample.py", "src/sample.ts", "src/sample.js", "sample.go")}
	names := namedFiles(code)
	for _, name := range names {
		if strings.ContainsAny(name, "./") && len(scenarios) <= mostAlone {
			scenarios = append(scenarios, with("a file "+name, name))
		}
	}
	if len(names) > 0 {
		scenarios = append(scenarios, with("the files that its code names", names[:min(len(names), mostTogether)]...))
	}
	if joined := inFolders(names); len(joined) > 0 {
		scenarios = append(scenarios, with("files in the folders that its code names", joined...))
	}
	return scenarios
}

// inFolders puts each name in each of the names that look like a folder, since code often keeps one in a variable.
func inFolders(names []string) []string {
	const mostFolders, mostNames = 5, 40
	folders := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		hasExtension := strings.Contains(path.Base(name)[1:], ".")
		return hasExtension || !strings.ContainsAny(name, "./")
	})
	var joined []string
	for _, folder := range folders[:min(len(folders), mostFolders)] {
		for _, name := range names[:min(len(names), mostNames)] {
			joined = append(joined, path.Join(folder, name))
		}
	}
	return joined
}

var (
	// pathInCode matches a word after a quote, a slash, an assignment or a shell's test of a file.
	pathInCode = lazy.Regexp(`(["'=/\x60]|-[defrs] +)([\w.][\w.@-]*(?:/[\w.@-]+)*)`)
	// pathJoint stands between the parts in join("a", "b") and in Path("a") / "b".
	pathJoint = lazy.Regexp(`["']\)?\s*[,/]\s*["']`)
	fileTest  = lazy.Regexp(`\s-[defrs]\s|(?i)exists|is_?file|is_?dir|stat|access`)
)

// namedFiles returns the words of a hook's code that may be paths, first those on a line that tests for a file.
func namedFiles(code string) []string {
	var tested, others []string
	seen := map[string]bool{}
	for line := range strings.Lines(pathJoint().ReplaceAllString(code, "/") + code) {
		if strings.HasPrefix(strings.TrimSpace(line), "#") {
			continue
		}
		testsFile := fileTest().MatchString(line)
		for _, match := range pathInCode().FindAllStringSubmatch(line, -1) {
			name := path.Clean(match[2])
			top, _, _ := strings.Cut(name, "/")
			isOther := top == ".git" || top == "dev" || claude.IsField(strings.TrimPrefix(name, "."))
			if seen[name] || isOther || name == "." || !filepath.IsLocal(name) {
				continue
			}
			if seen[name] = true; testsFile {
				tested = append(tested, name)
			} else {
				others = append(others, name)
			}
		}
	}
	return append(tested, others...)
}

// leave writes files in each place where a hook may keep its state. Deeper paths go first, so that
// a name which is also a folder's becomes one.
func (s *scratch) leave(names []string) {
	names = slices.SortedFunc(slices.Values(names), func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	for _, root := range []string{s.Project, s.Home, s.pluginData} {
		for _, name := range names {
			if _, err := os.Lstat(filepath.Join(root, name)); err != nil {
				_ = writeFiles(root, catalog.File{Path: name, Data: []byte("- [ ] TODO\n")}) // not every word can be a file
			}
		}
	}
}
