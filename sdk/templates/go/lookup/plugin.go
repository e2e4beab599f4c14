package main

import (
	"fmt"

	"drover"
)

type options struct {
	Greeting string
}

func greet(names []string, opts options) ([]string, error) {
	var greetings []string
	for _, name := range names {
		greetings = append(greetings, fmt.Sprintf("%s, %s!", opts.Greeting, name))
	}
	return greetings, nil
}

func init() { drover.Lookup("my_plugin", greet) }

func main() {} // Go needs it, but it never runs.
