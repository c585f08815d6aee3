package web

import (
	"context"
	"encoding/csv"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"matrizoculta/internal/testkit"
	"matrizoculta/web/exchange"
	"matrizoculta/web/ratelimit"
)

// start serves s on loopback until the test ends, and returns its address.
func start(t *testing.T, s *Server) string {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	served := make(chan error)
	go func() { served <- s.Serve(t.Context(), listener) }()
	t.Cleanup(func() {
		if err := <-served; err != nil {
			t.Error(err)
		}
	})
	return "http://" + listener.Addr().String()
}

func newRoom(t *testing.T) *testkit.Visitor {
	t.Helper()
	return testkit.OpenRoom(t, start(t, newTestServer(t)))
}

func guess(student *testkit.Visitor, value string) url.Values {
	form := testkit.Form(student.Get("").Body, value)
	student.Post("/palpites", form).Want(http.StatusSeeOther)
	return form
}

func until(t *testing.T, stream *testkit.Stream, part string) string {
	t.Helper()
	read, err := stream.Until(part)
	if err != nil {
		t.Fatalf("%v after: %s", err, read)
	}
	return read
}

func results(t *testing.T, host *testkit.Visitor) [][]string {
	t.Helper()
	body, hasBOM := strings.CutPrefix(host.Get("/resultados.csv").Want(http.StatusOK).Body, "\uFEFF")
	reader := csv.NewReader(strings.NewReader(body))
	reader.Comma = ';'
	rows, err := reader.ReadAll()
	if err != nil || !hasBOM {
		t.Fatalf("BOM %v, %v", hasBOM, err)
	}
	return rows[1:]
}

func TestRepeatedRequestsCountOnce(t *testing.T) {
	host := newRoom(t)
	ana := testkit.NewVisitor(t, host.Site, strings.ToLower(host.Code))
	ana.Get("")
	for range 2 {
		ana.Post("/entrar", url.Values{"nome": {"Ana"}}).Want(http.StatusSeeOther)
		host.Post("/rodada", url.Values{"rodada": {"1"}}).Want(http.StatusSeeOther)
	}
	host.Post("/rodada", nil).Want(http.StatusConflict, "Revele a rodada atual")
	ana.Post("/palpites", guess(ana, "3")).Want(http.StatusSeeOther)
	host.Get("/painel").Want(http.StatusOK, "Já terminaram: 1 de 1", "Rodada 1")

	host.Reveal()
	host.Start("soma")
	host.Post("/revelar", url.Values{"rodada": {"1"}}).Want(http.StatusSeeOther)
	host.Get("/painel").Want(http.StatusOK, "Já terminaram: 0 de 1", "Rodada 2")
	if rows := results(t, host); len(rows) != 1 {
		t.Errorf("rows %v", rows)
	}
}

func TestGuessesCanChangeUntilTheRevealAndNoLater(t *testing.T) {
	host := newRoom(t)
	host.Seat("Bia").Post("/palpites", url.Values{"rodada": {"1"}}).Want(http.StatusConflict, "ainda não começou")
	host.Start("imagem")
	ana := host.Seat("Ana") // in mid-round
	guess(ana, "1")
	old := guess(ana, "−2,5")
	ana.Post("/palpites", testkit.Form(ana.Get("").Body, "dois")).
		Want(http.StatusUnprocessableEntity, "Escreva um número")
	for range 40 {
		saved := testkit.Form(ana.Get("").Want(http.StatusOK, "Você terminou").Body, "")
		if strings.Count(saved.Encode(), "-2%2C5") != 59 {
			t.Fatalf("saved %v", saved)
		}
	}

	host.Reveal()
	ana.Post("/palpites", old).Want(http.StatusConflict, "já terminou")
	ana.Get("").Want(http.StatusOK, "lugar entre 7", "−2,5 verdadeira")
	host.Start("filmes")
	ana.Post("/palpites", old).Want(http.StatusConflict, "já terminou")
	for name, values := range testkit.Form(ana.Get("").Body, "") {
		if name != "rodada" && values[0] != "" {
			t.Errorf("the new round starts with %s = %s", name, values[0])
		}
	}
}

func TestANameIsNotASeat(t *testing.T) {
	host := newRoom(t)
	host.Seat("João")
	second := testkit.NewVisitor(t, host.Site, host.Code)
	second.Post("/entrar", url.Values{"nome": {"joão "}}).Want(http.StatusConflict, "Já há alguém com esse nome")
	second.Get("").Want(http.StatusOK, "Qual é o seu nome?")
	second.Get("/eventos").Want(http.StatusForbidden)
}

func TestOnlyTheHostRunsTheRoom(t *testing.T) {
	host := newRoom(t)
	student, otherHost := host.Seat("Ana"), testkit.OpenRoom(t, host.Site)
	otherHost.Code = host.Code
	for _, v := range []*testkit.Visitor{student, otherHost} {
		for _, path := range []string{
			"/rodada", "/revelar", "/apagar", "/remover", "/nomes", "/rede", "/tempo", "/liberar",
		} {
			v.Post(path, nil).Want(http.StatusForbidden, "Só quem abriu a sala")
		}
		for _, path := range []string{
			"/painel", "/painel?chave=x", "/gerenciar", "/resultados.csv", "/classificacao.csv",
		} {
			v.Get(path).Want(http.StatusForbidden)
		}
	}

	link := regexp.MustCompile(`/painel\?chave=\w+`).FindString(host.Get("/gerenciar").Body)
	if strings.Contains(host.Get("/painel").Body, "chave") {
		t.Error("the private link is on the projector")
	}
	otherHost.Get(link).Want(http.StatusSeeOther)
	otherHost.Get("/painel").Want(http.StatusOK, "Ana")
}

func TestRemovingAStudentAndDeletingTheRoom(t *testing.T) {
	dir := t.TempDir()
	host := testkit.OpenRoom(t, start(t, New(testConfig(t, dir))))
	ana, bia := host.Seat("Anastácia"), host.Seat("Bernadete")
	host.Start("filmes")
	form, anaStream, biaStream := guess(ana, "3"), ana.Listen(""), bia.Listen("")
	host.Post("/remover", url.Values{"lugar": {"1"}}).Want(http.StatusSeeOther)
	until(t, anaStream, "foi removido")
	ana.Post("/palpites", form).Want(http.StatusForbidden, "foi removido")
	host.Get("/painel").Want(http.StatusOK, "Já terminaram: 0 de 1")

	host.Post("/apagar", nil).Want(http.StatusSeeOther)
	until(t, biaStream, "foi apagada")
	bia.Get("").Want(http.StatusNotFound)
	files, _ := filepath.Glob(filepath.Join(dir, "*"))
	for _, file := range files {
		if content, _ := os.ReadFile(file); strings.Contains(string(content), "Bernadete") {
			t.Errorf("%s still has a name", file)
		}
	}
}

func TestAStudentsPageNeverGetsTheHostsStream(t *testing.T) {
	newRoom(t).Get("/eventos?papel=estudante").Want(http.StatusForbidden)
}

func TestNamesStayTextAndCanBeHidden(t *testing.T) {
	host := newRoom(t)
	stream := host.Listen("")
	host.Start("filmes")
	var students []*testkit.Visitor
	for k, name := range []string{"<b>x", "=1+1", "a\r\revent: datastar-execute-script", `"; @get('/') ;"`} {
		students = append(students, host.Seat(name))
		guess(students[k], fmt.Sprint(k+1))
	}
	host.Reveal()
	sent := until(t, stream, "Classificação da rodada") +
		host.Get("/painel").Body + host.Get("/gerenciar").Body + students[0].Get("").Body
	breaksStream := strings.Contains(sent, "\r") || strings.Contains(sent, "\nevent: datastar-exec")
	if breaksStream || strings.Contains(sent, "<b>x") || !strings.Contains(sent, "&lt;b&gt;x") {
		t.Errorf("a name got out: %s", sent)
	}

	host.Start("soma") // in mid-game, the file has the revealed rounds only
	guess(students[0], "5")
	var names []string
	for _, row := range results(t, host) {
		names = append(names, row[2])
		if row[0] != "1" || !regexp.MustCompile(`^\d+(,\d+)?$`).MatchString(row[4]) {
			t.Errorf("row %q", row)
		}
	}
	all := strings.Join(names, "|")
	if len(names) != 4 || !strings.Contains(all, "'=1+1") || !strings.Contains(all, "a event:") {
		t.Errorf("names %q", names)
	}

	host.Reveal()
	host.Post("/nomes", url.Values{"ocultar": {"1"}}).Want(http.StatusSeeOther)
	if pages := host.Get("/painel").Body + students[1].Get("").Body; strings.Contains(pages, "&lt;b&gt;x") {
		t.Error("a hidden name is on show")
	}
}

// Sensors' values have a decimal and are mostly distinct, so a leak would show.
func TestNoHiddenValueLeavesTheServerBeforeTheReveal(t *testing.T) {
	s := newTestServer(t)
	host := testkit.OpenRoom(t, start(t, s))
	ana := host.Seat("Ana")
	host.Start("sensores")
	guess(ana, "1")
	sent := testkit.Words(until(t, host.Listen(""), "Encerrar") + until(t, ana.Listen(""), "Terminei") +
		host.Get("/painel?celula=1-1").Body + host.Get("/gerenciar").Body +
		host.Get("/resultados.csv").Body + ana.Get("").Body)

	room, _ := s.site.Rooms.Find(t.Context(), host.Code)
	snapshot, _ := room.ForHost(t.Context())
	known := map[string]bool{}
	for _, x := range snapshot.Observed.Entries() {
		known[strings.Replace(fmt.Sprint(x), ".", ",", 1)] = true
	}
	figures := regexp.MustCompile(`\b\d+,\d\b`).FindAllString(sent, -1)
	for _, figure := range figures {
		if !known[figure] {
			t.Errorf("%s was sent, and is no known entry", figure)
		}
	}
	if len(figures) < 100 {
		t.Errorf("only %d figures were checked", len(figures))
	}
}

func TestAStreamStartsWithThePresentAndSparesWhatIsBeingTyped(t *testing.T) {
	host := newRoom(t)
	ana := host.Seat("Ana")
	host.Start("filmes")
	host.Reveal()
	host.Start("soma")
	if first := until(t, ana.Listen("?fase=1"), `id="stage"`); !strings.Contains(first, "Rodada 2: Soma") {
		t.Errorf("a phone that slept got %s", first)
	}

	stream := ana.Listen("?fase=2")
	guess(host.Seat("Bia"), "3")
	host.Post("/nomes", url.Values{"ocultar": {"1"}})
	host.Reveal()
	if read := until(t, stream, "terminou"); strings.Contains(read, "<input") {
		t.Errorf("the form was sent again: %s", read)
	}
}

func TestTimeRunsOutForEveryone(t *testing.T) {
	host := newRoom(t)
	stream := host.Seat("Ana").Listen("")
	host.Post("/rodada", url.Values{"tempo": {"1"}}).Want(http.StatusSeeOther)
	until(t, stream, "terminou sem os seus palpites")
}

// stalled is a phone that has stopped reading.
type stalled struct {
	*httptest.ResponseRecorder
	blocked func()
	release chan struct{}
}

func (s stalled) Flush() {
	s.blocked()
	<-s.release
}

func TestAStalledPhoneDelaysNobody(t *testing.T) {
	s := newTestServer(t)
	host := testkit.OpenRoom(t, start(t, s))
	slow, quick := host.Seat("Slow"), host.Seat("Quick").Listen("")

	ctx, hangUp := context.WithCancel(t.Context())
	r := httptest.NewRequestWithContext(ctx, http.MethodGet, host.Site+"/sala/"+host.Code+"/eventos", nil)
	r.AddCookie(slow.Jar.Cookies(r.URL)[0])
	blocked, block := context.WithCancel(t.Context())
	phone, ended := stalled{httptest.NewRecorder(), block, make(chan struct{})}, make(chan struct{})
	go func() {
		defer close(ended)
		s.ServeHTTP(phone, r)
	}()
	<-blocked.Done()
	for round := range 3 {
		host.Start("filmes")
		host.Reveal()
		until(t, quick, fmt.Sprintf("A rodada %d terminou", round+1))
	}
	hangUp()
	close(phone.release)
	<-ended
}

func TestGuessingCodesIsSlowedButAClassIsNot(t *testing.T) {
	s := newTestServer(t)
	host := testkit.OpenRoom(t, start(t, s))
	elsewhere, _, err := s.site.Rooms.Open(t.Context(), "")
	if err != nil {
		t.Fatal(err)
	}
	guesser, refused := testkit.NewVisitor(t, host.Site, "AAAAAA"), 0
	for range 100 {
		if guesser.Get("").Status == http.StatusTooManyRequests {
			refused++
		}
	}
	if refused < 100-ratelimit.WrongCodesPerMinute-1 {
		t.Errorf("only %d guesses were refused", refused)
	}
	guesser.Code = elsewhere.Code() // a right guess now looks like a wrong one
	guesser.Get("").Want(http.StatusTooManyRequests)

	for k := range 300 {
		host.Seat(fmt.Sprint("Student ", k))
	}
	host.Get("/painel").Want(http.StatusOK, "300 estudantes", "e mais 150")
}

func TestWrongFormsAreRefused(t *testing.T) {
	host := newRoom(t)
	for _, field := range []string{"matriz", "ocultas", "tempo", "rodada"} {
		host.Post("/rodada", url.Values{field: {"-7x"}}).Want(http.StatusBadRequest, "“"+field+"”")
	}
	host.Post("/revelar", nil).Want(http.StatusConflict)
	tooLong := url.Values{"nome": {strings.Repeat("x", exchange.MaxBodyBytes)}}
	host.Post("/entrar", tooLong).Want(http.StatusRequestEntityTooLarge)
	host.Start("filmes")
	host.Seat("Ana").Post("/palpites", url.Values{"rodada": {"1"}, "c-9-9": {"1"}}).Want(http.StatusBadRequest, "c-9-9")
}

func TestAnUnwritableDiskStopsOnlyTheRooms(t *testing.T) {
	blocker := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(blocker, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	s := New(testConfig(t, filepath.Join(blocker, "data")))
	visitor := testkit.NewVisitor(t, start(t, s), "")
	visitor.Post("", nil).Want(http.StatusServiceUnavailable, "não foi salvo")
	for _, path := range []string{"/", "/desafio", "/sala", "/healthz"} {
		wantWords(t, get(t, s, path), http.StatusOK)
	}
	if err := os.Remove(blocker); err != nil {
		t.Fatal(err)
	}
	visitor.Post("", nil).Want(http.StatusSeeOther)
}
