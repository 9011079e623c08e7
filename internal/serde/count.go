package serde

// Counter is a Format that can tell how many rows a file has without reading much of it.
type Counter interface {
	// EstimateRows returns the number of rows, which may be off. It is only for choosing among plans.
	EstimateRows(file File) (int64, error)
}
