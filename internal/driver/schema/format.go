package schema

import (
	"maps"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/conf"
	"hivelite/internal/hiveql"
	"hivelite/internal/serde/formats"
)

// DefaultFormat returns the format of a table that has no STORED AS.
func DefaultFormat(settings *conf.Conf, external bool) (catalog.Format, error) {
	name := settings.Text(conf.DefaultManagedFormat)
	if external || strings.EqualFold(name, "none") {
		name = settings.Text(conf.DefaultFormat)
	}
	return storedAs(settings, name)
}

func storedAs(settings *conf.Conf, name string) (catalog.Format, error) {
	format, err := formats.StoredAs(name)
	switch format.SerDe {
	case formats.LazySimpleSerDe:
		format.SerDe = settings.Text(conf.DefaultSerDe)
	case formats.LazyBinaryColumnarSerDe:
		format.SerDe = settings.Text(conf.DefaultRCFileSerDe)
	}
	return format, err
}

// SetFileFormat applies STORED AS or SET FILEFORMAT. The SerDe's properties stay.
func SetFileFormat(settings *conf.Conf, format *catalog.Format, clause *hiveql.FileFormat) error {
	named := catalog.Format{InputFormat: clause.InputFormat, OutputFormat: clause.OutputFormat, SerDe: clause.SerDe}
	if clause.Name != "" {
		var err error
		if named, err = storedAs(settings, clause.Name); err != nil {
			return at(err, clause)
		}
	}
	format.InputFormat, format.OutputFormat = named.InputFormat, named.OutputFormat
	if named.SerDe != "" {
		format.SerDe = named.SerDe
	}
	return nil
}

// Format returns base as changed by a table's or a directory's STORED AS and ROW FORMAT, which may be nil.
func Format(settings *conf.Conf, base catalog.Format, file *hiveql.FileFormat, row *hiveql.RowFormat) (catalog.Format, error) {
	format := base
	format.Properties = Merged(map[string]string{"serialization.format": "1"}, base.Properties)
	if file != nil {
		format.SerDe = settings.Text(conf.DefaultSerDe)
		if err := SetFileFormat(settings, &format, file); err != nil {
			return format, err
		}
	}
	if row == nil {
		return format, nil
	}
	if row.SerDe != "" {
		format.SerDe = row.SerDe
	}
	maps.Copy(format.Properties, row.Properties)
	return format, nil
}
