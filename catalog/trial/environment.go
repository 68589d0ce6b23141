package trial

import (
	"os"
	"path/filepath"
)

// inherited are the variables that programs need in order to start at all. None holds a key.
var inherited = []string{
	"PATH", "LANG", "USER", "LOGNAME", "SHELL", "SystemRoot", "ComSpec", "PATHEXT",
	"GOROOT", "JAVA_HOME", "PYENV_ROOT", "PYENV_VERSION", "RBENV_ROOT", "NVM_DIR", "VOLTA_HOME",
}

// toolchainHomes are where version managers look for interpreters, by default below the real HOME.
var toolchainHomes = map[string]string{
	"ASDF_DATA_DIR": ".asdf", "MISE_DATA_DIR": ".local/share/mise", "MISE_CONFIG_DIR": ".config/mise",
	"RUSTUP_HOME": ".rustup", "UV_PYTHON_INSTALL_DIR": ".local/share/uv/python",
}

// cacheVariables say where interpreters and package managers keep what is their own, and not the hook's doing.
var cacheVariables = []string{
	"npm_config_cache", "UV_CACHE_DIR", "PIP_CACHE_DIR", "PYTHONUSERBASE", "DENO_DIR", "BUN_INSTALL_CACHE_DIR", "GOCACHE",
	"MISE_CACHE_DIR", "MISE_STATE_DIR", "UV_PYTHON_INSTALL_DIR",
}

// goTelemetryDir is a folder of the cache, with a file that turns Go's telemetry off.
const goTelemetryDir = "go-telemetry"

// passedOn returns those of the user's variables that are set.
func passedOn(names []string) []string {
	var env []string
	for _, name := range names {
		if value, set := os.LookupEnv(name); set {
			env = append(env, name+"="+value)
		}
	}
	return env
}

// toolEnvironment has nothing of the user's but the way to their programs. Of two values, the later counts.
func toolEnvironment(home, cache string) []string {
	env := append(passedOn(inherited), "HOME="+home, "USERPROFILE="+home, "PYTHONDONTWRITEBYTECODE=1",
		"GIT_CONFIG_NOSYSTEM=1", "TEST_TELEMETRY_DIR="+filepath.Join(cache, goTelemetryDir))
	for _, name := range cacheVariables {
		env = append(env, name+"="+filepath.Join(cache, name))
	}
	realHome, _ := os.UserHomeDir() // with none, there are no such folders
	for name, usual := range toolchainHomes {
		if value := os.Getenv(name); value != "" {
			env = append(env, name+"="+value)
		} else if _, err := os.Stat(filepath.Join(realHome, usual)); err == nil {
			env = append(env, name+"="+filepath.Join(realHome, usual))
		}
	}
	return env
}

// cleanEnvironment is that of a hook under test, whose network is the proxy.
func (s *scratch) cleanEnvironment() []string {
	env := toolEnvironment(s.Home, s.cache)
	set := func(value string, names ...string) {
		for _, name := range names {
			env = append(env, name+"="+value)
		}
	}
	set(filepath.Join(s.dir, "tmp"), "TMPDIR", "TMP", "TEMP")
	set(s.proxy.url(), proxyVariables...)
	set("1", "CLAUDECODE")
	set(`--require "`+filepath.ToSlash(s.dir)+`/proxy.cjs"`, "NODE_OPTIONS")
	set("0", "npm_config_fetch_retries", "UV_HTTP_RETRIES")
	set(s.dir, "GIT_CEILING_DIRECTORIES")
	set("rba", "GIT_AUTHOR_NAME", "GIT_COMMITTER_NAME")
	set("rba@example.com", "GIT_AUTHOR_EMAIL", "GIT_COMMITTER_EMAIL")
	return env
}
