package secretguard

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strconv"

	"github.com/rba/rba/hooks/secret-guard/internal/filter"
	"github.com/rba/rba/sdk"
)

// maxUnread is how much of a transcript's end is read, where more has been added since the last reply.
const maxUnread = 64 << 20

// quickToRead is how much of a transcript is sooner read again than noted as read.
const quickToRead = 256 << 10

// reportAttachments tells the user of the secrets in files that Claude Code has quoted by itself, which no
// hook sees: after a change on disk, after compacting, or from the editor.
func (g *guard) reportAttachments() sdk.Verdict {
	folder, ok := filter.SessionFolder(g.Event)
	transcript, err := os.Open(g.TranscriptPath)
	if !ok || err != nil { // a session need not keep one
		return sdk.Pass()
	}
	defer transcript.Close()
	bookmark := filepath.Join(folder, "secret-guard-read")
	start := unreadFrom(transcript, bookmark)
	offset := start

	var verdicts []sdk.Verdict
	for lines := bufio.NewReader(io.NewSectionReader(transcript, offset, 2*maxUnread)); ; {
		line, err := lines.ReadBytes('\n')
		if err != nil { // an unfinished line is left for the next time
			break
		}
		offset += int64(len(line))
		if v := g.reportAttachment(line); v.Warning != "" {
			verdicts = append(verdicts, v)
		}
	}
	isWorthNoting := len(verdicts) > 0 || offset-start > quickToRead
	if isWorthNoting && !g.Trying() && os.MkdirAll(folder, 0o700) == nil {
		_ = os.WriteFile(bookmark, strconv.AppendInt(nil, offset, 10), 0o600) // at worst, the user is told again
	}
	return sdk.All(verdicts...)
}

func unreadFrom(transcript *os.File, bookmark string) int64 {
	noted, _ := os.ReadFile(bookmark) // there is none before the first reply
	offset, _ := strconv.ParseInt(string(noted), 10, 64)
	size, _ := transcript.Seek(0, io.SeekEnd)
	if offset > size {
		offset = 0
	}
	return max(offset, size-maxUnread, 0)
}

func (g *guard) reportAttachment(line []byte) sdk.Verdict {
	var entry struct {
		Attachment json.RawMessage `json:"attachment"`
	}
	var names struct{ Filename, Path string }
	if !bytes.Contains(line, []byte(`"attachment":`)) || json.Unmarshal(line, &entry) != nil {
		return sdk.Pass()
	}
	_ = json.Unmarshal(entry.Attachment, &names) // most attachments are about no file
	file := cmp.Or(names.Filename, names.Path)
	if file == "" || g.allows(file) {
		return sdk.Pass()
	}
	quoted, err := maskJSON(g.masker(), entry.Attachment)
	if err != nil || len(quoted.found) == 0 {
		return sdk.Pass()
	}
	return g.gotThrough(quoted.found, g.shown(file)+", which Claude Code quoted by itself")
}
