// Gathers what the report shows as JSON (page/model.js has its types), and joins it with the page's markup, style
// and scripts.
#include "tools/reports/page.h"

#include <string.h>

#include "compiler/ir/origin.h"
#include "compiler/project/json.h"
#include "thumb/asm/addresses.h"
#include "thumb/asm/bytes.h"
#include "thumb/asm/layout.h"
#include "thumb/debug/sizes.h"
#include "thumb/image/disassemble.h"
#include "thumb/library/embedded.h"

typedef struct Reporter {
    Arena *arena;
    const Image *image;
    const EmulatorResult *run;  // may be NULL
    Disassembler disassembler;
    json_t *files, *origins;
    json_t *origin_numbers;  // an origin's JSON text -> its index
    Table numbers;           // a source or a part -> its index, as a JSON integer that `numbered` owns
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
                              json_pack("{so so sb sb}", "path", json_from_text(reporter->arena, source->path), "text",
                                        json_from_text(reporter->arena, source->text), "isUsers",
                                        is_users_source(source), "isLibrary", source->is_library));
    }
    return json_pack("[Oi]", table_get(&reporter->numbers, source), span_line(span));
}

static json_t *describe_frame(Reporter *reporter, const char *function, Span span) {
    return json_pack("{so so*}", "name", json_from_text(reporter->arena, function), "place",
                     describe_place(reporter, span));
}

// The index of the origin: its line, then each call that it was inlined through. Many instructions share one.
static json_t *number_origin(Reporter *reporter, const ThumbRoutine *routine, const Origin *origin) {
    json_t *frames = json_array();
    Span span = origin ? origin->span : (Span){0};
    if (!span.source && routine->kind == ROUTINE_FUNCTION) span = routine->span;
    for (const InlinedCall *call = origin ? origin->inlined : NULL; call; span = call->call, call = call->caller)
        json_array_append_new(frames, describe_frame(reporter, call->callee, span));
    json_array_append_new(frames, describe_frame(reporter, routine->symbol->name, span));

    Text key = {.arena = reporter->arena};
    append_json(&key, json_incref(frames), JSON_COMPACT);
    if (!json_object_get(reporter->origin_numbers, text_string(&key))) {
        json_object_set_new(reporter->origin_numbers, text_string(&key),
                            json_integer((json_int_t)json_array_size(reporter->origins)));
        json_array_append(reporter->origins, frames);
    }
    json_decref(frames);
    return json_object_get(reporter->origin_numbers, text_string(&key));
}

// An instruction stands for the run that was outlined from its place, and for its twins in folded routines.
static void add_origins(Reporter *reporter, json_t *numbers, const ThumbRoutine *routine, const ThumbNote *note) {
    if (note->outlined) {
        FOR_EACH (ThumbInstruction, inner, *note->outlined) add_origins(reporter, numbers, routine, &inner.note);
    } else {
        json_t *number = number_origin(reporter, routine, note->origin);
        if (number != json_array_get(numbers, json_array_size(numbers) - 1)) json_array_append(numbers, number);
    }
    for (const FoldedTwin *twin = note->twins; twin; twin = twin->next) {
        ThumbNote own = twin->instruction->note;
        own.twins = NULL;
        add_origins(reporter, numbers, twin->routine, &own);
    }
}

static AddressCost cost_at(const EmulatorResult *run, uint32_t address) {
    int count = !run ? 0 : COUNT_UP_TO(run->costs, address);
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
    json_t *origins = json_array();
    if (slot) add_origins(reporter, origins, slot->routine, note);
    return json_pack("[IssIIIoo]", (json_int_t)address, decoded->mnemonic, decoded->op_str, (json_int_t)cost.executions,
                     (json_int_t)cost.cycles, (json_int_t)decoded_target(reporter), origins,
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

static json_t *describe_run(Reporter *reporter, const Profile *profile) {
    const EmulatorResult *run = reporter->run;
    json_t *lines = json_array(), *services = json_array();
    FOR_EACH (const ProfileEntry *, line, profile->lines.list)
        json_array_append_new(lines, json_pack("[oII]", describe_place(reporter, line->span), (json_int_t)line->amount,
                                               (json_int_t)MAX(line->amount, line->cycles_with_callees)));
    FOR_EACH (const Service *, service, profile->services)
        json_array_append_new(services,
                              json_pack("[OoI]", table_get(&reporter->numbers, service->part),
                                        describe_place(reporter, service->line->span), (json_int_t)service->cycles));
    return json_pack("{sI sI sI sI sI sf so so}", "microseconds", (json_int_t)run->microseconds, "instructions",
                     (json_int_t)run->instructions, "cycles", (json_int_t)run->cycles, "collections",
                     (json_int_t)run->collections, "peakHeapBytes", (json_int_t)run->peak_heap_bytes, "awakePercent",
                     awake_percent(run, reporter->image->board), "lines", lines, "services", services);
}

static json_t *describe_report(Reporter *reporter, const Report *report) {
    const Image *image = reporter->image;
    json_t *parts = json_array();
    FOR_EACH (ImagePart *, part, image->parts) give_number(reporter, part, (size_t)part_index);
    FOR_EACH (ImagePart *, part, image->parts) json_array_append_new(parts, describe_part(reporter, part));
    json_t *run = report->run ? describe_run(reporter, report->profile) : NULL;
    return json_pack("{so ss sI sI so so* so so so so}", "title", json_from_text(reporter->arena, report->title),
                     "board", image->board->name, "flashRoom", (json_int_t)image->sizes.flash_room, "heapBytes",
                     (json_int_t)image->sizes.heap_bytes, "failure", json_from_text(reporter->arena, report->failure),
                     "run", run, "sizes", describe_sizes(reporter, break_down_sizes(reporter->arena, image)), "files",
                     reporter->files, "origins", reporter->origins, "parts", parts);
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

static const char *page_file(Arena *arena, const char *name) {
    return embedded_file(format_text(arena, "tools/reports/page/%s", name))->bytes;
}

void write_report(Text *out, const Report *report) {
    // As it loads, each script needs only those before it.
    static const char *const scripts[] = {"model.js", "elements.js", "view.js",     "treemap.js",
                                          "lists.js", "listings.js", "keyboard.js", "start.js"};
    Arena scratch = {0};
    Reporter reporter = {&scratch,
                         report->image,
                         report->run,
                         open_disassembler(report->image),
                         .files = json_array(),
                         .origins = json_array(),
                         .origin_numbers = json_object(),
                         .numbered = json_array()};
    Text data = {.arena = &scratch};
    append_json(&data, describe_report(&reporter, report), JSON_COMPACT);
    text_print(out, "%s<style>\n%s</style>\n<script type=\"application/json\" id=\"data\">",
               page_file(&scratch, "frame.html"), page_file(&scratch, "style.css"));
    append_script_data(out, text_string(&data));
    text_print(out, "</script>\n<script>\n");
    for (int i = 0; i < COUNT(scripts); i++) text_print(out, "%s", page_file(&scratch, scripts[i]));
    text_print(out, "</script>\n");
    json_decref(reporter.origin_numbers);
    json_decref(reporter.numbered);
    close_disassembler(&reporter.disassembler);
    arena_release(&scratch);
}
