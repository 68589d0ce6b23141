package losstest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rba/rba/internal/saved"
)

func TestAFullDiskIsAskedAboutAndLeftAsItWas(t *testing.T) {
	if !inSandbox(t) {
		return
	}
	w := newWorld(t)
	w.must("ln -s " + smallDisk + " ~/.local; head -c 2M /dev/urandom > uploads/video")
	if result := w.judge("rm -rf uploads"); result.verdict != "ask" || !strings.Contains(result.reason, "no space left") {
		t.Errorf("got %+v", result)
	}
	if result := w.judge("rm dev.db"); result.verdict != "saved" {
		t.Errorf("a small copy after that: %+v", result)
	}
}

func TestAKillInMidCopyLeavesNoCopyThatLacksFiles(t *testing.T) {
	const command, files = "rm -rf uploads", 5000
	if os.Getenv("RBA_TEST_SAVER") != "" {
		(&world{t: t}).judge(command)
		return
	}
	if !inSandbox(t) {
		return
	}
	w := newWorld(t)
	w.must(fmt.Sprintf("cd uploads; seq 2 %d | xargs touch", files))
	store, err := saved.Open("", home, project)
	check(t, err)
	saver := exec.Command(marker, "-test.run=^"+t.Name()+"$")
	saver.Env = append(os.Environ(), "RBA_TEST_SAVER=1")
	check(t, saver.Start())
	var parts []string
	for start := time.Now(); len(parts) == 0 && time.Since(start) < time.Minute; time.Sleep(time.Millisecond) {
		parts, _ = filepath.Glob(store.Dir + "/*/files") // the pattern is valid
	}
	check(t, saver.Process.Kill())
	_ = saver.Wait()                 // it was killed
	for _, c := range store.List() { // there is one only if the kill came too late
		if kept, _ := os.ReadDir(store.Folder(c) + "/files/uploads"); len(kept) != files {
			t.Fatalf("a copy of %d files is listed", len(kept))
		}
	}

	w.must("find " + store.Dir + " -name '.part-*' -exec touch -d '1 hour ago' {} +")
	result := w.judge(command)
	w.must(command)
	w.undo()
	restored, _ := os.ReadDir(project + "/uploads")
	if left, _ := filepath.Glob(store.Dir + "/.part-*"); len(parts) == 0 || len(left) > 0 || len(restored) != files {
		t.Errorf("after %+v, %d files came back and %q was left", result, len(restored), left)
	}
}
