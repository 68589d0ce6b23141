package effect

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A findEntry is a file or folder that find comes upon.
type findEntry struct {
	// It is at a path below the root, which find prints with a prefix.
	root, prefix, below string
	isFolder            bool
	// anyWork stands for any file whose name is not that of a generated one.
	anyWork bool
}

func (e findEntry) printed() string { return join(e.prefix, e.below) }

// info is false for a file that is not on the disk today.
func (e findEntry) info() (fs.FileInfo, bool) {
	if !systemOf(e.root).isAbsolute(e.root) {
		return nil, false
	}
	info, err := os.Lstat(join(e.root, e.below))
	return info, err == nil
}

// findSwitches are always true and take no value. Any test that is not listed here or below takes
// one value, and may or may not hold.
var findSwitches = []string{
	"-a", "-and", "-true", "-xdev", "-mount", "-follow", "-daystart", "-noleaf", "-nowarn", "-warn",
	"-ignore_readdir_race", "-readable", "-writable",
}

// condition reads a test or an option.
func (f *findCall) condition(name string) findTest {
	switch {
	case slices.Contains(findSwitches, name):
		return constant(yes)
	case name == "-depth" || name == "-d":
		f.contentsFirst = true
		return constant(yes)
	case name == "-false":
		return constant(no)
	case name == "-empty":
		return func(v *findVisit, _ answer) answer { return v.isEmpty() }
	case slices.Contains([]string{"-executable", "-nouser", "-nogroup", "-quit"}, name):
		return constant(maybe)
	}
	value := f.next()
	if !value.Known() {
		return constant(maybe)
	}
	if name == "-name" || name == "-iname" {
		f.names = append(f.names, value.Text)
	}
	number, err := strconv.Atoi(value.Text)
	switch {
	case name == "-maxdepth" && err == nil:
		f.maxDepth = number
		return constant(yes)
	case name == "-mindepth" && err == nil:
		f.minDepth = number
		return constant(yes)
	case name == "-regextype":
		return constant(yes)
	case name == "-regex":
		return regexTest(value.Text)
	}
	return func(v *findVisit, _ answer) answer { return v.test(name, value.Text) }
}

// regexTest is sure only where the basic and the extended reading agree, since each find has its own default.
func regexTest(expression string) findTest {
	basic, extended := regexpTest(`^\(`+expression+`\)$`, true), regexpTest("^("+expression+")$", false)
	isMixed := strings.ContainsAny(expression, "+?") && strings.Contains(expression, `\(`)
	return func(v *findVisit, _ answer) answer {
		if result := basic(v.printed()); result == extended(v.printed()) && !isMixed && !v.anyWork {
			return result
		}
		return maybe
	}
}

func (e findEntry) test(name, value string) answer {
	if strings.HasPrefix(name, "-i") && name != "-inum" {
		return findEntry{e.root, strings.ToLower(e.prefix), strings.ToLower(e.below), e.isFolder, e.anyWork}.
			test("-"+name[2:], strings.ToLower(value))
	}
	switch {
	case e.anyWork:
		byName := name == "-name" || name == "-path" || name == "-wholename"
		return min(maybe, answerOf(!byName || system{}.makerBelow("/", "/"+value) != tool))
	case name == "-name":
		return matches(value, path.Base(cmp.Or(e.below, e.prefix)))
	case name == "-path", name == "-wholename":
		return matches(value, e.printed())
	case name == "-type", name == "-xtype" && value == "l":
		return e.hasType(name, value)
	case name == "-size":
		return e.hasSize(value)
	case name == "-mtime":
		return e.hasAge(value, 24*time.Hour)
	case name == "-mmin":
		return e.hasAge(value, time.Minute)
	}
	return maybe
}

func (e findEntry) hasType(test, letters string) answer {
	letter := "f"
	if e.isFolder {
		letter = "d"
	} else if letters == "d" {
		return no
	} else if info, ok := e.info(); ok && info.Mode()&fs.ModeSymlink != 0 {
		letter = "l"
	}
	if test == "-xtype" { // l is then a link that leads nowhere
		_, err := os.Stat(join(e.root, e.below))
		return answerOf(letter == "l" && err != nil)
	}
	return answerOf(strings.Contains(letters, letter))
}

func (e findEntry) isEmpty() answer {
	info, ok := e.info()
	switch {
	case e.isFolder: // one that holds a file is not
		return no
	case !ok:
		return maybe
	}
	return answerOf(info.Size() == 0)
}

func (e findEntry) hasSize(value string) answer {
	unit := int64(512)
	if i := strings.IndexByte("ckMG", (" " + value)[len(value)]); i >= 0 {
		unit, value = 1<<(10*i), value[:len(value)-1]
	}
	info, ok := e.info()
	if !ok {
		return maybe
	}
	return compare((info.Size()+unit-1)/unit, value)
}

// hasAge leaves open a file that is within one unit of the limit, since systems round differently.
func (e findEntry) hasAge(value string, unit time.Duration) answer {
	info, ok := e.info()
	if !ok {
		return maybe
	}
	age := int64(time.Since(info.ModTime()) / unit)
	if result := compare(age, value); result == compare(age+1, value) {
		return result
	}
	return maybe
}

// compare reads find's +N, -N and N.
func compare(have int64, value string) answer {
	wanted, err := strconv.ParseInt(strings.TrimLeft(value, "+-"), 10, 64)
	switch {
	case err != nil:
		return maybe
	case value[0] == '+':
		return answerOf(have > wanted)
	case value[0] == '-':
		return answerOf(have < wanted)
	}
	return answerOf(have == wanted)
}
