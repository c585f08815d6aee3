package matrixfile

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// What headings in Portuguese and English say of their columns, with no accents.
var (
	codeWords = strings.Fields(`id codigo cod code matricula ra usp nusp dre cpf cnpj rg cep zip telefone celular
		phone inscricao protocolo registro sku isbn geocodigo timestamp enrolment enrollment unnamed identificacao`)
	rowWords = strings.Fields(`# n no nr num numero number index indice idx ordem chamada item linha row
		nome sobrenome name aluno aluna estudante student usuario user cliente participante paciente amostra sample
		cidade city municipio estado uf pais country regiao produto product filme movie loja sensor
		ano year mes month semana week dia day hora hour`)
	measureWords = strings.Fields(`populacao population habitantes pib gdp area valor value total preco price custo
		cost salario salary renda income receita revenue vendas sales producao quantidade`)
	groupWords  = strings.Fields(`turma curso ingresso periodo semestre sala turno`)
	numberWords = strings.Fields(`n no nr num numero de da do`)

	innerCapital = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
)

// wordsOf splits a heading such as "Nº de matrícula" or "userId".
func wordsOf(heading string) []string {
	spaced := strings.ToLower(norm.NFKD.String(innerCapital.ReplaceAllString(heading, "$1 $2")))
	unaccented := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, spaced)
	return strings.FieldsFunc(unaccented, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '#'
	})
}

// namesCode reports whether a heading is that of an identifier.
func namesCode(heading string) bool {
	words := wordsOf(heading)
	for len(words) > 1 && slices.Contains(numberWords, words[0]) {
		words = words[1:]
	}
	if len(words) == 0 {
		return false
	}
	last := words[len(words)-1]
	return slices.Contains(codeWords, words[0]) || last == "id" || last == "code"
}

// namesRows reports whether a heading says what the rows are, or that they are numbered.
func namesRows(heading string) bool {
	words := wordsOf(heading)
	return len(words) == 1 && slices.Contains(rowWords, words[0])
}

// namesGroup reports whether a heading says to what the rows belong.
func namesGroup(heading string) bool {
	return slices.Contains(groupWords, strings.Join(wordsOf(heading), " "))
}

// namesMeasure reports whether a heading is that of a quantity, or has its unit.
func namesMeasure(heading string) bool {
	return strings.ContainsAny(heading, "($%") ||
		slices.ContainsFunc(wordsOf(heading), func(word string) bool { return slices.Contains(measureWords, word) })
}

var serial = regexp.MustCompile(`(\d+|\b\pL)$`)

// areSiblings reports whether two headings differ only in a last letter or number, as P1 and P2 do.
func areSiblings(a, b string) bool {
	return serial.ReplaceAllString(a, "") == serial.ReplaceAllString(b, "")
}
