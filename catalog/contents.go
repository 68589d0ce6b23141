package catalog

import (
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/rba/rba/catalog/layout"
)

// Contents is what belongs to an entry, and what lies in its folder and does not.
type Contents struct {
	// Files are in the order of their paths. A symbolic link becomes a copy of what it points to.
	Files []File
	// Private are the files and folders that stay with their author.
	Private []PrivateFile
	// Unused are the files that [Entry.UsedContents] leaves out.
	Unused []string
}

// A PrivateFile is a file or folder that is left out of an entry, with the reason.
type PrivateFile struct {
	Path   string
	Reason Privacy
}

// Contents reads what belongs to the entry. That is not version control, the clutter of editors and
// interpreters, what is [Private], or the files and folders that skip selects. Of the private ones,
// node_modules and what a handler names do belong.
func (e *Entry) Contents(skip func(path string) bool) (Contents, error) {
	list, err := e.list(skip)
	if err != nil {
		return Contents{}, err
	}
	return list.read(func(string) bool { return true })
}

// Files returns the files of the entry's [Entry.Contents].
func (e *Entry) Files(skip func(path string) bool) ([]File, error) {
	contents, err := e.Contents(skip)
	return contents.Files, err
}

// A fileList is an entry's files before any is read. A broken link is a fault only where it is wanted.
type fileList struct {
	entry   *Entry
	skip    func(path string) bool
	rule    Private
	files   []listedFile
	private []PrivateFile
	seen    int
}

type listedFile struct {
	File
	fault error
}

func (e *Entry) list(skip func(path string) bool) (*fileList, error) {
	rule, err := e.Private()
	if err != nil {
		return nil, err
	}
	list := &fileList{entry: e, skip: skip, rule: rule}
	return list, list.walk(".", 0, "")
}

// walk lists a folder. One that is needed though it is private excuses its files for that reason.
func (l *fileList) walk(dir string, depth int, excused Privacy) error {
	e := l.entry
	children, err := fs.ReadDir(e.Catalog.FS, path.Join(e.Dir, dir))
	if err != nil {
		return e.fileError(dir, err)
	}
	for _, child := range children {
		name := path.Join(dir, child.Name())
		if isClutter(child.Name()) || l.skips(name) {
			continue
		}
		reason := l.rule.Reason(name)
		if reason != "" && reason != excused && !e.Built && !e.needs(name) {
			l.private = append(l.private, PrivateFile{Path: name, Reason: reason})
			continue
		}
		if l.seen++; l.seen > MaxFiles {
			return e.fileError(".", fmt.Errorf("the entry is over the limit of %d files", MaxFiles))
		}
		if err := l.visit(name, depth, reason); err != nil {
			return err
		}
	}
	return nil
}

func (l *fileList) skips(name string) bool { return l.skip != nil && l.skip(name) }

func (l *fileList) visit(name string, depth int, reason Privacy) error {
	file := listedFile{File: File{Path: name}}
	switch info, err := fs.Stat(l.entry.Catalog.FS, path.Join(l.entry.Dir, name)); {
	case err != nil:
		file.fault = err
	case !info.IsDir():
		file.Executable = info.Mode()&0o100 != 0
	case depth < MaxDepth:
		return l.walk(name, depth+1, reason)
	default:
		file.fault = fmt.Errorf("folders are nested past the limit of %d, or linked in a loop", MaxDepth)
	}
	l.files = append(l.files, file)
	return nil
}

func (l *fileList) tree() layout.Tree {
	tree := layout.Tree{Read: func(name string) []byte {
		data, _ := l.entry.ReadFile(name) // reading the wanted files reports this
		return data
	}}
	for _, file := range l.files {
		tree.Paths = append(tree.Paths, file.Path)
	}
	slices.Sort(tree.Paths)
	return tree
}

func (l *fileList) read(wanted func(path string) bool) (Contents, error) {
	contents, size := Contents{Private: l.private}, 0
	for _, file := range l.files {
		if !wanted(file.Path) {
			contents.Unused = append(contents.Unused, file.Path)
			continue
		}
		if file.fault != nil {
			return contents, l.entry.fileError(file.Path, file.fault)
		}
		var err error
		if file.Data, err = l.entry.ReadFile(file.Path); err != nil {
			return contents, err
		}
		if size += len(file.Data); size > MaxEntrySize {
			return contents, l.entry.fileError(".", fmt.Errorf("the entry is over the limit of %d MB", MaxEntrySize>>20))
		}
		contents.Files = append(contents.Files, file.File)
	}
	return contents, nil
}

func isClutter(name string) bool {
	return slices.Contains([]string{".git", ".DS_Store", "Thumbs.db", "__pycache__", ".venv"}, name)
}
