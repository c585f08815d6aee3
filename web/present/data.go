package present

import (
	"cmp"

	"matrizoculta/internal/dataset"
	"matrizoculta/internal/i18n"
	"matrizoculta/internal/matrixfile"
	"matrizoculta/web/address"
	"matrizoculta/web/view"
)

// Upload is the state of the form that takes a file.
type Upload struct {
	Text    string
	Options matrixfile.Options
	// Complaint is why the last file was not taken.
	Complaint string
	Own       []dataset.Dataset
}

// Upload returns the page that takes a visitor's file.
func (p Presenter) Upload(form Upload) view.Page {
	u := view.Upload{Text: form.Text, Complaint: form.Complaint, Options: p.readingChoices(form.Options)}
	for _, d := range form.Own {
		u.Own = append(u.Own, view.Link{Text: cmp.Or(d.Name, p.T("data.pasted")), Href: address.InData(d.ID, "").String()})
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

func (p Presenter) readingChoices(o matrixfile.Options) []view.Choice {
	choice := func(name, label, yes, no string, answer matrixfile.Choice) view.Choice {
		return view.Choice{Name: name, Label: p.T(label), Options: []view.Option{
			{Text: p.T("data.automatic")},
			{Value: string(matrixfile.Yes), Text: p.T(yes), Selected: answer == matrixfile.Yes},
			{Value: string(matrixfile.No), Text: p.T(no), Selected: answer == matrixfile.No},
		}}
	}
	return []view.Choice{
		choice(address.HeaderParam, "data.header", "data.is-labels", "data.is-numbers", o.Header),
		choice(address.LabelsParam, "data.labels", "data.is-labels", "data.is-numbers", o.Labels),
		choice(address.DecimalParam, "data.decimal", "data.comma", "data.point", o.DecimalComma),
	}
}

// Dataset returns a dataset's page. The refusal is why its owner's last try to
// read it another way failed.
func (p Presenter) Dataset(d dataset.Dataset, owned bool, refusal error) view.Page {
	selection := address.DataSelection(d.ID, d.Specimens)
	first := selection.Specimen
	v := view.Dataset{
		Name: cmp.Or(d.Name, p.T("data.pasted")), Complaint: p.Unreadable(refusal),
		Open: []view.Link{{ID: "in-lab", Text: p.T("data.in-lab"), Href: address.NewLab(selection, p.Offered).Address().String()}},
	}
	if first.FitsByHand() {
		room := address.Address{Path: address.RoomsPath}.With(address.DataParam, d.ID)
		v.Room = &room
		v.Open = append(v.Open, view.Link{ID: "in-challenge", Text: p.T("data.in-challenge"), Href: address.Challenge{Selection: selection}.Address().String()})
	}
	v.Open = append(v.Open, view.Link{ID: "in-tournament", Text: p.T("data.in-tournament"), Href: selection.Tournament().Address().String()})

	shown := first.Truth
	if d.IsBank() {
		shown, v.Summary = first.Case(selection.Draw).Observed, p.With("data.bank", i18n.Args{"Count": len(d.Specimens)})
	} else {
		p.describeTable(&v, d)
	}
	v.Grid = p.observedGrid(first, v.Name, shown, shown.Holes())

	if owned {
		reread, remove := address.InData(d.ID, address.DataReread), address.InData(d.ID, address.DataDelete)
		if v.Delete = &remove; !d.IsBank() {
			v.Reread, v.Options = &reread, p.readingChoices(d.Options)
		}
	}
	return p.frame(v.Page(), v.Name, address.InData(d.ID, ""), selection)
}

func (p Presenter) describeTable(v *view.Dataset, d dataset.Dataset) {
	t := d.Table()
	labels := map[[2]bool]string{{true, true}: "both", {true, false}: "rows", {false, true}: "columns", {false, false}: "none"}
	gaps, missing := len(t.Holes()), p.T("data.whole")
	if gaps > 0 {
		missing = p.With("data.missing", i18n.Args{"Count": gaps})
	}
	v.Summary = p.With("data.summary", i18n.Args{"Rows": t.Rows(), "Cols": t.Cols()}) + " " + missing +
		" " + p.T("data.labelled-"+labels[[2]bool{t.RowLabels != nil, t.ColLabels != nil}])
	v.OpenNote = p.T("data.compare")
	for _, remark := range d.Reading.Remarks {
		v.Remarks = append(v.Remarks, p.With("data.remark", i18n.Args{"Cause": p.Explain(remark)}))
	}
	if gaps == 0 {
		return
	}
	complete := address.InData(d.ID, address.DataCompleted)
	v.Complete, v.Strategies = &complete, view.Choice{Name: address.StrategyParam, Label: p.T("data.strategy")}
	for _, s := range p.Offered {
		v.Strategies.Options = append(v.Strategies.Options, view.Option{Value: s.ID, Text: p.strategyName(s.ID), Selected: s.ID == address.DefaultCompleter(p.Offered).ID})
	}
}
