package address_test

import (
	"net/url"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"matrizoculta/internal/classroom"
	"matrizoculta/internal/estimate"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
	"matrizoculta/internal/number"
	"matrizoculta/web/address"
)

type state interface{ Address() address.Address }

// roundTrip follows a state's link as a server would, and returns the state that arrives.
func roundTrip[S state](t *rapid.T, s S, parse func(address.Query) (S, error)) S {
	t.Helper()
	link := s.Address().String()
	parts, err := url.Parse(link)
	if err != nil {
		t.Fatal(err)
	}
	q, err := address.ParseQuery(parts.RawQuery)
	if err != nil {
		t.Fatalf("%s: %v", link, err)
	}
	got, err := parse(q)
	if err != nil {
		t.Fatalf("%s: %v", link, err)
	}
	if again := got.Address().String(); again != link {
		t.Fatalf("%s is written again as %s", link, again)
	}
	return got
}

// wantSame compares the exported fields, which are all that a URL holds.
func wantSame[S state](t *rapid.T, got, want S) {
	t.Helper()
	for field, value := range reflect.ValueOf(got).Fields() {
		wanted := reflect.ValueOf(want).FieldByIndex(field.Index)
		if field.IsExported() && !reflect.DeepEqual(value.Interface(), wanted.Interface()) {
			t.Fatalf("%s: %s is %+v, want %+v", want.Address(), field.Name, value, wanted)
		}
	}
}

func TestALabSurvivesItsURL(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		base, offered, format := drawBase(t), offers.Draw(t, "offered"), formats.Draw(t, "format")
		want := drawLab(t, base, offered)
		got := roundTrip(t, want, func(q address.Query) (address.Lab, error) {
			return address.ParseLab(q, base, offered, format)
		})

		// A URL leaves out what its page does not show.
		if !want.Panel.HasSteps() {
			want.Step, want.Playing = 0, false
		}
		if !want.Projector && want.Answer == address.Uncovered {
			want.Answer = ""
		}
		wantSame(t, got, want)
	})
}

func TestEqualLabsComeToOneURL(t *testing.T) {
	const start = "/?entradas=1,2%3B3,4&estrategia="
	for rest, want := range map[string]string{
		"efeitos&ocultar=2-1,1-2,2-1":  "efeitos&ocultas=30&sorteio=0&ocultar=1-2,2-1",
		"efeitos&c-1-1=1&c-1-2=5":      "efeitos&ocultas=30&sorteio=0&c-1-2=5",
		"efeitos&c-1-1=7&novo-1-1=2,5": "efeitos&ocultas=30&sorteio=0&c-1-1=2.5",
		"efeitos&painel=posto":         "efeitos&ocultas=30&sorteio=0",
		"efeitos&sorteio=1&sorteio=+2": "efeitos&ocultas=30&sorteio=2",
		"ALS&vista=":                   "als&ocultas=30&sorteio=0&grupo=posto-baixo",
	} {
		q, err := address.ParseQuery("entradas=1,2;3,4&estrategia=" + rest)
		if err != nil {
			t.Fatal(err)
		}
		s, err := address.ParseLab(q, address.DefaultSelection(), estimate.All(), number.Format{DecimalMark: ","})
		if got := s.Address().String(); err != nil || got != start+want {
			t.Errorf("%s: got %s, %v; want %s", rest, got, err, start+want)
		}
	}
}

func TestAChallengeSurvivesItsURL(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		base := drawBase(t)
		want := address.Challenge{Selection: drawSelection(t, base), Check: rapid.Bool().Draw(t, "check")}
		want.Typed = rapid.MapOfN(cellsOf(want.Specimen.Truth), awkwardTexts, 0, 6).Draw(t, "typed")
		got := roundTrip(t, want, func(q address.Query) (address.Challenge, error) {
			return address.ParseChallenge(q, base)
		})
		wantSame(t, got, want)
	})
}

func TestATournamentSurvivesItsURL(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := address.Tournament{
			First:    draws.Draw(t, "first"),
			Draws:    rapid.SampledFrom(address.DrawCounts()).Draw(t, "draws"),
			Advanced: rapid.Bool().Draw(t, "advanced"),
			Data:     rapid.OneOf(rapid.Just(""), awkwardTexts).Draw(t, "data"),
		}
		want.Projector = rapid.Bool().Draw(t, "projector")
		wantSame(t, roundTrip(t, want, address.ParseTournament), want)
	})
}

func TestExercisesSurviveTheirURL(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var want address.Exercises
		for _, e := range lab.Exercises() {
			want = append(want, address.Progress{
				Prediction: rapid.SampledFrom(append([]string{""}, e.Options...)).Draw(t, "prediction"),
				Revealed:   rapid.Bool().Draw(t, "revealed"),
			})
		}
		if got := roundTrip(t, want, address.ParseExercises); !slices.Equal(got, want) {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	})
}

func TestAHostPanelSurvivesItsURL(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		truth := matrices.Draw(t, "truth")
		holes := rapid.SliceOfN(cellsOf(truth), 1, 4).Draw(t, "holes")
		observed := truth.Hide(holes...)
		want := address.HostPanel{
			Code:      "ABCDE",
			Standings: rapid.IntRange(0, classroom.MaxRounds).Draw(t, "standings"),
			Cell:      rapid.Ptr(rapid.SampledFrom(holes), true).Draw(t, "cell"),
		}
		got := roundTrip(t, want, func(q address.Query) (address.HostPanel, error) {
			return address.ParseHostPanel(q, want.Code, observed), nil
		})
		wantSame(t, got, want)
	})
}

func TestAHostPanelDropsWhatDoesNotFitTheRound(t *testing.T) {
	observed := matrix.Zeros(2, 2).Hide(matrix.Cell{})
	for _, q := range []address.Query{
		{address.CellParam: "2-2"},
		{address.CellParam: "3-1"},
		{address.CellParam: "x"},
		{address.StandingsParam: "x"},
	} {
		if got := address.ParseHostPanel(q, "ABCDE", observed); got != (address.HostPanel{Code: "ABCDE"}) {
			t.Errorf("%v gives %+v", q, got)
		}
	}
}
