package secretguard

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rba/rba/sdk/effect"
	"github.com/rba/rba/sdk/secret"
)

// recent is how old the list of the project's files of secrets may be when a prompt or a search needs it.
const recent = time.Minute

// masker knows the secrets of the project and the environment, besides those that their form gives away.
func (g *guard) masker() *secret.Masker {
	if g.known == nil {
		g.known = secret.NewMasker(g.values())
	}
	return g.known
}

func (g *guard) values() []secret.Value {
	values := g.SecretFiles().Values(g.projectFiles())
	for _, name := range variableNames() {
		values = append(values, secret.ValuesOfVariable(name, g.Getenv(name))...)
	}
	return slices.DeleteFunc(values, func(v secret.Value) bool { return g.allowsName(v.Name) })
}

// projectFiles returns the project's own files of secrets.
func (g *guard) projectFiles() []string {
	files := g.SecretFiles().Files()
	for _, glob := range g.Files { // one that is a plain name needs no survey
		if file := g.plainPath(glob); file != "" && !slices.Contains(files, file) {
			files = append(files, file)
		}
	}
	return slices.DeleteFunc(files, g.allows)
}

// realProjectFiles is like projectFiles after a recent survey, with the paths spelled as effects have them.
func (g *guard) realProjectFiles() []string {
	g.survey(recent)
	files := g.projectFiles()
	for i, file := range files {
		files[i] = effect.Of(g.Event).Resolve(filepath.Dir(file)) + "/" + filepath.Base(file)
	}
	return files
}

func (g *guard) survey(maxAge time.Duration) {
	g.SecretFiles().Survey(maxAge, func(file string) bool { return g.matches(file, g.Files) })
}

// variableNames lists the hook's environment, which the commands of the session inherit too.
func variableNames() (names []string) {
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		names = append(names, name)
	}
	return names
}

func (g *guard) allowsName(name string) bool { return slices.Contains(g.AllowNames, settingOf(name)) }

// settingOf returns DB_PASSWORD for the value that is named "DB_PASSWORD in .env".
func settingOf(name string) string {
	setting, _, _ := strings.Cut(name, " in ")
	return setting
}

// exceptionFor allows the settings whose values were found. It is nil if some secret has none.
func exceptionFor(found []secret.Match) any {
	var names []string
	for _, match := range found {
		if match.Name == "" {
			return nil
		}
		if name := settingOf(match.Name); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return options{AllowNames: names}
}
