package affect

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"relnotes/internal/harness/nodetest"
)

// pieces are what the scanners treat specially, and the characters that Go and JavaScript class differently.
var pieces = strings.Split("\n¦\n¦\n¦\n  ¦\n    ¦\n- ¦\r\n¦\r¦\n---\n¦ ¦ ¦ ¦: ¦: ¦:¦=¦,¦.¦/¦-¦_¦\\¦\\\n¦\\n¦\"¦'¦"+
	"\"\"\"¦#¦ # ¦//¦/*¦*/¦{¦}¦[¦]¦(¦)¦"+
	"{{¦|¦&a ¦*a¦!t ¦;¦::¦->¦?.¦$¦<'¦\t¦\v¦\f¦\x00¦\u00a0¦\u2003¦\u2028¦\u3000¦\u0085¦\ufeff¦\u200b¦İ¦K¦é¦🌱¦"+
	"apiVersion¦kind¦metadata¦spec¦image¦command¦args¦name¦target¦group¦version¦managedFields¦featureGates¦"+
	"apiVersion: a.io/v1beta1\nkind: Tray\n¦target:\n  group: a.io\n  version: v1\n  kind: Tray\n¦"+
	"batch/v1beta1¦v1¦Tray¦TrayList¦TideTable¦true¦dockd¦export ¦maxPods¦max_pods¦MAX_PODS¦max-pods¦sow¦res.sendFile¦"+
	"--max-pods¦--log.level¦--a.feature-gates¦--feature-gates¦-Xfast¦-la¦k8s.gcr.io/pause¦https://a.io/b/v1alpha1¦"+
	"from a.b import ¦import ¦use a::{¦} from 'a-b'¦} = require(\"a\")¦sow(", "¦")

func TestTheBrowserScansAsGoDoes(t *testing.T) {
	const rounds, mostPieces = 4000, 25
	var texts []string
	for _, c := range useCases(t) {
		texts = append(texts, c.Text)
	}
	random := rand.New(rand.NewPCG(3, 4))
	for range rounds {
		var text strings.Builder
		for range 1 + random.IntN(mostPieces) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		texts = append(texts, text.String())
	}
	var cases []map[string]any
	for _, text := range texts {
		uses, objects := scan(File{Text: text}, []string{"dockd"})
		found := []string{}
		for _, object := range objects {
			found = append(found, fmt.Sprintf("%d|%s", object.Line, object))
		}
		for _, u := range uses {
			found = append(found, fmt.Sprintf("%d|%s|%s|%d|%s",
				u.Line, u.Written, u.Key, u.Form, strings.Join(u.Programs, ",")))
		}
		cases = append(cases, map[string]any{"text": text, "found": found})
	}
	encoded, err := json.Marshal(cases)
	path := filepath.Join(t.TempDir(), "scans.json")
	if err != nil || os.WriteFile(path, encoded, 0o600) != nil {
		t.Fatal("cannot write the cases", err)
	}
	nodetest.Run(t, "../../site/frontend/test/upgrade/scan.test.ts", "SCANS="+path)
}
