package network

import (
	"cmp"
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"matrizoculta/web/address"
)

// HandOver returns where to send a browser that has opened a host's page by another of
// this computer's addresses. Its key is in a cookie of just one of them, so it is sent
// to each in turn, and from the one that has the key back to the private link. The key
// thus goes only to an address of this server, in a browser that had it.
func (n *Network) HandOver(r *http.Request, code, hostKey string) (next string, ok bool) {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	fromThisComputer := peer.Addr().IsLoopback() || peer.Addr().Unmap() == arrivedAt(r)
	if n.PublicURL != nil || !fromThisComputer || !strings.Contains(r.Header.Get("Accept"), "text/html") {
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
func (n *Network) ownHosts() (hosts []string) {
	loopback := netip.AddrFrom4([4]byte{127, 0, 0, 1})
	for _, a := range n.listening(append([]netip.Addr{loopback}, n.LocalAddresses()...)) {
		hosts = append(hosts, n.hostAt(a))
		if a == loopback {
			hosts = append(hosts, fmt.Sprint("localhost:", n.bound.Port()))
		}
	}
	return hosts
}
