package drover

import (
	"fmt"

	"drover/internal/wire"
	contract "drover/internal/wit/imports/drover_plugin_types"
)

// Call says how a module, or its controller half, was called.
type Call struct {
	// Name is the one that the manifest declares, never an alias.
	Name string
	// CheckMode asks it to report what would change, and change nothing.
	CheckMode bool
	// DiffMode asks for a diff.
	DiffMode  bool
	Verbosity int
}

// Result has the keys that Ansible gives a meaning. Embed it in a struct to add a module's own.
type Result struct {
	Changed bool
	Skipped bool   `drover:",omitzero"`
	Message string `drover:"msg,omitzero"`
	Diff    *Diff  `drover:",omitzero"`
	// Facts is a map or a struct of variables to set on the host.
	Facts any `drover:"ansible_facts,omitzero"`
	// Warnings are shown at any verbosity.
	Warnings []string `drover:",omitzero"`
}

// Diff is what --diff shows: two texts, or two mappings.
type Diff struct {
	Before, After             any
	BeforeHeader, AfterHeader string `drover:",omitzero"`
}

type half func(contract.Invocation) ([]byte, error)

var (
	modules     = newRegistry[half]("Module")
	controllers = newRegistry[half]("Controller")
)

// Module registers what a module does on the target. Its arguments are a map, or a struct with a field for each
// parameter in the manifest. Its output is a [Result], or any other struct or map.
func Module[Arguments, Output any](name string, module func(Arguments, Call) (Output, error)) {
	modules.add(name, newHalf(module))
}

// Controller registers what a module does on the controller, in the same form as [Module].
func Controller[Arguments, Output any](name string, controller func(Arguments, Call) (Output, error)) {
	controllers.add(name, newHalf(controller))
}

func newHalf[A, R any](run func(A, Call) (R, error)) half {
	return func(call contract.Invocation) ([]byte, error) {
		arguments, err := parameters[A](call.Arguments)
		if err != nil {
			return nil, err
		}
		return encodeResult(run(arguments, Call{call.Name, call.CheckMode, call.DiffMode, int(call.Verbosity)}))
	}
}

func runModule(call contract.Invocation) wire.Reply[[]byte]     { return runHalf(modules, call) }
func runController(call contract.Invocation) wire.Reply[[]byte] { return runHalf(controllers, call) }

func runHalf(kind registry[half], call contract.Invocation) wire.Reply[[]byte] {
	return reply(dispatch(kind, call.Name, func(run half) ([]byte, error) {
		result, err := run(call)
		if _, keys := details(err); keys != nil {
			return failedResult(err, keys)
		}
		return result, err
	}))
}

// A failure has no room for keys, so an error that has some becomes a result.
func failedResult(cause error, keys any) ([]byte, error) {
	result, err := As[*Map](keys)
	if err != nil {
		return nil, fmt.Errorf("%w (and its keys are lost: %v)", cause, err)
	}
	failure := toFailure(cause)
	result.Set("failed", true).Set("msg", failure.Message)
	if failure.Hint.IsSome() {
		result.Set("hint", failure.Hint.Some())
	}
	return encode(result)
}
