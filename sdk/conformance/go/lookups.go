package main

import (
	"errors"
	"fmt"
	"os"

	"drover"
	"drover/env"
	"drover/fs"
	"drover/http"
	"drover/process"
	"drover/project"
	"drover/vars"
)

func mirror(terms []any, options *drover.Map) ([]any, error) { return append(terms, options), nil }

func reach(terms []string, _ struct{}) ([]any, error) {
	if len(terms) != 2 {
		return nil, errors.New("it takes an action and its subject")
	}
	item, err := act(terms[0], terms[1])
	return []any{item}, err
}

func act(action, subject string) (any, error) {
	switch action {
	case "read":
		return text(fs.ReadFile(subject))
	case "try_read":
		return tryRead(subject), nil
	case "list":
		return list(subject)
	case "env":
		if value, isSet := env.Lookup(subject); isSet {
			return value, nil
		}
		return nil, nil
	case "variable":
		return vars.Get[any](subject)
	case "render":
		return render(subject)
	case "run":
		output, err := process.Run(subject, "a b", "c")
		return []any{output.Status, string(output.Stdout)}, err
	case "post":
		header := http.Header{"x-probe": {"yes"}}
		response, err := http.Send(http.Request{Method: "POST", URL: subject, Header: header, Body: []byte("ping")})
		return []any{response.Status, string(response.Body), response.Header.Get("X-Reply")}, err
	case "native_read":
		return text(os.ReadFile(subject))
	case "native_write":
		return nil, os.WriteFile(subject, []byte("x"), 0o600)
	}
	return nil, fmt.Errorf("there is no action %q", action)
}

func text(contents []byte, err error) (string, error) { return string(contents), err }

func tryRead(path string) string {
	switch contents, err := fs.ReadFile(path); {
	case errors.Is(err, fs.ErrNotExist):
		return "missing"
	case err != nil:
		return "other"
	default:
		return string(contents)
	}
}

func list(folder string) (names []string, err error) {
	entries, err := fs.ReadDir(folder)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names, err
}

func render(name string) (any, error) {
	path, err := project.FindFile("templates", name)
	if err != nil {
		return nil, err
	}
	return project.RenderFile(path, project.RenderOptions{})
}
