package meaning

import (
	"regexp"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/spelling"
)

// emojiRows gives what gitmoji and the changelog tools mean by an emoji or its code.
var emojiRows = []struct {
	sense     Sense
	spellings string
}{
	{Sense{ActionRequired: true}, "💥 :boom: :collision:"},
	{kind(model.Feature), "✨ :sparkles: 🆕 :new:"},
	{kind(model.Bug), "🐛 :bug: 🐞 :lady_beetle: 🪲 :beetle: 🚑 :ambulance: 🩹 :adhesive_bandage:"},
	{kind(model.Security), "🔒 :lock:"},
	{kind(model.Performance), "⚡ :zap: 🐎 :racehorse:"},
	{kind(model.Documentation), "📝 :memo: :pencil: 📚 :books: 📖 :book:"},
	{kind(model.DependencyChange), "⬆ :arrow_up: ⬇ :arrow_down: 📌 :pushpin:"},
	{kind(model.Deprecation), "🗑 :wastebasket:"},
	{chore, "♻ :recycle: 👷 :construction_worker: 💚 :green_heart: 🔖 :bookmark: 🏠 :house: 🧪 :test_tube:"},
}

var emojiSenses = func() map[string]Sense {
	senses := map[string]Sense{}
	for _, row := range emojiRows {
		for spelling := range strings.FieldsSeq(row.spellings) {
			senses[spelling] = row.sense
		}
	}
	return senses
}()

// leadingEmoji is an emoji, an emoji code or a task's box.
var leadingEmoji = regexp.MustCompile(`^(:[a-z0-9_+-]+:|\p{So}|\[[ xX]\] )[\x{FE0F}\x{200D}\x{1F3FB}-\x{1F3FF} ]*`)

// cutEmoji returns what the emoji at the start of text say, and the text after them.
func cutEmoji(text string) (Sense, string) {
	var sense Sense
	for text != "" && !spelling.IsLetter(text[0]) {
		match := leadingEmoji.FindStringSubmatch(text)
		if match == nil {
			break
		}
		sense, text = sense.over(emojiSenses[match[1]]), text[len(match[0]):]
	}
	return sense, text
}
