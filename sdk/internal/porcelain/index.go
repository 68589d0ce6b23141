package porcelain

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
)

// The layout of an index of version 2 with SHA-1 names, which is what git writes unless it is told otherwise.
const (
	indexStart = "DIRC\x00\x00\x00\x02"
	headerSize = 12
	// flagsOffset is where an entry has its flags, after its times, sizes and object. Its name follows.
	flagsOffset     = 60
	assumeUnchanged = 0x8000
	nameLength      = 0x0fff
)

// MayOverlookFiles is false where a working tree surely has no file that git has been told to
// assume unchanged or to skip. Reading the index takes a fifth of the time of having git list it.
func MayOverlookFiles(root string) bool {
	index, err := os.ReadFile(filepath.Join(gitDir(root), "index"))
	// skip-worktree needs a later version.
	if err != nil || len(index) < headerSize || !bytes.HasPrefix(index, []byte(indexStart)) {
		return true
	}
	rest := index[headerSize:]
	for range binary.BigEndian.Uint32(index[len(indexStart):]) {
		if len(rest) < flagsOffset+2 {
			return true
		}
		flags := binary.BigEndian.Uint16(rest[flagsOffset:])
		length := int(flags & nameLength)
		size := (flagsOffset + 2 + length + 8) &^ 7 // one to eight zeros end the name
		if flags&assumeUnchanged != 0 || size > len(rest) || bytes.IndexByte(rest[flagsOffset+2:], 0) != length {
			return true
		}
		rest = rest[size:]
	}
	return bytes.HasPrefix(rest, []byte("link")) // a split index has its entries in another file
}

// gitDir follows the .git file of a linked worktree or a submodule.
func gitDir(root string) string {
	dotGit := filepath.Join(root, ".git")
	pointer, err := os.ReadFile(dotGit)
	if err != nil {
		return dotGit
	}
	dir := strings.TrimSpace(strings.TrimPrefix(string(pointer), "gitdir:"))
	if filepath.IsAbs(dir) {
		return dir
	}
	return filepath.Join(root, dir)
}
