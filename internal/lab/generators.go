package lab

import "matrizoculta/internal/matrix"

func whole(rows, cols int, entry func(i, j int) int) matrix.Matrix {
	return matrix.Generate(rows, cols, func(i, j int) float64 { return float64(entry(i, j)) })
}

func tenths(rows, cols int, entry func(i, j int) int) matrix.Matrix {
	return matrix.Generate(rows, cols, func(i, j int) float64 { return float64(entry(i, j)) / 10 })
}

// ratings has viewers who like either the first three films or the last three.
func ratings(r random, _ bool) matrix.Matrix {
	seat, generosity, quality := r.distinct(8, 0, 7), r.list(8, -4, 4), r.list(6, -5, 5)
	return whole(8, 6, func(viewer, film int) int {
		taste := -12
		if seat[viewer]%2 == film/3 {
			taste = 12
		}
		stars := (30 + taste + generosity[viewer] + quality[film] + r.noise(3) + 5) / 10
		return min(max(stars, 1), 5)
	})
}

func timesTable(r random, standard bool) matrix.Matrix {
	if standard {
		return orderedTimesTable(r, standard)
	}
	row, col := r.distinct(8, 1, 12), r.distinct(8, 1, 12)
	return whole(8, 8, func(i, j int) int { return row[i] * col[j] })
}

// orderedTimesTable has factors in steady steps, so that a person can tell what
// a missing column holds although no strategy can.
func orderedTimesTable(r random, standard bool) matrix.Matrix {
	start, step := r.list(2, 2, 9), r.list(2, 1, 2)
	if standard {
		start, step = []int{1, 1}, []int{1, 1}
	}
	return whole(8, 8, func(i, j int) int { return (start[0] + i*step[0]) * (start[1] + j*step[1]) })
}

func sumOfEffects(r random, _ bool) matrix.Matrix {
	row, col := r.distinct(8, 1, 14), r.distinct(8, 0, 11)
	return whole(8, 8, func(i, j int) int { return row[i] + col[j] })
}

func chessboard(r random, standard bool) matrix.Matrix {
	colours, square := r.distinct(2, -9, 9), r.list(2, 1, 2)
	if standard {
		colours, square = []int{1, -1}, []int{1, 1}
	}
	return whole(8, 8, func(i, j int) int { return colours[(i/square[0]+j/square[1])%2] })
}

func stripes(r random, _ bool) matrix.Matrix {
	level := r.distinct(8, 1, 12)
	return whole(8, 10, func(i, _ int) int { return level[i] })
}

func columns(r random, _ bool) matrix.Matrix {
	level := r.distinct(10, 1, 12)
	return whole(8, 10, func(_, j int) int { return level[j] })
}

// sensors follows one day's temperature, each with its own level and swing.
func sensors(r random, _ bool) matrix.Matrix {
	day := []int{-55, -80, -100, -90, -30, 35, 80, 100, 85, 45, 0, -30} // % of the swing, every two hours
	level, swing := r.list(6, 180, 270), r.list(6, 25, 70)
	return tenths(6, 12, func(i, j int) int { return level[i] + swing[i]*day[j]/100 + r.noise(3) })
}

// picture is a heart, or in other variants a figure of mirrored rectangles.
func picture(r random, standard bool) matrix.Matrix {
	const side, half = 14, 7
	if standard {
		leftHalf := [side]string{
			".......", "..###..", ".#####.", ".######", ".######", ".######", ".######",
			"..#####", "...####", "....###", ".....##", "......#", ".......", ".......",
		}
		return whole(side, side, func(i, j int) int { return pixel(leftHalf[i][min(j, side-1-j)] == '#') })
	}
	top, height, left, width := r.list(3, 1, 8), r.list(3, 2, 5), r.list(3, 1, half-2), r.list(3, 2, 5)
	return whole(side, side, func(i, j int) int {
		j = min(j, side-1-j)
		inside := false
		for k := range top {
			inside = inside || i >= top[k] && i < top[k]+height[k] && j >= left[k] && j < left[k]+width[k]
		}
		return pixel(inside)
	})
}

func pixel(inside bool) int {
	if inside {
		return 1
	}
	return 0
}

func blocks(r random, _ bool) matrix.Matrix {
	level := r.distinct(9, 1, 9)
	return whole(9, 9, func(i, j int) int { return level[i/3*3+j/3] })
}

func noisyRankTwo(r random, _ bool) matrix.Matrix {
	a, b, c, d := r.list(10, 2, 8), r.list(10, 2, 8), r.list(10, -6, 6), r.list(10, -6, 6)
	return tenths(10, 10, func(i, j int) int { return a[i]*b[j] + c[i]*d[j] + r.noise(2) })
}

func pureNoise(r random, _ bool) matrix.Matrix {
	return whole(10, 10, func(int, int) int { return r.between(0, 9) })
}
