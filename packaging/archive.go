package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"time"
)

// modified is the time of every packed file, so that one commit always gives the same bytes.
var modified = time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)

func (f file) mode() fs.FileMode {
	if f.executable {
		return 0o755
	}
	return 0o644
}

// tarball packs files under a folder.
func tarball(folder string, files []file) ([]byte, error) {
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressor)
	for _, f := range files {
		header := tar.Header{Name: folder + f.name, Mode: int64(f.mode()), Size: int64(len(f.content)), ModTime: modified}
		err := archive.WriteHeader(&header)
		if err == nil {
			_, err = archive.Write(f.content)
		}
		if err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), compressor.Close())
	return packed.Bytes(), err
}

func zipped(files []file) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, f := range files {
		if err := addToZip(archive, f); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return packed.Bytes(), err
}

// addToZip compresses a file first, so that its sizes stand before it. PyPI refuses a wheel in which they follow it.
func addToZip(archive *zip.Writer, f file) error {
	var single bytes.Buffer
	streamed := zip.NewWriter(&single)
	header := zip.FileHeader{Name: f.name, Method: zip.Deflate, Modified: modified}
	header.SetMode(f.mode())
	entry, err := streamed.CreateHeader(&header)
	if err != nil {
		return err
	}
	_, err = entry.Write(f.content)
	if err = errors.Join(err, streamed.Close()); err != nil {
		return err
	}
	written, err := zip.NewReader(bytes.NewReader(single.Bytes()), int64(single.Len()))
	if err != nil {
		return err
	}
	written.File[0].Flags &^= dataDescriptor
	return archive.Copy(written.File[0])
}

// dataDescriptor is the flag of a zip entry whose sizes follow its content.
const dataDescriptor = 0x8
