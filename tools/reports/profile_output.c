// Writes a profile as tables, and for the speedscope viewer.
#include <inttypes.h>

#include "compiler/project/json.h"
#include "tools/reports/profile.h"
#include "tools/reports/stack.h"

static int compare_entries(const void *left, const void *right) {
    const ProfileEntry *a = *(ProfileEntry *const *)left, *b = *(ProfileEntry *const *)right;
    return a->amount != b->amount ? (a->amount < b->amount ? 1 : -1) : a->index - b->index;
}

typedef LIST(ProfileEntry *) Ranking;

static Ranking rank(Arena *arena, const ProfileEntries *entries, int top) {
    Ranking ranking = {0};
    FOR_EACH (ProfileEntry *, entry, entries->list) PUSH(arena, ranking, entry);
    SORT(ranking, compare_entries);
    ranking.count = MIN(ranking.count, top);
    return ranking;
}

static double percent(uint64_t part, uint64_t whole) { return whole ? 100.0 * (double)part / (double)whole : 0; }

// The run's time is in whole microseconds, so its cycles are rounded down to match.
double awake_percent(const EmulatorResult *result, const Board *board) {
    return percent(result->cycles / board->megahertz, result->microseconds);
}

static const char *show_line(Arena *arena, const ProfileEntry *entry) {
    return entry->span.source ? quote_line(arena, entry->span) : entry->function;
}

static void append_functions(Text *out, const Profile *profile, uint64_t cycles, int top) {
    text_print(out, "\n%12s %6s %12s  function\n", "cycles", "own", "with callees");
    Ranking functions = rank(out->arena, &profile->functions, top);
    FOR_EACH (const ProfileEntry *, entry, functions) {
        double own = percent(entry->amount, cycles),
               sampled = percent(entry->cycles_with_callees, profile->sampled_cycles);
        text_print(out, "%12" PRIu64 " %5.1f%% %11.1f%%  %s", entry->amount, own, MAX(own, sampled), entry->function);
        text_print(out, "%s%s\n", entry->span.source ? "  " : "", entry->span.source ? entry->span.source->path : "");
    }
}

void append_profile_tables(Text *out, const Profile *profile, const Board *board, const EmulatorResult *result,
                           int top) {
    Arena *arena = out->arena;
    text_print(out, "%" PRIu64 " cycles, %" PRIu64 " instructions and %u collections; awake for %.1f%% of %.1f ms\n",
               result->cycles, result->instructions, result->collections, awake_percent(result, board),
               (double)result->microseconds / 1000);
    append_functions(out, profile, result->cycles, top);

    Ranking lines = rank(arena, &profile->lines, top);
    if (lines.count)
        text_print(out, "\n%12s %6s  line, with what it spends in the library and the runtime\n", "cycles", "");
    FOR_EACH (const ProfileEntry *, line, lines)
        if (line->amount)
            text_print(out, "%12" PRIu64 " %5.1f%%  %s\n", line->amount, percent(line->amount, result->cycles),
                       show_line(arena, line));

    Ranking sites = rank(arena, &profile->sites, top);
    if (sites.count) text_print(out, "\n%12s %11s  line\n", "bytes", "allocations");
    FOR_EACH (const ProfileEntry *, site, sites)
        text_print(out, "%12" PRIu64 " %11" PRIu64 "  %s\n", site->amount, site->count, show_line(arena, site));
}

static json_t *frame_as_json(Arena *arena, const ProfileEntry *function) {
    json_t *frame = json_pack("{so}", "name", json_from_text(arena, function->function));
    if (function->span.source) json_object_set_new(frame, "file", json_from_text(arena, function->span.source->path));
    return frame;
}

// A stack lists its outermost function first.
static json_t *stack_as_json(const CallNode *node) {
    if (!node->caller) return json_array();
    json_t *stack = stack_as_json(node->caller);
    json_array_append_new(stack, json_integer(node->function->index));
    return stack;
}

void append_speedscope(Text *out, const Profile *profile, const char *name) {
    json_t *frames = json_array(), *samples = json_array(), *weights = json_array();
    FOR_EACH (const ProfileEntry *, function, profile->functions.list)
        json_array_append_new(frames, frame_as_json(out->arena, function));
    FOR_EACH (const CallNode *, node, profile->calls) {
        if (!node->cycles) continue;
        json_array_append_new(samples, stack_as_json(node));
        json_array_append_new(weights, json_integer((json_int_t)node->cycles));
    }
    json_t *cycles = json_pack("{ss so ss si sI so so}", "type", "sampled", "name",
                               json_from_text(out->arena, format_text(out->arena, "cycles of %s", name)), "unit",
                               "none", "startValue", 0, "endValue", (json_int_t)profile->sampled_cycles, "samples",
                               samples, "weights", weights);
    append_json(out,
                json_pack("{ss ss s{so} s[o]}", "$schema", "https://www.speedscope.app/file-format-schema.json",
                          "exporter", "thumbc", "shared", "frames", frames, "profiles", cycles),
                JSON_COMPACT);
}
