// Sets the emulator up from an invocation, and turns the end of a run into words and an exit status.
#include "tools/cli/running.h"

#include <inttypes.h>

#include "tools/cli/images.h"
#include "tools/reports/panic.h"
#include "tools/reports/stack.h"

// Half a minute of a micro:bit v2 that never sleeps.
enum { DEFAULT_INSTRUCTION_LIMIT = 2000000000 };

EmulatorOptions emulator_options(Log *log, const Invocation *invocation, const Image *image, FILE *console) {
    ImageHeader header = image_header(image);
    bool has_other_end = invocation->for_milliseconds || invocation->plays;
    return (EmulatorOptions){
        .board = image->board,
        .segments = image->segments.items,
        .segment_count = image->segments.count,
        .has_shield = header.magic == IMAGE_MAGIC && header.has_shield,
        .is_shield_add_on = header.magic == IMAGE_MAGIC && header.is_shield_add_on,
        .for_milliseconds = invocation->for_milliseconds,
        .instruction_limit =
            invocation->instruction_limit || has_other_end ? invocation->instruction_limit : DEFAULT_INSTRUCTION_LIMIT,
        .input = invocation->input_script ? read_source(log, (Span){0}, invocation->input_script) : NULL,
        .console = console,
        .seed = invocation->seed,
        .stresses_interrupts = invocation->stresses_interrupts,
    };
}

static void append_stack(Text *out, const Image *image, const CpuState *state) {
    Trace trace = {0};
    trace_stack(new_tracer(out->arena, image), state->registers, state->ram, &trace);
    append_trace(out, &trace);
}

ExitStatus describe_run_end(Text *out, const Build *build, const Image *image, const EmulatorResult *result) {
    DeviceMemory memory = {out->arena, image, &result->state, build ? build->compilation->counted : NULL};
    switch (result->end) {
    case RUN_FINISHED:
    case RUN_TIME_UP: return STATUS_SUCCESS;
    case RUN_REFUSED: return STATUS_BAD_INPUT;
    case RUN_PANICKED: describe_panic(out, &memory, result); return STATUS_PANICKED;
    case RUN_STOPPED:
        text_print(out, "thumbc: the run stopped: %s\n", result->reason);
        append_stack(out, image, &result->state);
        return STATUS_PANICKED;
    case RUN_INSTRUCTION_LIMIT:
        text_print(out, "thumbc: still running after %" PRIu64 " instructions\n", result->instructions);
        append_stack(out, image, &result->state);
        text_print(out, "help: --for MS ends a run after some emulated time; --max-instructions N sets this limit\n");
        return STATUS_LIMIT_HIT;
    }
    BUG("a run cannot end with %d", result->end);
}
