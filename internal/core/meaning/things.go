package meaning

import (
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/spelling"
)

var (
	platforms    = newPhrase(platformNames).slots[0].words
	supportNouns = spelling.SetOf("support supports supporting compatibility versions")
	// promises show that users were meant to rely on something, whatever else it is called.
	promises = spelling.SetOf("support option flag")
	// leadsOn holds the nouns whose preposition belongs to an object, as in "support for Windows".
	leadsOn = spelling.SetOf("support compatibility ability removal deprecation")
	// interfaceNouns name the parts of a project that users have in their hands.
	interfaceNouns = spelling.SetOf(`support compatibility deprecated deprecations legacy ability option options flag
		flags method methods function functions class classes api apis parameter parameters param params argument
		arguments command commands subcommand module modules setting settings property properties attribute attributes
		field fields endpoint endpoints alias aliases constant constants hook hooks plugin plugins feature features
		gate gates metric metrics interface interfaces trait traits macro macros export exports syntax directive rule
		rules management functionality integration middleware driver drivers backend backends provider providers`)
	// upkeepWords show that what is removed or renamed was the project's own affair.
	upkeepWords = spelling.SetOf(`unused unnecessary unneeded useless redundant duplicate duplicated dead stray
		extraneous spurious bogus erroneous repeated superfluous leftover internal internals private test tests ci
		workflows docs documentation readme comment comments mention mentions reference references use usage usages uses
		call calls dependency dependencies dep deps dev-dependency devdependency lint outdated misleading import imports
		warning warnings check checks workaround need todo debug link links`)
	// docPlaces show that what is added, fixed or removed is in the documentation.
	docPlaces = spelling.SetOf(`docs documentation readme readme.md faq docstring docstrings javadoc javadocs jsdoc
		tutorial guide manpage`)
	upkeepPlaces = spelling.SetOf(`test tests testing ci docs documentation readme example examples comments changelog
		docblock docblocks docstring docstrings devdependencies dev_dependencies dev-dependencies`)
)

// describe works out what sort of thing a clause is about, and lowers its risk if users cannot have relied on that.
func (s *Sentence) describe(c *clause) {
	for i := c.start; i < c.end; i++ {
		w := s.Words[i]
		if w.aside {
			continue
		}
		isPlatform := platforms[w.Lower] && (isNumber(s.At(i+1)) || s.HasBetween(supportNouns, c.start, c.end))
		c.isPlatform = c.isPlatform || isPlatform
		c.isPublic = c.isPublic || isPlatform || w.IsName() && !isBrand(w) || interfaceNouns[w.Lower]
		c.isUpkeep = c.isUpkeep || w.isEnglish() && upkeepWords[w.Lower]
	}
	c.isPublic = c.isPublic || c.end == 1 && pronouns[s.At(0)] && s.Has(nowWords)
	c.isPlatform = c.isPlatform || c.predicate.isPlatform
	c.isUpkeep = c.isUpkeep && !s.HasBetween(promises, c.start, c.end) || s.isSetInUpkeep(c.end)
	c.hasName = slices.ContainsFunc(s.Words, func(w Word) bool { return w.IsName() })
	switch {
	case c.isUpkeep:
		c.risk = harmless
	case c.kind == model.Removal && c.phrase.opening && !c.isPlatform && s.describesBehaviour(*c):
		c.kind, c.risk = "", possible
	case !c.hasName && !c.isPlatform:
		c.risk = min(c.risk, likely)
	}
	isInDocs := c.phrase.opening && (c.isUpkeep || !c.isPublic) && s.isAboutDocs()
	switch {
	case c.kind == model.Bug && s.isAboutDocs():
		c.kind = ""
	case isInDocs && (c.kind == model.Feature || c.deed == Removed):
		c.kind, c.risk, c.isFinal = model.Documentation, harmless, true
	case c.kind == model.Removal && c.isUpkeep && (!c.isPublic || !c.hasName):
		c.kind = ""
	}
	c.isPublic = c.isPublic && !c.isUpkeep
}

var mendingPurposes = spelling.SetOf("fix prevent avoid")

// describesBehaviour reports whether a removal is one that the program makes when it runs, or is the way to a fix.
func (s *Sentence) describesBehaviour(c clause) bool {
	for i := c.end; i < len(s.Words) && !s.HasBetween(promises, c.start, c.end); i++ {
		if s.At(i) == "when" || s.At(i) == "to" && mendingPurposes[s.At(i+1)] {
			return true
		}
	}
	return false
}

func (s *Sentence) isAboutDocs() bool {
	return slices.ContainsFunc(s.Words, func(w Word) bool {
		isPage := strings.HasSuffix(w.Lower, ".rst") || strings.HasSuffix(w.Lower, ".md")
		return !w.aside && (isPage || w.Code == "" && docPlaces[w.Lower])
	})
}

// isBrand is true of GitHub and OpenSSL, whose spelling alone does not make them a part of an interface.
func isBrand(w Word) bool { return w.isEnglish() && w.Shape == spelling.UpperCamel }

// isSetInUpkeep reports whether the words from an index on place a change "in the tests" or "from the docs".
func (s *Sentence) isSetInUpkeep(index int) bool {
	const reach = 4
	if index+1 < len(s.Words) && s.Words[index+1].Successor && s.Words[index+1].IsName() {
		index += 2 // "Rename `a` to `b` in the tests"
	}
	return objectEnds[s.At(index)] && s.HasBetween(upkeepPlaces, index+1, index+reach)
}
