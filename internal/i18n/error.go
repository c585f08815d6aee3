package i18n

import (
	"errors"
	"maps"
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
