package e2e

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/sqlite"
	"matrizoculta/internal/testkit"
	"matrizoculta/web"
)

type wrapper = func(http.Handler) http.Handler

// server is the lab on loopback. It can be stopped, and started again at the same address.
type server struct {
	t          testing.TB
	addr, data string
	solutions  []string
	middleware []wrapper
	stop       func()
}

func newServer(t testing.TB, solutions []string, middleware ...wrapper) *server {
	t.Helper()
	s := &server{t: t, addr: "127.0.0.1:0", data: t.TempDir(), solutions: solutions, middleware: middleware}
	s.start()
	t.Cleanup(func() { s.stop() }) // after the tabs have closed
	return s
}

func (s *server) start() {
	s.t.Helper()
	listener, err := new(net.ListenConfig).Listen(s.t.Context(), "tcp", s.addr)
	if err != nil {
		s.t.Fatal(err)
	}
	s.addr = listener.Addr().String()
	db := sqlite.New(s.data)
	lab := web.New(web.Config{
		Log:        slog.New(slog.NewTextHandler(s.t.Output(), &slog.HandlerOptions{Level: slog.LevelError})),
		DB:         db,
		Solutions:  testkit.Solutions(s.t, s.solutions...),
		Strategies: estimate.All(),
	})
	for _, wrap := range s.middleware {
		lab.Handler = wrap(lab.Handler)
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(s.t.Context()))
	served := make(chan error)
	go func() { served <- lab.Serve(ctx, listener) }()
	s.stop = sync.OnceFunc(func() {
		cancel()
		if err := <-served; err != nil {
			s.t.Error(err)
		}
		_ = db.Close()
	})
}

func (s *server) site() string { return "http://" + s.addr }

// serve starts the lab, behind any middleware, and returns its address.
func serve(t testing.TB, middleware ...wrapper) string {
	t.Helper()
	return newServer(t, nil, middleware...).site()
}

// holdBack delays the replies to URLs that have part in their query, until release is called.
func holdBack(t testing.TB, part string) (middleware wrapper, release func()) {
	t.Helper()
	held, release := context.WithCancel(t.Context())
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if strings.Contains(r.URL.RawQuery, part) {
				<-held.Done()
			}
			next.ServeHTTP(w, r)
		})
	}, release
}
