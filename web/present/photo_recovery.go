package present

import (
	"errors"
	"slices"
	"strconv"

	"matrizoculta/internal/i18n"
	"matrizoculta/internal/jobs"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
	"matrizoculta/internal/photo"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

// askForRecovery adds the job of recovering a state's photo with one of the strategies on offer.
func (p Presenter) askForRecovery(batch *jobs.Batch, state address.Photo, c photo.Case, id string) jobs.Recovery {
	strategy, _ := p.Offered.Find(id)
	return batch.AddRecovery(state.Image(address.Damaged).String(), c, strategy)
}

// askForRecoveries puts the chosen strategy first. With nothing hidden, it asks for none.
func (s photoScene) askForRecoveries(batch *jobs.Batch) map[string]jobs.Recovery {
	if s.Hidden.Count() == 0 {
		return nil
	}
	all := map[string]jobs.Recovery{}
	for _, id := range slices.Concat([]string{s.state.Strategy}, s.Offered.IDs()) {
		if _, ok := all[id]; !ok {
			all[id] = s.askForRecovery(batch, s.state, s.Case, id)
		}
	}
	return all
}

func (s photoScene) recovered(id string) jobs.Recovered {
	if s.recoveries == nil {
		return jobs.Recovered{Photo: s.Truth, Score: matrix.Undefined()}
	}
	return s.recoveries[id].Get()
}

// recovery shows the damage, and what the chosen strategy makes of it.
func (s photoScene) recovery() view.Photo {
	recovered := s.recovered(s.state.Strategy)
	strategy, _ := s.Offered.Find(s.state.Strategy)
	image := s.state.Image(address.Recovered).With(address.VersionParam, strategy.Version)
	v := view.Photo{Damage: s.damageControls(), Scores: s.scores(), Loupe: s.loupe(recovered.Photo)}

	damaged := s.picture(s.T("photo.damaged"), address.Damaged)
	original := s.picture(s.T("photo.original"), address.Original)
	result := s.picture(s.With("photo.recovered", i18n.Args{"Name": s.strategyName(strategy.ID)}), address.Recovered)
	result.Busy = errors.Is(recovered.Err, jobs.ErrPending)
	switch {
	case s.recoveries == nil:
		result.Href = original.Href
	case recovered.Err == nil:
		result.Href = image.String()
	case result.Busy && recovered.Draft > 0:
		result.Href = image.With(address.DraftParam, strconv.FormatInt(recovered.Draft, 10)).String()
	default:
		unshuffled := s.state
		unshuffled.Shuffled = false
		result.Href = unshuffled.Image(address.Damaged).String()
	}
	v.Download = s.download(image)
	*v.Download = unless(recovered.Err != nil, *v.Download)

	v.Pictures = view.Pictures{s.touchable(damaged), s.touchable(result), s.touchable(original)}
	if s.Shuffled { // its pixels are not where a finger would take them to be
		damaged.Name = s.T("photo.seen")
		v.Pictures[0] = damaged
	}
	return v
}

// touchable lets a pointer paint on a picture, or else move the loupe.
func (s photoScene) touchable(p view.Picture) view.Picture {
	if s.state.Damage.Kind != photo.Painted {
		return s.selectable(p, loupeSide)
	}
	width := photo.BrushWidth * float64(max(p.Rows, p.Cols))
	p.Brush = &view.Brush{Param: address.StrokesParam, Canvas: photo.Canvas, Width: width}
	return p
}

func (s photoScene) scores() *view.Scores {
	var attempts []lab.Attempt
	for _, strategy := range s.Offered {
		r := s.recovered(strategy.ID)
		attempts = append(attempts, lab.Attempt{Strategy: strategy, Score: r.Score, Err: r.Err})
	}
	scores := s.strategyScores(attempts, s.state.Strategy, s.toStrategy, false)
	scores.Title = s.T("photo.scores")
	return &scores
}

func (s photoScene) damageNote() string {
	switch hidden := s.Hidden.Count(); {
	case hidden == 0:
		return ""
	case hidden == s.Truth.Size():
		return s.T("photo.nothing-known")
	case s.Shuffled:
		return s.T("photo.why-shuffled")
	default:
		return s.With("photo.ranks", i18n.Args{"Rank": s.Rank()})
	}
}

func (s photoScene) toStrategy(id string) address.Address {
	return s.to(func(next *address.Photo) { next.Strategy = id })
}

func (s photoScene) toKind(kind photo.Kind) address.Address {
	return s.to(func(next *address.Photo) {
		if next.Damage.Kind != kind {
			next.Damage.Kind, next.Damage.Share = kind, kind.UsualShare()
		}
	})
}

func (s photoScene) damageControls() *view.DamageControls {
	damage := s.state.Damage
	toggle := s.to(func(next *address.Photo) { next.Shuffled = !next.Shuffled })
	d := &view.DamageControls{Shuffle: current(s.Shuffled, relative("shuffle", s.T("photo.shuffle"), toggle))}
	d.Note = s.damageNote()
	for _, kind := range photo.Kinds() {
		name := string(kind)
		link := choice("damage-"+name, s.T("damage."+name), s.toKind(kind), address.DamageParam, address.ShareParam)
		d.Kinds = append(d.Kinds, current(kind == damage.Kind, link))
	}
	if damage.Kind == photo.Painted {
		d.Hint, d.Strokes = s.strokeControls()
		return d
	}
	count := s.With("word.of", i18n.Args{"Part": s.Hidden.Count(), "Whole": s.Truth.Size()})
	draw := lab.Draw{Share: damage.Share, Number: damage.Draw}
	d.Draw = s.drawControls(draw, count, func(d lab.Draw) address.Address {
		return s.to(func(next *address.Photo) { next.Damage.Share, next.Damage.Draw = d.Share, d.Number })
	})
	d.Draw.Min, d.Draw.Max, d.Draw.Step = photo.MinShare, photo.MaxShare, photo.ShareStep
	return d
}

func (s photoScene) strokeControls() (hint string, links []view.Link) {
	strokes := s.state.Damage.Strokes
	keeping := func(id string, count int) view.Link {
		to := s.to(func(next *address.Photo) { next.Damage.Strokes = strokes[:count] })
		return unless(len(strokes) == 0, relative(id, s.T("photo."+id), to))
	}
	hint = s.T("photo.paint")
	if len(slices.Concat(strokes...)) == address.MaxPoints {
		hint = s.T("photo.paint-full")
	}
	return hint, []view.Link{keeping("undo", max(len(strokes)-1, 0)), keeping("clear", 0)}
}
