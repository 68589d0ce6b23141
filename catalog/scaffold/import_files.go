package scaffold

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/sdk"
)

// Limits on what one imported hook brings along.
const (
	maxImportedFiles = 500
	maxImportedSize  = 32 << 20
)

// An area is where the files of a script's hook may lie.
type area struct {
	// own is the hooks folder, or else the script's folder. Whatever it uses there is copied.
	own string
	// shared is the folder above that, such as .claude, from which it may use other scripts.
	shared string
}

// movingFiles are the files that move into the catalog with a hook. They keep their places relative to each other.
type movingFiles struct {
	origin  Origin
	private privacy
	// byOriginal has each file by the path that it came from, and areas has the area of each file and folder.
	byOriginal map[string]catalog.File
	areas      map[string]area
	size       int
	// tops has, for each area's own folder, the folder that becomes the top of the entry.
	tops map[string]string
	// subfolder keeps the files apart from those of rba's that have the same names.
	subfolder string

	paths *pathReader
	// searched are the folders in which Python looks for modules.
	searched []string
	// usesHooksFolder holds the scripts that reach files by way of .claude/hooks itself.
	usesHooksFolder map[string]bool
	// allIgnored is set when git ignores the hook's very script, as where it ignores all of .claude.
	allIgnored bool
	notes      []string
}

// privacy says why a file stays with its author, if it does.
type privacy func(file string) (catalog.Privacy, error)

// gather reads the mentioned files, and whatever they use. Its error is the reason why a copy would not work.
func (o Origin) gather(mentions []mention, private privacy) (*movingFiles, error) {
	m := &movingFiles{
		origin: o, private: private, paths: &pathReader{hooksFolder: o.hooksFolder(), variables: map[string]pathUse{}},
		byOriginal: map[string]catalog.File{}, areas: map[string]area{},
		tops: map[string]string{}, usesHooksFolder: map[string]bool{},
	}
	for i, named := range mentions {
		if i == 0 {
			reason, _ := private(named.file) // add reports an error
			m.allIgnored = reason == catalog.IgnoredByGit
		}
		m.searched = append(m.searched, filepath.Dir(named.file))
		files := []string{named.file}
		if named.inHooksFolder {
			text, _ := catalog.ReadPath(named.file) // add reports an error
			files = append(files, slices.DeleteFunc(namedIn(o.hooksFolder(), withoutComments(string(text))), isState)...)
		}
		for _, file := range files {
			if err := m.add(file, o.areaOf(file)); err != nil {
				return nil, err
			}
		}
	}
	return m, m.layOut()
}

func (m *movingFiles) notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(m.notes, note) {
		m.notes = append(m.notes, note)
	}
}

// add takes a file or a folder, with all that it needs.
func (m *movingFiles) add(original string, in area) error {
	if _, taken := m.areas[original]; taken {
		return nil
	}
	info, err := os.Stat(original)
	if err != nil {
		return err
	}
	if m.size += int(info.Size()); m.size > maxImportedSize || len(m.areas) >= maxImportedFiles {
		return fmt.Errorf("with %s it is over the limit of %d files or %d MB",
			m.origin.show(original), maxImportedFiles, maxImportedSize>>20)
	}
	if err := m.checkIgnored(original, info.IsDir()); err != nil {
		return err
	}
	m.areas[original] = in
	var needs []string
	if info.IsDir() {
		needs = slices.DeleteFunc(children(original), m.leavesBehind)
	} else if needs, err = m.addFile(original, info.Mode(), in); err != nil {
		return err
	}
	for _, need := range needs {
		needsArea := in
		if !sdk.Within(in.shared, need) {
			needsArea = m.origin.areaOf(need)
		}
		if err := m.add(need, needsArea); err != nil {
			return err
		}
	}
	return nil
}

func (m *movingFiles) addFile(original string, mode os.FileMode, in area) (needs []string, err error) {
	data, err := catalog.ReadPath(original)
	if err != nil {
		return nil, fmt.Errorf("in %s: %w", m.origin.show(filepath.Dir(original)), err)
	}
	file := catalog.File{Path: original, Data: data, Executable: mode&0o100 != 0 || bytes.HasPrefix(data, []byte("#!"))}
	if m.byOriginal[original] = file; !isScript(file) {
		return nil, nil
	}
	return m.needsOf(original, string(data), in)
}

// checkIgnored keeps what git ignores from being published unnoticed.
func (m *movingFiles) checkIgnored(original string, isDir bool) error {
	reason, err := m.private(original)
	switch {
	case err != nil || reason != catalog.IgnoredByGit:
		return err
	case !m.allIgnored:
		return fmt.Errorf("it uses %s, which git ignores, so it may be private. Commit it or move it away, and import again",
			m.origin.show(original))
	case !isDir:
		m.notef("git ignores %s, which is copied all the same; read it before you share it", m.origin.show(original))
	}
	return nil
}

// leavesBehind reports whether a file, in a folder that is taken whole, is only its author's.
func (m *movingFiles) leavesBehind(file string) bool {
	reason, _ := m.private(file) // add reports an error
	if reason == "" || (reason == catalog.IgnoredByGit && m.allIgnored) {
		return false
	}
	m.notef("%s is not copied, since %s", m.origin.show(file), reason)
	return true
}

// layOut gives each file its place in the entry.
func (m *movingFiles) layOut() error {
	for original, in := range m.areas {
		top := cmp.Or(m.tops[in.own], in.own)
		for !sdk.Within(top, original) {
			top = filepath.Dir(top)
		}
		m.tops[in.own] = top
	}
	places := map[string]bool{}
	for _, original := range slices.Sorted(maps.Keys(m.byOriginal)) {
		place := m.below(m.areas[original], original)
		if strings.ContainsAny(place, "\"$`\\\n") {
			return fmt.Errorf("a shell would misread the name %q; rename the file, and import again", place)
		}
		if places[place] {
			return fmt.Errorf("it uses two files named %s; rename one, and import again", place)
		}
		places[place] = true
		if top, _, _ := strings.Cut(place, "/"); isReserved(top) {
			m.subfolder = "scripts"
		}
	}
	for _, original := range slices.Sorted(maps.Keys(m.byOriginal)) {
		file := m.byOriginal[original]
		if code := withoutComments(string(file.Data)); isScript(file) && m.repointScript(original, code, "x") != code {
			m.notef("%s has paths through .claude/hooks, which now lead to the entry's own folder there. "+
				"They break in a bundle or another scope, unless you start them at the script's own folder", m.place(original))
		}
	}
	return nil
}

func (m *movingFiles) below(in area, original string) string {
	rel, _ := filepath.Rel(cmp.Or(m.tops[in.own], in.own), original) // both are absolute
	return filepath.ToSlash(rel)
}

// place returns the path in the entry of a file or folder, or "" for one that does not move.
func (m *movingFiles) place(original string) string {
	in, taken := m.areas[original]
	if !taken {
		return ""
	}
	return path.Join(m.subfolder, m.below(in, original))
}

// repoint makes the paths through .claude/hooks in a text lead to the installed copies.
func (m *movingFiles) repoint(text, name string) string {
	return hooksPath().ReplaceAllStringFunc(text, func(match string) string {
		rest := strings.TrimRight(strings.TrimPrefix(match, places.ProjectEntries+"/"), "/.")
		place := m.place(filepath.Join(m.origin.hooksFolder(), rest))
		if place == "" {
			return match
		}
		return path.Join(places.ProjectEntries, name, place) + strings.TrimPrefix(match, places.ProjectEntries+"/"+rest)
	})
}

// repointFolder does the same where a text names that folder itself, to enter it or to build paths on it.
func (m *movingFiles) repointFolder(text, name string) string {
	folder := m.origin.hooksFolder()
	further := "/" + path.Join(name, m.subfolder, m.below(area{own: folder}, folder))
	var repointed strings.Builder
	for line := range strings.Lines(text) {
		line = hooksFolderUse().ReplaceAllString(line, "${1}${2}"+further+"${3}")
		repointed.WriteString(hooksFolderInParts().ReplaceAllString(line, "${1}"+further+"${2}"))
	}
	return repointed.String()
}

func (m *movingFiles) repointScript(original, text, name string) string {
	if text = m.repoint(text, name); m.usesHooksFolder[original] {
		return m.repointFolder(text, name)
	}
	return text
}

// files returns the copies for an entry of this name.
func (m *movingFiles) files(name string) []catalog.File {
	var files []catalog.File
	for _, original := range slices.Sorted(maps.Keys(m.byOriginal)) {
		file := m.byOriginal[original]
		if isScript(file) {
			file.Data = []byte(m.repointScript(original, string(file.Data), name))
		}
		file.Path = m.place(original)
		files = append(files, file)
	}
	return files
}

func isReserved(name string) bool {
	return path.Ext(name) == ".go" || slices.Contains([]string{
		catalog.HooksFile, catalog.MetaFile, catalog.TestsFile, catalog.ReadmeFile, catalog.BundleMetaFile,
		catalog.LauncherFile, catalog.BuildIDFile, catalog.SourceDir, catalog.LibexecDir,
		"hooks", "bin", "skills", "agents", "commands", "testdata",
	}, name)
}
