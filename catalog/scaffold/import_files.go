package scaffold

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/sdk"
)

// Limits on what one imported hook brings along.
const (
	maxImportedFiles = 500
	maxImportedSize  = 32 << 20
)

// A luggage is the files that move into the catalog with a hook.
type luggage struct {
	origin Origin
	// byOriginal has each file, with its path in the entry, by the path that it came from.
	byOriginal map[string]catalog.File
	// folders are the originals of those that were taken whole.
	folders []string
	size    int
	// subfolder keeps the files apart from those of rba's that have the same names.
	subfolder string
	notes     []string
}

var (
	// selfLocating and climbing together mean that a script finds things above its own folder.
	selfLocating = lazyPattern(`dirname|BASH_SOURCE|\$\{0%|__file__|import\.meta|__dir__|require_relative|FindBin`)
	climbing     = lazyPattern(`/\.\.(/|["'\s)])|["']\.\.["'/]|\.parent\.parent|\.parents\[[1-9]|dirname[^\n]*dirname`)
	importsAbove = lazyPattern(`(from|import|require)[\s(]*["']\.\./`)
	scriptName   = lazyPattern(`\.((ba|z)?sh|fish|py|[cm]?[jt]s|rb|pl|php|ps1)$`)
	moduleName   = lazyPattern(`\.(py|[cm]?[jt]s|json|rb)$`)
)

// gather reads the mentioned files, and what lies beside them that they use.
func (o Origin) gather(mentions []mention) (*luggage, error) {
	load := &luggage{origin: o, byOriginal: map[string]catalog.File{}}
	for _, m := range mentions {
		if err := load.add(m.file, cmp.Or(o.hooksFolderOf(m.file), filepath.Dir(m.file))); err != nil {
			return nil, err
		}
	}
	places := map[string]bool{}
	for _, original := range slices.Sorted(maps.Keys(load.byOriginal)) {
		file := load.byOriginal[original]
		switch {
		case strings.ContainsAny(file.Path, "\"$`\\\n"):
			return nil, fmt.Errorf("a shell would misread the name %q; rename the file, and import again", file.Path)
		case places[file.Path]:
			return nil, fmt.Errorf("it uses two files named %s; rename one, and import again", file.Path)
		case isScript(file) && looksAbove(file):
			note := fmt.Sprintf("%s finds files by going up from its own folder, so a copy would not work: the entry runs it where it is. "+
				"To make the entry whole, start those paths at $CLAUDE_PROJECT_DIR and import again", o.show(original))
			return &luggage{origin: o, notes: []string{note}}, nil
		case isScript(file) && len(o.namedInHooksFolder(string(file.Data))) > 0:
			load.notes = append(load.notes, fmt.Sprintf("%s names files by their path through .claude/hooks. The copy follows them to "+
				"the entry's folder, which holds in the same scope and outside a bundle; start those paths at the script's own folder", file.Path))
		}
		places[file.Path] = true
		if top, _, _ := strings.Cut(file.Path, "/"); isReserved(top) {
			load.subfolder = "scripts"
		}
	}
	return load, nil
}

// looksAbove reports whether a script reaches above its own folder, where a copy would find other things.
func looksAbove(file catalog.File) bool {
	return importsAbove().Match(file.Data) || selfLocating().Match(file.Data) && climbing().Match(file.Data)
}

// add takes a file or a folder, which keeps its path below base.
func (l *luggage) add(original, base string) error {
	if _, taken := l.byOriginal[original]; taken || slices.Contains(l.folders, original) {
		return nil
	}
	rel, err := filepath.Rel(base, original)
	if err != nil {
		return err
	}
	info, err := os.Stat(original)
	if err != nil {
		return err
	}
	if l.size += int(info.Size()); l.size > maxImportedSize || len(l.byOriginal)+len(l.folders) >= maxImportedFiles {
		return fmt.Errorf("with %s it is over the limit of %d files or %d MB", l.origin.show(original), maxImportedFiles, maxImportedSize>>20)
	}
	var needs []string
	if info.IsDir() {
		l.folders = append(l.folders, original)
		needs = children(original, func(os.DirEntry) bool { return true })
	} else {
		data, err := catalog.ReadFile(os.DirFS(filepath.Dir(original)), filepath.Base(original))
		if err != nil {
			return fmt.Errorf("in %s: %w", l.origin.show(filepath.Dir(original)), err)
		}
		file := catalog.File{Path: filepath.ToSlash(rel), Data: data, Executable: info.Mode()&0o100 != 0 || bytes.HasPrefix(data, []byte("#!"))}
		if l.byOriginal[original] = file; isScript(file) && !looksAbove(file) {
			needs = append(l.origin.namedInHooksFolder(string(data)), neighbours(original, string(data))...)
		}
	}
	for _, need := range needs {
		if err := l.add(need, cmp.Or(l.origin.hooksFolderOf(need), base)); err != nil {
			return err
		}
	}
	return nil
}

// neighbours returns what a script uses from its own folder: the modules that it imports and, if it
// works out where it is, whatever it names there.
func neighbours(script, text string) []string {
	findsItself := selfLocating().MatchString(text)
	return children(filepath.Dir(script), func(child os.DirEntry) bool {
		name, module := child.Name(), moduleName().ReplaceAllString(child.Name(), "")
		switch {
		case name == "package.json": // it says whether .js files are modules
			return path.Ext(script) == ".js" && strings.Contains(filepath.ToSlash(script), "/.claude/")
		case !strings.Contains(text, module):
			return false
		}
		patterns := []string{`(?m)^\s*(from\s+\.?|import\s+([\w., ]+,\s*)?)MODULE\b`, `(from|import|require|require_relative)[\s(]*["'](\./)?MODULE(\.\w+)?["'/]`}
		if findsItself {
			patterns = append(patterns, `[/"']NAME([^\w.-]|$)`)
		}
		fill := strings.NewReplacer("MODULE", regexp.QuoteMeta(module), "NAME", regexp.QuoteMeta(name))
		used, _ := regexp.MatchString(fill.Replace(strings.Join(patterns, "|")), text) // a name that is not UTF-8 matches nothing
		return used
	})
}

func children(dir string, wanted func(os.DirEntry) bool) []string {
	var paths []string
	all, _ := os.ReadDir(dir) // a script can be readable in a folder that cannot be listed
	for _, child := range all {
		if name := filepath.Join(dir, child.Name()); !isState(name) && wanted(child) {
			paths = append(paths, name)
		}
	}
	return paths
}

// place returns the path in the entry of a file or folder, or "" for one that does not move.
func (l *luggage) place(original string) string {
	if file, ok := l.byOriginal[original]; ok {
		return path.Join(l.subfolder, file.Path)
	}
	if rel, err := filepath.Rel(l.origin.hooksFolder(), original); err == nil && slices.Contains(l.folders, original) {
		return path.Join(l.subfolder, filepath.ToSlash(rel))
	}
	return ""
}

// repoint makes the paths through .claude/hooks in a text lead to the installed copies.
func (l *luggage) repoint(text, name string) string {
	return hooksPath().ReplaceAllStringFunc(text, func(match string) string {
		rest := strings.TrimPrefix(match, ".claude/hooks/")
		if l.place(filepath.Join(l.origin.hooksFolder(), rest)) == "" {
			return match
		}
		return path.Join(".claude/hooks", name, l.subfolder) + "/" + rest
	})
}

// files returns the copies for an entry of this name.
func (l *luggage) files(name string) []catalog.File {
	var files []catalog.File
	for _, original := range slices.Sorted(maps.Keys(l.byOriginal)) {
		file := l.byOriginal[original]
		if isScript(file) {
			file.Data = []byte(l.repoint(string(file.Data), name))
		}
		file.Path = l.place(original)
		files = append(files, file)
	}
	return files
}

// hooksFolderOf returns the project's or the user's hooks folder, if a file is inside one.
func (o Origin) hooksFolderOf(file string) string {
	for _, root := range []string{o.Project, o.Home} {
		if folder := filepath.Join(root, ".claude", "hooks"); root != "" && file != folder && sdk.Within(folder, file) {
			return folder
		}
	}
	return ""
}

// isOwnScript tells a script that the user wrote from a program that was installed, and from a
// tool at the top of the project, such as gradlew, which belongs there.
func (o Origin) isOwnScript(file string) bool {
	inside := o.Project != "" && sdk.Within(o.Project, file) || o.Home != "" && sdk.Within(o.Home, file)
	rel := filepath.ToSlash(o.show(file))
	isInstalled := slices.ContainsFunc(strings.Split(strings.TrimPrefix(path.Dir(rel), "~/"), "/"), func(dir string) bool {
		return dir == "node_modules" || dir == "vendor" || dir == "venv" || strings.HasPrefix(dir, ".") && !slices.Contains([]string{".", ".claude", ".config", ".github"}, dir)
	})
	if !inside || isInstalled || !isFile(file) {
		return false
	}
	if scriptName().MatchString(file) {
		return true
	}
	data, _ := catalog.ReadFile(os.DirFS(filepath.Dir(file)), filepath.Base(file)) // what cannot be read is no script
	return filepath.Dir(file) != o.Project && bytes.HasPrefix(data, []byte("#!"))
}

// show spells a path from the project or the home folder.
func (o Origin) show(file string) string {
	if rel, err := filepath.Rel(o.Project, file); err == nil && filepath.IsLocal(rel) {
		return rel
	}
	if rel, err := filepath.Rel(o.Home, file); err == nil && filepath.IsLocal(rel) {
		return filepath.Join("~", rel)
	}
	return file
}

func isScript(file catalog.File) bool {
	return bytes.IndexByte(file.Data, 0) < 0 && (scriptName().MatchString(file.Path) || bytes.HasPrefix(file.Data, []byte("#!")))
}

func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

func isMovable(file string) bool { return isFile(file) && !isState(file) }

// isState holds for what a hook or its tools write as they run, which is no part of the hook.
func isState(name string) bool {
	return slices.Contains([]string{".log", ".jsonl", ".db", ".sqlite", ".pyc", ".lock", ".pid"}, filepath.Ext(name)) ||
		slices.Contains([]string{"logs", "cache", ".cache", "tmp", "__pycache__", "node_modules", ".venv", "venv", ".git", ".DS_Store"}, filepath.Base(name))
}

func isReserved(name string) bool {
	return path.Ext(name) == ".go" || slices.Contains([]string{
		catalog.HooksFile, catalog.MetaFile, catalog.TestsFile, catalog.ReadmeFile, catalog.BundleMetaFile,
		catalog.LauncherFile, catalog.BuildIDFile, catalog.SourceDir, catalog.LibexecDir, "hooks", "bin", "skills", "agents", "commands", "testdata",
	}, name)
}
