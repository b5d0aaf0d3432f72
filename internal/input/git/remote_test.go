package git

import "testing"

func TestWebAddress(t *testing.T) {
	const onGitHub = "https://github.com/acme/kiln"
	for clone, want := range map[string]string{
		"https://github.com/acme/kiln.git":           onGitHub,
		"https://ci:secret@github.com/acme/kiln/":    onGitHub,
		"https://ci:sec@ret@github.com/acme/kiln":    onGitHub,
		"https://github.com/acme/kiln?token=secret":  onGitHub,
		"git@github.com:acme/kiln.git":               onGitHub,
		"github.com:acme/kiln":                       onGitHub,
		"git@github.com.work:acme/kiln.git":          onGitHub,
		"git@github.com-work:acme/kiln.git":          onGitHub,
		"git@work.github.com:acme/kiln.git":          onGitHub,
		"ssh://git@ssh.github.com:443/acme/kiln.git": onGitHub,
		"git@github.example.org:acme/kiln.git":       "https://github.example.org/acme/kiln",
		"ssh://git@git.example.org:2222/a/b/kiln":    "https://git.example.org/a/b/kiln",
		"http://forge:3000/acme/kiln.git":            "http://forge:3000/acme/kiln",
		"https://git.example.org:8443/acme/kiln":     "https://git.example.org:8443/acme/kiln",

		"git@github-work:acme/kiln.git":           "",
		"git@github.work:acme/kiln.git":           "",
		"ssh://work/acme/kiln.git":                "",
		"gh:acme/kiln":                            "",
		"https://ci:sec/ret@github.com/acme/kiln": "",
		"https://ci:123/ret@github.com/acme/kiln": "",
		"https://sec/r?et@github.com/acme/kiln":   "",
		"https://sec/r#et@github.com/acme/kiln":   "",
		"https:/ci:secret@github.com/acme/kiln":   "",
		"ci:secret@github.com:acme/kiln":          "",
		"git@github.com:ci:secret@acme/kiln":      "",
		"/srv/kiln.git":                           "",
		"file:///srv/kiln.git":                    "",
		"C:/srv/kiln":                             "",
	} {
		if got := WebAddress(clone); got != want {
			t.Errorf("%s gives %q, want %q", clone, got, want)
		}
	}
}

func TestAnSSHRemoteIsFoundUnderAnotherHost(t *testing.T) {
	for _, c := range []struct {
		clone, linked string
		want          bool
	}{
		{"git@github-work:acme/kiln.git", "https://github.com/acme/kiln", true},
		{"git@ssh.example.org:acme/kiln.git", "https://code.example.org/acme/kiln", true},
		{"git@github-work:acme/kiln.git", "https://github.com/other/kiln", false},
		{"git@git.example.org:acme/kiln.git", "https://github.com/acme/kiln", false},
		{"git@codeberg.org:acme/kiln.git", "https://github.com/acme/kiln", false},
	} {
		checkout := Checkout{remotes: remotesIn("[remote \"origin\"]\n\turl = " + c.clone)}
		if checkout.HasRemote(c.linked) != c.want {
			t.Errorf("%s is at %s: want %v", c.clone, c.linked, c.want)
		}
	}
}
