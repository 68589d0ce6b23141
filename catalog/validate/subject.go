package validate

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
)

// A Kind is a kind of subject.
type Kind string

// The kinds of subject.
const (
	// Hook is a standalone hook's source.
	Hook Kind = "hook"
	// Plugin is a bundle, a built entry or any other Claude Code plugin.
	Plugin Kind = "plugin"
	// Project is the settings, options, skills and agents in a .claude folder.
	Project Kind = "project"
	// Catalog is what a catalog or marketplace has besides its entries.
	Catalog Kind = "catalog"
	// LoneFile is a file that lies in none of these, such as a draft.
	LoneFile Kind = "file"
)

// A Subject is a set of files that are checked together.
type Subject struct {
	Kind Kind
	Name string
	FS   fs.FS
	// Dir is its folder in FS. A project's is the .claude folder.
	Dir string
	// Entry is set for a hook or plugin, and Catalog for those and for a catalog.
	Entry   *catalog.Entry
	Catalog *catalog.Catalog
	// Standard is set where the rules about RBA's metadata and documentation apply.
	Standard bool

	// Files are its configuration and metadata, parsed or not.
	Files     []*File
	EventMaps []EventMap
	// Groups and Handlers leave out what rba generates in a bundle's source, which is checked in
	// the hook that it comes from.
	Groups   []*Group
	Handlers []*WrittenHandler

	// root is the absolute path of FS, or "" when that is not on disk.
	root string
	// only, when set, is the one file that the user asked about.
	only string
	read map[string]*File
	// built remembers the answers of builtHooks.
	built   map[string]map[string]*jsondoc.Doc
	tests   parsedTests
	options *givenOptions
	// codeIsRead is set once the handlers have been followed to their code.
	codeIsRead bool
	// hookValues counts the values in EventMaps.
	hookValues int
}

// ReadFile returns a file by its name in FS. It is read once. The file is never nil, so that even
// one that is missing can be reported.
func (s *Subject) ReadFile(name string) (*File, error) {
	file := s.read[name]
	if file == nil {
		file = &File{Path: name}
		file.Data, file.Err = readFile(s.FS, name)
		s.remember(file)
	}
	if file.Data == nil {
		return file, file.Err
	}
	return file, nil
}

func (s *Subject) remember(file *File) {
	if s.read == nil {
		s.read = map[string]*File{}
	}
	s.read[file.Path] = file
}

// readFile does not wait on a pipe. Its error gives the cause without the file's name.
func readFile(fsys fs.FS, name string) (data []byte, err error) {
	info, err := fs.Stat(fsys, name)
	switch {
	case err != nil:
	case !info.Mode().IsRegular():
		err = errors.New("it is not a regular file")
	case info.Size() > MaxFileSize:
		err = fmt.Errorf("it is over the limit of %d MB", MaxFileSize>>20)
	default:
		data, err = fs.ReadFile(fsys, name)
	}
	if pathError := (*fs.PathError)(nil); errors.As(err, &pathError) {
		err = pathError.Err
	}
	return data, err
}

// File returns the first of the subject's files that has a role, or nil.
func (s *Subject) File(role Role) *File {
	for _, file := range s.Files {
		if file.Role == role {
			return file
		}
	}
	return nil
}

// load parses a JSON file of the subject's folder. For one that is absent or already loaded, it
// returns a file with no value.
func (s *Subject) load(name string, role Role) *File {
	name = path.Join(s.Dir, name)
	if s.read[name] == nil && !exists(s.FS, name) {
		return &File{Path: name}
	}
	if doc := takeDoc(s.FS, name); doc != nil && s.read[name] == nil {
		s.remember(&File{Path: name, Data: doc.Data, Doc: doc, Root: doc.Root})
	}
	file, err := s.ReadFile(name)
	if file.Role != OtherFile {
		return &File{Path: name}
	}
	if role == SettingsFile {
		file.Data = claude.SettingsText(file.Data)
	}
	if mayBeBlank := role == OptionsFile || role == SettingsFile; mayBeBlank && err == nil && claude.IsBlank(file.Data) {
		return file
	}
	if err == nil && (file.Doc == nil || role == SettingsFile) {
		if file.Doc, file.Err = jsondoc.ParseLoose(file.Data); file.Err == nil {
			file.Root = file.Doc.Root
		}
	}
	file.Role, s.Files = role, append(s.Files, file)
	return file
}

// peek returns the value of a JSON file that a rule only consults, or nil.
func (s *Subject) peek(name string) *jsondoc.Node {
	file, err := s.ReadFile(name)
	if err == nil && file.Doc == nil {
		if file.Doc, _ = jsondoc.Parse(file.Data); file.Doc != nil {
			file.Root = file.Doc.Root
		}
	}
	return file.Root
}

// has reports whether there is anything, even a broken link, at a path within the subject's folder.
func (s *Subject) has(name string) bool { return exists(s.FS, path.Join(s.Dir, name)) }

// wants reports whether findings in a file are wanted. One who asks about a single file of
// configuration also hears about the scripts that it calls.
func (s *Subject) wants(file *File) bool {
	if s.only == "" || s.only == file.Path {
		return true
	}
	asked := s.read[s.only]
	return asked != nil && asked.Role != OtherFile && file.Role == OtherFile && len(s.Handlers) > 0
}

func (s *Subject) osPath(name string) string {
	if s.root == "" {
		return name
	}
	return filepath.Join(s.root, filepath.FromSlash(name))
}

func exists(fsys fs.FS, name string) bool {
	_, err := fs.Lstat(fsys, name)
	return err == nil
}
