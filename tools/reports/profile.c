// Gathers a profile. A function's own cycles and all allocations are counted exactly. What a call costs, and what a
// line spends in the library and the runtime, come from samples of the stack. The image runs unchanged.
#include "tools/reports/profile.h"

#include <string.h>

#include "runtime/core/layout.h"
#include "tools/reports/stack.h"

// A prime, so that samples do not fall in step with a loop.
enum { SAMPLE_CYCLES = 997 };

static ProfileEntry *find_entry(Profile *profile, ProfileEntries *entries, uint64_t key, const TraceFrame *frame) {
    ProfileEntry *entry = table_find(&entries->by_key, key);
    if (entry) return entry;
    entry = NEW(profile->arena, ProfileEntry);
    *entry = (ProfileEntry){frame->function ? frame->function : "(unknown)", frame->span, .index = entries->list.count};
    table_insert(profile->arena, &entries->by_key, key, entry);
    PUSH(profile->arena, entries->list, entry);
    return entry;
}

static uint32_t text_id(Profile *profile, const char *text) {
    return (uint32_t)intern_text(&profile->names, text ? text : "")->id;
}

static uint32_t file_id(Profile *profile, Span span) {
    return text_id(profile, span.source ? span.source->path : NULL);
}

static ProfileEntry *function_entry(Profile *profile, const TraceFrame *frame) {
    uint64_t key = pair_key(file_id(profile, frame->span), text_id(profile, frame->function));
    return find_entry(profile, &profile->functions, key, frame);
}

// Of the trace's innermost line of the program, or NULL if it has none.
static ProfileEntry *line_entry(Profile *profile, ProfileEntries *entries) {
    const TraceFrame *frame = innermost_program_frame(&profile->trace);
    if (!frame) return NULL;
    return find_entry(profile, entries, pair_key(file_id(profile, frame->span), (uint32_t)span_line(frame->span)),
                      frame);
}

static CallNode *callee_node(Profile *profile, CallNode *caller, const ProfileEntry *function) {
    CallNode *node = table_get(&caller->callees, function);
    if (node) return node;
    node = NEW(profile->arena, CallNode);
    *node = (CallNode){.function = function, .caller = caller};
    table_put(profile->arena, &caller->callees, function, node);
    PUSH(profile->arena, profile->calls, node);
    return node;
}

static void take_sample(void *context, const CpuState *state, uint64_t cycles) {
    Profile *profile = context;
    profile->sample_count++;
    profile->sampled_cycles += cycles;
    trace_address(profile->tracer, state->registers[CPU_PC], &profile->trace);
    bool is_counted_exactly = innermost_program_frame(&profile->trace) != NULL;
    trace_stack(profile->tracer, state->registers, state->ram, &profile->trace);
    ProfileEntry *line = is_counted_exactly ? NULL : line_entry(profile, &profile->lines);
    if (line) line->amount += cycles;

    CallNode *node = &profile->root;
    for (int i = profile->trace.frames.count - 1; i >= 0; i--) {
        ProfileEntry *function = function_entry(profile, &profile->trace.frames.items[i]);
        if (function->last_sample != profile->sample_count) function->cycles_with_callees += cycles;
        function->last_sample = profile->sample_count;
        node = callee_node(profile, node, function);
    }
    node->cycles += cycles;
}

// Every allocation, in line or in the runtime, advances one pointer. The allocator clears it before it moves it to
// another free run, so an advance from anything but zero is an allocation.
static void note_allocation(void *context, const CpuState *state, uint32_t next) {
    Profile *profile = context;
    uint32_t previous = 0;
    memcpy(&previous, state->ram + (profile->allocation_pointer - RAM_START), sizeof previous);
    if (!previous || next <= previous) return;
    trace_stack(profile->tracer, state->registers, state->ram, &profile->trace);
    ProfileEntry *site = line_entry(profile, &profile->sites);
    if (!site) site = find_entry(profile, &profile->sites, UINT64_MAX, &(TraceFrame){.function = "(runtime)"});
    site->amount += next - previous;
    site->count++;
}

Profile *start_profile(Arena *arena, const Image *image, EmulatorOptions *emulation) {
    Profile *profile = NEW(arena, Profile);
    *profile = (Profile){.arena = arena, .tracer = new_tracer(arena, image), .names.arena = arena};
    const ImageSymbol *statics = find_image_symbol(image, "statics");
    if (statics) profile->allocation_pointer = statics->address + STATICS_NEXT_OFFSET;
    emulation->wants_costs = true;
    emulation->observer = (Observer){profile, SAMPLE_CYCLES, take_sample, profile->allocation_pointer, note_allocation};
    return profile;
}

void finish_profile(Profile *profile, const EmulatorResult *result) {
    FOR_EACH (AddressCost, cost, result->costs) {
        trace_address(profile->tracer, cost.address, &profile->trace);
        const TraceFrame *innermost = profile->trace.frames.count ? profile->trace.frames.items : &(TraceFrame){0};
        function_entry(profile, innermost)->amount += cost.cycles;
        ProfileEntry *line = line_entry(profile, &profile->lines);
        if (line) line->amount += cost.cycles;
    }
}
