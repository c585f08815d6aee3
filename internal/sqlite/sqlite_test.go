package sqlite

import (
	"errors"
	"testing"

	"matrizoculta/internal/dataset"
)

func TestTheConnectionIsSetUpForDurabilityAndForNoTemporaryFolder(t *testing.T) {
	db := newDB(t)
	for pragma, want := range map[string]int{"synchronous": 2, "fullfsync": 1, "temp_store": 2, "secure_delete": 1} {
		var got int
		if err := db.each(t.Context(), "PRAGMA "+pragma, nil, []any{&got}, func() {}); err != nil || got != want {
			t.Errorf("%s = %d, %v; want %d", pragma, got, err, want)
		}
	}
}

func TestEachOwnerHasAShareOfTheQuota(t *testing.T) {
	db, file := newDB(t), make([]byte, 100_000)
	quota := dataset.Quota{Total: 350_000, PerOwner: 250_000}
	for _, step := range []struct {
		id, owner string
		want      error
	}{
		{"a", "Ana", nil},
		{"b", "Ana", nil},
		{"c", "Ana", dataset.ErrShareFull},
		{"c", "Bia", nil},
		{"d", "Bia", dataset.ErrFull},
		{"a", "Ana", nil}, // read again
	} {
		err := db.SaveDataset(t.Context(), dataset.Dataset{ID: step.id, Owner: step.owner}, file, quota)
		if !errors.Is(err, step.want) || errors.Is(err, ErrStorage) {
			t.Errorf("%+v: err = %v", step, err)
		}
	}
}
