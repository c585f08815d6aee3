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

// LanguageParam sets the language on any page.
const LanguageParam = "idioma"

// Error is a parameter with a value that it cannot take.
type Error struct {
	Name, Value string
	// Want is the id of a message that says what it can take, given Args.
	Want string
	Args i18n.Args
	// Nearest is the closest value that it can take, if there is such a thing.
	Nearest string
}

func (e *Error) Error() string { return fmt.Sprintf("parameter %s cannot be %q", e.Name, e.Value) }

// OutOfRange is the error for a parameter that is not a whole number from low to high.
func OutOfRange(name, value string, low, high int) *Error {
	e := &Error{Name: name, Value: value, Want: "want.range", Args: i18n.Args{"Low": low, "High": high}}
	if n, err := strconv.Atoi(value); err == nil {
		e.Nearest = strconv.Itoa(min(max(n, low), high))
	}
	return e
}

// NotAmong is the error for a parameter that is none of options.
func NotAmong(name, value string, options []string) *Error {
	args := i18n.Args{"Options": strings.Join(options, ", ")}
	return &Error{Name: name, Value: value, Want: "want.choice", Args: args}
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

// Mend gives a refused parameter its nearest value, or else drops it. It reports whether the query has changed.
func (q Query) Mend(refusal *Error) bool {
	before := q[refusal.Name]
	delete(q, refusal.Name)
	if refusal.Nearest != "" {
		q[refusal.Name] = refusal.Nearest
	}
	return before != refusal.Nearest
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

// EndingIn returns the address with one more parameter, whose value is for a script to add.
func (a Address) EndingIn(name string) string {
	a.Fields = append(slices.Clip(a.Fields), Field{Name: name})
	return a.String()
}

// Query returns the address's parameters as they would be read.
func (a Address) Query() Query {
	query := Query{}
	for _, f := range a.Fields {
		query[f.Name] = f.Value
	}
	return query
}

// Without returns the address without a parameter.
func (a Address) Without(name string) Address {
	a.Fields = slices.DeleteFunc(slices.Clone(a.Fields), func(f Field) bool { return f.Name == name })
	return a
}
