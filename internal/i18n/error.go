package i18n

import (
	"encoding/json"
	"errors"
	"maps"
	"strings"
	"unicode"
)

// Error is a failure that a person must understand, as the id of a message.
// Pages say it in their language; commands print it in English.
type Error struct {
	ID   string
	Args Args
}

func (e *Error) Error() string {
	english, _ := Find("en")
	return english.Explain(e)
}

// UnmarshalJSON gives a stored error's whole numbers back as such. As floats they
// would choose no plural form, and print as 1e+06.
func (a *Args) UnmarshalJSON(text []byte) error {
	if err := json.Unmarshal(text, (*map[string]any)(a)); err != nil {
		return err
	}
	for name, value := range *a {
		if x, ok := value.(float64); ok && x == float64(int(x)) {
			(*a)[name] = int(x)
		}
	}
	return nil
}

// Quote readies someone's text for a message: on one line, and cut after that many characters.
func Quote(text string, limit int) string {
	isBreak := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	runes := []rune(strings.Join(strings.FieldsFunc(text, isBreak), " "))
	if len(runes) > limit {
		return string(runes[:limit]) + "…"
	}
	return string(runes)
}

// Explain says what an error is, in the language if it is an [Error]. One may
// have another as its "Cause".
func (l *Language) Explain(err error) string {
	e, ok := errors.AsType[*Error](err)
	if !ok {
		return err.Error()
	}
	args := maps.Clone(e.Args)
	if cause, ok := args["Cause"].(error); ok {
		args["Cause"] = l.Explain(cause)
	}
	return l.With(e.ID, args)
}
