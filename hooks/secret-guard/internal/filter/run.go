package filter

import "github.com/rba/rba/sdk"

// The executable is started with a SessionStart event that has one of these as its source.
const (
	// commandSource is filter.sh's, and lasts as long as the command.
	commandSource = "filter"
	// jobsSource takes over for the jobs that a command leaves running.
	jobsSource = "filter-jobs"
)

// IsStarted reports whether the event does not come from an agent, but starts the filter.
func IsStarted(e *sdk.Event) bool {
	return e.Name == sdk.SessionStart && (e.Source == commandSource || e.Source == jobsSource)
}
