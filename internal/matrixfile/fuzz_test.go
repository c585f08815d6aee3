package matrixfile_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"matrizoculta/internal/matrixfile"
)

// FuzzRead reads with some settings, and gives each question the answer that a bit of picks chooses.
func FuzzRead(f *testing.F) {
	for _, content := range samples(f) {
		f.Add(content, "", byte(0))
	}
	var cases map[string]struct{ Text string }
	loadJSON(f, "testdata/hesitations.json", &cases)
	seedSettings := []string{"", "long=yes", "row=1:labels column=2:skip", "header=no labels=yes row=2:numbers"}
	for _, c := range cases {
		for _, settings := range seedSettings {
			f.Add([]byte(c.Text), settings, byte(len(c.Text)))
		}
	}
	f.Add([]byte("\n\nA"), "row=3:skip row=1:numbers", byte(0))
	f.Add([]byte("a;0\n;0\n;000"), "", byte(0))
	f.Fuzz(func(t *testing.T, content []byte, settings string, picks byte) {
		var options matrixfile.Options
		for setting := range strings.FieldsSeq(settings) {
			name, value, _ := strings.Cut(setting, "=")
			if with, ok := options.With(matrixfile.Setting{Name: name, Value: value}); ok {
				options = with
			}
		}
		var answered []string
		for bit := range 8 {
			table, err := matrixfile.Read(content, matrixfile.Browser, options)
			if err == nil && !isSound(table) {
				t.Errorf("read as %v", table)
			}
			question, asked := errors.AsType[*matrixfile.Question](err)
			if !asked || len(question.Answers) == 0 {
				return
			}
			answer := question.Answers[int(picks>>bit&1)%len(question.Answers)]
			with, ok := options.With(answer.Setting)
			if !ok || slices.Contains(answered, question.Error()+answer.String()) {
				t.Fatalf("%s does not settle: %v", answer, question)
			}
			options, answered = with, append(answered, question.Error()+answer.String())
		}
	})
}

func isSound(table matrixfile.Table) bool {
	return table.Rows() > 0 && table.Cols() > 0 && len(table.Entries()) <= matrixfile.Browser.Entries &&
		(table.RowLabels == nil || len(table.RowLabels) == table.Rows()) &&
		(table.ColLabels == nil || len(table.ColLabels) == table.Cols()) &&
		!slices.ContainsFunc(table.Entries(), func(x float64) bool { return math.IsInf(x, 0) })
}
