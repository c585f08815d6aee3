package main

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"math"
	"strconv"
	"text/tabwriter"

	"matrizoculta/internal/lab"
	"matrizoculta/internal/number"
)

func writeTable(w io.Writer, t lab.Tournament, standings *lab.Standings) error {
	figures := number.Format{DecimalMark: "."}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	row := func(title string, cell func(strategy int) string) {
		fmt.Fprint(table, title)
		for k := range t.Strategies {
			fmt.Fprint(table, "\t", cell(k))
		}
		fmt.Fprintln(table)
	}

	row("matrix", func(k int) string { return t.Strategies[k].ID })
	for m, cells := range standings.Cells {
		places := lab.PlacesByMean(cells)
		row(t.Specimens[m].ID, func(k int) string {
			if cells[k].Err != nil {
				return "failed"
			} else if places[k] == 1 {
				return figures.Fixed(cells[k].Mean(), 3) + " *"
			}
			return figures.Fixed(cells[k].Mean(), 3)
		})
	}
	row("mean", func(k int) string { return figures.Fixed(standings.Overall[k].Mean(), 3) })
	holes := fmt.Sprintf("%d%% hidden, draw 0", t.First.Share)
	if !t.Specimens[0].Mask.FollowsDraw() {
		holes = "the bank's own masks"
	}
	if t.Draws > 1 {
		holes = fmt.Sprintf("%d%% hidden, mean of draws 0 to %d", t.First.Share, t.Draws-1)
		row("spread", func(k int) string { return figures.Fixed(standings.Overall[k].Spread(), 3) })
	}
	row("wins", func(k int) string { return strconv.Itoa(standings.Wins[k]) })
	places := lab.PlacesByMean(standings.Overall)
	row("place", func(k int) string {
		if places[k] == 0 {
			return "—"
		}
		return strconv.Itoa(places[k])
	})
	fmt.Fprintf(table, "\nRelative error with %s. * marks the best of a row.\n", holes)
	return table.Flush()
}

// record is one strategy's result on one matrix in one draw.
type record struct {
	Matrix   string `json:"matrix"`
	Strategy string `json:"strategy"`
	Draw     int    `json:"draw"`
	RMSE     score  `json:"rmse"`
	Relative score  `json:"relative"`
	MS       score  `json:"ms"`
	Error    string `json:"error"`
}

// score is a number at full precision; an undefined one is empty, or null.
type score float64

func (s score) String() string {
	if math.IsNaN(float64(s)) {
		return ""
	}
	return number.Exact(float64(s))
}

func (s score) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(s)) {
		return []byte("null"), nil
	}
	return json.Marshal(float64(s))
}

// records plays the tournament, adding each heat to standings as it goes.
func records(ctx context.Context, t lab.Tournament, standings *lab.Standings) iter.Seq[record] {
	return func(yield func(record) bool) {
		for heat := range t.Heats(ctx) {
			standings.Add(heat)
			for m, results := range heat.Results {
				for k, result := range results {
					if !yield(newRecord(t.Specimens[m].ID, t.Strategies[k].ID, heat.Draw.Number, result)) {
						return
					}
				}
			}
		}
	}
}

func newRecord(matrix, strategy string, draw int, result lab.Result) record {
	r := record{matrix, strategy, draw, score(result.Typical), score(result.Relative), score(result.Elapsed) / 1e6, ""}
	if result.Err != nil {
		r.MS, r.Error = score(math.NaN()), result.Err.Error()
	}
	return r
}

func writeCSV(w io.Writer, records iter.Seq[record]) error {
	out := csv.NewWriter(w)
	if err := out.Write([]string{"matrix", "strategy", "draw", "rmse", "relative", "ms", "error"}); err != nil {
		return err
	}
	for r := range records {
		fields := []string{
			r.Matrix, r.Strategy, strconv.Itoa(r.Draw), r.RMSE.String(), r.Relative.String(), r.MS.String(), r.Error,
		}
		if err := out.Write(fields); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// writeJSON writes an array, a record to a line, without holding it in memory.
func writeJSON(w io.Writer, records iter.Seq[record]) error {
	opening := "["
	for r := range records {
		line, err := json.Marshal(r)
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintf(w, "%s\n%s", opening, line); err != nil {
			return err
		}
		opening = ","
	}
	_, err := io.WriteString(w, "\n]\n")
	return err
}
