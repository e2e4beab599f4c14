package drover

// TaskKind says what a task does.
type TaskKind string

// The kinds of task.
const (
	// ActionTask runs a module, or an action of the engine's such as debug.
	ActionTask TaskKind = "action"
	// InclusionTask is include_tasks or include_role.
	InclusionTask TaskKind = "inclusion"
	// MetaTask is a meta task that the playbook states.
	MetaTask TaskKind = "meta"
)

// Task is a task, handler, include or meta task.
type Task struct {
	// ID is unique in the run, and the same for every host.
	ID uint64
	// Name is as a banner shows it.
	Name string
	// Action is the full name, such as ansible.builtin.copy, and WrittenAction is as the task spells it.
	Action, WrittenAction string
	Kind                  TaskKind
	Handler               bool
	// Role is empty outside one.
	Role string
	// LoopLookup is the X of with_X, or empty.
	LoopLookup string
	CheckMode  bool
	Location   Location
}

// TaskStart is the start of a task.
type TaskStart struct {
	Event
	Task Task
	// Arguments are as the task has them, with templates not evaluated. Under no_log there are none.
	Arguments *Map
	Tags      []string
}

// HostTask is a task on one host.
type HostTask struct {
	Event
	Host string
	Task Task
}

// Status says how a task went.
type Status string

// The ways that a task can go.
const (
	StatusOK          Status = "ok"
	StatusChanged     Status = "changed"
	StatusSkipped     Status = "skipped"
	StatusFailed      Status = "failed"
	StatusUnreachable Status = "unreachable"
)

// Delegate is where a task ran on a host's behalf.
type Delegate struct {
	Name string
	// Address is ansible_host, where the connection uses it and it differs from the name.
	Address string
}

// Outcome says how a task, or one item of its loop, went on one host.
type Outcome struct {
	HostTask
	Status   Status
	Delegate *Delegate
	// Label is an item's loop_control.label, or else the item.
	Label any
	// Result is without failed, skipped and exception. Under no_log it is censored.
	Result *Map
	// Looped says that it sums up a loop whose items were each reported.
	Looped bool
	// Verbose says that the action wants its result shown at any verbosity, as debug does.
	Verbose bool
	// Ignored says that ignore_errors or ignore_unreachable applies.
	Ignored bool
	Error   *Diagnostic
}

// Retry is an attempt that didn't satisfy until.
type Retry struct {
	Outcome
	RetriesLeft int
}

// JobPoll is one look at the job of a task with async.
type JobPoll struct {
	Outcome
	Job      string
	Finished bool
}

// Difference is a module's diff: a *Map with before and after, or a []any of those.
type Difference struct {
	HostTask
	Diff any
}

// Inclusion says that some hosts included a file or a role.
type Inclusion struct {
	Event
	Task Task
	// Source is the file's path, or the role's name.
	Source string
	Hosts  []string
	Label  any
}
