package lines

import (
	"io"

	"hivelite/internal/diag"
	"hivelite/internal/serde"
	"hivelite/internal/serde/codec"
)

// Check implements serde.Format.
func (*Format) Check(file serde.File) error {
	c := codec.ByExtension(file.Name)
	if err := checkStored(file); err != nil || c == codec.None {
		return err
	}
	head, err := io.ReadAll(io.LimitReader(c.NewReader(section(file, 0)), serde.SniffBytes))
	if err != nil && len(head) == 0 { // a later fault is the reader's to find
		return err
	}
	return checkText(file, head)
}

// checkStored refuses a file that is plainly neither text nor compressed as its name says.
func checkStored(file serde.File) error {
	head, err := io.ReadAll(io.LimitReader(section(file, 0), serde.SniffBytes))
	if err != nil {
		return err
	}
	if kind := serde.Sniff(file, codec.None, head); kind.Codec != codec.ByExtension(file.Name) || kind.Codec == codec.None {
		return refuse(kind, codec.None)
	}
	return nil
}

// checkText refuses a file that is plainly not text, given its start after any decompression.
func checkText(file serde.File, head []byte) error {
	c := codec.ByExtension(file.Name)
	return refuse(serde.Sniff(file, c, head), c)
}

// refuse returns the error for a kind of file that was found within a codec.
func refuse(kind serde.Foreign, within codec.Codec) error {
	if kind.Name == "" {
		return nil
	}
	packing := ""
	if within != codec.None {
		packing = ", compressed with " + within.String()
	}
	err := diag.Errorf(diag.Execution, "the table is stored as text, but this is a file in %s format%s", kind.Name, packing)
	switch {
	case kind.Table && within != codec.None:
		return err.WithHint("decompress it, and use a table that is STORED AS %s", kind.Name)
	case kind.Table:
		return err.WithHint("use a table that is STORED AS %s", kind.Name)
	case kind.Codec != codec.None && within == codec.None:
		return err.WithHint("compressed text is known by its name: end it in %s", kind.Codec.Extension())
	case kind.Name == "zip" || kind.Name == "Microsoft Office":
		return err.WithHint("unpack it; or, if it is a spreadsheet, save it as CSV")
	default:
		return err.WithHint("unpack it first; a text file may be compressed once, as .gz, .bz2 or .zst")
	}
}
