// Writes .debug_line, .debug_info, .debug_abbrev and .debug_frame. The program is one compilation unit.
#include "thumb/debug/dwarf.h"

#include <dwarf.h>
#include <string.h>

#include "compiler/ir/origin.h"
#include "thumb/asm/bytes.h"
#include "thumb/asm/layout.h"
#include "thumb/debug/frame.h"

enum { DWARF_VERSION = 4, FRAME_VERSION = 1, ADDRESS_SIZE = 4, CODE_UNIT = 2 };

// The slots of one routine, after its own entry, and its addresses.
typedef struct RoutineCode {
    const ThumbRoutine *routine;
    const CodeSlot *slots;
    uint32_t start, end;
} RoutineCode;

typedef struct Describer {
    Arena *arena;
    const CodeLayout *code;
    LIST(RoutineCode) routines;
    LIST(const Source *) files;
    Table file_numbers;  // Source -> int, from 1
} Describer;

static void put_byte(Text *out, uint32_t value) { append_little_endian(out, value, 1); }
static void put_word(Text *out, uint32_t value) { append_little_endian(out, value, 4); }
static void put_string(Text *out, const char *text) { text_append(out, text, strlen(text) + 1); }

static void put_unsigned(Text *out, uint32_t value) {
    for (; value >= 0x80; value >>= 7) put_byte(out, value | 0x80);
    put_byte(out, value);
}

static void put_signed(Text *out, int32_t value) {
    for (; value < -0x40 || value >= 0x40; value >>= 7) put_byte(out, (uint32_t)value | 0x80);
    put_byte(out, (uint32_t)value & 0x7f);
}

// A word that will hold the distance from its own end to where close_length() is called.
static size_t open_length(Text *out) {
    put_word(out, 0);
    return out->length;
}

static void close_length(Text *out, size_t start) {
    store_little_endian((uint8_t *)out->bytes + start - 4, (uint32_t)(out->length - start), 4);
}

static uint32_t file_number(Describer *describer, Span span) {
    if (!span.source) return 0;
    uint32_t *number = table_get(&describer->file_numbers, span.source);
    if (!number) {
        PUSH(describer->arena, describer->files, span.source);
        *(number = NEW(describer->arena, uint32_t)) = (uint32_t)describer->files.count;
        table_put(describer->arena, &describer->file_numbers, span.source, number);
    }
    return *number;
}

static uint32_t line_number(Span span) { return span.source ? (uint32_t)span_line(span) : 0; }

static void list_routines(Describer *describer) {
    const CodeLayout *code = describer->code;
    for (const CodeSlot *entry = code->slots.items, *end = entry + code->slots.count, *next; entry < end;
         entry = next) {
        next = entry + 1 + entry->routine->instructions.count;
        RoutineCode routine = {entry->routine, entry + 1, entry->address, next < end ? next->address : code->end};
        if (routine.end > routine.start) PUSH(describer->arena, describer->routines, routine);
    }
}

// Lines

typedef struct LineState {
    uint32_t address, file, line;
    bool has_row;
    const InlinedCall *inlined;  // that the last instruction lay in
} LineState;

static void put_extended(Text *out, uint32_t operation, uint32_t operand_size) {
    put_byte(out, 0);
    put_unsigned(out, 1 + operand_size);
    put_byte(out, operation);
}

static void advance_address(Text *out, LineState *state, uint32_t address) {
    put_byte(out, DW_LNS_advance_pc);
    put_unsigned(out, (address - state->address) / CODE_UNIT);
    state->address = address;
}

static void put_row(Describer *describer, Text *out, LineState *state, uint32_t address, Span span) {
    uint32_t file = file_number(describer, span), line = line_number(span);
    if (!file || (state->has_row && file == state->file && line == state->line)) return;
    if (file != state->file) {
        put_byte(out, DW_LNS_set_file);
        put_unsigned(out, file);
    }
    advance_address(out, state, address);
    put_byte(out, DW_LNS_advance_line);
    put_signed(out, (int32_t)(line - state->line));
    put_byte(out, DW_LNS_copy);
    *state = (LineState){address, file, line, true, state->inlined};
}

// A line that is only an inlined call has no code of its own, and needs a row all the same to have a breakpoint.
static void put_call_rows(Describer *describer, Text *out, LineState *state, uint32_t address,
                          const InlinedCall *call) {
    for (const InlinedCall *open = state->inlined; call && open; open = open->caller)
        if (open == call) return;
    if (!call) return;
    put_call_rows(describer, out, state, address, call->caller);
    put_row(describer, out, state, address, call->call);
}

// A call of outlined code gets a row for every line that it covers, so that each can have a breakpoint.
static void put_rows(Describer *describer, Text *out, LineState *state, uint32_t address,
                     const ThumbInstruction *instruction) {
    const ThumbNote *note = &instruction->note;
    for (int i = 0; note->outlined && i < note->outlined->count; i++)
        put_rows(describer, out, state, address, &note->outlined->items[i]);
    if (!note->origin) return;
    Origin origin = origin_in_program(*note->origin);
    put_call_rows(describer, out, state, address, origin.inlined);
    put_row(describer, out, state, address, origin.span);
    state->inlined = origin.inlined;
}

static void put_routine_lines(Describer *describer, Text *out, RoutineCode code) {
    LineState state = {code.start, .file = 1, .line = 1};
    put_extended(out, DW_LNE_set_address, ADDRESS_SIZE);
    put_word(out, code.start);
    put_row(describer, out, &state, code.start, code.routine->span);
    for (const CodeSlot *slot = code.slots; slot < code.slots + code.routine->instructions.count; slot++)
        if (slot->size) put_rows(describer, out, &state, slot->address, slot->instruction);
    advance_address(out, &state, code.end);
    put_extended(out, DW_LNE_end_sequence, 0);
}

// Comes after the entries, which may name files that have no line of their own.
static void put_lines(Describer *describer, Text *out) {
    // No special opcode is used, so the line base and range mean nothing.
    static const uint8_t settings[] = {CODE_UNIT, 1, true, 0, 1, DW_LNS_set_file + 1, 0, 1, 1, 1};
    Text program = {.arena = describer->arena};
    FOR_EACH (RoutineCode, code, describer->routines)
        if (code.routine->kind == ROUTINE_FUNCTION) put_routine_lines(describer, &program, code);
    size_t unit = open_length(out);
    append_little_endian(out, DWARF_VERSION, 2);
    size_t header = open_length(out);
    text_append(out, settings, sizeof settings);
    put_byte(out, 0);  // no directories
    FOR_EACH (const Source *, source, describer->files) {
        put_string(out, source->path);
        append_little_endian(out, 0, 3);  // directory, time and length
    }
    put_byte(out, 0);
    close_length(out, header);
    text_append(out, text_string(&program), program.length);
    close_length(out, unit);
}

// Entries

typedef enum Abbreviation { END_OF_CHILDREN, UNIT, FUNCTION, INLINED_FUNCTION, INLINED_CALL } Abbreviation;

// clang-format off
#define ADDRESSES DW_AT_low_pc, DW_FORM_addr, DW_AT_high_pc, DW_FORM_data4
static const uint8_t abbreviations[] = {
    UNIT, DW_TAG_compile_unit, DW_CHILDREN_yes, DW_AT_producer, DW_FORM_string, DW_AT_name, DW_FORM_string,
        DW_AT_stmt_list, DW_FORM_sec_offset, ADDRESSES, 0, 0,
    FUNCTION, DW_TAG_subprogram, DW_CHILDREN_yes, DW_AT_name, DW_FORM_string, DW_AT_decl_file, DW_FORM_udata,
        DW_AT_decl_line, DW_FORM_udata, ADDRESSES, 0, 0,
    // Without a linkage name, addr2line gives that of the symbol around the address.
    INLINED_FUNCTION, DW_TAG_subprogram, DW_CHILDREN_no, DW_AT_name, DW_FORM_string, DW_AT_linkage_name, DW_FORM_string,
        DW_AT_inline, DW_FORM_data1, 0, 0,
    INLINED_CALL, DW_TAG_inlined_subroutine, DW_CHILDREN_yes, DW_AT_abstract_origin, DW_FORM_ref4,
        DW_AT_call_file, DW_FORM_udata, DW_AT_call_line, DW_FORM_udata, ADDRESSES, 0, 0,
    0,
};
// clang-format on

// An entry whose addresses have begun; its length is filled in when they end.
typedef struct OpenCall {
    const InlinedCall *call;
    uint32_t start;
    size_t length_at;
} OpenCall;

typedef struct EntryWriter {
    Describer *describer;
    Text *out;
    Names names;
    Table inlined_functions;  // Name -> the offset of its entry
    LIST(OpenCall) open;      // outermost first
} EntryWriter;

static uint32_t *inlined_function(EntryWriter *writer, const char *name) {
    const Name *key = intern_text(&writer->names, name);
    uint32_t *offset = table_get(&writer->inlined_functions, key);
    if (offset) return offset;
    *(offset = NEW(writer->describer->arena, uint32_t)) = (uint32_t)writer->out->length;
    table_put(writer->describer->arena, &writer->inlined_functions, key, offset);
    put_byte(writer->out, INLINED_FUNCTION);
    put_string(writer->out, name);
    put_string(writer->out, name);
    put_byte(writer->out, DW_INL_inlined);
    return offset;
}

static void put_place(EntryWriter *writer, Span span) {
    put_unsigned(writer->out, file_number(writer->describer, span));
    put_unsigned(writer->out, line_number(span));
}

static void close_calls(EntryWriter *writer, int depth, uint32_t address) {
    while (writer->open.count > depth) {
        OpenCall call = POP(writer->open);
        store_little_endian((uint8_t *)writer->out->bytes + call.length_at, address - call.start, 4);
        put_byte(writer->out, END_OF_CHILDREN);
    }
}

// Sees that the call and its callers are open, and returns how many they are. Each unbroken run of a call is an entry.
static int open_calls(EntryWriter *writer, const InlinedCall *call, uint32_t address) {
    if (!call) return 0;
    int depth = open_calls(writer, call->caller, address);
    if (depth < writer->open.count && writer->open.items[depth].call == call) return depth + 1;
    close_calls(writer, depth, address);
    put_byte(writer->out, INLINED_CALL);
    put_word(writer->out, *inlined_function(writer, call->callee));
    put_place(writer, call->call);
    put_word(writer->out, address);
    PUSH(writer->describer->arena, writer->open, (OpenCall){call, address, writer->out->length});
    put_word(writer->out, 0);
    return depth + 1;
}

// Its span is nowhere if the slot holds no code that has source.
static Origin slot_origin(const CodeSlot *slot) {
    const Origin *origin = slot->instruction->note.origin;
    return slot->size && origin ? origin_in_program(*origin) : (Origin){0};
}

static void put_function(EntryWriter *writer, RoutineCode code) {
    const CodeSlot *end = code.slots + code.routine->instructions.count;
    for (const CodeSlot *slot = code.slots; slot < end; slot++)
        for (const InlinedCall *call = slot_origin(slot).inlined; call; call = call->caller)
            inlined_function(writer, call->callee);
    put_byte(writer->out, FUNCTION);
    put_string(writer->out, code.routine->symbol->name);
    put_place(writer, code.routine->span);
    put_word(writer->out, code.start);
    put_word(writer->out, code.end - code.start);
    for (const CodeSlot *slot = code.slots; slot < end; slot++)
        if (slot_origin(slot).span.source)
            close_calls(writer, open_calls(writer, slot_origin(slot).inlined, slot->address), slot->address);
    close_calls(writer, 0, code.end);
    put_byte(writer->out, END_OF_CHILDREN);
}

static void put_entries(Describer *describer, Text *out) {
    EntryWriter writer = {describer, out, .names = {.arena = describer->arena}};
    size_t unit = open_length(out);
    append_little_endian(out, DWARF_VERSION, 2);
    put_word(out, 0);  // where the abbreviations start
    put_byte(out, ADDRESS_SIZE);
    put_byte(out, UNIT);
    put_string(out, "thumbc");
    put_string(out, "<program>");
    put_word(out, 0);  // where the lines start
    put_word(out, describer->code->start);
    put_word(out, describer->code->end - describer->code->start);
    FOR_EACH (RoutineCode, code, describer->routines)
        if (code.routine->kind == ROUTINE_FUNCTION) put_function(&writer, code);
    put_byte(out, END_OF_CHILDREN);
    close_length(out, unit);
}

// Frames

static void close_frame_entry(Text *out, size_t start) {
    while (out->length % ADDRESS_SIZE) put_byte(out, DW_CFA_nop);
    close_length(out, start);
}

static void put_register_rule(Text *out, const Frame *frame, uint32_t number) {
    int holder = number == THUMB_LR ? frame->return_register : (int)number;
    if (frame->saved_at[number]) {
        put_byte(out, DW_CFA_offset | number);
        put_unsigned(out, (uint32_t)frame->saved_at[number] / 4);
        return;
    }
    put_byte(out, holder == (int)number ? DW_CFA_same_value : holder == THUMB_PC ? DW_CFA_undefined : DW_CFA_register);
    put_unsigned(out, number);
    if (holder != (int)number && holder != THUMB_PC) put_unsigned(out, (uint32_t)holder);
}

static void put_frame_change(Text *out, const Frame *old, const Frame *frame) {
    if (frame->depth != old->depth && frame->depth >= 0) {
        put_byte(out, DW_CFA_def_cfa_offset);
        put_unsigned(out, (uint32_t)frame->depth);
    }
    for (uint32_t number = 0; number <= THUMB_LR; number++)
        if (frame->saved_at[number] != old->saved_at[number] ||
            (number == THUMB_LR && frame->return_register != old->return_register))
            put_register_rule(out, frame, number);
}

static void put_frame_entry(Text *out, FrameChanges changes, uint32_t end) {
    REQUIRE(changes.items);
    size_t entry = open_length(out);
    put_word(out, 0);  // the common entry
    put_word(out, changes.items[0].address);
    put_word(out, end - changes.items[0].address);
    for (const FrameChange *change = changes.items + 1; change < changes.items + changes.count; change++) {
        if (change->address == end) break;
        put_byte(out, DW_CFA_advance_loc4);
        put_word(out, (change->address - change[-1].address) / CODE_UNIT);
        put_frame_change(out, &change[-1].frame, &change->frame);
    }
    close_frame_entry(out, entry);
}

static void put_routine_frames(Text *out, RoutineCode code) {
    Arena scratch = {0};
    const Frame **frames = find_frames(&scratch, code.routine), *frame = NULL;
    FrameChanges changes = {0};
    for (int i = 0; i < code.routine->instructions.count; i++) {
        if (!frames[i] || frames[i] == frame) continue;
        frame = frames[i];
        PUSH(&scratch, changes, (FrameChange){code.slots[i].address, *frame});
    }
    put_frame_entry(out, changes, code.end);
    arena_release(&scratch);
}

// Without these, gdb cannot step over a call to the runtime.
static void put_runtime_frames(Arena *arena, Text *out, const Image *image) {
    uint32_t described = 0;
    FOR_EACH (ImageSymbol, symbol, image->symbols) {
        if (!symbol.is_code || !symbol.size || symbol.address < described || slot_at(image->code, symbol.address))
            continue;
        described = symbol.address + symbol.size;
        put_frame_entry(out, guess_frames(arena, image, &symbol), described);
    }
}

static void put_frames(Describer *describer, Text *out) {
    size_t common = open_length(out);
    put_word(out, DW_CIE_ID_32);
    put_byte(out, FRAME_VERSION);
    put_string(out, "");
    put_unsigned(out, CODE_UNIT);
    put_signed(out, -4);
    put_byte(out, THUMB_LR);
    put_byte(out, DW_CFA_def_cfa);
    put_unsigned(out, THUMB_SP);
    put_unsigned(out, 0);
    close_frame_entry(out, common);
    FOR_EACH (RoutineCode, code, describer->routines) put_routine_frames(out, code);
}

void write_elf_with_dwarf(Text *out, const Image *image) {
    Arena *arena = out->arena;
    Describer describer = {arena, .code = image->code};
    Text entries = {.arena = arena}, shapes = entries, lines = entries, frames = entries;
    list_routines(&describer);
    text_append(&shapes, abbreviations, sizeof abbreviations);
    put_entries(&describer, &entries);
    put_lines(&describer, &lines);
    put_frames(&describer, &frames);
    put_runtime_frames(arena, &frames, image);
    ExtraSections sections = {0};
    PUSH(arena, sections, (ExtraSection){".debug_abbrev", shapes});
    PUSH(arena, sections, (ExtraSection){".debug_info", entries});
    PUSH(arena, sections, (ExtraSection){".debug_line", lines});
    PUSH(arena, sections, (ExtraSection){".debug_frame", frames});
    write_elf(out, image, sections);
}
