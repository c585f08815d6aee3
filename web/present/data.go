package present

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"
	"unicode"
	"unicode/utf8"

	"matrizoculta/internal/lab"

	"matrizoculta/internal/dataset"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/matrixfile"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

// Upload is the state of the form that takes a file.
type Upload struct {
	Text string
	// Complaint is why the last file was not taken.
	Complaint string
	Own       []dataset.Dataset
}

// Upload returns the page that takes a visitor's file.
func (p Presenter) Upload(form Upload) view.Page {
	u := view.Upload{Text: form.Text, Complaint: form.Complaint}
	for _, id := range dataset.ExampleIDs() {
		key := "example." + id
		u.Examples = append(u.Examples, view.Example{ID: id, Name: p.T(key + ".name"), About: p.T(key + ".about")})
	}
	for _, d := range form.Own {
		u.Own = append(u.Own, view.Link{
			Text: cmp.Or(d.Name, p.T("data.pasted")),
			Href: address.InData(d.ID, "").String(),
		})
	}
	return p.plainFrame(u.Page(), p.T("page.data"), address.Address{Path: address.DataPath})
}

// Unreadable says why a file could not be read.
func (p Presenter) Unreadable(err error) string {
	if err == nil {
		return ""
	}
	return p.With("data.refused", i18n.Args{"Cause": p.Explain(err)})
}

func (p Presenter) decimalChoice(o matrixfile.Options) view.Choice {
	return view.Choice{Name: address.DecimalParam, Label: p.T("data.decimal"), Options: []view.Option{
		{Text: p.T("data.automatic")},
		{Value: string(matrixfile.Yes), Text: p.T("data.comma"), Selected: o.DecimalComma == matrixfile.Yes},
		{Value: string(matrixfile.No), Text: p.T("data.point"), Selected: o.DecimalComma == matrixfile.No},
	}}
}

// Dataset returns the page of a bank, or of a table as anyone with its link sees it.
func (p Presenter) Dataset(d dataset.Dataset, owned bool) view.Page {
	v := p.describeDataset(d, owned)
	if d.IsBank() {
		first := d.Specimens[0]
		shown := first.Case(lab.Draw{}).Observed
		v.Grid = new(p.observedGrid(first, shown, shown.Holes(), hole()).fitted())
		v.Remarks = p.remarks(d.Reading.Remarks)
	} else {
		v.Sheet = new(p.tableSheet(d.Table()))
	}
	return p.datasetPage(v, d)
}

// OwnTable returns a table's page for its owner: the file as it reads now, and the means to read it otherwise.
// Text is the file's, if it can be mended in a box.
func (p Presenter) OwnTable(d dataset.Dataset, now dataset.Preview, text string) view.Page {
	v := p.describeDataset(d, true)
	v.Reread = new(address.InData(d.ID, address.DataReread))
	v.Remarks = p.remarks(now.Table.Remarks)
	v.Decimal = p.decimalChoice(d.Options)
	v.Settled, v.Chosen = !reflect.ValueOf(d.Options).IsZero(), p.chosenMarks(d.Options)
	if now.Sheet != nil {
		v.Sheet, v.Editable = new(p.sheet(now.Sheet, now.Err)), true
	} else if d.Specimens != nil {
		v.Sheet = new(p.tableSheet(d.Table()))
	}
	if now.Err != nil {
		v.Question = p.question(now.Err)
	}
	switch {
	case d.Specimens == nil:
		v.ID, v.Text = d.ID, text
	case now.Err != nil || !d.Holds(now.Table):
		v.Summary = p.T("data.earlier") + " " + v.Summary
		v.Outdated = now.Err == nil
	}
	return p.datasetPage(v, d)
}

func (p Presenter) datasetPage(v view.Dataset, d dataset.Dataset) view.Page {
	if d.Specimens == nil {
		return p.plainFrame(v.Page(), v.Name, address.InData(d.ID, ""))
	}
	return p.frame(v.Page(), v.Name, address.InData(d.ID, ""), address.DataSelection(d.ID, d.Specimens))
}

func (p Presenter) remarks(all []*i18n.Error) (texts []string) {
	for _, remark := range all {
		texts = append(texts, capitalised(p.Explain(remark))+".")
	}
	return texts
}

func capitalised(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

// chosenMarks says which marks the owner has settled, since the sheet's roles do not show that.
func (p Presenter) chosenMarks(o matrixfile.Options) string {
	say := func(id string, texts []string) string {
		if len(texts) == 0 {
			return ""
		}
		return p.With(id, i18n.Args{"Text": i18n.Quote(strings.Join(texts, "; "), 200)})
	}
	return strings.TrimSpace(say("data.also-holes", o.Missing) + " " + say("data.also-values", o.Known))
}

// describeDataset returns what a dataset's page says of the matrices that are stored.
func (p Presenter) describeDataset(d dataset.Dataset, owned bool) view.Dataset {
	v := view.Dataset{Name: cmp.Or(d.Name, p.T("data.pasted"))}
	if owned {
		v.Delete = new(address.InData(d.ID, address.DataDelete))
	}
	if d.Specimens == nil {
		return v
	}
	selection := address.DataSelection(d.ID, d.Specimens)
	open := func(id string, to address.Address) {
		v.Open = append(v.Open, view.Link{ID: id, Text: p.T("data." + id), Href: to.String()})
	}
	open("in-lab", address.NewLab(selection, p.Offered).Unfilled().Address())
	if selection.Specimen.FitsByHand() {
		v.Room = new(address.Address{Path: address.RoomsPath}.With(address.DataParam, d.ID))
		open("in-challenge", address.Challenge{Selection: selection}.Address())
	}
	open("in-tournament", selection.Tournament().Address())
	if d.IsBank() {
		v.Summary = p.With("data.bank", i18n.Args{"Count": len(d.Specimens)})
	} else {
		p.describeTable(&v, d)
	}
	return v
}

func (p Presenter) describeTable(v *view.Dataset, d dataset.Dataset) {
	t := d.Table()
	labels := map[[2]bool]string{
		{true, true}:   "both",
		{true, false}:  "rows",
		{false, true}:  "columns",
		{false, false}: "none",
	}
	gaps, missing := len(t.Holes()), p.T("data.whole")
	if gaps > 0 {
		missing = p.With("data.missing", i18n.Args{"Count": gaps})
	}
	v.Summary = fmt.Sprintf("%s × %s. %s %s",
		p.With("data.rows", i18n.Args{"Count": t.Rows()}), p.With("data.columns", i18n.Args{"Count": t.Cols()}),
		missing, p.T("data.labelled-"+labels[[2]bool{t.RowLabels != nil, t.ColLabels != nil}]))
	v.OpenNote = p.T("data.compare")
	if gaps == 0 {
		return
	}
	v.Complete = new(address.InData(d.ID, address.DataCompleted))
	v.Strategies = view.Choice{Name: address.StrategyParam, Label: p.T("data.strategy")}
	usual := address.DefaultCompleter(p.Offered)
	for _, s := range p.Offered {
		option := view.Option{Value: s.ID, Text: p.strategyName(s.ID), Selected: s.ID == usual.ID}
		v.Strategies.Options = append(v.Strategies.Options, option)
	}
}
