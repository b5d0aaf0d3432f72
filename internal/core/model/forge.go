package model

// Forge is a kind of service that hosts repositories. Each lays out its addresses in its own way.
type Forge string

// The forges. Gitea counts as Forgejo.
const (
	GitHub  Forge = "github"
	GitLab  Forge = "gitlab"
	Forgejo Forge = "forgejo"
)
