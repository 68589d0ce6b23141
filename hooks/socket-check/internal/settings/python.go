package settings

var (
	pythonManagers = []string{"pip", "pipx", "uv", "poetry", "pdm", "pipenv", "rye", "hatch"}
	// These run pip or uv, or may be set to, and so take their settings too.
	pipUsers = []string{"pip", "pipx", "pipenv", "hatch"}
	uvUsers  = []string{"uv", "pipx", "hatch"}
	pdm      = []string{"pdm"}
	pipenv   = []string{"pipenv"}
	rye      = []string{"rye"}
)

// pythonSources are in order of precedence. The options in a requirements file count as flags.
var pythonSources = []source{
	{readers: pythonManagers, format: uvIndexes, flags: []string{
		"--extra-index-url", "--index", "-f", "--find-links", "--pypi-mirror",
	}},
	{readers: pythonManagers, format: pipArguments, flags: []string{"--pip-args", "--extra-pip-args"}},
	{readers: pythonManagers, format: prereleases, flags: []string{
		"--pre", "--prerelease", "--allow-prereleases", "--all-releases",
	}},
	{
		readers: pythonManagers, overrides: []string{"pip", "uv", "poetry"}, format: uvIndex,
		flags: []string{"-i", "--index-url", "--pypi-url", "--default-index", "--source"},
	},

	{readers: uvUsers, format: uvIndex, variables: []string{"UV_DEFAULT_INDEX", "UV_INDEX_URL"}},
	{readers: uvUsers, format: uvIndexes, variables: []string{"UV_INDEX", "UV_EXTRA_INDEX_URL", "UV_FIND_LINKS"}},
	{readers: uvUsers, format: prereleases, variables: []string{"UV_PRERELEASE"}},
	{readers: uvUsers, format: uvProject, ofProject: true, files: []string{"pyproject.toml"}},
	{readers: uvUsers, format: uvTOML, ofProject: true, files: []string{"uv.toml"}},
	{readers: uvUsers, format: uvTOML, files: []string{
		"--config-file", "$UV_CONFIG_FILE", "$XDG_CONFIG_HOME/uv/uv.toml", "$APPDATA/uv/uv.toml",
		"$XDG_CONFIG_DIRS/uv/uv.toml", "/etc/uv/uv.toml", "$PROGRAMDATA/uv/uv.toml",
	}},

	{readers: []string{"poetry"}, format: poetryProject, ofProject: true, files: []string{"pyproject.toml"}},
	{readers: []string{"poetry"}, format: poetryProject, files: []string{ // the project of poetry self add
		"$POETRY_CONFIG_DIR/pyproject.toml", "$XDG_CONFIG_HOME/pypoetry/pyproject.toml",
		"~/Library/Application Support/pypoetry/pyproject.toml", "$APPDATA/pypoetry/pyproject.toml",
	}},
	{readers: []string{"poetry"}, format: registry, variables: []string{"POETRY_PYPI_MIRROR_URL"}}, // a plugin's

	{readers: pdm, format: registry, variables: []string{"PDM_PYPI_URL"}},
	{readers: pdm, format: pdmProject, ofProject: true, files: []string{"pyproject.toml"}},
	{readers: pdm, format: pdmConfig, ofProject: true, files: []string{"pdm.toml", ".pdm.toml"}},
	{readers: pdm, format: pdmConfig, files: []string{
		"--config", "-c", "$PDM_CONFIG_FILE", "$XDG_CONFIG_HOME/pdm/config.toml", "$XDG_CONFIG_DIRS/pdm/config.toml",
		"~/Library/Application Support/pdm/config.toml", "~/Library/Preferences/pdm/config.toml",
		"/Library/Application Support/pdm/config.toml", "/opt/homebrew/share/pdm/config.toml",
		"$LOCALAPPDATA/pdm/pdm/config.toml", "$PROGRAMDATA/pdm/pdm/config.toml",
	}},
	{readers: pdm, format: pdmProject, files: []string{ // the project of pdm add --global
		"$XDG_CONFIG_HOME/pdm/global-project/pyproject.toml", "$LOCALAPPDATA/pdm/pdm/global-project/pyproject.toml",
		"~/Library/Application Support/pdm/global-project/pyproject.toml",
	}},

	{readers: pipenv, format: extraRegistries, variables: []string{"PIPENV_PYPI_MIRROR"}},
	{readers: pipenv, format: pipfile, ofProject: true, files: []string{"$PIPENV_PIPFILE", "Pipfile"}},

	{readers: rye, format: ryeTOML, ofProject: true, files: []string{"pyproject.toml"}},
	{readers: rye, format: ryeTOML, files: []string{"$RYE_HOME/config.toml"}},

	{readers: []string{"hatch"}, format: hatchTOML, ofProject: true, files: []string{"pyproject.toml", "hatch.toml"}},

	{
		readers: pipUsers, overrides: []string{"pip"}, format: registry,
		variables: []string{"PIP_INDEX_URL", "PIP_PYPI_URL"},
	},
	{readers: pipUsers, format: extraRegistries, variables: []string{"PIP_EXTRA_INDEX_URL", "PIP_FIND_LINKS"}},
	{readers: pipUsers, format: prereleases, variables: []string{"PIP_PRE", "PIP_ALL_RELEASES"}},
	{readers: pipUsers, format: pipConf, unlessNull: "PIP_CONFIG_FILE", ofProject: true, files: []string{
		".venv/pip.conf", ".venv/pip.ini", "venv/pip.conf", "venv/pip.ini",
	}},
	{readers: pipUsers, format: pipConf, unlessNull: "PIP_CONFIG_FILE", files: []string{
		"$PIP_CONFIG_FILE",
		// the environment's
		"$VIRTUAL_ENV/pip.conf", "$VIRTUAL_ENV/pip.ini", "$CONDA_PREFIX/pip.conf", "$CONDA_PREFIX/pip.ini",
		"<>/../pip.conf", "<>/../pip.ini", "<>/pip.ini", "<pip>/../pip.conf", "<pip>/../pip.ini",
		"<python3>/../pip.conf", "<python>/../pip.conf", "<python>/pip.ini", "--python/pip.conf",
		"--python/../../pip.conf", "$PYENV_ROOT/versions/*/pip.conf",
		// the user's
		"$XDG_CONFIG_HOME/pip/pip.conf", "~/.config/pip/pip.conf", "~/.pip/pip.conf",
		"~/Library/Application Support/pip/pip.conf", "$XDG_DATA_HOME/pip/pip.conf",
		"$APPDATA/pip/pip.ini", "~/pip/pip.ini",
		// the system's
		"$XDG_CONFIG_DIRS/pip/pip.conf", "/etc/pip.conf", "/Library/Application Support/pip/pip.conf",
		"/opt/homebrew/share/pip/pip.conf", "$XDG_DATA_DIRS/pip/pip.conf", "$PROGRAMDATA/pip/pip.ini",
	}},
}
