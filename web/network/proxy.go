package network

import (
	"net/http"
	"net/netip"
	"strings"

	"github.com/go-chi/httprate"
)

// Client returns the visitor's address. With a public URL, a request from a
// private address is taken to come through the reverse proxy, which names the visitor last.
func (n *Network) Client(r *http.Request) string {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	addr := peer.Addr().Unmap()
	if n.PublicURL != nil && (addr.IsLoopback() || addr.IsPrivate()) {
		forwarded := strings.Join(r.Header.Values("X-Forwarded-For"), ",")
		last := forwarded[strings.LastIndex(forwarded, ",")+1:]
		if named, err := netip.ParseAddr(strings.TrimSpace(last)); err == nil {
			addr = named
		}
	}
	return httprate.CanonicalizeIP(addr.String())
}

// OverHTTPS reports whether r came over HTTPS, by way of the reverse proxy.
func (n *Network) OverHTTPS(r *http.Request) bool {
	return n.PublicURL != nil && n.PublicURL.Scheme == "https" && r.Host == n.PublicURL.Host
}
