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

static ProfileEntry *frame_line_entry(Profile *profile, ProfileEntries *entries, const TraceFrame *frame) {
    return find_entry(profile, entries, pair_key(file_id(profile, frame->span), (uint32_t)span_line(frame->span)),
                      frame);
}

// Of the trace's innermost line of the program, or NULL if it has none.
static ProfileEntry *line_entry(Profile *profile, ProfileEntries *entries) {
    const TraceFrame *frame = innermost_program_frame(&profile->trace);
    return frame ? frame_line_entry(profile, entries, frame) : NULL;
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

static void charge_with_callees(const Profile *profile, ProfileEntry *entry, uint64_t cycles) {
    if (entry->last_sample != profile->sample_count) entry->cycles_with_callees += cycles;
    entry->last_sample = profile->sample_count;
}

static void charge_service(Profile *profile, const ImagePart *part, const ProfileEntry *line, uint64_t cycles) {
    uint64_t key = pair_key(part->address, (uint32_t)line->index);
    Service *service = table_find(&profile->services_by_key, key);
    if (!service) {
        service = arena_copy(profile->arena, &(Service){.part = part, .line = line}, sizeof *service);
        table_insert(profile->arena, &profile->services_by_key, key, service);
        PUSH(profile->arena, profile->services, service);
    }
    if (service->last_sample != profile->sample_count) service->cycles += cycles;
    service->last_sample = profile->sample_count;
}

// For a sample that lies outside the program: its innermost line pays, for each routine that is at work for it.
static void charge_calling_line(Profile *profile, uint64_t cycles) {
    const TraceFrame *caller = innermost_program_frame(&profile->trace);
    profile->sampled_service_cycles += cycles;
    if (!caller) return;
    ProfileEntry *line = frame_line_entry(profile, &profile->lines, caller);
    line->amount += cycles;
    for (const TraceFrame *frame = profile->trace.frames.items; frame->address != caller->address; frame++) {
        const ImagePart *part = image_part_at(profile->image, frame->address);
        if (part) charge_service(profile, part, line, cycles);
    }
}

static void take_sample(void *context, const CpuState *state, uint64_t cycles) {
    Profile *profile = context;
    profile->sample_count++;
    profile->sampled_cycles += cycles;
    trace_address(profile->tracer, state->registers[CPU_PC], &profile->trace);
    bool is_counted_exactly = innermost_program_frame(&profile->trace) != NULL;
    trace_stack(profile->tracer, state->registers, state->ram, &profile->trace);
    if (!is_counted_exactly) charge_calling_line(profile, cycles);

    CallNode *node = &profile->root;
    for (int i = profile->trace.frames.count - 1; i >= 0; i--) {
        const TraceFrame *frame = &profile->trace.frames.items[i];
        ProfileEntry *function = function_entry(profile, frame);
        charge_with_callees(profile, function, cycles);
        if (frame->span.source && !frame->span.source->is_library)
            charge_with_callees(profile, frame_line_entry(profile, &profile->lines, frame), cycles);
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
    *profile = (Profile){.arena = arena, .image = image, .tracer = new_tracer(arena, image), .names.arena = arena};
    const ImageSymbol *statics = find_image_symbol(image, "statics");
    if (statics) profile->allocation_pointer = statics->address + STATICS_NEXT_OFFSET;
    emulation->wants_costs = true;
    emulation->observer = (Observer){profile, SAMPLE_CYCLES, take_sample, profile->allocation_pointer, note_allocation};
    return profile;
}

// Samples are taken between blocks, and so favour some code. They are trusted only to share out the exact total.
static void scale_services(Profile *profile, const EmulatorResult *result) {
    double exact = 0;
    FOR_EACH (AddressCost, cost, result->costs) {
        trace_address(profile->tracer, cost.address, &profile->trace);
        if (!innermost_program_frame(&profile->trace)) exact += (double)cost.cycles;
    }
    double scale = exact / (double)MAX(profile->sampled_service_cycles, 1);
    FOR_EACH (ProfileEntry *, line, profile->lines.list) line->amount = (uint64_t)((double)line->amount * scale);
    FOR_EACH (Service *, service, profile->services) service->cycles = (uint64_t)((double)service->cycles * scale);
}

void finish_profile(Profile *profile, const EmulatorResult *result) {
    scale_services(profile, result);
    FOR_EACH (AddressCost, cost, result->costs) {
        trace_address(profile->tracer, cost.address, &profile->trace);
        const TraceFrame *innermost = profile->trace.frames.count ? profile->trace.frames.items : &(TraceFrame){0};
        function_entry(profile, innermost)->amount += cost.cycles;
        ProfileEntry *line = line_entry(profile, &profile->lines);
        if (line) line->amount += cost.cycles;
    }
}
