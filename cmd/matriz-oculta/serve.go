package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"strconv"
	"syscall"

	"matrizoculta/web"
)

type serveCommand struct {
	Addr    string `default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"Where to listen. The default, ${default}, is this computer only; :8080 opens the lab to the network."`
	Verbose bool   `help:"Log every request, not only the failures."`
}

func (cmd serveCommand) Run(ctx context.Context, c console) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the program at once

	listener, err := listen(ctx, cmd.Addr)
	if err != nil {
		return err
	}
	level := slog.LevelInfo
	if cmd.Verbose {
		level = slog.LevelDebug
	}
	log := slog.New(slog.NewTextHandler(c.err, &slog.HandlerOptions{Level: level}))

	fmt.Fprintf(c.out, "Matriz oculta is at %s (Ctrl+C stops it)\n", localURL(listener.Addr()))
	return web.New(log).Serve(ctx, listener)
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
		return nil, fmt.Errorf("port %s is in use, perhaps by a lab that is already running; stop that program or choose another port, as in --addr %s",
			port, net.JoinHostPort(host, strconv.Itoa(taken%65535+1)))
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
