package sqlite

import (
	"errors"
	"testing"
	"time"

	"matrizoculta/internal/classroom"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
)

func someMarks(seat int64) []classroom.Mark {
	return []classroom.Mark{
		{Contestant: classroom.Contestant{Seat: seat}, Score: matrix.Score{Typical: 1.0 / 3, Relative: 1e-17}},
		{Score: matrix.Score{Typical: 2, Relative: 0.1}}, // the class
		{Contestant: classroom.Contestant{Strategy: "efeitos"}},
	}
}

func wantRounds(t *testing.T, db *DB, code string, want ...*classroom.Round) {
	t.Helper()
	got := loadRoom(t, db, code).Rounds
	if len(got) != len(want) {
		t.Fatalf("%s has %d rounds, want %d", code, len(got), len(want))
	}
	for k := range want {
		wantEqual(t, "round of "+code, *got[k], *want[k])
	}
}

func TestRoundsComeBackEqual(t *testing.T) {
	films, _ := lab.Find("filmes")
	catalogue := &classroom.Round{Number: 1, Matrix: films.Identity, Share: 45, Case: films.Case(lab.Draw{Share: 45})}
	timed := fileRound(2)
	timed.Practice, timed.TimeLimit, timed.Deadline = true, 90*time.Second, noon
	// Pasted cells have no names at all, and are still not from the catalogue.
	pasted := fileRound(3)
	pasted.Matrix.Names = lab.Names{}

	db := newDB(t)
	addRoom(t, db, "ROOM")
	for _, round := range []*classroom.Round{catalogue, timed, pasted} {
		must(t, db.AddRound(t.Context(), "ROOM", round))
	}
	wantRounds(t, reopen(t, db), "ROOM", catalogue, timed, pasted)
}

func TestUpdatingARoundChangesThatOneAlone(t *testing.T) {
	db := newDB(t)
	seats := addRoom(t, db, "ROOM", "Ana")
	addRoom(t, db, "OTHER")
	must(t, db.AddRound(t.Context(), "ROOM", fileRound(1)))
	must(t, db.AddRound(t.Context(), "ROOM", fileRound(2)))
	must(t, db.AddRound(t.Context(), "OTHER", fileRound(1)))
	saveAnswer(t, db, 1, seats[0], 1, 2)

	marked := fileRound(1)
	marked.Deadline, marked.Revealed, marked.Marks = noon, true, someMarks(seats[0])
	must(t, db.UpdateRound(t.Context(), "ROOM", marked))

	db = reopen(t, db)
	wantRounds(t, db, "ROOM", marked, fileRound(2))
	wantRounds(t, db, "OTHER", fileRound(1))
	wantEqual(t, "answers", len(loadAnswers(t, db, "ROOM", 1)), 1)
}

func TestAnErasedRoundKeepsOnlyItsTitleAndMarks(t *testing.T) {
	for _, title := range []string{"Chuva", ""} {
		db := newDB(t)
		ana, bia := addRoom(t, db, "ROOM", "Ana")[0], addRoom(t, db, "OTHER", "Bia")[0]
		for number := 1; number <= 2; number++ {
			must(t, db.AddRound(t.Context(), "ROOM", fileRound(number)))
			saveAnswer(t, db, number, ana, 1, 2)
		}
		must(t, db.AddRound(t.Context(), "OTHER", fileRound(1)))
		saveAnswer(t, db, 1, bia, 3, 4)

		erased := fileRound(1)
		erased.Case, erased.Matrix.Names = lab.Case{}, lab.Names{Title: title}
		erased.Revealed, erased.Erased, erased.Marks = true, true, someMarks(ana)
		must(t, db.UpdateRound(t.Context(), "ROOM", erased))

		db = reopen(t, db)
		empty := matrix.Zeros(0, 0)
		erased.Case = lab.Case{Truth: empty, Observed: empty}
		wantRounds(t, db, "ROOM", erased, fileRound(2))
		wantRounds(t, db, "OTHER", fileRound(1))
		wantEqual(t, "answers in the erased round", len(loadAnswers(t, db, "ROOM", 1)), 0)
		wantEqual(t, "answers in the next round", len(loadAnswers(t, db, "ROOM", 2)), 1)
		wantEqual(t, "answers in the other room", len(loadAnswers(t, db, "OTHER", 1)), 1)
	}
}

func TestAnswersKeepTheirBlanksAndTheLatestWins(t *testing.T) {
	db := newDB(t)
	seats := addRoom(t, db, "ROOM", "Ana", "Bia", "Caio")
	ana, bia, caio := seats[0], seats[1], seats[2]
	want := map[int64]classroom.Answer{
		ana:  {Guesses: []float64{hole, 0, -1.0 / 3}},
		bia:  {Guesses: []float64{hole, hole, hole}, Finished: true},
		caio: {Guesses: []float64{1, 2, 3}},
	}
	must(t, db.SaveAnswers(t.Context(), 1, want))
	want[caio] = classroom.Answer{Guesses: []float64{1, hole, 4}, Finished: true}
	must(t, db.SaveAnswers(t.Context(), 1, map[int64]classroom.Answer{caio: want[caio]}))
	saveAnswer(t, db, 2, ana, 7)
	saveAnswer(t, db, 1, addRoom(t, db, "OTHER", "Zé")[0], 8)

	wantEqual(t, "answers", loadAnswers(t, reopen(t, db), "ROOM", 1), want)
}

func TestAnswersAreSavedAllOrNone(t *testing.T) {
	db := newDB(t)
	seats := addRoom(t, db, "ROOM", "Ana", "Bia")
	// Whichever answer is written first, the second fails.
	_, err := db.exec(t.Context(), `
		CREATE TRIGGER only_one BEFORE INSERT ON answers WHEN EXISTS (SELECT * FROM answers)
		BEGIN SELECT RAISE(ABORT, 'no room'); END`)
	must(t, err)

	answer := classroom.Answer{Guesses: []float64{1}}
	err = db.SaveAnswers(t.Context(), 1, map[int64]classroom.Answer{seats[0]: answer, seats[1]: answer})
	if !errors.Is(err, ErrStorage) {
		t.Errorf("err = %v", err)
	}
	wantEqual(t, "rows of answers", countRows(t, db, "answers"), 0)
}

func TestTheClockStartsAtTheTimeOfDayAndKeepsItsReading(t *testing.T) {
	db := newDB(t)
	reading, err := db.LoadClock(t.Context())
	if err != nil || time.Since(reading).Abs() > 10*time.Minute {
		t.Errorf("a new clock reads %v, %v", reading, err)
	}
	must(t, db.SaveClock(t.Context(), noon))
	reading, err = reopen(t, db).LoadClock(t.Context())
	must(t, err)
	wantEqual(t, "reading", reading, noon)
}
