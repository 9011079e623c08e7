package ddl

// Hive's error numbers for the statements of this package.
const (
	codeNoFunction        = 10011
	codeNoColumns         = 10043
	codeViewColumnCount   = 10089
	codeViewAllKeys       = 10092
	codeViewKeys          = 10093
	codeUseAlterView      = 10131
	codeUseAlterTable     = 10132
	codeNotForViews       = 10133
	codeTruncateExternal  = 10146
	codeTruncateWhole     = 10148
	codeNotSkewed         = 10196
	codeNoViewToAlter     = 10216
	codeViewHasPartitions = 10217
	codeNotAView          = 10218
	codeGapInSpec         = 10234
	codeUnlikeTables      = 10235
	codeNativeFunction    = 10301
	codeFolderNotEmpty    = 10304
)
