package address_test

import (
	"errors"
	"net/url"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"matrizoculta/internal/lab"
	"matrizoculta/web/address"
)

// queries have the pages' own parameters, with values that suit some of them.
var queries = rapid.Custom(func(t *rapid.T) address.Query {
	exercise := lab.Exercises()[0]
	names := append(strings.Fields(`matriz entradas dados estrategia ocultas sorteio sorteios grupo posto vista celula
		vizinha painel passo tocar ocultar revelar projetar resposta conferir outro
		c-1-1 c-2-2 c-9-9 c-01-1 c- novo-1-1 novo-2-2 novo-9-9 novo-01-1 novo-x`),
		address.PredictionParam(exercise), address.SolutionParam(exercise))
	plausible := append(strings.Fields(`0 1 -1 2 7 10 30 999 40000 1000001 99999999999999999999 1.5 1,325 0.00001 1e999
		NaN 1-1 2-2 9-9 1-1,2-2 1-1,x 1,2;3,4 *1 1,2;3 tabuada als posto-baixo erro posto passos coberta revelada`),
		exercise.Options[0], strings.Repeat("1", address.MaxTyped+1))
	texts := rapid.OneOf(rapid.SampledFrom(plausible), awkwardTexts, rapid.String())

	form := url.Values{}
	for range rapid.IntRange(1, 12).Draw(t, "size") {
		form.Add(rapid.SampledFrom(names).Draw(t, "name"), texts.Draw(t, "value"))
	}
	return address.NewQuery(form)
})

// wantMendable checks that each refusal names a parameter of the query, and that mending them leaves one that parses.
func wantMendable[S state](t *rapid.T, parse func(address.Query) (S, error)) {
	t.Helper()
	q := queries.Draw(t, "query")
	// A parameter may be refused twice: by its own range, and then by the matrix's.
	for range 2*len(q) + 1 {
		_, err := parse(q)
		if err == nil {
			return
		}
		refusal, ok := errors.AsType[*address.Error](err)
		if !ok || q[refusal.Name] == "" || refusal.Want == "" {
			t.Fatalf("%q: %#v does not say what is wrong with one of its parameters", q, err)
		}
		if !q.Mend(refusal) {
			t.Fatalf("%q: mending changes nothing after %v", q, err)
		}
	}
	t.Fatalf("%q is still refused", q)
}

func TestAnyQueryCanBeMended(t *testing.T) {
	t.Run("lab", rapid.MakeCheck(func(t *rapid.T) {
		base, offered, format := drawBase(t), offers.Draw(t, "offered"), formats.Draw(t, "format")
		wantMendable(t, func(q address.Query) (address.Lab, error) {
			return address.ParseLab(q, base, offered, format)
		})
	}))
	t.Run("challenge", rapid.MakeCheck(func(t *rapid.T) {
		base := drawBase(t)
		wantMendable(t, func(q address.Query) (address.Challenge, error) { return address.ParseChallenge(q, base) })
	}))
	t.Run("tournament", rapid.MakeCheck(func(t *rapid.T) { wantMendable(t, address.ParseTournament) }))
	t.Run("exercises", rapid.MakeCheck(func(t *rapid.T) { wantMendable(t, address.ParseExercises) }))
}

func TestOnlyABrokenEscapeSpoilsAWholeQuery(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		raw := awkwardTexts.Draw(t, "raw")
		_, broken := url.QueryUnescape(raw)
		_, err := address.ParseQuery(raw)
		if _, refused := errors.AsType[*address.Error](err); refused != (broken != nil) || !refused && err != nil {
			t.Fatalf("%q: %v", raw, err)
		}
	})
}
