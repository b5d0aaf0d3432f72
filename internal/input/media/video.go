package media

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

// mp4Boxes returns the bodies of the boxes of one type that stand side by side in content.
func mp4Boxes(content []byte, name string) [][]byte {
	const shortHeader, longHeader = 8, 16
	var bodies [][]byte
	for len(content) >= shortHeader {
		length, header := uint64(binary.BigEndian.Uint32(content)), uint64(shortHeader)
		if length == 1 && len(content) >= longHeader {
			length, header = binary.BigEndian.Uint64(content[shortHeader:]), longHeader
		}
		if length < header || length > uint64(len(content)) {
			break
		}
		if string(content[4:shortHeader]) == name {
			bodies = append(bodies, content[header:length])
		}
		content = content[length:]
	}
	return bodies
}

// trackHeaderEnd is how a track's header ends. Width and height are the whole parts of fixed-point numbers.
type trackHeaderEnd struct {
	Matrix              [9]int32
	Width, _, Height, _ uint16
}

func mp4Size(content []byte) size {
	for _, movie := range mp4Boxes(content, "moov") {
		for _, track := range mp4Boxes(movie, "trak") {
			for _, header := range mp4Boxes(track, "tkhd") {
				if found := trackSize(header); found.width > 0 { // a track of sound has no width
					return found
				}
			}
		}
	}
	return size{}
}

func trackSize(header []byte) size {
	var end trackHeaderEnd
	if _, err := binary.Decode(header[max(0, len(header)-binary.Size(end)):], binary.BigEndian, &end); err != nil {
		return size{}
	}
	if quarterTurn := end.Matrix[0] == 0; quarterTurn {
		return size{int(end.Height), int(end.Width)}
	}
	return size{int(end.Width), int(end.Height)}
}

// The ids of the WebM elements that lead to a video's size: Segment, Tracks, TrackEntry and Video.
var webmPath = []string{"\x18\x53\x80\x67", "\x16\x54\xae\x6b", "\xae", "\xe0"}

const webmWidth, webmHeight = "\xb0", "\xba"

func webmSize(content []byte) size {
	bodies := [][]byte{content}
	for _, id := range webmPath {
		var inner [][]byte
		for _, body := range bodies {
			inner = append(inner, webmElements(body, id)...)
		}
		bodies = inner
	}
	for _, video := range bodies {
		widths, heights := webmElements(video, webmWidth), webmElements(video, webmHeight)
		if len(widths) > 0 && len(heights) > 0 {
			return size{int(uint16(bigEndian(widths[0]))), int(uint16(bigEndian(heights[0])))}
		}
	}
	return size{}
}

// webmElements returns the bodies of the elements with one id that stand side by side in content.
// A recording that was streamed states a length beyond the file's end, which stands for all the rest.
func webmElements(content []byte, wanted string) [][]byte {
	var bodies [][]byte
	for {
		id, rest := cutVariable(content)
		stated, rest := cutVariable(rest)
		if len(stated) == 0 {
			return bodies
		}
		// The bit that ends the leading zeros is no part of the number.
		stated = bytes.Clone(stated)
		stated[0] -= 1 << (8 - len(stated))
		length := min(bigEndian(stated), uint64(len(rest)))
		if string(id) == wanted {
			bodies = append(bodies, rest[:length])
		}
		content = rest[length:]
	}
}

// cutVariable cuts off a number that has one more byte than its first byte has leading zeros.
func cutVariable(content []byte) (number, rest []byte) {
	if len(content) == 0 || content[0] == 0 {
		return nil, nil
	}
	length := bits.LeadingZeros8(content[0]) + 1
	if length > len(content) {
		return nil, nil
	}
	return content[:length], content[length:]
}

func bigEndian(digits []byte) uint64 {
	var number uint64
	for _, digit := range digits {
		number = number*256 + uint64(digit)
	}
	return number
}
