// Package textfile reads text files the same however an editor saved them, and makes text fit to quote.
package textfile

import (
	"fmt"
	"os"
	"strings"
)

const maxSize = 64 << 20

// Read returns a UTF-8 file's text, without a byte order mark and with every line ending in \n.
// Stray bytes of another encoding become U+FFFD. A file over 64 MB is refused.
func Read(path string) (string, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", fmt.Errorf("%s is not a file", path)
	case info.Size() > maxSize:
		return "", fmt.Errorf("%s is over the limit of %d MB", path, maxSize>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	text := strings.TrimPrefix(string(data), "\ufeff")
	if strings.Count(text, "\x00") > len(text)/10 { // a stray one does no harm
		return "", fmt.Errorf("%s is UTF-16 or not text at all; save it as UTF-8", path)
	}
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	return strings.ToValidUTF8(text, "\ufffd"), nil
}
