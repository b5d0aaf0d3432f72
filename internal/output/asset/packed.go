package asset

import (
	"bytes"
	"compress/gzip"
	"math/bits"
	"path"
	"strings"
	"sync"
)

// longestSample is how much of a file is compressed to learn how well its sort compresses.
const longestSample = 128 << 10

// sort stands for files that compress alike: those of one folder and ending, within a factor of four in size.
type sort struct {
	folder, ending string
	magnitude      int
}

// sortOf reports false for a file that no page loads or that does not compress, such as an image.
func sortOf(name string, size int) (sort, bool) {
	ending := path.Ext(name)
	folder, _, _ := strings.Cut(strings.TrimPrefix(name, Dir), "/")
	return sort{folder, ending, bits.Len(uint(size)) / 2}, ending == ".html" || ending == ".js" || ending == ".css"
}

// sample is one file of a sort. Compressing every file of a large site would take longer than building it.
type sample struct {
	checksum uint32
	// ratio returns the size after gzip as a share of the size before.
	ratio func() float64
}

type samples map[sort]sample

// offer keeps the file with the lowest checksum of each sort, so that the choice does not depend on their order.
func (s samples) offer(name string, content []byte, checksum uint32) {
	own, compresses := sortOf(name, len(content))
	known, has := s[own]
	if !compresses || len(content) == 0 || (has && known.checksum <= checksum) {
		return
	}
	margin := max(0, len(content)-longestSample) / 2
	middle := bytes.Clone(content[margin : len(content)-margin])
	s[own] = sample{checksum, sync.OnceValue(func() float64 { return packedShare(middle) })}
}

var compressors = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

func packedShare(content []byte) float64 {
	var packed bytes.Buffer
	writer := compressors.Get().(*gzip.Writer)
	defer compressors.Put(writer)
	writer.Reset(&packed)
	_, _ = writer.Write(content) // a buffer takes everything
	_ = writer.Close()
	return float64(packed.Len()) / float64(len(content))
}

// packedSize estimates how many bytes a host that compresses sends for a file.
func (s samples) packedSize(name string, size int) int {
	own, _ := sortOf(name, size)
	known, has := s[own]
	if !has {
		return size
	}
	return int(known.ratio() * float64(size))
}
