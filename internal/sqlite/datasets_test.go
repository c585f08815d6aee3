package sqlite

import (
	"errors"
	"reflect"
	"testing"

	"matrizoculta/internal/dataset"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrix"
	"matrizoculta/internal/matrixfile"
)

// smallBank has its matrices out of the order of their ids, and one with nothing hidden.
func smallBank(id, owner string) dataset.Dataset {
	wide, tall := matrix.FromRows([]float64{1, 2, 3}, []float64{4, 5, 6}), matrix.FromRows([]float64{7}, []float64{8})
	return dataset.Dataset{ID: id, Owner: owner, Name: "banco", Specimens: dataset.FromBank([]matrixfile.BankCase{
		{Number: "9", Truth: wide, Observed: wide.Hide(matrix.Cell{Col: 2}, matrix.Cell{Row: 1})},
		{Number: "10", Truth: tall, Observed: tall},
	})}
}

func TestDatasetsComeBackEqual(t *testing.T) {
	round := fileRound(1)
	table := dataset.Dataset{
		ID: "table", Owner: "Ana", Name: "Chuva",
		Options: matrixfile.Options{
			Header:       matrixfile.Yes,
			Labels:       matrixfile.No,
			DecimalComma: matrixfile.Yes,
			Long:         matrixfile.No,
			Missing:      []string{"faltou", "-9999"},
			Known:        []string{"–"},
			Rows:         map[int]matrixfile.Role{4: matrixfile.LeftOut},
			Columns:      map[int]matrixfile.Role{1: matrixfile.Labels},
		},
		Reading:   dataset.Reading{Corner: "Cidade"},
		Specimens: []lab.Specimen{{Identity: round.Matrix, Truth: round.Truth, Mask: lab.RandomMask{}}},
	}
	unanswered := dataset.Dataset{ID: "unanswered", Owner: "Bia"}
	all := []dataset.Dataset{table, smallBank("bank", "Ana"), unanswered}
	fileOf := func(d dataset.Dataset) []byte { return []byte("\x00\xffé" + d.ID) }

	db := newDB(t)
	for _, d := range all {
		must(t, db.SaveDataset(t.Context(), d, fileOf(d), dataset.DefaultQuota))
	}
	db = reopen(t, db)
	for _, d := range all {
		wantEqual(t, d.ID, loadDataset(t, db, d.ID), d)
		file, err := db.DatasetFile(t.Context(), d.ID)
		must(t, err)
		wantEqual(t, "file", file, fileOf(d))
		size, err := db.DatasetFileSize(t.Context(), d.ID)
		must(t, err)
		wantEqual(t, "file size", size, int64(len(file)))
	}
}

func TestEachMatrixOfADatasetKeepsItsOwnLabels(t *testing.T) {
	bank := smallBank("bank", "Ana")
	bank.Specimens[0].Names.Rows, bank.Specimens[1].Names.Rows = []string{"a", "b"}, []string{"c", "d"}
	db := newDB(t)
	must(t, db.SaveDataset(t.Context(), bank, []byte("zip"), dataset.DefaultQuota))
	wantEqual(t, "bank", loadDataset(t, reopen(t, db), "bank"), bank)
}

func TestTheReadersRemarksAreKept(t *testing.T) {
	remarks := []*i18n.Error{{ID: "first", Args: i18n.Args{"Text": "Total"}}, {ID: "second"}}
	db := newDB(t)
	d := dataset.Dataset{ID: "a", Reading: dataset.Reading{Remarks: remarks}}
	must(t, db.SaveDataset(t.Context(), d, []byte("1"), dataset.DefaultQuota))
	if got := loadDataset(t, reopen(t, db), "a").Reading.Remarks; !reflect.DeepEqual(got, remarks) {
		t.Errorf("got %v, want %v", got, remarks)
	}
}

func TestSavingAgainReplacesADatasetThatWasLoaded(t *testing.T) {
	db := newDB(t)
	must(t, db.SaveDataset(t.Context(), smallBank("a", "Ana"), []byte("zip"), dataset.DefaultQuota))
	loadDataset(t, db, "a") // now it is cached
	want := addTable(t, db, "a", "Ana", "1,2\n3,4").Specimens
	wantEqual(t, "at once", loadDataset(t, db, "a").Specimens, want)
	wantEqual(t, "after reopening", loadDataset(t, reopen(t, db), "a").Specimens, want)
}

func TestARefusedReplacementLeavesTheDataset(t *testing.T) {
	db := newDB(t)
	want := addTable(t, db, "a", "Ana", "1,2\n3,4").Specimens
	repeated := smallBank("a", "Ana")
	repeated.Specimens[1].ID = repeated.Specimens[0].ID // fails once the old rows are gone and some new ones are in
	if err := db.SaveDataset(t.Context(), repeated, []byte("zip"), dataset.DefaultQuota); !errors.Is(err, ErrStorage) {
		t.Errorf("err = %v", err)
	}
	wantEqual(t, "matrices", loadDataset(t, db, "a").Specimens, want)
}

func TestATwinIsTheOwnersLatestDatasetOverAgain(t *testing.T) {
	const earlierCells, cells = "5,6\n7,8", "1,2\n3,4"
	db := newDB(t)
	earlier := addTable(t, db, "earlier", "Ana", earlierCells)
	name := addTable(t, db, "latest", "Ana", cells).Name
	addTable(t, db, "other", "Bia", earlierCells)
	db = reopen(t, db)

	withHeader := matrixfile.Options{Header: matrixfile.Yes}
	for what, c := range map[string]struct {
		d          dataset.Dataset
		file, want string
	}{
		"the same":       {dataset.Dataset{Owner: "Ana", Name: name}, cells, "latest"},
		"another owner":  {dataset.Dataset{Owner: "Caio", Name: name}, cells, ""},
		"another name":   {dataset.Dataset{Owner: "Ana", Name: "x"}, cells, ""},
		"another file":   {dataset.Dataset{Owner: "Ana", Name: name}, earlierCells, ""},
		"other options":  {dataset.Dataset{Owner: "Ana", Name: name, Options: withHeader}, cells, ""},
		"an earlier one": {earlier, earlierCells, ""},
	} {
		if id, err := db.TwinOf(t.Context(), c.d, []byte(c.file)); id != c.want || err != nil {
			t.Errorf("%s: %q, %v; want %q", what, id, err, c.want)
		}
	}
}

func TestDatasetsOfListsAnOwnersLatestFirst(t *testing.T) {
	db := newDB(t)
	addTable(t, db, "a", "Ana", "1,2\n3,4")
	addTable(t, db, "b", "Bia", "1,2\n3,4")
	addTable(t, db, "c", "Ana", "1,2\n3,4")
	got, err := reopen(t, db).DatasetsOf(t.Context(), "Ana")
	must(t, err)
	wantEqual(t, "datasets", got, []dataset.Dataset{{ID: "c", Name: "file c"}, {ID: "a", Name: "file a"}})
}

func TestADeletedDatasetLeavesNothingBehind(t *testing.T) {
	db := newDB(t)
	addTable(t, db, "gone", "Ana", "UF;jan;fev\nSergipe;1;2\nPiauí;3;5")
	kept := addTable(t, db, "kept", "Ana", "UF;jan;fev\nRoraima;1;2\nAmapá;3;5")
	loadDataset(t, db, "gone") // now it is cached
	must(t, db.DeleteDataset(t.Context(), "gone"))
	wantEqual(t, "its label is on disk", onDisk(t, db, "Sergipe"), false)
	wantEqual(t, "the other's label is on disk", onDisk(t, db, "Roraima"), true)

	for range 2 {
		if _, err := db.LoadDataset(t.Context(), "gone"); !errors.Is(err, dataset.ErrNotFound) {
			t.Errorf("err = %v", err)
		}
		db = reopen(t, db)
	}
	wantEqual(t, "rows of matrices", countRows(t, db, "dataset_matrices"), 1)
	wantEqual(t, "the other dataset", loadDataset(t, db, "kept").Specimens, kept.Specimens)
}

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
