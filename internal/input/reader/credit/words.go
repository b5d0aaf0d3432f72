package credit

import "strings"

// role is a set of the things that a word does in or before an attribution.
type role uint32

const (
	joins        role = 1 << iota // It may stand between the parts of an attribution.
	joinsBy                       // It may do so before "by", and says that the person after that made the change.
	opens                         // It starts an attribution even in the middle of a sentence.
	saysPR                        // The numbers after it are PRs.
	saysIssue                     // The numbers after it are issues.
	saysAuthor                    // The names after it are people.
	saysTracker                   // The numbers after it are in one of publicTrackers.
	saysTheSame                   // What the word before it said goes on past it.
	needsNoSign                   // The number after it may lack its sign, as in "PR 12".
	binds                         // The number or name after it is part of the sentence, as in "Revert #12".
	bindsBy                       // So is "by" after it: whoever follows did not make the change.
	counts                        // A small number after it counts something, as in "argument #2".
	numbersTexts                  // Any number after it is a document's, as in "PKCS #12".
	hintsColour                   // A number such as #333 near it may be a colour.
	startsText                    // It is a note's verb, and so stays in "Fix #12: …".
	replaces                      // What is done "by @Name" after it may be done by a decorator.
	thanks                        // It starts a remark about people, which may follow an attribution.

	says = saysPR | saysIssue | saysAuthor | saysTracker
)

// vocabulary lists the words that matter. A word has the roles of all its rows.
var vocabulary = []struct {
	roles role
	words string
}{
	{joins, "in via gh github commit commits diff courtesy of"},
	{joins | saysTheSame, "and & / + request requests"},
	{joins | saysAuthor, `by to from with you thanks thank thx kudos props cheers credit credits h/t author authors
		co-authored-by contributed`},
	{joins | saysPR, "pr prs mr mrs pull pulls merge"},
	{joins | saysIssue, `close closes closed closing fix fixes fixed fixing resolve resolves resolved implements
		issue issues bug bugs ticket ref refs`},
	{joins | saysTracker, "lp bpo rt"},
	{joinsBy, `added implemented updated changed removed deprecated patch authored written submitted provided
		contribution contributed`},
	{opens, "by thanks thx contributed pr closes fixes resolves"},
	{needsNoSign, "pr mr request issue bug ticket"},
	{binds, `revert reverts reverted reverting see also of in from to with since by and or for on at than like as
		after before via per cf the is was`},
	{bindsBy, `reported suggested requested found discovered noticed spotted inspired reviewed introduced caused
		annotated marked decorated`},
	{counts, `argument arg parameter param step case option item line row column rule test example attempt take part
		round number no entry element index slot frame thread worker level page table chapter`},
	{numbersTexts, "pkcs uax uts utr tr rfc pep iso cve fips"},
	{hintsColour, "color colors colour colours background gray grey hex css rgb rgba"},
	{startsText, "fix fixes fixed fixing resolve resolves resolved merge"},
	{replaces, "replace replaces replaced replacing substitute substituted supersede supersedes superseded"},
	{thanks, "thanks thank reported contributed patch credit credits"},
}

var rolesOf = indexVocabulary()

func indexVocabulary() map[string]role {
	index := map[string]role{}
	for _, row := range vocabulary {
		for word := range strings.FieldsSeq(row.words) {
			index[word] |= row.roles
		}
	}
	return index
}

// publicTrackers gives the address of the trackers that many projects share, by the word before their numbers.
var publicTrackers = map[string]string{
	"lp":  "https://launchpad.net/bugs/",
	"bpo": "https://bugs.python.org/issue",
	"rt":  "", // Perl and CPAN each have one.
}
