package matrixfile

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"matrizoculta/internal/i18n"
)

// Choice is an answer to a question about a file. The zero value leaves it to the reader.
type Choice string

// The two answers.
const (
	Yes Choice = "yes"
	No  Choice = "no"
)

// Role is what a row or a column of a file is for. The zero value is undecided.
type Role string

// The roles.
const (
	Numbers Role = "numbers"
	Labels  Role = "labels"
	LeftOut Role = "skip"
)

// Options settle what a file may leave open.
type Options struct {
	// Header is whether the first row labels the columns, and Labels whether the first column labels the rows.
	Header, Labels Choice
	// DecimalComma is whether a comma is the decimal mark.
	DecimalComma Choice
	// Long is whether each line has one entry: its row, its column and its value.
	Long Choice `json:",omitzero"`
	// Missing are more ways to mark a hole. Known are values that only look like one:
	// a number such as −9999, or a dash that means zero.
	Missing, Known []string `json:",omitzero"`
	// Rows and Columns give roles by the numbers that the file's lines and columns have, from 1.
	Rows, Columns map[int]Role `json:",omitzero"`
}

// Setting is one option, under the name of its flag.
type Setting struct{ Name, Value string }

func (s Setting) String() string { return s.Name + "=" + s.Value }

// The names of the settings.
const (
	HeaderSetting  = "header"
	LabelsSetting  = "labels"
	DecimalSetting = "decimal-comma"
	LongSetting    = "long"
	MissingSetting = "missing"
	KnownSetting   = "known"
	RowSetting     = "row"
	ColumnSetting  = "column"
)

// RoleSetting returns the [RowSetting] or [ColumnSetting] that gives one of them a role.
func RoleSetting(name string, number int, role Role) Setting {
	return Setting{name, fmt.Sprint(number, ":", role)}
}

// Bounds on what a visitor can add to the options.
const maxSettings, maxSettingLength = 1000, 200

// With returns the options with one more setting, or false if it is not a valid one.
func (o Options) With(s Setting) (Options, bool) {
	if len(s.Value) > maxSettingLength || len(o.Missing)+len(o.Known)+len(o.Rows)+len(o.Columns) >= maxSettings {
		return o, false
	}
	choices := map[string]*Choice{
		HeaderSetting: &o.Header, LabelsSetting: &o.Labels, DecimalSetting: &o.DecimalComma, LongSetting: &o.Long,
	}
	ok := true
	without := func(texts []string) []string {
		return slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == s.Value })
	}
	switch s.Name {
	case MissingSetting:
		o.Missing, o.Known = append(without(o.Missing), s.Value), without(o.Known)
	case KnownSetting:
		o.Missing, o.Known = without(o.Missing), append(without(o.Known), s.Value)
	case RowSetting:
		o.Rows, ok = withRole(o.Rows, s.Value)
	case ColumnSetting:
		o.Columns, ok = withRole(o.Columns, s.Value)
	default:
		ok = choices[s.Name] != nil && slices.Contains([]Choice{Yes, No}, Choice(s.Value))
		if ok {
			*choices[s.Name] = Choice(s.Value)
		}
	}
	return o, ok
}

func withRole(roles map[int]Role, text string) (map[int]Role, bool) {
	digits, role, _ := strings.Cut(text, ":")
	number, err := strconv.Atoi(digits)
	with := map[int]Role{}
	maps.Copy(with, roles)
	with[number] = Role(role)
	return with, err == nil && number > 0 && slices.Contains([]Role{Numbers, Labels, LeftOut}, Role(role))
}

// Question is a refusal that any of its answers would settle.
type Question struct {
	Cause *i18n.Error
	// Line and Column say what it is about; either may be 0.
	Line, Column int
	Answers      []Answer
}

// Answer is a setting, and the id of the message that says what it means.
type Answer struct {
	Setting
	Meaning string
}

func (q *Question) Error() string { return q.Cause.Error() }

func (q *Question) Unwrap() error { return q.Cause }

func ask(cause string, line, column int, text string, answers ...Answer) *Question {
	args := i18n.Args{"Line": line, "Column": column, "Text": excerpt(text)}
	answers = slices.DeleteFunc(answers, func(a Answer) bool { return len(a.Value) > maxSettingLength })
	return &Question{refusal(cause, args), line, column, answers}
}

func answer(meaning string, s Setting) Answer { return Answer{s, "answer." + meaning} }

// yesOrNo returns the two answers to the setting with that name.
func yesOrNo(name, yes, no string) []Answer {
	return []Answer{answer(yes, Setting{name, string(Yes)}), answer(no, Setting{name, string(No)})}
}

func skipRow(line int) Answer { return answer("skip-row", RoleSetting(RowSetting, line, LeftOut)) }

func skipColumn(number int) Answer {
	return answer("skip-column", RoleSetting(ColumnSetting, number, LeftOut))
}
