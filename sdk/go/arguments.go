package drover

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// parameters converts what the host has checked against the manifest. A parameter with no field would be ignored in
// silence, which is how a misspelt field shows itself.
func parameters[T any](encoded []byte) (T, error) {
	given := decode(encoded).(*Map)
	converted, err := convert[T](given)
	structure := reflect.TypeFor[T]()
	if structure.Kind() == reflect.Pointer {
		structure = structure.Elem()
	}
	if err != nil || structure.Kind() != reflect.Struct || structure == reflect.TypeFor[Map]() {
		return converted, within("the parameters", err)
	}
	fields, err := fieldsOf(structure)
	others := unclaimed(given, fields).Keys()
	if len(others) > 0 && !slices.ContainsFunc(fields, func(known field) bool { return known.rest }) {
		err = &Error{
			Message: fmt.Sprintf("%s has no field for the parameter '%v'", structure, others[0]),
			Hint:    fmt.Sprintf("add an exported one, with the tag `drover:\"%v\"`", others[0]),
		}
	}
	return converted, err
}

// bind gives a filter's arguments to the fields of a struct, as Python gives a function's to its parameters.
func bind(target reflect.Value, positional []any, keywords *Map) error {
	if target.Kind() != reflect.Struct {
		return fmt.Errorf("the arguments of a filter or test must be a struct, not %s", target.Type())
	}
	fields, err := fieldsOf(target.Type())
	if err != nil {
		return err
	}
	others := unclaimed(keywords, fields)
	takesOthers := func(known field) bool {
		return known.rest && target.FieldByIndex(known.index).Kind() != reflect.Slice
	}
	if others.Len() > 0 && !slices.ContainsFunc(fields, takesOthers) {
		return misuse(fields, "got an unexpected keyword argument '%v'", others.Keys()[0])
	}
	for _, field := range fields {
		switch slot := target.FieldByIndex(field.index); {
		case takesOthers(field):
			err = within("the keyword arguments", assign(slot, others))
		case field.rest:
			err, positional = within("argument '"+field.name+"'", assign(slot, positional)), nil
		default:
			count := min(1, len(positional))
			err, positional = bindOne(slot, field, positional[:count], keywords), positional[count:]
		}
		if err != nil {
			return err
		}
	}
	if len(positional) > 0 {
		return misuse(fields, "got too many arguments: %d more than it takes", len(positional))
	}
	return nil
}

func bindOne(slot reflect.Value, parameter field, byPosition []any, keywords *Map) error {
	value, byName := keywords.Get(parameter.name)
	switch {
	case byName && len(byPosition) > 0:
		return fmt.Errorf("got multiple values for argument '%s'", parameter.name)
	case len(byPosition) > 0:
		value = byPosition[0]
	case !byName && parameter.hasFallback:
		return parameter.setDefault(slot)
	case !byName:
		return fmt.Errorf("missing required argument '%s'", parameter.name)
	}
	return within("argument '"+parameter.name+"'", assign(slot, value))
}

func misuse(fields []field, format string, detail any) error {
	var names []string
	for _, field := range fields {
		names = append(names, field.name)
	}
	err := &Error{Message: fmt.Sprintf(format, detail)}
	if len(names) > 0 {
		err.Hint = "its parameters are: " + strings.Join(names, ", ")
	}
	return err
}
