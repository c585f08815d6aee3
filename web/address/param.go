// Package address maps the state of each page to and from its URL. A page has
// one table of parameters, which drives both directions.
package address

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"matrizoculta/internal/i18n"
)

// Error is a parameter with a value that it cannot take.
type Error struct {
	Name, Value string
	// Want is the id of a message that says what it can take, given Args.
	Want string
	Args i18n.Args
}

func (e *Error) Error() string { return fmt.Sprintf("parameter %s cannot be %q", e.Name, e.Value) }

// OutOfRange is the error for a parameter that is not a whole number from low to high.
func OutOfRange(name, value string, low, high int) *Error {
	return &Error{name, value, "want.range", i18n.Args{"Low": low, "High": high}}
}

// NotAmong is the error for a parameter that is none of options.
func NotAmong(name, value string, options []string) *Error {
	return &Error{name, value, "want.choice", i18n.Args{"Options": strings.Join(options, ", ")}}
}

// Query is a URL's parameters. A repeated one has its last value, and an empty
// one counts as missing.
type Query map[string]string

// ParseQuery reads a URL's query, in which a semicolon is ordinary text.
func ParseQuery(raw string) (Query, error) {
	values, err := url.ParseQuery(strings.ReplaceAll(raw, ";", "%3B"))
	if err != nil {
		return nil, &Error{Name: "?", Value: raw, Want: "want.query"}
	}
	return NewQuery(values), nil
}

// NewQuery returns the parameters of a parsed query or form.
func NewQuery(values url.Values) Query {
	query := Query{}
	for name, all := range values {
		if value := strings.TrimSpace(all[len(all)-1]); value != "" {
			query[name] = value
		}
	}
	return query
}

// Field is a parameter and its value.
type Field struct{ Name, Value string }

// Address is a path and its parameters, in the order of the page's table.
type Address struct {
	Path   string
	Fields []Field
}

// keepReadable undoes the escapes that a query does not need.
var keepReadable = strings.NewReplacer("%2C", ",", "%2A", "*")

func (a Address) String() string {
	var out strings.Builder
	out.WriteString(a.Path)
	separator := "?"
	for _, f := range a.Fields {
		out.WriteString(separator + f.Name + "=" + keepReadable.Replace(url.QueryEscape(f.Value)))
		separator = "&"
	}
	return out.String()
}

// Section returns the first part of the path: "/sala" for every page of a room.
func (a Address) Section() string {
	if a.Path == "" {
		return ""
	}
	first, _, _ := strings.Cut(a.Path[1:], "/")
	return "/" + first
}

// With returns the address with one more parameter, unless its value is empty.
func (a Address) With(name, value string) Address {
	if value != "" {
		a.Fields = append(slices.Clip(a.Fields), Field{name, value})
	}
	return a
}

// Without returns the address without a parameter.
func (a Address) Without(name string) Address {
	a.Fields = slices.DeleteFunc(slices.Clone(a.Fields), func(f Field) bool { return f.Name == name })
	return a
}

// param binds a parameter, or a family of them, to a part of a page's state.
type param struct {
	read  func(Query) error
	write func() []Field
}

// read goes down the table, so a parameter may depend on an earlier one.
func read(query Query, table []param) error {
	for _, p := range table {
		if err := p.read(query); err != nil {
			return err
		}
	}
	return nil
}

func write(path string, table []param) Address {
	a := Address{Path: path}
	for _, p := range table {
		a.Fields = append(a.Fields, p.write()...)
	}
	return a
}

// single is one parameter. It is left out of the URL when format returns "".
func single(name string, parse func(text string) error, format func() string) param {
	return param{
		read: func(q Query) error {
			if text, ok := q[name]; ok {
				return parse(text)
			}
			return nil
		},
		write: func() []Field {
			if text := format(); text != "" {
				return []Field{{name, text}}
			}
			return nil
		},
	}
}

// when writes the parameter only if it is relevant.
func (p param) when(relevant bool) param {
	if !relevant {
		p.write = func() []Field { return nil }
	}
	return p
}

func choice[T ~string](name string, field *T, options ...T) param {
	return single(name, func(text string) error {
		k := slices.IndexFunc(options, func(option T) bool { return strings.EqualFold(string(option), text) })
		if k < 0 {
			return NotAmong(name, text, spell(options))
		}
		*field = options[k]
		return nil
	}, func() string { return string(*field) })
}

func numberChoice(name string, field *int, options ...int) param {
	return single(name, func(text string) (err error) {
		if *field, err = strconv.Atoi(text); err != nil || !slices.Contains(options, *field) {
			return NotAmong(name, text, spell(options))
		}
		return nil
	}, func() string { return strconv.Itoa(*field) })
}

func whole(name string, field *int, low, high int) param {
	return single(name, func(text string) (err error) {
		if *field, err = strconv.Atoi(text); err != nil || *field < low || *field > high {
			return OutOfRange(name, text, low, high)
		}
		return nil
	}, func() string { return strconv.Itoa(*field) })
}

func flag(name string, field *bool) param {
	return single(name, func(text string) error {
		if *field = text == "1"; !*field && text != "0" {
			return NotAmong(name, text, []string{"0", "1"})
		}
		return nil
	}, func() string { return "1" }).when(*field)
}

func spell[T any](options []T) []string {
	texts := make([]string, len(options))
	for k, option := range options {
		texts[k] = fmt.Sprint(option)
	}
	return texts
}
