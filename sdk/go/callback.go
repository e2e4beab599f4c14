package drover

import (
	"drover/internal/wire"
	events "drover/internal/wit/imports/drover_plugin_events"
	types "drover/internal/wit/types"
	"drover/log"
)

// Modes are the flags of a run.
type Modes struct {
	Verbosity           int
	CheckMode, DiffMode bool
	// Live says that the user wants to see programs' output.
	Live bool
}

// Handlers has a callback's function for each event that it wants. An error is shown as a warning, and later events
// still come.
type Handlers struct {
	PlaybookStart    func(Playbook) error
	PlayStart        func(Play) error
	NoHostsMatched   func(Event) error
	NoHostsRemaining func(Event) error
	// TaskStart comes once for each step of the linear strategy, and once for each host under free.
	TaskStart func(TaskStart) error
	HostStart func(HostTask) error
	Output    func(Output) error
	Retry     func(Retry) error
	AsyncPoll func(JobPoll) error
	// Diff comes before the result that it belongs to.
	Diff       func(Difference) error
	ItemResult func(Outcome) error
	HostResult func(Outcome) error
	Included   func(Inclusion) error
	Notified   func(Notification) error
	Denial     func(Denial) error
	Log        func(LogMessage) error
	Warning    func(Problem) error
	// Error is one that belongs to no task's result.
	Error func(Problem) error
	// Stats ends a playbook, unless an error ends the run at once.
	Stats  func(Stats) error
	RunEnd func(RunEnd) error
	Other  func(Extension) error

	// Flush is called when no more events are waiting, for a callback that gathers its output.
	Flush func() error
}

type starter func(options []byte, modes Modes) (Handlers, error)

// listener converts one topic's event, and hands it over.
type listener func(Event, events.Event) error

var (
	callbacks = newRegistry[starter]("Callback")
	listeners map[events.Topic]listener
	flush     func() error
)

// Callback registers a callback. The function is called once, before any event, and the handlers that it returns keep
// whatever state they need. Its options are a map, or a struct with a field for each parameter in the manifest.
func Callback[Options any](name string, start func(Options, Modes) (Handlers, error)) {
	callbacks.add(name, func(encoded []byte, modes Modes) (Handlers, error) {
		options, err := parameters[Options](encoded)
		if err != nil {
			return Handlers{}, err
		}
		return start(options, modes)
	})
}

func startCallback(name string, options []byte, modes events.RunModes) wire.Reply[[]events.Topic] {
	return reply(dispatch(callbacks, name, func(start starter) (topics []events.Topic, err error) {
		handlers, err := start(options, Modes{int(modes.Verbosity), modes.CheckMode, modes.DiffMode, modes.Live})
		listeners, flush = map[events.Topic]listener{}, handlers.Flush
		subscribe(handlers)
		for topic := range listeners {
			topics = append(topics, topic)
		}
		return topics, err
	}))
}

func handleEvents(batch []events.TimedEvent) wire.Reply[types.Unit] {
	var first error
	attempt := func(run func() error) {
		if _, err := guard(func() (any, error) { return nil, run() }); first == nil {
			first = err
		} else if err != nil {
			// A batch has room for one failure, and the others must not go unseen.
			log.Warningf("%v", err)
		}
	}
	for _, timed := range batch {
		// The topics are the cases of an event, in the same order.
		if listen, wanted := listeners[timed.Event.Tag()]; wanted {
			attempt(func() error { return listen(Event{wire.Time(timed.Time)}, timed.Event) })
		}
	}
	if flush != nil {
		attempt(flush)
	}
	return reply(types.Unit{}, first)
}
