package layout

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/internal/lazy"
)

// What lies in a plugin's repository for its authors' sake. Names are in lower case.
var (
	testFolders = []string{"test", "tests", "__tests__", "e2e", "eval", "evals", "testdata", "benchmarks"}
	docFolders  = []string{"doc", "docs", "documentation", "examples", "website", "site"}
	// aboutTheRepository are files at its top, without their extensions.
	aboutTheRepository = []string{
		"readme", "changelog", "changes", "history", "release-notes", "contributing", "contributors", "code_of_conduct",
		"security", "support", "codeowners", "claude", "agents", "gemini", "makefile", "justfile", "jenkinsfile",
		"dockerfile", "codecov", "renovate", "azure-pipelines",
	}
)

// What is used without being named: by the client, by an interpreter, or by the law.
var (
	loadedByClient = []string{
		".claude-plugin/plugin.json", "hooks/hooks.json", "rba-meta.json", ".mcp.json", ".lsp.json", "settings.json",
		"bin", "workflows", "themes", "monitors",
	}
	loadedByInterpreters = []string{
		"package.json", "node_modules", "tsconfig.json", "jsconfig.json", "deno.json", "deno.jsonc", "deno.lock",
		"package-lock.json", "npm-shrinkwrap.json", "bun.lock", "bun.lockb", "pnpm-lock.yaml", "yarn.lock",
		"pyproject.toml", "uv.lock", "requirements.txt", ".python-version", "__init__.py", "__main__.py",
		"Gemfile", "Gemfile.lock", "composer.json", "vendor", "go.mod", "go.sum", "Cargo.toml", "Cargo.lock",
	}
	legalNotice = lazy.Regexp(`(?i)^(licen[cs]e|copying|notice|third.party.notices)[^/]*$`)
)

var scriptTypes = []string{
	".sh", ".bash", ".zsh", ".py", ".js", ".cjs", ".mjs", ".ts", ".cts", ".mts", ".tsx", ".jsx", ".rb", ".pl", ".pm",
	".php", ".lua", ".ps1", ".psm1", ".cmd", ".bat", ".go", ".rs",
}

var testFile = lazy.Regexp(`^(test_.*\.py|conftest\.py|.*[._](test|spec)\.(py|go|rb|sh|[cm]?[jt]sx?)|.*\.bats)$`)

// IsScript reports whether a file is code.
func IsScript(name string, data []byte) bool {
	return slices.Contains(scriptTypes, path.Ext(name)) || bytes.HasPrefix(data, []byte("#!"))
}

// IsText reports whether a file can be read and changed as text.
func IsText(data []byte) bool { return bytes.IndexByte(data, 0) < 0 }

func isProse(name string) bool {
	return slices.Contains([]string{".md", ".mdx", ".txt", ".rst", ".html"}, path.Ext(name))
}

// holdsMaterial matches a folder whose tests are likely to be a template's, for the user's project.
var holdsMaterial = lazy.Regexp(`template|asset|reference|resource|example|sample|scaffold|fixture|starter|skeleton`)

// isTest reports whether a file or folder, named from the top of a plugin or a skill, is among its tests.
func isTest(name string) bool {
	for part := range strings.SplitSeq(strings.ToLower(name), "/") {
		if slices.Contains(testFolders, part) || testFile().MatchString(part) {
			return true
		}
		if part == "node_modules" || holdsMaterial().MatchString(part) {
			return false
		}
	}
	return false
}

// isTestOfSkill is stricter, since a skill's other folders are for the model to browse.
func isTestOfSkill(name string) bool { return isTest(topOf(strings.TrimPrefix(name, "scripts/"))) }

func isDocs(name string) bool { return slices.Contains(docFolders, strings.ToLower(topOf(name))) }

// isAboutTheRepository holds for its README and the like, and for the hidden settings of CI and other tools.
func isAboutTheRepository(name string) bool {
	top := strings.ToLower(topOf(name))
	isFile := !strings.Contains(name, "/") && top != "agents"
	stem, _, _ := strings.Cut(top, ".")
	return stem == "" || (isFile && !IsScript(top, nil) && slices.Contains(aboutTheRepository, stem))
}

// IsDevelopment reports whether a path of a plugin is one that, as a rule, only its authors use.
func IsDevelopment(name string) bool {
	return isTest(name) || isDocs(name) || isAboutTheRepository(name)
}
