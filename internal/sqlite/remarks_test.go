package sqlite

import (
	"testing"

	"matrizoculta/internal/dataset"
	"matrizoculta/internal/i18n"
)

func TestAStoredRemarkWithANumberReadsTheSame(t *testing.T) {
	remarks := []*i18n.Error{
		{ID: "file.bank-others", Args: i18n.Args{"Count": 2, "Name": "x.npy"}},
		{ID: "file.skipped", Args: i18n.Args{"Line": 1_000_000, "Text": "Total"}},
	}
	db := newDB(t)
	d := dataset.Dataset{ID: "a", Reading: dataset.Reading{Remarks: remarks}}
	must(t, db.SaveDataset(t.Context(), d, []byte("zip"), dataset.DefaultQuota))
	stored := loadDataset(t, db, "a").Reading.Remarks
	for k, want := range remarks {
		wantEqual(t, want.ID, stored[k].Error(), want.Error())
	}
}
