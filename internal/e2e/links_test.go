package e2e

import (
	"fmt"
	"strings"
	"testing"

	"relnotes/internal/harness"
	"relnotes/internal/output/asset"
)

const (
	kilnBefore = `# Changelog
## Unreleased
- Light the pilot flame from the app (#40)
- Warn before the glaze runs out
- Keep the shelves in theirr order
- Count the pots of each firing
## Version 1.1.0 (2024-03-01)
- Close the door (#12)
- Open the vent (#13, #9)
- Sweep the floor (#15)
- Keep the thermometer awake
- Keep the thermostat asleep
- Receeve orders by mail
- Cool down slowly
- Undo half of #7 for now
- Hum a tune while waiting
## Version 1.0.0 (2024-01-27)
- Fire the first pot (#40)
`
	// Everything that was unreleased is released, and the notes of 1.1.0 are edited.
	kilnAfter = `# Changelog
## Version 1.3.0 (2024-06-01)
- Stack the shelves higher
## Version 1.2.0 (2024-05-01)
- Light the pilot flame from the app (#40)
- Warn before the glaze runs out
- Keep the shelves in their order.
- Count the pots of each firing (#44)
## Version 1.1.0 (2024-03-01)
- Oil the hinge (#12, #9)
- Close the door (#12)
- Open the vent (#13, #9)
- Sweep the floor ([#15](https://github.com/acme/kiln/issues/15))
- Keep the thermometer awake (#21)
- Keep the thermostat asleep
- Receive orders by mail
- Cool down slowly.
- Undo half of #7 for now (#22)
## Version 1.0.0 (2024-01-27)
- Fire the first pot (#40)
`
)

func kilnSite(t *testing.T, changelog string) asset.Files {
	return build(t, folder(t, "CHANGELOG.md", changelog), "kiln=CHANGELOG.md")
}

// copyLinks presses each note's copy button on a page, and adds what it copied under the note's text.
func (b tab) copyLinks(page string, links map[string]string) {
	b.Go(page)
	b.Run(fakeClipboard)
	for _, copied := range harness.Eval[[][]string](b.Tab, `[...document.querySelectorAll(".note")].map(note => {
		note.querySelector(".copy").click();
		return [note.querySelector(".text").textContent.trim(), window.copied];
	})`) {
		links[copied[0]] = copied[1]
	}
}

// marks waits for a release's page to mark exactly these notes, and checks whether it admits to doubt.
func (b tab) marks(version string, unsure bool, texts ...string) {
	b.t.Helper()
	b.Until(harness.JS(`location.pathname === %s && document.querySelector(".note.linked")`, "/kiln/"+version+"/"))
	b.expect(`[...document.querySelectorAll(".note.linked .text")].map(text => text.textContent.trim())`,
		strings.Join(texts, ","))
	b.expect(`document.body.innerText.includes("This is the closest one")`, fmt.Sprint(unsure))
}

func TestACopiedLinkOutlastsEdits(t *testing.T) {
	b, h := newTab(t), newHost(t, kilnSite(t, kilnBefore), "/")
	links := map[string]string{}
	b.copyLinks(h.root+"/kiln/unreleased/", links)
	b.copyLinks(h.root+"/kiln/1.1.0/", links)
	h.deploy(kilnSite(t, kilnAfter), "/")
	b = newTab(t)

	for _, c := range []struct {
		edit, before, version string
		unsure                bool
		after                 []string
	}{
		{"released", "Light the pilot flame from the app", "1.2.0", false, nil},
		{"released", "Warn before the glaze runs out", "1.2.0", false, nil},
		{"released with a ref", "Count the pots of each firing", "1.2.0", false, nil},
		{"released and mended", "Keep the shelves in theirr order", "1.2.0", true, []string{"Keep the shelves in their order."}},
		{"another of its PR", "Close the door", "1.1.0", false, []string{"Oil the hinge", "Close the door"}},
		{"a ref", "Keep the thermometer awake", "1.1.0", false, nil},
		{"a ref besides the one it cites", "Undo half of #7 for now", "1.1.0", true, nil},
		{"an issue", "Sweep the floor", "1.1.0", false, nil},
		{"a typo", "Receeve orders by mail", "1.1.0", true, []string{"Receive orders by mail"}},
		{"a full stop", "Cool down slowly", "1.1.0", false, []string{"Cool down slowly."}},
	} {
		t.Log(c.edit, links[c.before])
		if c.after == nil {
			c.after = []string{c.before}
		}
		b.Go(links[c.before])
		b.marks(c.version, c.unsure, c.after...)
		// The address that the JSON and the feeds give has no quote, and needs one only if the words changed.
		if page, rest, isQuoted := strings.Cut(links[c.before], "?"); isQuoted && !c.unsure {
			b.Go(page + rest[strings.IndexByte(rest, '#'):])
			b.marks(c.version, false, c.after...)
		}
	}

	b.Go(h.root + "/kiln/1.1.0/#pr-9")
	b.marks("1.1.0", false, "Oil the hinge", "Open the vent")
	b.Go(h.root + "/kiln/1.1.0/#pr-13-2")
	b.marks("1.1.0", false, "Open the vent")
	b.Go(links["Hum a tune while waiting"])
	b.shows("was not found here")
	b.expect(`document.querySelectorAll(".linked").length`, "0")
	b.noErrors()

	// The link also leaves an Unreleased section that has filled up again.
	h.deploy(kilnSite(t, strings.Replace(kilnAfter, "## Version 1.3.0 (2024-06-01)", "## Unreleased", 1)), "/")
	b = newTab(t)
	b.Go(links["Keep the shelves in theirr order"])
	b.marks("1.2.0", true, "Keep the shelves in their order.")
	b.Go(links["Light the pilot flame from the app"])
	b.marks("1.2.0", false, "Light the pilot flame from the app")
}

func TestTheOldPagesAnchorsLeadToTheRelease(t *testing.T) {
	b, h := newTab(t), newHost(t, kilnSite(t, kilnAfter), "/")
	for _, address := range []string{"/kiln/#version-1-0-0-2024-01-27", "/kiln/#version-100-2024-01-27", "/#version-1-0-0-2024-01-27"} {
		b.Go(h.root + address)
		b.Until(`location.pathname === "/kiln/1.0.0/"`)
	}
}

func TestAGroupsPageFindsANoteThatItDoesNotList(t *testing.T) {
	changelog := ""
	for minor := 40; minor > 0; minor-- {
		changelog += fmt.Sprintf("# v1.%d.0\n- Fire pot %d (#%d, @ann) [SIG Node]\n", minor, minor, minor)
	}
	b, h := newTab(t), newHost(t, kilnSite(t, changelog), "/")
	b.Go(h.root + "/kiln/sig/node/#pr-2")
	b.marks("1.2.0", false, "Fire pot 2")
}
