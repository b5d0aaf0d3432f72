package osv_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"relnotes/internal/core/analysis"
	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/harness"
	"relnotes/internal/input/library"
	"relnotes/internal/input/source"
)

var versions = strings.Fields("0.9.0 1.0.0 1.1.0-rc.1 1.1.0 1.2.0 1.10.0 2.0.0 2.0.1")

// load reads the project Seed_Box with the records at a location, which is a URL or is among some files.
func load(t *testing.T, location string, files map[string]string) (*model.Project, diag.List, error) {
	t.Helper()
	dir := t.TempDir()
	changelog := ""
	for _, v := range slices.Backward(versions) {
		changelog += "## " + v + "\n- Sow tray " + v + "\n"
	}
	files["CHANGELOG.md"] = changelog
	for name, text := range files {
		path := filepath.Join(dir, name)
		if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, []byte(text), 0o600) != nil {
			t.Fatal("cannot write", name)
		}
	}
	projects, findings, err := library.Load(t.Context(), library.Request{
		Locations:  []source.Location{{Project: "seed-box", Source: filepath.Join(dir, "CHANGELOG.md")}},
		Advisories: []source.Location{source.Relative(dir, "", location)},
	})
	if err != nil {
		return nil, findings, err
	}
	return projects[0], findings, nil
}

// record returns a record about the project, with further fields of its affected package and of its own.
func record(id, affected, more string) string {
	return fmt.Sprintf(`{"id": %q, "affected": [{"package": {"ecosystem": "PyPI", "name": "Seed_Box"}, %s}]%s}`,
		id, affected, more)
}

func ranged(kind, events string) string {
	var objects []string
	for event := range strings.FieldsSeq(events) {
		what, at, _ := strings.Cut(event, "=")
		objects = append(objects, fmt.Sprintf("{%q: %q}", what, at))
	}
	return fmt.Sprintf(`"ranges": [{"type": %q, "events": [%s]}]`, kind, strings.Join(objects, ", "))
}

var simple = ranged("SEMVER", "introduced=0 fixed=1.1.0")

func affectedVersions(t *testing.T, project *model.Project, id string) string {
	t.Helper()
	var affected []string
	for _, v := range versions {
		u, err := analysis.Diff(project, v, v)
		if err != nil {
			t.Fatal(err)
		}
		if slices.ContainsFunc(u.Advisories, func(a analysis.Advisory) bool { return a.ID == id }) {
			affected = append(affected, v)
		}
	}
	return strings.Join(affected, " ")
}

func TestRanges(t *testing.T) {
	for affected, want := range map[string]string{
		simple: "0.9.0 1.0.0 1.1.0-rc.1",
		ranged("ECOSYSTEM", "introduced=2.0.0 fixed=2.0.1 introduced=0 fixed=1.0"):         "0.9.0 2.0.0",
		ranged("ECOSYSTEM", "introduced=1.1.0rc1 last_affected=1.2"):                       "1.1.0-rc.1 1.1.0 1.2.0",
		ranged("SEMVER", "introduced=1.10.0"):                                              "1.10.0 2.0.0 2.0.1",
		ranged("SEMVER", "introduced=1.2.0 limit=1.10.0 limit=2.0.1"):                      "1.2.0 1.10.0 2.0.0",
		ranged("SEMVER", "introduced=2.0.0 limit=2.0.1 limit=*"):                           "2.0.0 2.0.1",
		ranged("SEMVER", "introduced=1.0.0 fixed=1.1.0-snapshot"):                          "1.0.0 1.1.0-rc.1",
		ranged("SEMVER", "introduced=2.0.1") + `, "versions": ["1.0"]`:                     "1.0.0 2.0.1",
		ranged("GIT", "introduced=0 fixed=abc123") + `, "versions": ["v1.2.0", "nightly"]`: "1.2.0",
	} {
		project, findings, err := load(t, "a.json", map[string]string{"a.json": record("OSV-1", affected, "")})
		if err != nil || findings.Count(diag.Warning) > 0 {
			t.Fatal(affected, err, findings)
		}
		if got := affectedVersions(t, project, "OSV-1"); got != want {
			t.Errorf("%s\n got %s\nwant %s", affected, got, want)
		}
	}
}

// The schema says whether a version is affected by playing a range's events in order.
func TestRandomTimelinesAgreeWithPlayingTheirEvents(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	files, wanted := map[string]string{}, map[string]string{}
	for n := range 60 {
		id, end := fmt.Sprint("OSV-", n), []string{"fixed", "last_affected"}[n%2]
		limit := []int{len(versions), random.IntN(len(versions))}[random.IntN(2)]
		var events, affected []string
		isOpen := false
		for i, v := range versions {
			what := []string{"introduced", end, "", ""}[random.IntN(4)]
			if i == n%len(versions) {
				what = "introduced"
			}
			if what != "" {
				events = append(events, what+"="+v)
			}
			isOpen = what == "introduced" || isOpen && what != "fixed"
			if isOpen && i < limit {
				affected = append(affected, v)
			}
			isOpen = isOpen && what != "last_affected"
		}
		if limit < len(versions) {
			events = append(events, "limit="+versions[limit])
		}
		random.Shuffle(len(events), func(i, j int) { events[i], events[j] = events[j], events[i] })
		files["osv/"+id+".json"] = record(id, ranged("SEMVER", strings.Join(events, " ")), "")
		wanted[id] = strings.Join(affected, " ")
	}
	project, _, err := load(t, "osv", files)
	if err != nil {
		t.Fatal(err)
	}
	for id, want := range wanted {
		if got := affectedVersions(t, project, id); got != want {
			t.Errorf("%s\n got %s\nwant %s", files["osv/"+id+".json"], got, want)
		}
	}
}

func zipped(t *testing.T, name, text string) string {
	t.Helper()
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	member, err := writer.Create(name)
	if err == nil {
		_, err = member.Write([]byte(text))
	}
	if err != nil || writer.Close() != nil {
		t.Fatal("cannot make the archive", err)
	}
	return archive.String()
}

func TestEveryFormGivesTheSameRecord(t *testing.T) {
	one := record("OSV-1", ranged("ECOSYSTEM", "introduced=1.2 fixed=1.10"), "")
	other := strings.Replace(record("OSV-2", simple, ""), "Seed_Box", "other", 1)
	const yaml = "# By hand\nid: OSV-1\nmodified: 2024-01-02T00:00:00Z\naffected:\n- package: {name: seed.box}\n" +
		"  ranges:\n  - type: ECOSYSTEM\n    events:\n    - introduced: 1.2\n    - fixed: 1.10\n"
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write([]byte(zipped(t, "OSV-1.json", one)))
	}))
	defer server.Close()
	for location, files := range map[string]map[string]string{
		"marked.json":           {"marked.json": "\ufeff" + one + "\r\n"},
		"list.json":             {"list.json": "[" + other + ",\n" + one + "]"},
		"answer.json":           {"answer.json": `{"vulns": [` + one + `]}`},
		"lines.jsonl":           {"lines.jsonl": other + "\n" + one},
		"a.yaml":                {"a.yaml": strings.ReplaceAll(yaml, "\n", "\r\n")},
		"two.yml":               {"two.yml": "---\n" + other + "\n---\n" + yaml},
		"db":                    {"db/x/y/a.json": one, "db/b.yml": other, "db/A.md": "Hi", "db/.git/c.json": "{"},
		"all.zip":               {"all.zip": zipped(t, "vulns/a.yaml", yaml)},
		"glob/*.json":           {"glob/a.json": one},
		server.URL + "/all.zip": {},
	} {
		project, findings, err := load(t, location, files)
		if err != nil || findings.Count(diag.Warning) > 0 || len(project.Records) != 1 {
			t.Fatal(location, err, findings)
		}
		if got := affectedVersions(t, project, "OSV-1"); got != "1.2.0" {
			t.Errorf("%s: got %s", location, got)
		}
	}
}

func TestATimeMayBeWrittenAsYAMLWritesIt(t *testing.T) {
	for _, written := range []string{"2024-02-03T04:05:06Z", "2024-02-03 04:05:06+00:00", "2024-02-03T04:05:06+0000"} {
		text := record("PYSEC-1", `"versions": ["1.0.0"]`, `, "published": "`+written+`"`)
		project, _, err := load(t, "a.json", map[string]string{"a.json": text})
		if err != nil {
			t.Fatal(err)
		}
		if got := project.Records[0].Published; got != "2024-02-03" {
			t.Errorf("%s gives %q", written, got)
		}
	}
}

func TestRecordsOfOneVulnerabilityAreJoined(t *testing.T) {
	const vector = "CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:N/A:N"
	project, _, err := load(t, "db", map[string]string{
		"db/a.json": record("OSV-1", simple, `, "aliases": ["ghsa-2c3f-4g5h-6j7m"],
			"details": "### Impact\nThe shed\nopens.\n\nMore."`),
		"db/b.json": record("GHSA-2c3f-4g5h-6j7m", simple, `, "aliases": ["CVE-2099-1234"],
			"severity": [{"type": "CVSS_V3", "score": "`+vector+`"}],
			"references": [{"url": "javascript:a()"}, {"type": "ADVISORY", "url": "https://example.org/a"}]`),
		"db/c.json": record("OSV-2", simple, `, "modified": "2024-01-01T00:00:00Z"`),
		"db/d.json": record("OSV-2", simple, `, "modified": "2024-02-01T00:00:00Z", "withdrawn": "2024-02-01T00:00:00Z"`),
	})
	if err != nil {
		t.Fatal(err)
	}
	u, _ := analysis.Diff(project, "1.0.0", "1.2.0")
	a := u.Advisories[0]
	got := fmt.Sprintln(len(u.Advisories), u.Count(analysis.Security), a.ID, a.Aliases, a.Status, a.Fix, a.Severity,
		a.Summary, a.URL(), a.Spans(), a.Sources())
	const want = "1 1 CVE-2099-1234 [GHSA-2c3f-4g5h-6j7m OSV-1] fixed 1.1.0 High (7.5) The shed opens. " +
		"https://example.org/a [< 1.1.0] [b.json a.json]\n"
	if got != want {
		t.Errorf(" got %swant %s", got, want)
	}
}

func TestWhatCannotBeCheckedIsSaid(t *testing.T) {
	with := func(kind, events string) string { return record("OSV-1", ranged(kind, events), "") }
	foreign := strings.Replace(record("OSV-1", simple, ""), "Seed_Box", "other", 1)
	for _, c := range [][2]string{
		{"{\n\"id\": \"OSV-1\",\n oops}", "a.json:3: error: this is not a valid OSV record"},
		{"{\"id\": \"OSV-1\",\n\"aliases\": 4}", "a.json:2: error: this is not a valid OSV record: aliases"},
		{"id: OSV-1\naffected: [", "a.json:2: error: this is not a valid OSV record"},
		{`{"name": "a package"}`, "there is no OSV record here"},
		{foreign, "none of these records is about the package seed-box"},
		{with("ECOSYSTEM", "introduced=0 fixed=soon"), `"soon" is not a version`},
		{with("ECOSYSTEM", "fixed=1.0.0"), `has no event "introduced"`},
		{with("GIT", "introduced=0 fixed=abc123"), "{unranged [OSV-1]}"},
	} {
		text, want := c[0], c[1]
		project, findings, err := load(t, "a.json", map[string]string{"a.json": text})
		said := fmt.Sprint(err, findings)
		if err == nil {
			u, _ := analysis.Diff(project, "1.0.0", "2.0.0")
			said += fmt.Sprint(u.Unchecked)
			if !strings.Contains(said, "unranged") && !strings.Contains(said, "no_records") {
				t.Errorf("%s passes for checked", text)
			}
		}
		if !strings.Contains(said, want) {
			t.Errorf("%s\n got %s\nwant %s", text, said, want)
		}
	}
}

func TestCorpusRecordsAgreeWithTheirOwnListsOfVersions(t *testing.T) {
	dir, _ := harness.Corpus(t)
	changelog := filepath.Join(t.TempDir(), "CHANGELOG.md")
	if err := os.WriteFile(changelog, []byte("## 2.2.0\n- B\n## 1.26.15\n- A"), 0o600); err != nil {
		t.Fatal(err)
	}
	projects, _, err := library.Load(t.Context(), library.Request{
		Locations:  []source.Location{{Project: "urllib3", Source: changelog}},
		Advisories: []source.Location{{Source: filepath.Join(dir, "advisories")}},
	})
	if err != nil {
		t.Fatal(err)
	}
	project := projects[0]
	u, _ := analysis.Diff(project, "1.26.15", "2.2.0")
	if len(u.Advisories) != 2 || u.Advisories[0].ID != "CVE-2023-45803" || u.Advisories[1].ID != "CVE-2023-43804" {
		t.Errorf("the upgrade has %d advisories", len(u.Advisories))
	}
	for _, own := range slices.Clone(project.Records) {
		project.Records = []*model.Record{{ID: own.ID, Ranges: own.Ranges}}
		for _, v := range own.Versions {
			if u, err := analysis.Diff(project, v, v); err != nil || len(u.Advisories) != 1 {
				t.Errorf("%s lists %s, which is not in its ranges: %v", own.ID, v, err)
			}
		}
	}
}
