package source

import (
	"net/url"
	"testing"
)

func TestWhereABucketIsServed(t *testing.T) {
	notes, _ := url.Parse("gs://some-bucket/release/v1.30.0/release-notes.json")
	for index, host := range map[string]string{
		"https://dl.k8s.io/release/release-notes-index.json":                          "dl.k8s.io",
		"https://mirror.example.org/release/release-notes-index.json":                 "mirror.example.org",
		"https://storage.googleapis.com/some-bucket/release/release-notes-index.json": "dl.k8s.io",
		"": "dl.k8s.io",
	} {
		base, _ := url.Parse(index)
		if got := downloadOf(notes, base).String(); got != "https://"+host+notes.Path {
			t.Errorf("with the index at %q: %s", index, got)
		}
	}
}
