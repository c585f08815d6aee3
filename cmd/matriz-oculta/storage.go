package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/adrg/xdg"

	"matrizoculta/internal/classroom"
	"matrizoculta/internal/dataset"
	"matrizoculta/internal/sqlite"
)

type dataFlag struct {
	Data string `placeholder:"DIR" help:"${data_help}"`
}

func (f dataFlag) dir() string { return cmp.Or(f.Data, filepath.Join(xdg.DataHome, "matriz-oculta")) }

// withDatabase runs use on a database that is already there.
func (f dataFlag) withDatabase(use func(*sqlite.DB) error) error {
	if _, err := os.Stat(filepath.Join(f.dir(), sqlite.FileName)); err != nil {
		return fmt.Errorf("no database in %s; pass the server's --data: %w", f.dir(), err)
	}
	db := sqlite.New(f.dir())
	return errors.Join(use(db), db.Close())
}

type storageCommand struct {
	dataFlag `embed:""`

	List   storageListCommand   `cmd:"" default:"withargs" help:"${storage_list_help}"`
	Delete storageDeleteCommand `cmd:"" help:"${storage_delete_help}"`
}

type storageListCommand struct{}

// visitorName is enough of an owner's digest to tell it from the others.
func visitorName(d sqlite.StoredDataset) string { return d.Owner[:10] }

func megabytes(bytes int) string { return fmt.Sprintf("%.2f", float64(bytes)/1e6) }

func (storageListCommand) Run(ctx context.Context, c console, storage *storageCommand) error {
	return storage.withDatabase(func(db *sqlite.DB) error {
		datasets, err := db.Datasets(ctx)
		if err != nil {
			return err
		}
		rooms, err := db.Rooms(ctx)
		if err != nil {
			return err
		}
		out := tabwriter.NewWriter(c.out, 0, 0, 2, ' ', 0)
		fmt.Fprintln(out, "visitor\tdataset\tMB\tshape\tname")
		total := 0
		for _, d := range datasets {
			shape := fmt.Sprintf("%dx%d", d.Rows, d.Cols)
			// Quoted, a visitor's text cannot control the terminal.
			fmt.Fprintf(out, "%s\t%s\t%s\t%s\t%q\n", visitorName(d), d.ID, megabytes(d.Bytes), shape, d.Name)
			total += d.Bytes
		}
		fmt.Fprintf(out, "Datasets take %s of %s MB.\n\n", megabytes(total), megabytes(dataset.DefaultQuota.Total))
		fmt.Fprintln(out, "room\topened\tseats\trounds")
		for _, r := range rooms {
			fmt.Fprintf(out, "%s\t%s\t%d\t%d\n", r.Code, r.Opened.Format(time.DateOnly), r.Seats, r.Rounds)
		}
		return out.Flush()
	})
}

type storageDeleteCommand struct {
	Names []string `arg:"" name:"id" help:"A dataset, a visitor or a room, as the list names it."`
}

func (cmd storageDeleteCommand) Run(ctx context.Context, c console, storage *storageCommand) error {
	return storage.withDatabase(func(db *sqlite.DB) error {
		err := db.Claim(ctx, fmt.Sprintf("a storage command (process %d)", os.Getpid()))
		if inUse, ok := errors.AsType[*sqlite.InUseError](err); ok {
			return fmt.Errorf("%w; stop it, delete, and start it again: its rooms will go on where they were", inUse)
		} else if err != nil {
			return err
		}
		datasets, codes, err := cmd.find(ctx, db)
		if err != nil {
			return err
		}
		for _, code := range codes {
			if err := db.DeleteRoom(ctx, code); err != nil {
				return err
			}
			fmt.Fprintln(c.err, "Deleted room", code)
		}
		rooms := classroom.NewRooms(db, time.Now, nil)
		for _, id := range datasets {
			if err := db.DeleteDataset(ctx, id); err != nil {
				return err
			}
			if err := rooms.EraseDataset(ctx, id); err != nil {
				return err
			}
			fmt.Fprintln(c.err, "Deleted dataset", id)
		}
		return db.Shrink(ctx)
	})
}

// find returns the datasets and the rooms that the names stand for. One wrong name stops them all.
func (cmd storageDeleteCommand) find(ctx context.Context, db *sqlite.DB) (ids, codes []string, err error) {
	datasets, err := db.Datasets(ctx)
	if err != nil {
		return nil, nil, err
	}
	rooms, err := db.Rooms(ctx)
	if err != nil {
		return nil, nil, err
	}
	for _, name := range cmd.Names {
		before := len(ids) + len(codes)
		for _, d := range datasets {
			if strings.EqualFold(name, d.ID) || strings.EqualFold(name, visitorName(d)) {
				ids = append(ids, d.ID)
			}
		}
		code := classroom.NormalCode(name)
		if slices.ContainsFunc(rooms, func(r sqlite.StoredRoom) bool { return r.Code == code }) {
			codes = append(codes, code)
		}
		if len(ids)+len(codes) == before {
			return nil, nil, fmt.Errorf("no dataset, visitor or room is named %q; nothing was deleted", name)
		}
	}
	return ids, codes, nil
}
