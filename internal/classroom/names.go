package classroom

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// cleanName returns a name on one line, with single spaces and nothing invisible.
func cleanName(typed string) (string, error) {
	visible := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsControl(r):
			return ' '
		case unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point):
			return -1
		default:
			return r
		}
	}, typed)
	name := norm.NFC.String(strings.Join(strings.Fields(visible), " "))
	if name == "" || utf8.RuneCountInString(name) > MaxNameLength {
		return "", ErrBadName
	}
	return name, nil
}

// nameKey is equal for names that differ only in case or in how they are encoded.
func nameKey(name string) string { return cases.Fold().String(norm.NFKC.String(name)) }

// looseKey is also equal for names that differ in accents, spacing or punctuation.
func looseKey(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, norm.NFD.String(nameKey(name)))
}
