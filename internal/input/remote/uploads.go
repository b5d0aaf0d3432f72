package remote

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
)

// uploadLink matches the start of a link to a file that was attached to a text on GitLab, in Markdown or HTML.
// The text may be a string in JSON.
var uploadLink = regexp.MustCompile(`(\]\(<?|\]: +|(?:src|href)=\\?["'])/uploads/`)

// ResolveUploads gives the attachments in a text from a GitLab project their whole addresses.
func (f *Fetch) ResolveUploads(ctx context.Context, repository Hosted, text []byte) []byte {
	if repository.Forge != gitLab || !uploadLink.Match(text) {
		return text
	}
	// GitLab 17.1 and later serve a new upload only under the project's number. Older uploads have both addresses.
	home := repository.WebURL()
	var project struct{ ID int }
	answer, err := f.get(ctx, request{repository.api(), "application/json", repository.api(), gitLab})
	if err == nil && json.Unmarshal(answer.Body, &project) == nil && project.ID > 0 {
		home = fmt.Sprintf("%s/-/project/%d", repository.origin, project.ID)
	}
	return uploadLink.ReplaceAll(text, []byte("${1}"+home+"/uploads/"))
}
