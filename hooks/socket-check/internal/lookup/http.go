package lookup

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"sync"
)

const (
	maxReply    = 64 << 20 // npm's list of versions for a busy package is tens of megabytes
	maxInFlight = 20
)

// These errors finish the sentence "Socket ...". They name no URL, which could hold a password.
var (
	errTimeout     = errors.New("did not answer in time")
	errUnreachable = errors.New("could not be reached")
	errGarbled     = errors.New("sent a reply that was cut off or unreadable")
)

type statusError int

func (s statusError) Error() string {
	return fmt.Sprintf("answered %d %s", int(s), http.StatusText(int(s)))
}

func hasStatus(err error, codes ...int) bool {
	status, ok := errors.AsType[statusError](err)
	return ok && slices.Contains(codes, int(status))
}

func isNotFound(err error) bool { return hasStatus(err, http.StatusNotFound, http.StatusGone) }

// A request is a GET, or a POST of its body as JSON.
type request struct {
	url           string
	body          any
	accept, token string
}

// fetch returns a reply that is one JSON value.
func fetch[T any](ctx context.Context, r request) (value T, err error) {
	values, err := fetchLines[T](ctx, r)
	if err != nil {
		return value, err
	}
	return values[0], nil
}

// fetchLines returns a reply's JSON values: at least one, or an error. Those that arrived
// whole are returned even with an error.
func fetchLines[T any](ctx context.Context, r request) ([]T, error) {
	response, err := r.send(ctx)
	if err == nil && isWorthRetry(response) {
		response.Body.Close()
		response, err = r.send(ctx)
	}
	if err != nil {
		return nil, blame(ctx, errUnreachable)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, statusError(response.StatusCode)
	}
	var values []T
	for decoder := json.NewDecoder(io.LimitReader(response.Body, maxReply)); ; {
		var value T
		if err := decoder.Decode(&value); errors.Is(err, io.EOF) && len(values) > 0 {
			return values, nil
		} else if err != nil {
			return values, blame(ctx, errGarbled)
		}
		values = append(values, value)
	}
}

func (r request) send(ctx context.Context) (*http.Response, error) {
	method, body := http.MethodGet, new(bytes.Buffer)
	if r.body != nil {
		method = http.MethodPost
		if err := json.NewEncoder(body).Encode(r.body); err != nil {
			return nil, err
		}
	}
	req, err := http.NewRequestWithContext(ctx, method, r.url, body)
	if err != nil {
		return nil, err
	}
	req.Header.Set("User-Agent", "rba-socket-check")
	if r.body != nil {
		req.Header.Set("Content-Type", "application/json")
	}
	if r.accept != "" {
		req.Header.Set("Accept", r.accept)
	}
	if r.token != "" {
		req.Header.Set("Authorization", "Bearer "+r.token)
	}
	return http.DefaultClient.Do(req)
}

// isWorthRetry holds for a passing fault of the server. There is no time to wait out a Retry-After.
func isWorthRetry(response *http.Response) bool {
	passing := response.StatusCode >= http.StatusInternalServerError || response.StatusCode == http.StatusRequestTimeout
	return passing && response.Header.Get("Retry-After") == ""
}

func blame(ctx context.Context, otherwise error) error {
	if ctx.Err() != nil {
		return errTimeout
	}
	return otherwise
}

// inParallel returns f of each item, in the items' order.
func inParallel[T, R any](items []T, f func(T) R) []R {
	results := make([]R, len(items))
	slots := make(chan struct{}, maxInFlight)
	var group sync.WaitGroup
	for i, item := range items {
		slots <- struct{}{}
		group.Go(func() {
			results[i] = f(item)
			<-slots
		})
	}
	group.Wait()
	return results
}
