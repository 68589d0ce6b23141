package shell

import (
	"encoding/base64"
	"errors"
	"strings"
	"testing"
)

// unixCommands shows what a hook that knows only Bash would act on: programs, stand-ins and redirects.
func unixCommands(script Script) string {
	var shown []string
	for i, c := range script.Commands {
		isCmdlet := c.LooseGlobs && !c.standsIn && cmdletNamed(c.Program.Text)
		hasStandIn := i+1 < len(script.Commands) && script.Commands[i+1].Typed() == c
		if !isCmdlet && !hasStandIn && c.Name() != "" {
			shown = append(shown, withSearches(c))
		}
		for _, redirect := range c.Redirects {
			shown = append(shown, [...]string{"<", ">", ">>"}[redirect.Mode]+redirect.File.Text)
		}
	}
	return strings.Join(shown, "; ")
}

func cmdletNamed(name string) bool {
	known := (&session{runspace: &runspace{cmdlets: cmdletTables[:]}}).cmdlet(name)
	return (known != nil && known.names[0] == name) || cmdBuiltinNamed(name) != nil
}

// withSearches writes out each find that fills a gap.
func withSearches(c *Command) string {
	words := []string{c.Program.Text}
	for _, arg := range c.Args {
		words = append(words, arg.Fill(func(gap Gap) string {
			if gap.From == nil || gap.From.Name() != "find" || gap.Altered || gap.From.standsIn {
				return arg.Text[gap.Start:gap.End]
			}
			search := strings.ReplaceAll(withSearches(gap.From), " -name .git -prune -o", "")
			return "<" + strings.TrimSuffix(strings.TrimPrefix(search, "find "), " -print") + ">"
		}))
	}
	return strings.Join(words, " ")
}

func encoded(code string) string { return base64.StdEncoding.EncodeToString(encodeUTF16(code)) }

type dialectCase struct{ line, want string }

func checkDialect(t *testing.T, start Start, cases []dialectCase) {
	t.Helper()
	for _, test := range cases {
		script, err := Parse(test.line, start)
		if got := unixCommands(script); err != nil || got != test.want || script.Unparsed != nil {
			t.Errorf("%s\n got %s %v %q\nwant %s", test.line, got, err, script.Unparsed, test.want)
		}
	}
}

var inPowerShell = Start{Dir: "/home/dev/app", Home: "/home/dev", Dialect: PowerShell}

// plainPowerShell uses only the language itself, so that pwsh can confirm it. x is a program.
var plainPowerShell = []dialectCase{
	{"x a; x b && x c", "x a; x b; x c"},
	{"x 'a''b' \"c`\"d\" e`;f g'h'", `x a'b c"d e;f gh`},
	{`$a = 'b'; $A += 'c'; x $a "$a/d" $a/e '$a' "${a}f" "$($a)g"`, "x bc bc/d bc/e $a bcf bcg"},
	{`$l = 'a', 'b'; $l += 'c'; x $l $l[0] $l[-1] ($l -join '-')`, "x a b c a c a-b-c"},
	{`$l = @(); $l += 'a'; $l += 'b'; x @l`, "x a b"},
	{`$h = @{ k = 'a' }; $h.m = 'b'; x $h.k $h['m']`, "x a b"},
	{`x ('{1}-{0}' -f 'a', 'b') ('a' + 'b') 'a,b'.Split(',')[1] ' a '.Trim() 'ab'.Replace('a', 'c')`, "x b-a ab b a cb"},
	{`foreach ($p in 'a', 'b') { x $p }; 'c', 'd' | % { x "$_.e" }`, "x a; x b; x c.e; x d.e"},
	{`function f($a, $b = 'c', [switch]$d) { x $a $b $args }; f 1; f -b 2 3 4`, "x 1 c; x 3 2 4"},
	{`function f { x never }`, ""},
	{`$a = 'b'; & { $a = 'c' }; x $a; . { $a = 'd' }; x $a; & { $script:a = 'e' }; x $a`, "x b; x d; x e"},
	{`filter f { x $_ }; 'a', 'b' | f`, "x a; x b"},
	{`$c = 'x'; & $c a; Invoke-Expression "$c b"; & ([scriptblock]::Create('x c'))`, "x a; x b; x c"},
	{`Invoke-Command { param($a) x $a } -ArgumentList b; & { x $args } c`, "x b; x c"},
	{`x (Join-Path a b c) (Split-Path a/b/c) (Split-Path a/b -Leaf) ([IO.Path]::Combine('a', '/b'))`, "x a/b/c a/b b /b"},
	{`$env:A = 'b'; x $env:A $HOME`, "x b /home/dev"},
	{"$t = @'\nx a\n'@; # x b\n<# x c #> 'x d' | Out-Null", ""},
	{`x -a:b --c=d -- -e`, "x -a:b --c=d -- -e"},
}

func TestPowerShellsLanguage(t *testing.T) {
	checkDialect(t, inPowerShell, plainPowerShell)
	checkDialect(t, inPowerShell, []dialectCase{
		{`$home = 'a'; x $home; foreach ($HOME in 'b') { x $home }`, "x /home/dev; x /home/dev"},
		{`if ($a) { $v = 1 } else { $v = 2 }; x "a$v"`, "x a1 a2"},
		{`$v = 1; if ($a) { $v = 2; exit }; x $v`, "x 1"},
		{`try { x a } catch { x b } finally { x c }; switch ($v) { 1 { x d } default { x e } }`, "x a; x b; x c; x d; x e"},
		{`function f { x a; f }; f`, "x a"},
		{`& 'C:\Program Files\Git\cmd\GIT.exe' stash drop stash@{1}`,
			"C:/Program Files/Git/cmd/GIT.exe stash drop stash@{1}"},
		{`x --% "a b" %TEMP%\c`, `x a b /tmp\c`},
		{`Start-Job { x a }; Measure-Command { x b } | Out-Null`, "x a; Measure-Command  x b ; x b"},
		{`x $env:TEMP $env:userprofile\a $env:APPDATA ~\b`, "x /tmp /home/dev/a /home/dev/AppData/Roaming /home/dev/b"},
	})
}

func TestCmdletsAsUnixCommands(t *testing.T) {
	checkDialect(t, inPowerShell, []dialectCase{
		{`ri -r -fo a\b, ~\c; DEL d -Recurse:$false; rmdir -LiteralPath e -Rec`, "rm -r a/b /home/dev/c; rm d; rm -r e"},
		{`rm -rf a; rd /s /q b`, "rm -rf a; rm -r b"},
		{`Remove-Item a -WhatIf; $WhatIfPreference = $true; ri b; ri c -wi:$false`, "rm c"},
		{`$p = @{ Path = 'a'; Recurse = $true }; Remove-Item @p`, "rm -r a"},
		{`Remove-Item Env:A, HKCU:\Software\B`, `reg delete HKCU\Software\B`},
		{`'a', 'b' | Remove-Item; Remove-Item $null`, "rm a b"},
		{`ri * -Recurse -Exclude a`, "rm -r <. -mindepth 1 -maxdepth 1 ( -iname * ) ! ( ( -iname a ) )>"},
		{`gci -r -Filter *.tmp | ri`, "rm <. -mindepth 1 ( -iname *.tmp )>"},
		{`gci -Directory | ? Name -eq a | % { $_.Delete($true) }`, "rm -r <. -mindepth 1 -maxdepth 1 -type d ( -iname a )>"},
		{
			`foreach ($f in gci) { if ($f.Extension -ne '.a') { continue }; ri "$($f.FullName)\b" }`,
			"rm <. -mindepth 1 -maxdepth 1 ! ( ! ( ( -iname *.a ) ) )>/b",
		},
		{`gci | ? { $_.Length -gt 5 } | ri`, "rm <. -mindepth 1 -maxdepth 1 -newer …>"},
		{`Copy-Item a b -r; Move-Item c d; mi e -Dest f -Force; mv g h; ren i\j k`,
			"cp -r a b; mv -n c d; mv e f; mv g h; mv -n -T i/j i/k"},
		{`ni a; ni b -Force; ni -Type Directory c; md d`, "touch a; >b; mkdir -p c; mkdir -p d"},
		{`Set-Content a 1; 2 | Out-File b -Append; x >c 2>$null; Clear-Content d; 3 | tee e`, ">a; >>b; x; >c; >d; >e"},
		{`(gc a) -replace 'b', 'c' | sc .\a; gc d | sc e`, "cat a; sed -i … ./a; cat d; >e"},
		{`Expand-Archive a.zip b -Force; iwr u -OutFile c; irm u -Method delete`,
			"unzip -o a.zip -d b; curl -o c u; curl -X DELETE u"},
		{`curl -o a u; curl u -OutFile b`, "curl -o a u; curl -o b u"},
		{`sls a b; gci env:`, "grep -i -E -e a b; printenv"},
		{`cd a; [IO.File]::Delete('b'); [System.IO.Directory]::Delete("$PWD/c", $true)`,
			"cd a; rm /home/dev/app/b; rm -r /home/dev/app/a/c"},
		{`Start-Process x -ArgumentList 'a "b c"', 'd' -Wait`, "x a b c d"},
		{`Format-Volume -DriveLetter D; Clear-Disk 1 -WhatIf`, "format D:"},
	})
}

func TestCmd(t *testing.T) {
	checkDialect(t, Start{Dir: inProject.Dir, Home: inProject.Home, Dialect: Cmd}, []dialectCase{
		{`RD /S/Q "a b" c\d & rd e`, "rm -r a b c/d"},
		{`del a.txt && del /s *.tmp`, "rm a.txt; rm <. -mindepth 1 ! -type d ( -iname *.tmp )>"},
		{`echo rd /s a ^& x "b & c" >d 2>nul`, ">d; >/dev/null; echo rd /s a & x b & c"},
		{`rem x a & x b`, ""},
		{`if exist a (x b) else x c`, "x b; x c"},
		{`@if not "%A%"=="" x %A% %USERPROFILE%\b`, "x $A /home/dev/b"},
		{`set "D=a" & for %f in (%D%,b) do x "%~f"`, "x a; x b"},
		{`for /d /r . %d in (obj) do @rd /s /q "%d"`, "rm -r <. -mindepth 1 ( -iname obj )>"},
		{`for /f "delims=" %i in ('x a') do y %i`, "x a; y $(x)"},
		{`copy /y a b & move c d & type e & start "" /b x f & call y g`, "cp a b; mv c d; cat e; x f; y g"},
		{`"x "a b" c"`, "x a b c"},
	})
}

func TestOneDialectStartsAnother(t *testing.T) {
	checkDialect(t, inProject, []dialectCase{
		{`pwsh -NoP -ex Bypass -c 'ri a' -r`, "pwsh -NoP -ex Bypass -c ri a -r; rm -r a"},
		{`powershell.exe 'x a'; pwsh b.ps1 x; echo 'x c' | pwsh -`,
			"powershell.exe x a; x a; pwsh b.ps1 x; echo x c; pwsh -; x c"},
		{"pwsh -enc " + encoded("x a"), "pwsh -enc " + encoded("x a") + "; x a"},
		{`D=a; cmd //d //c "rd /s $D"`, "cmd //d //c rd /s a; rm -r a"},
		{`robocopy 'a\b' c //MIR //XD d; robocopy e f /MIR /L`,
			"rsync -r --delete --exclude d a/b/ c/; robocopy e f /MIR /L"},
		{`xcopy a b /E /Y; findstr /i a b`, "rsync -r a/ b/; grep -e … b"},
	})
	checkDialect(t, inPowerShell, []dialectCase{
		{`wsl -d U x '~/a'; wsl --list`, "wsl -d U x ~/a; x /home/user/a; wsl --list"},
		{`bash -c 'x $(y)'`, "bash -c x $(y); y; x $(y)"},
		{`'param($p) x $p $PSScriptRoot' > s\A.ps1; .\s\A.ps1 -p b; . s/A.ps1 c`,
			">s/A.ps1; ./s/A.ps1 -p b; pwsh -File ./s/A.ps1 -p b; x b /home/dev/app/s; . s/A.ps1; x c"},
		{`Set-Content a.bat '@x b'; cmd /c a.bat`, ">a.bat; cmd /c a.bat; a.bat; x b"},
		{`pwsh { x a }`, "pwsh -Command  x a ; x a"},
		{`cmd /c "rd /s /q \"D:\a b\""`, `cmd /c rd /s /q \ D:/a b\; rm -r / D:/a b/`},
	})
}

func TestTextThatIsNoPowerShell(t *testing.T) {
	script, err := Parse("x a\nri -r 'b\nx c", inPowerShell)
	if err != nil || unixCommands(script) != "x a" || strings.Join(script.Unparsed, "") != "ri -r 'b\nx c\n# like rm" {
		t.Errorf("got %s, %q and %v", unixCommands(script), script.Unparsed, err)
	}
	if script, _ = Parse("x a)\nx b", inPowerShell); unixCommands(script) != "x a; x b" || script.Commands[1].Line != 2 {
		t.Errorf("got %s", unixCommands(script))
	}
}

func TestOtherDialectsPastALimitAreRefused(t *testing.T) {
	for _, test := range []struct {
		name, line string
		dialect    Dialect
	}{
		{"brackets", nested("(", "x", ")", 1e6), PowerShell},
		{"blocks", nested("& {", "x", "}", 1e5), PowerShell},
		{"strings", nested(`"$(`, "x", `)"`, 1e5), PowerShell},
		{"members", "$a" + strings.Repeat(".b", 1e5), PowerShell},
		{"assignments", strings.Repeat("$a=", 1e5) + "1", PowerShell},
		{"loops", nested("1,2,3,4 | % {", "$a=1", "}", 15), PowerShell},
		{"evals", `$e = 'iex $e'; iex $e`, PowerShell},
		{"a doubling text", "$a='x';" + strings.Repeat("$a+=$a;", 64), PowerShell},
		{"a doubling list", "$a=1,2;" + strings.Repeat("$a=$a,$a;", 64), PowerShell},
		{"a doubling table", "$a=@{};" + strings.Repeat("$a=@{b=$a;c=$a};", 64), PowerShell},
		{"a large value, used often",
			"$a='x';" + strings.Repeat("$a+=$a;", 22) + strings.Repeat("$b=$a.Length;", 1e4), PowerShell},
		{"statements", strings.Repeat("x;", 1e6), PowerShell},
		{"cmd's brackets", nested("(", "x", ")", 1e5), Cmd},
		{"cmd's ifs", strings.Repeat("if a==b ", 1e4) + "x", Cmd},
		{"cmd's loops", strings.Repeat("for %a in (1 2 3 4) do ", 20) + "rem", Cmd},
		{"cmd's words", strings.Repeat("x ", 1e6), Cmd},
	} {
		t.Run(test.name, func(t *testing.T) {
			if _, err := Parse(test.line, Start{Dialect: test.dialect}); !errors.Is(err, ErrLimit) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestLargePowerShellIsRead(t *testing.T) {
	for name, line := range map[string]string{
		"a 5 MB here-string": "@'\n" + strings.Repeat("some (text), $signs and `ticks`\n", 150_000) + "'@ | sc a\n",
		"a long chain":       strings.Repeat("y && ", 10_000),
		"a long pipeline":    strings.Repeat("y | ", 10_000),
		"a long sum":         "$a = 'b'" + strings.Repeat(" + 'c'", 2_000) + "\n",
		"nesting":            nested("if ($a) { ", "y", " }", MaxDepth/4) + ";",
	} {
		t.Run(name, func(t *testing.T) {
			script, err := Parse(line+"x last", inPowerShell)
			if err != nil || script.Commands[len(script.Commands)-1].String() != "x last" {
				t.Errorf("got %d commands and %v", len(script.Commands), err)
			}
		})
	}
}

func FuzzDialects(f *testing.F) {
	for _, test := range plainPowerShell {
		f.Add(test.line, true)
	}
	f.Add(`gci a\* -r -I b | ? { $_.Name -match '(c|d)$' -or !$_.PSIsContainer } | mi -Dest { $_.Name } -ea Stop`, true)
	f.Add(`(gc a -Raw).Split('=')[0] | sc a; saps cmd '/c rd /s b' -Wait; icm h { ni a -N b -Type Junction -Va c }`, true)
	f.Add(`robocopy a b c /mov; xcopy a* /s; forfiles /p a /c "cmd /c del @path"; wsl ~ -e x; pwsh -wd a -e eAA=`, true)
	f.Add(`for /d /r a %d in (b*) do @if exist "%d" (rd/s/q %d 2>nul) else copy a+b c & ren a *.b | more <c`, false)
	f.Add(`for /f "x" %%i in ('dir /b /ad') do start "" /d a call set /a b=%cd% & mklink a & cd..`, false)
	f.Fuzz(func(t *testing.T, line string, isPowerShell bool) {
		start := Start{Dir: "C:/work/app", Home: "C:/Users/dev", Dialect: Cmd}
		if isPowerShell {
			start.Dialect = PowerShell
		}
		script, err := Parse(line, start)
		if err != nil && !errors.Is(err, ErrLimit) {
			t.Fatal(err)
		}
		for _, c := range script.Commands {
			for _, w := range append([]Word{c.Program, c.Dir, c.Stdin}, c.Args...) {
				if w.Fill(func(g Gap) string { return w.Text[g.Start:g.End] }) != w.Text {
					t.Fatalf("the gaps of %q are misplaced: %+v", w.Text, w.Gaps)
				}
			}
		}
	})
}
