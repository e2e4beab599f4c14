// Package transport lets net/http, and the libraries that are built on it, work in a plugin:
//
//	client := &http.Client{Transport: transport.RoundTripper{}}
package transport

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	host "drover/http"
)

// RoundTripper sends requests through drover. Bodies are held in memory. A request has until its context's deadline,
// or else half a minute, and can't be cancelled once it is sent.
type RoundTripper struct{}

// RoundTrip sends one request.
func (RoundTripper) RoundTrip(request *http.Request) (*http.Response, error) {
	sent, err := convert(request)
	if err != nil {
		return nil, err
	}
	received, err := host.Send(sent)
	if err != nil {
		return nil, err
	}
	header := http.Header{}
	for name, values := range received.Header {
		header[http.CanonicalHeaderKey(name)] = values
	}
	return &http.Response{
		Status:     fmt.Sprintf("%d %s", received.Status, http.StatusText(received.Status)),
		StatusCode: received.Status,
		Proto:      "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1,
		Header:        header,
		Body:          io.NopCloser(bytes.NewReader(received.Body)),
		ContentLength: int64(len(received.Body)),
		Request:       request,
	}, nil
}

func convert(request *http.Request) (sent host.Request, err error) {
	// The client has already made a header of any user and password.
	url := *request.URL
	url.User, url.Fragment = nil, ""
	sent = host.Request{Method: request.Method, URL: url.String(), Header: host.Header(request.Header)}
	if request.Body != nil {
		defer request.Body.Close()
		if sent.Body, err = io.ReadAll(request.Body); err != nil {
			return sent, err
		}
	}
	if request.Host != "" && request.Host != url.Host {
		return sent, errors.New("a plugin's request can't have another Host than its URL's")
	}
	if deadline, limited := request.Context().Deadline(); limited {
		if sent.Timeout = time.Until(deadline); sent.Timeout <= 0 {
			return sent, context.DeadlineExceeded
		}
	}
	return sent, request.Context().Err()
}
