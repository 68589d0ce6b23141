// Package pages holds the templates and assets of the catalog's pages.
package pages

import "embed"

// Files has the site's templates in html/, the files that it serves as they are in assets/, and
// the templates of the Markdown pages in markdown/.
//
//go:embed assets html markdown
var Files embed.FS
