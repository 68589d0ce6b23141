package secret

import (
	"hash/fnv"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	// maxFolders is how many folders a survey looks in, the shallowest first.
	maxFolders = 5000
	// maxFiles and maxFileSize bound what is read each time that a project's values are wanted.
	maxFiles    = 200
	maxFileSize = 256 << 10
	// listLife is how long a list serves before whoever needs it surveys again.
	listLife = time.Hour
	// unusedListLife is how long the list of a project that nobody works in is kept.
	unusedListLife = 30 * 24 * time.Hour
)

// A Project has files of secrets. Those in its top folder, and on the way from there to Dir, are looked
// for each time. The rest come from a list of their names, which a survey makes now and then.
type Project struct {
	Root string
	// Dir is the folder in which the work is being done.
	Dir string
	// Lists is a folder of the user's in which to keep the list. Without one, no survey is made.
	Lists string
}

// Files returns the absolute paths of the files that may hold the project's secrets.
func (p Project) Files() []string {
	files := p.surveyed()
	for _, folder := range p.foldersToDir() {
		entries, _ := os.ReadDir(folder) // one that cannot be read shows nothing
		files = append(files, filesOfSecrets(folder, entries, nil)...)
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// Survey makes the list afresh, unless it is younger than maxAge. The function names further files of
// secrets. What was remembered stays on the list, except with a maxAge of 0.
func (p Project) Survey(maxAge time.Duration, also func(file string) bool) {
	switch {
	case maxAge == 0:
		p.survey(nil, also)
	case p.age() > maxAge:
		p.survey(p.listed(), also)
	}
}

// Remember adds a file to the list, whatever its name and place.
func (p Project) Remember(file string) {
	if files := p.surveyed(); !slices.Contains(files, file) && len(files) < maxFiles {
		p.store(append(files, file))
	}
}

// Values returns the secrets in some of the project's files, each also in base64 and with escapes.
// Their names say which file they are in. A [KeyFile] gives none: a private key is known by its form.
func (p Project) Values(files []string) []Value {
	var values []Value
	for _, file := range files {
		if KindOfFile(file) == KeyFile {
			continue
		}
		// A password manager may serve .env through a pipe, and would ask the user at each read.
		if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() || info.Size() > maxFileSize {
			continue
		}
		data, _ := os.ReadFile(file) // what cannot be read here cannot be printed either
		place := strings.TrimPrefix(file, p.Root+string(filepath.Separator))
		for _, v := range Values(file, string(data)) {
			if v.Name == filepath.Base(file) {
				v.Name = filepath.ToSlash(place)
			} else {
				v.Name += " in " + filepath.ToSlash(place)
			}
			values = append(append(values, v), v.encoded()...)
		}
	}
	return values
}

func (p Project) foldersToDir() []string {
	folders := []string{p.Root}
	below, err := filepath.Rel(p.Root, p.Dir)
	for ; err == nil && below != "." && filepath.IsLocal(below); below = filepath.Dir(below) {
		folders = append(folders, filepath.Join(p.Root, below))
	}
	if slices.ContainsFunc(folders[1:], isForeignFolder) {
		return folders[:1]
	}
	return folders
}

func (p Project) surveyed() []string {
	p.Survey(listLife, nil)
	return p.listed()
}

func (p Project) survey(kept []string, also func(file string) bool) {
	if !p.store(p.listed()) { // with nowhere to keep the list, every call would search
		return
	}
	files := slices.DeleteFunc(kept, func(file string) bool {
		_, err := os.Lstat(file)
		return err != nil
	})
	folders := []string{p.Root}
	for i := 0; i < min(len(folders), maxFolders); i++ {
		entries, _ := os.ReadDir(folders[i]) // one that cannot be read shows nothing
		if slices.ContainsFunc(entries, marksGeneratedFolder) {
			continue
		}
		for _, file := range filesOfSecrets(folders[i], entries, also) {
			if len(files) < maxFiles && !slices.Contains(files, file) {
				files = append(files, file)
			}
		}
		for _, entry := range entries {
			if entry.IsDir() && !isForeignFolder(entry.Name()) {
				folders = append(folders, filepath.Join(folders[i], entry.Name()))
			}
		}
	}
	p.store(files)
	p.removeUnusedLists()
}

func filesOfSecrets(folder string, entries []fs.DirEntry, also func(string) bool) (files []string) {
	for _, entry := range entries {
		if entry.IsDir() {
			continue
		}
		file := folder + string(filepath.Separator) + entry.Name()
		if KindOfFile(file) != OtherFile || (also != nil && also(file)) {
			files = append(files, file)
		}
	}
	return files
}

// isForeignFolder knows the folders that hold other people's files, copies, or made-up ones.
func isForeignFolder(folder string) bool {
	return isOneOf(filepath.Base(folder), ".git", "node_modules", "vendor", "site-packages", "Pods", "__pycache__",
		".next", ".cache", ".gradle", ".terraform", ".tox", "worktrees", "testdata", "fixtures", "__fixtures__")
}

func marksGeneratedFolder(entry fs.DirEntry) bool {
	return entry.Name() == "pyvenv.cfg" || entry.Name() == "CACHEDIR.TAG"
}

func (p Project) list() string {
	hash := fnv.New64a()
	hash.Write([]byte(p.Root))
	return filepath.Join(p.Lists, strconv.FormatUint(hash.Sum64(), 16))
}

// age is that of the list. One that is missing is as old as can be.
func (p Project) age() time.Duration {
	info, err := os.Stat(p.list())
	if err != nil || p.Lists == "" {
		return unusedListLife
	}
	return time.Since(info.ModTime()).Abs()
}

func (p Project) listed() []string {
	if p.Lists == "" {
		return nil
	}
	data, _ := os.ReadFile(p.list()) // there is none before the first survey
	return strings.FieldsFunc(string(data), func(r rune) bool { return r == 0 })
}

// store replaces the list by a rename, since other hooks read it at any moment.
func (p Project) store(files []string) bool {
	if p.Lists == "" || os.MkdirAll(p.Lists, 0o700) != nil {
		return false
	}
	draft := p.list() + "." + strconv.Itoa(os.Getpid())
	return os.WriteFile(draft, []byte(strings.Join(files, "\x00")), 0o600) == nil && os.Rename(draft, p.list()) == nil
}

func (p Project) removeUnusedLists() {
	entries, _ := os.ReadDir(p.Lists)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > unusedListLife {
			_ = os.Remove(filepath.Join(p.Lists, entry.Name())) // the next survey tries again
		}
	}
}
