package shell

import (
	"runtime"
	"strings"
)

const (
	// maxFrames is far more stack than MaxDepth levels need, and far less than would overflow.
	maxFrames = 100 * MaxDepth
	// maxTreeSize is how many bytes the syntax tree may take, beyond copies of the text itself.
	maxTreeSize = 128 << 20
	// weighEvery is how many bytes of text pass between two looks at the tree's size.
	weighEvery = 128 << 10
)

// A guardedInput stops the parser, which has no limits of its own. The parser asks for a kilobyte
// at a time, so each read is a chance to see how deep it has gone and how much it has built.
type guardedInput struct {
	text   *strings.Reader
	reader *reader

	unweighed int
	// allowance is the figure that the process's allocations may reach.
	allowance uint64
}

func (in *guardedInput) Read(buffer []byte) (int, error) {
	var caller [1]uintptr
	if in.text.Size() > int64(len(buffer)) && runtime.Callers(maxFrames, caller[:]) > 0 {
		in.reader.tooDeep()
	}
	if in.unweighed += len(buffer); in.unweighed > weighEvery {
		in.weighTree()
	}
	if in.reader.err != nil {
		return 0, in.reader.err
	}
	return in.text.Read(buffer)
}

// weighTree goes by allocations, since the parser shows nothing of a statement until its end.
func (in *guardedInput) weighTree() {
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	if in.allowance == 0 {
		in.allowance = memory.TotalAlloc + maxTreeSize
	}
	in.allowance += budgetPerByte * weighEvery
	if in.unweighed = 0; memory.TotalAlloc > in.allowance {
		in.reader.giveUp("it has too many words")
	}
}
