package hugo

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/spf13/afero"

	"relnotes/internal/output/asset"
)

// output is the file system that Hugo publishes to. It passes each file on when Hugo closes it, so that a site's
// pages need not all be in memory.
type output struct {
	afero.Fs
	sink    asset.Sink
	written sync.Map
	// closed is set once nobody waits for more files.
	closed atomic.Bool
}

func newOutput(sink asset.Sink) *output { return &output{Fs: afero.NewMemMapFs(), sink: sink} }

func (o *output) has(name string) bool {
	_, written := o.written.Load(name)
	return written
}

func (o *output) Create(name string) (afero.File, error) {
	return o.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_TRUNC, 0o666)
}

func (o *output) OpenFile(name string, flag int, mode os.FileMode) (afero.File, error) {
	file, err := o.Fs.OpenFile(name, flag, mode)
	inSite, published := strings.CutPrefix(name, publishDir+string(filepath.Separator))
	if err != nil || !published || flag&os.O_CREATE == 0 {
		return file, err
	}
	return &outputFile{File: file, output: o, name: filepath.ToSlash(inSite), content: asset.Borrow()}, nil
}

// outputFile keeps what is written to it from the empty file below it.
type outputFile struct {
	afero.File
	output  *output
	name    string
	content *asset.Buffer
}

func (f *outputFile) Write(data []byte) (int, error) { return f.content.Write(data) }

func (f *outputFile) WriteString(text string) (int, error) { return f.content.WriteString(text) }

// Close passes the file on. Hugo ignores its error, so the sink must remember its own.
func (f *outputFile) Close() error {
	if f.content == nil || f.output.closed.Load() {
		return nil
	}
	defer f.content.Return()
	content := f.content.Bytes()
	f.content = nil
	f.output.written.Store(f.name, true)
	return f.output.sink(f.name, content)
}
