//go:build unix

package filter

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rba/rba/sdk/secret"
)

// A rig is a stream with both its files, and the values that it may come to know.
type rig struct {
	*stream
	t       *testing.T
	command *os.File
	values  []secret.Value
	known   *knowledge
}

func newRig(t *testing.T) *rig {
	dir := t.TempDir()
	open := func(name string, flag int) *os.File {
		file, err := os.OpenFile(filepath.Join(dir, name), flag|os.O_CREATE, 0o600)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { file.Close() })
		return file
	}
	r := &rig{t: t, command: open("spool", os.O_WRONLY|os.O_APPEND)}
	r.known = newKnowledge(func() []secret.Value { return r.values })
	var err error
	if r.stream, err = newStream(open("spool", os.O_RDONLY), open("out", os.O_RDWR|os.O_APPEND)); err != nil {
		t.Fatal(err)
	}
	return r
}

func (r *rig) print(text string) {
	r.t.Helper()
	if _, err := r.command.WriteString(text); err != nil {
		r.t.Fatal(err)
	}
	if _, err := r.catchUp(r.known); err != nil {
		r.t.Fatal(err)
	}
}

// expectEnd checks the last bytes of the output.
func (r *rig) expectEnd(want string, size int64) {
	r.t.Helper()
	r.finish()
	end, _ := r.out.Seek(0, io.SeekEnd)
	got := make([]byte, len(want))
	if _, _ = r.out.ReadAt(got, end-int64(len(want))); string(got) != want || end/1000 != size/1000 {
		r.t.Errorf("the output has %d bytes and ends in %q, want about %d and %q", end, got, size, want)
	}
}

func TestAFilterThatTakesOverLosesAndRepeatsNothing(t *testing.T) {
	r := newRig(t)
	r.print("one\nuse ghp_x7Kq")
	next, err := newStream(r.spool, r.out)
	if err != nil {
		t.Fatal(err)
	}
	r.stream = next
	r.print(strings.Repeat("x7Kq", 8) + "\n")
	r.expectEnd("one\nuse [masked:github-token]\n", 0)
	if info, _ := r.out.Stat(); info.Size() != 30 {
		t.Errorf("the output has %d bytes", info.Size())
	}
}

func TestASpoolThatIsEmptiedAndGrowsPastItsOldEndIsReadAgain(t *testing.T) {
	r := newRig(t)
	r.print("first line\n")
	if err := r.command.Truncate(0); err != nil {
		t.Fatal(err)
	}
	r.print("ghp_" + strings.Repeat("x7Kq", 9) + "\n")
	r.expectEnd("[masked:github-token]\n", 0)
}

func TestAValueThatALongCommandWritesToAFileOfSecretsIsMasked(t *testing.T) {
	r := newRig(t)
	r.print("pulling\n")
	r.values = []secret.Value{{Name: "DB_PASSWORD", Text: "Summer2024"}}
	r.known.loaded = r.known.loaded.AddDate(0, 0, -1)
	r.print("got Summer2024\n")
	r.expectEnd("pulling\ngot [masked:secret-value]\n", 0)
}

func TestARunawayCommandsOutputKeepsItsSizeAndItsEnd(t *testing.T) {
	const size = 6_000_000_500
	r := newRig(t)
	r.offset = maxBacklog // as if that much had been copied
	if err := r.command.Truncate(size); err != nil {
		t.Fatal(err)
	}
	r.print("\nghp_" + strings.Repeat("x7Kq", 9) + "\n")
	r.expectEnd("\n[masked:github-token]\n", size-maxBacklog)
}
