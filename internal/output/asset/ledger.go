package asset

import (
	"bytes"
	"hash/crc32"
	"maps"
	"slices"
	"sync"
)

// Sink takes one file. It may be called from several goroutines, and must not keep content.
type Sink func(name string, content []byte) error

// Sink returns a sink that adds to the files.
func (f Files) Sink() Sink {
	var mu sync.Mutex
	return func(name string, content []byte) error {
		content = append([]byte{}, content...)
		mu.Lock()
		defer mu.Unlock()
		f[name] = content
		return nil
	}
}

// Ledger passes a site's files on as they are made, so that they need not all
// be in memory, and remembers what the files that list others must know of them.
type Ledger struct {
	sink Sink

	mu      sync.Mutex
	entries map[string]Entry
	samples samples
	err     error
}

// Entry describes a file.
type Entry struct {
	Size     int
	Checksum uint32
	// Packed is about the size that it has after gzip.
	Packed int
}

// NewLedger returns an empty ledger.
func NewLedger(sink Sink) *Ledger {
	return &Ledger{sink: sink, entries: map[string]Entry{}, samples: samples{}}
}

// Put adds a file, unless there is one of that name already or the sink has failed.
func (l *Ledger) Put(name string, content []byte) {
	entry := Entry{Size: len(content), Checksum: crc32.ChecksumIEEE(content)}
	l.mu.Lock()
	_, taken := l.entries[name]
	skip := taken || l.err != nil
	if !taken {
		l.entries[name] = entry
		l.samples.offer(name, content, entry.Checksum)
	}
	l.mu.Unlock()
	if skip {
		return
	}
	err := l.sink(name, content)
	if err != nil {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.err = err
	}
}

// PutAll adds several files.
func (l *Ledger) PutAll(files Files) {
	for name, content := range files {
		l.Put(name, content)
	}
}

// Buffer is borrowed for one file, so that the next need not grow its own.
type Buffer struct{ bytes.Buffer }

var buffers = sync.Pool{New: func() any { return new(Buffer) }}

// Borrow returns an empty buffer.
func Borrow() *Buffer {
	buffer := buffers.Get().(*Buffer)
	buffer.Reset()
	return buffer
}

// Return gives the buffer back. Its bytes must not be used afterwards.
func (b *Buffer) Return() { buffers.Put(b) }

// Scratch lends an empty buffer for the length of a call.
func Scratch(use func(*bytes.Buffer)) {
	buffer := Borrow()
	defer buffer.Return()
	use(&buffer.Buffer)
}

// Write adds the file that write makes.
func (l *Ledger) Write(name string, write func(*bytes.Buffer)) {
	Scratch(func(buffer *bytes.Buffer) {
		write(buffer)
		l.Put(name, buffer.Bytes())
	})
}

// Err returns the sink's failure, if it had one.
func (l *Ledger) Err() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.err
}

// Entries returns the paths so far in order, and what is known of each.
func (l *Ledger) Entries() ([]string, map[string]Entry) {
	l.mu.Lock()
	defer l.mu.Unlock()
	entries := make(map[string]Entry, len(l.entries))
	for name, entry := range l.entries {
		entry.Packed = l.samples.packedSize(name, entry.Size)
		entries[name] = entry
	}
	return slices.Sorted(maps.Keys(entries)), entries
}
