package main

import (
	"fmt"
	"math/big"
	"strings"

	"drover"
	"drover/log"
)

func echo(value any, _ struct{}) (any, error) { return value, nil }

func kindOf(value any, _ struct{}) (string, error) {
	switch value.(type) {
	case nil:
		return "null", nil
	case bool:
		return "bool", nil
	case int, *big.Int:
		return "int", nil
	case float64:
		return "float", nil
	case string:
		return "str", nil
	case []byte:
		return "bytes", nil
	case drover.Timestamp:
		return "time", nil
	case []any:
		return "list", nil
	case *drover.Map:
		return "map", nil
	}
	return "", fmt.Errorf("a %T has no kind", value)
}

func literals(any, struct{}) (map[string]any, error) {
	return map[string]any{
		"nothing": nil, "flag": true, "integer": -3, "float": 1.5, "text": "é",
		"list": []any{1, "a"}, "map": struct{ Key string }{"value"},
	}, nil
}

type boundArguments struct {
	Second any
	Third  any `default:"three"`
}

func bound(first any, args boundArguments) ([]any, error) {
	return []any{first, args.Second, args.Third}, nil
}

func keysOf(mapping *drover.Map, _ struct{}) ([]any, error) { return mapping.Keys(), nil }

func loudEntry(mapping *drover.Map, args struct{ Key any }) (string, error) {
	text, err := drover.Get[string](mapping, args.Key)
	return strings.ToUpper(text), err
}

func refuse(message string, args struct{ Hint string }) (any, error) {
	return nil, &drover.Error{Message: message, Hint: args.Hint}
}

func crash(any, struct{}) (any, error) { panic("on purpose") }

func say(text string, _ struct{}) (string, error) {
	fmt.Println(text)
	log.Warningf("careful")
	return text, nil
}

func evenLength(list []any, _ struct{}) (bool, error) { return len(list)%2 == 0, nil }
