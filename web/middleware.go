package web

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"runtime/debug"
	"time"

	"github.com/go-chi/chi/v5/middleware"

	"matrizoculta/internal/matrixfile"
	"matrizoculta/internal/photofile"
	"matrizoculta/web/address"
	"matrizoculta/web/exchange"
	"matrizoculta/web/problem"
)

type wrapper = func(next http.Handler) http.Handler

func wrap(serve func(w http.ResponseWriter, r *http.Request, next http.Handler)) wrapper {
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { serve(w, r, next) })
	}
}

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

func sameOriginOnly(adapter exchange.Adapter, publicURL *url.URL) wrapper {
	protection := http.NewCrossOriginProtection()
	if publicURL != nil { // a proxy may pass on another Host
		_ = protection.AddTrustedOrigin(publicURL.String()) // it has a scheme and a host, and nothing else
	}
	protection.SetDenyHandler(adapter.Refuse(problem.ErrCrossOrigin))
	return protection.Handler
}

func limitBody(adapter exchange.Adapter) wrapper {
	return wrap(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		limit := int64(exchange.MaxBodyBytes)
		switch { // a page that takes files says itself when one is too large
		case r.URL.Path == address.DataPath:
			limit += int64(matrixfile.Browser.Bytes)
		case r.URL.Path == address.PhotoPath:
			limit += photofile.MaxBytes
		case r.ContentLength > limit:
			adapter.Fail(w, r, problem.ErrTooLarge)
			return
		}
		r.Body = http.MaxBytesReader(w, r.Body, limit)
		next.ServeHTTP(w, r)
	})
}

func logRequests(log *slog.Logger) wrapper {
	return wrap(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		start, recorder := time.Now(), middleware.NewWrapResponseWriter(w, r.ProtoMajor)
		next.ServeHTTP(recorder, r)
		level := slog.LevelDebug
		if recorder.Status() >= http.StatusBadRequest {
			level = slog.LevelInfo
		}
		log.Log(r.Context(), level, "request",
			"method", r.Method, "route", exchange.Route(r), "status", recorder.Status(), "took", time.Since(start))
	})
}

func recoverPanics(adapter exchange.Adapter) wrapper {
	return wrap(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		defer func() {
			if cause := recover(); cause != nil {
				adapter.Fail(w, r, fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
			}
		}()
		next.ServeHTTP(w, r)
	})
}
