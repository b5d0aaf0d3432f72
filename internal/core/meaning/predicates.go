package meaning

import "relnotes/internal/core/model"

// predicate is what a wording says, when it is the verb of a main clause.
type predicate struct {
	kind  model.Kind
	chore bool
	deed  Deed
	risk  risk
	// ofPublic limits it to a subject or an object that users have in their hands.
	ofPublic bool
	// takesObject is set when it is about the words after it, although it does not open its clause.
	takesObject bool
	// isFinal is set when the rest of the sentence describes a fault or a text, and not what the release does.
	isFinal bool
	// isHint is set when it only suggests its kind, and so gives way to any other sign.
	isHint bool
	// admits is set when the author says by it that the release breaks something.
	admits     bool
	isPlatform bool

	phrase phrase
}

// Slots that the rows share.
const (
	adds       = "add|adds|added|adding|introduce|introduces|introduced|implement|implements|implemented|new"
	fixes      = "fix|fixes|fixed|fixing|bugfix|correct|corrects|corrected|resolves|resolved|repair|repairs|repaired"
	removes    = "remove|removes|removed|removing|drop|drops|dropped|dropping|delete|deletes|deleted|retire|retired"
	renames    = "rename|renames|renamed|renaming"
	changes    = "change|changes|changed|changing|switch|switches|switched|flip|flipped"
	updates    = "update|updates|updated|improve|improves|improved|expand|expanded|rewrite|tweak|more|better"
	raises     = "raise|raises|raised|bump|bumps|bumped|increase|increases|increased|update|updated|upgrade|upgraded|set"
	requires   = "require|requires|required|requiring"
	deprecates = "deprecate|deprecates|deprecated|deprecating|soft-deprecate|soft-deprecated"
	touches    = adds + "|" + fixes + "|" + removes + "|" + updates

	is      = "is|are|was|were|been|being"
	adverbs = "now|also|nearly|all|both|previously|finally|completely|fully|entirely|officially|formally|therefore|" +
		"thus|hereby|since*"
	passive  = is + " " + adverbs + " "
	articles = "a|an|the|some|more|missing|new|broken|minor|few|several|various|small|flaky|failing|unit|regression|" +
		"integration|e2e|additional|api*"
	testNouns = "test|tests|testcase|testcases|ci|lint|linter|linting|benchmark|benchmarks|workflow|workflows|" +
		"gitignore|dependabot|renovate|travis|formatting|whitespace"
	docNouns = "doc|docs|documentation|docstring|docstrings|javadoc|javadocs|readme|readme.md|manpage|manpages|faq|" +
		"tutorial|tutorials|guide|guides|howto|how-to|example|examples"
	platformNames = "python|pypy|node|node.js|nodejs|ruby|jruby|php|go|golang|java|jdk|rust|rustc|perl|r|ghc|elixir|" +
		"erlang|" +
		"otp|swift|xcode|kotlin|scala|dart|flutter|net|dotnet|typescript|windows|macos|ios|android|linux|ie|cmake|gcc|" +
		"clang|openssl|django|rails|laravel|symfony|react|angular|vue|kubernetes|helm|postgresql|postgres|mysql|redis|" +
		"wordpress|ansible|ansible-core|esm"
	minimum = "minimum|minimal|min|lowest|oldest|msrv"
	breaks  = "breaking|incompatible|backwards-incompatible|backward-incompatible|binary-incompatible|api-breaking"
	few     = "a|an|the|some|several|many|few|one|two|NUMBER|number|of|lot|lots|minor|small|slight|soft|major|potential|" +
		"potentially|possible|possibly|technically|considered|also|following|important|significant|backward|backwards|" +
		"binary|source|bc|binary-incompatible*"
	partly = "now|also|partially|partly|possibly|potentially|technically?"
	faults = "crash|crashes|panic|panics|hang|hangs|leak|leaks|deadlock|deadlocks|segfault|segfaults|fail|fails|break|" +
		"breaks|freeze|freezes|throw|throws|raise|raises|error|errors|cause|causes|lose|loses|incorrectly|wrongly"
)

// predicates gives the wordings that say what a change did. Of those that start at one word, the first that matches
// wins. A wrong kind is worse than none, so verbs that go with any kind, such as "use" and "make", give none.
var predicates = []struct {
	predicate
	phrases []string
}{
	{predicate{admits: true}, []string{
		"is|are|be|as|contains|contain|has|have|includes|including|introduces|introduce|brings|makes|constitute|" +
			"constitutes|with " + few + " " + breaks + " api? change|changes|release",
		"has|have " + few + " backwards-incompatibility|backward-incompatibility|incompatibilities",
		"is|are " + partly + " backwards-incompatible|backward-incompatible",
		"this|which|change is " + partly + " bc? breaking END|for|if",
		"is|are " + partly + " backward|backwards|binary incompatible",
		"not backwards-compatible|backward-compatible",
		"not backward|backwards compatible",
		"^potential|possible incompatibility",
		"^this|it will|may|might break",
		"will|may|might|could break existing|your",
		"is|are|it " + partly + " incompatible with the|all|any* old|older|earlier|previous|prior|existing",
		"is|are not compatible with the|all|any* old|older|earlier|previous|prior|existing",
		"release|version|change|this is incompatible",
		"this|which|change will|may|might|can|could? break|breaks ANY? existing|your|old|older|code|users",
		"require|requires|need|needs a|an? manual migration|action|intervention|step|steps",
		"breaks|break backward|backwards|api|abi|binary|source? compatibility",
	}},
	{predicate{chore: true, isFinal: true}, []string{
		"^" + touches + " " + articles + " " + testNouns + " case|cases|suite|coverage|failure|failures|errors|job? " +
			"END|for|to|on|in|of|with|and",
		"^" + touches + "|move|switch|migrate|use to? " + articles + " github action|actions",
		"^meta|minor|small|code|some tweaks END",
		"^tweaks END",
		"^happy new year",
		"^" + fixes + " ANY* typo|typos|spelling|grammar|grammatical|wording",
		"^typo|typos",
		"^reformat|reformatted|wip|fixup|squash",
		"^prepare|preparing|release|releasing|version|publish|tag|cut|bump|bumped " +
			"for|to|the|next|new|dev|release|version* NUMBER release? END",
		"^bump|bumped|update|updated|set the|dev* version|changelog|copyright|submodule|submodules|lockfile END|to|for|year",
		"^bump|bumped ANY* appversion|chart ANY? to NUMBER",
		"^merge branch|remote|remote-tracking|tag|NUMBER",
		"^open branch NUMBER",
	}},
	{predicate{chore: true}, []string{
		"^refactor|refactors|refactored|refactoring|cleanup|cleanups|clean-up|tidy",
		"^clean|cleaned up",
		"^code cleanup|cleanups",
	}},
	{predicate{isFinal: true}, []string{"^revert|reverts|reverted|undeprecate|un-deprecate"}},
	{predicate{kind: model.Documentation, isFinal: true}, []string{
		"^" + adds + "|" + updates + "|" + removes + " " + articles + " " + docNouns,
		"^" + touches + " " + articles + " ANY? ANY? note|notes|section|subsection|page|information|tip on|about",
		"^" + touches + " " + articles + " ANY? warning|advice|statement|statements|wording about|regarding|around",
		"^" + adds + "|" + updates + " ANY* documentation|instructions|faq|guide|tutorial|recipe|docstring|docstrings|" +
			"disclaimer",
		"^" + touches + " " + articles + " dead? link|links END|in|to",
		"^clarify|clarified|mention|mentioned",
		"^document|documents|documented|documenting|documentation|docs|explain|explained|describe|recommend|reword",
	}},

	// Authors file these under fixes as often as under documentation.
	{predicate{isFinal: true}, []string{
		"^" + fixes + " ANY* " + docNouns + "|instructions|description|explanation|comment|changelog|badge|link|links",
		"^doc|docs|documentation|typo fixes",
	}},

	{predicate{kind: model.Deprecation, deed: Deprecated}, []string{
		"^" + deprecates,
		"^deprecation of",
		"^" + adds + "|emit|emits|issue|raise|show|print ANY* deprecation warning|warnings|notice|notices|message|for|" +
			"of|END",
		"^" + adds + "|emit|emits|issue|raise ANY* deprecationwarning",
		"^mark|marks|marked ANY* as? deprecated|obsolete",
		passive + "marked|considered|declared? as? soft? deprecated|soft-deprecated|obsolete",
		"scheduled|planned|slated for removal",
		"now deprecated",
		"deprecated END",
		"deprecated in|since favor|favour|NUMBER",
		"will|may be removed|dropped",
		"emit|emits|emitting|issue|issues|raise|raises|log|logs a? deprecation|deprecationwarning",
	}},
	{predicate{kind: model.Deprecation, deed: Deprecated, takesObject: true}, []string{
		"release|version|this|has|have " + adverbs + " deprecates|deprecated",
	}},

	{predicate{kind: model.Removal, deed: Removed, risk: sure, ofPublic: true}, []string{
		"^" + removes,
		"^removal of",
		"now removed",
		"^end|ends|ended|discontinue|discontinued of? support",
		"^drop|drops|dropped ANY* builds|binaries|wheels",
		"^stop|stops|stopped supporting|serving|shipping|publishing",
		"been|was|were pulled|split|extracted out? into|to",
		passive + "removed|dropped|deleted|gone|defunct|discontinued|retired|unsupported",
		"removed|dropped in favor|favour",
		"removed|dropped|entfernt|eliminado|eliminada|rimosso|rimossa END",
		"no longer be|being? officially|currently? supported|available|included|exists|exist|served|provided|exported|" +
			"re-exported|recognized|recognised",
	}},
	{predicate{kind: model.Removal, deed: Removed, risk: sure, takesObject: true}, []string{
		"no longer supports|support",
		"drop|drops|dropped|dropping|removes|removed|ends|stopped official? support",
	}},
	{predicate{kind: model.Removal, deed: Removed, risk: sure, ofPublic: true, takesObject: true}, []string{
		"release|version|this|has|have " + adverbs + " removes|removed|drops|dropped",
	}},
	{predicate{kind: model.Removal, deed: Removed, risk: possible}, []string{
		"^remove|removes|removed|delete|deleted",
		"been|was|were " + adverbs + " removed",
	}},
	{predicate{kind: model.Removal, deed: Removed, risk: likely}, []string{"no longer be? officially? supported"}},
	{predicate{deed: Removed, risk: possible}, []string{"^" + removes, passive + "removed|dropped|gone"}},

	{predicate{kind: model.APIChange, deed: Removed, risk: sure, ofPublic: true}, []string{
		"^" + renames,
		passive + "renamed",
		"renamed to",
		"renamed END",
		passive + "called|named|spelled|spelt NAME",
	}},
	{predicate{deed: Removed, risk: likely, ofPublic: true}, []string{
		passive + "replaced by|with",
		passive + "moved to|into",
		"moved to NAME",
		"^moved NAME ANY* to NAME",
		passive + "made? private|protected|final|sealed",
		"^make|makes|made ANY* private|final|sealed|keyword-only|positional-only|mandatory|required|opt-in",
		"^reduce|reduces|reduced the? visibility",
	}},

	{predicate{deed: Changed, risk: sure, isPlatform: true}, []string{
		"^" + requires + "|needs at? least? " + platformNames + " version? NUMBER",
		"now|release|version require|requires|needs at? least? " + platformNames,
		"requires at? least? " + platformNames + " version? NUMBER or|and later|newer|higher|above|greater",
		"^" + raises + "|" + changes + "|pin the|our? " + minimum + " ANY* version|versions|requirement|requirements|" +
			"NUMBER|" + platformNames,
		minimum + " ANY* is|was|been now|raised|bumped|increased",
		"msrv changed|raised|bumped|increased|now",
		minimum + " " + platformNames + " version|versions now",
		"now|is the new? " + minimum + " END|supported|required|version|" + platformNames,
		"NUMBER|later|newer|higher|" + platformNames + " NUMBER? is now required",
		"pure esm",
		"now|is esm-only",
		"now esm only",
	}},
	{predicate{deed: Changed, risk: sure}, []string{
		"^" + changes + " the? NAME* default|defaults",
		"^raise|raised|increase|increased|lower|lowered|reduce|reduced|decrease|decreased the? default",
		"default|defaults ANY* is|are now",
		"default|defaults ANY* changed|changes from|to",
		"default|defaults ANY* been|was|is changed|raised|lowered|increased|decreased|reduced",
		"now default|defaults NAME? to",
		"^default ANY* to NAME|NUMBER|true|false",
		"now the ANY* default is",
		"now the default",
		"default|defaults to? ANY? ANY? instead of",
		"^make|makes|made ANY* the default",
		"now disabled|off by default",
		"longer ANY* by default",
		"^disable|disables|disabled ANY* by default",
	}},
	{predicate{kind: model.Feature, isHint: true, deed: Promoted}, []string{
		"^promote|promotes|promoted|graduate|graduates|graduated|stabilize|stabilized",
		"promoted|graduated|graduates|graduating|moved|moves to beta|ga|stable|general",
		"promoted|graduated|graduates|graduating|moved|moves from alpha|beta to beta|ga|stable|general",
		"is|are now? in? beta|ga|stable|generally",
	}},
	{predicate{deed: Changed}, []string{"now raise|raises|throw|throws a|an? clear|clearer|better|more|warning|warnings"}},
	{predicate{deed: Changed, risk: likely}, []string{
		"now ANY? ANY? by default",
		"^enable|enables|enabled ANY* by default",
		"^" + changes + " ANY* signature|signatures",
		"^" + changes + " the? return|argument|parameter type|types|value|order",
		"signature|signatures ANY* changed|now",
		"type|types of ANY* changed|changes from|to",
		"keyword|positional only argument|arguments|parameter|parameters",
		"^swap|swapped|reorder|reordered the? order? of? the? arguments|parameters",
		"now take|takes ANY* instead",
		"now return|returns a promise",
		"now async|asynchronous",
		"now only? expect|expects|require|requires|reject|rejects|refuse|refuses|forbids|disallows",
		"now only take|takes|accept|accepts|allows|supports",
		"now accept|accepts only",
		"now raise|raises|throw|throws|fail|fails|error|errors|panics",
		"now an? error|errors|required|mandatory|rejected|forbidden|keyword-only|positional-only|stricter",
		"no longer be? accept|accepts|accepted|take|takes|allow|allows|allowed|permitted|valid",
		"must now",
		"is|are an? error|errors instead",
		"you|users|callers will? now? must|need|have to? update|migrate|change|upgrade|switch|rename|replace",
		"you will|ll|now need|have to",
		"^you must|need",
		"now you must|need",
		"in a? backward-incompatible|backwards-incompatible manner|way",
		"^disallow|disallows|disallowed|forbid|forbids|reject|rejects|stricter|tighten|tightened",
		"is|are stricter",
		"has|have a new|different interface|signature|api|format",
	}},

	{predicate{kind: model.Bug, isFinal: true}, []string{
		"^" + fixes + "|prevent|prevents|prevented|avoid|avoids|avoided|ensure|ensures|ensured|workaround|guard",
		"^resolve|address|addresses|addressed a|an|the? ANY? issue|issues|bug|crash|regression|problem|error|warning",
		"^work|worked around",
		"^correctly|properly|gracefully|handle|handles|handled",
		"^don t",
		"^do not",
		"^" + adds + " a|an|the? missing|missed",
		"^" + adds + " ANY* to fix",
		"^" + removes + " the|a|an? incorrect|bogus|erroneous|spurious|stray|wrong",
		"no longer " + faults,
		"now correctly|properly",
		"now ANY ANY? correctly|properly",
		passive + "fixed|corrected",
	}},
	{predicate{kind: model.Performance}, []string{
		"^speedup|faster|optimize|optimizes|optimized|optimise|optimised",
		"^speed|speeds|sped up",
		"^improve|improves|improved|better|increase|increased ANY? ANY? ANY? performance|speed",
		"^reduce|reduces|reduced ANY? ANY? memory|allocation|allocations|overhead|cpu",
		"is|are now? much|significantly|slightly? faster",
	}},
	// "Support for" stands under "Removed" and "Fixed" as well, and "instead of being dropped" drops nothing.
	{predicate{}, []string{"^support for", "of|from being ANY? removed|dropped|deleted"}},
	// These are added for any reason.
	{predicate{isFinal: true}, []string{
		"^" + adds + " a|an|the|some? back|more|better",
		"^" + adds + " ANY* back",
		"^" + adds + " ANY? ANY? ANY? check|checks|checking|guard|guards|comment|comments|note|workaround|fallback|" +
			"file|files|dependency|dependencies|example|examples|warning|newline|license",
		"^" + adds + " ANY* to the? default? list",
		"^" + adds + " ANY* information|explanation|tip|page|section|sections|reference|example|examples|description|policy|" +
			"document|post|compatibility",
	}},
	{predicate{kind: model.Feature, deed: Added}, []string{
		"^" + adds + "|expose|exposes|exposed",
		"^a|an new",
		"can|may now",
		"now also? support|supports|supported|accepts|allows|offers|provides|implements|available|possible",
		"been added|introduced",
		"gains|gained",
	}},

	{predicate{kind: model.Bug, isHint: true}, []string{
		"crash|crashes|crashed|crashing|segfault|deadlock|leak|leaks|leaking|regression|incorrect|incorrectly|wrong|" +
			"wrongly|erroneously|spurious|corruption|correctly|properly|fixing|fixes|fixed|hotfix|bug|" +
			"nullpointerexception|npe|race|" +
			"panic|malformed",
		"did|does|was|were|would not",
		"didn|doesn|wasn|weren t",
		"not working",
		"issue|issues|problem with|where|when",
		"^make|makes|made sure",
		"should not",
		"not being",
		"^missing|error|restore|restores|restored|preserve|preserves|retain",
		"silently",
		"to fix",
		"^improve|improved|better ANY* handling",
		"could be? thrown|cause|lead|fail",
		"now handles|handle|respects|respect|respected|preserves|preserve|honors|honours|honored",
		"^stop|stopped GERUND",
	}},
	{predicate{kind: model.Bug, isHint: true, ofPublic: true, deed: Changed, risk: possible}, []string{"no longer"}},
	{predicate{kind: model.Documentation, isHint: true}, []string{"in|to the? docs|documentation|readme"}},
	{predicate{kind: model.Deprecation, isHint: true}, []string{"deprecation warning|message", "now preferred over"}},
	{predicate{kind: model.Feature, isHint: true}, []string{
		"supports",
		"^export|exports NAME",
		"^support",
		"option|ability to",
		"configurable",
		"added END|to|for|as",
		"^allow|allows user|users|GERUND",
		"new NAME? option|flag|command|method|function|setting|parameter|argument|api",
		"now shown|displayed|displays|includes|exported|exposed|public",
	}},
	{predicate{deed: Changed, risk: possible}, []string{
		"^" + changes + "|" + renames + "|" + requires + "|replace|replaces|replaced|move|moves|moved|extract|stop|stopped",
		"^return|returns|throw|throws|raise|raises|restrict|restricts",
		passive + "changed|renamed|replaced|merged",
		"is|are always",
		"now|anymore",
		arrow + " NAME",
		"no longer",
		"will ignore",
		"must",
	}},
}

// predicatesByWord holds the predicates whose phrases start with a word, in the table's order.
var predicatesByWord = func() map[string][]*predicate {
	byWord := map[string][]*predicate{}
	for _, row := range predicates {
		for _, pattern := range row.phrases {
			p := row.predicate
			p.phrase = newPhrase(pattern)
			for word := range p.phrase.slots[0].words {
				byWord[word] = append(byWord[word], &p)
			}
		}
	}
	return byWord
}()
