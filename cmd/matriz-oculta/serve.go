package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"syscall"

	"matrizoculta/internal/estimate"
	"matrizoculta/internal/sqlite"
	"matrizoculta/web"
)

const defaultAddr = "127.0.0.1:8080"

type serveCommand struct {
	Addr          string `placeholder:"HOST:PORT" help:"${addr_help}"`
	dataFlag      `embed:""`
	PublicURL     siteURL        `placeholder:"URL" help:"${public_url_help}"`
	Strategies    []strategyFlag `placeholder:"ID" help:"The strategies on offer, from: ${strategies}. Default: all."`
	solutionFlags `embed:""`
	Verbose       bool `help:"Log every request, not only the failures."`
}

// siteURL is a scheme and a host.
type siteURL struct{ site *url.URL }

func (f *siteURL) UnmarshalText(text []byte) error {
	u, err := url.Parse(strings.TrimSuffix(string(text), "/"))
	if err != nil || !isOrigin(u) {
		return fmt.Errorf("%q is not a scheme and a host with no path, as in https://lab.example.edu", text)
	}
	f.site = u
	return nil
}

// isOrigin reports whether u is a web address with nothing but its scheme and host.
func isOrigin(u *url.URL) bool {
	return (u.Scheme == "http" || u.Scheme == "https") && u.Host != "" && *u == url.URL{Scheme: u.Scheme, Host: u.Host}
}

func (cmd serveCommand) Run(ctx context.Context, c console) (err error) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)         // a second signal ends the program at once
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		var stopHangups func() // a terminal that is closed may send several
		ctx, stopHangups = signal.NotifyContext(ctx, syscall.SIGHUP)
		defer stopHangups()
	}

	defer tuneGC()()

	solutions, err := cmd.open(c)
	if err != nil {
		return err
	}
	defer solutions.Close()
	if err := solutions.Watch(ctx); err != nil {
		return fmt.Errorf("watching the solutions: %w", err)
	}
	listener, err := listen(ctx, cmp.Or(cmd.Addr, defaultAddr))
	if err != nil {
		return err
	}
	level := slog.LevelInfo
	if cmd.Verbose {
		level = slog.LevelDebug
	}
	log := slog.New(slog.NewTextHandler(c.err, &slog.HandlerOptions{Level: level}))

	db := sqlite.New(cmd.dir())
	defer func() { err = errors.Join(err, db.Close()) }()
	claimErr := db.Claim(ctx, fmt.Sprintf("the lab at %s (process %d)", localURL(listener.Addr()), os.Getpid()))
	if inUse, ok := errors.AsType[*sqlite.InUseError](claimErr); ok {
		refusal := fmt.Errorf("%w; use that one, stop it, or give this one another --data", inUse)
		return errors.Join(refusal, listener.Close())
	} else if claimErr != nil {
		log.Error("rooms and datasets will fail until the database opens", "error", claimErr)
	}

	fmt.Fprintf(c.out, "Matriz oculta is at %s (Ctrl+C stops it)\n", localURL(listener.Addr()))
	go openIfDoubleClicked(localURL(listener.Addr()))
	return web.New(web.Config{
		Log: log, DB: db, Solutions: solutions, Strategies: chosenStrategies(cmd.Strategies, estimate.All()),
		PublicURL: cmd.PublicURL.site, MayOpen: cmd.Addr == "" && cmd.PublicURL.site == nil,
	}).Serve(ctx, listener)
}

// windowsAddrInUse is WSAEADDRINUSE, which package syscall does not name.
const windowsAddrInUse = syscall.Errno(10048)

func listen(ctx context.Context, addr string) (net.Listener, error) {
	host, port, err := net.SplitHostPort(addr)
	if err != nil {
		return nil, fmt.Errorf("--addr %q is not HOST:PORT, as in 127.0.0.1:8080 or :8080", addr)
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, windowsAddrInUse) {
		taken, _ := strconv.Atoi(port)
		next := net.JoinHostPort(host, strconv.Itoa(taken%65535+1))
		return nil, fmt.Errorf("port %s is in use, perhaps by a lab that is already running; "+
			"stop that program or choose another port, as in --addr %s", port, next)
	}
	return listener, err
}

// localURL is the address to open on this computer.
func localURL(addr net.Addr) string {
	if tcp, ok := addr.(*net.TCPAddr); ok && tcp.IP.IsUnspecified() {
		return fmt.Sprintf("http://127.0.0.1:%d", tcp.Port)
	}
	return "http://" + addr.String()
}
