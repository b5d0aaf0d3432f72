package remote

import (
	"cmp"
	"context"
	"net/url"
	"regexp"
	"strings"
)

// filePages match the path of a file's page on each forge, and that of the file itself. The groups are the repository,
// what stands before and after the word that tells those two apart, and the ref with the file's path.
var filePages = []struct {
	forge *Forge
	host  string // empty for any
	path  *regexp.Regexp
}{
	{gitHub, "github.com", regexp.MustCompile(`^/([^/]+/[^/]+)(/)(?:blob|raw)(/)(.+)$`)},
	{gitLab, "", regexp.MustCompile(`^/(.+?)(/-/)(?:blob|raw)(/)(.+)$`)},
	{forgejo, "", regexp.MustCompile(`^/(.+?/[^/]+)(/)(?:src|raw)(/(?:branch|tag|commit)/)(.+)$`)},
}

// HostedFile is a file in a repository on a forge.
type HostedFile struct {
	Hosted
	// raw is where the forge's site serves the file itself.
	raw url.URL
	// place is the ref and then the path. Both may hold slashes.
	place string
}

// ParseHostedFile reads the address of a file in a repository, or that of a forge's page about it.
func ParseHostedFile(address *url.URL) (HostedFile, bool) {
	for _, page := range filePages {
		match := page.path.FindStringSubmatch(address.Path)
		if match == nil || cmp.Or(page.host, address.Host) != address.Host {
			continue
		}
		origin := &url.URL{Scheme: address.Scheme, Host: address.Host}
		file := HostedFile{Hosted: Hosted{page.forge, origin, match[1]}, raw: *address, place: match[4]}
		file.raw.Path, file.raw.RawPath = "/"+match[1]+match[2]+"raw"+match[3]+file.place, ""
		return file, true
	}
	return HostedFile{}, false
}

// HostedFile returns a file's content. GitLab's site ignores tokens, so with one the API is asked first.
func (f *Fetch) HostedFile(ctx context.Context, file HostedFile) ([]byte, error) {
	raw := file.raw.String()
	var addresses []string
	if f.client.hasToken(file.origin) && file.Forge.file != nil {
		words := strings.Split(file.place, "/")
		for i := 1; i < len(words); i++ {
			ref, name := strings.Join(words[:i], "/"), strings.Join(words[i:], "/")
			addresses = append(addresses, file.api()+file.Forge.file(name)+"?ref="+url.QueryEscape(ref))
		}
	}
	var firstErr error
	for _, address := range append(addresses, raw) {
		answer, err := f.get(ctx, request{address: address, key: raw, forge: file.Forge})
		if err == nil {
			return answer.Body, nil
		}
		firstErr = cmp.Or(firstErr, err)
		if !isAbsent(err) {
			break
		}
	}
	return nil, firstErr
}
