package main

import (
	"errors"
	"strings"

	"drover"
)

type arguments struct {
	Mark string `default:"!"`
}

func shout(text string, args arguments) (string, error) {
	if text == "" {
		return "", errors.New("there is nothing to shout")
	}
	return strings.ToUpper(text) + args.Mark, nil
}

func init() { drover.Filter("my_plugin", shout) }

func main() {} // Go needs it, but it never runs.
