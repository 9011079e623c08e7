package driver

import (
	"cmp"
	"context"
	"errors"

	"hivelite/internal/conf"
	"hivelite/internal/diag"
	"hivelite/internal/driver/result"
	"hivelite/internal/driver/session"
	"hivelite/internal/driver/unset"
	"hivelite/internal/hiveql"
)

// withVariableHint explains a syntax error in a statement that still holds a ${name}.
func withVariableHint(err error, text string) error {
	fault, ok := errors.AsType[*diag.Error](err)
	if names := conf.References(text); ok && len(names) > 0 {
		return fault.WithHint("${%s} has no value: %s", names[0], unset.Remedy(names[0]))
	}
	return err
}

// checkVariables refuses a statement that would write or drop by a variable that has no value.
func (c *Conn) checkVariables(ctx context.Context, statement hiveql.Statement, text string) error {
	var failed error
	refusal := unset.Check(statement, c.session.Settings.Unresolved(text), func(name hiveql.TableName) (keys []string) {
		failed = errors.Join(failed, c.session.Run(ctx, result.Discard{}, c.meter.Load(), func(s *session.Statement) error {
			table, err := s.FindTable(name, session.Read)
			if keys = nil; table != nil {
				for _, key := range table.PartitionKeys {
					keys = append(keys, key.Name)
				}
			}
			return err
		}))
		return keys
	})
	return cmp.Or(refusal, failed)
}
