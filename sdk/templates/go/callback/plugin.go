package main

import (
	"drover"
	"drover/display"
)

type options struct {
	Label string
}

func count(opts options, _ drover.Modes) (drover.Handlers, error) {
	changes := 0
	return drover.Handlers{
		HostResult: func(outcome drover.Outcome) error {
			if outcome.Status == drover.StatusChanged {
				changes++
			}
			return nil
		},
		Stats: func(drover.Stats) error {
			display.Printf("%s: %d\n", opts.Label, changes)
			return nil
		},
	}, nil
}

func init() { drover.Callback("my_plugin", count) }

func main() {} // Go needs it, but it never runs.
