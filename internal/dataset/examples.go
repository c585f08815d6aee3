package dataset

import "embed"

//go:embed examples/*.csv
var exampleFiles embed.FS

// ExampleIDs returns the names of the real tables that come with the program.
func ExampleIDs() []string { return []string{"el-nino", "pinguins"} }

// Example returns one of them as CSV, under a line of headings.
func Example(id, header string) ([]byte, error) {
	rows, err := exampleFiles.ReadFile("examples/" + id + ".csv")
	return append([]byte(header+"\n"), rows...), err
}
