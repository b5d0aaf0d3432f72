package serve

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"relnotes/internal/output/asset"
)

func draftOf(files asset.Files) *Edition {
	return NewDraft(func(name string) []byte { return files[name] }, "/", nil)
}

func ask(ctx context.Context, p *Preview, path string) string {
	recorder := httptest.NewRecorder()
	p.ServeHTTP(recorder, httptest.NewRequestWithContext(ctx, http.MethodGet, path, nil))
	body, _, _ := strings.Cut(recorder.Body.String(), "<link")
	return body
}

func TestADraftAnswersWhatItCanAndTheRestWaits(t *testing.T) {
	p := NewPreview(nil)
	expect := func(path, want string) {
		t.Helper()
		if got := ask(t.Context(), p, path); got != want {
			t.Errorf("%s is %q, want %q", path, got, want)
		}
	}
	first := draftOf(nil)
	p.Show(first)
	p.Complete(first, asset.Files{"index.html": []byte("one"), "a.json": []byte("1"), "assets/1.js": []byte("js")})

	second := draftOf(asset.Files{"index.html": []byte("two")})
	p.Show(second)
	expect("/", "two")
	expect("/assets/1.js", "js")
	waited := make(chan string)
	go func() { waited <- ask(t.Context(), p, "/a.json") }()
	<-p.wanted
	p.Complete(first, asset.Files{"a.json": []byte("stale")})
	p.Complete(second, asset.Files{"index.html": []byte("two"), "a.json": []byte("2")})
	if got := <-waited; got != "2" || p.current().report.Build != second.build {
		t.Errorf("the request that waited got %q, in the build %s", got, p.current().report.Build)
	}

	broken := draftOf(asset.Files{"index.html": []byte("three")})
	p.Show(broken)
	p.Abandon(broken, "no good")
	expect("/", "two")
	if report := p.current().report; report.Build != second.build || report.Error != "no good" {
		t.Errorf("after a failure the report is %+v", report)
	}
}

func TestAPageThatTheWholeSiteHasOtherwiseIsReloaded(t *testing.T) {
	p := NewPreview(nil)
	draft := draftOf(asset.Files{"index.html": []byte("alone")})
	p.Show(draft)
	ask(t.Context(), p, "/")
	p.Complete(draft, asset.Files{"index.html": []byte("among others")})
	if p.current().report.Build == draft.build {
		t.Error("open pages are not told")
	}
}
