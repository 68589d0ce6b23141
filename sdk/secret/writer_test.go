package secret

import (
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

const keyBegin, keyEnd = "-----BEGIN RSA PRIVATE KEY-----", "-----END RSA PRIVATE KEY-----"

// everyText returns all that the package's tests mask or leave alone.
func everyText() (texts []string) {
	all := slices.Concat(forms, formsLeftAlone, storeOutputs, storeNearMisses, knownTexts, []string{
		keyBegin + "\n{B64}\n{B64}\n{B9}\n" + keyEnd, "{B64}\n{B64}\n" + keyEnd, "{B64}\n{B64}\n", keyBegin + "\n{B64}\n",
		"\x1b[1m", "\x1b", "\x1b[", strings.Repeat("\x1b[0m", 50), strings.Repeat("filler ", 200), "token={A2500}",
	})
	for _, kind := range Kinds() {
		all = append(all, formats[kind]...)
	}
	for _, format := range all {
		text, _ := sample(format)
		texts = append(texts, text)
	}
	return texts
}

// wantSameAsWhole writes text in pieces of the sizes that next gives. Time stands still meanwhile.
func wantSameAsWhole(t *testing.T, text string, next func() int) {
	t.Helper()
	masker := NewMasker(knownValues)
	var out strings.Builder
	var found []Match
	synctest.Test(t, func(t *testing.T) {
		w := masker.NewWriter(&out)
		w.Found = func(m Match) { found = append(found, m) }
		for rest := text; rest != ""; {
			piece := head(rest, next())
			if n, err := io.WriteString(w, piece); n != len(piece) || err != nil {
				t.Fatalf("wrote %d of %d bytes: %v", n, len(piece), err)
			}
			rest = rest[len(piece):]
		}
		if err := w.Close(); err != nil {
			t.Fatal(err)
		}
	})
	if want := masker.Mask(text); out.String() != want || !slices.Equal(found, masker.Find(text)) {
		t.Fatalf("%q\n got %q\nwant %q", text, out.String(), want)
	}
}

func TestByteByByteIsTheSameAsWhole(t *testing.T) {
	for _, text := range everyText() {
		wantSameAsWhole(t, text, func() int { return 1 })
	}
}

func TestAnyCutIsTheSameAsWhole(t *testing.T) {
	random, texts := rand.New(rand.NewPCG(13, 14)), everyText()
	joints := []string{"", " ", "\n", "\r\n", "\t", "\"", "\x00", "\x1b[m"}
	for range 600 {
		var text strings.Builder
		for range 1 + random.IntN(30) {
			piece := texts[random.IntN(len(texts))]
			if random.IntN(4) == 0 {
				piece = piece[:random.IntN(len(piece)+1)]
			}
			text.WriteString(piece + joints[random.IntN(len(joints))])
		}
		longest := 1 << random.IntN(12)
		wantSameAsWhole(t, text.String(), func() int { return 1 + random.IntN(longest) })
	}
}

func FuzzWriter(f *testing.F) {
	for i, text := range everyText() {
		f.Add(text, uint8(i))
	}
	f.Fuzz(func(t *testing.T, text string, size uint8) {
		wantSameAsWhole(t, text, func() int { return 1 + int(size%16) })
	})
}

func TestBinaryDataGoesThroughUnchanged(t *testing.T) {
	data := make([]byte, 1<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	var out strings.Builder
	w := new(Masker).NewWriter(&out)
	if _, err := w.Write(data); errors.Join(err, w.Close()) != nil || out.String() != string(data) {
		t.Errorf("got %d bytes, %v", out.Len(), err)
	}
}

func TestOnlyWhatMayBeASecretIsHeldBack(t *testing.T) {
	for _, test := range []struct{ text, heldAtFirst, heldAfterPause string }{
		{"a whole line\n", "", ""},
		{"Continue? [y/N] ", "", ""},
		{"Password: ", "", ""},
		{"\r 42% [=====>   ] 3 of 7 done", "", ""},
		{"\x1b[32mtests passed\x1b[0m", "", ""},
		{"\x00\x01\xff\xfe", "", ""},
		{"partway", "partway", ""},
		{"{B64}\n", "{B64}\n", ""},
		{"log in with ghp_abc", "ghp_abc", "ghp_abc"},
		{"API_KEY=abc", "abc", "abc"},
		{"said correct hor", "correct hor", "correct hor"},
		{"an unfinished colour \x1b[3", "\x1b[3", "\x1b[3"},
	} {
		synctest.Test(t, func(t *testing.T) {
			var out strings.Builder
			w := NewMasker(knownValues).NewWriter(&out)
			defer w.Close()
			text := filled(test.text)
			passed := func() string {
				w.mu.Lock()
				defer w.mu.Unlock()
				return out.String()
			}
			_, _ = io.WriteString(w, text)
			if held := strings.TrimPrefix(text, passed()); held != filled(test.heldAtFirst) {
				t.Errorf("%q: %q is held back at first", text, held)
			}
			time.Sleep(pause)
			synctest.Wait()
			if held := strings.TrimPrefix(text, passed()); held != test.heldAfterPause {
				t.Errorf("%q: %q is held back after a pause", text, held)
			}
		})
	}
}

func TestAPauseSplitsNoSecret(t *testing.T) {
	key := keyBegin + "\n«{B64}»\n«{B64}»\n«{B8}»\n" + keyEnd
	for _, format := range slices.Concat(forms, storeOutputs, knownTexts, []string{"«ghp_{A36}»", key}) {
		synctest.Test(t, func(t *testing.T) {
			var out strings.Builder
			w := NewMasker(knownValues).NewWriter(&out)
			text, want := sample(format)
			for i := range len(text) {
				_, _ = io.WriteString(w, text[i:i+1])
				time.Sleep(2 * pause)
			}
			if _ = w.Close(); anyMask.ReplaceAllString(out.String(), "•") != want {
				t.Errorf("\n got %s\nwant %s", out.String(), want)
			}
		})
	}
}

func TestMemoryIsBounded(t *testing.T) {
	for _, test := range []struct{ start, unit string }{
		{"", "a"}, {"", "{B64}\n"}, {keyBegin + "\n", "{B64}\n"}, {"token=", "{A50}"}, {`"SecretString": "`, `a\"b `},
		{"ghp_", "\x1b[0m"}, {"a://b:", "c"}, {"apiVersion: v1\ndata:\n  a: ", "{B64}"}, {"\x1b[", "1"}, {"eyJ", "{W50}."},
	} {
		w := new(Masker).NewWriter(io.Discard)
		_, _ = io.WriteString(w, test.start)
		piece := strings.Repeat(filled(test.unit), 4096/len(filled(test.unit)))
		for range 100 {
			_, _ = io.WriteString(w, piece)
			w.mu.Lock()
			kept := len(w.raw)
			w.mu.Unlock()
			if kept > 80<<10 {
				t.Fatalf("%q and %q: %d bytes are kept", test.start, test.unit, kept)
			}
		}
		_ = w.Close()
	}
}

func TestAWriterReportsItsFailures(t *testing.T) {
	reader, pipe := io.Pipe()
	_ = reader.Close()
	w := new(Masker).NewWriter(pipe)
	if _, err := io.WriteString(w, "a line\n"); !errors.Is(err, io.ErrClosedPipe) || !errors.Is(w.Close(), err) {
		t.Errorf("got %v", err)
	}
	if _, err := io.WriteString(w, "more\n"); !errors.Is(err, os.ErrClosed) {
		t.Errorf("got %v after Close", err)
	}
}
