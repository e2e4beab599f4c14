// The C SDK for drover's plugins. Two rules hold throughout:
//
// - All that the SDK returns lasts until the call, or a callback's event, ends. Never free it.
// - A function that fails records the error and returns something harmless. The first error fails the call
//   unless it is taken, and nothing outside the plugin is read or changed while one is pending.
#pragma once

#include "drover/controller.h"
#include "drover/errors.h"
#include "drover/events.h"
#include "drover/files.h"
#include "drover/host.h"
#include "drover/memory.h"
#include "drover/plugins.h"
#include "drover/values.h"
