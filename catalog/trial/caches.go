package trial

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/internal/lazy"
)

// Linters, formatters and compilers keep caches, which change on every run and hold nobody's work.

// cacheName matches .cache, .ruff_cache, .eslintcache, __pycache__, macOS's Caches and the like.
var cacheName = lazy.Regexp(`(?i)^[._].*cache_*$|^caches?$|\.tsbuildinfo$`)

// otherCaches are those whose names do not say so.
var otherCaches = []string{".bun", ".gradle", ".m2", ".npm", ".pnpm-store", ".turbo"}

// cacheTag marks a folder as a cache (https://bford.info/cachedir/).
const cacheTag = "CACHEDIR.TAG"

// cacheAround returns the name of the outermost cache that a scratch file is or lies in, or "".
func (s *scratch) cacheAround(file string) string {
	cache := ""
	for dir := file; len(dir) > len(s.dir); dir = filepath.Dir(dir) {
		name := filepath.Base(dir)
		_, err := os.Stat(filepath.Join(dir, cacheTag))
		if err == nil || cacheName().MatchString(name) || slices.Contains(otherCaches, name) {
			cache = name
		}
		if slices.Contains(s.roots, filepath.Dir(dir)) {
			break
		}
	}
	return cache
}

// withoutCaches leaves out the files in caches. One that the code names stays, as the hook's own doing.
func (s *scratch) withoutCaches(files []string, code string) []string {
	return slices.DeleteFunc(files, func(file string) bool {
		cache := s.cacheAround(file)
		return cache != "" && !strings.Contains(code, cache)
	})
}
