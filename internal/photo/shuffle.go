package photo

// shuffle is an order of the rows and one of the columns: row i of the shuffled photo is rows[i] of the original.
type shuffle struct{ rows, cols []int }

// shuffleOf returns the one shuffle that every photo of that shape gets.
func shuffleOf(p Photo) shuffle {
	random := newRandom(-1)
	return shuffle{random.permutation(p.Rows), random.permutation(p.Cols)}
}

func (s shuffle) inverse() shuffle { return shuffle{inverse(s.rows), inverse(s.cols)} }

func inverse(order []int) []int {
	back := make([]int, len(order))
	for k, from := range order {
		back[from] = k
	}
	return back
}

func (s shuffle) apply(p Photo) Photo {
	shuffled := Photo{Rows: p.Rows, Cols: p.Cols}
	for _, channel := range p.Channels {
		shuffled.Channels = append(shuffled.Channels, rearranged(s, channel))
	}
	return shuffled
}

func rearranged[T any](s shuffle, entries []T) []T {
	moved := make([]T, 0, len(entries))
	for _, i := range s.rows {
		for _, j := range s.cols {
			moved = append(moved, entries[i*len(s.cols)+j])
		}
	}
	return moved
}
