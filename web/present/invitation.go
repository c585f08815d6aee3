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
	// Site is the server's URL, with no path.
	Site string
	// Closed means that the server listens on loopback only. Then either a button
	// MayOpen it, or Command starts one that is open.
	Closed, MayOpen bool
	Command         string
	// NoNetwork means that the computer has no address that a phone could use.
	NoNetwork bool
}

func (p Presenter) invitation(code string, reach Reach) view.Invitation {
	i := view.Invitation{Code: code, Address: strings.TrimPrefix(reach.Site, "http://") + address.RoomsPath}
	switch {
	case reach.NoNetwork:
		i.Warning = p.T("host.no-network")
	case reach.Closed && reach.MayOpen:
		open := address.InRoom(code, address.RoomNetwork)
		i.Warning, i.Open = p.T("host.closed"), &open
	case reach.Closed:
		i.Warning, i.Command = p.T("host.closed")+" "+p.T("host.restart"), reach.Command
	}

	// Only an address too long for any QR code fails, and it is written beside the picture.
	var picture qrPath
	link := reach.Site + address.InRoom(code, address.RoomHome).Path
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
