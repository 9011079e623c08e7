package hms

import (
	"context"
	"errors"

	"github.com/apache/thrift/lib/go/thrift"
)

// forJava writes structs as Hive's Java clients expect them, where the Go bindings cannot. It leaves out a
// field that is an empty string, which Java then has as null, and adds to SkewedInfo the map that the
// bindings lack because its keys are lists.
type forJava struct {
	thrift.TProtocol
	// pending is the number of a string field whose header waits for its value, or 0. Field 0, which is
	// a method's result, is never left out.
	pending int16
}

func (p *forJava) WriteStructBegin(ctx context.Context, name string) error {
	if err := p.TProtocol.WriteStructBegin(ctx, name); err != nil || name != "SkewedInfo" {
		return err
	}
	return errors.Join(p.WriteFieldBegin(ctx, "skewedColValueLocationMaps", thrift.MAP, 3),
		p.WriteMapBegin(ctx, thrift.LIST, thrift.STRING, 0), p.WriteMapEnd(ctx), p.WriteFieldEnd(ctx))
}

func (p *forJava) WriteFieldBegin(ctx context.Context, name string, kind thrift.TType, id int16) error {
	if kind == thrift.STRING && id != 0 {
		p.pending = id
		return nil
	}
	return p.TProtocol.WriteFieldBegin(ctx, name, kind, id)
}

// WriteString relies on the binary protocol, which writes neither a field's name nor its end.
func (p *forJava) WriteString(ctx context.Context, value string) error {
	if id := p.pending; id != 0 {
		if p.pending = 0; value == "" {
			return nil
		}
		if err := p.TProtocol.WriteFieldBegin(ctx, "", thrift.STRING, id); err != nil {
			return err
		}
	}
	return p.TProtocol.WriteString(ctx, value)
}
