package drover

import (
	"reflect"

	"drover/internal/wire"
)

type expression[R any] func(arguments, keywords []byte) (R, error)

var (
	filters = newRegistry[expression[[]byte]]("Filter")
	tests   = newRegistry[expression[bool]]("Test")
)

// Filter registers a Jinja filter. It gets the value before the bar, and a struct of its other arguments.
//
// Those are given by name, or in the order of the fields, and each is required unless its field has a default tag. A
// slice with the tag rest gets the other positional arguments, and a map with that tag the other named ones.
func Filter[Input, Arguments, Output any](name string, filter func(Input, Arguments) (Output, error)) {
	filters.add(name, func(arguments, keywords []byte) ([]byte, error) {
		return encodeResult(evaluate(filter, arguments, keywords))
	})
}

// Test registers a Jinja test, whose arguments are as a filter's.
func Test[Input, Arguments any](name string, test func(Input, Arguments) (bool, error)) {
	tests.add(name, func(arguments, keywords []byte) (bool, error) { return evaluate(test, arguments, keywords) })
}

func evaluate[I, A, R any](function func(I, A) (R, error), arguments, keywords []byte) (none R, err error) {
	positional := decode(arguments).([]any)
	var bound A
	if err := bind(reflect.ValueOf(&bound).Elem(), positional[1:], decode(keywords).(*Map)); err != nil {
		return none, err
	}
	input, err := convert[I](positional[0])
	if err != nil {
		return none, within("the input", err)
	}
	return function(input, bound)
}

func applyFilter(name string, arguments, keywords []byte) wire.Reply[[]byte] {
	return replyOrMarker(dispatch(filters, name, func(filter expression[[]byte]) ([]byte, error) {
		return filter(arguments, keywords)
	}))
}

func applyTest(name string, arguments, keywords []byte) wire.Reply[bool] {
	return reply(dispatch(tests, name, func(test expression[bool]) (bool, error) { return test(arguments, keywords) }))
}
