package cli

import (
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"relnotes/internal/core/analysis"
	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
)

func addFilterFlags(command *cobra.Command, filter *analysis.Filter) {
	flags := command.Flags()
	flags.StringSliceVar(&filter.Groups, "group", nil, "take only the notes of this SIG, component or package `NAME`")
	flags.StringSliceVar(&filter.Labels, "label", nil, "take only the notes with this `LABEL`, such as area/kubelet")
	flags.StringSliceVar(&filter.Has, "has", nil, "take only the notes that link to `kep|docs`")
	flags.BoolVar(&filter.NoPrereleases, "no-prereleases", false, "leave out what only pre-releases list")
}

// resolveFilter spells a filter's values as the project does. One that it lacks is an error, as it would pass any gate.
func resolveFilter(filter *analysis.Filter, project *model.Project) error {
	groups, labels, documents := map[string]string{}, map[string]string{}, map[string]string{}
	for _, group := range project.Groups {
		groups[strings.ToLower(group.Name)], groups[strings.ToLower(group.Slug)] = group.Slug, group.Slug
	}
	for note := range project.Notes() {
		for _, label := range note.Labels {
			labels[label] = label
		}
		if note.HasKEP() {
			documents["kep"] = "kep"
		}
		if note.HasDocs() {
			documents["docs"] = "docs"
		}
	}
	for _, flag := range []struct {
		name   string
		values []string
		known  map[string]string
	}{{"group", filter.Groups, groups}, {"label", filter.Labels, labels}, {"has", filter.Has, documents}} {
		for i, typed := range flag.values {
			own, isKnown := flag.known[strings.ToLower(strings.TrimSpace(typed))]
			if !isKnown {
				hint := diag.Suggest(typed, slices.Sorted(maps.Keys(flag.known)))
				return usagef("no note of %s passes --%s %s%s", project.Name, flag.name, typed, hint)
			}
			flag.values[i] = own
		}
	}
	return nil
}
