package classroom

import (
	"crypto/rand"
	"encoding/binary"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// A code is read from the back of a hall, so no two of its characters look alike.
const (
	codeAlphabet = "ACDEFHJKMNPRTWXY3479"
	codeLength   = 6
)

func newCode() string {
	code := make([]byte, codeLength)
	for k := range code {
		code[k] = codeAlphabet[secretNumber()%uint64(len(codeAlphabet))]
	}
	return string(code)
}

func secretNumber() uint64 {
	var bytes [8]byte
	_, _ = rand.Read(bytes[:]) // documented never to fail
	return binary.LittleEndian.Uint64(bytes[:])
}

// NormalCode returns a code as it is written on the projector, however it was typed.
func NormalCode(typed string) string {
	return strings.ToUpper(strings.NewReplacer(" ", "", "-", "").Replace(typed))
}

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
