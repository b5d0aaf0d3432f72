package credit

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/input/markdown"
)

// wideFillers gives the further words of an attribution, each with the core word that it acts as.
var wideFillers = map[string]string{
	"with": "by", "author": "by", "authors": "by", "co-authored-by": "by", "thx": "thanks", "kudos": "thanks",
	"pull": "pr", "pulls": "pr", "request": "pr", "requests": "pr", "merge": "pr", "mr": "pr",
	"fixed": "fixes", "fixing": "fixes", "resolve": "fixes", "resolved": "fixes", "closing": "fixes",
	"implements": "fixes", "bug": "issue", "bugs": "issue", "ticket": "issue",
	"gh": "in", "github": "in", "commit": "in", "commits": "in", "–": "-", "—": "-", "--": "-", "+": "-", "|": "-",
}

// signKinds gives the kind of ref for what may be written before a number, as in GH#12 and Issue-12.
// An empty kind is left to the words before it.
var signKinds = map[string]string{
	"": "", "gh": "", "github": "", "pr": "pr", "pull": "pr", "pulls": "pr", "mr": "pr",
	"issue": "issue", "bug": "issue",
	"fixes": "issue", "closes": "issue",
}

// publicTrackers gives the address of the trackers that many projects share, by the sign of their numbers.
var publicTrackers = map[string]string{
	"lp":  "https://launchpad.net/bugs/",
	"bpo": "https://bugs.python.org/issue",
	"rt":  "", // Perl and CPAN each have one.
}

var (
	// signedNumber is #12, !12, GH#12, Issue-12, "LP: #12" or owner/repo#12.
	signedNumber = regexp.MustCompile(`^([A-Za-z][\w.-]*(?:/[\w.-]+)*?|(?:LP|RT):? )?\\?([#!-])(\d+)\b`)
	botHandle    = regexp.MustCompile(`^@([\w-]+)\\?\[bot\\?\]`)
	// creditVerb says that the person after it made the change. One who reported the fault is no author.
	creditVerb = regexp.MustCompile(`(?i)^(?:added|fix|fixed|implemented|updated|changed|removed|deprecated|` +
		`patch|authored|written|submitted|contribution|contributed)\s+by\b`)
	linkNoun     = regexp.MustCompile(`(?i)^(?:(?:merge|pull) request|pr|mr|issue|commit|diff)$`)
	forgeProfile = regexp.MustCompile(`^https?://(?:www\.)?(?:github\.com|gitlab\.com|codeberg\.org)/([\w-]+)/?$`)
)

// wideScanner adds to the core forms those that people write by hand.
type wideScanner struct {
	scanner
	reader *Reader
}

func (r *Reader) newScanner() *wideScanner {
	return &wideScanner{scanner: scanner{Parser: r.Parser}, reader: r}
}

// run reads as much attribution as text starts with, and returns its length.
func (r *Reader) run(text string) (Credit, int) {
	s := r.newScanner()
	return s.run(text, s.next)
}

func (s *wideScanner) next(text string) (string, bool) {
	if text[0] == '[' {
		label, address, rest, isLink := markdown.CutLink(text)
		switch {
		case !isLink:
			return s.scanner.next(text)
		case s.link(label, address):
			return rest, true
		}
		return text, false
	}
	word := firstWord(text)
	if strings.Trim(word, `\&`) == "" {
		return s.punctuation(text)
	}
	if match := botHandle.FindStringSubmatch(text); match != nil {
		s.Authors = append(s.Authors, model.Link{Label: match[1] + "[bot]"})
		return text[len(match[0]):], true
	}
	if verb := creditVerb.FindString(text); verb != "" {
		s.previous = "by"
		return text[len(verb):], true
	}
	if filler := wideFillers[strings.ToLower(word)]; filler != "" {
		s.previous = filler
		return text[len(word):], true
	}
	if length := s.number(text); length > 0 {
		return text[length:], true
	}
	return text[len(word):], s.word(word)
}

// punctuation also passes the colon of "Closes: #12", and the stop in "by @ann. (#12)".
func (s *wideScanner) punctuation(text string) (string, bool) {
	afterWord := text[0] == ':' && (s.previous != "" || s.depth > 0 && !s.Empty())
	afterPart := (text[0] == '.' || text[0] == '!') && !s.Empty()
	if afterWord || afterPart {
		return text[1:], true
	}
	return s.scanner.next(text)
}

func (s *wideScanner) word(word string) bool {
	plain := strings.Trim(word, "`\\<>")
	switch {
	case isNumbered(plain) && s.reader.habits.isColour(digits(plain)):
		return false
	case isNumber(word) && word == leadingDigits(word) && (s.previous == "pr" || s.previous == "issue"):
		s.Links = append(s.Links, model.Link{Label: "#" + word, Ref: s.previous + "-" + word})
		s.previous = "in" // A second plain number is more likely a count than another issue.
	case markdown.Web(plain):
		return s.address(plain)
	case isCommit(plain) && (s.previous == "in" || !s.Empty()):
		s.Links = append(s.Links, model.Link{Label: plain})
	case word[0] == '@':
		return s.handle(strings.ReplaceAll(word[1:], `\`, ""))
	case strings.HasPrefix(strings.TrimLeft(word, "*"), "@") && strings.HasSuffix(word, "*"):
		return s.handle(strings.Trim(word, "*")[1:])
	default:
		return s.scanner.word(word)
	}
	return true
}

func (s *wideScanner) handle(name string) bool {
	if !isHandle(name) {
		return false
	}
	s.Authors = append(s.Authors, model.Link{Label: name})
	return true
}

// number takes the numbered ref that text starts with, and returns its length.
func (s *wideScanner) number(text string) int {
	skipped := len(text) - len(strings.TrimPrefix(text, "/")) // as in #12/#13
	match := signedNumber.FindStringSubmatch(text[skipped:])
	if match == nil || !isNumber(match[3]) || continuesWord(text[skipped+len(match[0]):]) {
		return 0
	}
	link, ok := s.numbered(strings.TrimRight(match[1], ": "), match[2], match[3])
	if !ok {
		return 0
	}
	s.Links = append(s.Links, link)
	return skipped + len(match[0])
}

// continuesWord reports whether a number is only the start of something longer, such as a version.
func continuesWord(rest string) bool {
	return len(rest) > 1 && (rest[0] == '.' || rest[0] == '-') && isDigit(rest[1])
}

func (s *wideScanner) numbered(name, sign, number string) (model.Link, bool) {
	link := model.Link{Label: name + sign + number}
	lower := strings.ToLower(name)
	kind, isSign := signKinds[lower]
	publicAddress, isPublic := publicTrackers[lower]
	ownAddress, isKey := s.reader.habits.trackers[name]
	switch {
	case name == "" && (sign == "-" || s.reader.habits.isColour(number) && !s.afterIssueWord()):
		return link, false
	case isSign:
		link.Ref = cmp.Or(kind, s.kindOf(sign)) + "-" + number
	case isPublic:
		link.Ref, link.URL = lower+"-"+number, below(publicAddress, number)
	case isKey && sign == "-":
		link.Ref, link.URL = TrackerRef(link.Label), below(ownAddress, link.Label)
	case strings.Contains(name, "/") && sign != "-":
		if s.Repository != "" && s.owns(name) {
			link.Ref = s.kindOf(sign) + "-" + number
		}
	default:
		return link, false
	}
	return link, true
}

func below(address, id string) string {
	if address == "" {
		return ""
	}
	return address + id
}

func (s *wideScanner) afterIssueWord() bool { return slices.Contains(issueWords, s.previous) }

// kindOf says whether a bare number is a PR or an issue.
func (s *wideScanner) kindOf(sign string) string {
	switch {
	case sign == "!", s.previous == "pr", s.previous == "prs":
		return "pr"
	case s.afterIssueWord(), s.reader.onGitLab:
		return "issue"
	}
	return "pr"
}

// address takes a bare address if it is that of a PR, an issue or a commit.
func (s *wideScanner) address(address string) bool {
	target := parseTarget(address)
	last := path.Base(address)
	switch {
	case target.kind != "":
		return s.scanner.link(s.labelFor(target, address), address)
	case strings.Contains(address, "/commit/") && isCommit(last):
		return s.scanner.link(last[:minCommitDigits], address)
	case trackerAddress(strings.TrimSuffix(address, last)) != "":
		return s.scanner.link(last, address)
	}
	return false
}

// labelFor writes a target as its forge does: #12, !12, or owner/repo#12 if it is another project's.
func (s *wideScanner) labelFor(target target, address string) string {
	label := "#" + target.number
	if strings.Contains(address, "/merge_requests/") {
		label = "!" + target.number
	}
	if s.owns(target.repository) {
		return label
	}
	return path.Base(path.Dir(target.repository)) + "/" + path.Base(target.repository) + label
}

func (s *wideScanner) link(label, address string) bool {
	link := linkTo(label, address)
	key := strings.TrimPrefix(link.Label, "#")
	profile := forgeProfile.FindStringSubmatch(address)
	switch {
	case link.Label == address, linkNoun.MatchString(link.Label):
		return s.address(address)
	case !isNumbered(key) && IsTrackerID(key):
		name, _, _ := strings.Cut(key, "-")
		isOwnTracker := !isStandard(name) || trackerAddress(strings.TrimSuffix(address, key)) != ""
		return isOwnTracker && s.scanner.link(key, address)
	case s.scanner.link(label, address):
		return true
	case strings.Contains(address, "/discussions/") && strings.HasSuffix(link.Label, "#"+path.Base(address)):
		// GitHub numbers discussions among the issues.
		if s.owns(path.Dir(path.Dir(address))) {
			link.Ref = "issue-" + digits(link.Label)
		}
		s.Links = append(s.Links, link)
		return digits(link.Label) != ""
	case profile != nil && (slices.Contains(byWords, s.previous) || !s.Empty()):
		s.Authors = append(s.Authors, model.Link{Label: profile[1], URL: address})
		return true
	}
	return false
}
