package trial

import (
	"net"
	"net/http"
	"sync/atomic"
)

// A proxy stands on loopback in place of the network, for the programs that honour HTTPS_PROXY.
type proxy struct {
	listener    net.Listener
	server      http.Server
	connections atomic.Int64
}

// newProxy returns one that turns each request away at once or, if it is silent, never answers. Neither forwards anything.
func newProxy(silent bool) (*proxy, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	p := &proxy{listener: listener}
	closed := make(chan struct{})
	p.server.Handler = http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		p.connections.Add(1)
		if silent {
			<-closed
		}
		http.Error(w, "rba test has no network", http.StatusForbidden) // which clients do not retry
	})
	go func() {
		_ = p.server.Serve(listener) // until close
		close(closed)
	}()
	return p, nil
}

func (p *proxy) url() string { return "http://" + p.listener.Addr().String() }

func (p *proxy) close() { p.server.Close() }
