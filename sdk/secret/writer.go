package secret

import (
	"io"
	"os"
	"sync"
	"time"
)

const (
	// pieceSize bounds the memory that one large write takes.
	pieceSize = 32 << 10
	// pause is how long text is held in case it turns out to be part of a private key.
	pause = 100 * time.Millisecond
)

// A Writer masks what is written to it and passes it on. However the input is cut into writes,
// the output is what [Masker.Mask] makes of the whole, and all but the secrets goes through byte
// for byte, be it text or not.
//
// Write passes on at once everything that cannot be part of a secret, an unfinished line too. It
// holds back what may be the start of one, for as long as it takes to tell: at most the rest of a
// line, and no more than 64 KB, not counting colours. What may be the lines of a private key is held for further
// lines, and so is an unfinished first word, but only until nothing has come for 100 ms. A key that
// comes more slowly than that gets several masks, and is missed if its BEGIN line is missing too.
//
// A Writer is safe for concurrent use. After such a pause it writes from a goroutine of its own, so leave
// the underlying writer to it until Close.
type Writer struct {
	// Found, if set before the first write, is told of each secret just before its mask is passed on.
	// The offsets count from the start of the input. It must not use the Writer.
	Found func(Match)

	mu      sync.Mutex
	out     io.Writer
	err     error // the first failure, after which nothing is written
	timer   *time.Timer
	scanner scanner
	raw     string // the scanner's text with its colours, and then any unfinished colour code
	sent    int    // how much of raw was passed on
	dropped int    // how much input came before raw
}

// NewWriter returns a Writer that writes to out. It must be closed.
func (m *Masker) NewWriter(out io.Writer) *Writer {
	w := &Writer{out: out, scanner: newScanner(m, anyText)}
	w.scanner.unfinished = true
	return w
}

// Write implements [io.Writer].
func (w *Writer) Write(data []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	done := 0
	for done < len(data) && w.err == nil {
		piece := data[done:min(done+pieceSize, len(data))]
		w.raw += string(piece)
		if w.pass(); w.err == nil {
			done += len(piece)
		}
	}
	w.awaitPause()
	return done, w.err
}

// Close passes on what was held back. It does not close the underlying writer.
func (w *Writer) Close() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.scanner.unfinished {
		return nil
	}
	w.scanner.unfinished = false
	w.pass()
	w.awaitPause()
	err := w.err
	w.err = os.ErrClosed
	return err
}

// Held returns how many bytes of the input have not been passed on yet.
func (w *Writer) Held() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return len(w.raw) - w.sent
}

// awaitPause starts the wait afresh if anything is held back, and otherwise ends it.
func (w *Writer) awaitPause() {
	if w.timer != nil {
		w.timer.Stop()
		w.timer = nil
	}
	if w.sent == len(w.raw) || w.err != nil {
		return
	}
	var timer *time.Timer
	timer = time.AfterFunc(pause, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		if w.timer == timer { // or else a write came while this waited for the lock
			w.scanner.paused = true
			w.pass()
			w.scanner.paused = false
		}
	})
	w.timer = timer
}

// pass writes out all that the scanner can decide, and keeps only what it may still look at.
func (w *Writer) pass() {
	if w.err != nil {
		return
	}
	s := &w.scanner
	s.text += s.colours.strip(w.raw[s.colours.raw:], s.unfinished)
	found := s.colours.restore(s.scan())
	for i, m := range found {
		if w.Found != nil {
			w.Found(Match{Kind: m.Kind, Start: w.dropped + m.Start, End: w.dropped + m.End, Name: m.Name})
		}
		found[i].Start, found[i].End = m.Start-w.sent, m.End-w.sent
	}
	decided := s.colours.rawOffset(s.pos)
	if decided > w.sent {
		_, w.err = io.WriteString(w.out, replace(w.raw[w.sent:decided], found))
		w.sent = decided
	}
	if s.pos > 2*reach {
		n := s.forget(s.pos - reach)
		w.raw, w.sent, w.dropped = w.raw[n:], w.sent-n, w.dropped+n
	}
}
