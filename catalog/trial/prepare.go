package trial

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/internal/lazy"
	"github.com/rba/rba/sdk/secret"
)

// Trials have no network, so a hook that needs packages gets them beforehand, from the command
// under "prepare" in its tests.yaml. That runs once, and every scratch project shares what it leaves.

const prepareLimit = 10 * time.Minute

var (
	// registryVariables say where packages come from. Caches go by them, so hooks get them too.
	registryVariables = []string{
		"UV_DEFAULT_INDEX", "UV_INDEX", "UV_INDEX_URL", "UV_EXTRA_INDEX_URL", "PIP_INDEX_URL", "PIP_EXTRA_INDEX_URL",
		"npm_config_registry", "NPM_CONFIG_REGISTRY",
	}
	proxyVariables = []string{"HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "http_proxy", "https_proxy", "all_proxy"}
	// routeVariables are the rest of what it takes to reach a registry from behind a firewall.
	routeVariables = []string{
		"NO_PROXY", "no_proxy", "SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS", "REQUESTS_CA_BUNDLE", "PIP_CERT",
	}
)

// prepare runs the entry's command, and those of the hooks that it includes.
func (b *builtEntry) prepare(ctx context.Context) error {
	hooks, _ := b.entry.Hooks() // it has been built
	for _, entry := range slices.Compact(append([]*catalog.Entry{b.entry}, hooks...)) {
		tests, _ := readTests(entry) // the entry's result has its faults
		if tests.Prepare == "" {
			continue
		}
		if !b.prepared {
			if err := writeFiles(b.filesDir(), b.copied...); err != nil {
				return err
			}
		}
		b.prepared = true
		if err := b.runPrepare(ctx, entry, tests.Prepare); err != nil {
			return fmt.Errorf(`%s: "prepare" failed: %w`, entry.Path(catalog.TestsFile), err)
		}
	}
	if b.prepared {
		return b.shareWhatIsNew()
	}
	return nil
}

// runPrepare runs a command beside an entry's scripts, with a scratch HOME and the real network.
func (b *builtEntry) runPrepare(ctx context.Context, entry *catalog.Entry, command string) error {
	dir, home := b.filesDir(), filepath.Join(b.dir, "home")
	if entry != b.entry {
		dir = filepath.Join(dir, "hooks", entry.Name)
	}
	for _, folder := range []string{dir, home, b.dataDir()} {
		if err := os.MkdirAll(folder, 0o755); err != nil {
			return err
		}
	}
	ctx, cancel := context.WithTimeout(ctx, prepareLimit)
	defer cancel()
	var output cappedBuffer
	cmd := exec.CommandContext(ctx, shell(), "-ec", command)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &output, &output
	cmd.Env = slices.Concat(toolEnvironment(home, b.cacheDir()),
		passedOn(slices.Concat(registryVariables, proxyVariables, routeVariables)),
		[]string{"CLAUDE_PLUGIN_ROOT=" + b.filesDir(), "CLAUDE_PLUGIN_DATA=" + b.dataDir()})
	if err := runToEnd(cmd); ctx.Err() != nil {
		return fmt.Errorf("it did not end within %s", prepareLimit)
	} else if err != nil {
		return fmt.Errorf("%w: %s", err, quote(secret.Mask(output.text.String())))
	}
	return nil
}

// shareWhatIsNew has projects link to what the command added to the entry, such as node_modules.
func (b *builtEntry) shareWhatIsNew() error {
	own := map[string]bool{".": true}
	for _, file := range b.copied {
		for name := file.Path; !own[name]; name = path.Dir(name) {
			own[name] = true
		}
	}
	b.shared = nil // the walk meets these again
	return fs.WalkDir(os.DirFS(b.filesDir()), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || own[name] {
			return err
		}
		if b.shared = append(b.shared, name); entry.IsDir() {
			return fs.SkipDir
		}
		return nil
	})
}

// offlineEnvironment has package managers use what was prepared, from registries with no password in their names.
func offlineEnvironment() []string {
	env := []string{"UV_OFFLINE=1", "npm_config_offline=true"}
	for _, variable := range passedOn(registryVariables) {
		name, value, _ := strings.Cut(variable, "=")
		env = append(env, name+"="+password().ReplaceAllString(value, "://"))
	}
	return env
}

var password = lazy.Regexp(`://[^/\s]*@`)

// fetchingRunner matches the programs that download a script's packages before they start it.
var fetchingRunner = lazy.Regexp(`\b(uv[\s"',\[]+(run|tool)|uvx|npx|bunx?|pipx|pnpx|deno|dlx)[\s"',\[]+[\w@$.-]`)

// packageSources are how a request for packages shows itself to the proxy.
var packageSources = []string{
	"pypi.org", "pythonhosted.org", "registry.npmjs.org", "registry.yarnpkg.com", "jsr.io", "deno.land", "user-agent: uv/",
}

func asksForPackages(request []byte) bool {
	request = bytes.ToLower(request)
	if bytes.Contains(request, []byte("user-agent: curl/")) { // a hook that looks a package up
		return false
	}
	return slices.ContainsFunc(packageSources, func(source string) bool { return bytes.Contains(request, []byte(source)) })
}

// setAsideFetching leaves out the observations in which a runner wanted packages, since they show
// nothing of the hook, and says in the result what was missed.
func (s *suite) setAsideFetching(r *Result, observed []observation) []observation {
	const reason = `what needs packages, since trials have no network. ` +
		`Fetch them with a command under "prepare" in tests.yaml, such as "uv sync --script hook.py" or "npm ci"`
	kept := slices.DeleteFunc(slices.Clone(observed), func(o observation) bool { return o.wantedPackages })
	if len(kept) < len(observed) && !slices.Contains(r.Untried, reason) {
		r.Untried = append(r.Untried, reason)
	}
	return kept
}
