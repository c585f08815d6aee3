package web

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"matrizoculta/internal/jobs"
	"matrizoculta/internal/testkit"
	"matrizoculta/web/exchange"
)

func TestLargeWorkAndTeamsHoldUpNoSmallWork(t *testing.T) {
	s := newTestServer(t)
	for _, g := range []*jobs.Gate{s.site.Slow.Gate, s.site.Uploads} {
		occupy(t, g, jobs.Large)
		occupy(t, g, jobs.Teams)
	}
	id := added(t, upload(t, s, "a.csv", cities))
	wantWords(t, get(t, s, "/?estrategia=als&painel=curva&esperar=1&dados="+id), http.StatusOK,
		"Erro relativo conforme")
	wantWords(t, get(t, s, "/torneio?grupo=posto-baixo&esperar=1"), http.StatusOK, "Sorteio padrão, com")
}

func TestATeamsFunctionWorksInALaneOfItsOwn(t *testing.T) {
	const source = "import numpy as np\ndef principal(o, m): return np.nan_to_num(o)"
	file := testkit.File(t, t.TempDir(), "equipe.py", source)
	s := New(testConfig(t, t.TempDir(), file))
	occupy(t, s.site.Slow.Gate, jobs.Small)
	wantWords(t, get(t, s, "/?estrategia=principal&celula=1-1&esperar=1"), http.StatusOK, "Por que 0,0")
}

func TestATimeoutIsNotRemembered(t *testing.T) {
	dir := t.TempDir()
	s := New(testConfig(t, t.TempDir(), testkit.File(t, dir, "equipe.py", `
import os, time, numpy as np
def principal(o, m):
    if not os.path.exists(__file__ + ".tried"):
        open(__file__ + ".tried", "w").close()
        time.sleep(60)
    return np.nan_to_num(o)`)))
	const path = "/?estrategia=principal&celula=1-1&esperar=1"
	wantWords(t, get(t, s, path), http.StatusOK, "levou mais de 2 s")
	wantWords(t, get(t, s, path), http.StatusOK, "Por que 0,0")
}

func TestALargeUploadLeavesNoFileBehind(t *testing.T) {
	dir := t.TempDir()
	s := New(testConfig(t, dir))
	id := added(t, upload(t, s, "a.csv", cities+strings.Repeat("\n", 2*exchange.MaxBodyBytes)))
	wantWords(t, get(t, s, "/dados/"+id), http.StatusOK, "4 linhas × 3 colunas")
	if left, _ := filepath.Glob(filepath.Join(dir, "upload*")); left != nil {
		t.Errorf("left %v", left)
	}
}
