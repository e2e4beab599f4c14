// The conformance suite's plugins. Its manifest says what each must do.
package main

import "drover"

func init() {
	drover.Filter("echo", echo)
	drover.Filter("kind_of", kindOf)
	drover.Filter("literals", literals)
	drover.Filter("bound", bound)
	drover.Filter("keys_of", keysOf)
	drover.Filter("loud_entry", loudEntry)
	drover.Filter("refuse", refuse)
	drover.Filter("crash", crash)
	drover.Filter("say", say)
	drover.Test("even_length", evenLength)
	drover.Lookup("mirror", mirror)
	drover.Lookup("reach", reach)
	drover.Module("put", put)
	drover.Module("report", report)
	drover.Module("give_up", giveUp)
	drover.Module("trespass", trespass)
	drover.Controller("relay", relay)
	drover.Callback("narrate", narrate)
}

func main() {}
