package feed

import (
	"encoding/xml"
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"relnotes/internal/core/model"
	"relnotes/internal/harness/sample"
	"relnotes/internal/output/asset"
	"relnotes/internal/site/labels"
)

func feeds(t *testing.T, site Site, projects ...*model.Project) asset.Files {
	t.Helper()
	english, err := labels.English()
	if err != nil {
		t.Fatal(err)
	}
	if site.Labels == nil {
		site.Labels = english
	}
	files := asset.Files{}
	if err := Put(asset.NewLedger(files.Sink()), projects, site); err != nil {
		t.Fatal(err)
	}
	return files
}

func parse(t *testing.T, content []byte) rss {
	t.Helper()
	var feed rss
	if err := xml.Unmarshal(content, &feed); err != nil {
		t.Fatal(err)
	}
	return feed
}

func TestFeeds(t *testing.T) {
	site := Site{Title: "Notes", BaseURL: "https://example.org/notes/"}
	files := feeds(t, site, sample.Harbor(t, false), sample.Orchard(t))
	var out strings.Builder
	for _, name := range files.Paths() {
		feed := parse(t, files[name])
		fmt.Fprintf(&out, "# %s\n%s | %s | %s | %s\n", name, feed.Title, feed.Link, feed.Description, feed.Language)
		for _, entry := range feed.Items {
			fmt.Fprintf(&out, "- %s | %s | %s | %s\n", entry.Title, entry.Link, entry.GUID.Value, entry.Date)
			if strings.HasPrefix(name, "orchard/") {
				fmt.Fprintln(&out, entry.Description)
			}
		}
	}
	sample.Expect(t, "feeds.txt", out.String())
}

func TestAPatchOnAnOldLineReachesSubscribers(t *testing.T) {
	changelog := "## 1.0.1 - 2025-01-01\n- See [the first](#100)\n## 1.0.0 - 2020-01-01\n- First\n"
	for minor := range 2 * maxReleases {
		changelog += fmt.Sprintf("## 2.%d.0 - 2024-01-01\n- More\n", minor)
	}
	files := feeds(t, Site{BaseURL: "https://example.org/"}, sample.FromText(t, changelog))
	for _, name := range []string{"index.xml", "sample/index.xml"} {
		items := parse(t, files[name]).Items
		const link = `<a href="https://example.org/sample/1.0.0/">`
		first := items[0]
		if len(items) != maxReleases || first.Title != "sample 1.0.1" || !strings.Contains(first.Description, link) {
			t.Errorf("%s has %d items, and opens with %+v", name, len(items), first)
		}
	}
}

func TestALongReleaseKeepsWhatMatters(t *testing.T) {
	changelog := "## 1.0.0\n### Added\n"
	for tray := range maxNotes + 1 {
		changelog += fmt.Sprintf("- Tray %d\n", tray)
	}
	changelog += "### Security\n- Check the lock\n"
	english, err := labels.English()
	if err != nil {
		t.Fatal(err)
	}
	german := &labels.Set{Language: "de", Labels: maps.Clone(english.Labels)}
	german.Labels["feed_more"] = labels.Label{"other": "und {{ .Count }} weitere"}
	feed := parse(t, feeds(t, Site{Labels: german}, sample.FromText(t, changelog))["sample/index.xml"])
	text := feed.Items[0].Description
	if feed.Language != "de" || !strings.Contains(text, "Check the lock") || !strings.Contains(text, "und 2 weitere") {
		t.Errorf("got %s: %s", feed.Language, text)
	}
}

func TestWhatIsNotOutIsInNoFeed(t *testing.T) {
	project := sample.FromText(t, "## Unreleased\n- **door:** Fix CVE-2099-1234\n## 1.1.0\n- **door:** Fix CVE-2099-5678\n## 1.0.0\n- **door:** Fix CVE-2020-1111\n")
	project.Releases[1].Waiting = true
	files := feeds(t, Site{}, project)
	for name, content := range files {
		if !strings.Contains(string(content), "CVE-2020-1111") || strings.Contains(string(content), "CVE-2099") {
			t.Errorf("%s: %s", name, content)
		}
	}
}

func TestANoteWithManyAdvisoriesGrowsTheFeedInLine(t *testing.T) {
	size := func(count int) int {
		changelog := "## 1.0.0\n- Fix"
		for i := range count {
			changelog += fmt.Sprintf(" CVE-2024-%d", 10000+i)
		}
		content := feeds(t, Site{}, sample.FromText(t, changelog))["sample/security/index.xml"]
		if items := len(parse(t, content).Items); items != count {
			t.Errorf("%d advisories give %d items", count, items)
		}
		return len(content)
	}
	if few, many := size(50), size(500); many > 11*few {
		t.Errorf("ten times the advisories grow the feed from %d to %d bytes", few, many)
	}
}

func TestItemsAreOrderedByTheirMomentAcrossTimeZones(t *testing.T) {
	project := sample.FromText(t, "## 2.0.0 - 2024-03-02\n- East\n## 1.0.1 - 2024-03-01\n- West\n")
	project.Releases[0].Time = time.Date(2024, 3, 2, 1, 0, 0, 0, time.FixedZone("", 9*3600))
	project.Releases[1].Time = time.Date(2024, 3, 1, 17, 45, 0, 0, time.FixedZone("", -8*3600))
	files := feeds(t, Site{}, project)
	for _, name := range []string{"index.xml", "sample/index.xml"} {
		if first := parse(t, files[name]).Items[0]; first.Title != "sample 1.0.1" || first.Date != "Fri, 01 Mar 2024 17:45:00 -0800" {
			t.Errorf("%s opens with %+v", name, first)
		}
	}
}
