package catalog

import (
	"archive/tar"
	"bytes"
	"io/fs"
	"reflect"
	"strings"
	"testing"
)

func packed(t testing.TB, files ...File) []byte {
	archive, err := Tar(files)
	if err != nil {
		t.Fatal(err)
	}
	return Compress(archive)
}

func TestAnArchiveGivesItsFilesBack(t *testing.T) {
	files := []File{{Path: "src/empty", Data: []byte{}},
		{Path: strings.Repeat("long/", 60) + "ü.go", Data: []byte("a\r\n")}}
	if got, err := Unpack(packed(t, files...)); err != nil || !reflect.DeepEqual(got, files) {
		t.Errorf("got %v (%v)", got, err)
	}
}

func TestAnArchiveThatCouldWriteElsewhereIsRefused(t *testing.T) {
	for _, header := range []tar.Header{
		{Name: "../x"}, {Name: "/x"}, {Name: `a\..\..\x`}, {Name: "C:/x"},
		{Name: "x", Typeflag: tar.TypeSymlink, Linkname: "/"}, {Name: "x", Typeflag: tar.TypeLink, Linkname: "/etc/profile"},
	} {
		var archive bytes.Buffer
		writer := tar.NewWriter(&archive)
		if err := writer.WriteHeader(&header); err != nil || writer.Close() != nil {
			t.Fatal(err)
		}
		if _, err := Unpack(Compress(archive.Bytes())); err == nil {
			t.Errorf("%+v was taken", header)
		}
	}
}

func FuzzUnpack(f *testing.F) {
	archive, _ := Tar([]File{{Path: "src/main.go", Data: []byte("package main\n")}})
	f.Add(archive)
	f.Fuzz(func(t *testing.T, archive []byte) {
		files, _ := Unpack(Compress(archive))
		for _, file := range files {
			if !fs.ValidPath(file.Path) {
				t.Errorf("it holds %q", file.Path)
			}
		}
	})
}
