package formats

import (
	"hivelite/internal/diag"
	"hivelite/internal/serde"
	"hivelite/internal/serde/csv"
	"hivelite/internal/serde/delimited"
	"hivelite/internal/serde/json"
	"hivelite/internal/serde/lines"
	"hivelite/internal/serde/regex"
)

// openText opens a format that keeps one row on each line.
func openText(serDe string, schema serde.Schema) (serde.Format, error) {
	rows, err := rowFormat(serDe, schema)
	if err != nil {
		return nil, err
	}
	return lines.New(rows, schema)
}

// rowFormat returns the format of one record for a SerDe that keeps rows as text.
func rowFormat(serDe string, schema serde.Schema) (lines.RowFormat, error) {
	switch serDe {
	case LazySimpleSerDe:
		return delimited.New(schema)
	case MultiDelimitSerDe:
		return delimited.NewMulti(schema)
	case OpenCSVSerDe:
		return csv.New(schema)
	case JSONSerDe:
		return json.New(schema)
	case OpenXJSONSerDe:
		return json.NewOpenX(schema)
	case RegexSerDe:
		return regex.New(schema)
	case ContribRegexSerDe:
		return regex.NewContrib(schema)
	case ParquetSerDe, ORCSerDe, AvroSerDe, ColumnarSerDe, LazyBinaryColumnarSerDe:
		return nil, diag.Errorf(diag.Semantic, "the SerDe %s does not go with the table's file format", serDe).
			WithHint("name both with STORED AS alone")
	default:
		return nil, unknownSerDe(serDe)
	}
}
