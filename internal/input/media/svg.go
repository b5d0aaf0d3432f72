package media

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// Browsers run no script in an SVG that is shown as an image, and load nothing that it names. So the
// author's file is published as an image inside an SVG of ours, which is safe even when it is opened
// directly. Unlike a filter, this cannot overlook a way to run a script, and changes no drawing.
const svgWrapper = `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d">` +
	`<image width="%[1]d" height="%[2]d" href="data:image/svg+xml;base64,%[3]s"/></svg>`

// defaultSVGSize is what browsers give an SVG that states none.
var defaultSVGSize = size{300, 150}

func readSVG(content []byte) (File, error) {
	root, ok := rootElement(content)
	if !ok || root.Name.Local != "svg" {
		return File{}, errNotMedia
	}
	found := svgSize(root)
	wrapped := fmt.Appendf(nil, svgWrapper, found.width, found.height, base64.StdEncoding.EncodeToString(content))
	return File{wrapped, ".svg", found.width, found.height}, nil
}

func rootElement(content []byte) (xml.StartElement, bool) {
	decoder := xml.NewDecoder(bytes.NewReader(content))
	// Only numbers are read, which no encoding or entity changes.
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	for {
		token, err := decoder.RawToken()
		if err != nil {
			return xml.StartElement{}, false
		}
		if element, ok := token.(xml.StartElement); ok {
			return element, true
		}
	}
}

func svgSize(root xml.StartElement) size {
	attributes := map[string]string{}
	for _, attribute := range root.Attr {
		attributes[attribute.Name.Local] = attribute.Value
	}
	width, height := pixels(attributes["width"]), pixels(attributes["height"])
	var boxWidth, boxHeight float64
	if box := strings.Fields(strings.ReplaceAll(attributes["viewBox"], ",", " ")); len(box) == 4 {
		boxWidth, boxHeight = pixels(box[2]), pixels(box[3])
	}
	switch {
	case width > 0 && height > 0:
	case boxWidth == 0 || boxHeight == 0:
		return defaultSVGSize
	case width > 0:
		height = width * boxHeight / boxWidth
	case height > 0:
		width = height * boxWidth / boxHeight
	default:
		width, height = boxWidth, boxHeight
	}
	return size{int(math.Ceil(width)), int(math.Ceil(height))}
}

var (
	length       = regexp.MustCompile(`^\s*(\d{0,6}(?:\.\d{1,20})?)([a-z]*)\s*$`)
	pixelsInUnit = map[string]float64{
		"": 1, "px": 1, "pt": 96.0 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "em": 16,
	}
)

// pixels returns a length, or 0 for one that depends on the page, such as "100%".
func pixels(text string) float64 {
	match := length.FindStringSubmatch(text)
	if match == nil {
		return 0
	}
	number, err := strconv.ParseFloat(match[1], 64)
	if err != nil || number < 1 {
		return 0
	}
	return number * pixelsInUnit[match[2]]
}
