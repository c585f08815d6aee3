package lesson

const (
	covered  = "&estrategia=media-global&vista=observada&resposta=coberta"
	revealed = "&resposta=revelada"
)

func means() Lesson {
	const equalRows = "entradas=*1,5;1,5"
	return Lesson{ID: "medias", Slides: []Slide{
		{"ana", 4, "matriz=filmes" + covered},
		{"by-hand", 7, "matriz=filmes" + covered},
		{"truth", 2, "matriz=filmes&estrategia=media-global&vista=verdadeira" + revealed},
		{"global", 3, "matriz=filmes&estrategia=media-global&celula=1-1"},
		{"errors", 3, "matriz=filmes&estrategia=media-global&vista=erro"},
		{"stripes", 2, "matriz=listras" + covered},
		{"stripes-answer", 1, "matriz=listras&estrategia=media-linha"},
		{"chess", 2, "matriz=xadrez" + covered},
		{"chess-answer", 1, "matriz=xadrez&estrategia=media-linha"},
		{"equal-rows", 3, equalRows + "&estrategia=media-linha&celula=1-1"},
		{"half-round", 2, equalRows + "&estrategia=efeitos&celula=1-1&passo=1"},
		{"rounds", 2, equalRows + "&estrategia=efeitos&celula=1-1&passo=2&tocar=1"},
		{"sum", 2, "matriz=soma&ocultas=70" + covered},
		{"sum-answer", 2, "matriz=soma&ocultas=70&estrategia=efeitos"},
		{"cosine", 4, "matriz=filmes&estrategia=vizinhas&celula=1-1&vizinha=7"},
		{"neighbours", 2, "matriz=filmes&estrategia=vizinhas&celula=1-1"},
		{"tournament", 2, "sorteio=4"},
		{"luck", 2, "sorteios=1000"},
		{"times-table", 4, "matriz=tabuada&estrategia=efeitos&vista=erro"},
	}}
}

func lowRank() Lesson {
	const (
		timesTable = "matriz=tabuada&estrategia=als&posto=1"
		films      = "matriz=filmes&estrategia=als&posto=2"
		noisy      = "matriz=ruido&estrategia=svd&posto=2"
		portrait   = "foto=retrato&cinza=1"
	)
	return Lesson{ID: "posto", Slides: []Slide{
		{"count", 2, "matriz=tabuada" + covered},
		{"rank-one", 2, timesTable + "&painel=fatores&celula=3-5"},
		{"sparse", 2, "matriz=tabuada&ocultas=70" + covered},
		{"sparse-answer", 2, timesTable + "&ocultas=70"},
		{"sum", 2, "matriz=soma" + covered},
		{"layers", 3, "matriz=soma&estrategia=svd&posto=2&painel=posto"},
		{"spectrum", 3, noisy + "&painel=posto"},
		{"start", 2, noisy + "&passo=0"},
		{"refill", 2, noisy + "&passo=3"},
		{"map", 3, films + "&painel=fatores"},
		{"product", 3, films + "&painel=fatores&celula=1-1"},
		{"row-system", 4, films + "&celula=2-3&passo=39"},
		{"column-system", 2, films + "&celula=2-3&passo=40"},
		{"settling", 2, films + "&painel=fatores&passo=2&tocar=1"},
		{"overfit", 4, "matriz=ruido&estrategia=als&posto=5&painel=posto"},
		{"lost-column", 2, "matriz=coluna-oculta&estrategia=als&posto=1&vista=erro"},
		{"tournament", 2, "grupo=posto-baixo"},
		{"photo-rank", 2, portrait + "&painel=posto&posto=10"},
		{"photo-holes", 2, portrait},
		{"shuffle", 2, portrait + "&embaralhar=1"},
		{"patches", 2, portrait + "&painel=retalhos&celula=164-24"},
	}}
}
