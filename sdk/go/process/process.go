// Package process runs programs on the machine that the plugin runs on. It stands in for os/exec.
package process

import (
	"maps"
	"slices"

	"drover/internal/wire"
	host "drover/internal/wit/imports/drover_plugin_process"
	types "drover/internal/wit/types"
)

// Command is a program to run. No shell is involved.
type Command struct {
	// Program is a path, or a name to find on PATH.
	Program   string
	Arguments []string
	Directory string
	// Environment is laid over the plugin's own.
	Environment map[string]string
	Stdin       []byte
	// Live lets callbacks see what a module's program writes while it runs. Set it only where the result will show the
	// output anyway.
	Live bool
}

// Output is what a program left.
type Output struct {
	// Status is the exit code, or minus the number of the signal that ended it.
	Status         int
	Stdout, Stderr []byte
}

// Run is short for running a [Command] that has only a program and arguments.
func Run(program string, arguments ...string) (Output, error) {
	return Command{Program: program, Arguments: arguments}.Run()
}

// Run waits for the program to end. The error is only for one that could not start, so look at the status too.
func (c Command) Run() (Output, error) {
	command := host.Command{
		Program:   wire.OSString(c.Program),
		Directory: wire.Optional(wire.OSString(c.Directory), c.Directory != ""),
		Stdin:     c.Stdin,
		Live:      c.Live,
	}
	for _, argument := range c.Arguments {
		command.Arguments = append(command.Arguments, wire.OSString(argument))
	}
	for _, name := range slices.Sorted(maps.Keys(c.Environment)) {
		variable := types.Tuple2[string, string]{F0: wire.OSString(name), F1: wire.OSString(c.Environment[name])}
		command.Environment = append(command.Environment, variable)
	}
	output, err := wire.Result("run", c.Program, host.Run(command))
	if err != nil {
		return Output{Status: -1}, err
	}
	return Output{int(output.Status), output.Stdout, output.Stderr}, nil
}
