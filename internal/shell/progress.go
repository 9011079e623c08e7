package shell

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"hivelite/internal/diag"
	"hivelite/internal/driver"
	"hivelite/internal/shell/render"
)

const (
	// progressDelay keeps the line from flashing up for statements that are as good as instant.
	progressDelay = 500 * time.Millisecond
	progressEvery = 100 * time.Millisecond
)

// watchProgress shows how the running statement is doing until stop is first called. Where there is
// no progress line, it still says when the statement waits for a lock.
func (s *Shell) watchProgress(ctx context.Context) (stop func()) {
	animated := s.console.err.animated && !s.options.Silent
	s.console.allowProgress(animated)
	ctx, cancel := context.WithCancel(ctx)
	group, _ := diag.NewGroup(ctx)
	started := time.Now()
	group.Go(func() error {
		announced := ""
		for pause := progressDelay; ; pause = progressEvery {
			select {
			case <-ctx.Done():
				return nil
			case <-time.After(pause):
			}
			switch progress := s.conn.Progress(); {
			case animated:
				s.console.showProgress(progressLine(progress, time.Since(started), s.console.err.width()-1))
			case progress.Waiting != "" && progress.Waiting != announced:
				announced = progress.Waiting
				s.console.say(waitingLine(progress))
			}
		}
	})
	return sync.OnceFunc(func() {
		cancel()
		if err := group.Wait(); err != nil {
			s.console.say(err.Error())
		}
		s.console.allowProgress(false)
	})
}

func waitingLine(p driver.Progress) string { return "Waiting for " + render.Visible(p.Waiting) }

// progressLine returns a line such as "━━━━━━────  61%  312 MB of 504 MB  6,200,000 rows  2s left".
func progressLine(p driver.Progress, elapsed time.Duration, width int) string {
	const narrowestBar, widestBar = 8, 30
	sofar := elapsed.Truncate(time.Second).String()
	rows := diag.Count(p.RowsRead, "row")
	switch {
	case p.Waiting != "":
		return render.Clip(waitingLine(p)+"  "+sofar, width)
	case p.BytesRead == 0:
		return render.Clip("Running  "+sofar, width)
	case p.BytesRead >= p.BytesTotal:
		return render.Clip(fmt.Sprintf("Running  %s  %s read  %s", byteSize(p.BytesRead), rows, sofar), width)
	}
	done := float64(p.BytesRead) / float64(p.BytesTotal)
	left := (time.Duration(float64(elapsed)*(1-done)/done) + time.Second).Truncate(time.Second)
	text := fmt.Sprintf("%3d%%  %s of %s  %s  %s left", int(100*done), byteSize(p.BytesRead), byteSize(p.BytesTotal), rows, left)
	// The bar's width does not follow the text's, or it would jitter.
	bar := min(width-58, widestBar)
	if bar >= narrowestBar {
		filled := int(done * float64(bar))
		text = strings.Repeat("█", filled) + strings.Repeat("░", bar-filled) + " " + text
	}
	return render.Clip(text, width)
}

func byteSize(bytes int64) string {
	size, unit := float64(bytes)/1000, 0
	for ; size >= 999.95 && unit < 4; unit++ {
		size /= 1000
	}
	return fmt.Sprintf("%.1f %cB", size, "kMGTP"[unit])
}
