package offline

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"relnotes/internal/core/model"
	"relnotes/internal/output/asset"
)

func listsOf(t *testing.T, files asset.Files) map[string]list {
	t.Helper()
	ledger := asset.NewLedger(func(string, []byte) error { return nil })
	ledger.PutAll(files)
	paths, entries := ledger.Entries()
	lists := map[string]list{}
	for name, content := range Lists(entries, paths, []*model.Project{{ID: "p"}, {ID: "pq"}}) {
		var own list
		err := json.Unmarshal(content, &own)
		if err != nil {
			t.Fatal(err)
		}
		lists[name] = own
	}
	return lists
}

func TestWhatIsListed(t *testing.T) {
	files := asset.Files{}
	for name := range strings.FieldsSeq(`index.html search/index.html search/index.js search/stamp.js assets/app.1.js
		assets/search/ab.js assets/search/ab-0.js assets/upgrade/p/1.js assets/media/p/1.png assets/media/pq/2.png
		p/index.html p/index.xml p/1.0/index.html p/1.0/index.json pq/1.0/index.html`) {
		files[name] = []byte(name)
	}
	before := listsOf(t, files)
	for name, want := range map[string][]string{
		"search/offline.json": {"assets/app.1.js", "assets/search/ab.js", "", "p/", "search/", "search/index.js"},
		"p/offline.json":      {"assets/app.1.js", "assets/media/p/1.png", "assets/upgrade/p/1.js", "p/1.0/", "p/"},
	} {
		if !slices.Equal(before[name].Files, want) {
			t.Errorf("%s lists %q", name, before[name].Files)
		}
	}

	files["p/1.0/index.html"] = []byte("changed")
	for name, after := range listsOf(t, files) {
		changed := after.ID != before[name].ID
		if changed != (name == "p/offline.json") {
			t.Errorf("after a change to a page of p, the id of %s changed: %t", name, changed)
		}
	}
}

func TestTheSizeIsNearWhatIsDownloaded(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	files, downloaded := asset.Files{}, 0
	for page := range 60 {
		var content, packed bytes.Buffer
		for range 1 + random.IntN(page*10+1) {
			fmt.Fprintf(&content, `<li class="note" id="pr-%d">Fixed fault %x</li>`, random.IntN(9999), random.Int32())
		}
		writer := gzip.NewWriter(&packed)
		_, _ = writer.Write(content.Bytes()) // a buffer takes everything
		_ = writer.Close()
		files[fmt.Sprintf("p/%d/index.html", page)] = content.Bytes()
		downloaded += packed.Len()
	}
	estimate := listsOf(t, files)["p/offline.json"].PackedBytes
	if estimate < downloaded*8/10 || estimate > downloaded*12/10 {
		t.Errorf("the estimate is %d bytes, and the download %d", estimate, downloaded)
	}
}
