//go:build unix

package filter

import (
	"errors"
	"io"
	"math"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"time"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/secret"
)

// The descriptors that filter.sh passes. Each is for stdout, and the one after it for stderr.
const (
	outputFD  = 3
	commandFD = 5
	writerFD  = 6
	spoolFD   = 8
)

// exitDone tells filter.sh that all was copied. No other way of ending gives this status.
const exitDone = 75

// The spool is looked at often while it grows, and then less and less.
const shortestWait, longestWait = 2 * time.Millisecond, 50 * time.Millisecond

// Run copies the spools until the command has ended, and exits. The function gives the values to mask.
// On an error, filter.sh sees to the rest of the output.
func Run(e *sdk.Event, values func() []secret.Value) error {
	e.SetDeadline(math.MaxInt64)
	spool := e.Getenv("RBA_SPOOL")
	if spool == "" {
		return errors.New("only filter.sh starts the filter")
	}
	streams, err := openStreams(spool)
	if err != nil {
		return err
	}
	known := newKnowledge(values)
	if e.Source == jobsSource {
		err = follow(streams, known, nil, func() bool { return !slices.ContainsFunc(streams, (*stream).mayGetMore) })
	} else {
		err = followCommand(streams, known)
	}
	if err == nil {
		os.Exit(exitDone)
	}
	return err
}

func followCommand(streams []*stream, known *knowledge) error {
	ended := make(chan struct{})
	go func() {
		_, _ = os.NewFile(commandFD, "command").Read(make([]byte, 1)) // nothing is ever written
		close(ended)
	}()
	hasJobs := false
	err := follow(streams, known, ended, func() bool {
		select {
		case <-ended:
			hasJobs = slices.ContainsFunc(streams, (*stream).mayGetMore)
			return true
		default:
			return false
		}
	})
	if err == nil && hasJobs {
		leaveToJobs(streams)
	}
	return err
}

// follow copies what the spools get, until isOver has held and all before that has been copied.
func follow(streams []*stream, known *knowledge, wake <-chan struct{}, isOver func() bool) error {
	for wait := shortestWait; ; wait = min(2*wait, longestWait) {
		isLast := isOver()
		for _, s := range streams {
			grew, err := s.catchUp(known)
			if err != nil {
				return err
			}
			if grew {
				wait = shortestWait
			}
			if isLast {
				s.finish()
			}
		}
		if isLast {
			return nil
		}
		select {
		case <-wake:
		case <-time.After(wait):
		}
	}
}

func openStreams(spool string) ([]*stream, error) {
	var streams []*stream
	for i, name := range []string{spool, spool + "-2"} {
		open := func(fd int) *os.File { return os.NewFile(uintptr(fd+i), name) }
		s, err := newStream(open(spoolFD), open(outputFD))
		if err != nil {
			return nil, err
		}
		// The command's jobs share this lock, so it is free once they have all gone.
		writer := open(writerFD)
		if info, err := writer.Stat(); err == nil && os.SameFile(info, s.identity) {
			_ = syscall.Flock(writerFD+i, syscall.LOCK_EX|syscall.LOCK_NB) // without it, jobs are not waited for
		}
		_ = writer.Close()
		if i == 0 || !os.SameFile(s.identity, streams[0].identity) {
			_ = os.Remove(name) // an earlier filter may have
			streams = append(streams, s)
		}
	}
	return streams, nil
}

// mayGetMore reports whether something still writes to the spool, and somebody can still read the copy.
// Claude Code deletes the output of a command in the foreground as soon as it has read it.
func (s *stream) mayGetMore() bool {
	var output syscall.Stat_t
	err := syscall.Fstat(int(s.out.Fd()), &output)
	isDeleted := output.Mode&syscall.S_IFMT == syscall.S_IFREG && output.Nlink == 0
	if err != nil || isDeleted {
		return false
	}
	return errors.Is(syscall.Flock(int(s.spool.Fd()), syscall.LOCK_SH|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}

// leaveToJobs starts a filter that the shell does not wait for.
func leaveToJobs(streams []*stream) {
	program, err := os.Executable()
	if err != nil {
		return
	}
	event, feed, err := os.Pipe()
	if err != nil {
		return
	}
	_, _ = io.WriteString(feed, `{"hook_event_name":"SessionStart","source":"`+jobsSource+`"}`) // it fits the pipe
	_ = feed.Close()
	first, last := streams[0], streams[len(streams)-1]
	cmd := exec.Command(program, os.Args[1:]...) //nolint:noctx // it outlives this process
	cmd.Stdin, cmd.ExtraFiles = event, []*os.File{first.out, last.out, event, event, event, first.spool, last.spool}
	_ = cmd.Start() // the jobs run on without it
}

// knowledge holds the values to mask. A long command may come upon new ones.
type knowledge struct {
	load   func() []secret.Value
	values []secret.Value
	masker *secret.Masker
	loaded time.Time
}

// newKnowledge reads the files at once, before the command can move them.
func newKnowledge(load func() []secret.Value) *knowledge {
	k := &knowledge{load: load}
	k.current()
	return k
}

func (k *knowledge) current() *secret.Masker {
	const life = 100 * time.Millisecond
	if k.masker != nil && time.Since(k.loaded) < life {
		return k.masker
	}
	count := len(k.values)
	for _, v := range k.load() {
		if !slices.Contains(k.values[:count], v) {
			k.values = append(k.values, v)
		}
	}
	if k.loaded = time.Now(); k.masker == nil || len(k.values) > count {
		k.masker = secret.NewMasker(k.values)
	}
	return k.masker
}
