package shell

import (
	"strings"
	"testing"
)

func TestOneLinersAreListedAsCommands(t *testing.T) {
	const python, node, ruby, perl = "python3 -c", "node -e", "ruby -e", "perl -e"
	for _, test := range []struct{ interpreter, code, want string }{
		{python, `os.remove(os.path.expanduser("~/a"))`, "rm -- /home/dev/a"},
		{python, `(Path.home() / "a" / "b").unlink(missing_ok=True)`, "rm -- /home/dev/a/b"},
		{python, `[os.remove(f) for f in glob.glob("a/*.png")]`, "rm -- a/*.png"},
		{python, `for p in Path("a").rglob("*.png"): p.unlink()`, "rm -- a/$(unknown)*.png"},
		{python, `for n in os.listdir("a"): os.remove(os.path.join("a", n))`, "rm -- a/$(unknown)"},
		{python, `d = "a"; shutil.rmtree(f"{d}/b", ignore_errors=True)`, "rm -r -- a/b"},
		{python, `path = "a"; s = open(path).read(); open(path, "w").write(s)`, "wc -- a; tee -- a"},
		{python, `print(Path("a").read_text()); open("b", mode="a")`, "cat -- a; tee -a -- b"},
		{python, `os.chdir("a"); shutil.move("b", "c"); Path("d").rename("e")`, "cd a; exit; mv -- b c; mv -T -- d e"},
		{python, `l.remove("a"); s.replace("a", "b"); df.rename(columns=c)`, ""},
		{python, `for p, text in {"a.ts": "b"}.items(): open(p, "w")`, "tee -- $(unknown)a.ts"},
		{node, `const path = require("path"); fs.unlinkSync(path.join("a", "b"))`, "rm -- a/b"},
		{node, `fs.writeFileSync("a", ""); fs.copyFileSync("b", "c")`, "tee -- a; cp -rT -- b c"},
		{node, `fs.rmSync(process.env.OUT); el.remove()`, "rm -r -- $(unknown)"},
		{ruby, `File.write("a", ""); FileUtils.rm_f "b"; Pathname("c").rmtree`, "tee -- a; rm -- b; rm -r -- c"},
		{perl, `unlink glob "a/*"; open(F, ">b"); open F, ">>", "c" or die`, "rm -- a/*; tee -- b; tee -a -- c"},
	} {
		var got []string
		for _, c := range mustParse(t, test.interpreter+" '"+test.code+"'").Commands[1:] {
			if c.Name() != "unknown" {
				got = append(got, c.String())
			}
		}
		if strings.Join(got, "; ") != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.code, strings.Join(got, "; "), test.want)
		}
	}
}
