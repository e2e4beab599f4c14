// Package http sends requests, plain or over TLS, from the machine that the plugin runs on. It is much smaller than
// net/http, which the package transport serves.
package http

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"drover/internal/wire"
	host "drover/internal/wit/imports/drover_plugin_http"
	types "drover/internal/wit/types"
)

// Header has the values of each name.
type Header map[string][]string

// Get returns the first value of a name, in any case, or else nothing.
func (h Header) Get(name string) string {
	for known, values := range h {
		if strings.EqualFold(known, name) && len(values) > 0 {
			return values[0]
		}
	}
	return ""
}

// Request is one to send. The host sets Host and Content-Length itself.
type Request struct {
	// Method is GET if it is empty.
	Method string
	URL    string
	Header Header
	Body   []byte
	// Timeout is for the whole exchange. Zero is half a minute.
	Timeout time.Duration
}

// Response is a server's answer. The names in its header are in lower case.
type Response struct {
	Status int
	Header Header
	Body   []byte
}

// Send waits for the answer. Any status is a response, and a redirect is not followed.
func Send(request Request) (Response, error) {
	sent := host.Request{
		Method:              cmp.Or(request.Method, "GET"),
		Url:                 request.URL,
		Body:                request.Body,
		TimeoutMilliseconds: wire.Timeout(request.Timeout),
	}
	isText := utf8.ValidString(sent.Method) && utf8.ValidString(sent.Url)
	for _, name := range slices.Sorted(maps.Keys(request.Header)) {
		for _, value := range request.Header[name] {
			isText = isText && utf8.ValidString(name) && utf8.ValidString(value)
			sent.Headers = append(sent.Headers, types.Tuple2[string, string]{F0: name, F1: value})
		}
	}
	if !isText {
		return Response{}, errors.New("a request's method, URL and header must be UTF-8")
	}
	received, err := wire.Result(sent.Method, server(sent.Url), host.Send(sent))
	if err != nil {
		return Response{}, err
	}
	response := Response{int(received.Status), Header{}, received.Body}
	for _, line := range received.Headers {
		response.Header[line.F0] = append(response.Header[line.F0], line.F1)
	}
	return response, nil
}

// server is the part of a URL that an error may show. The rest often holds a secret, as a webhook's does.
func server(url string) string {
	_, authority, _ := strings.Cut(url, "://")
	if end := strings.IndexAny(authority, "/?#"); end >= 0 {
		authority = authority[:end]
	}
	return authority[strings.LastIndex(authority, "@")+1:]
}
