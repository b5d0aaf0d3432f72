package harness

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Query is a search with the refs that answer it.
type Query struct {
	Class, Q, Project string
	Refs              []string
}

// Hit is a hit of window.relnotes.search.
type Hit struct {
	Project, URL, Text    string
	Refs, Versions, Lacks []string
}

// ReadQueries reads a file of one JSON query a line.
func ReadQueries(path string) ([]Query, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	var queries []Query
	for decoder := json.NewDecoder(file); decoder.More(); {
		var query Query
		err := decoder.Decode(&query)
		if err != nil {
			return nil, err
		}
		queries = append(queries, query)
	}
	return queries, nil
}

// Accuracy returns the share of queries answered among their hits, and the mean reciprocal rank.
func Accuracy(queries []Query, hits [][]Hit) (hitRate, mrr float64) {
	for i, query := range queries {
		rank := 1 + slices.IndexFunc(hits[i], func(hit Hit) bool {
			isWanted := func(ref string) bool { return slices.Contains(query.Refs, ref) }
			return hit.Project == query.Project && slices.ContainsFunc(hit.Refs, isWanted)
		})
		if rank > 0 {
			hitRate, mrr = hitRate+1, mrr+1/float64(rank)
		}
	}
	return hitRate / float64(len(queries)), mrr / float64(len(queries))
}

// RewordedSources returns as ID=PATH the changelogs of a corpus that its reworded queries are about.
func RewordedSources(corpus string) ([]string, error) {
	paths, err := filepath.Glob(filepath.Join(corpus, "reworded", "*.md"))
	sources := make([]string, len(paths))
	for i, path := range paths {
		sources[i] = strings.TrimSuffix(filepath.Base(path), ".md") + "=" + path
	}
	return sources, err
}
