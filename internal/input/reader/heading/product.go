package heading

import (
	"slices"
	"strings"
)

// fillerWords stand before a version without naming a product, as in "Bugfix release 1.2.1".
var fillerWords = strings.Fields(`
	version versions ver release released releases rel tag build v changelog changes change log history news
	what's what’s whats new notes note noteworthy notable features highlights overview summary
	of in for the to is with and
	patch hotfix bugfix bug fix fixes minor major security maintenance feature stable unstable final initial first
	public official beta alpha preview pre-release prerelease lts current latest update user-visible important
	versión versão versione wersja версия 版本 バージョン 버전`)

const maxProductWords = 3

// Product returns the product that the words before a version name, if they name one.
func Product(before string) string {
	fields := strings.Fields(strings.TrimRight(before, trim+"@"))
	for i, field := range fields {
		fields[i] = strings.Trim(field, trim+`"'`)
	}
	fields = slices.DeleteFunc(fields, func(field string) bool { return words(field) == "" })
	for len(fields) > 0 && isFiller(fields[0]) {
		fields = fields[1:]
	}
	for len(fields) > 0 && isFiller(fields[len(fields)-1]) {
		fields = fields[:len(fields)-1]
	}
	if len(fields) > maxProductWords {
		return ""
	}
	return strings.Join(fields, " ")
}

func isFiller(word string) bool { return slices.Contains(fillerWords, strings.ToLower(word)) }
