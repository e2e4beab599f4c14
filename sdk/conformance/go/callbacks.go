package main

import (
	"errors"
	"fmt"
	"strings"

	"drover"
	"drover/display"
)

type narrator struct {
	prefix  string
	results int
}

func narrate(options struct{ Prefix string }, _ drover.Modes) (drover.Handlers, error) {
	n := &narrator{prefix: options.Prefix}
	return drover.Handlers{
		PlayStart: func(play drover.Play) error {
			return n.say("play %s on %s", play.Name, strings.Join(play.Hosts, ","))
		},
		TaskStart: func(start drover.TaskStart) error {
			return n.say("task %s with %d arguments", start.Task.Name, start.Arguments.Len())
		},
		Output: func(output drover.Output) error {
			return n.say("output %s", strings.TrimSuffix(output.Text, "\n"))
		},
		ItemResult: func(outcome drover.Outcome) error { return n.say("item %v", outcome.Label) },
		HostResult: n.hostResult,
		Denial:     func(denial drover.Denial) error { return n.say("denied %s %s", denial.Plugin, denial.Action) },
		Stats:      n.stats,
		RunEnd:     func(end drover.RunEnd) error { return n.say("exit %d", end.ExitCode) },
	}, nil
}

func (n *narrator) say(format string, arguments ...any) error {
	display.Printf("%s %s\n", n.prefix, fmt.Sprintf(format, arguments...))
	return nil
}

func (n *narrator) hostResult(outcome drover.Outcome) error {
	n.results++
	message, found := outcome.Result.Get("msg")
	if !found {
		message = "-"
	}
	err := n.say("%s %s %s %v", outcome.Status, outcome.Host, outcome.Task.Action, message)
	if message == "trip" {
		return errors.New("it tripped")
	}
	return err
}

func (n *narrator) stats(stats drover.Stats) error {
	if err := n.say("saw %d results, ok=%d", n.results, stats.Hosts[0].OK); err != nil || stats.Time.Year() <= 2020 {
		return err
	}
	return n.say("time is sane")
}
