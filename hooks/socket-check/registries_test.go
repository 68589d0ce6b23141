package socketcheck

import (
	"context"
	"flag"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/hooktest"
)

var managerFolders = flag.String("managers", "", "folders with real package managers, separated as in PATH")

// A routeCase is an entry of testdata/registries.yaml, which explains its fields.
type routeCase struct {
	Run, Goes, Unrun string
	Files, Env       map[string]string
}

const emptyProject = "[project]\nname = \"app\"\nversion = \"1\"\nrequires-python = \">=3.9\"\n"

// newRouteWorld makes an empty project of every kind, with a case's files over it.
func newRouteWorld(t *testing.T, c routeCase, corp string, saved func(string) string) (w *world, command string) {
	w = newWorld(t)
	fill := strings.NewReplacer("{corp}", corp, "{project}", emptyProject, "{home}", w.Home).Replace
	for name, text := range map[string]string{
		"package.json": "{}", "pyproject.toml": emptyProject, "go.mod": "module app\n",
		"Cargo.toml": "[package]\nname = \"app\"\n[lib]\npath = \"lib.rs\"\n", "Gemfile": "source 'https://rubygems.org'\n",
	} {
		w.Write(name, text)
	}
	for name, text := range c.Files {
		w.Write(strings.Replace(name, "~/", "../", 1), saved(fill(text)))
		if strings.Contains(name, "pip.") {
			delete(w.Env, "PIP_CONFIG_FILE")
		}
	}
	for name, value := range c.Env {
		w.Env[name] = fill(value)
	}
	return w, fill(c.Run)
}

// With -managers, the real ones are asked too whether the cases are right.
func TestNamesGoWhereTheirManagerWouldSendThem(t *testing.T) {
	const password = "s3same"
	for _, c := range readCases[routeCase](t, "registries.yaml") {
		t.Run(c.Run, func(t *testing.T) {
			t.Parallel()
			for _, saved := range []func(string) string{onUnix, onWindows} {
				w, command := newRouteWorld(t, c, "https://me:"+password+"@corp.example/x/", saved)
				v := w.Run(hooktest.Bash(command))
				wasSent := strings.Contains(strings.ToLower(w.sent()), "widget")
				if wasSent != (c.Goes == "public") || v.Decision != sdk.Asked || strings.Contains(v.Reason, password) {
					t.Errorf("%+v\nthe name was sent: %v; %v: %s", c, wasSent, v.Decision, v.Reason)
				}
			}
			if *managerFolders != "" && c.Unrun == "" {
				askRealManagers(t, c)
			}
		})
	}
}

var managerNames = []string{"npm", "npx", "pnpm", "yarn", "bun", "deno", "pip", "pipx", "uv", "uvx", "poetry", "pdm",
	"pipenv", "cargo", "go", "gem", "bundle"}

func askRealManagers(t *testing.T, c routeCase) {
	words := strings.Fields(c.Run)
	manager := words[slices.IndexFunc(words, func(word string) bool { return slices.Contains(managerNames, word) })]
	var anyPrivate, anyPublic bool
	var story strings.Builder
	for _, folder := range filepath.SplitList(*managerFolders) {
		if _, err := os.Stat(filepath.Join(folder, manager)); err == nil {
			private, public, output := runManager(t, c, folder)
			anyPrivate, anyPublic = anyPrivate || private, anyPublic || public
			story.WriteString("\n" + folder + ": " + output)
		}
	}
	if anyPrivate != (c.Goes == "private") || (!anyPrivate && !anyPublic) {
		t.Errorf("%+v\nthe real %s asked the private registry: %v, the public one: %v%s",
			c, manager, anyPrivate, anyPublic, &story)
	}
}

// runManager runs a case with one server on loopback as both the private registry and the proxy for
// everything else. It has no package and forwards nothing, so nothing is installed.
func runManager(t *testing.T, c routeCase, folder string) (private, public bool, output string) {
	var askedPrivate, askedPublic atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.Host, "127.0.0.1") && !strings.Contains(r.Host, ".invalid") {
			askedPublic.Store(true)
		} else {
			askedPrivate.Store(true)
		}
		out.WriteHeader(http.StatusNotFound)
	}))
	defer server.Close()
	w, command := newRouteWorld(t, c, server.URL+"/x/", onUnix)

	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "bash", "-c", command)
	cmd.Dir, cmd.WaitDelay = w.Root, time.Second
	cmd.Env = []string{
		"HOME=" + w.Home, "PATH=" + folder + ":" + *managerFolders + ":/usr/bin:/bin",
		"NO_PROXY=127.0.0.1", "no_proxy=127.0.0.1", "http_proxy=" + server.URL,
		"HTTPS_PROXY=" + server.URL, "https_proxy=" + server.URL, "YARN_HTTPS_PROXY=" + server.URL,
		"YARN_UNSAFE_HTTP_WHITELIST=127.0.0.1", "YARN_ENABLE_TELEMETRY=0", "YARN_HTTP_RETRY=0",
		"npm_config_fetch_retries=0", "pnpm_config_fetch_retries=0", "npm_config_update_notifier=false",
		"PIP_RETRIES=0", "PIP_DISABLE_PIP_VERSION_CHECK=1", "PIP_BREAK_SYSTEM_PACKAGES=1", "UV_HTTP_RETRIES=0",
		"VIRTUALENV_NO_SEED=1",
		"PDM_CHECK_UPDATE=0", "CARGO_NET_RETRY=0", "BUNDLE_RETRY=0", "DENO_NO_UPDATE_CHECK=1", "GOTOOLCHAIN=local",
	}
	for name := range c.Env {
		cmd.Env = append(cmd.Env, name+"="+w.Env[name])
	}
	printed, _ := cmd.CombinedOutput() // it cannot succeed
	return askedPrivate.Load(), askedPublic.Load(), string(printed[max(0, len(printed)-1000):])
}

func readCases[T any](t *testing.T, name string) (cases []T) {
	t.Helper()
	file, err := os.Open("../../testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	decoder := yaml.NewDecoder(file)
	decoder.KnownFields(true)
	if err := decoder.Decode(&cases); err != nil {
		t.Fatal(err)
	}
	return cases
}

func onUnix(text string) string    { return text }
func onWindows(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }
