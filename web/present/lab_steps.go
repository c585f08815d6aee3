package present

import (
	"strconv"
	"strings"

	"matrizoculta/internal/i18n"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

func (s scene) steps() *view.Steps {
	step, last := s.state.Step, s.replay.Last
	playing := s.state.Playing && step < last
	move := func(id, text string, to int, play bool) view.Link {
		return relative(id, s.T(text), s.to(func(next *address.Lab) { next.Step, next.Playing = to, play }))
	}

	args := i18n.Args{"N": s.stage.Ordinal, "Value": s.Fixed(s.stage.Value, 3), "Rank": s.rankWords()}
	if s.stage.Member != "" {
		args["Member"] = s.T("member." + s.stage.Member)
	}
	steps := &view.Steps{
		Previous: unless(step == 0, move("previous-step", "steps.previous", step-1, false)),
		Next:     unless(step == last, move("next-step", "steps.next", step+1, playing && step+1 < last)),
		Form:     formFor(address.StepParam, s.to(func(*address.Lab) {})),
		Step:     step, Last: last, Playing: playing,
		Position: s.With("word.of", i18n.Args{"Part": step, "Whole": last}),
		Caption:  s.With("stage."+s.stage.Name, args),
		Code:     s.pseudocode(s.state.Strategy, s.stage.Line),
	}
	steps.Next.Autoplay = playing
	switch {
	case playing: // it pauses at the step on show, even if the next is on its way
		steps.Play = move("play", "steps.pause", step, false)
		steps.Play.Relative, steps.Play.Sets = false, address.StepParam+" "+address.PlayParam
	case step == last:
		steps.Play = move("play", "steps.again", 0, true)
	default:
		steps.Play = move("play", "steps.play", step+1, step+1 < last)
	}

	if len(s.replay.Losses) > 1 {
		steps.Loss = s.lossChart()
	}
	return steps
}

func (s scene) lossChart() *view.Chart {
	perRound := s.replay.StagesPerRound
	rounds := s.replay.Last / perRound
	data := plot{
		title:     s.T("steps.loss"),
		xName:     s.T("word.round"),
		tickEvery: perRound * int(roundStep(max(float64(rounds)/4, 1))),
		now:       s.state.Step,
		lines:     []plotLine{{name: "S", ys: s.replay.Losses, current: true}},
	}
	for stage := range s.replay.Losses {
		data.xs = append(data.xs, s.Short(float64(stage)/float64(perRound), 1))
	}
	return s.chart(data)
}

// pseudocode returns a strategy's pseudocode, which is indented by two spaces
// in the messages, with one line marked. Not every strategy has any.
func (p Presenter) pseudocode(strategy string, marked int) []view.CodeLine {
	if !p.Has(p.strategyKey(strategy, "code")) {
		return nil
	}
	var lines []view.CodeLine
	for line := range strings.Lines(p.strategyText(strategy, "code")) {
		depth := (len(line) - len(strings.TrimLeft(line, " "))) / 2
		lines = append(lines, view.CodeLine{
			Indent:  "depth-" + strconv.Itoa(depth),
			Text:    strings.TrimSpace(line),
			Current: len(lines)+1 == marked,
		})
	}
	return lines
}
