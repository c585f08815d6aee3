package web

import (
	"cmp"
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"github.com/klauspost/compress/gzhttp"

	"matrizoculta/internal/matrixfile"
	"matrizoculta/web/address"
)

// Datastar compiles its attributes with Function, hence 'unsafe-eval'.
// Thumbnails are data: images.
const contentSecurityPolicy = "default-src 'self'; script-src 'self' 'unsafe-eval'; img-src 'self' data:; " +
	"object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'"

func secureHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentSecurityPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		next.ServeHTTP(w, r)
	})
}

func compress(next http.Handler) http.Handler { return gzhttp.GzipHandler(next) }

func (s *Server) sameOriginOnly(next http.Handler) http.Handler {
	protection := http.NewCrossOriginProtection()
	if public := s.network.publicURL; public != nil { // a proxy may pass on another Host
		_ = protection.AddTrustedOrigin(public.String()) // it has a scheme and a host, and nothing else
	}
	protection.SetDenyHandler(s.refuse(errCrossOrigin))
	return protection.Handler(next)
}

func (s *Server) limitBody(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		limit := int64(maxBodyBytes)
		if r.URL.Path == address.DataPath {
			limit += int64(matrixfile.Browser.Bytes) // its own page says when a file is too large
		} else if r.ContentLength > limit {
			s.fail(w, r, errTooLarge)
			return
		}
		r.Body = http.MaxBytesReader(w, r.Body, limit)
		next.ServeHTTP(w, r)
	})
}

// route stands for a request's URL in the log, which must not hold what students typed or private links.
func route(r *http.Request) string {
	return cmp.Or(chi.RouteContext(r.Context()).RoutePattern(), r.URL.Path)
}

func (s *Server) logRequests(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		start, recorder := time.Now(), middleware.NewWrapResponseWriter(w, r.ProtoMajor)
		next.ServeHTTP(recorder, r)
		level := slog.LevelDebug
		if recorder.Status() >= http.StatusBadRequest {
			level = slog.LevelInfo
		}
		s.log.Log(r.Context(), level, "request", "method", r.Method, "route", route(r), "status", recorder.Status(), "took", time.Since(start))
	})
}

func (s *Server) recoverPanics(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer func() {
			if cause := recover(); cause != nil {
				s.fail(w, r, fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
			}
		}()
		next.ServeHTTP(w, r)
	})
}
