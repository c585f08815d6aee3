package address

import (
	"net/url"
	"slices"
	"strings"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/lab"
	"matrizoculta/internal/matrixfile"
)

// The paths for visitors' own matrices and functions.
const (
	DataPath      = "/dados"
	DataReread    = "/leitura"
	DataDelete    = "/apagar"
	DataCompleted = "/completa"
	BankPath      = "/banco.zip"
	StarterPath   = "/equipe.py"
	VersionPath   = "/versao"
)

// The parameters and form fields for them.
const (
	// DataParam puts a dataset in place of the twelve matrices.
	DataParam    = "dados"
	FileParam    = "arquivo"
	TextParam    = "texto"
	ExampleParam = "exemplo"
	HeaderParam  = "cabecalho"
	LabelsParam  = "rotulos"
	DecimalParam = "virgula"
	FormatParam  = "formato"
	// SettingParam is any option as its flag has it, such as long=yes. MissingParam is a way to mark a hole.
	SettingParam = "opcao"
	MissingParam = "ausente"
	// KeepParam adds to a dataset's options, which a form otherwise replaces.
	KeepParam = "manter"
	// ReplacesParam is a dataset with no reading yet, of which an upload is the corrected text.
	ReplacesParam = "substitui"
	// VersionParam is the version of the teams' files that a page shows.
	VersionParam = "v"
)

// Watch returns the address that answers when the teams' files are no longer at a version.
func Watch(version string) Address { return Address{Path: VersionPath}.With(VersionParam, version) }

// InData returns the address of a path within a dataset's page.
func InData(id, path string) Address { return Address{Path: DataPath + "/" + id + path} }

// DataSelection is the first of a dataset's matrices at the standard draw.
func DataSelection(id string, specimens []lab.Specimen) Selection {
	return Selection{Specimen: specimens[0], Draw: lab.Draw{Share: lab.DefaultShare}, Data: id, Shelf: specimens}
}

// dataParam is only written: a dataset is looked up before its page's state is read.
func dataParam(id *string) param {
	return single(DataParam, func(string) error { return nil }, func() string { return *id })
}

// ParseOptions reads how a file is to be read, given the options that it has had.
func ParseOptions(form url.Values, before matrixfile.Options) (o matrixfile.Options, err error) {
	q := NewQuery(form)
	if q[KeepParam] != "" {
		o = before
	}
	if form.Has(DecimalParam) { // empty, it is for the reader to find again
		o.DecimalComma = ""
	}
	answers := []matrixfile.Choice{matrixfile.Yes, matrixfile.No}
	err = read(q, []param{
		choice(HeaderParam, &o.Header, answers...),
		choice(LabelsParam, &o.Labels, answers...),
		choice(DecimalParam, &o.DecimalComma, answers...),
	})
	if err != nil {
		return o, err
	}
	settings := form[SettingParam]
	if text, ok := q[MissingParam]; ok {
		settings = append(slices.Clip(settings), matrixfile.MissingSetting+"="+text)
	}
	for _, text := range settings {
		name, value, _ := strings.Cut(text, "=")
		var ok bool
		o, ok = o.With(matrixfile.Setting{Name: name, Value: value})
		if !ok {
			return o, &Error{Name: SettingParam, Value: text, Want: "want.setting"}
		}
	}
	return o, nil
}

// DefaultCompleter is the strategy that fills a table unless another is asked for.
func DefaultCompleter(offered estimate.List) estimate.Strategy {
	if best, ok := offered.Find(estimate.Auto.ID); ok {
		return best
	}
	return offered[len(offered)-1]
}

// ParseCompletion reads which strategy is to fill a table, and the format of the file.
func ParseCompletion(q Query, offered estimate.List) (s estimate.Strategy, format string, err error) {
	id, format := DefaultCompleter(offered).ID, "csv"
	err = read(q, []param{choice(StrategyParam, &id, offered.IDs()...), choice(FormatParam, &format, "csv", "xlsx")})
	s, _ = offered.Find(id)
	return s, format, err
}
