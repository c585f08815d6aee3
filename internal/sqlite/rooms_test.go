package sqlite

import (
	"fmt"
	"testing"
	"time"

	"matrizoculta/internal/classroom"
)

func TestARoomComesBackAsItWasLeft(t *testing.T) {
	db := newDB(t)
	addTable(t, db, "chuva", "Ana", "1,2\n3,4")
	addRoom(t, db, "OTHER", "Zé")
	want := classroom.Record{Code: "ROOM", HostDigest: "first host", Dataset: "chuva"}
	if created, err := db.CreateRoom(t.Context(), want, noon); !created || err != nil {
		t.Fatalf("created = %v, %v", created, err)
	}
	rival := classroom.Record{Code: "ROOM", HostDigest: "second host"}
	if created, err := db.CreateRoom(t.Context(), rival, noon); created || err != nil {
		t.Errorf("with a code in use, created = %v, %v", created, err)
	}

	for _, hide := range []bool{true, false} {
		want.HideNames = hide
		must(t, db.SetHideNames(t.Context(), "ROOM", hide))
		db = reopen(t, db)
		wantEqual(t, "room", loadRoom(t, db, "ROOM"), want)
		wantEqual(t, "the other room hides names", loadRoom(t, db, "OTHER").HideNames, false)
	}
	if count, err := db.CountRooms(t.Context()); count != 2 || err != nil {
		t.Errorf("%d rooms, %v", count, err)
	}
	if room, err := db.LoadRoom(t.Context(), "NONE"); room != nil || err != nil {
		t.Errorf("an unknown code gave %v, %v", room, err)
	}
}

func TestARoomOutlivesItsDataset(t *testing.T) {
	db := newDB(t)
	addTable(t, db, "chuva", "Ana", "1,2\n3,4")
	addRoom(t, db, "PLAIN")
	_, err := db.CreateRoom(t.Context(), classroom.Record{Code: "ROOM", HostDigest: "host", Dataset: "chuva"}, noon)
	must(t, err)
	must(t, db.DeleteDataset(t.Context(), "chuva"))

	db = reopen(t, db)
	codes, err := db.RoomsOn(t.Context(), "chuva")
	must(t, err)
	wantEqual(t, "rooms on the dataset", codes, []string{"ROOM"})
	wantEqual(t, "its dataset is deleted", loadRoom(t, db, "ROOM").DatasetDeleted, true)
	wantEqual(t, "the plain room's is deleted", loadRoom(t, db, "PLAIN").DatasetDeleted, false)
}

func TestSeatsComeBackInOrderOfArrival(t *testing.T) {
	db := newDB(t)
	addRoom(t, db, "ROOM")
	// Neither the names nor the digests are in that order.
	seats := []classroom.Seat{{Name: "Zé", Digest: "z"}, {Name: "Ana", Digest: "a", JoinedAfter: 2}}
	for k := range seats {
		id, err := db.AddSeat(t.Context(), "ROOM", seats[k])
		must(t, err)
		seats[k].ID = id
	}

	seats[0].ReleasedUntil = noon
	must(t, db.UpdateSeat(t.Context(), seats[0]))
	db = reopen(t, db)
	wantEqual(t, "released", loadRoom(t, db, "ROOM").Seats, seats)

	seats[0].Digest, seats[0].ReleasedUntil = "another browser", time.Time{}
	must(t, db.UpdateSeat(t.Context(), seats[0]))
	db = reopen(t, db)
	wantEqual(t, "taken over", loadRoom(t, db, "ROOM").Seats, seats)
}

func TestARemovedSeatTakesItsAnswersAndItsID(t *testing.T) {
	db := newDB(t)
	seats := addRoom(t, db, "ROOM", "Ana", "Bia")
	ana, bia := seats[0], seats[1]
	saveAnswer(t, db, 1, ana, 1)
	saveAnswer(t, db, 1, bia, 2)
	must(t, db.RemoveSeat(t.Context(), bia))

	db = reopen(t, db)
	wantEqual(t, "seats", len(loadRoom(t, db, "ROOM").Seats), 1)
	wantEqual(t, "rows of answers", countRows(t, db, "answers"), 1)
	wantEqual(t, "Ana's guesses", loadAnswers(t, db, "ROOM", 1)[ana].Guesses, []float64{1})
	// Marks name a seat by its id, so a newcomer with Bia's would inherit hers.
	if id, err := db.AddSeat(t.Context(), "ROOM", classroom.Seat{Name: "Caio", Digest: "c"}); id <= bia || err != nil {
		t.Errorf("after seat %d came %d, %v", bia, id, err)
	}
}

func TestRoomsOfGivesAStudentsLatestFive(t *testing.T) {
	db := newDB(t)
	for k := range 6 {
		addRoom(t, db, fmt.Sprint("R", k), "Ana")
	}
	addRoom(t, db, "OTHER", "Bia")
	codes, err := reopen(t, db).RoomsOf(t.Context(), "digest of Ana")
	must(t, err)
	wantEqual(t, "codes", codes, []string{"R5", "R4", "R3", "R2", "R1"})
}

func TestDeletingARoomDeletesAllOfItAndNoMore(t *testing.T) {
	db := newDB(t)
	for _, code := range []string{"GONE", "KEPT"} {
		seats := addRoom(t, db, code, "Ana of "+code)
		must(t, db.AddRound(t.Context(), code, fileRound(1)))
		saveAnswer(t, db, 1, seats[0], 1, 2)
	}
	must(t, db.DeleteRoom(t.Context(), "GONE"))
	wantEqual(t, "the deleted name is on disk", onDisk(t, db, "Ana of GONE"), false)
	wantEqual(t, "the other name is on disk", onDisk(t, db, "Ana of KEPT"), true)

	db = reopen(t, db)
	for _, table := range []string{"rooms", "seats", "rounds", "answers"} {
		wantEqual(t, "rows of "+table, countRows(t, db, table), 1)
	}
	kept := loadRoom(t, db, "KEPT")
	if answers := loadAnswers(t, db, "KEPT", 1); len(kept.Seats) != 1 || len(kept.Rounds) != 1 || len(answers) != 1 {
		t.Errorf("the other room is left with %+v and answers %v", kept, answers)
	}
}
