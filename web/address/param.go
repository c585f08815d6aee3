package address

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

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
		*field, err = strconv.Atoi(text)
		if err != nil || !slices.Contains(options, *field) {
			return NotAmong(name, text, spell(options))
		}
		return nil
	}, func() string { return strconv.Itoa(*field) })
}

func whole(name string, field *int, low, high int) param {
	return single(name, func(text string) (err error) {
		*field, err = strconv.Atoi(text)
		if err != nil || *field < low || *field > high {
			return OutOfRange(name, text, low, high)
		}
		return nil
	}, func() string { return strconv.Itoa(*field) })
}

func flag(name string, field *bool) param {
	return single(name, func(text string) error {
		*field = text == "1"
		if !*field && text != "0" {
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
