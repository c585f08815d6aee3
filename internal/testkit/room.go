package testkit

import (
	"bufio"
	"context"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"
)

// Patience is how long anything may take.
const Patience = time.Minute

var transport = &http.Transport{MaxIdleConnsPerHost: 64, DisableCompression: true}

// Visitor is a browser with no scripts, and cookies of its own. Its paths are within its room.
type Visitor struct {
	t testing.TB
	*http.Client
	Site, Code string
}

// NewVisitor returns a stranger to the room with that code.
func NewVisitor(t testing.TB, site, code string) *Visitor {
	t.Helper()
	jar, _ := cookiejar.New(nil) // only options can make it fail
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Visitor{t, &http.Client{Jar: jar, Transport: transport, CheckRedirect: stay, Timeout: Patience}, site, code}
}

// OpenRoom returns the host of a new room.
func OpenRoom(t testing.TB, site string) *Visitor {
	t.Helper()
	return OpenRoomOn(t, site, "")
}

// OpenRoomOn returns the host of a new room with the matrices of a dataset.
func OpenRoomOn(t testing.TB, site, dataset string) *Visitor {
	t.Helper()
	host := NewVisitor(t, site, "")
	location := host.Post("?dados="+dataset, nil).Want(http.StatusSeeOther).Header.Get("Location")
	host.Code = strings.TrimSuffix(strings.TrimPrefix(location, "/sala/"), "/painel")
	return host
}

// Seat returns a new student in the visitor's room.
func (v *Visitor) Seat(name string) *Visitor {
	v.t.Helper()
	student := NewVisitor(v.t, v.Site, v.Code)
	student.Post("/entrar", url.Values{"nome": {name}}).Want(http.StatusSeeOther)
	return student
}

// Start starts a round.
func (v *Visitor) Start(matrix string) {
	v.t.Helper()
	v.Post("/rodada", url.Values{"matriz": {matrix}, "ocultas": {"30"}}).Want(http.StatusSeeOther)
}

// Reveal ends the round.
func (v *Visitor) Reveal() {
	v.t.Helper()
	v.Post("/revelar", nil).Want(http.StatusSeeOther)
}

// Reply is a response, read whole. Its status is 0 if there was none.
type Reply struct {
	t      testing.TB
	Status int
	Header http.Header
	Body   string
}

func (v *Visitor) inRoom(path string) string { return strings.TrimSuffix("/sala/"+v.Code+path, "/") }

func (v *Visitor) request(ctx context.Context, method, path string, form url.Values) (*http.Response, error) {
	r, err := http.NewRequestWithContext(ctx, method, v.Site+path, strings.NewReader(form.Encode()))
	if err != nil {
		return nil, err
	}
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	return v.Do(r)
}

func (v *Visitor) exchange(method, path string, form url.Values) Reply {
	response, err := v.request(v.t.Context(), method, path, form)
	if err != nil {
		return Reply{t: v.t, Body: err.Error()}
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return Reply{t: v.t, Body: err.Error()}
	}
	return Reply{v.t, response.StatusCode, response.Header, string(body)}
}

// Get asks for a page.
func (v *Visitor) Get(path string) Reply { return v.Visit(v.inRoom(path)) }

// Visit asks for a page outside the room.
func (v *Visitor) Visit(path string) Reply { return v.exchange(http.MethodGet, path, nil) }

// Send posts a form outside the room.
func (v *Visitor) Send(path string, form url.Values) Reply {
	return v.exchange(http.MethodPost, path, form)
}

// AddTable pastes a table, and returns its dataset's id.
func (v *Visitor) AddTable(text string) string {
	v.t.Helper()
	reply := v.Send("/dados", url.Values{"texto": {text}}).Want(http.StatusSeeOther)
	return strings.TrimPrefix(reply.Header.Get("Location"), "/dados/")
}

// Post sends a form.
func (v *Visitor) Post(path string, form url.Values) Reply {
	return v.Send(v.inRoom(path), form)
}

// Want fails the test unless the reply has that status and every phrase in its text.
func (r Reply) Want(status int, phrases ...string) Reply {
	r.t.Helper()
	if r.Status != status {
		r.t.Errorf("status %d, want %d: %.600s", r.Status, status, Words(r.Body))
	}
	for _, phrase := range phrases {
		if !strings.Contains(Words(r.Body), phrase) {
			r.t.Errorf("no %q in: %s", phrase, Words(r.Body))
		}
	}
	return r
}

var (
	tags   = regexp.MustCompile(`(\s|<[^>]*>)+`)
	inputs = regexp.MustCompile(`<input [^>]*?name="(rodada|c-\d+-\d+)" value="([^"]*)"`)
)

// Words returns the text of some HTML, with one space for each run of tags and spaces.
func Words(markup string) string { return html.UnescapeString(tags.ReplaceAllString(markup, " ")) }

// Form returns the fields of the round's form in some HTML. If guess is not
// empty, it goes in every cell.
func Form(markup, guess string) url.Values {
	form := url.Values{}
	for _, input := range inputs.FindAllStringSubmatch(markup, -1) {
		form.Set(input[1], input[2])
		if input[1] != "rodada" && guess != "" {
			form.Set(input[1], guess)
		}
	}
	return form
}

// Stream is an open event stream.
type Stream struct {
	lines *bufio.Reader
	// Close hangs up.
	Close func()
}

// Listen opens the room's event stream.
func (v *Visitor) Listen(query string) *Stream {
	v.t.Helper()
	path := v.inRoom("/eventos" + query)
	response, err := v.request(v.t.Context(), http.MethodGet, path, nil) //nolint:bodyclose // Stream.Close does
	if err != nil || response.StatusCode != http.StatusOK {
		v.t.Fatalf("opening the stream: %v, %v", response, err)
	}
	return &Stream{bufio.NewReader(response.Body), func() { _ = response.Body.Close() }}
}

// Until reads through the first line that holds part, and returns all that it read.
func (s *Stream) Until(part string) (string, error) {
	var read strings.Builder
	for {
		line, err := s.lines.ReadString('\n')
		read.WriteString(line)
		if strings.Contains(line, part) {
			return read.String(), nil
		} else if err != nil {
			return read.String(), fmt.Errorf("waiting for %q: %w", part, err)
		}
	}
}
