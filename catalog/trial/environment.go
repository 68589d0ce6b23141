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

// cleanEnvironment has nothing of the user's but the way to their programs.
func (s *scratch) cleanEnvironment() []string {
	var env []string
	for _, name := range inherited {
		if value, set := os.LookupEnv(name); set {
			env = append(env, name+"="+value)
		}
	}
	home, _ := os.UserHomeDir() // with none, there are no such folders
	for name, usual := range toolchainHomes {
		if value := os.Getenv(name); value != "" {
			env = append(env, name+"="+value)
		} else if _, err := os.Stat(filepath.Join(home, usual)); err == nil {
			env = append(env, name+"="+filepath.Join(home, usual))
		}
	}
	set := func(value string, names ...string) {
		for _, name := range names {
			env = append(env, name+"="+value)
		}
	}
	set(s.Home, "HOME", "USERPROFILE")
	set(filepath.Join(s.dir, "tmp"), "TMPDIR", "TMP", "TEMP")
	set(s.proxy.url(), "HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "http_proxy", "https_proxy", "all_proxy")
	set("1", "CLAUDECODE", "GIT_CONFIG_NOSYSTEM")
	set(`--require "`+filepath.ToSlash(s.dir)+`/proxy.cjs"`, "NODE_OPTIONS")
	set("0", "npm_config_fetch_retries")
	set(s.dir, "GIT_CEILING_DIRECTORIES")
	set("rba", "GIT_AUTHOR_NAME", "GIT_COMMITTER_NAME")
	set("rba@example.com", "GIT_AUTHOR_EMAIL", "GIT_COMMITTER_EMAIL")
	// What interpreters and package managers cache for themselves is not the hook's doing.
	set("1", "PYTHONDONTWRITEBYTECODE")
	set(filepath.Join(s.dir, "cache"), "npm_config_cache", "UV_CACHE_DIR", "PIP_CACHE_DIR", "DENO_DIR", "BUN_INSTALL_CACHE_DIR", "GOCACHE", "MISE_CACHE_DIR", "MISE_STATE_DIR")
	set(filepath.Join(s.dir, "go-telemetry"), "TEST_TELEMETRY_DIR")
	return env
}
