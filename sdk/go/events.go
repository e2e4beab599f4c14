package drover

import "time"

// Event is part of every event.
type Event struct {
	// Time is when it happened, in UTC. Events wait in a queue, so that may be long before a handler has it.
	Time time.Time
}

// Location is a place in a file. Its numbers start from 1, and are 0 where they are not known.
type Location struct {
	Path         string
	Line, Column int
}

// Diagnostic is a warning or an error.
type Diagnostic struct {
	Message  string
	Location *Location
	// Report is the message with its origin, the quoted line and a hint: ready to print.
	Report string
}

// Playbook is the start of one.
type Playbook struct {
	Event
	Path string
}

// Play is the start of one. With serial, each batch starts the same play again.
type Play struct {
	Event
	ID uint64
	// Name is its name, or else its host pattern.
	Name      string
	Patterns  []string
	Strategy  string
	CheckMode bool
	// Hosts are those of this batch.
	Hosts    []string
	Location Location
}

// Output is what a program has written so far: whole lines, though its last may lack a line end.
type Output struct {
	HostTask
	// Stderr tells that pipe from stdout.
	Stderr bool
	Text   string
}

// Notification says that a handler will run on a host.
type Notification struct {
	Event
	Host, Handler string
}

// Denial says that a plugin tried something that it was not granted.
type Denial struct {
	Event
	// Host is empty, and Task is nil, outside a task.
	Host   string
	Task   *Task
	Plugin string
	// Action is a capability's key, such as read or net, or look for asking what a file is.
	Action string
	// Subject is the path, program, address or name.
	Subject string
}

// LogMessage is what a plugin wrote to its log, at a level that the verbosity asks for.
type LogMessage struct {
	Event
	Text string
}

// Problem is a warning, or an error that belongs to no task's result.
type Problem struct {
	Event
	Diagnostic
}

// HostStats is one host's line of the recap.
type HostStats struct {
	Host                                                        string
	OK, Changed, Unreachable, Failed, Skipped, Rescued, Ignored int
}

// Stats is the end of a playbook.
type Stats struct {
	Event
	// Hosts is sorted by name, and leaves out those that counted nothing.
	Hosts []HostStats
	// Custom is what set_stats gathered for the whole run, and CustomByHost what it gathered with per_host.
	Custom, CustomByHost *Map
}

// RunEnd is the last event.
type RunEnd struct {
	Event
	ExitCode int
}

// Extension is an event that is newer than this SDK. Pass over a name that you don't know.
type Extension struct {
	Event
	Name    string
	Details any
}
