package present

import (
	"slices"
	"strconv"
	"strings"

	"matrizoculta/internal/classroom"
	"matrizoculta/internal/i18n"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

// Manage returns the host's page that is not for projecting.
func (p Presenter) Manage(s classroom.HostSnapshot, reach Reach, hostKey string) view.Page {
	panel := address.InRoom(s.Code, address.RoomPanel)
	m := view.Manage{
		Title:       p.With("manage.title", i18n.Args{"Code": s.Code}),
		PrivateLink: reach.Site + panel.With(address.KeyParam, hostKey).String(),
		Back:        view.Link{Text: p.T("manage.back"), Href: panel.String()},
		Files: []view.Link{
			{Text: p.T("manage.standings"), Href: address.InRoom(s.Code, address.RoomStandings).String()},
			{Text: p.T("manage.csv"), Href: address.InRoom(s.Code, address.RoomResults).String()},
		},
		Delete: address.InRoom(s.Code, address.RoomDelete),
	}
	if reach.Obstacle != "" {
		m.LinkNote = p.T("manage.local-link")
	}
	minutes := int(classroom.ReleasedFor.Minutes())
	for _, student := range s.Students {
		id := strconv.FormatInt(student.ID, 10)
		seat := view.Seat{
			Name:    student.Name,
			Release: address.InRoom(s.Code, address.RoomRelease).With(address.SeatParam, id),
			Remove:  address.InRoom(s.Code, address.RoomRemove).With(address.SeatParam, id),
		}
		if student.Released {
			args := i18n.Args{"Name": student.Name, "Minutes": minutes}
			m.Released = append(m.Released, p.With("manage.released", args))
		}
		m.Seats = append(m.Seats, seat)
	}
	slices.SortFunc(m.Seats, func(a, b view.Seat) int {
		return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name))
	})
	return p.plainFrame(m.Page(), m.Title, address.InRoom(s.Code, address.RoomManage))
}
