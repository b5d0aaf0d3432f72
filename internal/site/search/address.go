package search

import (
	"regexp"
	"slices"
	"strings"
)

// mentionWeight is that of a ref which a note only mentions. The browser ranks the ref's own note first.
const mentionWeight = 0.35

var (
	linkTarget = regexp.MustCompile(`href="(https?://[^"]+)"`)
	// numberedAddress matches an address up to its first segment that is a number. The browser
	// knows which of such addresses name an issue or a PR, and which are other names for one.
	numberedAddress = regexp.MustCompile(`^https?://([^\s?#]+?)/(\d+)(?:$|[/?#])`)
)

// addRef posts a ref such as pr-12 or cve-2023-2728.
func (x *inverter) addRef(weight float64, ref string) {
	prefix, number, _ := strings.Cut(ref, "-")
	x.post(weight, "#", number, ":", prefix)
}

// addAddresses posts the advisories that a note names and the numbered pages that it links to.
func (x *inverter) addAddresses(note ownedNote) {
	for _, id := range note.Advisories {
		x.addRef(mentionWeight, id)
	}
	for _, link := range note.Links {
		x.addAddress(note, link.URL, 1)
	}
	for _, match := range linkTarget.FindAllStringSubmatch(note.HTML, -1) {
		x.addAddress(note, match[1], mentionWeight)
	}
}

func (x *inverter) addAddress(note ownedNote, address string, weight float64) {
	if !hasNumberedSegment(address) || isOwnRef(note, address) {
		return
	}
	match := numberedAddress.FindStringSubmatch(address)
	if match != nil {
		x.post(weight, "#", match[2], "@", match[1])
	}
}

// hasNumberedSegment spares most addresses, such as the link from each Go symbol to its docs, the slow pattern.
func hasNumberedSegment(address string) bool {
	for segment := range strings.SplitSeq(address, "/") {
		if segment != "" && isDigit(segment[0]) {
			return true
		}
	}
	return false
}

// isOwnRef reports whether an address is that of one of the note's refs in its project's
// repository. Most are, and the browser finds those by the ref and the manifest's repository.
func isOwnRef(note ownedNote, address string) bool {
	repository := note.project.Repository
	if repository == "" || !strings.HasPrefix(address, repository+"/") {
		return false
	}
	number := address[strings.LastIndexByte(address, '/')+1:]
	return slices.Contains(note.Refs, "pr-"+number) || slices.Contains(note.Refs, "issue-"+number)
}
