package shell

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// sorted shows arguments as: global flags / subcommands / flags / operands.
func sorted(args Arguments) string {
	flags := func(list []Flag) string {
		var shown []string
		for _, flag := range list {
			shown = append(shown, strings.TrimSuffix(flag.Name+":"+flag.Value.Text, ":"))
		}
		return strings.Join(shown, " ")
	}
	parts := []string{flags(args.globalFlags), strings.Join(args.Subcommand, " "), flags(args.Flags), texts(args.Operands)}
	return strings.Join(parts, "/")
}

func texts(words []Word) string {
	var shown []string
	for _, w := range words {
		shown = append(shown, w.Text)
	}
	return strings.Join(shown, " ")
}

func firstCommand(t *testing.T, line string) *Command {
	t.Helper()
	return mustParse(t, line).Commands[0]
}

func TestSplitByAListOfFlags(t *testing.T) {
	words := firstCommand(t, `x -rf a -ofile --out=b --out c -cmd d -n=1 -d= --to= -- -e`).Args
	want := "//-r -f -o:file --out:b --out:c -cmd:d -n:1 -d:= --to/a -e"
	if got := sorted(Split(words, "-o --out -cmd -d")); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if got, want := sorted(SplitLeading(words[:4], "-o")), "//-r -f/a -ofile --out=b"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestSplitByATable(t *testing.T) {
	table := Programs{
		{Names: []string{"gnu"}, Style: Shortened, Valued: []string{"-o", "--output"}, Attached: []string{"-p", "--color"},
			Paired: []string{"--arg"}, Final: []string{"-m"}, Switches: []string{"--force", "--force-all", "--dry-run", "--clean"}},
		{Names: []string{"tf"}, Style: OneDash, Valued: []string{"-var"}, Subcommands: Programs{{Names: []string{"apply"}}}},
		{Names: []string{"cli"}, Valued: []string{"-f", "--app"}, Subcommands: Programs{
			{Names: []string{"volume", "vol"}, Subcommands: Programs{{Names: []string{"rm"}, Switches: []string{"-f"}}}},
			{Names: []string{"in"}, OwnOperands: 1, Subcommands: Programs{{Names: []string{"add"}}}},
		}},
	}
	for line, want := range map[string]string{
		`gnu --out a --dry --force --forc --force-a b`: "//--output:a --dry-run --force --force --force-all/b",
		`gnu -xpSECRET -p a --color b --col=red`:       "//-x -p:SECRET -p --color --color:red/a b",
		`gnu --arg a b c -m d -o e`:                    "//--arg:a --arg:b -m:d/c -o e",
		`gnu --c --d`:                                  "//--c --dry-run/",
		`gnu - -o`:                                     "//-o/-",
		`tf -chdir=a apply --destroy -var apply b`:     "/apply/-chdir:a -destroy -var:apply/b",
		`cli -f volume vol --app rm rm -f rm`:          "/volume rm/-f:volume --app:rm -f/rm",
		`cli logs volume rm`:                           "///logs volume rm",
		`cli -- volume`:                                "///volume",
		`cli in add add a`:                             "/in add//a",
		`cli --ap volume`:                              "/volume/--ap/",
		`other -ab c`:                                  "//-a -b/c",
	} {
		c := firstCommand(t, line)
		if got := sorted(table.Find(c.Name()).Split(c.Args)); got != want {
			t.Errorf("%s\n got %s\nwant %s", line, got, want)
		}
	}
}

func TestArgumentsOfKnownPrograms(t *testing.T) {
	for line, want := range map[string]string{
		`git -C web -c a=b switch -C main --discard-ch`: "-C:web -c:a=b/switch/-C:main --discard-changes/",
		`git stash -m drop`:                             "/stash/-m:drop/",
		`git -P log -C`:                                 "//-P/log -C",
		`docker -c prod volume prune -af`:               "-c:prod/volume prune/-a -f/",
		`docker compose -f down rm -fv db`:              "/compose rm/-f:down -f -v/db",
		`kubectl -v 6 delete ns prod`:                   "/delete/-v:6/ns prod",
		`python3.12 -W ignore -m pip -m`:                "//-W:ignore -m:pip/-m",
	} {
		if got := sorted(firstCommand(t, line).Arguments()); got != want {
			t.Errorf("%s\n got %s\nwant %s", line, got, want)
		}
	}
}

func TestQuestionsAboutArguments(t *testing.T) {
	args := firstCommand(t, `git -C web checkout --force=false -q main -- a b`).Arguments()
	paths, hasDashes := args.AfterDashes()
	dir, _ := args.Global().Value("-C")
	if !args.Is("checkout") || args.Is("checkout", "main") || texts(paths) != "a b" || !hasDashes || dir.Text != "web" {
		t.Errorf("got %+v", args)
	}
	if args.IsOn("--force") || !args.IsOn("-q") || args.Has("-C") || args.Operand(3) != "" {
		t.Errorf("got %+v", args)
	}
}

// Git lists each subcommand's long flags for shell completion, with = after those that take a value.
func TestGitsFlagsAreReadAsGitReadsThem(t *testing.T) {
	repository := t.TempDir()
	if err := exec.Command("git", "init", "-q", repository).Run(); err != nil {
		t.Skip("git is not installed")
	}
	for _, sub := range Lookup("git").Subcommands {
		if sub.Style&Shortened == 0 || len(sub.Subcommands) > 0 || sub.Names[0] == "filter-repo" {
			continue
		}
		listing, err := exec.Command("git", "-C", repository, sub.Names[0], "--git-completion-helper").Output()
		if err != nil {
			t.Fatalf("git %s: %v", sub.Names[0], err)
		}
		for flag := range strings.FieldsSeq(string(listing)) {
			name, takesValue := strings.CutSuffix(flag, "=")
			if name == "--" {
				break
			}
			args := sub.Split([]Word{{Text: name}, {Text: "value"}})
			// A newer git may have flags that the table lacks. They must not be taken for others.
			_, isListed := (&splitter{levels: []*Program{&sub}}).kindOf(name)
			if args.Flags[0].Name != name || isListed && takesValue != (len(args.Operands) == 0) {
				t.Errorf("git %s %s is read as %s", sub.Names[0], flag, sorted(args))
			}
		}
	}
}

func TestLaunchesNeedsNoReader(t *testing.T) {
	for line, want := range map[string]string{
		`sudo -u pg --chd /a A=1 npx tsc -b`:    `npx[tsc -b] in "/a" with 1`,
		`timeout --sig KILL 5 ./check.sh`:       `./check.sh[] in "" with 0`,
		`uv --directory a run --with b hook.py`: `python[hook.py] in "a" with 0`,
		`npx -y prettier@3 --check .`:           `prettier[--check .] in "" with 0`,
		`xargs -I {} rm {}`:                     `rm[{}] in "" with 0`,
		`bash -euo pipefail -c 'a b' c`:         `code a b`,
		`bash hook.sh a`:                        `script hook.sh`,
		`ssh host`:                              `script -`,
		`command -v jq`:                         ``,
		`npm install run`:                       ``,
		`jq . a`:                                ``,
	} {
		got := ""
		for _, l := range firstCommand(t, line).Launches() {
			switch {
			case l.Code != nil:
				got = "code " + texts(l.Code)
			case l.Script.Text != "":
				got = "script " + l.Script.Text
			default:
				got = fmt.Sprintf("%s[%s] in %q with %d", l.Program.Text, texts(l.Args), texts(l.Dirs), len(l.Env))
			}
		}
		if got != want {
			t.Errorf("%s\n got %s\nwant %s", line, got, want)
		}
	}
}

func TestLaunchersAreFollowed(t *testing.T) {
	for line, want := range map[string]string{
		`docker -c prod exec -u 0 db x a; docker container run --log-driver none img x b`:    "x a; x b",
		`docker run --entrypoint x img -a; docker logs exec x; docker compose -p run up x`:   "x -a",
		`kubectl -v 6 exec -c a pod -- x b; k3s kubectl exec pod x c; kubectl get exec -- x`: "x b; x c",
		`yarn workspace web x a; yarn workspace web run x b; yarn workspace web add x`:       "x a; x b",
		`dotenv -e .env -- x a; dotenv -c -- x b; dotenv run x c; nix develop -c x -d`:       "x a; x b; x c; x -d",
		`fly ssh console -a app -C 'x a'; gcloud compute ssh vm -- -t x b; vagrant up -c x`:  "x a; x b",
		`find . -exec echo -exec x \; -okdir x {} \; ; fd -tf -x x {} a \; -H`:               "x {}; x {} a",
	} {
		if got := runsOf(t, line, (*Command).String); got != want {
			t.Errorf("%s\n got %s\nwant %s", line, got, want)
		}
	}
}

func TestParallel(t *testing.T) {
	for line, want := range map[string]string{
		`parallel -j 4 x -a ::: 'b c' "d'e"`:                "x -a 'b c'; x -a d'e",
		`parallel x {2} {1} ::: a b ::: 1 2`:                "x 1 a; x 2 a; x 1 b; x 2 b",
		`parallel x ::: a b :::+ 1 2`:                       "x a 1; x b 2",
		`parallel x {.} {/} {//} {/.} {1/} {#} ::: a/b.txt`: "x a/b b.txt a b b.txt {#}",
		`parallel 'x ${A:-b} {} && x {c,d}' ::: a`:          "x b a; x c d",
		`parallel -I @ x @.bak ::: a`:                       "x a.bak",
		`parallel ::: 'x a' 'x b'; echo x c | parallel`:     "x a; x b; x c",
		`printf 'a\nb\n' | parallel --halt now,fail=1 x`:    "x a; x b",
		`parallel x :::: list; parallel -a list x a`:        "x {}; x a {}",
		`parallel -q sh -c 'x {}' ::: ~/a`:                  "x /home/dev/a",
		`parallel sh -c 'x {}' ::: a`:                       "x a; x",
		`parallel --pipe x a`:                               "x a",
		`parallel --dry-run x ::: a; parallel echo x ::: a`: "",
	} {
		if got := runsOf(t, line, (*Command).String); got != want {
			t.Errorf("%s\n got %s\nwant %s", line, got, want)
		}
	}
}

func TestTablesCostNothingAtStartUp(t *testing.T) {
	self := exec.Command(os.Args[0], "-test.run=^$")
	self.Env = append(os.Environ(), "GODEBUG=inittrace=1")
	trace, err := self.CombinedOutput()
	if testing.CoverMode() == "" && (err != nil || strings.Contains(string(trace), "/sdk/shell @")) {
		t.Errorf("%v\n%s", err, trace)
	}
}
