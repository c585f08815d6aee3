// Package secret makes the unguessable strings that stand in for accounts:
// visitors' tokens, hosts' keys and datasets' links.
package secret

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
)

// New returns a new secret.
func New() string { return rand.Text() }

// Digest is what is kept of a secret, so that the database opens nothing.
func Digest(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}
