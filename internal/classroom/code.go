package classroom

import (
	"crypto/rand"
	"encoding/binary"
	"strings"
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
