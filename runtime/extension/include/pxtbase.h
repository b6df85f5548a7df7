// Packages that need no board include this in place of pxt.h.
#pragma once

#include "pxt.h"
