package warehouse

import (
	"slices"

	"hivelite/internal/catalog"
)

// CreateSuccessor stages the file that takes the place of one that the change clears. It has the first claim to
// its name, so that the rows keep their place among the table's. bucketing is as in DataFile.
func (c *Change) CreateSuccessor(location catalog.Location, bucket int, bucketing Bucketing) (*StagedFile, error) {
	f, err := c.CreateAt(location, KeepBoth)
	if err != nil {
		return nil, err
	}
	f.bucket, f.bucketing = bucket, bucketing
	c.mu.Lock()
	defer c.mu.Unlock()
	at := slices.Index(c.files, f)
	c.files = slices.Insert(slices.Delete(c.files, at, at+1), 0, f)
	return f, nil
}
