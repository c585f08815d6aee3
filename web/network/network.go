// Package network knows where the server listens, how phones can reach it, and where a request comes from.
package network

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	"matrizoculta/web/present"
)

// ErrCannotOpen refuses to open the server to the local network.
var ErrCannotOpen = errors.New("cannot open the server to the network")

// Network is the server's place on its networks.
type Network struct {
	// PublicURL, if set, is the scheme and host by which visitors reach the server.
	PublicURL *url.URL
	// MayOpen lets a room's host open a loopback server to the local network.
	MayOpen bool
	// LocalAddresses returns the computer's addresses on its networks, the likeliest first.
	LocalAddresses func() []netip.Addr

	mu     sync.Mutex
	bound  netip.AddrPort
	opened []netip.Addr
	serve  func(net.Listener)
}

// Bind tells the network, before any request, where the server listens and how to have it serve another listener.
func (n *Network) Bind(addr net.Addr, serve func(net.Listener)) {
	n.bound, _ = netip.ParseAddrPort(addr.String())
	n.serve = serve
}

// listening returns those of some addresses at which the server answers.
func (n *Network) listening(addresses []netip.Addr) []netip.Addr {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(addresses), func(a netip.Addr) bool {
		return !n.bound.Addr().IsUnspecified() && n.bound.Addr() != a && !slices.Contains(n.opened, a)
	})
}

func (n *Network) hostAt(a netip.Addr) string { return netip.AddrPortFrom(a, n.bound.Port()).String() }

// Reach returns how phones can get to the server that r came to: by the public
// URL, else as r did, else by the computer's address on the local network.
func (n *Network) Reach(r *http.Request) present.Reach {
	if n.PublicURL != nil {
		return present.Reach{Site: n.PublicURL.String()}
	}
	asAsked := "http://" + r.Host
	if !isLocalName(r.Host) {
		return present.Reach{Site: asAsked}
	}
	local := n.LocalAddresses()
	listening := n.listening(local)
	switch {
	case !arrivedAt(r).IsLoopback(): // the browser's computer is not this one, as in a container
		port := cmp.Or((&url.URL{Host: r.Host}).Port(), "80")
		return present.Reach{Site: asAsked, Obstacle: present.Forwarded, Port: port}
	case len(local) == 0:
		return present.Reach{Site: asAsked, Obstacle: present.NoNetwork}
	case len(listening) > 0:
		return present.Reach{Site: "http://" + n.hostAt(listening[0])}
	}
	return present.Reach{
		Site: asAsked, Obstacle: present.Closed, OnceOpen: "http://" + n.hostAt(local[0]),
		MayOpen: n.MayOpen, Port: strconv.Itoa(int(n.bound.Port())),
	}
}

// arrivedAt returns the server's own end of r's connection.
func arrivedAt(r *http.Request) netip.Addr {
	local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return local.AddrPort().Addr().Unmap()
}

// Open starts listening on the local networks too. The name in r must be this
// computer's own, which a site that points its name here cannot send.
func (n *Network) Open(r *http.Request) error {
	if !n.MayOpen || !isLocalName(r.Host) {
		return ErrCannotOpen
	}
	local := n.LocalAddresses()
	failures := []error{ErrCannotOpen}
	for _, a := range local {
		failures = append(failures, n.listenAt(context.WithoutCancel(r.Context()), a))
	}
	if len(n.listening(local)) == 0 {
		return errors.Join(failures...)
	}
	return nil
}

func (n *Network) listenAt(ctx context.Context, a netip.Addr) error {
	n.mu.Lock()
	defer n.mu.Unlock()
	if slices.Contains(n.opened, a) {
		return nil
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", n.hostAt(a))
	if err != nil {
		return err
	}
	n.opened = append(n.opened, a)
	n.serve(listener)
	return nil
}

func isLocalName(hostPort string) bool {
	host := (&url.URL{Host: hostPort}).Hostname()
	ip, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && (ip.IsLoopback() || ip.IsUnspecified())
}

// LocalAddresses returns the addresses that the classroom's Wi-Fi may have given the
// computer. Tunnels are left out, and 172.16/12 comes last as containers use it.
func LocalAddresses() []netip.Addr {
	interfaces, _ := net.Interfaces() // a failure leaves nothing to offer
	var candidates []netip.Addr
	for _, i := range interfaces {
		if i.Flags&net.FlagRunning == 0 || i.Flags&(net.FlagLoopback|net.FlagPointToPoint) != 0 {
			continue
		}
		addresses, _ := i.Addrs()
		for _, a := range addresses {
			prefix, err := netip.ParsePrefix(a.String())
			if err == nil && prefix.Addr().Is4() && prefix.Addr().IsGlobalUnicast() {
				candidates = append(candidates, prefix.Addr())
			}
		}
	}
	unlikeliness := func(a netip.Addr) int {
		if netip.MustParsePrefix("172.16.0.0/12").Contains(a) {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(candidates, func(a, b netip.Addr) int { return unlikeliness(a) - unlikeliness(b) })
	return candidates
}
