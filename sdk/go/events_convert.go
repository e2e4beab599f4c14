package drover

import (
	events "drover/internal/wit/imports/drover_plugin_events"
	types "drover/internal/wit/types"
)

func subscribe(handlers Handlers) {
	type event = events.Event
	nothing := func(event) types.Unit { return types.Unit{} }
	listen(events.Topic_PlaybookStart, handlers.PlaybookStart, event.PlaybookStart, newPlaybook)
	listen(events.Topic_PlayStart, handlers.PlayStart, event.PlayStart, newPlay)
	listen(events.Topic_NoHostsMatched, handlers.NoHostsMatched, nothing, newEvent)
	listen(events.Topic_NoHostsRemaining, handlers.NoHostsRemaining, nothing, newEvent)
	listen(events.Topic_TaskStart, handlers.TaskStart, event.TaskStart, newTaskStart)
	listen(events.Topic_HostStart, handlers.HostStart, event.HostStart, newHostTask)
	listen(events.Topic_Output, handlers.Output, event.Output, newOutput)
	listen(events.Topic_Retry, handlers.Retry, event.Retry, newRetry)
	listen(events.Topic_AsyncPoll, handlers.AsyncPoll, event.AsyncPoll, newJobPoll)
	listen(events.Topic_Diff, handlers.Diff, event.Diff, newDifference)
	listen(events.Topic_ItemResult, handlers.ItemResult, event.ItemResult, newOutcome)
	listen(events.Topic_HostResult, handlers.HostResult, event.HostResult, newOutcome)
	listen(events.Topic_Included, handlers.Included, event.Included, newInclusion)
	listen(events.Topic_Notified, handlers.Notified, event.Notified, newNotification)
	listen(events.Topic_Denial, handlers.Denial, event.Denial, newDenial)
	listen(events.Topic_Log, handlers.Log, event.Log, newLogMessage)
	listen(events.Topic_Warning, handlers.Warning, event.Warning, newProblem)
	listen(events.Topic_Error, handlers.Error, event.Error, newProblem)
	listen(events.Topic_Stats, handlers.Stats, event.Stats, newStats)
	listen(events.Topic_RunEnd, handlers.RunEnd, event.RunEnd, newRunEnd)
	listen(events.Topic_Other, handlers.Other, event.Other, newExtension)
}

func listen[P, E any](topic events.Topic, handler func(E) error, open func(events.Event) P, build func(Event, P) E) {
	if handler != nil {
		listeners[topic] = func(at Event, event events.Event) error { return handler(build(at, open(event))) }
	}
}

func newEvent(at Event, _ types.Unit) Event          { return at }
func newPlaybook(at Event, path string) Playbook     { return Playbook{at, path} }
func newLogMessage(at Event, text string) LogMessage { return LogMessage{at, text} }
func newRunEnd(at Event, code uint8) RunEnd          { return RunEnd{at, int(code)} }

func newPlay(at Event, p events.Play) Play {
	return Play{at, p.Id, p.Name, p.Patterns, p.Strategy, p.CheckMode, p.Hosts, newLocation(p.Location)}
}

func newTaskStart(at Event, start events.TaskStart) TaskStart {
	return TaskStart{at, newTask(start.Task), decode(start.Arguments).(*Map), start.Tags}
}

func newHostTask(at Event, start events.HostTask) HostTask { return onHost(at, start.Host, start.Task) }

func onHost(at Event, host string, task events.Task) HostTask {
	return HostTask{at, host, newTask(task)}
}

func newOutput(at Event, output events.Output) Output {
	return Output{onHost(at, output.Host, output.Task), output.Pipe == events.Pipe_Stderr, output.Text}
}

func newRetry(at Event, retry events.Retry) Retry {
	return Retry{newOutcome(at, retry.Outcome), int(retry.RetriesLeft)}
}

func newJobPoll(at Event, poll events.JobPoll) JobPoll {
	return JobPoll{newOutcome(at, poll.Outcome), poll.Job, poll.Finished}
}

func newDifference(at Event, difference events.Difference) Difference {
	return Difference{onHost(at, difference.Host, difference.Task), decode(difference.Diff)}
}

func newOutcome(at Event, outcome events.Outcome) Outcome {
	statuses := [...]Status{StatusOK, StatusChanged, StatusSkipped, StatusFailed, StatusUnreachable}
	return Outcome{
		HostTask: onHost(at, outcome.Host, outcome.Task),
		Status:   statuses[outcome.Status],
		Delegate: optional(outcome.Delegate, newDelegate),
		Label:    newLabel(outcome.Label),
		Result:   decode(outcome.Result).(*Map),
		Looped:   outcome.Looped,
		Verbose:  outcome.Verbose,
		Ignored:  outcome.Ignored,
		Error:    optional(outcome.Error, newDiagnostic),
	}
}

func newInclusion(at Event, included events.Inclusion) Inclusion {
	return Inclusion{at, newTask(included.Task), included.Source, included.Hosts, newLabel(included.Label)}
}

func newNotification(at Event, notified events.Notification) Notification {
	return Notification{at, notified.Host, notified.Handler}
}

func newDenial(at Event, d events.Denial) Denial {
	return Denial{at, d.Host.SomeOr(""), optional(d.Task, newTask), d.Plugin, d.Action, d.Subject}
}

func newProblem(at Event, problem events.Diagnostic) Problem {
	return Problem{at, newDiagnostic(problem)}
}

func newStats(at Event, stats events.Stats) Stats {
	hosts := make([]HostStats, len(stats.Hosts))
	for position, h := range stats.Hosts {
		hosts[position] = HostStats{
			h.Host, int(h.Ok), int(h.Changed), int(h.Unreachable), int(h.Failed),
			int(h.Skipped), int(h.Rescued), int(h.Ignored),
		}
	}
	return Stats{at, hosts, decode(stats.Custom).(*Map), decode(stats.CustomByHost).(*Map)}
}

func newExtension(at Event, other events.Extension) Extension {
	return Extension{at, other.Name, decode(other.Details)}
}

func newTask(t events.Task) Task {
	kind := [...]TaskKind{ActionTask, InclusionTask, MetaTask}[t.Kind]
	role := t.Role.SomeOr("")
	lookup, location := t.LoopLookup.SomeOr(""), newLocation(t.Location)
	return Task{t.Id, t.Name, t.Action, t.WrittenAction, kind, t.Handler, role, lookup, t.CheckMode, location}
}

func newLocation(l events.Location) Location { return Location{l.Path, int(l.Line), int(l.Column)} }
func newDelegate(d events.Delegate) Delegate { return Delegate{d.Name, d.Address.SomeOr("")} }

func newDiagnostic(d events.Diagnostic) Diagnostic {
	return Diagnostic{d.Message, optional(d.Location, newLocation), d.Report}
}

func newLabel(label types.Option[[]byte]) any {
	if label.IsNone() {
		return nil
	}
	return decode(label.Some())
}

func optional[From, To any](option types.Option[From], convert func(From) To) *To {
	if option.IsNone() {
		return nil
	}
	return new(convert(option.Some()))
}
