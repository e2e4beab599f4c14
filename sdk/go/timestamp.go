package drover

import (
	"fmt"
	"strings"
	"time"
)

// Timestamp is a date, or a date and time that may have no offset. A time.Time can't tell those apart.
type Timestamp struct{ text string }

// Date returns the day of a time.
func Date(day time.Time) Timestamp { return Timestamp{day.Format(time.DateOnly)} }

// The spelling is Python's, which playbooks see.
func timestampOf(moment time.Time) Timestamp {
	if moment.Nanosecond() < int(time.Microsecond) {
		return Timestamp{moment.Format("2006-01-02T15:04:05-07:00")}
	}
	return Timestamp{moment.Format("2006-01-02T15:04:05.000000-07:00")}
}

// IsDate says whether it has no time of day.
func (t Timestamp) IsDate() bool { return !strings.Contains(t.text, "T") }

// Time returns the moment. A missing time of day is midnight, and a missing offset is UTC.
func (t Timestamp) Time() (time.Time, error) {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", time.DateOnly} {
		if moment, err := time.Parse(layout, t.text); err == nil {
			return moment, nil
		}
	}
	return time.Time{}, fmt.Errorf("%q is not a date in the years 0 to 9999", t.text)
}

// String returns it in ISO 8601.
func (t Timestamp) String() string { return t.text }

// MarshalText returns it in ISO 8601.
func (t Timestamp) MarshalText() ([]byte, error) { return []byte(t.text), nil }
