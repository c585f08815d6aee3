package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/go-chi/httprate"

	"matrizoculta/web/present"
)

// network knows where the server listens, and can open it to the local network.
type network struct {
	publicURL *url.URL
	mayOpen   bool
	// localAddress returns the computer's address on the local network, if it has one.
	localAddress func() (netip.Addr, bool)

	mu     sync.Mutex
	bound  netip.AddrPort
	opened netip.Addr
	serve  func(net.Listener)
}

// reach returns how phones can get to the server that r came to: by the public
// URL, else as r did, else by the computer's address on the local network.
func (n *network) reach(r *http.Request) present.Reach {
	if n.publicURL != nil {
		return present.Reach{Site: n.publicURL.String()}
	}
	if !isLocalName(r.Host) {
		return present.Reach{Site: "http://" + r.Host}
	}
	local, ok := n.localAddress()
	if !ok {
		return present.Reach{Site: "http://" + r.Host, NoNetwork: true, Closed: n.bound.Addr().IsLoopback()}
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	return present.Reach{
		Site:   "http://" + netip.AddrPortFrom(local, n.bound.Port()).String(),
		Closed: n.bound.Addr().IsLoopback() && n.opened != local, MayOpen: n.mayOpen,
		Command: fmt.Sprintf("matriz-oculta --addr :%d", n.bound.Port()),
	}
}

// open starts listening on the local network too. The name in r must be this
// computer's own, which a site that points its name here cannot send.
func (n *network) open(r *http.Request) error {
	local, ok := n.localAddress()
	if !n.mayOpen || !ok || !isLocalName(r.Host) {
		return errCannotOpen
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.opened == local {
		return nil
	}
	listener, err := new(net.ListenConfig).Listen(context.WithoutCancel(r.Context()), "tcp", netip.AddrPortFrom(local, n.bound.Port()).String())
	if err != nil {
		return errors.Join(errCannotOpen, err)
	}
	n.opened = local
	n.serve(listener)
	return nil
}

func isLocalName(hostPort string) bool {
	host := (&url.URL{Host: hostPort}).Hostname()
	ip, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && (ip.IsLoopback() || ip.IsUnspecified())
}

// localAddress guesses which of the computer's addresses the classroom's Wi-Fi
// gave it. Tunnels are left out, and 172.16/12 comes last as containers use it.
func localAddress() (netip.Addr, bool) {
	interfaces, _ := net.Interfaces() // a failure leaves nothing to offer
	var candidates []netip.Addr
	for _, i := range interfaces {
		if i.Flags&net.FlagRunning == 0 || i.Flags&(net.FlagLoopback|net.FlagPointToPoint) != 0 {
			continue
		}
		addresses, _ := i.Addrs()
		for _, a := range addresses {
			if prefix, err := netip.ParsePrefix(a.String()); err == nil && prefix.Addr().Is4() && prefix.Addr().IsGlobalUnicast() {
				candidates = append(candidates, prefix.Addr())
			}
		}
	}
	if len(candidates) == 0 {
		return netip.Addr{}, false
	}
	unlikeliness := func(a netip.Addr) int {
		if netip.MustParsePrefix("172.16.0.0/12").Contains(a) {
			return 1
		}
		return 0
	}
	return slices.MinFunc(candidates, func(a, b netip.Addr) int { return cmp.Compare(unlikeliness(a), unlikeliness(b)) }), true
}

// client returns the visitor's address. With a public URL, a request from a
// private address is taken to come through the reverse proxy, which names the visitor last.
func (n *network) client(r *http.Request) string {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	addr := peer.Addr().Unmap()
	if forwarded := strings.Join(r.Header.Values("X-Forwarded-For"), ","); n.publicURL != nil && (addr.IsLoopback() || addr.IsPrivate()) {
		if named, err := netip.ParseAddr(strings.TrimSpace(forwarded[strings.LastIndex(forwarded, ",")+1:])); err == nil {
			addr = named
		}
	}
	return httprate.CanonicalizeIP(addr.String())
}

// secure reports whether r came over HTTPS, by way of the reverse proxy.
func (n *network) secure(r *http.Request) bool {
	return n.publicURL != nil && n.publicURL.Scheme == "https" && r.Host == n.publicURL.Host
}
