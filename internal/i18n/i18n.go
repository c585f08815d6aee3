// Package i18n holds every word that the pages show, and each language's way of
// writing numbers.
package i18n

import (
	"context"
	"embed"
	"io/fs"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"
	goi18n "github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"

	"matrizoculta/internal/number"
)

//go:embed messages/*.toml
var messageFiles embed.FS

// Language is one of the languages that the pages speak.
type Language struct {
	// Code names it in URLs and in the message files' names.
	Code string
	Tag  language.Tag
	number.Format
	// ListSeparator is the one that Excel expects in a CSV file.
	ListSeparator rune

	localizer *goi18n.Localizer
	plain     sync.Map // the messages that take no arguments, by id
}

// Languages returns the languages; the first is the fallback. The messages are
// loaded on first use, so commands that show no page do not wait for them.
var Languages = sync.OnceValue(func() []*Language {
	languages := []*Language{
		{Code: "pt", Tag: language.BrazilianPortuguese, Format: number.Format{DecimalMark: ","}, ListSeparator: ';'},
		{Code: "en", Tag: language.English, Format: number.Format{DecimalMark: "."}, ListSeparator: ','},
	}
	for _, l := range languages {
		l.localizer = goi18n.NewLocalizer(loadBundle(l.Code))
	}
	return languages
})

// loadBundle panics on a bad file: they are embedded, so any test finds it.
func loadBundle(code string) *goi18n.Bundle {
	bundle := goi18n.NewBundle(language.Make(code))
	bundle.RegisterUnmarshalFunc("toml", toml.Unmarshal)
	names, _ := fs.Glob(messageFiles, "messages/*."+code+".toml")
	for _, name := range names {
		if _, err := bundle.LoadMessageFileFS(messageFiles, name); err != nil {
			panic(name + ": " + err.Error())
		}
	}
	return bundle
}

// Find returns the language with that code.
func Find(code string) (*Language, bool) {
	for _, l := range Languages() {
		if l.Code == code {
			return l, true
		}
	}
	return nil, false
}

// Preferred returns the first language of an Accept-Language header that the
// pages speak, or the fallback.
func Preferred(acceptLanguage string) *Language {
	tags, _, _ := language.ParseAcceptLanguage(acceptLanguage) // a bad header states no preference
	for _, tag := range tags {
		base, _ := tag.Base()
		if l, ok := Find(base.String()); ok {
			return l
		}
	}
	return Languages()[0]
}

// Args are the values that a message refers to. "Count" also picks its plural form.
type Args map[string]any

// Missing opens the text that stands in for a message that cannot be written.
const Missing = "⟦"

// T returns the message with that id.
func (l *Language) T(id string) string {
	if text, ok := l.plain.Load(id); ok {
		return text.(string)
	}
	text := l.With(id, nil)
	l.plain.Store(id, text)
	return text
}

// With returns the message with that id, filled in with args.
func (l *Language) With(id string, args Args) string {
	// A message with one form only comes back with an error for a count of 1, but whole.
	text, _ := l.localizer.Localize(&goi18n.LocalizeConfig{
		MessageID:    id,
		TemplateData: args,
		PluralCount:  args["Count"],
	})
	if text == "" {
		return Missing + id
	}
	return text
}

// Has reports whether there is a message with that id.
func (l *Language) Has(id string) bool { return !strings.HasPrefix(l.T(id), Missing) }

// List writes a list as in a sentence: "1, 2 e 3".
func (l *Language) List(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " " + l.T("word.and") + " " + items[last]
}

type contextKey struct{}

// NewContext returns a context that carries l.
func NewContext(ctx context.Context, l *Language) context.Context {
	return context.WithValue(ctx, contextKey{}, l)
}

// FromContext returns the language that ctx carries, or the fallback.
func FromContext(ctx context.Context) *Language {
	if l, ok := ctx.Value(contextKey{}).(*Language); ok {
		return l
	}
	return Languages()[0]
}
