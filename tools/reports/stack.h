// Stack traces as text.
#pragma once

#include "compiler/support/text.h"
#include "thumb/debug/trace.h"

// The innermost frame that lies in the program or its packages, not in the library or the runtime. NULL if none does.
const TraceFrame *innermost_program_frame(const Trace *trace);

// "main.ts:12"
const char *file_and_line(Arena *arena, Span span);

// That, and the start of the code on the line.
const char *quote_line(Arena *arena, Span span);

// That frame's source line, and then a line for each call.
void append_trace(Text *out, const Trace *trace);
