// Package formats picks the file format of a table by the names of Hive's Java classes.
package formats

import (
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
)

// The SerDe classes that are built in.
const (
	LazySimpleSerDe         = "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe"
	RegexSerDe              = "org.apache.hadoop.hive.serde2.RegexSerDe"
	ContribRegexSerDe       = "org.apache.hadoop.hive.contrib.serde2.RegexSerDe"
	OpenCSVSerDe            = "org.apache.hadoop.hive.serde2.OpenCSVSerde"
	MultiDelimitSerDe       = "org.apache.hadoop.hive.serde2.MultiDelimitSerDe"
	ContribMultiDelimit     = "org.apache.hadoop.hive.contrib.serde2.MultiDelimitSerDe"
	JSONSerDe               = "org.apache.hadoop.hive.serde2.JsonSerDe"
	HCatalogJSONSerDe       = "org.apache.hive.hcatalog.data.JsonSerDe"
	OpenXJSONSerDe          = "org.openx.data.jsonserde.JsonSerDe"
	ParquetSerDe            = "org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe"
	ORCSerDe                = "org.apache.hadoop.hive.ql.io.orc.OrcSerde"
	AvroSerDe               = "org.apache.hadoop.hive.serde2.avro.AvroSerDe"
	ColumnarSerDe           = "org.apache.hadoop.hive.serde2.columnar.ColumnarSerDe"
	LazyBinaryColumnarSerDe = "org.apache.hadoop.hive.serde2.columnar.LazyBinaryColumnarSerDe"
)

// The input and output format classes that STORED AS stands for.
const (
	TextInput      = "org.apache.hadoop.mapred.TextInputFormat"
	TextOutput     = "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat"
	SequenceInput  = "org.apache.hadoop.mapred.SequenceFileInputFormat"
	SequenceOutput = "org.apache.hadoop.hive.ql.io.HiveSequenceFileOutputFormat"
	RCFileInput    = "org.apache.hadoop.hive.ql.io.RCFileInputFormat"
	RCFileOutput   = "org.apache.hadoop.hive.ql.io.RCFileOutputFormat"
	ORCInput       = "org.apache.hadoop.hive.ql.io.orc.OrcInputFormat"
	ORCOutput      = "org.apache.hadoop.hive.ql.io.orc.OrcOutputFormat"
	ParquetInput   = "org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat"
	ParquetOutput  = "org.apache.hadoop.hive.ql.io.parquet.MapredParquetOutputFormat"
	AvroInput      = "org.apache.hadoop.hive.ql.io.avro.AvroContainerInputFormat"
	AvroOutput     = "org.apache.hadoop.hive.ql.io.avro.AvroContainerOutputFormat"
)

// Names returns the words that may follow STORED AS.
func Names() []string {
	return []string{"TEXTFILE", "JSONFILE", "SEQUENCEFILE", "RCFILE", "ORC", "PARQUET", "AVRO"}
}

// StoredAs returns the classes that STORED AS name stands for, with no properties. A ROW FORMAT clause
// replaces the SerDe.
func StoredAs(name string) (catalog.Format, error) {
	of := func(input, output, serDe string) (catalog.Format, error) {
		return catalog.Format{InputFormat: input, OutputFormat: output, SerDe: serDe, Properties: map[string]string{}}, nil
	}
	switch name = strings.ToUpper(name); name {
	case "TEXTFILE":
		return of(TextInput, TextOutput, LazySimpleSerDe)
	case "JSONFILE":
		return of(TextInput, TextOutput, JSONSerDe)
	case "SEQUENCEFILE":
		return of(SequenceInput, SequenceOutput, LazySimpleSerDe)
	case "RCFILE":
		return of(RCFileInput, RCFileOutput, LazyBinaryColumnarSerDe)
	case "ORC", "ORCFILE":
		return of(ORCInput, ORCOutput, ORCSerDe)
	case "PARQUET", "PARQUETFILE":
		return of(ParquetInput, ParquetOutput, ParquetSerDe)
	case "AVRO", "AVROFILE":
		return of(AvroInput, AvroOutput, AvroSerDe)
	default:
		return catalog.Format{}, diag.Errorf(diag.Semantic, "Unrecognized file format in STORED AS clause: '%s'", name).
			WithHint("the formats are %s", strings.Join(Names(), ", ")).Suggest(name, Names())
	}
}

// Container returns the word of STORED AS for the kind of file that an input or output format class
// reads or writes, such as "TEXTFILE", or "" if the class is not built in.
func Container(class string) string {
	switch class {
	case TextInput, TextOutput, "org.apache.hadoop.mapred.TextOutputFormat",
		"org.apache.hadoop.hive.ql.io.IgnoreKeyTextOutputFormat":
		return "TEXTFILE"
	case SequenceInput, SequenceOutput, "org.apache.hadoop.mapred.SequenceFileOutputFormat":
		return "SEQUENCEFILE"
	case RCFileInput, RCFileOutput:
		return "RCFILE"
	case ORCInput, ORCOutput:
		return "ORC"
	case ParquetInput, ParquetOutput, "parquet.hive.DeprecatedParquetInputFormat", "parquet.hive.DeprecatedParquetOutputFormat":
		return "PARQUET"
	case AvroInput, AvroOutput:
		return "AVRO"
	default:
		return ""
	}
}

// canonicalSerDe returns the class that a SerDe's other name stands for.
func canonicalSerDe(class string) string {
	switch class {
	case "", "org.apache.hadoop.hive.serde2.MetadataTypedColumnsetSerDe":
		return LazySimpleSerDe
	case "parquet.hive.serde.ParquetHiveSerDe":
		return ParquetSerDe
	case "com.bizo.hive.serde.csv.CSVSerde":
		return OpenCSVSerDe
	case ContribMultiDelimit:
		return MultiDelimitSerDe
	case HCatalogJSONSerDe, "org.apache.hcatalog.data.JsonSerDe":
		return JSONSerDe
	default:
		return class
	}
}

func unknownSerDe(class string) error {
	known := []string{
		LazySimpleSerDe, RegexSerDe, ContribRegexSerDe, OpenCSVSerDe, MultiDelimitSerDe, ContribMultiDelimit,
		JSONSerDe, HCatalogJSONSerDe, OpenXJSONSerDe, ParquetSerDe, ORCSerDe,
	}
	return diag.Errorf(diag.Unsupported, "Cannot validate serde: %s is not built in, and Java classes cannot be loaded", class).
		WithHint("delimited text, regular expressions, CSV, JSON and the formats of STORED AS are built in").
		Suggest(class, known)
}

func unknownFileFormat(class string) error {
	return diag.Errorf(diag.Unsupported, "the file format %s is not built in, and Java classes cannot be loaded", class).
		WithHint("use STORED AS with one of %s", strings.Join(Names(), ", "))
}
