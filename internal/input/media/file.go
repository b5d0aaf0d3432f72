package media

import (
	"bytes"
	"fmt"
	"image"
	"regexp"

	// These register the formats whose sizes image.DecodeConfig reads.
	_ "image/gif"
	_ "image/jpeg"
	_ "image/png"

	"github.com/bep/imagemeta"
	_ "golang.org/x/image/webp" // as above
)

// File is an image or a video, as it is to be published.
type File struct {
	Content       []byte
	Ending        string
	Width, Height int // in pixels; 0 when unknown
}

type size struct{ width, height int }

// formats tells the formats by their first bytes, which are matched as Latin-1.
var formats = []struct {
	ending  string
	start   *regexp.Regexp
	measure func(content []byte) size
}{
	{".png", regexp.MustCompile(`^\x89PNG\r\n\x1a\n`), imageSize},
	{".jpg", regexp.MustCompile(`^\xff\xd8\xff`), photoSize},
	{".gif", regexp.MustCompile(`^GIF8[79]a`), imageSize},
	{".webp", regexp.MustCompile(`(?s)^RIFF....WEBP`), imageSize},
	{".avif", regexp.MustCompile(`(?s)^....ftypavi[fs]`), avifSize},
	{".mp4", regexp.MustCompile(`(?s)^....ftyp(?:iso|mp4|avc1|M4V|qt  |dash|MSNV)`), mp4Size},
	{".webm", regexp.MustCompile(`^\x1a\x45\xdf\xa3`), webmSize},
}

func identify(content []byte) (File, error) {
	const signatureBytes = 16
	var start []rune
	for _, b := range content[:min(len(content), signatureBytes)] {
		start = append(start, rune(b))
	}
	for _, format := range formats {
		if format.start.MatchString(string(start)) {
			found := format.measure(content)
			return File{content, format.ending, found.width, found.height}, nil
		}
	}
	return readSVG(content)
}

func imageSize(content []byte) size {
	config, _, err := image.DecodeConfig(bytes.NewReader(content))
	if err != nil {
		return size{}
	}
	return size{config.Width, config.Height}
}

// quarterTurns are the EXIF orientations of a photo that was taken with the camera on its side.
var quarterTurns = map[string]bool{"5": true, "6": true, "7": true, "8": true}

func photoSize(content []byte) size {
	found := imageSize(content)
	turned := false
	_, _ = imagemeta.Decode(imagemeta.Options{ // a photo whose tags cannot be read is shown upright
		R: bytes.NewReader(content), ImageFormat: imagemeta.JPEG, Sources: imagemeta.EXIF,
		HandleTag: func(tag imagemeta.TagInfo) error {
			turned = turned || tag.Tag == "Orientation" && quarterTurns[fmt.Sprint(tag.Value)]
			return nil
		},
	})
	if turned {
		return size{found.height, found.width}
	}
	return found
}

func avifSize(content []byte) size {
	options := imagemeta.Options{R: bytes.NewReader(content), ImageFormat: imagemeta.AVIF, Sources: imagemeta.CONFIG}
	result, err := imagemeta.Decode(options)
	if err != nil {
		return size{}
	}
	return size{result.ImageConfig.Width, result.ImageConfig.Height}
}
