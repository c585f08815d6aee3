package matrixfile

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// rule matches a line that only draws the table.
	rule     = regexp.MustCompile(`^[-+=|: ]*(---|===|:-|-:)[-+=|: ]*$`)
	emphasis = regexp.MustCompile("^(?:\\*\\*|__|[*_`])(.+?)(?:\\*\\*|__|[*_`])$")
)

// splitOnBars reads cells between bars, as Markdown and databases write them.
func (s *Sheet) splitOnBars(text string) error {
	// Bars at both ends of every line are a frame. On only some lines, they stand beside holes.
	framed := !slices.ContainsFunc(sampleLines(text), func(line string) bool {
		line = strings.TrimSpace(line)
		return strings.Contains(line, "|") && (line[0] != '|' || line[len(line)-1] != '|' && len(line) < 1900)
	})
	err := s.splitLines(text, func(line string, most int) []string {
		if line == "" {
			return nil
		}
		if rule.MatchString(line) {
			return []string{line}
		}
		if framed {
			line = strings.TrimSuffix(strings.TrimPrefix(line, "|"), "|")
		}
		cells := strings.SplitN(strings.ReplaceAll(line, `\|`, "\x00"), "|", most)
		for k, cell := range cells {
			cell = strings.Trim(strings.ReplaceAll(cell, "\x00", "|"), " \t\"")
			if strings.IndexAny(cell, "*_`") == 0 {
				cell = emphasis.ReplaceAllString(cell, "$1")
			}
			cells[k] = cell
		}
		return cells
	})

	// In Markdown, the one rule says that the row above it is the header.
	var rules []int
	for k, r := range s.Rows {
		if len(r.Cells) == 1 && rule.MatchString(r.Cells[0]) {
			r.Role = LeftOut
			rules = append(rules, k)
		}
	}
	if len(rules) == 1 && rules[0] > 0 && strings.Contains(s.Rows[rules[0]].Cells[0], "|") {
		header := s.Rows[rules[0]-1]
		header.Role = Labels
		if header.isEmpty() {
			header.Role = LeftOut
		}
	}
	return err
}
