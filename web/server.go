// Package web is the lab's HTTP server: the middleware around the pages of package handler, and the listener.
package web

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"runtime"
	"slices"
	"sync"
	"time"

	"matrizoculta/web/exchange"
	"matrizoculta/web/handler"
	"matrizoculta/web/network"
	"matrizoculta/web/present"
	"matrizoculta/web/problem"
	"matrizoculta/web/ratelimit"
	"matrizoculta/web/slow"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"matrizoculta/internal/classroom"
	"matrizoculta/internal/dataset"
	"matrizoculta/internal/estimate"
	"matrizoculta/internal/jobs"
	"matrizoculta/internal/sqlite"
	"matrizoculta/internal/teamcode"
	"matrizoculta/static"
)

// Limits on a request.
const (
	maxHeaderBytes = 64 << 10
	headerTimeout  = 10 * time.Second
	readTimeout    = 30 * time.Second
	idleTimeout    = 2 * time.Minute
	shutdownGrace  = 5 * time.Second
)

// Server is the lab's HTTP handler.
type Server struct {
	http.Handler
	site    *handler.Site
	closing chan struct{}
}

// Config is what a server is made from.
type Config struct {
	Log *slog.Logger
	DB  *sqlite.DB
	// Solutions are the teams' functions, which join the strategies.
	Solutions *teamcode.Set
	// Strategies are those on offer.
	Strategies estimate.List
	// PublicURL, if set, is the scheme and host by which visitors reach the server.
	PublicURL *url.URL
	// MayOpen lets a room's host open a loopback server to the local network.
	MayOpen bool
}

// New returns a server.
func New(c Config) *Server {
	networks := &network.Network{PublicURL: c.PublicURL, MayOpen: c.MayOpen, LocalAddresses: network.LocalAddresses}
	offered := func() estimate.List { return slices.Concat(c.Strategies, c.Solutions.Strategies()) }
	closing := make(chan struct{})
	site := &handler.Site{
		Log:            c.Log,
		Adapter:        exchange.Adapter{Log: c.Log, Offered: offered, OverHTTPS: networks.OverHTTPS},
		DB:             c.DB,
		DataQuota:      dataset.DefaultQuota,
		Rooms:          classroom.NewRooms(c.DB, time.Now, present.ReservedNames()),
		Teams:          c.Solutions,
		Network:        networks,
		Limiter:        ratelimit.New(networks.Client),
		Slow:           slow.NewRunner(),
		Uploads:        jobs.NewGate(),
		DrawingStreams: make(jobs.Semaphore, 2*runtime.GOMAXPROCS(0)),
		Closing:        closing,
	}
	return &Server{Handler: newRouter(site), site: site, closing: closing}
}

func newRouter(site *handler.Site) http.Handler {
	adapter := site.Adapter
	r := chi.NewRouter()
	r.Use(
		logRequests(site.Log),
		secureHeaders,
		chooseLanguage(adapter),
		recoverPanics(adapter),
		sameOriginOnly(adapter, site.Network.PublicURL),
		limitBody(adapter),
		middleware.GetHead,
		middleware.StripSlashes,
	)
	notFound := adapter.Refuse(problem.ErrNotFound)
	r.NotFound(notFound)
	r.MethodNotAllowed(adapter.Refuse(problem.ErrMethod))
	r.Get("/healthz", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusOK) })
	r.Method(http.MethodGet, static.Prefix+"*", static.Handler(notFound))
	site.Route(r)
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
		WriteTimeout:      exchange.WriteTimeout,
		IdleTimeout:       idleTimeout,
		ErrorLog:          slog.NewLogLogger(s.site.Log.Handler(), slog.LevelWarn),
	}
	server.RegisterOnShutdown(func() { close(s.closing) })
	s.site.Network.Bind(listener.Addr(), func(extra net.Listener) {
		s.site.Log.Info("open to the local network", "addr", extra.Addr())
		go func() { _ = server.Serve(extra) }() // it ends with the server
	})
	var clock sync.WaitGroup
	defer clock.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	clock.Go(func() { s.site.Rooms.KeepTime(ctx) })

	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	s.site.Log.Info("shutting down")
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}
