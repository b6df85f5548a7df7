// Gathers what the report shows as JSON (page.js has its types), and joins it with the page's markup, style and
// script.
#include "tools/reports/page.h"

#include <string.h>

#include "compiler/project/json.h"
#include "thumb/asm/addresses.h"
#include "thumb/asm/bytes.h"
#include "thumb/asm/layout.h"
#include "thumb/debug/sizes.h"
#include "thumb/debug/trace.h"
#include "thumb/image/disassemble.h"
#include "thumb/library/embedded.h"

typedef struct Reporter {
    Arena *arena;
    const Image *image;
    const EmulatorResult *run;
    Disassembler disassembler;
    Tracer *tracer;
    Trace trace;
    json_t *files;
    Table numbers;  // a source or a part -> its index, as a JSON integer that `numbered` owns
    json_t *numbered;
} Reporter;

static void give_number(Reporter *reporter, const void *thing, size_t number) {
    json_t *value = json_integer((json_int_t)number);
    json_array_append_new(reporter->numbered, value);
    table_put(reporter->arena, &reporter->numbers, thing, value);
}

// A file joins the report when something first refers to it. NULL for a span that is nowhere.
static json_t *describe_place(Reporter *reporter, Span span) {
    const Source *source = span.source;
    if (!source) return NULL;
    if (!table_get(&reporter->numbers, source)) {
        give_number(reporter, source, json_array_size(reporter->files));
        json_array_append_new(reporter->files,
                              json_pack("{soso}", "path", json_from_text(reporter->arena, source->path), "text",
                                        json_from_text(reporter->arena, source->text)));
    }
    return json_pack("[Oi]", table_get(&reporter->numbers, source), span_line(span));
}

// The line that the instruction came from, then each call that it was inlined through.
static json_t *describe_origin(Reporter *reporter, uint32_t address) {
    json_t *places = json_array();
    trace_address(reporter->tracer, address, &reporter->trace);
    FOR_EACH (TraceFrame, frame, reporter->trace.frames)
        if (frame.span.source) json_array_append_new(places, describe_place(reporter, frame.span));
    return places;
}

static AddressCost cost_at(const EmulatorResult *run, uint32_t address) {
    int count = COUNT_UP_TO(run->costs, address);
    return count && run->costs.items[count - 1].address == address ? run->costs.items[count - 1] : (AddressCost){0};
}

// What the instruction last decoded branches to, or the word that it loads from a pool; 0 for neither.
static uint32_t decoded_target(const Reporter *reporter) {
    uint32_t literal = decoded_literal_address(&reporter->disassembler);
    const uint8_t *word = literal ? image_bytes_at(reporter->image, literal, 4) : NULL;
    return word ? load_little_endian(word, 4) : decoded_branch_target(&reporter->disassembler);
}

static json_t *describe_instruction(Reporter *reporter, uint32_t address) {
    const cs_insn *decoded = reporter->disassembler.instruction;
    const CodeSlot *slot = slot_at(reporter->image->code, address);
    const ThumbNote *note = slot ? &slot->instruction->note : &(ThumbNote){0};
    const char *remark = note->comment ? note->comment : note->panic;
    AddressCost cost = cost_at(reporter->run, address);
    return json_pack("[IssIIIoo]", (json_int_t)address, decoded->mnemonic, decoded->op_str, (json_int_t)cost.executions,
                     (json_int_t)cost.cycles, (json_int_t)decoded_target(reporter), describe_origin(reporter, address),
                     json_from_text(reporter->arena, remark ? remark : ""));
}

// Pools and jump tables are left out.
static json_t *describe_code(Reporter *reporter, const ImagePart *part) {
    json_t *code = json_array();
    for (uint32_t address = part->address; address < part->address + part->size;) {
        uint32_t end = part->address + part->size;
        if (!image_holds_code(reporter->image, address, &end)) {
            address = end;
        } else if (disassemble_at(&reporter->disassembler, address, end)) {
            json_array_append_new(code, describe_instruction(reporter, address));
            address += reporter->disassembler.instruction->size;
        } else {
            address += 2;
        }
    }
    return code;
}

static json_t *describe_part(Reporter *reporter, const ImagePart *part) {
    json_t *keeper = part->kept_by ? table_get(&reporter->numbers, part->kept_by) : NULL;
    json_t *place = describe_place(reporter, part->span);
    return json_pack("{so ss so* sO* sI sI sI sI so}", "name", json_from_text(reporter->arena, part->name), "kind",
                     part_kind_name(part->kind), "place", place, "keeper", keeper, "address", (json_int_t)part->address,
                     "size", (json_int_t)part->size, "flash", (json_int_t)part->flash_bytes, "ram",
                     (json_int_t)part->ram_bytes, "code", describe_code(reporter, part));
}

static json_t *describe_sizes(Reporter *reporter, const SizeNode *node) {
    json_t *children = json_array(), *parts = json_array();
    FOR_EACH (SizeNode *, child, node->children) json_array_append_new(children, describe_sizes(reporter, child));
    FOR_EACH (const ImagePart *, part, node->parts) json_array_append(parts, table_get(&reporter->numbers, part));
    return json_pack("{so sI sI so so}", "name", json_from_text(reporter->arena, node->name), "flash",
                     (json_int_t)node->flash_bytes, "ram", (json_int_t)node->ram_bytes, "children", children, "parts",
                     parts);
}

static json_t *describe_run(const EmulatorResult *run) {
    return json_pack("{sI sI sI sI}", "microseconds", (json_int_t)run->microseconds, "instructions",
                     (json_int_t)run->instructions, "collections", (json_int_t)run->collections, "peakHeapBytes",
                     (json_int_t)run->peak_heap_bytes);
}

static json_t *describe_report(Reporter *reporter, const char *title) {
    const Image *image = reporter->image;
    json_t *parts = json_array();
    FOR_EACH (ImagePart *, part, image->parts) give_number(reporter, part, (size_t)part_index);
    FOR_EACH (ImagePart *, part, image->parts) json_array_append_new(parts, describe_part(reporter, part));
    return json_pack(
        "{so ss sI sI sI so so so so}", "title", json_from_text(reporter->arena, title), "board", image->board->name,
        "flashSize", (json_int_t)image->board->flash_size, "megahertz", (json_int_t)image->board->megahertz,
        "heapBytes", (json_int_t)image->sizes.heap_bytes, "run", describe_run(reporter->run), "sizes",
        describe_sizes(reporter, break_down_sizes(reporter->arena, image)), "files", reporter->files, "parts", parts);
}

// No `<` is left, so no text of the user's can end the element or open a comment in it.
static void append_script_data(Text *out, const char *json) {
    for (;;) {
        size_t length = strcspn(json, "<");
        text_append(out, json, length);
        if (!json[length]) return;
        text_print(out, "\\u003c");
        json += length + 1;
    }
}

void write_report(Text *out, const char *title, const Image *image, const EmulatorResult *run) {
    Arena scratch = {0};
    Reporter reporter = {&scratch,
                         image,
                         run,
                         open_disassembler(image),
                         new_tracer(&scratch, image),
                         .files = json_array(),
                         .numbered = json_array()};
    Text data = {.arena = &scratch};
    append_json(&data, describe_report(&reporter, title), JSON_COMPACT);
    text_print(out, "%s<style>\n%s</style>\n<script type=\"application/json\" id=\"data\">",
               embedded_file("tools/reports/page.html")->bytes, embedded_file("tools/reports/page.css")->bytes);
    append_script_data(out, text_string(&data));
    text_print(out, "</script>\n<script>\n%s</script>\n", embedded_file("tools/reports/page.js")->bytes);
    json_decref(reporter.numbered);
    close_disassembler(&reporter.disassembler);
    arena_release(&scratch);
}
