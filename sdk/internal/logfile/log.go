package logfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// recent is how many bytes at the end of a log are searched for an event: some hundreds of
// records. Copies of an event arrive together, and a longer search would slow every call.
const recent = 128 << 10

// Append adds a record as a line of JSON, unless a recent line has the same id.
func (f *File) Append(id string, record any) error {
	line, err := marshalLine(id, record)
	if err != nil {
		return err
	}
	return f.AppendText(idField(id), string(line))
}

// AppendText adds lines of text, unless mark occurs among the recent ones.
func (f *File) AppendText(mark, text string) error {
	return f.edit(func(file *os.File) error {
		tail, offset, err := readTail(file, recent)
		if err != nil {
			return err
		}
		if mark != "" && bytes.Contains(tail, []byte(mark)) {
			return nil
		}
		if mark != "" && offset == 0 && f.movedRecently(mark) {
			return nil
		}
		return f.add(file, tail, offset, []byte(text))
	})
}

// Amend changes the recent record that has an id, or else appends one.
func Amend[T any](f *File, id string, change func(record *T)) error {
	return f.edit(func(file *os.File) error {
		tail, offset, err := readTail(file, recent)
		if err != nil {
			return err
		}
		var record T
		start, end := findLine(tail, idField(id))
		found := json.Unmarshal(tail[start:end], &record) == nil
		change(&record)
		line, err := marshalLine(id, record)
		switch {
		case err != nil:
			return err
		case !found:
			return f.add(file, tail, offset, line)
		case bytes.Equal(line, tail[start:end]):
			return nil
		}
		return replaceFrom(file, offset+int64(start), slices.Concat(line, tail[end:]))
	})
}

// older returns where a log's earlier lines are kept: tools.1.jsonl for tools.jsonl.
func older(path string) string {
	extension := filepath.Ext(path)
	return strings.TrimSuffix(path, extension) + ".1" + extension
}

// Rotated reports whether the log at a path has an older file.
func Rotated(path string) bool {
	_, err := os.Stat(older(path))
	return err == nil
}

// ReadLog returns all that is kept of the log at a path, oldest first. A missing log is empty.
func ReadLog(path string) ([]byte, error) {
	var all bytes.Buffer
	err := withLock(path, os.O_RDONLY, func(file *os.File) error {
		earlier, err := os.ReadFile(older(path))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		all.Write(earlier)
		all.WriteString(missingNewline(earlier))
		_, err = all.ReadFrom(file)
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return all.Bytes(), err
}

// add writes text after the tail, which starts at offset, or at the start of a log that was full.
func (f *File) add(file *os.File, tail []byte, offset int64, text []byte) error {
	size := offset + int64(len(tail))
	if size > 0 && size+int64(len(text)) > f.MaxSize {
		if err := f.copyToOlder(file); err != nil {
			return err
		}
		return replaceFrom(file, 0, text)
	}
	// A line that a crash cut off must not take the next one with it.
	return appendTo(f.Path, append([]byte(missingNewline(tail)), text...))
}

// appendTo lets the system find the file's end, since the launcher adds to the decision log with no lock.
func appendTo(path string, text []byte) error {
	file, err := openRegular(path, os.O_WRONLY|os.O_APPEND)
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	return errors.Join(err, file.Close())
}

func (f *File) copyToOlder(file *os.File) error {
	return withLock(older(f.Path), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, func(earlier *os.File) error {
		if _, err := io.Copy(earlier, file); err != nil {
			return err
		}
		return earlier.Sync()
	})
}

// movedRecently reports whether mark is among the last lines that moved to the older file.
func (f *File) movedRecently(mark string) bool {
	var tail []byte
	err := withLock(older(f.Path), os.O_RDONLY, func(earlier *os.File) (err error) {
		tail, _, err = readTail(earlier, recent)
		return err
	})
	return err == nil && bytes.Contains(tail, []byte(mark))
}

// findLine returns the bounds of the last line that holds mark, which are empty if none does.
func findLine(text []byte, mark string) (start, end int) {
	at := bytes.LastIndex(text, []byte(mark))
	if at < 0 || mark == "" {
		return 0, 0
	}
	start = bytes.LastIndexByte(text[:at], '\n') + 1
	line, _, _ := bytes.Cut(text[start:], []byte("\n"))
	return start, min(start+len(line)+1, len(text))
}

func marshalLine(id string, record any) ([]byte, error) {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false) // so that grep finds a && b
	if err := encoder.Encode(record); err != nil {
		return nil, err
	}
	fields, isObject := bytes.CutSuffix(line.Bytes(), []byte("}\n"))
	switch {
	case !isObject:
		return nil, fmt.Errorf("a log's record must marshal to a JSON object, which this %T does not", record)
	case id == "":
		return line.Bytes(), nil
	case len(fields) > len("{"):
		fields = append(fields, ',')
	}
	return append(fields, idField(id)+"\n"...), nil
}

// idField is how a record's line ends. No text inside the record can imitate it, as quotes are
// escaped there.
func idField(id string) string {
	if id == "" {
		return ""
	}
	quoted, _ := json.Marshal(id) // a string always marshals
	return `"id":` + string(quoted) + "}"
}

func missingNewline(text []byte) string {
	if len(text) == 0 || text[len(text)-1] == '\n' {
		return ""
	}
	return "\n"
}
