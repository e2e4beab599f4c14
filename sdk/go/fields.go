package drover

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// field is a struct's field, with what its tags say.
type field struct {
	name           string
	index          []int
	omitZero, rest bool
	fallback       string
	hasFallback    bool
}

var knownFields = map[reflect.Type][]field{}

// fieldsOf lists a struct's fields in order, with those of embedded structs in their place.
func fieldsOf(structure reflect.Type) ([]field, error) {
	if fields, found := knownFields[structure]; found {
		return fields, nil
	}
	var fields []field
	hidden := 0
	for position := range structure.NumField() {
		declared := structure.Field(position)
		if declared.Tag.Get("drover") == "-" {
			continue
		}
		more, err := parseField(declared)
		if err != nil {
			return nil, fmt.Errorf("the field %s of %s: %w", declared.Name, structure, err)
		}
		if !declared.IsExported() && !declared.Anonymous {
			hidden++
		}
		for _, next := range more {
			if slices.ContainsFunc(fields, func(known field) bool { return known.name == next.name }) {
				return nil, fmt.Errorf("%s has two fields for '%s'", structure, next.name)
			}
			next.index = append([]int{position}, next.index...)
			fields = append(fields, next)
		}
	}
	if len(fields) == 0 && hidden > 0 {
		return nil, fmt.Errorf("%s has no exported field", structure)
	}
	knownFields[structure] = fields
	return fields, nil
}

func parseField(declared reflect.StructField) ([]field, error) {
	name, options, _ := strings.Cut(declared.Tag.Get("drover"), ",")
	if declared.Anonymous && name == "" && declared.Type.Kind() == reflect.Struct {
		return fieldsOf(declared.Type)
	}
	if declared.Anonymous && name == "" && declared.Type.Kind() == reflect.Pointer {
		return nil, errors.New("an embedded struct can't be a pointer: remove the * or give the field a name")
	}
	if !declared.IsExported() {
		return nil, nil
	}
	if name == "" {
		name = snakeCase(declared.Name)
	}
	parsed := field{name: name, omitZero: options == "omitzero", rest: options == "rest"}
	if options != "" && !parsed.omitZero && !parsed.rest {
		return nil, fmt.Errorf("the option %q is neither omitzero nor rest", options)
	}
	parsed.fallback, parsed.hasFallback = declared.Tag.Lookup("default")
	return []field{parsed}, nil
}

// snakeCase makes check_mode of CheckMode, http_port of HTTPPort, and urls of URLs.
func snakeCase(name string) string {
	letters := []rune(name)
	var words []rune
	for position, letter := range letters {
		if position > 0 && unicode.IsUpper(letter) && letters[position-1] != '_' {
			after := letters[position+1:]
			endsAcronym := len(after) > 0 && unicode.IsLower(after[0]) && string(after) != "s"
			if !unicode.IsUpper(letters[position-1]) || endsAcronym {
				words = append(words, '_')
			}
		}
		words = append(words, unicode.ToLower(letter))
	}
	return string(words)
}

// setDefault gives a field the value that its tag spells.
func (f field) setDefault(target reflect.Value) error {
	if f.fallback == "" {
		return nil
	}
	base := target.Type()
	for base.Kind() == reflect.Pointer {
		base = base.Elem()
	}
	var value any = f.fallback
	if base.Kind() != reflect.String {
		value = literal(f.fallback)
	}
	return within("the default of '"+f.name+"'", assign(target, value))
}

func literal(text string) any {
	if text == "true" || text == "false" {
		return text == "true"
	}
	if number, err := strconv.ParseInt(text, 0, 0); err == nil {
		return int(number)
	}
	if number, err := strconv.ParseFloat(text, 64); err == nil {
		return number
	}
	return text
}
