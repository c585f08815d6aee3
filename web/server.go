// Package web serves the lab over HTTP. A handler reads a page's state from the
// URL, has package present draw it, and sends it whole or as fragments.
package web

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"runtime"
	"sync"
	"time"

	"matrizoculta/web/present"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"matrizoculta/internal/classroom"
	"matrizoculta/internal/dataset"
	"matrizoculta/internal/estimate"
	"matrizoculta/internal/jobs"
	"matrizoculta/internal/sqlite"
	"matrizoculta/internal/teamcode"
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
	log        *slog.Logger
	db         *sqlite.DB
	dataQuota  dataset.Quota
	solutions  *teamcode.Set
	rooms      *classroom.Rooms
	strategies estimate.List
	answers    jobs.Cache
	// An upload has its place for as long as it takes to arrive, so it takes none of the others'.
	heavy, uploads *gate
	// These bound how many streams, and how many pages of datasets, are drawn at once.
	drawingStreams, drawingData turns
	doorman                     *doorman
	network                     *network
	// closing is closed at shutdown, which would otherwise wait for every stream.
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
	s := &Server{
		log:            c.Log,
		db:             c.DB,
		dataQuota:      dataset.DefaultQuota,
		solutions:      c.Solutions,
		rooms:          classroom.NewRooms(c.DB, time.Now, present.ReservedNames()),
		strategies:     c.Strategies,
		heavy:          newGate(),
		uploads:        newGate(),
		drawingStreams: make(turns, 2*runtime.GOMAXPROCS(0)),
		drawingData:    make(turns, 2),
		doorman:        newDoorman(),
		network:        &network{publicURL: c.PublicURL, mayOpen: c.MayOpen, localAddresses: localAddresses},
		closing:        make(chan struct{}),
	}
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
		r.Get("/", s.handle(s.showLab))
		r.Get(address.ChallengePath, s.handle(s.showChallenge))
		r.Get(address.WorksheetPath, s.handle(s.showWorksheet))
		r.Get(address.TournamentPath, s.handle(s.showTournament))
		r.Get(address.TournamentCSVPath, s.handle(s.downloadTournament))
		r.Get(address.ExercisesPath, s.handle(showExercises))
		r.Get(address.GuidePath, s.handle(showGuide))
		r.Get(address.StarterPath, s.handle(downloadStarter))
		r.Get(address.BankPath, s.handle(downloadBank))
		r.Get(address.VersionPath, s.handle(s.awaitSave))
		r.Route(address.DataPath, s.dataRoutes)
		r.Get(address.RoomsPath, s.handle(s.showEntrance))
		r.Post(address.RoomsPath, s.handle(s.openRoom))
	})
	r.Route(address.RoomsPath+"/{code}", s.roomRoutes)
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
	server.RegisterOnShutdown(func() { close(s.closing) })
	s.network.bound, _ = netip.ParseAddrPort(listener.Addr().String())
	s.network.serve = func(extra net.Listener) {
		s.log.Info("open to the local network", "addr", extra.Addr())
		go func() { _ = server.Serve(extra) }() // it ends with the server
	}
	var clock sync.WaitGroup
	defer clock.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	clock.Go(func() { s.rooms.KeepTime(ctx) })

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
