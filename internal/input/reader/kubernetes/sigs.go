package kubernetes

import (
	"regexp"
	"strings"
	"unicode"

	"relnotes/internal/core/model"
)

// sigNames lists each SIG's name, then its other spellings. Case, spaces and hyphens don't matter.
var sigNames = [][]string{
	{"API Machinery"}, {"Apps"}, {"Architecture"}, {"Auth"}, {"Autoscaling"}, {"AWS"}, {"Azure"}, {"Big Data"}, {"CLI"},
	{"Cloud Provider", "Cloud Providers"}, {"Cluster Lifecycle", "Lifecycle"},
	{"Contributor Experience"}, {"Docs"}, {"Etcd"},
	{"GCP"}, {"IBM Cloud"}, {"Instrumentation"}, {"K8s Infra"}, {"Multicluster", "Federation", "Cluster Federation"},
	{"Network", "Networking"}, {"Node", "Node Components"}, {"OpenStack"},
	{"Release"}, {"Scalability"}, {"Scheduling"}, {"Security"},
	{"Service Catalog"}, {"Storage"}, {"Testing"}, {"UI"}, {"VMware", "vSphere"}, {"Windows"},
}

// knownSIGs holds each spelling as it stands, and its sigKey.
var knownSIGs = func() map[string]model.GroupName {
	known := map[string]model.GroupName{}
	for _, spellings := range sigNames {
		for _, spelling := range spellings {
			group := model.GroupName{Slug: model.Slug(spellings[0]), Name: spellings[0]}
			known[spelling], known[sigKey(spelling)] = group, group
		}
	}
	return known
}()

func sigKey(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// SIG returns the group for a SIG's name or slug. An unknown name makes a group of its own.
func SIG(name string) model.GroupName {
	name = strings.TrimSpace(name)
	if group, ok := knownSIGs[name]; ok {
		return group
	}
	upper := strings.ToUpper(name)
	if i := strings.LastIndex(upper, "SIG "); i >= 0 && len(name) == len(upper) && (i == 0 || name[i-1] == ' ') {
		name = name[i+len("SIG "):]
	}
	key := sigKey(name)
	for _, spelling := range []string{key, strings.TrimPrefix(key, "sig")} {
		if group, ok := knownSIGs[spelling]; ok {
			return group
		}
	}
	return model.GroupName{Slug: model.Slug(name), Name: name}
}

var sigHeading = regexp.MustCompile(`^(?i:SIG)[ -](\p{Lu}[\w-]*(?: \p{Lu}[\w-]*)?|[\w-]+)(?: \(.*\))?$`)

// headingSIG returns the SIG that a heading names. "SIG CLI introduces kubectl debug" is a topic, and names none.
func headingSIG(title string) (model.GroupName, bool) {
	key := sigKey(title)
	if group, ok := knownSIGs[strings.TrimPrefix(key, "sig")]; ok && key != "etcd" {
		return group, true
	}
	if match := sigHeading.FindStringSubmatch(title); match != nil {
		return SIG(match[1]), true
	}
	return model.GroupName{}, false
}

// cutSIGs takes "[SIG A, B and C]" and "Courtesy of SIG A" out of text and gives the SIGs to note.
func cutSIGs(text string, note *model.Note) string {
	for _, form := range [][2]string{{"[SIG ", "]"}, {"[sig ", "]"}, {"Courtesy of SIG ", "\n"}} {
		var kept strings.Builder
		for {
			before, tag, found := strings.Cut(text, form[0])
			if !found {
				break
			}
			names, after, _ := strings.Cut(tag, form[1])
			afterCredit := strings.HasSuffix(strings.TrimRight(before, " \n."), ")")
			if form[1] == "\n" {
				after = "\n" + after
			}
			const maxNamesBytes = 500
			isLink, inSentence := strings.HasPrefix(after, "("), !afterCredit && strings.Trim(after, " \n)") != ""
			if isLink || inSentence || len(names) > maxNamesBytes {
				kept.WriteString(before + form[0])
				text = tag
				continue
			}
			names = strings.Join(strings.Fields(names), " ")
			for name := range strings.SplitSeq(strings.ReplaceAll(names, " and ", ","), ",") {
				note.AddGroup(SIG(strings.TrimSuffix(name, "...")))
			}
			kept.WriteString(strings.TrimRight(before, " "))
			text = after
		}
		text = kept.String() + text
	}
	return text
}
