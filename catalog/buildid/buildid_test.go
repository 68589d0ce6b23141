package buildid

import (
	"bytes"
	"os/exec"
	"reflect"
	"testing"

	"github.com/rba/rba/sdk"
)

var sample = ID{
	Launcher: Launcher, Entry: "kit", Version: "1.0.0", Always: []string{"a"}, Scripts: []string{"my script.sh", "b.sh"},
	Digest: "d", Archive: Pin(nil), Go: "1.26", Included: []string{"a"},
	Runners: []sdk.Runner{
		{
			Name: "a", Events: []sdk.EventName{sdk.PreToolUse, sdk.Stop}, Guards: []sdk.EventName{sdk.PreToolUse},
			Tools: map[sdk.EventName][]string{sdk.PreToolUse: {"Bash", "mcp__*"}},
		},
		{Name: "b", Events: []sdk.EventName{sdk.PostToolUse}, Tools: map[sdk.EventName][]string{}},
	},
	Origin: Origin{URL: `../it's $(a) "b"`, Commit: "c", Folder: "plugins/kit", Pins: []string{"linux/amd64=" + Pin(nil)}},
}

func TestRbaAndTheShellReadTheSame(t *testing.T) {
	if got := Parse(sample.Text()); !reflect.DeepEqual(got, sample) {
		t.Errorf("it reads back as %+v", got)
	}
	got, err := exec.Command("sh", "-c", string(sample.Text())+`printf '%s|%s' "$url" "$key"`).Output()
	if want := sample.URL + "|" + sample.Key(); err != nil || string(got) != want {
		t.Errorf("the shell reads %q (%v), want %q", got, err, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample.Text())
	f.Fuzz(func(t *testing.T, data []byte) {
		once := Parse(Parse(data).Text()).Text()
		if twice := Parse(once).Text(); !bytes.Equal(once, twice) {
			t.Errorf("%q becomes %q", once, twice)
		}
	})
}
