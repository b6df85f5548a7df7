// The version of thumbc.
#pragma once

#define THUMBC_VERSION "0.1.0"
