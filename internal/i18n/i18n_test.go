package i18n

import (
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	goi18n "github.com/nicksnyder/go-i18n/v2/i18n"

	"matrizoculta/internal/markup"
)

func messagesOf(t *testing.T, code string) map[string]*goi18n.Message {
	t.Helper()
	messages := map[string]*goi18n.Message{}
	formats := map[string]goi18n.UnmarshalFunc{"toml": toml.Unmarshal}
	names, _ := fs.Glob(messageFiles, "messages/*."+code+".toml")
	for _, name := range names {
		content, _ := messageFiles.ReadFile(name)
		file, err := goi18n.ParseMessageFileBytes(content, name, formats)
		if err != nil {
			t.Fatal(name, err)
		}
		for _, m := range file.Messages {
			messages[m.ID] = m
		}
	}
	return messages
}

var (
	argument = regexp.MustCompile(`\{\{[^}]*\}\}`)
	link     = regexp.MustCompile(`\]\([^)]*\)`)
)

func matches(pattern *regexp.Regexp, text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(pattern.FindAllString(text, -1))))
}

func TestLanguagesSayTheSameThings(t *testing.T) {
	first := messagesOf(t, Languages()[0].Code)
	for _, l := range Languages()[1:] {
		other := messagesOf(t, l.Code)
		for id := range maps.Keys(other) {
			if first[id] == nil {
				t.Errorf("only %s has %s", l.Code, id)
			}
		}
		for id, a := range first {
			switch b := other[id]; {
			case b == nil:
				t.Errorf("%s lacks %s", l.Code, id)
			case !slices.Equal(matches(argument, a.Other), matches(argument, b.Other)), (a.One == "") != (b.One == ""):
				t.Errorf("%s: %s takes other arguments", l.Code, id)
			case !slices.Equal(matches(link, a.Other), matches(link, b.Other)):
				t.Errorf("%s: %s has other links", l.Code, id)
			case strings.HasSuffix(id, ".code") && strings.Count(a.Other, "\n") != strings.Count(b.Other, "\n"):
				t.Errorf("%s: %s has another number of lines, and stages refer to them", l.Code, id)
			}
		}
	}
}

func TestEveryFormulaIsUnderstood(t *testing.T) {
	for _, l := range Languages() {
		for id, m := range messagesOf(t, l.Code) {
			html := markup.Blocks(argument.ReplaceAllString(m.Other, "1"))
			if strings.Contains(html, "<merror>") || strings.Contains(html, "$") {
				t.Errorf("%s: %s becomes %s", l.Code, id, html)
			}
		}
	}
}

func TestPreferred(t *testing.T) {
	for header, want := range map[string]string{
		"":                        "pt",
		"pt-BR,pt;q=0.9,en;q=0.8": "pt",
		"en-GB":                   "en",
		"de,en;q=0.5":             "en",
		"pt;q=0.2,en":             "en",
		"ja":                      "pt",
		";;;":                     "pt",
	} {
		if got := Preferred(header).Code; got != want {
			t.Errorf("Preferred(%q) = %s, want %s", header, got, want)
		}
	}
}
