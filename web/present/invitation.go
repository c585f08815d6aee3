package present

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/yeqown/go-qrcode/v2"

	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

// Reach is how phones get to the server.
type Reach struct {
	// Site is a URL, with no path, at which the server answers. With an Obstacle, only this computer can use it.
	Site     string
	Obstacle Obstacle
	// OnceOpen is the site of a Closed server once it is opened, by a button if MayOpen.
	OnceOpen string
	MayOpen  bool
	// Port is for the command that mends the obstacle.
	Port string
}

// Obstacle is what keeps phones from the server. It names a message.
type Obstacle string

// The obstacles.
const (
	// Closed means that the server listens on this computer only.
	Closed Obstacle = "closed"
	// NoNetwork means that the computer has no address that a phone could use.
	NoNetwork Obstacle = "no-network"
	// Forwarded means that the host reaches the server through a port of
	// another computer, whose address it cannot know.
	Forwarded Obstacle = "forwarded"
)

func (p Presenter) warning(code string, reach Reach) *view.Warning {
	if reach.Obstacle == "" {
		return nil
	}
	w := &view.Warning{Text: p.T("host." + string(reach.Obstacle))}
	switch {
	case reach.Obstacle == Forwarded:
		w.Command = "--public-url http://" + p.T("host.your-address") + ":" + reach.Port
	case reach.Obstacle == Closed && reach.MayOpen:
		open := address.InRoom(code, address.RoomNetwork)
		w.Open = &open
	case reach.Obstacle == Closed:
		w.Text += " " + p.T("host.restart")
		w.Command = "matriz-oculta --addr :" + reach.Port
	}
	return w
}

// invitation has only the code if no address for phones is known.
func (p Presenter) invitation(code string, reach Reach) view.Invitation {
	site := reach.Site
	if reach.Obstacle != "" {
		site = reach.OnceOpen
	}
	if site == "" {
		return view.Invitation{Heading: p.T("host.code"), Code: code}
	}
	i := view.Invitation{
		Heading: p.T("host.invite"), Code: code, Address: strings.TrimPrefix(site, "http://") + address.RoomsPath,
	}

	// Only an address too long for any QR code fails, and it is written beside the picture.
	var picture qrPath
	link := site + address.InRoom(code, address.RoomHome).Path
	if qr, err := qrcode.NewWith(link, qrcode.WithErrorCorrectionLevel(qrcode.ErrorCorrectionMedium)); err == nil {
		_ = qr.Save(&picture)
	}
	i.QR, i.QRSize = picture.String(), strconv.Itoa(picture.side)
	return i
}

// qrPath draws a QR code as an SVG path, with the margin that readers need.
type qrPath struct {
	strings.Builder
	side int
}

func (q *qrPath) Write(modules qrcode.Matrix) error {
	const margin = 4
	q.side = modules.Width() + 2*margin
	for y, row := range modules.Bitmap() {
		for x, dark := range row {
			if dark {
				fmt.Fprintf(&q.Builder, "M%d %dh1v1h-1z", x+margin, y+margin)
			}
		}
	}
	return nil
}

func (q *qrPath) Close() error { return nil }
