package search

import (
	"bytes"
	"strconv"
	"strings"

	"relnotes/internal/output/asset"
)

// A shard is a few columns of text, and small, so that a query loads little that
// it does not need. Small files compress badly, so a run of shards is also written
// as one pack, column by column. The packs are what a browser keeps for use offline.
const packDir = asset.Dir + "search/"

// pack describes the file HASH.js. If it has several shards, they are HASH-0.js and so on.
type pack struct {
	Hash   string `json:"hash"`
	Shards int    `json:"shards"`
}

// IsPack reports whether a file of the site is a pack.
func IsPack(name string) bool {
	own, inside := strings.CutPrefix(name, packDir)
	return inside && !strings.Contains(own, "-")
}

// packer gathers shards until it is told to end a pack.
type packer struct {
	files  *asset.Ledger
	shards [][]string
	packs  []pack
}

func newPacker(files *asset.Ledger) *packer { return &packer{files: files, packs: []pack{}} }

func (p *packer) add(columns ...string) { p.shards = append(p.shards, columns) }

func (p *packer) endPack() {
	if len(p.shards) == 0 {
		return
	}
	columns := make([][]string, len(p.shards[0]))
	for _, shard := range p.shards {
		for i, column := range shard {
			columns[i] = append(columns[i], column)
		}
	}
	hash := p.files.PutHashedData("search", columns)
	if len(p.shards) > 1 {
		for i, shard := range p.shards {
			p.files.PutData(packDir+hash+"-"+strconv.Itoa(i)+".js", shard)
		}
	}
	p.packs = append(p.packs, pack{Hash: hash, Shards: len(p.shards)})
	p.shards = nil
}

func (p *packer) finish() []pack {
	p.endPack()
	return p.packs
}

// take empties a buffer, and returns what it held.
func take(buffer *bytes.Buffer) string {
	defer buffer.Reset()
	return buffer.String()
}
