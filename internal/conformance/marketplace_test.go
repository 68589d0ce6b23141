package conformance

import (
	"fmt"
	"slices"
	"testing"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/claudetest"
)

func TestTheSameMarketplaceNamesAreRefused(t *testing.T) {
	t.Parallel()
	client := claudetest.New(t)
	for _, name := range slices.Concat(claude.AnthropicsMarketplaces, claude.InternalMarketplaces, []string{
		"Healthcare", "healthcare-hooks", "team", "claude-hooks", "official", "official-claude", "my-claude_official",
		"claude-plugins-of-ours", "our-claude-plugins", "anthropic.marketplace", "équipe", "a..b", "a/b",
	}) {
		dir := claudetest.Dir(t, "market")
		claudetest.WriteFiles(t, dir, map[string]string{
			".claude-plugin/marketplace.json": fmt.Sprintf(`{"name": %q, "owner": {"name": "Team"}, "plugins": []}`, name),
		})
		output := client.Command(dir, "plugin", "marketplace", "add", dir)
		if err := claude.CheckMarketplaceName(name); (output.ExitCode != 0) != (err != nil) {
			t.Errorf("%s: the model says %v, and the client: %s", name, err, output)
		}
	}
}
