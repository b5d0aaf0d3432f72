package meaning

import (
	"regexp"
	"strings"

	"relnotes/internal/core/model"
)

// Opening is what a note starts with, before its sentence: emoji, tags, a type and a scope.
type Opening struct {
	// Sense is what all of those say together.
	Sense
	// Type is the word of a prefix such as "fix(cli):", as it is written.
	Type string
	// Scope is what stands in a type's brackets, or else in bold or in italic brackets.
	Scope string
	// Topic is a lone word before a colon, which is a scope only in a file that has many.
	Topic string
	// Sentence is the text after the opening.
	Sentence string

	tagged, typed, pictured Sense
}

var chore = Sense{Chore: true}

func kind(k model.Kind) Sense { return Sense{Kind: k} }

// typeRows gives the sense of a word before a colon, as in "Fix:" and
// "feat(cli):". Any other word there is a scope or plain text.
var typeRows = []struct {
	sense Sense
	words string
}{
	{kind(model.Feature), "feat,feature,features,new,new feature,add,added,enh,enhancement,improvement,improved," +
		"neu,nouveau,ajout,nuevo,novo,добавлено,新增,添加,优化,追加,추가"},
	{kind(model.Bug), "fix,fixed,fixes,bug,bugfix,bug fix,hotfix,behoben,korrektur,correction,corrección,correção," +
		"исправлено,修复,修復,修正,수정"},
	{kind(model.Performance), "perf,performance"},
	{kind(model.Documentation), "docs,doc,documentation,javadoc,readme,文档"},
	{kind(model.DependencyChange), "deps,upgrade"},
	{kind(model.Security), "sec,security,sicherheit,sécurité,seguridad,安全"},
	{kind(model.Deprecation), "deprecated,deprecate,deprecation,veraltet,废弃,弃用,非推奨"},
	{kind(model.Removal), "removed,remove,removal,dropped,deleted," +
		"entfernt,supprimé,eliminado,удалено,移除,删除,削除"},
	{kind(model.APIChange), "api-change,api change"},
	{chore, "chore,refactor,test,tests,ci,build,style,internal"},
	{Sense{ActionRequired: true}, "breaking,breaking change,breaking changes"},
	{Sense{}, "revert,change,changed,note,warning"},
}

var typeSenses = func() map[string]Sense {
	senses := map[string]Sense{}
	for _, row := range typeRows {
		for word := range strings.SplitSeq(row.words, ",") {
			senses[word] = row.sense
		}
	}
	return senses
}()

// maxOpening is how much of a note, in bytes, is searched for tags, a type and a scope.
const maxOpening = 200

var (
	leadingTags = regexp.MustCompile(`^(?:[*_]*\\?\[[^\]]{1,24}\][*_]*(?::? +|:|$))+`)
	tag         = regexp.MustCompile(`\[([^\]\\]+)`)
	// typePrefix is "Fix:", "**Fix**:" or "feat(scope)!:".
	typePrefix = regexp.MustCompile(
		`^[^\pL\d\x60]{0,8}(\pL+(?:[ -]\pL+)?)[*_]*(?:\(([^()]{1,40})\))?(!)?[*_]* *[:：][*_ ]*`)
	// typeInCode is "`Fix(Core)`". Its capital tells it from a call such as `add(item)`.
	typeInCode = regexp.MustCompile("^`([A-Z][a-z]+)(?:\\(([A-Z][^()`]{0,39})\\))?(!)?:?`:? +")
	// typeWithRef is "Security #12:". It stays in the sentence, whose verb it may be.
	typeWithRef = regexp.MustCompile(`^([A-Z][a-z]+) #\d+: `)
	// markedScope is conventional-changelog's "**scope:**" or git-cliff's "*(scope)*".
	markedScope = regexp.MustCompile(`^(?:\*\*([^*:]{1,40})(?::\*\*|\*\*:)|[*_]\(([^()]{1,40})\)[*_]) *`)
	topic       = regexp.MustCompile("^`?([a-z][\\w./-]{1,60})`?: ")
)

// ReadOpening reads the start of a note. Under a heading that gives the kind, "**build:**" is a scope and no type.
func ReadOpening(text string, headed bool) Opening {
	return (&glossary{}).readOpening(text, headed)
}

func (g *glossary) readOpening(text string, headed bool) Opening {
	var o Opening
	pictured, text := cutEmoji(text)
	if !strings.ContainsAny(start(text), ":：[(`") {
		return Opening{Sense: pictured, pictured: pictured, Sentence: text}
	}
	tags := leadingTags.FindString(start(text))
	text = text[len(tags):]
	for _, match := range tag.FindAllStringSubmatch(tags, -1) {
		sense, isOwn := g.ownSense(match[1])
		if !isOwn {
			sense = OfHeading(match[1])
		}
		o.tagged = o.tagged.over(sense)
	}
	text = g.cutType(&o, text, headed)
	marked := markedScope.FindStringSubmatch(start(text))
	word := topic.FindStringSubmatch(start(text))
	switch {
	case o.Scope != "":
	case marked != nil && strings.HasPrefix(marked[1], "New "): // HashiCorp writes "**New Resource:**".
		o.tagged = o.tagged.over(kind(model.Feature))
	case marked != nil:
		o.Scope, text = marked[1]+marked[2], text[len(marked[0]):]
	case word != nil:
		o.Topic, text = word[1], text[len(word[0]):]
	}
	picturedLater, sentence := cutEmoji(text)
	o.pictured = pictured.over(picturedLater)
	o.Sense, o.Sentence = o.tagged.over(o.typed).over(o.pictured), sentence
	return o
}

func start(text string) string { return text[:min(len(text), maxOpening)] }

// cutType reads a type prefix into an opening, and returns the text after it.
func (g *glossary) cutType(o *Opening, text string, headed bool) string {
	prefix := typePrefix.FindStringSubmatch(start(text))
	if prefix == nil {
		prefix = typeInCode.FindStringSubmatch(start(text))
	}
	if prefix == nil {
		if numbered := typeWithRef.FindStringSubmatch(text); numbered != nil {
			o.typed = typeSenses[strings.ToLower(numbered[1])]
		}
		return text
	}
	sense, isOwn := g.ownSense(prefix[1])
	common, isType := typeSenses[strings.ToLower(prefix[1])]
	isScope := headed && !common.ActionRequired && markedScope.MatchString(start(text))
	switch {
	case isOwn:
		o.tagged = o.tagged.over(sense)
	case !isType || isScope:
		return text
	default:
		o.typed = common
	}
	text = text[len(prefix[0]):]
	// A footer such as "BREAKING CHANGE: none" is left to the reader of marks.
	o.typed.ActionRequired = prefix[3] != ""
	o.Type, o.Scope = prefix[1], prefix[2]
	return text
}
