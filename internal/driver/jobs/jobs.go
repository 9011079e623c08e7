// Package jobs records statements in the home's history, and runs SHOW JOBS and SHOW JOB.
package jobs

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"hivelite/internal/conf"
	"hivelite/internal/driver/result"
	"hivelite/internal/driver/session"
	"hivelite/internal/hiveql"
	"hivelite/internal/joblog"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Status is how a statement ended.
type Status string

// The ways to end.
const (
	Succeeded Status = "SUCCEEDED"
	Failed    Status = "FAILED"
	Cancelled Status = "CANCELLED"
)

// Counters say how much a statement did.
type Counters struct {
	RowsFetched                                  int64
	RowsWritten, FilesWritten, PartitionsWritten int64
	RowsRead, BytesRead                          int64
	FilesRead, PartitionsRead                    int64
}

// Job is the record of one statement.
type Job struct {
	Statement string
	Database  string
	Status    Status
	Error     string
	Started   time.Time
	Elapsed   time.Duration
	Counters
}

// listed is how many jobs SHOW JOBS lists without a LIMIT: about a screen.
const listed = 20

// Record adds a job to a home's history, cut to fit. If its text mentions a secret, the strings in it and
// its error are left out. A home that cannot be written keeps no history, which is no reason to fail.
func Record(home string, job Job) {
	job.Statement = job.Statement[:min(len(job.Statement), joblog.MaxData)]
	if conf.IsSecret(job.Statement) {
		job.Statement, job.Error = withoutStrings(job.Statement), ""
	}
	for limit := joblog.MaxData / 2; limit > 0; limit /= 2 {
		job.Statement, job.Error = shortened(job.Statement, limit), shortened(job.Error, limit/2)
		if data, err := json.Marshal(job); err == nil && len(data) <= joblog.MaxData {
			_, _ = joblog.New(home).Append(data)
			return
		}
	}
}

func shortened(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "..."
}

func withoutStrings(statement string) string {
	var words []string
	for token := range hiveql.Tokens(statement) {
		switch token.Kind {
		case hiveql.StringToken:
			words = append(words, "'***'")
		case hiveql.CommentToken:
		default:
			words = append(words, token.Text)
		}
	}
	return strings.Join(words, " ")
}

func decode(entry joblog.Entry) (job Job, err error) {
	if err := json.Unmarshal(entry.Data, &job); err != nil {
		return job, fmt.Errorf("the record of job %d is damaged: %w", entry.ID, err)
	}
	return job, nil
}

// List runs SHOW JOBS. The newest comes last.
func List(s *session.Statement, show *hiveql.ShowJobs) error {
	count := listed
	if show.Limit != nil {
		count = int(min(show.Limit.Count, joblog.Capacity))
	}
	entries, err := joblog.New(s.Warehouse.Home()).Recent(count)
	if err != nil {
		return err
	}
	headings := []string{"job", "started", "status", "seconds", "rows", "bytes_read", "partitions_read", "statement"}
	rows := vector.NewBatch([]types.Type{
		types.BigInt, types.String, types.String, types.Decimal(12, 3), types.BigInt, types.BigInt, types.BigInt, types.String,
	})
	rows.Reset(len(entries))
	for i, entry := range entries {
		job, err := decode(entry)
		if err != nil {
			return err
		}
		c := rows.Columns
		c[0].Ints[i] = entry.ID
		c[1].SetText(i, job.Started.Local().Format(time.DateTime))
		c[2].SetText(i, string(job.Status))
		c[3].Ints[i], c[4].Ints[i] = job.Elapsed.Milliseconds(), job.RowsFetched+job.RowsWritten
		c[5].Ints[i], c[6].Ints[i] = job.BytesRead, job.PartitionsRead
		c[7].SetText(i, shortened(oneLine(job.Statement), listedStatementBytes))
	}
	return result.Send(s.Ctx, s.Out, headings, rows.Columns...)
}

// listedStatementBytes is as much of a statement as leaves room for the other columns on a wide terminal.
const listedStatementBytes = 80

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// Show runs SHOW JOB.
func Show(s *session.Statement, show *hiveql.ShowJob) error {
	entry, err := joblog.New(s.Warehouse.Home()).Get(show.ID)
	if err != nil {
		return err
	}
	if entry == nil {
		return session.Refuse(0, "there is no job %d", show.ID).WithHint("SHOW JOBS lists them; the last %d are kept", joblog.Capacity)
	}
	job, err := decode(*entry)
	if err != nil {
		return err
	}
	rows := [][]string{{"statement", oneLine(job.Statement)}, {"database", job.Database}, {"status", string(job.Status)}}
	if job.Error != "" {
		rows = append(rows, []string{"error", oneLine(job.Error)})
	}
	rows = append(rows, []string{"started", job.Started.Local().Format(time.DateTime)}, []string{"seconds", fmt.Sprintf("%.3f", job.Elapsed.Seconds())})
	for _, counter := range []struct {
		name  string
		value int64
	}{
		{"rows read", job.RowsRead}, {"bytes read", job.BytesRead}, {"files read", job.FilesRead}, {"partitions read", job.PartitionsRead},
		{"rows fetched", job.RowsFetched},
		{"rows written", job.RowsWritten}, {"files written", job.FilesWritten}, {"partitions written", job.PartitionsWritten},
	} {
		rows = append(rows, []string{counter.name, fmt.Sprint(counter.value)})
	}
	return result.Texts(s.Ctx, s.Out, []string{"name", "value"}, rows)
}
