package conf

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// LoadSite takes the initial settings from hive-site.xml in dir, if there is one.
func (c *Conf) LoadSite(dir string) error {
	path := filepath.Join(dir, "hive-site.xml")
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	defer file.Close()
	var site struct {
		Properties []struct {
			Name  string `xml:"name"`
			Value string `xml:"value"`
		} `xml:"property"`
	}
	if err := xml.NewDecoder(file).Decode(&site); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	for _, property := range site.Properties {
		if property.Value == "" { // Hadoop takes an empty value for none
			continue
		}
		name := strings.TrimSpace(property.Name)
		for _, reference := range References(property.Value) {
			c.built = append(c.built, builtValue{currentName(name), reference})
		}
		value, err := c.Substitute(strings.TrimSpace(property.Value))
		if err == nil {
			err = c.Init(name, value)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}
