package meaning

import "testing"

func TestSubjectsOfUpkeep(t *testing.T) {
	for subject, want := range map[string]bool{
		"Prepare release v1.2.0": true, "Bump soil from 1.0 to 1.1": true, "Fix a typo in the help": true,
		"Add a badge to the README": true, "Move to GitHub Actions": true,
		"Release the lock sooner": false, "Fix test mode leaking seeds": false, "Support soil 2.0": false,
	} {
		if IsUpkeep(subject) != want {
			t.Errorf("%q is upkeep: want %v", subject, want)
		}
	}
}
