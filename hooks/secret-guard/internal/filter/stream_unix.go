//go:build unix

package filter

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/rba/rba/sdk/secret"
)

const (
	// maxBacklog is how far the copy may fall behind a command, once it has itself grown that long.
	// Claude Code keeps no more of a command's output, and masking it takes two seconds.
	maxBacklog = 64 << 20
	// keptEnd is how much of a backlog's end is copied all the same.
	keptEnd = 1 << 20
	// maxPiece is how much is read at a time, and overlap how much of the piece before is read again with it.
	maxPiece, overlap = 64 << 10, 64
)

// A stream copies one spool. The spool's own offset, which the shell shares, is kept at what has
// been passed on, so that whatever takes over from a filter that dies goes on from there.
type stream struct {
	spool, out *os.File
	identity   fs.FileInfo
	offset     int64
	// last is what stands just before offset.
	last   []byte
	writer *secret.Writer
	masker *secret.Masker
}

func newStream(spool, out *os.File) (*stream, error) {
	identity, err := spool.Stat()
	if err != nil {
		return nil, err
	}
	offset, err := spool.Seek(0, io.SeekCurrent)
	return &stream{spool: spool, out: out, identity: identity, offset: offset}, err
}

// catchUp copies what the spool has now, and no more, since a job may go on writing for ever.
func (s *stream) catchUp(known *knowledge) (grew bool, err error) {
	info, err := s.spool.Stat()
	if err != nil {
		return false, err
	}
	size := info.Size()
	buffer := make([]byte, overlap+min(size, maxPiece))
	for {
		n, err := s.spool.ReadAt(buffer, s.offset-int64(len(s.last)))
		if err != nil && !errors.Is(err, io.EOF) {
			return grew, err
		}
		piece, goesOn := bytes.CutPrefix(buffer[:n], s.last)
		if !goesOn {
			s.startAgain()
			continue
		}
		if len(piece) > 0 {
			grew, s.last = true, append(s.last[:0], buffer[max(n-overlap, 0):n]...)
			s.copy(piece, known)
		}
		s.noteProgress()
		if len(piece) == 0 || s.offset >= size {
			return grew, nil
		}
		if s.offset >= maxBacklog && size-s.offset > maxBacklog {
			s.skipTo(size - keptEnd)
		}
	}
}

func (s *stream) copy(piece []byte, known *knowledge) {
	masker := known.current()
	canTakeNewValues := s.writer != nil && masker != s.masker && s.writer.Held() == 0
	if s.writer == nil || canTakeNewValues {
		s.masker, s.writer = masker, masker.NewWriter(s.out)
	}
	_, _ = s.writer.Write(piece) // a reader that has gone is no reason to hold up the command
	s.offset += int64(len(piece))
}

func (s *stream) noteProgress() {
	held := 0
	if s.writer != nil {
		held = s.writer.Held()
	}
	_, _ = s.spool.Seek(s.offset-int64(held), io.SeekStart) // a file always seeks
}

// finish passes on what was held back.
func (s *stream) finish() {
	if s.writer != nil {
		_ = s.writer.Close()
		s.writer = nil
		s.noteProgress()
	}
}

// startAgain follows a command that has emptied the spool, as > /dev/stderr does on Linux. It would
// have emptied the output.
func (s *stream) startAgain() {
	s.finish()
	s.offset, s.last = 0, nil
	_ = s.out.Truncate(0) // a socket has passed it on
}

// skipTo leaves a hole of the same size in the output, since Claude Code ends a command by that size.
// It goes on at the start of a line, because the end of a secret is not known for one.
func (s *stream) skipTo(offset int64) {
	s.finish()
	rest := make([]byte, maxPiece)
	n, _ := s.spool.ReadAt(rest, offset)
	offset += int64(bytes.IndexByte(rest[:n], '\n') + 1)
	skipped := offset - s.offset
	if info, err := s.out.Stat(); err == nil && info.Mode().IsRegular() {
		_ = s.out.Truncate(info.Size() + skipped)
	}
	fmt.Fprintf(s.out, "\n[secret-guard left out %d MB here, which came faster than it could check]\n", skipped>>20)
	s.offset, s.last = offset, nil
}
