package analysis

import (
	"html"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
)

// Guide is a document on migrating that a release links to.
type Guide struct {
	Title   string `json:"title"`
	URL     string `json:"url"`
	Version string `json:"version"`
}

const (
	// moving matches the words for taking code to a new version.
	moving = `(?:migrat(?:e|ion|ing)|upgrad(?:e|ing)|porting|transition)`
	guide  = `(?:guides?|guidelines|doc(?:s|ument(?:ation)?)?|notes|instructions|path|steps|checklist|manual)`
)

var (
	guideName = regexp.MustCompile(`(?i)\b` + moving + `[\s_-]+(?:v?[\d.x]+\s+)?` + guide + `\b|` +
		`\b(?:guide|how) (?:to|for|on) ` + moving + `\b|\b(?:migrating|upgrading|porting) (?:to|from) (?:\S+ )?v?\d|` +
		`migrations(?:leitfaden|anleitung)|guide de migration|guía de migración|` +
		`(?:移行|アップグレード)ガイド|(?:迁移|升级)指南`)
	// guidePlace matches a part of an address such as v2-migration-guide.html or UPGRADING.md.
	guidePlace = regexp.MustCompile(`(?i)^(?:v?[\d.x]+[-_])?` + moving +
		`(?:[-_.](?:` + guide + `|(?:to|from)[-_].+|v?\d[\w.-]*))?(?:\.(?:md|mdx|rst|txt|adoc|html?))?$`)
	// forgePlace matches the addresses of work on a guide, which are not the guide.
	forgePlace = regexp.MustCompile(`/(?:pull|merge_requests|commit|compare)/`)
	// anchor can only match a link, because the renderer has escaped every other angle bracket.
	anchor     = regexp.MustCompile(`(?s)<a [^>]*?href="(https?://[^"]+)"[^>]*>(.*?)</a>`)
	anyTag     = regexp.MustCompile(`<[^>]*>`)
	vagueLabel = regexp.MustCompile(
		`(?i)^(?:https?://\S+|(?:(?:click|see) )?here|this(?: \w+)?|link|(?:the )?` + guide + `)$`)
	sentenceEnd = regexp.MustCompile(`[.!?]\s|</(?:p|li|a)>`)
)

// Guides returns the migration guides that a release's notes, prose and headings link to, each once.
func Guides(release *model.Release) []Guide {
	var guides []Guide
	add := func(lead, label, address string) {
		if isGuide(lead, label, address) {
			if vagueLabel.MatchString(label) || label == "" {
				label = address
			}
			guides = append(guides, Guide{label, address, release.Version.String()})
		}
	}
	for _, section := range where(release.Sections, func(s *model.Section) bool { return !s.Folded() }) {
		add("", section.Title, section.Link)
		for _, item := range section.Items {
			if item.Prose != nil {
				eachLink(item.Prose.HTML, add)
				continue
			}
			eachLink(item.Note.HTML, add)
			for _, link := range where(item.Note.Links, func(link model.Link) bool { return link.Ref == "" }) {
				add("", link.Label, link.URL)
			}
		}
	}
	return oncePerAddress(guides)
}

// eachLink calls visit with each link to the web in some HTML, and the words of its sentence that lead up to it.
func eachLink(markup string, visit func(lead, label, address string)) {
	if !strings.Contains(markup, `href="http`) || !speaksOfMoving(markup) {
		return
	}
	plain := func(part string) string {
		return strings.Join(strings.Fields(html.UnescapeString(anyTag.ReplaceAllString(part, ""))), " ")
	}
	done := 0
	for _, span := range anchor.FindAllStringSubmatchIndex(markup, -1) {
		sentences := sentenceEnd.Split(markup[done:span[0]], -1)
		address := html.UnescapeString(markup[span[2]:span[3]])
		visit(plain(sentences[len(sentences)-1]), plain(markup[span[4]:span[5]]), address)
		done = span[1]
	}
}

// movingRoots holds a part of each word by which a guide is known.
var movingRoots = strings.Fields("migra upgrad porting transition 移行 アップグレード 迁移 升级")

// speaksOfMoving spares most texts the patterns.
func speaksOfMoving(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(movingRoots, func(root string) bool { return strings.Contains(text, root) })
}

func isGuide(lead, label, address string) bool {
	if !strings.HasPrefix(address, "http") || !speaksOfMoving(lead+label+address) || forgePlace.MatchString(address) {
		return false
	}
	if guideName.MatchString(label) || vagueLabel.MatchString(label) && guideName.MatchString(lead+" "+label) {
		return true
	}
	place, err := url.Parse(address)
	if err != nil {
		return false
	}
	parts := strings.Split(strings.Trim(place.Path, "/"), "/")
	const lastParts = 2 // the document, and its folder
	return slices.ContainsFunc(append(parts[max(0, len(parts)-lastParts):], place.Fragment), guidePlace.MatchString)
}

func oncePerAddress(guides []Guide) []Guide {
	seen := map[string]bool{}
	return where(guides, func(guide Guide) bool {
		first := !seen[guide.URL]
		seen[guide.URL] = true
		return first
	})
}

// guidesOf returns the guides of some releases, oldest first.
func guidesOf(newestFirst []*model.Release) []Guide {
	var guides []Guide
	for _, release := range slices.Backward(newestFirst) {
		guides = append(guides, Guides(release)...)
	}
	return oncePerAddress(guides)
}
