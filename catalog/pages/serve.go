package pages

import (
	"mime"
	"net"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
)

// Preview serves a site from memory. It loads the site afresh for each request, so that a reload
// in the browser shows the latest edit.
func Preview(load func() (*Site, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// Any web page can point a name of its own at the loopback address, and then read from it.
		host := (&url.URL{Host: r.Host}).Hostname()
		if host != "localhost" && !net.ParseIP(host).IsLoopback() {
			http.Error(w, "the preview answers only to localhost", http.StatusForbidden)
			return
		}
		name := strings.TrimPrefix(r.URL.Path, "/")
		if name == "" {
			name = HTMLIndex
		}
		site := Output{Pages: assets()}
		if path.Dir(name) != "assets" {
			loaded, err := load()
			if err != nil {
				http.Error(w, err.Error(), http.StatusInternalServerError)
				return
			}
			site = loaded.HTML()
		}
		i := slices.IndexFunc(site.Pages, func(p Page) bool { return p.Path == name })
		if i < 0 {
			http.NotFound(w, r)
			return
		}
		data, err := site.Pages[i].Render()
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		w.Header().Set("Content-Type", mime.TypeByExtension(path.Ext(name)))
		w.Header().Set("Cache-Control", "no-store")
		_, _ = w.Write(data) // the browser may have gone
	})
}
