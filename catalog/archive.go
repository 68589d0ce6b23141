package catalog

import (
	"archive/tar"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/rba/rba/catalog/buildid"
)

// MaxArchiveSize is the most that an entry's archive may hold, in bytes once decompressed.
const MaxArchiveSize = 256 << 20

// Tar returns files as a tar archive that depends on nothing but their order, paths and contents.
func Tar(files []File) ([]byte, error) {
	var archive bytes.Buffer
	writer := tar.NewWriter(&archive)
	for _, file := range files {
		if err := writer.WriteHeader(&tar.Header{Name: file.Path, Mode: 0o644, Size: int64(len(file.Data))}); err != nil {
			return nil, fmt.Errorf("%s: %w", file.Path, err)
		}
		if _, err := writer.Write(file.Data); err != nil {
			return nil, err
		}
	}
	if err := writer.Close(); err != nil {
		return nil, err
	}
	if archive.Len() > MaxArchiveSize {
		return nil, errArchiveSize
	}
	return archive.Bytes(), nil
}

var errArchiveSize = fmt.Errorf("the archive is over the limit of %d MB", MaxArchiveSize>>20)

// Compress returns data as a gzip file. Its bytes may differ between versions of Go, so no digest is taken of them.
func Compress(data []byte) []byte { return gzipped(data, gzip.DefaultCompression) }

// Store is [Compress] without the work, and so without the gain. Most archives are only compared with
// one that is installed; [File.Shrunk] does the work for one that is kept.
func Store(data []byte) []byte { return gzipped(data, gzip.NoCompression) }

func gzipped(data []byte, level int) []byte {
	var compressed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&compressed, level) // both levels are valid
	_, _ = writer.Write(data)                            // a buffer takes everything
	_ = writer.Close()
	return compressed.Bytes()
}

// Shrunk returns an entry's archive compressed, if it was only stored, and any other file as it is.
func (f File) Shrunk() File {
	if path.Base(f.Path) != ArchiveFile {
		return f
	}
	if archive, err := Decompress(f.Data); err == nil && len(archive) < len(f.Data) {
		f.Data = Compress(archive)
	}
	return f
}

// Decompress undoes [Compress].
func Decompress(compressed []byte) ([]byte, error) {
	reader, err := gzip.NewReader(bytes.NewReader(compressed))
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(reader, MaxArchiveSize+1))
	if len(data) > MaxArchiveSize {
		return nil, errArchiveSize
	}
	return data, err
}

// Unpack returns the files of a compressed archive. It refuses one that could write outside its folder.
func Unpack(compressed []byte) ([]File, error) {
	archive, err := Decompress(compressed)
	if err != nil {
		return nil, err
	}
	var files []File
	room := int64(MaxArchiveSize) // a sparse file is larger than its place in the archive
	for reader := tar.NewReader(bytes.NewReader(archive)); ; {
		header, err := reader.Next()
		switch {
		case errors.Is(err, io.EOF):
			return files, nil
		case err != nil:
			return nil, err
		case len(files) == MaxFiles:
			return nil, fmt.Errorf("the archive is over the limit of %d files", MaxFiles)
		case header.Typeflag != tar.TypeReg || !fs.ValidPath(header.Name) || strings.ContainsAny(header.Name, `\:`):
			return nil, fmt.Errorf("%q is not a plain file of the archive", header.Name)
		case header.Size > room:
			return nil, errArchiveSize
		}
		data, err := io.ReadAll(reader)
		if err != nil {
			return nil, err
		}
		files, room = append(files, File{Path: header.Name, Data: data}), room-header.Size
	}
}

// IsSource reports whether a file of an archive belongs to the Go module, rather than describes the entry.
func IsSource(file File) bool { return strings.HasPrefix(file.Path, SourceDir+"/") }

// Unpacked returns an installed entry's folder with the describing files back that only its archive
// holds, such as each Go hook's meta.json. Any other folder is returned as it is.
func Unpacked(folder fs.FS) fs.FS {
	if id, _ := ReadFile(folder, BuildIDFile); buildid.Parse(id).Archive == "" {
		return folder
	}
	compressed, _ := ReadFile(folder, ArchiveFile)
	files, err := Unpack(compressed)
	if err != nil {
		return folder // whoever needs the source reports this
	}
	packed := fstest.MapFS{}
	for _, file := range slices.DeleteFunc(files, IsSource) {
		packed[file.Path] = &fstest.MapFile{Data: file.Data, Mode: file.Mode()}
	}
	return overlay{folder, packed}
}

// An overlay shows the files of its lower layer where the upper one has none.
type overlay struct{ upper, lower fs.FS }

func (o overlay) layer(name string) fs.FS {
	if !exists(o.upper, name) && exists(o.lower, name) {
		return o.lower
	}
	return o.upper
}

func (o overlay) Open(name string) (fs.File, error) { return o.layer(name).Open(name) }

func (o overlay) Stat(name string) (fs.FileInfo, error) { return fs.Stat(o.layer(name), name) }

func (o overlay) ReadDir(name string) ([]fs.DirEntry, error) {
	children, err := fs.ReadDir(o.layer(name), name)
	lower, _ := fs.ReadDir(o.lower, name) // most folders are not in both
	children = append(children, lower...)
	slices.SortStableFunc(children, func(a, b fs.DirEntry) int { return cmp.Compare(a.Name(), b.Name()) })
	return slices.CompactFunc(children, func(a, b fs.DirEntry) bool { return a.Name() == b.Name() }), err
}
