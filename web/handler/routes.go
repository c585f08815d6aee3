// Package handler has the routes, and a file of handlers for each page. A handler
// reads a page's state from the URL, has package present draw it, and sends it.
package handler

import (
	"log/slog"
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/klauspost/compress/gzhttp"

	"matrizoculta/internal/classroom"
	"matrizoculta/internal/dataset"
	"matrizoculta/internal/jobs"
	"matrizoculta/internal/sqlite"
	"matrizoculta/internal/teamcode"
	"matrizoculta/web/address"
	"matrizoculta/web/exchange"
	"matrizoculta/web/network"
	"matrizoculta/web/ratelimit"
	"matrizoculta/web/slow"
)

// Site is what the handlers share.
type Site struct {
	Log       *slog.Logger
	Adapter   exchange.Adapter
	DB        *sqlite.DB
	DataQuota dataset.Quota
	Rooms     *classroom.Rooms
	Teams     *teamcode.Set
	Network   *network.Network
	Limiter   *ratelimit.Limiter
	Slow      *slow.Runner
	// An upload has its place for as long as it takes to arrive, so it takes none of the others'.
	Uploads *jobs.Gate
	// A reveal wakes every stream at once. Drawing a few at a time bounds the memory.
	DrawingStreams jobs.Semaphore
	// Closing is closed at shutdown, which would otherwise wait for every stream.
	Closing <-chan struct{}
}

// Route adds every page to r.
func (s *Site) Route(r chi.Router) {
	r.Group(func(r chi.Router) {
		r.Use(compress)
		r.Get("/", s.page(s.showLab))
		r.Get(address.ChallengePath, s.page(s.showChallenge))
		r.Get(address.WorksheetPath, s.page(s.showWorksheet))
		r.Get(address.TournamentPath, s.page(s.showTournament))
		r.Get(address.TournamentCSVPath, s.page(s.downloadTournament))
		r.Get(address.PhotoPath, s.page(s.showPhoto))
		r.Post(address.PhotoPath, s.page(s.addPhoto))
		r.Get(address.ExercisesPath, s.page(showExercises))
		r.Get(address.GuidePath, s.page(showGuide))
		r.Get(address.LessonsPath, s.page(showLessons))
		r.Get(address.LessonsPath+"/{id}", s.page(s.showSlide))
		r.Get(address.LessonsPath+"/{id}"+address.LessonNotes, s.page(showLessonNotes))
		r.Get(address.StarterPath, s.page(downloadStarter))
		r.Get(address.BankPath, s.page(downloadBank))
		r.Get(address.VersionPath, s.page(s.awaitSave))
		r.Route(address.DataPath, s.routeData)
		r.Get(address.RoomsPath, s.page(s.showEntrance))
		r.Post(address.RoomsPath, s.page(s.openRoom))
	})
	r.Get(address.PhotoPath+"/{image}.png", s.page(s.showImage)) // compressed already
	r.Route(address.RoomsPath+"/{code}", s.routeRoom)
}

func (s *Site) routeData(r chi.Router) {
	r.Get("/", s.page(s.showUploadForm))
	r.Post("/", s.page(s.addDataset))
	r.Get("/{id}", s.withDataset(unlessPicture(s.showDataset)))
	r.Get("/{id}"+address.DataCompleted, s.withDataset(unlessPicture(s.downloadCompleted)))
	r.Post("/{id}"+address.DataReread, s.asOwner(unlessPicture(s.rereadDataset)))
	r.Post("/{id}"+address.DataDelete, s.asOwner(s.deleteDataset))
}

func (s *Site) routeRoom(r chi.Router) {
	r.Get(address.RoomEvents, s.inRoom(s.streamRoom)) // not compressed: that takes 800 kB for each stream
	r.Post(address.RoomCells, s.inRoom(saveCells))    // nor is a reply of a few bytes
	r.Group(func(r chi.Router) {
		r.Use(compress)
		r.Get("/", s.inRoom(showRoom))
		r.Post(address.RoomJoin, s.inRoom(join))
		r.Post(address.RoomGuesses, s.inRoom(handIn))

		r.Get(address.RoomPanel, s.inRoom(s.showPanel))
		r.Get(address.RoomManage, s.asHost(s.showManage))
		r.Get(address.RoomResults, s.asHost(downloadResults))
		r.Get(address.RoomStandings, s.asHost(downloadStandings))
		r.Post(address.RoomRound, s.command(s.startRound, address.RoomPanel))
		r.Post(address.RoomReveal, s.command(reveal, address.RoomPanel))
		r.Post(address.RoomTime, s.command(addTime, address.RoomPanel))
		r.Post(address.RoomNames, s.command(hideNames, address.RoomPanel))
		r.Post(address.RoomNetwork, s.command(s.openNetwork, address.RoomPanel))
		r.Post(address.RoomRemove, s.command(removeStudent, address.RoomManage))
		r.Post(address.RoomRelease, s.command(releaseSeat, address.RoomManage))
		r.Post(address.RoomDelete, s.asHost(deleteRoom))
	})
}

func compress(next http.Handler) http.Handler { return gzhttp.GzipHandler(next) }
