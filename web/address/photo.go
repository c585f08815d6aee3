package address

import (
	"slices"
	"strconv"
	"strings"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
	"matrizoculta/internal/photo"
	"matrizoculta/internal/photofile"
)

// The path and the parameters of the page of photos. It shares the rest with the lab.
const (
	PhotoPath = "/foto"

	// PhotoParam is the id of a picture that comes with the program, or that of a visitor's dataset.
	PhotoParam   = "foto"
	GreyParam    = "cinza"
	DamageParam  = "dano"
	StrokesParam = "tracos"
	ShuffleParam = "embaralhar"
	ChannelParam = "canal"
	// DraftParam asks for a recovered picture as it stands, and tells one draft's URL from another's.
	DraftParam = "esboco"
	// DownloadParam sends a picture as a file to save.
	DownloadParam = "baixar"
)

// The panels that only a photo has. It also has [Rank].
const (
	Loupe   Panel = "lupa"
	Patches Panel = "retalhos"
)

// PhotoPanels returns the panels in the page's order.
func PhotoPanels() []Panel { return []Panel{Loupe, Rank, Patches} }

// Image is one of the pictures that a state of the page has, by the name of its file.
type Image string

// The images.
const (
	Thumbnail   Image = "miniatura"
	Original    Image = "original"
	Damaged     Image = "danificada"
	Recovered   Image = "recuperada"
	Layers      Image = "camadas"
	LastLayer   Image = "camada"
	Group       Image = "retalhos"
	GroupMatrix Image = "grupo"
)

// MaxPoints is the most points that a URL's strokes may have. Every link on the page repeats them.
const MaxPoints = 500

const defaultLayers = 10

// Photo is the state of the page of photos.
type Photo struct {
	ID string
	// Source is the picture with that id, and Name its file's name if it is a visitor's.
	Source photo.Photo
	Name   string

	Grey     bool
	Damage   photo.Damage
	Shuffled bool
	Strategy string
	Panel    Panel
	// Cell is the pixel under the loupe, and Channel the matrix whose numbers that shows, from 1.
	Cell    *matrix.Cell
	Channel int
	// Rank is how many layers are on show.
	Rank      int
	Projector bool
	Place     Place

	offered estimate.List
}

// NewPhoto returns the state in which a picture is first seen.
func NewPhoto(id string, source photo.Photo, offered estimate.List) Photo {
	return Photo{
		ID: id, Source: source, Strategy: DefaultCompleter(offered).ID, Panel: Loupe, Channel: 1, offered: offered,
		Damage: photo.Damage{Kind: photo.Pixels, Share: photo.Pixels.UsualShare()},
		Rank:   min(defaultLayers, source.FullRank()),
	}
}

// PhotoID returns the id of the picture that a query is about.
func PhotoID(q Query) string {
	if id, ok := q[PhotoParam]; ok {
		return id
	}
	return photofile.SampleIDs()[0]
}

// InPhoto returns the address of a picture's page.
func InPhoto(id string) Address { return Address{Path: PhotoPath}.With(PhotoParam, id) }

// Parse reads the state of the picture's page.
func (s Photo) Parse(q Query) (Photo, error) {
	err := read(q, s.table())
	if _, hasShare := q[ShareParam]; !hasShare {
		s.Damage.Share = s.Damage.Kind.UsualShare()
	}
	return s, err
}

// With returns the state with another picture.
func (s Photo) With(id string, source photo.Photo) Photo {
	s.ID, s.Source, s.Name = id, source, ""
	s.Cell, s.Damage.Strokes, s.Rank = nil, nil, min(s.Rank, source.FullRank())
	return s
}

// IsSample reports whether the picture comes with the program.
func (s Photo) IsSample() bool { return slices.Contains(photofile.SampleIDs(), s.ID) }

// Truth returns the picture as it is shown.
func (s Photo) Truth() photo.Photo {
	if s.Grey {
		return s.Source.Grey()
	}
	return s.Source
}

// Case returns what the strategies are to recover.
func (s Photo) Case() photo.Case {
	return photo.Case{Truth: s.Truth(), Hidden: s.Damage.Mask(s.Source.Rows, s.Source.Cols), Shuffled: s.Shuffled}
}

// Pixel returns the one under the loupe, which starts in the middle.
func (s Photo) Pixel() matrix.Cell {
	if s.Cell != nil {
		return *s.Cell
	}
	return matrix.Cell{Row: s.Source.Rows / 2, Col: s.Source.Cols / 2}
}

// Address returns the URL of the state.
func (s Photo) Address() Address {
	if s.Projector {
		return s.Place.project(write(PhotoPath, s.table()))
	}
	return write(PhotoPath, s.table())
}

// Image returns the URL of one of the state's pictures. It has only the parameters that the picture depends on.
func (s Photo) Image(which Image) Address {
	if s.Damage.Kind != photo.Painted { // the page keeps them, for when the brush is taken up again
		s.Damage.Strokes = nil
	}
	table := s.pictureParams()
	switch which {
	case Thumbnail:
		table = table[:1]
	case Damaged:
		table = append(table, s.damageParams()...)
	case Recovered:
		table = slices.Concat(table, s.damageParams(), []param{s.strategyParam()})
	case Layers, LastLayer:
		table = append(table, s.rankParam())
	case Group, GroupMatrix:
		table = append(table, s.cellParam())
	}
	return write(PhotoPath+"/"+string(which)+".png", table)
}

func (s *Photo) table() []param {
	return slices.Concat(s.pictureParams(), s.damageParams(), []param{
		s.strategyParam(),
		choice(PanelParam, &s.Panel, PhotoPanels()...).when(s.Panel != Loupe),
		s.cellParam(),
		whole(ChannelParam, &s.Channel, 1, 3).when(s.Channel != 1),
		s.rankParam().when(s.Panel == Rank),
		flag(ProjectorParam, &s.Projector),
	}, s.Place.params())
}

// pictureParams only writes the id: a picture is looked up before its page's state is read.
func (s *Photo) pictureParams() []param {
	id := single(PhotoParam, func(string) error { return nil }, func() string { return s.ID })
	return []param{id, flag(GreyParam, &s.Grey)}
}

func (s *Photo) damageParams() []param {
	var shares []int
	for share := photo.MinShare; share <= photo.MaxShare; share += photo.ShareStep {
		shares = append(shares, share)
	}
	d := &s.Damage
	return []param{
		choice(DamageParam, &d.Kind, photo.Kinds()...),
		numberChoice(ShareParam, &d.Share, shares...),
		whole(DrawParam, &d.Draw, 0, lab.MaxDraw).when(d.Draw != 0),
		single(StrokesParam, func(text string) (err error) {
			d.Strokes, err = parseStrokes(text)
			return err
		}, func() string { return formatStrokes(d.Strokes) }),
		flag(ShuffleParam, &s.Shuffled),
	}
}

func (s *Photo) strategyParam() param { return choice(StrategyParam, &s.Strategy, s.offered.IDs()...) }

func (s *Photo) rankParam() param { return whole(RankParam, &s.Rank, 1, s.Source.FullRank()) }

func (s *Photo) cellParam() param {
	return single(CellParam, func(text string) error {
		c, err := parseCellOf(CellParam, text, s.Source.Rows, s.Source.Cols)
		s.Cell = &c
		return err
	}, func() string { return CellName(*s.Cell) }).when(s.Cell != nil)
}

// parseStrokes reads strokes split by "_", each the x and y of its points split by "-": "10-20-30-40_5-5".
func parseStrokes(text string) (strokes []photo.Stroke, err error) {
	args := i18n.Args{"Canvas": photo.Canvas, "Points": MaxPoints}
	bad := &Error{Name: StrokesParam, Value: text, Want: "want.strokes", Args: args}
	points := 0
	for part := range strings.SplitSeq(text, "_") {
		strokes = append(strokes, nil)
		for pair := range slices.Chunk(strings.Split(part, "-"), 2) {
			point, ok := parsePoint(pair)
			if !ok || points == MaxPoints {
				bad.Nearest = formatStrokes(strokes) // what was painted until then stays
				return nil, bad
			}
			strokes[len(strokes)-1] = append(strokes[len(strokes)-1], point)
			points++
		}
	}
	return strokes, nil
}

func parsePoint(pair []string) (p photo.Point, ok bool) {
	x, errX := strconv.Atoi(pair[0])
	y, errY := strconv.Atoi(pair[len(pair)-1])
	return photo.Point{X: x, Y: y}, len(pair) == 2 && errX == nil && errY == nil && max(x, y) <= photo.Canvas
}

func formatStrokes(strokes []photo.Stroke) string {
	var parts []string
	for _, stroke := range strokes {
		var numbers []string
		for _, p := range stroke {
			numbers = append(numbers, strconv.Itoa(p.X), strconv.Itoa(p.Y))
		}
		if numbers != nil {
			parts = append(parts, strings.Join(numbers, "-"))
		}
	}
	return strings.Join(parts, "_")
}
