package main

import "github.com/alecthomas/kong"

// longHelp has the help that does not fit in a struct tag, which cannot be broken across lines.
var longHelp = kong.Vars{
	"addr_help": "Where to listen. The default, 127.0.0.1:8080, is this computer only; " +
		":8080 opens the lab to the network.",
	"public_url_help": "The address by which students reach the server, as behind a reverse proxy.",
	"data_help": "Where rooms and datasets are stored. " +
		"Default: a folder named matriz-oculta among the user's own data.",

	"solution_help": "A Python file whose principal(observada, mascara) joins the strategies. " +
		"Repeat it to compare versions.",

	"mask_help": "A matrix of the same shape with 1 for known and 0 for hidden, " +
		"or a picture that is black where hidden.",
	"file_help": "A CSV, TSV, XLSX or NPY file, a table in Markdown, LaTeX, Python or Octave, " +
		"or a PNG, JPEG or WebP picture; " +
		"- is standard input.",
	"header_help":        "Whether the first row labels the columns. Default: found out.",
	"labels_help":        "Whether the first column labels the rows. Default: found out.",
	"decimal_comma_help": "Whether the decimal mark is a comma. Default: found out.",
	"long_help":          "Whether the file has one entry to a line: row, column, value.",
	"missing_help":       "One more way in which the file marks a hole. May be repeated.",
	"known_help":         "A value that only looks like a hole: a number such as -9999, or a dash that means zero.",
	"row_help":           "What line N of the file is: numbers, labels or skip. May be repeated.",
	"column_help":        "What column N of the file is: numbers, labels or skip. May be repeated.",

	"competitors_help": "The competitors, from: ${strategies}. Default: the first five.",
	"bank_help":        "Play on a course bank, with its own masks, instead of the twelve matrices.",
	"format_help":      "table (mean relative errors), or csv or json (a record for each matrix, strategy and draw).",

	"storage_list_help":   "List the datasets by visitor, and the rooms (the default).",
	"storage_delete_help": "Delete datasets, all those of a visitor, or rooms. The server must be stopped.",
}
