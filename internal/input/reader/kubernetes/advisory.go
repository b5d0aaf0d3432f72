package kubernetes

import (
	"regexp"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/draft"
)

var (
	advisoryTitle = regexp.MustCompile(`(?i)^\[?CVE-\d{4}-\d+`)
	cveID         = regexp.MustCompile(`(?i)CVE-\d{4}-\d+`)
	rating        = regexp.MustCompile(
		`(?i)(?:CVSS Rating|Severity)\W*(?:is )?\W*((?:critical|high|medium|moderate|low)(?: \([\d.]+\))?)`)
	listTitle     = regexp.MustCompile(`(?im)^\W*(affected|fixed) versions?\W*$`)
	listedVersion = regexp.MustCompile(`\bv?(\d+\.\d+(?:\.\d+)?)`)
)

// advisory reads a CVE heading and all that belongs to it as one note, and returns the number of blocks.
func (r reader) advisory(title string, blocks []markdown.Block) int {
	advisory := &model.Advisory{Title: title}
	text := []string{"**" + blocks[0].Text + "**"}
	list := ""
	count := 1
	for ; count < len(blocks) && !r.endsAdvisory(blocks[0], blocks[count]); count++ {
		block := blocks[count]
		if block.Kind == markdown.Item {
			addVersions(advisory, list, markdown.Plain(block.Text))
			if blocks[count-1].Kind == markdown.Item {
				text[len(text)-1] += "\n- " + block.Text
			} else {
				text = append(text, "- "+block.Text)
			}
			continue
		}
		if block.Kind == markdown.Heading {
			block.Raw = "### " + block.Text
		}
		text = append(text, block.Raw)
		list = ""
		if match := listTitle.FindStringSubmatch(block.Text); match != nil {
			list = strings.ToLower(match[1])
		}
		if match := rating.FindStringSubmatch(block.Text); match != nil {
			advisory.Severity = match[1]
		}
	}
	note := &model.Note{Kind: model.Security, Advisory: advisory}
	note.Markdown = strings.Join(text, "\n\n")
	name, _, _ := strings.Cut(title, ":")
	for _, id := range cveID.FindAllString(name, -1) {
		id = strings.ToUpper(id)
		note.AddLink(model.Link{Label: id, URL: model.AdvisoryURL(id), Ref: strings.ToLower(id)})
	}
	r.Leave(blocks[0].Level)
	r.AddNote(note, blocks[0].Line)
	return count
}

// endsAdvisory allows for "### Am I vulnerable?" at the advisory's own level.
func (r reader) endsAdvisory(head, block markdown.Block) bool {
	if block.Kind != markdown.Heading {
		return block.Kind == markdown.Item && r.authored(block.Text)
	}
	title := draft.Title(block)
	_, known := meaningOf(title)
	return block.Level < head.Level || advisoryTitle.MatchString(title) || known && block.Level == head.Level
}

func addVersions(advisory *model.Advisory, list, line string) {
	var versions []string
	for _, match := range listedVersion.FindAllStringSubmatch(line, -1) {
		versions = append(versions, match[1])
	}
	if list == "fixed" {
		advisory.Fixed = append(advisory.Fixed, versions...)
	}
	if list != "affected" || len(versions) == 0 {
		return
	}
	lower := strings.ToLower(line)
	span := model.Affected{Text: line, From: versions[0], To: versions[len(versions)-1]}
	isBelow := strings.Contains(line, "<") && !strings.Contains(line, "<=")
	if isBelow || strings.Contains(lower, "before") || strings.Contains(lower, "prior to") {
		span.Before = true
	}
	switch {
	case len(versions) > 1 && strings.Contains(line, ",") && !strings.ContainsAny(line, "<>"):
		for _, v := range versions {
			advisory.Affected = append(advisory.Affected, model.Affected{Text: line, From: v, To: v})
		}
		return
	case len(versions) > 1:
	case span.Before, strings.ContainsAny(line, "<≤"),
		strings.Contains(lower, "earlier"), strings.Contains(lower, "older"):
		span.From = ""
	case strings.ContainsAny(line, ">≥+") || strings.Contains(lower, "later"):
		span.To = ""
	}
	advisory.Affected = append(advisory.Affected, span)
}
