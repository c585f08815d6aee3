// Package markup turns the text of the message files into HTML: Markdown, with
// $inline$ and $$displayed$$ TeX set as MathML. It is for the project's own
// text, never for a visitor's.
package markup

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var markdown = goldmark.New(goldmark.WithParserOptions(parser.WithInlineParsers(util.Prioritized(mathParser{}, 50))))

// Blocks converts paragraphs, lists and headings.
func Blocks(source string) string {
	var out strings.Builder
	// Only the writer could fail, and a Builder does not.
	_ = markdown.Convert([]byte(source), &out)
	return strings.ReplaceAll(out.String(), "<pre>", `<pre tabindex="0">`) // it may scroll
}

// Inline converts one line, without a paragraph around it.
func Inline(source string) string {
	return strings.TrimSuffix(strings.TrimPrefix(Blocks(source), "<p>"), "</p>\n")
}

type mathParser struct{}

func (mathParser) Trigger() []byte { return []byte("$") }

func (mathParser) Parse(_ ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	line, _ := reader.PeekLine()
	fence := line[:len(line)-len(bytes.TrimLeft(line, "$"))]
	tex, _, closed := bytes.Cut(line[len(fence):], fence)
	if !closed {
		return nil
	}
	reader.Advance(len(tex) + 2*len(fence))

	mathML := Math(string(tex))
	if len(fence) > 1 {
		mathML = Displayed(strings.Split(string(tex), `\quad`)...)
	}
	node := ast.NewString([]byte(mathML))
	node.SetCode(true) // written out as it is
	return node
}

// Displayed sets pieces of TeX as one formula on a line of its own. Browsers do
// not wrap MathML, so each piece is its own element and the line wraps between them.
func Displayed(pieces ...string) string {
	var out strings.Builder
	out.WriteString(`<span class="formula">`)
	for _, piece := range pieces {
		out.WriteString(LargeMath(piece))
	}
	out.WriteString("</span>")
	return out.String()
}
