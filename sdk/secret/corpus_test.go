package secret

import (
	"bytes"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var corpus = flag.String("corpus", "", "a folder of real code in which to count alarms")

// TestCorpus lists what Find reports in the text files of a folder, outside testdata:
//
//	go test ./sdk/secret -run Corpus -v -corpus "$(go env GOROOT)/src"
func TestCorpus(t *testing.T) {
	root := *corpus
	if root == "" {
		root = "." // this package talks of secrets on every line, and holds none
	}
	var files, size, flagged int
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "testdata" {
			return fs.SkipDir
		}
		isOwnTest := *corpus == "" && strings.HasSuffix(path, "_test.go") // these show what stores print
		if err != nil || isOwnTest || !entry.Type().IsRegular() {
			return err
		}
		data, err := os.ReadFile(path)
		if err != nil || bytes.IndexByte(data, 0) >= 0 {
			return err
		}
		text := string(data)
		found := Find(text)
		for _, m := range found {
			t.Logf("%s:%d: %s", path, 1+strings.Count(text[:m.Start], "\n"), m.Kind)
		}
		files, size, flagged = files+1, size+len(data), flagged+min(len(found), 1)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("%d of %d files flagged (%d MB)", flagged, files, size>>20)
	if *corpus == "" && flagged > 0 {
		t.Error("the package's own source is flagged")
	}
}
