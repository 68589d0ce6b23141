package layout

import (
	"path"
	"slices"

	"github.com/rba/rba/internal/lazy"
)

// A ModuleType is the "type" of a package.json, which tells Node how to read the scripts below it.
type ModuleType string

// The types of module. With neither, Node reads a script as CommonJS, and recent versions try the other next.
const (
	CommonJS ModuleType = "commonjs"
	ESModule ModuleType = "module"
)

// TakesModuleType reports whether Node reads a file as the nearest package.json says.
func TakesModuleType(name string) bool {
	return slices.Contains([]string{".js", ".ts", ".jsx", ".tsx"}, path.Ext(name))
}

var (
	nodeShebang = lazy.Regexp(`^#!.*\b(node|tsx|ts-node)\b`)
	notCode     = lazy.Regexp("(?s)/\\*.*?\\*/|(?m:^\\s*//[^\\n]*)|`(?:[^`\\\\]|\\\\.)*`")
	esSyntax    = lazy.Regexp(`(?m)(^|;)\s*(import\s*[{*"']|import\s+[\w$]+\s*(,|from\b)` +
		`|export\s*[{*]|export\s+(default|const|let|function|async|class)\b)|\bimport\.meta\b`)
	commonUse = lazy.Regexp(`(?m)(^|[^.\w])require\(|\bmodule\.exports\b|^\s*exports\.\w+\s*=|\b__dirname\b`)
)

// RunsInNode reports whether a file is a script whose meaning depends on the nearest package.json.
func RunsInNode(name string, data []byte) bool {
	return TakesModuleType(name) || (path.Ext(name) == "" && nodeShebang().Match(data))
}

// WrittenAs returns the type of module that a script can only be read as, or "" if either would do.
func WrittenAs(script []byte) ModuleType {
	switch code := notCode().ReplaceAll(script, nil); {
	case esSyntax().Match(code):
		return ESModule
	case commonUse().Match(code):
		return CommonJS
	}
	return ""
}
