package git

import (
	"context"
	"regexp"
	"slices"
	"strings"
)

// Commit is one commit of a History.
type Commit struct {
	ID      string
	Parents []*Commit // the first is the branch that a merge was made on
	// Handle is its author's name on GitHub or GitLab, where the commit tells that. No address is kept.
	Handle string
	// ByBot is set when its author's name or address says that it is a program.
	ByBot   bool
	Message string
	// Index is its place in its history's Commits.
	Index int
}

// History is the commits that lead to some tags and to HEAD.
type History struct {
	Commits []*Commit // each before its parents
	Head    *Commit   // nil on a branch that has no commit yet
	byID    map[string]*Commit
}

// Of returns the commit that a tag leads to, or nil.
func (h *History) Of(tag Tag) *Commit { return h.byID[tag.Target] }

// Commit returns the commit with an id, or nil.
func (h *History) Commit(id string) *Commit { return h.byID[id] }

// History reads the commits that HEAD and the tags contain.
func (c *Checkout) History(ctx context.Context, tags []Tag) (*History, error) {
	return c.history(ctx, tags, "%an <%ae%x00%B")
}

// Graph is History without the authors and the messages, which take most of its time and memory.
func (c *Checkout) Graph(ctx context.Context, tags []Tag) (*History, error) {
	return c.history(ctx, tags, "%x00")
}

func (c *Checkout) history(ctx context.Context, tags []Tag, authorAndMessage string) (*History, error) {
	history := &History{byID: map[string]*Commit{}}
	var parents []string
	err := c.revisions(ctx, query{
		args:   []string{"--date-order", "--encoding=UTF-8", "--format=%x00%H%x00%P%x00" + authorAndMessage + "%x00"},
		stdin:  append(targets(tags), "HEAD"),
		fields: 5,
		each: func(record []string) {
			commit := &Commit{ID: record[1], Message: record[4], Index: len(history.Commits)}
			if name, address, known := strings.Cut(record[3], " <"); known {
				commit.Handle, commit.ByBot = handleOf(address), botName.MatchString(name+" "+address)
			}
			history.Commits = append(history.Commits, commit)
			history.byID[commit.ID] = commit
			parents = append(parents, record[2])
		},
	})
	if err != nil {
		return nil, err
	}
	for i, commit := range history.Commits {
		for id := range strings.FieldsSeq(parents[i]) {
			if parent := history.byID[id]; parent != nil {
				commit.Parents = append(commit.Parents, parent)
			}
		}
	}
	for _, name := range append(targets(tags), "HEAD") {
		if err := c.resolve(ctx, history, name); err != nil {
			return nil, err
		}
	}
	history.Head = history.byID["HEAD"]
	return history, nil
}

// revisions runs rev-list on the names in the query's input. A name that leads nowhere is passed over.
func (c *Checkout) revisions(ctx context.Context, q query) error {
	q.args = slices.Concat([]string{"rev-list", "--ignore-missing"}, q.args, []string{"--stdin"})
	return c.run(ctx, q)
}

// resolve lets the history find a commit by a name that is not its id: HEAD, or a tag of a tag.
func (c *Checkout) resolve(ctx context.Context, history *History, name string) error {
	if history.byID[name] != nil {
		return nil
	}
	return c.revisions(ctx, query{
		args:   []string{"--max-count=1", "--format=%x00%H%x00"},
		stdin:  []string{name},
		fields: 2,
		each:   func(record []string) { history.byID[name] = history.byID[record[1]] },
	})
}

func targets(tags []Tag) []string {
	var ids []string
	for _, tag := range tags {
		ids = append(ids, tag.Target)
	}
	return ids
}

var botName = regexp.MustCompile(`(?i)\bbot\b|dependabot|renovate`)

// handleOf returns the handle in the stand-in address that a forge gives to its users.
func handleOf(address string) string {
	user, host, _ := strings.Cut(address, "@")
	switch host {
	case "users.noreply.github.com":
		return user[strings.Index(user, "+")+1:]
	case "users.noreply.gitlab.com":
		return user[strings.Index(user, "-")+1:]
	}
	return ""
}
