package general

import (
	"cmp"
	"regexp"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/input/reader/draft"
)

// emojiRows gives what gitmoji and the changelog tools mean by an emoji or its code.
var emojiRows = []struct {
	meaning   draft.Meaning
	spellings string
}{
	{draft.Meaning{ActionRequired: true}, "💥 :boom: :collision:"},
	{kind(model.Feature), "✨ :sparkles: 🆕 :new:"},
	{kind(model.Bug), "🐛 :bug: 🐞 :lady_beetle: 🪲 :beetle: 🚑 :ambulance: 🩹 :adhesive_bandage:"},
	{kind(model.Security), "🔒 :lock:"},
	{kind(model.Performance), "⚡ :zap: 🐎 :racehorse:"},
	{kind(model.Documentation), "📝 :memo: :pencil: 📚 :books: 📖 :book:"},
	{kind(model.DependencyChange), "⬆ :arrow_up: ⬇ :arrow_down: 📌 :pushpin:"},
	{kind(model.Deprecation), "🗑 :wastebasket:"},
	{chore, "♻ :recycle: 👷 :construction_worker: 💚 :green_heart: 🔖 :bookmark: 🏠 :house: 🧪 :test_tube:"},
}

var emojiMeanings = func() map[string]draft.Meaning {
	meanings := map[string]draft.Meaning{}
	for _, row := range emojiRows {
		for spelling := range strings.FieldsSeq(row.spellings) {
			meanings[spelling] = row.meaning
		}
	}
	return meanings
}()

// leadingEmoji is an emoji, an emoji code or a task's box.
var leadingEmoji = regexp.MustCompile(`^(:[a-z0-9_+-]+:|\p{So}|\[[ xX]\] )[\x{FE0F}\x{200D}\x{1F3FB}-\x{1F3FF} ]*`)

// cutEmoji returns what the emoji at the start of text say, and the text after them.
func cutEmoji(text string) (draft.Meaning, string) {
	var meaning draft.Meaning
	for {
		match := leadingEmoji.FindStringSubmatch(text)
		if match == nil {
			return meaning, text
		}
		said := emojiMeanings[match[1]]
		meaning.Kind = cmp.Or(meaning.Kind, said.Kind)
		meaning.ActionRequired = meaning.ActionRequired || said.ActionRequired
		meaning.Chore = meaning.Chore || said.Chore
		text = text[len(match[0]):]
	}
}
