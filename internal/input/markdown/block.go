package markdown

// BlockKind is what a block is.
type BlockKind int

// A Label is a line such as **Fixed bugs:** that stands in for a heading. A SectionEnd has no text:
// other syntaxes use it to say that what follows is no longer under the nearest heading.
const (
	Paragraph BlockKind = iota
	Heading
	Label
	Item
	Code
	SectionEnd
)

// Block is one node of the tree into which every syntax cuts a document. Its text is Markdown, whatever
// it was written in. A list has no block: each of its items is one.
type Block struct {
	Kind  BlockKind
	Level int // of a heading
	Line  int // of its first line in the source, counted from 1
	Layout
	Declared Declaration
	// Text is its Markdown, without an item's marker or a heading's marks. An item's has all that is nested in it.
	Text string
	// Raw is the same with the marker or the marks.
	Raw string
	// Children are the blocks that an item holds, starting with its own first paragraph.
	Children []Block
}

// Layout is how a block was typed.
type Layout struct {
	Indent    int    // the columns before it
	Tight     bool   // no blank line precedes it
	Marker    string // an item's bullet or number, or the signs that open a heading
	Underline byte   // the sign with which a heading is underlined, or 0
	Bold      bool   // all of it is in bold
}

// Declaration is what a syntax knows of a heading from its markup, and no reader has to work out.
type Declaration int

// ARelease starts a release. So does ADebianRelease, whose version is read and ordered as dpkg does.
const (
	ARelease Declaration = iota + 1
	ADebianRelease
)

// MaxDepth is how deeply blocks nest. What lies deeper is kept as text, so that time stays linear.
const MaxDepth = 16

// Problem is damage that a syntax worked around.
type Problem struct {
	Line    int
	Message string
	// Include is set if it is no damage, but a call for a file that is not read.
	Include bool
}
