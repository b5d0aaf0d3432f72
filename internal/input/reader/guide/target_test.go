package guide

import "testing"

func TestTargets(t *testing.T) {
	for title, want := range map[string]string{
		"2.0.0 Release": "2.0.0", "6.0 to 7.0": "7.0", "From v9 to v10": "10.0", "0.x.x -> 1.1.0": "1.1.0",
		"Upgrading to 3.x from 2.4": "3.0", "Kiln 3 Upgrade Guide": "3.0", "[2.1.0] - 2024-01-31": "2.1.0",
		"UPGRADE-7.1": "7.1", "7.0-Upgrade": "7.0", "migrate-to-10.0.0": "10.0.0", "UPGRADE_v3": "3.0",
		"Migration from v7": "8.0", "Breaking changes in 1.4": "1.4",
		"Upgrading from 6.4": "", "Upgrading to Python 3": "", "Still using v1?": "", "Upgrade guide": "",
		"1. Update the config": "", "1. Upgrade": "", "Node.js 18 is no longer supported": "",
	} {
		if got, _ := target(title, []string{"kiln"}); got.String() != want {
			t.Errorf("%q leads to %q, want %q", title, got, want)
		}
	}
}
