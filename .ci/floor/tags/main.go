// Tags lists the elements and attributes of the templ files that it is given, as JSON.
package main

import (
	"encoding/json"
	"log"
	"os"

	"github.com/a-h/templ/parser/v2"
	"github.com/a-h/templ/parser/v2/visitor"
)

// item is an element, or one of its attributes. Value is empty unless it is a constant.
type item struct {
	File      string `json:"file"`
	Line      uint32 `json:"line"`
	Element   string `json:"element"`
	Attribute string `json:"attribute"`
	Value     string `json:"value"`
}

func main() {
	items := []item{}
	for _, file := range os.Args[1:] {
		found, err := itemsIn(file)
		if err != nil {
			log.Fatalf("%s: %v", file, err)
		}
		items = append(items, found...)
	}
	if err := json.NewEncoder(os.Stdout).Encode(items); err != nil {
		log.Fatal(err)
	}
}

func itemsIn(file string) ([]item, error) {
	template, err := parser.Parse(file)
	if err != nil {
		return nil, err
	}

	var items []item
	var element string // an element's attributes are visited before its children
	add := func(at parser.Range, attribute, value string) {
		items = append(items, item{file, at.From.Line + 1, element, attribute, value})
	}
	v := visitor.New()
	visitElement, visitScript := v.Element, v.ScriptElement
	v.Element = func(e *parser.Element) error {
		element = e.Name
		add(e.NameRange, "", "")
		return visitElement(e)
	}
	v.ScriptElement = func(e *parser.ScriptElement) error {
		element = "script"
		return visitScript(e)
	}
	v.ConstantAttribute = func(a *parser.ConstantAttribute) error {
		add(a.Range, a.Key.String(), a.Value)
		return nil
	}
	v.BoolConstantAttribute = func(a *parser.BoolConstantAttribute) error {
		add(a.Range, a.Key.String(), "")
		return nil
	}
	v.ExpressionAttribute = func(a *parser.ExpressionAttribute) error {
		add(a.Range, a.Key.String(), "")
		return nil
	}
	v.BoolExpressionAttribute = func(a *parser.BoolExpressionAttribute) error {
		add(a.Range, a.Key.String(), "")
		return nil
	}
	err = template.Visit(v)
	return items, err
}
