package catalog

import "strings"

// readMarketplaceWaivers returns the reasons, by rule, that marketplace.json gives for all its plugins.
func readMarketplaceWaivers(c *Catalog) map[string]string {
	doc := (&Entry{Catalog: c, Dir: "."}).parse(MarketplaceFile)
	if doc == nil {
		return nil
	}
	waivers := map[string]string{}
	for _, waiver := range doc.Root.Get("metadata").Get(WaiversKey).Members() {
		if reason := strings.TrimSpace(waiver.Str()); reason != "" {
			waivers[waiver.Key.Text] = reason
		}
	}
	return waivers
}
