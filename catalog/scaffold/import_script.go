package scaffold

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/internal/lazy"
)

// Scripts come in any language, so these read them as text. In doubt a script stays where it is,
// which keeps it working.
var (
	selfLocating = lazy.Regexp(`(dirname|readlink|realpath)[^\n]*\$\{?0\b|BASH_SOURCE|\$\{0[%:]|__file__|__dirname|import\.meta\.(url|dir)|__dir__|require_relative|FindBin`)
	climbing     = lazy.Regexp(`/\.\.[/"'\s)]|["']\.\.["'/]|cd \.\.|\.parents\[[1-9]|\.parent\.parent|(?i:dir|here)\.parent|` +
		`dirname[\s("$]+(\w+\.)*dirname|dirname[\s("${]+\w*(?i:dir|here|dirname)\b`)
	importsAbove = lazy.Regexp(`(from|import|require)[\s(]*["']\.\./`)
	scriptName   = lazy.Regexp(`\.((ba|z)?sh|fish|py|[cm]?[jt]s|rb|pl|php|ps1)$`)
	moduleName   = lazy.Regexp(`\.(py|[cm]?[jt]s|json|rb)$`)
	stateName    = lazy.Regexp(`(?i)(^|[._-])(logs?|audit|history|state|cache|tmp|jsonl|db|sqlite|pyc|pid)($|[._-])`)
)

func isScript(file catalog.File) bool {
	return bytes.IndexByte(file.Data, 0) < 0 && (scriptName().MatchString(file.Path) || bytes.HasPrefix(file.Data, []byte("#!")))
}

// isScriptAt is isScript for a file on disk.
func isScriptAt(name string) bool {
	data, err := catalog.ReadPath(name)
	return err == nil && isScript(catalog.File{Path: name, Data: data})
}

// looksAbove reports whether a script reaches above its own folder, where a copy would find other things.
func looksAbove(file catalog.File) bool {
	return importsAbove().Match(file.Data) || selfLocating().Match(file.Data) && climbing().Match(file.Data)
}

// isOwnScript tells a script that was written as a hook or a chore from a program that was installed,
// and from a part of the project itself, such as manage.py or gradlew.
func (o Origin) isOwnScript(file string) bool {
	shown := o.show(file)
	if file == "" || filepath.IsAbs(shown) {
		return false
	}
	isOwn := path.Ext(file) == ".sh"
	for dir := range strings.SplitSeq(filepath.ToSlash(filepath.Dir(shown)), "/") {
		switch dir {
		case ".claude", ".config", ".github", "hooks", "scripts", "script", "bin", "tools":
			isOwn = true
		case "node_modules", "vendor", "venv":
			return false
		default:
			if dir != "." && strings.HasPrefix(dir, ".") {
				return false
			}
		}
	}
	return isOwn && isScriptAt(file)
}

// isState holds for what a hook or its tools write as they run, which is no part of the hook.
func isState(name string) bool {
	base := filepath.Base(name)
	return slices.Contains([]string{"__pycache__", "node_modules", ".venv", "venv", ".git", ".DS_Store"}, base) ||
		stateName().MatchString(base) && !isScriptAt(name) && !isFile(filepath.Join(name, "__init__.py"))
}

func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

// neighbours returns what a script uses from its own folder: the modules that it imports and, if it
// works out where it is, whatever it names there.
func neighbours(script, text string) []string {
	findsItself := selfLocating().MatchString(text)
	return children(filepath.Dir(script), func(child os.DirEntry) bool {
		name, module := child.Name(), moduleName().ReplaceAllString(child.Name(), "")
		switch {
		case name == "package.json": // it says whether .js files are modules
			return path.Ext(script) == ".js" && strings.Contains(filepath.ToSlash(script), "/.claude/")
		case !strings.Contains(text, module):
			return false
		}
		patterns := []string{`(?m)^\s*(from\s+\.?|import\s+([\w., ]+,\s*)?)MODULE\b`, `(from|import|require|require_relative)[\s(]*["'](\./)?MODULE(\.\w+)?["'/]`}
		if findsItself {
			patterns = append(patterns, `[/"']NAME([^\w.-]|$)`)
		}
		fill := strings.NewReplacer("MODULE", regexp.QuoteMeta(module), "NAME", regexp.QuoteMeta(name))
		used, _ := regexp.MatchString(fill.Replace(strings.Join(patterns, "|")), text) // a name that is not UTF-8 matches nothing
		return used
	})
}

func children(dir string, wanted func(os.DirEntry) bool) []string {
	var paths []string
	all, _ := os.ReadDir(dir) // a script can be readable in a folder that cannot be listed
	for _, child := range all {
		if name := filepath.Join(dir, child.Name()); !isState(name) && wanted(child) {
			paths = append(paths, name)
		}
	}
	return paths
}
