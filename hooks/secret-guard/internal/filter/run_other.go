//go:build !unix

package filter

import (
	"errors"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/secret"
)

// Run is never asked for here, since [Install] does nothing.
func Run(*sdk.Event, func() []secret.Value) error { return errors.ErrUnsupported }
