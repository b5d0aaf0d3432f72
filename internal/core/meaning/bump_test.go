package meaning

import "testing"

func TestSubjectsOfBumps(t *testing.T) {
	for subject, want := range map[string]bool{
		"Bump clay from 1.0 to 2.0": true, "fix(deps): update module clay to v2": true,
		"Update actions/cache action to v4": true, "Bump the minimum Go version to 1.26": false, "Update the door": false,
	} {
		if IsBump(subject) != want {
			t.Errorf("%q is a bump: want %v", subject, want)
		}
	}
}
