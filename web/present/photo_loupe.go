package present

import (
	"fmt"
	"strconv"

	"matrizoculta/internal/i18n"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
	"matrizoculta/internal/photo"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

const loupeSide = 8

// loupe shows the entries of a recovered photo, which is empty while there is none, around the selected pixel.
func (s photoScene) loupe(recovered photo.Photo) *view.Loupe {
	corner := s.Truth.Window(s.loupePixel(), loupeSide)
	span := i18n.Args{
		"Top": corner.Row + 1, "Bottom": corner.Row + loupeSide,
		"Left": corner.Col + 1, "Right": corner.Col + loupeSide,
	}
	channel := min(s.state.Channel, len(s.Truth.Channels)) - 1
	l := &view.Loupe{
		Title: s.T("loupe.title"), Position: s.With("loupe.position", span), Text: s.T("loupe.text"),
		Placed: s.state.Cell != nil, Side: loupeSide, Channels: s.channelLinks(),
	}
	truth := matrix.Zeros(loupeSide, loupeSide)
	var holes []matrix.Cell
	for inPiece := range truth.All() {
		at := matrix.Cell{Row: corner.Row + inPiece.Row, Col: corner.Col + inPiece.Col}
		truth.Set(inPiece, float64(s.Truth.At(channel, at)))
		entry := loupeEntry(s.Truth, channel, at)
		if s.Hidden[at.Row*s.Truth.Cols+at.Col] {
			holes = append(holes, inPiece)
			entry = loupeEntry(recovered, channel, at)
			entry.IsEstimate = true
		}
		l.Entries = append(l.Entries, entry)
	}
	l.InLab = onward("in-lab", s.T("loupe.open"), s.inLab(truth, holes))
	if len(holes) == loupeSide*loupeSide {
		l.InLab = view.Link{ID: "in-lab", Text: s.T("loupe.all-hidden")}
	}
	return l
}

func (s photoScene) channelLinks() (links []view.Link) {
	if s.Truth.IsGrey() {
		return nil
	}
	for k, name := range []string{"red", "green", "blue"} {
		to := s.to(func(next *address.Photo) { next.Channel = k + 1 })
		link := choice("channel-"+name, s.T("loupe."+name), to, address.ChannelParam)
		links = append(links, current(s.state.Channel == k+1, link))
	}
	return links
}

// loupePixel is the selected one, but a finger that paints takes the loupe along.
func (s photoScene) loupePixel() matrix.Cell {
	strokes := s.state.Damage.Strokes
	if s.state.Damage.Kind != photo.Painted || len(strokes) == 0 {
		return s.state.Pixel()
	}
	last := strokes[len(strokes)-1]
	end := last[len(last)-1]
	// The stroke's edge has both known pixels and holes.
	edge := int(photo.BrushWidth / 2 * float64(max(s.Truth.Rows, s.Truth.Cols)))
	return matrix.Cell{Row: end.Y*s.Truth.Rows/photo.Canvas - edge, Col: end.X * s.Truth.Cols / photo.Canvas}
}

// loupeEntry returns a channel's number at a pixel, on the pixel's colour.
func loupeEntry(p photo.Photo, channel int, at matrix.Cell) view.LoupeEntry {
	if p.Channels == nil {
		return view.LoupeEntry{Text: "?", Colour: "#000"}
	}
	red, green, blue := p.Colour(at)
	return view.LoupeEntry{
		Text:    strconv.Itoa(int(p.At(channel, at))),
		Colour:  fmt.Sprintf("#%02x%02x%02x", red, green, blue),
		IsLight: photo.Luma(red, green, blue) > 115,
	}
}

// inLab returns the address of a piece in the lab, with the working of its middle hole.
func (s photoScene) inLab(truth matrix.Matrix, holes []matrix.Cell) address.Address {
	selection := address.DefaultSelection()
	selection.Specimen, selection.Place = lab.URLSpecimen(truth, holes), s.state.Place
	state := address.NewLab(selection, s.Offered).WithStrategy(s.state.Strategy)
	if len(holes) > 0 {
		state.Cell = &holes[len(holes)/2]
	}
	return state.Address()
}
