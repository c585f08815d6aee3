package web

import (
	"context"
	"net/http"
	"runtime"
	"strings"
	"testing"
	"time"

	"matrizoculta/internal/testkit"
)

func TestDroppedConnectionsLeaveNothingRunning(t *testing.T) {
	s := newTestServer(t)
	host := testkit.OpenRoom(t, start(t, s))
	ana := host.Seat("Ana")
	for range 5 {
		host.Listen("").Close()
		ana.Listen("").Close()
		for _, path := range []string{
			"/torneio?sorteios=1000",
			"/torneio?sorteios=100&grupo=posto-baixo",
			"/?estrategia=auto&matriz=imagem&painel=curva",
		} {
			ctx, hangUp := context.WithCancel(t.Context())
			r, _ := http.NewRequestWithContext(ctx, http.MethodGet, host.Site+path, nil)
			r.Header.Set(asFragments[0], asFragments[1])
			response, err := http.DefaultClient.Do(r)
			hangUp()
			if err != nil {
				t.Fatal(err)
			}
			_ = response.Body.Close()
		}
	}

	stacks := make([]byte, 1<<20)
	for deadline := time.Now().Add(testkit.Patience); ; time.Sleep(20 * time.Millisecond) {
		running := string(stacks[:runtime.Stack(stacks, true)])
		serving := strings.Contains(running, "chi/v5.(*Mux).ServeHTTP")
		working := strings.Contains(running, "slow.(*Runner).work") || strings.Contains(running, "jobs.(*Gate).start")
		if !serving && !working && admitted(s) == 0 {
			return
		} else if time.Now().After(deadline) {
			t.Fatalf("still running:\n%s", running)
		}
	}
}
