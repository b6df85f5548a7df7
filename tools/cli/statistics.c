// Writes an image's sizes and a run's counts as JSON.
#include "tools/cli/statistics.h"

#include "compiler/project/json.h"
#include "tools/host/files.h"

void write_statistics(Log *log, const char *path, const Build *build, const Image *image,
                      const EmulatorResult *result) {
    if (!path) return;
    json_t *object = json_object();
    if (image->parts.count) {
        set_json_count(object, "code_bytes", image->sizes.code_bytes);
        set_json_count(object, "literal_bytes", image->sizes.literal_bytes);
        set_json_count(object, "runtime_bytes", image->sizes.runtime_bytes);
        set_json_count(object, "heap_bytes", image->sizes.heap_bytes);
        if (image->sizes.deepest_stack) set_json_count(object, "deepest_stack_bytes", image->sizes.deepest_stack);
    }
    set_json_count(object, "image_bytes", image->sizes.image_bytes);
    if (build && build->compilation->saved_image_bytes)
        set_json_count(object, "saved_image_bytes", build->compilation->saved_image_bytes);
    if (result) {
        set_json_count(object, "instructions", result->instructions);
        set_json_count(object, "cycles", result->cycles);
        set_json_count(object, "microseconds", result->microseconds);
        set_json_count(object, "collections", result->collections);
        set_json_count(object, "peak_heap_bytes", result->peak_heap_bytes);
    }
    if (result && result->frames.count > 1) {
        set_json_count(object, "frames", result->frames.count);
        set_json_count(object, "mean_frame_microseconds", result->frames.microseconds / (result->frames.count - 1));
        set_json_count(object, "worst_frame_microseconds", result->frames.worst_microseconds);
    }
    Text text = {.arena = log->arena};
    append_json(&text, object, JSON_INDENT(2));
    write_file(log, path, &text);
}
