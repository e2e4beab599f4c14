package main

import (
	"encoding/json"
	"maps"
	"math/big"
	"slices"
	"strings"
)

// layout is how a file breaks and indents its lines at some place. The zero value is all on one line.
type layout struct{ lineStart, step string }

func layoutAt(text string, place int) layout {
	indentation := func(line string) string { return line[:skip(line, 0, " \t")] }
	_, second, isBroken := strings.Cut(strings.Trim(text, whitespace), "\n")
	if !isBroken {
		return layout{}
	}
	lineEnd := "\n"
	if strings.Contains(text, "\r\n") {
		lineEnd = "\r\n"
	}
	line := text[strings.LastIndex(text[:place], "\n")+1:]
	return layout{lineEnd + indentation(line), indentation(second)}
}

func (l layout) format(value any) (string, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", l.step)
	err := encoder.Encode(value)
	return strings.ReplaceAll(strings.TrimSuffix(text.String(), "\n"), "\n", l.lineStart), err
}

// isSame says whether two JSON texts mean the same, whatever the order of their keys and the spelling of their numbers.
func isSame(left, right string) bool {
	var values [2]any
	for position, text := range []string{left, right} {
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		if decoder.Decode(&values[position]) != nil {
			return false
		}
	}
	return isEqual(values[0], values[1])
}

func isEqual(left, right any) bool {
	switch left := left.(type) {
	case map[string]any:
		right, matches := right.(map[string]any)
		return matches && maps.EqualFunc(left, right, isEqual)
	case []any:
		right, matches := right.([]any)
		return matches && slices.EqualFunc(left, right, isEqual)
	case json.Number:
		right, _ := right.(json.Number)
		first, isNumber := new(big.Rat).SetString(string(left))
		second, matches := new(big.Rat).SetString(string(right))
		return isNumber && matches && first.Cmp(second) == 0
	}
	return left == right
}
