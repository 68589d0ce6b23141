package sdk_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/hooktest"
)

type options struct {
	Limit    int                 `json:"limit"`
	Allow    []string            `json:"allow"`
	Deny     []string            `json:"deny" rba:"tighten"`
	Required map[string][]string `json:"required"`
	Log      sdk.Path            `json:"log"`
}

// readOptions gives the hook's section in each file, and returns what the hook makes of them.
func readOptions(t *testing.T, forUser bool, user, project, local string) (options, string) {
	got := options{Limit: 1, Allow: []string{"default"}}
	p := hooktest.New(t, "demo", func(e *sdk.Event) sdk.Verdict { return sdk.Fail(e.Options(&got)) })
	p.ForUser = forUser
	for file, section := range map[string]string{"../.claude/rba.json": user, ".claude/rba.json": project,
		".claude/rba.local.json": local} {
		if section != "" {
			p.Write(file, `{"hooks": {"other": 7, "demo": `+section+`}}`)
		}
	}
	problem := p.Run(hooktest.Bash("ls")).Reason
	return got, problem
}

func TestOptionsFromThreeFiles(t *testing.T) {
	for _, tt := range []struct {
		name                 string
		forUser              bool
		user, project, local string
		want                 options
	}{
		{name: "defaults", want: options{Limit: 1, Allow: []string{"default"}}},
		{name: "the later wins", user: `{"limit": 2}`, project: `{"limit": 3}`, local: `{"limit": 0}`,
			want: options{Allow: []string{"default"}}},
		{name: "lists replace the default and add up", user: `{"allow": ["a"]}`, local: `{"allow": ["b"]}`,
			want: options{Limit: 1, Allow: []string{"a", "b"}}},
		{name: "lists in a map add up", project: `{"required": {"*.md": ["a"]}}`,
			local: `{"required": {"*.md": ["b"], "*.mdx": ["c"]}}`,
			want: options{Limit: 1, Allow: []string{"default"},
				Required: map[string][]string{"*.md": {"a", "b"}, "*.mdx": {"c"}}}},
		{name: "unknown keys and nulls are ignored", project: `{"limt": 9, "allow": null}`,
			want: options{Limit: 1, Allow: []string{"default"}}},
		{name: "the user's path may be anywhere", user: `{"log": "~/notes.md"}`,
			want: options{Limit: 1, Allow: []string{"default"}, Log: "~/notes.md"}},
		{name: "a project can only tighten the user's guard", forUser: true,
			user: `{"allow": ["mine"], "deny": ["a"]}`, project: `{"limit": 9, "allow": ["*"], "deny": ["b"]}`,
			local: `{"allow": ["**"], "deny": []}`,
			want:  options{Limit: 1, Allow: []string{"mine"}, Deny: []string{"a", "b"}}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			got, problem := readOptions(t, tt.forUser, tt.user, tt.project, tt.local)
			if problem != "" || !reflect.DeepEqual(got, tt.want) {
				t.Errorf("got %+v %s\nwant %+v", got, problem, tt.want)
			}
		})
	}
}

func TestBadOptionsNameTheirCause(t *testing.T) {
	for section, want := range map[string]string{
		`{"limit": "3"}`:              `rba.json: option "limit" needs a number in place of this string`,
		`{"allow": "x"}`:              `option "allow" needs a list`,
		"{\n// why\n}":                "rba.json:2: options must be plain JSON",
		`{"Deny": ["x"]}`:             `option "Deny" must be spelled "deny"`,
		`{}}, "demo": {"deny": ["x"]`: `the options of demo must stand inside "hooks"`,
		`[]`:                          "the options of demo must be an object",
		`{"log": "../notes.md"}`:      `option "log" must be a relative path inside the project`,
		`{"log": "/etc/passwd"}`:      `option "log" must be a relative path inside the project`,
		`{"log": "~/.ssh/id"}`:        `option "log" must be a relative path inside the project`,
	} {
		if _, problem := readOptions(t, false, "", section, ""); !strings.Contains(problem, want) {
			t.Errorf("%s: got %q, want %q", section, problem, want)
		}
	}
}

func TestOptionsAsWindowsSavesThem(t *testing.T) {
	var got options
	p := hooktest.New(t, "demo", func(e *sdk.Event) sdk.Verdict { return sdk.Fail(e.Options(&got)) })
	p.Write(".claude/rba.json", "\ufeff{\r\n\t\"hooks\": {\"demo\": {\"limit\": 4}}\r\n}\r\n")
	p.Write(".claude/rba.local.json", "")
	if v := p.Run(hooktest.Bash("ls")); v != sdk.Pass() || got.Limit != 4 {
		t.Errorf("got %+v and %+v", v, got)
	}
}

func TestARelativePathCannotLeaveTheProject(t *testing.T) {
	var path sdk.Path
	p := hooktest.New(t, "demo", func(e *sdk.Event) sdk.Verdict {
		located, err := e.Locate(path)
		return sdk.Fail(err).Tell("%s", located)
	})
	if err := os.Symlink(p.Home, p.Path("link")); err != nil {
		t.Skip(err)
	}
	for given, want := range map[sdk.Path]string{
		"docs/log.md":     p.Path("docs/log.md"),
		"link/app/log.md": p.Path("link/app/log.md"),
		"~/log.md":        filepath.Join(p.Home, "log.md"),
		"link/log.md":     "",
		"../log.md":       "",
	} {
		path = given
		if got := p.Run(hooktest.Bash("ls")); got.Context != want || (got.Decision == sdk.Failed) != (want == "") {
			t.Errorf("%s: got %+v, want %q", given, got, want)
		}
	}
}
