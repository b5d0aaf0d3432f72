package affect

import (
	"slices"
	"strings"
	"sync"

	"relnotes/internal/core/meaning"
	"relnotes/internal/core/model"
	"relnotes/internal/core/spelling"
)

// Vocabulary is what a project's notes, taken together, say about the names in any one of them.
type Vocabulary struct {
	// Programs holds the flat names of the project's commands, if it has several.
	Programs []string
	// name is the project's own, which stands for all its programs.
	name string
	// servesManifests is set when every manifest is written for this project. Its notes then
	// name the fields of any Deployment all the time, and only their retirement is worth a word.
	servesManifests bool
	// known holds the mentions of each text that has been read.
	known sync.Map
}

// NewVocabulary takes a word for a program if notes about flags open with it, and code spans do too.
func NewVocabulary(project *model.Project) *Vocabulary {
	const leastNotes, leastPrograms = 3, 2
	v := &Vocabulary{servesManifests: project.Style.Traits().Grouping == model.BySIG}
	if !v.servesManifests {
		v.name = spelling.Flat(project.ID)
	}
	opens, inCode := map[string]int{}, map[string]bool{}
	for note := range project.Notes() {
		if !strings.Contains(note.Plain, "--") {
			continue
		}
		first, _, _ := strings.Cut(note.Plain, " ")
		if name, labelled := strings.CutSuffix(first, ":"); labelled {
			opens[spelling.Flat(name)]++
		}
		for i, span := range strings.Split(note.Markdown, "`") {
			command, _, _ := strings.Cut(span, " ")
			if i%2 == 1 && command != "" && spelling.IsLower(command[0]) {
				inCode[spelling.Flat(command)] = true
			}
		}
	}
	for name, count := range opens {
		if count >= leastNotes && inCode[name] && !commonNames[name] {
			v.Programs = append(v.Programs, name)
		}
	}
	if len(v.Programs) < leastPrograms {
		v.Programs = nil
	} else if v.name != "" {
		v.Programs = append(v.Programs, v.name)
	}
	slices.Sort(v.Programs)
	v.Programs = slices.Compact(v.Programs)
	return v
}

// programsIn returns the programs that a note names, or all of them if it names none.
func (v *Vocabulary) programsIn(sentences []*meaning.Sentence) []string {
	var named []string
	for _, s := range sentences {
		for _, w := range s.Words {
			if w.Shape != spelling.Flag && len(v.Programs) > 0 && slices.Contains(v.Programs, spelling.Flat(w.Lower)) {
				named = append(named, spelling.Flat(w.Lower))
			}
		}
	}
	if len(named) == 0 {
		return v.Programs
	}
	if v.name != "" {
		named = append(named, v.name)
	}
	slices.Sort(named)
	return slices.Compact(named)
}

// commonNames holds the flags and keys that any program may have. A note about one says little
// about a file that has it too, unless both name the same program.
var commonNames = spelling.SetOf(`
	address all annotations api app apps args auto backend cache class client cluster command config configfile
	container containers context cpu create data debug default delete dir disable disabled dryrun enable enabled env
	error false file filename force format group groups help host hosts http https image images info input insecure
	interval items key keys kind kubeconfig label labels level limit limits list listen local map master log logdir
	logfile logformat loglevel logs memory metadata metrics mode name names namespace node nodes none null operator
	out output password path paths pod pods policy port ports prefix protocol quiet replicas requests resource
	resources role rules run scheme secret selector server service services source spec status storage strategy
	system tag target template test timeout tls token true type update url user username value values verbose
	version versions volume volumes wait watch web`)
