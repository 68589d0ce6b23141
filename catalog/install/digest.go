package install

import (
	"bytes"
	"encoding/json"
	"path"
	"slices"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/buildid"
	"github.com/rba/rba/catalog/layout"
	"github.com/rba/rba/internal/newline"
)

// digest identifies a file's bytes. A text has the same digest with either kind of line ending.
func digest(data []byte) string {
	if layout.IsText(data) {
		data = newline.ToLF(data)
	}
	return buildid.Pin(data)
}

// hasFreeForm reports whether other bytes can say the same as a file's.
func hasFreeForm(name string) bool {
	return path.Ext(name) == ".json" || path.Base(name) == catalog.ArchiveFile
}

// contentDigest is [digest], except that it is the same however JSON is laid out or an archive is compressed.
func contentDigest(name string, data []byte) string {
	if !hasFreeForm(name) {
		return digest(data)
	}
	if archive, err := catalog.Decompress(data); err == nil {
		return buildid.Pin(archive)
	}
	text := bytes.TrimPrefix(data, []byte("\ufeff"))
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var value any
	if !json.Valid(text) || decoder.Decode(&value) != nil {
		return digest(data)
	}
	canonical, _ := json.Marshal(value) // it has just been decoded
	return digest(canonical)
}

// digestOf returns the digest that the lock has for a file of this entry. With launcher 1 that is of its bytes.
func (r *Record) digestOf(file catalog.File) string {
	if r.Launcher == 1 {
		return digest(file.Data)
	}
	return contentDigest(file.Path, file.Data)
}

// hasDigest reports whether a file is one of those that a lock has these digests for.
func hasDigest(name string, data []byte, digests ...string) bool {
	if slices.Contains(digests, contentDigest(name, data)) || slices.Contains(digests, digest(data)) {
		return true
	}
	// Launcher 1 has digests of bytes, but the JSON that rba generated can be laid out as it was.
	var indented bytes.Buffer
	isJSON := path.Ext(name) == ".json" && json.Indent(&indented, bytes.TrimSpace(data), "", "  ") == nil
	return isJSON && slices.Contains(digests, digest(append(indented.Bytes(), '\n')))
}
