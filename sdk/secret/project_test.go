package secret

import (
	b64 "encoding/base64"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func newProject(t *testing.T, files ...string) Project {
	p := Project{Root: t.TempDir(), Lists: filepath.Join(t.TempDir(), "lists")}
	for _, name := range files {
		put(t, p, name, "")
	}
	return p
}

func put(t *testing.T, p Project, name, text string) string {
	t.Helper()
	file := filepath.Join(p.Root, name)
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

func expectFiles(t *testing.T, p Project, want ...string) {
	t.Helper()
	var got []string
	for _, file := range p.Files() {
		name, _ := filepath.Rel(p.Root, file)
		got = append(got, filepath.ToSlash(name))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAProjectsOwnFilesOfSecretsAreFound(t *testing.T) {
	p := newProject(t, ".env", ".env.example", "apps/api/.env.local", "config/secrets.yml", "src/secrets.ts",
		"node_modules/x/.env", "test/fixtures/.env", "venv/pyvenv.cfg", "venv/lib/.env")
	expectFiles(t, p, ".env", "apps/api/.env.local", "config/secrets.yml")
}

func TestOnlyTheWayToTheWorkIsSearchedEachTime(t *testing.T) {
	p := newProject(t)
	expectFiles(t, p)
	put(t, p, ".env", "")
	put(t, p, "api/.env", "")
	put(t, p, "web/.env", "")
	p.Dir = filepath.Join(p.Root, "api", "src")
	expectFiles(t, p, ".env", "api/.env")

	p.Remember(put(t, p, "token.txt", ""))
	p.Survey(time.Nanosecond, nil)
	expectFiles(t, p, ".env", "api/.env", "token.txt", "web/.env")
	p.Survey(0, func(file string) bool { return false })
	expectFiles(t, p, ".env", "api/.env", "web/.env")

	p.Lists = ""
	expectFiles(t, p, ".env", "api/.env")
}

func TestAProjectsValuesAreMaskedAlsoInURLsAndBase64(t *testing.T) {
	const password = "Sum/mer@2024"
	p := newProject(t)
	put(t, p, "api/.env", "\ufeffPORT=3000\r\nDB_PASSWORD="+password+"\r\n")
	put(t, p, "chart/secrets.yaml", "{{ if or .Values.password (and .Values.a .Values.b) }}\n")
	masker := NewMasker(p.Values(p.Files()))

	texts := []string{password, "?p=" + url.QueryEscape(password)}
	for _, user := range []string{"", "a:", "me:", "app:"} {
		texts = append(texts, b64.StdEncoding.EncodeToString([]byte(user+password+"\n")))
	}
	for _, text := range texts {
		if found := masker.Find(text); len(found) != 1 || found[0].Name != "DB_PASSWORD in api/.env" {
			t.Errorf("%s gave %v", text, found)
		}
	}
	if text := "3000 Summer password (and"; masker.Mask(text) != text {
		t.Errorf("got %s", masker.Mask(text))
	}
}

func TestAProjectsValuesAreMaskedAsProgramsPrintThem(t *testing.T) {
	key := "Zq8vLm2Kp9Xw" + "4Rt7Yb3Nc6Hd"
	p := newProject(t)
	put(t, p, ".env", `MAIL_PASSWORD='Ot"ter\88<&é>vale'`+"\nAPI_SECRET=acme_production_20240611_"+key+
		"\nDATABASE_URL=postgres://app:Walnut%40992@db/app\n")
	masker := NewMasker(p.Values(p.Files()))
	for _, printed := range []string{
		`Ot"ter\\88<&é>vale`, `Ot\"ter\\88<&\u00e9>vale`, `Ot\"ter\\88\u003c\u0026é\u003evale`, `Ot"ter\\88<&\xc3\xa9>vale`,
		`Ot&quot;ter\88&lt;&amp;é&gt;vale`, "Walnut@992", key, key[4:], key[16:], key[5:15],
	} {
		text, want := "rejected: ..."+printed+" (401)\n", "rejected: ...[masked:secret-value] (401)\n"
		var streamed strings.Builder
		w := masker.NewWriter(&streamed)
		for i := range len(text) {
			_, _ = w.Write([]byte{text[i]})
		}
		if err := w.Close(); err != nil || streamed.String() != want || masker.Mask(text) != want {
			t.Errorf("%s gave %q, and as a stream %q", printed, masker.Mask(text), streamed.String())
		}
	}
	for _, text := range []string{"production", "20240611", key[20:], key[5:15] + "z", "Walnut", "vale"} {
		if masker.Mask(text) != text {
			t.Errorf("%s was masked", text)
		}
	}
}

func TestVariablesCountByNameOrForm(t *testing.T) {
	for variable, want := range map[string]string{
		"MAIL_PASSWORD=Cobalt5531meadow":                    "[masked:secret-value] made-up /home/me/key.json",
		"DATABASE_URL=postgres://app:Cobalt5531meadow@db/a": "[masked:secret-value] made-up /home/me/key.json",
		"BUILD=Cobalt5531meadow":                            "Cobalt5531meadow made-up /home/me/key.json",
		"API_KEY=made-up":                                   "Cobalt5531meadow made-up /home/me/key.json",
		"APP_CREDENTIALS=/home/me/key.json":                 "Cobalt5531meadow made-up /home/me/key.json",
	} {
		name, value, _ := strings.Cut(variable, "=")
		if got := NewMasker(ValuesOfVariable(name, value)).Mask("Cobalt5531meadow made-up /home/me/key.json"); got != want {
			t.Errorf("%s gave %s", variable, got)
		}
	}
}

func TestASecretIDCountsWhereItIsVaults(t *testing.T) {
	id := "6a174c20-f6de-a53c-" + "74d2-6018fcceff64"
	table := "Key                   Value\n---                   -----\nsecret_id             " + id + "\n"
	if strings.Contains(Mask(table), id) {
		t.Errorf("got %s", Mask(table))
	}
	values := Values(".env", "VAULT_SECRET_ID="+id+"\nAWS_SECRET_ID=prod/db\nVAULT_ROLE_ID="+id+"\n")
	if len(values) != 1 || values[0].Name != "VAULT_SECRET_ID" {
		t.Errorf("got %v", values)
	}
}
