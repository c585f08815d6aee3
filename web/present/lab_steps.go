package present

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/matrix"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

func (s scene) playing() bool { return s.state.Playing && s.step() < s.replay.Last }

func (s scene) player() view.Player {
	step, last := s.step(), s.replay.Last
	move := func(id, text string, to int, play bool) view.Link {
		return relative(id, s.T(text), s.to(func(next *address.Lab) { next.Step, next.Playing = to, play }))
	}
	player := view.Player{
		Previous: unless(step == 0, move("previous-step", "steps.previous", step-1, false)),
		Next:     unless(step == last, move("next-step", "steps.next", step+1, s.playing() && step+1 < last)),
		Form:     formFor(address.StepParam, s.to(func(*address.Lab) {})),
		Step:     step,
		Last:     last,
		Position: s.With("word.of", i18n.Args{"Part": step, "Whole": last}),
	}
	player.Next.Autoplay = s.playing()
	switch {
	case s.playing(): // it pauses at the step on show, even if the next is on its way
		player.Play = move("play", "steps.pause", step, false)
		player.Play.Relative, player.Play.Sets = false, address.StepParam+" "+address.PlayParam
	case step == last:
		player.Play = move("play", "steps.again", 0, true)
	default:
		player.Play = move("play", "steps.play", step+1, step+1 < last)
	}
	return player
}

func (s scene) steps() *view.Steps {
	args := i18n.Args{"N": s.stage.Ordinal, "Value": s.Fixed(s.stage.Value, 3), "Rank": s.rankWords()}
	if s.stage.Member != "" {
		args["Member"] = s.T("member." + s.stage.Member)
	}
	if f := s.stage.Margins.Factors; f != nil {
		args["Layers"] = f.Rank()
	}
	steps := &view.Steps{
		Player:  new(s.player()),
		Playing: s.playing(),
		Caption: s.With("stage."+s.stage.Name, args),
		Code:    s.pseudocode(s.state.Strategy, s.stage.Line),
	}
	if c := s.state.Cell; c != nil {
		steps.CellText, steps.Working = s.stageWorking(*c)
	}
	if s.stage.System != nil {
		steps.System = s.system(s.stageSystem())
	}
	if len(s.replay.Losses) > 1 {
		steps.Loss = s.lossChart()
	}
	return steps
}

// stageSystem returns the selected cell's, or else the first cell's.
func (s scene) stageSystem() estimate.System {
	return s.stage.System(*cmp.Or(s.state.Cell, &matrix.Cell{}))
}

// stageWorking explains the number that a cell has at the stage on show, or else says why there is nothing to explain.
func (s scene) stageWorking(c matrix.Cell) (text string, working view.Formula) {
	now := s.estimates().At(c.Row, c.Col)
	args := i18n.Args{"Row": c.Row + 1, "Col": c.Col + 1, "Value": s.Fixed(now, s.decimals+1)}
	switch {
	case s.Observed.Known(c.Row, c.Col):
		return s.With("steps.known", args), nil
	case math.IsNaN(now):
		return s.With("steps.not-yet", args), nil
	case s.stage.Working != nil:
		return "", s.written(s.stage.Working(c))
	case s.stage.Member == "" && now == s.chosen.Completed.At(c.Row, c.Col):
		return "", s.written(s.chosen.Explain(c).Estimate)
	default:
		return s.With("steps.value", args), nil
	}
}

func (s scene) lossChart() *view.Chart {
	perRound := s.replay.StagesPerRound
	rounds := s.replay.Last / perRound
	data := plot{
		title:     s.T("steps.loss"),
		xName:     s.T("word.round"),
		tickEvery: perRound * int(roundStep(max(float64(rounds)/4, 1))),
		now:       s.step(),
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
