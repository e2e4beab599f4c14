// Package project has the playbook's files, templates and inventory, for lookups and controller halves.
package project

import (
	"fmt"
	"io/fs"
	"strings"

	"drover/internal/wire"
	host "drover/internal/wit/imports/drover_plugin_project"
)

// BaseDirectory returns the folder of the task's playbook, even in a role.
func BaseDirectory() string { return host.BaseDirectory() }

// TaskAction returns the task's action as it is written. Outside a task it is empty.
func TaskAction() string { return host.TaskAction().SomeOr("") }

// NotFoundError is the error of [FindFile]. It matches fs.ErrNotExist.
type NotFoundError struct {
	Name  string
	Tried []string
}

func (e *NotFoundError) Error() string {
	return fmt.Sprintf("can't find %s: tried %s", e.Name, strings.Join(e.Tried, ", "))
}

// Unwrap returns fs.ErrNotExist.
func (e *NotFoundError) Unwrap() error { return fs.ErrNotExist }

// FindFile finds a file or directory as Ansible does: in the task's roles, beside its file and beside the playbook,
// each time first under the folder, such as files or templates.
func FindFile(folder, name string) (string, error) {
	found := host.FindFile(wire.OSString(folder), wire.OSString(name))
	if found.IsErr() {
		return "", &NotFoundError{name, found.Err()}
	}
	return found.Ok(), nil
}

// ReadFile returns the contents of one of the project's files.
func ReadFile(path string) ([]byte, error) { return wire.Unwrap(host.ReadFile(wire.OSString(path))) }

// MatchHosts returns the names of the inventory's hosts that match a pattern. It needs the variable groups.
func MatchHosts(pattern string) ([]string, error) {
	return wire.Unwrap(host.MatchHosts(wire.OSString(pattern)))
}

// Setting returns a map of a setting's value and origin, or nil if there is no such setting. It needs ini for that name.
func Setting(name string) (any, error) {
	encoded, err := wire.Unwrap(host.Setting(wire.OSString(name)))
	if err != nil {
		return nil, err
	}
	return wire.Decode(encoded), nil
}
