package cli

import (
	"os"
	"path/filepath"
	"strings"

	"relnotes/internal/config"
)

// hostVariable is a variable in which a host's build environment gives the site's address.
type hostVariable struct {
	name string
	// onlyWith names another variable and its value, where the name alone could be anyone's.
	onlyWith, equalTo string
}

// hostVariables is in the order in which they are tried.
var hostVariables = []hostVariable{
	{name: "DEPLOY_PRIME_URL", onlyWith: "CONTEXT", equalTo: "deploy-preview"},
	{name: "DEPLOY_PRIME_URL", onlyWith: "CONTEXT", equalTo: "branch-deploy"},
	{name: "URL", onlyWith: "NETLIFY", equalTo: "true"},
	{name: "VERCEL_PROJECT_PRODUCTION_URL"},
	{name: "CF_PAGES_URL"},
	{name: "CI_PAGES_URL"},
	{name: "RENDER_EXTERNAL_URL"},
}

// findBaseURL returns the address of the site that is written to dir, and what gave it. Both are empty if nothing does.
func findBaseURL(dir string, settings config.Config) (address, from string) {
	files := []string{filepath.Join(dir, "CNAME")}
	if settings.Theme != "" {
		files = append(files, filepath.Join(settings.Theme, "static", "CNAME"))
	}
	// A site that goes into dist/changelog is a part of another, whose address is not this one's.
	isWholeSite := filepath.Dir(filepath.Clean(dir)) == "." || filepath.IsAbs(dir)
	if isWholeSite {
		files = append(files, filepath.Join(settings.Dir(), "CNAME"))
	}
	for _, file := range files {
		content, _ := os.ReadFile(file) // most sites have none
		if address := asBaseURL(string(content)); address != "" {
			return address, file
		}
	}
	for _, variable := range hostVariables {
		applies := isWholeSite && os.Getenv(variable.onlyWith) == variable.equalTo
		if address := asBaseURL(os.Getenv(variable.name)); applies && address != "" {
			return address, variable.name
		}
	}
	return "", ""
}

// asBaseURL reads an address or a bare domain. It returns nothing for any other text.
func asBaseURL(text string) string {
	text = strings.TrimSpace(text)
	if text != "" && !strings.Contains(text, "://") {
		text = "https://" + text
	}
	address, err := config.ParseBaseURL(text)
	if err != nil {
		return ""
	}
	return address
}
