package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

const whitespace = " \t\r\n"

// member has the places of an object's member in the text.
type member struct {
	name                   string
	start, valueStart, end int
}

// edit returns the text with the value at those names, or with nothing there. It splices the text, since to decode
// and encode it would change its layout and the spelling of its numbers.
func edit(text string, names []string, value any, present bool) (string, error) {
	if strings.Trim(text, whitespace) == "" {
		if !present {
			return text, nil
		}
		created, err := layout{"\n", "  "}.format(nest(names, value))
		return created + "\n", err
	}
	if err := json.Unmarshal([]byte(text), new(json.RawMessage)); err != nil {
		return "", fmt.Errorf("it isn't JSON: %w", err)
	}
	if !utf8.ValidString(text) {
		return "", errors.New("it isn't UTF-8")
	}
	return editObject(text, skip(text, 0, whitespace), "the top level", names, value, present)
}

func editObject(text string, start int, title string, names []string, value any, present bool) (string, error) {
	if text[start] != '{' {
		return "", fmt.Errorf("%s is not an object", title)
	}
	members, end, err := membersAt(text, start)
	if err != nil {
		return "", err
	}
	isWanted := func(candidate member) bool { return candidate.name == names[0] }
	position := slices.IndexFunc(members, isWanted)
	switch {
	case position < 0 && !present:
		return text, nil
	case position < 0:
		return add(text, start, end, members, names, value)
	case slices.ContainsFunc(members[position+1:], isWanted):
		return "", fmt.Errorf("%s has %q twice, and programs differ on which counts", title, names[0])
	case len(names) > 1:
		return editObject(text, members[position].valueStart, fmt.Sprintf("%q", names[0]), names[1:], value, present)
	case present:
		return replace(text, members[position], value)
	case len(members) == 1:
		return text[:start] + "{}" + text[end:], nil
	case position == 0:
		return text[:members[0].start] + text[members[1].start:], nil
	default:
		return text[:members[position-1].end] + text[members[position].end:], nil
	}
}

func replace(text string, old member, value any) (string, error) {
	formatted, err := layoutAt(text, old.start).format(value)
	if err != nil || isSame(text[old.valueStart:old.end], formatted) {
		return text, err
	}
	return text[:old.valueStart] + formatted + text[old.end:], nil
}

// add gives the object from start to end a last member, laid out like the one before it.
func add(text string, start, end int, members []member, names []string, value any) (string, error) {
	if len(members) == 0 {
		formatted, err := layoutAt(text, start).format(nest(names, value))
		return text[:start] + formatted + text[end:], err
	}
	last := members[len(members)-1]
	gap := text[len(strings.TrimRight(text[:last.start], whitespace)):last.start]
	colon := text[len(strings.TrimRight(text[:last.valueStart], whitespace+":")):last.valueStart]
	name, _ := layout{}.format(names[0]) // Text can always be formatted.
	formatted, err := layoutAt(text, last.start).format(nest(names[1:], value))
	return text[:last.end] + "," + gap + name + colon + formatted + text[last.end:], err
}

func nest(names []string, value any) any {
	for _, name := range slices.Backward(names) {
		value = map[string]any{name: value}
	}
	return value
}

// membersAt reads the object that starts there, and says where it ends.
func membersAt(text string, start int) (members []member, end int, err error) {
	decoder := json.NewDecoder(strings.NewReader(text[start:]))
	place := func() int { return start + int(decoder.InputOffset()) }
	if _, err := decoder.Token(); err != nil {
		return nil, 0, err
	}
	for decoder.More() {
		nameStart := skip(text, place(), whitespace+",")
		var value json.RawMessage
		name, err := decoder.Token()
		if err = errors.Join(err, decoder.Decode(&value)); err != nil {
			return nil, 0, err
		}
		members = append(members, member{name.(string), nameStart, place() - len(value), place()})
	}
	_, err = decoder.Token()
	return members, place(), err
}

func skip(text string, from int, letters string) int {
	return len(text) - len(strings.TrimLeft(text[from:], letters))
}
