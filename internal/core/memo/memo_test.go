package memo

import (
	"reflect"
	"testing"
)

func TestAResultIsKeptWhileItIsAskedFor(t *testing.T) {
	table, computed := New[string, int](), 0
	ask := func(key string, want int) {
		t.Helper()
		got := table.Get(key, func() int {
			computed++
			return computed
		})
		if got != want {
			t.Errorf("%s is %d, want %d", key, got, want)
		}
	}
	ask("a", 1)
	ask("a", 2)
	Start()
	defer round.Store(0)
	ask("a", 3)
	ask("b", 4)
	Sweep()
	ask("a", 3)
	Sweep()
	ask("a", 3)
	ask("b", 5)
}

func TestACopySharesNothingThatCanChange(t *testing.T) {
	type node struct {
		Name  *string
		Words []string
		Next  []*node
		Seen  map[*node][]int
	}
	old, fresh := new("old"), new("new")
	build := func(name *string) *node {
		first := &node{Name: name, Words: []string{"a"}}
		first.Next, first.Seen = []*node{first, {}}, map[*node][]int{first: {1}}
		return first
	}
	original := build(old)
	copied := Copy(original, map[any]any{old: fresh})
	if copied.Name != fresh || copied.Next[0] != copied || copied.Next[1].Words != nil {
		t.Errorf("got %+v", copied)
	}
	copied.Words[0], copied.Next[1].Name, copied.Seen[copied][0] = "b", fresh, 2
	if original.Name != old || original.Words[0] != "a" || original.Seen[original][0] != 1 ||
		!reflect.DeepEqual(original.Next[1], &node{}) {
		t.Errorf("the original became %+v", original)
	}
}
