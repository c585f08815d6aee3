// Package web serves the lab over HTTP. A handler reads a page's state from the
// URL, has package present draw it, and sends it whole or as fragments.
package web

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"matrizoculta/static"
	"matrizoculta/web/address"
)

// Limits on a request.
const (
	maxHeaderBytes = 64 << 10
	maxBodyBytes   = 64 << 10
	headerTimeout  = 10 * time.Second
	readTimeout    = 30 * time.Second
	writeTimeout   = 60 * time.Second
	idleTimeout    = 2 * time.Minute
	shutdownGrace  = 5 * time.Second
)

// Server is the lab's HTTP handler.
type Server struct {
	http.Handler
	log   *slog.Logger
	heavy *gate
}

// New returns a server that logs to log.
func New(log *slog.Logger) *Server {
	s := &Server{log: log, heavy: newGate()}
	s.Handler = s.routes()
	return s
}

func (s *Server) routes() http.Handler {
	r := chi.NewRouter()
	r.Use(s.logRequests, secureHeaders, s.chooseLanguage, s.recoverPanics, s.sameOriginOnly, s.limitBody, middleware.GetHead, middleware.StripSlashes)
	r.NotFound(s.refuse(errNotFound))
	r.MethodNotAllowed(s.refuse(errMethod))

	r.Get("/healthz", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusOK) })
	r.Method(http.MethodGet, static.Prefix+"*", static.Handler(s.refuse(errNotFound)))
	r.Group(func(r chi.Router) {
		r.Use(compress)
		r.Get("/", s.handle(showLab))
		r.Get(address.ChallengePath, s.handle(showChallenge))
		r.Get(address.WorksheetPath, s.handle(showWorksheet))
		r.Get(address.TournamentPath, s.handle(s.showTournament))
		r.Get(address.TournamentCSVPath, s.handle(s.downloadTournament))
		r.Get(address.ExercisesPath, s.handle(showExercises))
		r.Get(address.GuidePath, s.handle(showGuide))
	})
	return r
}

// Serve answers requests on listener until ctx is done, then gives those under
// way a moment to finish.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler:           s,
		MaxHeaderBytes:    maxHeaderBytes,
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       readTimeout,
		WriteTimeout:      writeTimeout,
		IdleTimeout:       idleTimeout,
		ErrorLog:          slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	s.log.Info("shutting down")
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}
