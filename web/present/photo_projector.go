package present

import (
	"matrizoculta/internal/photo"
	"matrizoculta/internal/photofile"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

// projector shows the pictures beside one idea: the singular values, the loupe if it has been placed, or the scores.
func (s photoScene) projector() view.Page {
	v := s.contents()
	page := view.Projector{Caption: v.Caption, Pictures: &v.Pictures, Spectrum: v.Spectrum}
	step := func(id, text string, by int) view.Link {
		return s.key(id, text, "", s.toStrategy(after(s.Offered.IDs(), s.state.Strategy, by)))
	}
	back, forward := step("previous", "projector.previous", -1), step("next", "projector.next", 1)
	switch {
	case v.Rank != nil:
		// By a quarter at a time: the first layers matter most, and there are hundreds.
		rank := s.state.Rank
		back = s.key("previous", "rank.lower", "", s.toRank(rank-max(rank/5, 1)))
		forward = s.key("next", "rank.higher", "", s.toRank(rank+max(rank/4, 1)))
	case v.Scores == nil:
		back, forward = unless(true, back), unless(true, forward)
	case s.state.Cell != nil:
		page.Loupe = v.Loupe
	default:
		page.Scores = v.Scores
		page.Scores.Ranking.Offline = true
	}
	if v.Spectrum != nil {
		v.Spectrum.Text = ""
	}
	page.Controls = s.photoKeys(v.Damage)
	return s.finish(page, back, forward, s.state.Place, s.state.Address())
}

func (s photoScene) toRank(rank int) address.Address {
	return s.to(func(next *address.Photo) { next.Rank = min(max(rank, 1), s.Truth.FullRank()) })
}

func (s photoScene) photoKeys(damage *view.DamageControls) (keys []view.Link) {
	if damage != nil {
		damage.Shuffle.Keys = "E"
		nextKind := s.toKind(after(photo.Kinds(), s.state.Damage.Kind, 1))
		keys = append(keys, damage.Shuffle, s.key("next-damage", "photo.next-damage", "D", nextKind))
		keys = append(keys, damage.Strokes...)
		if damage.Draw != nil {
			damage.Draw.Another.Keys = "S"
			keys = append(keys, damage.Draw.Another)
		}
	}
	panel := after(address.PhotoPanels(), s.state.Panel, 1)
	toPanel := s.to(func(next *address.Photo) { next.Panel, next.Cell = panel, nil })
	id := after(photofile.SampleIDs(), s.state.ID, 1)
	sample, _ := photofile.Sample(id)
	return append(keys,
		s.key("next-panel", "photo.tab-"+string(panel), "P", toPanel),
		s.key("matrix", "photo.next", "M", s.state.With(id, sample).Address()),
		s.leaveKey(s.to(func(next *address.Photo) { next.Projector = false })),
	)
}
