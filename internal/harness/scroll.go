package harness

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/tracing"
	"github.com/chromedp/chromedp"
)

// WheelRate scrolls down with the mouse wheel, and returns how many frames a second the browser drew meanwhile.
func (t *Tab) WheelRate(pixels float64, pixelsPerSecond int64) float64 {
	ctx, cancel := context.WithTimeout(t.ctx, patience)
	defer cancel()
	var drawn []float64 // microseconds
	complete := make(chan struct{})
	if err := chromedp.Listen(ctx, func(event any) {
		switch event := event.(type) {
		case *tracing.EventDataCollected:
			for _, raw := range event.Value {
				var traced struct {
					Name string
					TS   float64
				}
				if json.Unmarshal(raw, &traced) == nil && traced.Name == "DrawFrame" {
					drawn = append(drawn, traced.TS)
				}
			}
		case *tracing.EventTracingComplete:
			close(complete)
		}
	}); err != nil {
		t.fail(err)
	}
	Call(t, tracing.Start, tracing.StartParams{TraceConfig: &tracing.TraceConfig{
		IncludedCategories: []string{"disabled-by-default-devtools.timeline.frame"}, ExcludedCategories: []string{"*"},
	}})
	Call(t, input.SynthesizeScrollGesture, input.SynthesizeScrollGestureParams{
		X: 400, Y: 400, YDistance: -pixels, Speed: pixelsPerSecond, GestureSourceType: input.GestureSourceTypeMouse,
	})
	Call(t, tracing.End, cdp.Empty{})
	select {
	case <-complete:
	case <-ctx.Done():
		t.fail("the trace never ended")
	}
	if len(drawn) < 2 {
		t.fail("the page did not scroll")
	}
	return float64(len(drawn)-1) / (slices.Max(drawn) - slices.Min(drawn)) * 1e6
}
