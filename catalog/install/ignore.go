package install

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/internal/git"
	"github.com/rba/rba/internal/lazy"
	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/sdk"
)

// entryIgnoreFile returns the .gitignore of an entry's folder. It overrides the project's patterns,
// such as vendor/, for the entry's own files. Any other, such as a .env, stays ignored.
func entryIgnoreFile(files []catalog.File, prebuilt bool) catalog.File {
	patterns := []string{"!/" + ignoreName, "!/" + catalog.HandlersFile}
	if prebuilt {
		files = append(slices.Clone(files), catalog.File{Path: catalog.LibexecDir + "/executable"})
	}
	for _, file := range files {
		top, _, nested := strings.Cut(file.Path, "/")
		if patterns = append(patterns, "!"+ignorePattern(top)); nested {
			patterns = append(patterns, "!"+ignorePattern(top)+"/**")
		}
	}
	patterns = append(sortedSet(patterns), caches...)
	// A clone that has run launcher 1 still has what that compiled.
	if !slices.Contains(patterns, "!/"+catalog.LibexecDir) {
		patterns = append(patterns, "/"+catalog.LibexecDir+"/")
	}
	text := "# Written by rba, so that every clone gets all of this entry, whatever the project ignores.\n" +
		strings.Join(patterns, "\n") + "\n"
	return catalog.File{Path: ignoreName, Data: []byte(text)}
}

// ignorePattern returns the pattern that matches just one path.
func ignorePattern(name string) string {
	return "/" + strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, " ", `\ `, "\n", "?").Replace(name)
}

const localIgnoreFile = places.LocalEntries + "/" + ignoreName

// planIgnores hides the local scope from git before any of it is written. Its folder ignores
// itself; its files in shared folders go in the repository's own list, which is never committed.
func (p *planner) planIgnores(during *Lock) error {
	if p.scope.Name != Local || during.isEmpty() {
		return nil
	}
	if err := p.scope.checkLinks(localIgnoreFile); err != nil {
		return err
	}
	if _, exists, _ := readFile(p.scope.Path(localIgnoreFile)); !exists {
		p.step(func(d Disk) error { return d.Write(p.scope.Path(localIgnoreFile), []byte("*\n"), 0o644) })
	}
	return p.planExclude(nil, p.scope.sharedFiles(during, true))
}

// planUnignore stops hiding what the plan removes.
func (p *planner) planUnignore() error {
	if p.scope.Name != Local || p.lock.isEmpty() {
		return nil
	}
	if p.next.isEmpty() && !p.leavesFiles {
		p.planRemove(localIgnoreFile, nil)
	}
	during := p.next.clone()
	for name, record := range p.lock.Entries {
		during.Entries["old "+name] = record
	}
	// Settings that the client has since added to stay hidden, as they would be had it made the file.
	hidesSettings := !p.next.isEmpty() || (p.after.exists && p.lock.Found.NoSettings)
	return p.planExclude(p.scope.sharedFiles(during, true), p.scope.sharedFiles(p.next, hidesSettings))
}

func (s *Scope) sharedFiles(lock *Lock, withSettings bool) []string {
	var files []string
	if withSettings {
		files = append(files, s.settings)
	}
	for _, record := range lock.Entries {
		for file := range record.allFiles() {
			if isComponent(file) {
				files = append(files, file)
			}
		}
	}
	return sortedSet(files)
}

// planExclude makes the scope's block in .git/info/exclude list the files. Worktrees share that
// file, so each has a block of its own. Where an earlier step has set the block, from is what it lists.
func (p *planner) planExclude(from, files []string) error {
	repo, ok := sdk.FindRepository(p.scope.Site.Project)
	if !ok {
		return nil
	}
	name := filepath.Join(repo.CommonDir, "info", "exclude")
	data, _, err := readFile(name)
	if err != nil {
		return err
	}
	isListed := from == nil && p.scope.exclude(string(data), repo, files) == string(data)
	if isListed || slices.Equal(from, files) {
		return nil
	}
	p.step(func(d Disk) error {
		data, _, err := readFile(name)
		if err != nil {
			return err
		}
		if text := p.scope.exclude(string(data), repo, files); text != "" {
			return d.Edit(name, []byte(text))
		}
		return d.Remove(name, filepath.Dir(name))
	})
	return nil
}

func (s *Scope) exclude(text string, repo sdk.Repository, files []string) string {
	start, end := fmt.Sprintf("# rba: the local scope of %q\n", s.Site.Project), "# rba: end\n"
	text = excludeBlock().ReplaceAllStringFunc(text, func(block string) string {
		if !strings.HasPrefix(block, start) && s.isFormerBlock(block, repo) {
			return ""
		}
		return block
	})
	var block string
	for _, file := range files {
		relative, _ := filepath.Rel(sdk.RealPath(repo.Root), sdk.RealPath(filepath.Dir(s.Path(file)))) // both are absolute
		block += ignorePattern(path.Join(filepath.ToSlash(relative), path.Base(file))) + "\n"
	}
	if block != "" {
		block = start + block + end
	}
	before, rest, _ := strings.Cut(text, start)
	_, after, closed := strings.Cut(rest, end)
	if !closed {
		after = rest
	}
	if block != "" && before != "" && !strings.HasSuffix(before, "\n") {
		before += "\n"
	}
	return before + block + after
}

var excludeBlock = lazy.Regexp(`(?m)^# rba: the local scope of (".*")\n(?:/.*\n)*# rba: end\n`)

// isFormerBlock reports whether a block is the scope's under another path: from before it was moved, or through a link.
func (s *Scope) isFormerBlock(block string, repo sdk.Repository) bool {
	project, _ := strconv.Unquote(excludeBlock().FindStringSubmatch(block)[1]) // one that is garbled is nobody's
	other, _ := sdk.FindRepository(project)
	return !isDir(project) || !repo.SharesHistory(other) || samePlace(project, s.Site.Project)
}

// An Ignored is a pattern that keeps some of a project's installed files out of git.
type Ignored struct {
	// Rule is the pattern with its place, as .gitignore:3:.claude/
	Rule  string
	Files []string
}

// Ignored returns the patterns that keep a project's install from reaching other clones. Where git
// cannot tell, as outside a repository, there are none.
func (s *Scope) Ignored(ctx context.Context, lock *Lock) []Ignored {
	_, inRepository := sdk.FindRepository(s.Site.Project)
	if s.Name != Project || len(lock.Entries) == 0 || !inRepository {
		return nil
	}
	files := []string{s.settings, s.lock}
	for _, name := range lock.Names() {
		files = append(files, sortedKeys(lock.Entries[name].Files)...)
	}
	if len(lock.Subfolders) > 0 {
		for _, folder := range listFolders(ctx, s.Site.Project).selected(lock.Subfolders) {
			files = append(files, "../"+folder+subfolderSettings)
		}
	}
	for i, file := range files {
		files[i] = s.Path(file)
	}
	var input []byte
	for _, file := range append(files, s.agentFiles(lock)...) {
		input = fmt.Appendf(input, "%s\x00", filepath.Join(sdk.RealPath(filepath.Dir(file)), filepath.Base(file)))
	}
	// This fails when nothing is ignored.
	output, _ := git.Run(ctx, s.Site.Project, input, "check-ignore", "--stdin", "--verbose", "-z")
	var ignored []Ignored
	for match := range slices.Chunk(strings.Split(output, "\x00"), 4) {
		if len(match) < 4 || strings.HasPrefix(match[2], "!") {
			continue
		}
		rule := strings.Join(match[:3], ":")
		i := slices.IndexFunc(ignored, func(other Ignored) bool { return other.Rule == rule })
		if i < 0 {
			i, ignored = len(ignored), append(ignored, Ignored{Rule: rule})
		}
		ignored[i].Files = append(ignored[i].Files, match[3])
	}
	return ignored
}

// Exposed reports whether git tracks the settings of a local scope that has handlers. Those name
// this machine's folders, so in another clone its guards would refuse every call.
func (s *Scope) Exposed(ctx context.Context, lock *Lock) bool {
	if s.Name != Local || len(lock.HookNames()) == 0 {
		return false
	}
	tracked, _ := git.Run(ctx, s.Dir, nil, "ls-files", "--", s.settings) // it fails outside a repository
	return tracked != ""
}
