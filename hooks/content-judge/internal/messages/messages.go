// Package messages makes one call to Anthropic's Messages API. The official SDK would double the
// size of the executable, and would find logins other than the key that turns the hook on.
package messages

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"strconv"
	"strings"
	"time"
)

const (
	defaultBaseURL = "https://api.anthropic.com"
	apiVersion     = "2026-10-21"
	maxRetries     = 2
	maxWait        = 8 * time.Second
	maxReplySize   = 1 << 20
)

// A Client sends its key and headers to BaseURL, or to Anthropic if that is empty, and nowhere else.
type Client struct {
	BaseURL, Key string
	// Headers go with each request. As in Claude Code, they may replace the key and the API's version.
	Headers http.Header
}

// minHidden spares a short header, such as "X-Route: eu", which is no credential and is in many words.
const minHidden = 8

// Hide returns text without the client's key and headers, which a gateway may echo in a complaint.
func (c Client) Hide(text string) string {
	const mask = "[masked]"
	for name := range c.Headers {
		for word := range strings.FieldsSeq(c.Headers.Get(name)) {
			if len(word) >= minHidden {
				text = strings.ReplaceAll(text, word, mask)
			}
		}
	}
	return strings.ReplaceAll(text, c.Key, mask)
}

// Create returns the model's reply. It tries again after a failure that may pass, while ctx lasts.
// The error wraps [ErrUnreadable] if the API answered with something other than a message.
func (c Client) Create(ctx context.Context, request Request) (*Reply, error) {
	body, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	for attempt := 0; ; attempt++ {
		reply, err := c.post(ctx, body)
		passing, ok := errors.AsType[*passingError](err)
		if !ok || attempt == maxRetries || passing.retryAfter > maxWait {
			return reply, err
		}
		select {
		case <-time.After(cmp.Or(passing.retryAfter, 500*time.Millisecond<<attempt)):
		case <-ctx.Done():
			return nil, err
		}
	}
}

// ErrUnreadable marks an answer that came but cannot be used.
var ErrUnreadable = errors.New("the answer cannot be read")

// A passingError is one that another attempt may not meet.
type passingError struct {
	error
	retryAfter time.Duration
}

func (c Client) post(ctx context.Context, body []byte) (*Reply, error) {
	url := strings.TrimSuffix(cmp.Or(c.BaseURL, defaultBaseURL), "/") + "/v1/messages"
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Anthropic-Version", apiVersion)
	request.Header.Set("X-Api-Key", c.Key)
	maps.Copy(request.Header, c.Headers)
	request.Header.Set("Content-Type", "application/json")
	// A redirect would carry the key to wherever it points.
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if ctx.Err() != nil && err != nil {
		return nil, errors.New("the API did not answer in time")
	} else if err != nil {
		return nil, &passingError{error: err}
	}
	defer response.Body.Close()
	data, err := io.ReadAll(io.LimitReader(response.Body, maxReplySize))
	if err != nil {
		return nil, fmt.Errorf("the API's answer broke off: %w", err)
	}
	if response.StatusCode != http.StatusOK {
		return nil, statusError(response, data)
	}
	var reply Reply
	if err := json.Unmarshal(data, &reply); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnreadable, err)
	}
	return &reply, nil
}

func statusError(response *http.Response, body []byte) error {
	var failure struct {
		Error struct{ Type, Message string }
	}
	err := fmt.Errorf("the API answered %d", response.StatusCode)
	if json.Unmarshal(body, &failure) == nil && failure.Error.Type != "" {
		err = fmt.Errorf("%w %s: %s", err, failure.Error.Type, failure.Error.Message)
	}
	if !worthRetrying(response) {
		return err
	}
	return &passingError{error: err, retryAfter: retryAfter(response.Header)}
}

func worthRetrying(response *http.Response) bool {
	if advice, err := strconv.ParseBool(response.Header.Get("X-Should-Retry")); err == nil {
		return advice
	}
	switch response.StatusCode {
	case http.StatusRequestTimeout, http.StatusConflict, http.StatusTooManyRequests:
		return true
	}
	return response.StatusCode >= http.StatusInternalServerError
}

// retryAfter is zero when the API names no time.
func retryAfter(header http.Header) time.Duration {
	precise, _ := time.ParseDuration(header.Get("Retry-After-Ms") + "ms")
	rough, _ := time.ParseDuration(header.Get("Retry-After") + "s")
	return cmp.Or(precise, rough)
}
