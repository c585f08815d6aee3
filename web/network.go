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
	"strconv"
	"strings"
	"sync"

	"matrizoculta/web/address"

	"github.com/go-chi/httprate"

	"matrizoculta/web/present"
)

// network knows where the server listens, and can open it to the local network.
type network struct {
	publicURL *url.URL
	mayOpen   bool
	// localAddresses returns the computer's addresses on its networks, the likeliest first.
	localAddresses func() []netip.Addr

	mu     sync.Mutex
	bound  netip.AddrPort
	opened []netip.Addr
	serve  func(net.Listener)
}

// listening returns those of some addresses at which the server answers.
func (n *network) listening(addresses []netip.Addr) []netip.Addr {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(addresses), func(a netip.Addr) bool {
		return !n.bound.Addr().IsUnspecified() && n.bound.Addr() != a && !slices.Contains(n.opened, a)
	})
}

func (n *network) hostAt(a netip.Addr) string { return netip.AddrPortFrom(a, n.bound.Port()).String() }

// reach returns how phones can get to the server that r came to: by the public
// URL, else as r did, else by the computer's address on the local network.
func (n *network) reach(r *http.Request) present.Reach {
	if n.publicURL != nil {
		return present.Reach{Site: n.publicURL.String()}
	}
	asAsked := "http://" + r.Host
	if !isLocalName(r.Host) {
		return present.Reach{Site: asAsked}
	}
	local := n.localAddresses()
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
		MayOpen: n.mayOpen, Port: strconv.Itoa(int(n.bound.Port())),
	}
}

// arrivedAt returns the server's own end of r's connection.
func arrivedAt(r *http.Request) netip.Addr {
	local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return local.AddrPort().Addr().Unmap()
}

// open starts listening on the local networks too. The name in r must be this
// computer's own, which a site that points its name here cannot send.
func (n *network) open(r *http.Request) error {
	if !n.mayOpen || !isLocalName(r.Host) {
		return errCannotOpen
	}
	local := n.localAddresses()
	failures := []error{errCannotOpen}
	for _, a := range local {
		failures = append(failures, n.listenAt(context.WithoutCancel(r.Context()), a))
	}
	if len(n.listening(local)) == 0 {
		return errors.Join(failures...)
	}
	return nil
}

func (n *network) listenAt(ctx context.Context, a netip.Addr) error {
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

// handOver returns where to send a browser that has opened a host's page by another of
// this computer's addresses. Its key is in a cookie of just one of them, so it is sent
// to each in turn, and from the one that has the key back to the private link. The key
// thus goes only to an address of this server, in a browser that had it.
func (n *network) handOver(r *http.Request, code, hostKey string) (next string, ok bool) {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	fromThisComputer := peer.Addr().IsLoopback() || peer.Addr().Unmap() == arrivedAt(r)
	if n.publicURL != nil || !fromThisComputer || !strings.Contains(r.Header.Get("Accept"), "text/html") {
		return "", false
	}
	own := n.ownHosts()
	wanted := cmp.Or(r.URL.Query().Get(address.HandOverParam), r.Host)
	if !slices.Contains(own, wanted) || !slices.Contains(own, r.Host) {
		return "", false
	}
	panel := address.InRoom(code, address.RoomPanel)
	if hostKey != "" {
		return "http://" + wanted + panel.With(address.KeyParam, hostKey).String(), wanted != r.Host
	}
	others := slices.DeleteFunc(own, func(host string) bool { return host == wanted })
	untried := others[slices.Index(others, r.Host)+1:]
	if len(untried) == 0 {
		return "", false
	}
	return "http://" + untried[0] + panel.With(address.HandOverParam, wanted).String(), true
}

// ownHosts returns the names, with the port, by which a browser on this computer reaches the server.
func (n *network) ownHosts() (hosts []string) {
	loopback := netip.AddrFrom4([4]byte{127, 0, 0, 1})
	for _, a := range n.listening(append([]netip.Addr{loopback}, n.localAddresses()...)) {
		hosts = append(hosts, n.hostAt(a))
		if a == loopback {
			hosts = append(hosts, fmt.Sprint("localhost:", n.bound.Port()))
		}
	}
	return hosts
}

func isLocalName(hostPort string) bool {
	host := (&url.URL{Host: hostPort}).Hostname()
	ip, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && (ip.IsLoopback() || ip.IsUnspecified())
}

// localAddresses returns the addresses that the classroom's Wi-Fi may have given the
// computer. Tunnels are left out, and 172.16/12 comes last as containers use it.
func localAddresses() []netip.Addr {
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
	unlikeliness := func(a netip.Addr) int {
		if netip.MustParsePrefix("172.16.0.0/12").Contains(a) {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(candidates, func(a, b netip.Addr) int { return unlikeliness(a) - unlikeliness(b) })
	return candidates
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
