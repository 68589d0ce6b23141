package build

import (
	"slices"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/templates"
)

// addRecorder gives an entry whose scripts can refuse what it takes to log that.
func (f *Folder) addRecorder() error {
	if f.ID.Refusers = refusers(f.Handlers); len(f.ID.Refusers) == 0 {
		return nil
	}
	return f.add(catalog.File{Path: catalog.RecorderFile, Data: templates.Recorder})
}

// refusers tells the launcher where a script's answer can stop something, and so is worth recording.
func refusers(handlers []claude.Registration) []string {
	var all []string
	for _, r := range handlers {
		launch, launched := catalog.ParseLaunch(r.Handler)
		event, _ := claude.LookupEvent(r.Event)
		canRefuse := event.CanBlock() || event.Exit2 == claude.Feedback
		if !launched || launch.Compiled() || !canRefuse || r.Handler.InBackground() {
			continue
		}
		refuser := launch.Hook + ":" + string(r.Event)
		if r.IsGuard() && event.FailureEffect() == claude.Blocks {
			refuser += ":guard"
		}
		if !slices.Contains(all, refuser) {
			all = append(all, refuser)
		}
	}
	return all
}
