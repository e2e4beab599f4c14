package drover

import "drover/internal/wire"

var lookups = newRegistry[expression[[]byte]]("Lookup")

// Lookup registers a lookup. Its options are a map, or a struct with a field for each parameter in the manifest.
func Lookup[Term, Options, Item any](name string, lookup func([]Term, Options) ([]Item, error)) {
	lookups.add(name, func(encodedTerms, encodedOptions []byte) ([]byte, error) {
		terms, err := convert[[]Term](decode(encodedTerms))
		if err != nil {
			return nil, within("the terms", err)
		}
		options, err := parameters[Options](encodedOptions)
		if err != nil {
			return nil, err
		}
		return encodeResult(lookup(terms, options))
	})
}

func runLookup(name string, terms, options []byte) wire.Reply[[]byte] {
	return replyOrMarker(dispatch(lookups, name, func(lookup expression[[]byte]) ([]byte, error) {
		return lookup(terms, options)
	}))
}
