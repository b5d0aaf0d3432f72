package osv

import (
	"fmt"
	"slices"
	"strings"

	cvss20 "github.com/pandatix/go-cvss/20"
	cvss30 "github.com/pandatix/go-cvss/30"
	cvss31 "github.com/pandatix/go-cvss/31"
	cvss40 "github.com/pandatix/go-cvss/40"
)

// rating returns a record's severity, such as "High (7.5)": its database's own word, or else
// that of its highest CVSS score. A package's own scores stand in place of the record's.
func (e *entry) rating(own []affected) string {
	scores := slices.Clone(e.Severity)
	for _, a := range own {
		scores = append(scores, a.Severity...)
	}
	word, _ := e.Database["severity"].(string) // most databases have none
	highest, itsWord := -1.0, ""
	for _, s := range scores {
		if score, rated := scoreOf(string(s.Score)); rated != "" && score > highest {
			highest, itsWord = score, rated
		} else if word == "" && !strings.HasPrefix(s.Type, "CVSS") {
			word = string(s.Score)
		}
	}
	switch {
	case highest < 0:
		return capitalised(word)
	case word == "":
		word = itsWord
	}
	return fmt.Sprintf("%s (%.1f)", capitalised(word), highest)
}

// scoreOf returns the base score of a CVSS vector and its rating, which is empty if the text is no vector.
func scoreOf(vector string) (score float64, rating string) {
	const highestOfVersion2 = 8.9 // it has no rating above High
	var ratedAs float64
	if v, err := cvss40.ParseVector(vector); err == nil {
		score, ratedAs = v.Score(), v.Score()
	} else if v, err := cvss31.ParseVector(vector); err == nil {
		score, ratedAs = v.BaseScore(), v.BaseScore()
	} else if v, err := cvss30.ParseVector(vector); err == nil {
		score, ratedAs = v.BaseScore(), v.BaseScore()
	} else if v, err := cvss20.ParseVector(vector); err == nil {
		score, ratedAs = v.BaseScore(), min(v.BaseScore(), highestOfVersion2)
	} else {
		return 0, ""
	}
	rating, _ = cvss31.Rating(ratedAs) // a score is within its bounds
	return score, rating
}

func capitalised(word string) string {
	letters := []rune(strings.ToLower(oneLine(word)))
	if len(letters) == 0 {
		return ""
	}
	return strings.ToUpper(string(letters[0])) + string(letters[1:])
}
