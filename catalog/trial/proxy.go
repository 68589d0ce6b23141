package trial

import (
	_ "embed"
	"io"
	"net"
	"sync/atomic"
)

// nodeShim sends Node's connections to the proxy, which Node would not use of itself.
//
//go:embed proxy.cjs
var nodeShim []byte

// A proxy stands on loopback in place of the network, for the programs that honour HTTPS_PROXY. It forwards nothing.
type proxy struct {
	listener               net.Listener
	used, askedForPackages atomic.Bool
}

// newProxy returns one that turns each request away at once or, if it is silent, never answers.
func newProxy(silent bool) (*proxy, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	p := &proxy{listener: listener}
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			p.used.Store(true)
			go p.answer(conn, silent)
		}
	}()
	return p, nil
}

// answer ends when the caller hangs up or is killed, so no error here matters.
func (p *proxy) answer(conn net.Conn, silent bool) {
	defer conn.Close()
	request := make([]byte, 4096)
	length, err := conn.Read(request)
	if asksForPackages(request[:length]) { // TLS, too, starts with the host's name in the clear
		p.askedForPackages.Store(true)
	}
	if err == nil && !silent {
		_, _ = io.WriteString(conn, "HTTP/1.1 403 rba test has no network\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
	}
	_, _ = io.Copy(io.Discard, conn)
}

func (p *proxy) url() string { return "http://" + p.listener.Addr().String() }

func (p *proxy) close() { p.listener.Close() }
