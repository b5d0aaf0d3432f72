package media

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/xml"
	"errors"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func box(name string, bodies ...[]byte) []byte {
	body := slices.Concat(bodies...)
	return slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(8+len(body))), []byte(name), body)
}

func track(end trackHeaderEnd) []byte {
	header, _ := binary.Append(make([]byte, 40), binary.BigEndian, end)
	return box("trak", box("tkhd", header))
}

func mp4(matrix [9]int32) []byte {
	sound, video := track(trackHeaderEnd{}), track(trackHeaderEnd{Matrix: matrix, Width: 32, Height: 16})
	return slices.Concat(box("ftyp", []byte("isom0000")), box("mdat", []byte("frames")), box("moov", sound, video))
}

// webm has a segment of unknown length, as a browser's recording has.
const webm = "\x1a\x45\xdf\xa3\x80" + "\x18\x53\x80\x67\x01\xff\xff\xff\xff\xff\xff\xff" +
	"\x16\x54\xae\x6b\x8b" + "\xae\x89" + "\xe0\x87" + "\xb0\x82\x00\x20" + "\xba\x81\x10"

// onItsSide is an EXIF segment with the orientation 6.
const onItsSide = "\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01" +
	"\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00" + "\x00\x00\x00\x00"

type sample struct {
	ending  string
	content []byte
	size    size
}

func samples() []sample {
	picture := image.NewGray(image.Rect(0, 0, 32, 16))
	var asPNG, asJPEG, asGIF bytes.Buffer
	_ = errors.Join(png.Encode(&asPNG, picture), jpeg.Encode(&asJPEG, picture, nil), gif.Encode(&asGIF, picture, nil))
	wide, tall := size{32, 16}, size{16, 32}
	return []sample{
		{".png", asPNG.Bytes(), wide},
		{".jpg", asJPEG.Bytes(), wide},
		{".jpg", slices.Insert(bytes.Clone(asJPEG.Bytes()), 2, []byte(onItsSide)...), tall},
		{".gif", asGIF.Bytes(), wide},
		{".webp", []byte("RIFF\x12\x00\x00\x00WEBPVP8L\x05\x00\x00\x00\x2f\x1f\xc0\x03\x00\x00"), wide},
		{".mp4", mp4([9]int32{0: 1 << 16, 4: 1 << 16}), wide},
		{".mp4", mp4([9]int32{1: 1 << 16, 3: -1 << 16}), tall},
		{".webm", []byte(webm), wide},
		{".svg", []byte(`<?xml version="1.0" encoding="ISO-8859-1"?><!-- a -->` +
			`<svg width="24pt" height="16px"/>`), wide},
		{".svg", []byte("\ufeff" + `<svg width="100%" viewBox="0,0,32,16"/>`), wide},
		{".svg", []byte(`<svg height="32" viewBox="0 0 1 2"/>`), tall},
	}
}

func TestFormatsAndSizes(t *testing.T) {
	for i, s := range samples() {
		file, err := identify(s.content)
		if got := (size{file.Width, file.Height}); err != nil || file.Ending != s.ending || got != s.size {
			t.Errorf("sample %d gave %s %v %v, want %s %v", i, file.Ending, got, err, s.ending, s.size)
		}
	}
}

func TestSVGIsPublishedOnlyAsAnImage(t *testing.T) {
	const drawing = `<svg xmlns="http://www.w3.org/2000/svg" onload="a()"><script>b()</script><circle r="1"/></svg>`
	file, err := identify([]byte(drawing))
	if err != nil {
		t.Fatal(err)
	}
	var outer struct {
		Children []struct {
			XMLName xml.Name
			Href    string `xml:"href,attr"`
		} `xml:",any"`
	}
	unreadable := xml.Unmarshal(file.Content, &outer)
	if unreadable != nil || len(outer.Children) != 1 || bytes.Contains(file.Content, []byte("onload")) {
		t.Fatalf("%v: %s", err, file.Content)
	}
	only, encoded := outer.Children[0], base64.StdEncoding.EncodeToString([]byte(drawing))
	if only.XMLName.Local != "image" || only.Href != "data:image/svg+xml;base64,"+encoded {
		t.Errorf("got %s", file.Content)
	}
}

func TestOnlyMediaInsideTheFolderIsRead(t *testing.T) {
	dir := t.TempDir()
	picture := string(samples()[0].content)
	for name, content := range map[string]string{
		"outside.png": picture, "project-2/near.png": picture, "project/.env": "TOKEN=1",
		"project/static/root.png": picture,
		"project/posts/a b.png":   picture, "project/up.png": picture,
		"project/posts/page.svg": "<html><script>", "project/posts/folder.png/x": "",
	} {
		name = filepath.Join(dir, name)
		err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(content), 0o644))
		if err != nil {
			t.Fatal(err)
		}
	}
	posts := filepath.Join(dir, "project", "posts")
	for link, target := range map[string]string{
		"in.png": filepath.Join(dir, "project", "up.png"), "out.png": "../../outside.png",
		"away": dir, "env.png": "../.env", "loop.png": "loop.png",
	} {
		if err := os.Symlink(target, filepath.Join(posts, link)); err != nil {
			t.Skip("this system makes no symlinks:", err)
		}
	}
	folder := Around(filepath.Join(posts, "post.md"), filepath.Join(dir, "project"), posts)
	for address, want := range map[string]error{
		"a%20b.png": nil, "./a b.png?raw=true#x": nil, "../up.png": nil, `..\up.png`: nil,
		"/root.png": nil, "in.png": nil,
		"gone.png": ErrMissing, "loop.png": ErrMissing, filepath.Join(dir, "outside.png"): ErrMissing,
		"../../outside.png": errOutside, "..%2f..%2foutside.png": errOutside,
		"/../outside.png": errOutside, "../../project-2/near.png": errOutside,
		"out.png": errOutside, "away/outside.png": errOutside,
		"../.env": errNotMedia, "env.png": errNotMedia, "page.svg": errNotMedia, "folder.png": errNotMedia,
	} {
		name, err := folder.Find(address)
		if err == nil {
			_, err = folder.Read(name)
		}
		if !errors.Is(err, want) {
			t.Errorf("%s gave %v, want %v", address, err, want)
		}
	}
	if _, err := Around(filepath.Join(posts, "post.md"), "", posts).Find("../up.png"); !errors.Is(err, errOutside) {
		t.Errorf("with no config and no checkout, a file above the source gave %v", err)
	}
}

func FuzzIdentify(f *testing.F) {
	for _, s := range samples() {
		f.Add(s.content)
	}
	f.Add(slices.Concat(box("ftyp", []byte("avif0000")),
		box("meta", make([]byte, 4), box("iprp", box("ipco", box("ispe", make([]byte, 12)))))))
	f.Fuzz(func(t *testing.T, content []byte) {
		file, err := identify(content)
		if err != nil {
			return
		}
		if file.Width < 0 || file.Height < 0 || file.Ending == ".svg" && strings.Count(string(file.Content), "<") != 3 {
			t.Fatalf("%q gave %+v", content, file)
		}
	})
}
