// Prints an image in the syntax of GNU as.
//
// Compiled code is printed from its instructions, with their source lines; everything else from its bytes. No line
// needs a relocation, so the assembled object holds the very bytes of the image.
#include "thumb/image/listing.h"

#include <ctype.h>
#include <string.h>

#include "compiler/ir/origin.h"
#include "compiler/support/bits.h"
#include "compiler/support/utf8.h"
#include "thumb/asm/addresses.h"
#include "thumb/asm/bytes.h"
#include "thumb/asm/expand.h"
#include "thumb/image/disassemble.h"

enum { COMMENT_COLUMN = 40, LONGEST_COMMENT = 160, BYTES_PER_LINE = 16 };

typedef struct Lister {
    Arena *arena;
    Text *out;
    const Image *image;
    bool is_exact;        // for GNU as rather than for reading
    const char **labels;  // by index in the image's symbols; no two alike
    Table label_at;       // address -> the label that branches use
    Bits is_target;       // by halfword: a branch or a load in compiled code refers to it
    Expansion expansion;
    Disassembler disassembler;
    size_t line_start;
    Span source_line;  // the one last shown
} Lister;

static void start_line(Lister *lister, const char *indent) {
    lister->line_start = lister->out->length;
    text_print(lister->out, "%s", indent);
}

// Control characters are replaced, so that no text can end its comment.
static void print_comment_text(Text *out, const char *text, size_t length) {
    size_t shown = length > LONGEST_COMMENT ? (size_t)character_end(text, LONGEST_COMMENT) : length;
    for (size_t i = 0; i < shown; i++) text_append(out, (uint8_t)text[i] < ' ' || text[i] == 0x7f ? " " : text + i, 1);
    if (shown < length) text_print(out, "...");
}

static void end_line(Lister *lister, const char *comment) {
    Text *out = lister->out;
    if (comment) {
        int width = (int)(out->length - lister->line_start);
        text_print(out, "%*s@ ", width ? MAX(COMMENT_COLUMN - width, 1) : 0, "");
        print_comment_text(out, comment, strlen(comment));
    }
    text_print(out, "\n");
}

static void print_comment_line(Lister *lister, const char *comment) {
    start_line(lister, "");
    end_line(lister, comment);
}

static const char *make_label(Arena *arena, Names *names, Table *uses, const char *name) {
    char *label = format_text(arena, "%s%.80s", isalpha((uint8_t)*name) || *name == '_' ? "" : "_", name);
    for (char *letter = label; *letter; letter++)
        if (!isalnum((uint8_t)*letter) && *letter != '.') *letter = '_';
    const Name *key = intern_text(names, label);
    int *count = table_get(uses, key);
    if (!count) table_put(arena, uses, key, count = NEW(arena, int));
    return ++*count == 1 ? label : format_text(arena, "%s$%d", label, *count);
}

static void make_labels(Lister *lister) {
    Names names = {.arena = lister->arena};
    Table uses = {0};
    lister->labels = NEW_ARRAY(lister->arena, const char *, lister->image->symbols.count);
    FOR_EACH (ImageSymbol, symbol, lister->image->symbols) {
        const char *label = lister->labels[symbol_index] = make_label(lister->arena, &names, &uses, symbol.name);
        if (symbol.is_code) table_insert(lister->arena, &lister->label_at, symbol.address, (void *)label);
    }
}

static const char *label_for(Lister *lister, uint32_t address) {
    const char *label = table_find(&lister->label_at, address);
    return label ? label : format_text(lister->arena, ".L%x", address);
}

static void find_targets(Lister *lister) {
    const CodeLayout *code = lister->image->code;
    lister->is_target = new_bits(lister->arena, (int)(lister->image->sizes.image_bytes / 2 + 1));
    for (int i = 0; i < code->slots.count; i++) {
        const CodeSlot *slot = &code->slots.items[i];
        expand_slot_and_pool(&lister->expansion, slot);
        FOR_EACH (CodePiece, piece, lister->expansion.pieces)
            if (piece.has_target && piece.value <= code->end) bits_add(lister->is_target, (int)(piece.value / 2));
        for (int j = 0; slot->cases && j < slot->instruction->targets->count; j++)
            bits_add(lister->is_target, (int)(slot->cases[j]->address / 2));
    }
}

static void print_labels(Lister *lister, uint32_t address) {
    const Image *image = lister->image;
    int end = COUNT_UP_TO(image->symbols, address), first = end;
    while (first && image->symbols.items[first - 1].address == address) first--;
    for (int i = first; i < end; i++) text_print(lister->out, "%s:\n", lister->labels[i]);
    if (image->code && address % 2 == 0 && bits_has(lister->is_target, (int)(address / 2)) &&
        !table_find(&lister->label_at, address))
        text_print(lister->out, "%s:\n", label_for(lister, address));
}

static const char *data_directive(int size) { return size == 4 ? ".word" : size == 2 ? ".short" : ".byte"; }

// Compiled code

static void print_source_line(Lister *lister, Span span) {
    if (!span.source) return;
    int number = span_line(span);
    Span line = source_line(span.source, number);
    if (line.source == lister->source_line.source && line.start == lister->source_line.start) return;
    lister->source_line = line;
    while (line.start < line.end && isspace((uint8_t)line.source->text[line.start])) line.start++;
    text_print(lister->out, "    @ ");
    print_comment_text(lister->out, span.source->path, strlen(span.source->path));
    text_print(lister->out, ":%d: ", number);
    print_comment_text(lister->out, line.source->text + line.start, (size_t)(line.end - line.start));
    text_print(lister->out, "\n");
}

static const char *piece_comment(Lister *lister, const CodeSlot *slot, const CodePiece *piece, const char *label) {
    const ThumbNote *note = &slot->instruction->note;
    const char *name =
        piece->symbol && !(label && strcmp(label, piece->symbol->name) == 0) ? piece->symbol->name : NULL;
    if (piece->is_data || piece->address >= slot->address + slot->size) return name;
    if (!name && piece->code.instruction.mnemonic == THUMB_LDR_LITERAL)
        name =
            format_text(lister->arena, "0x%x", load_little_endian(image_bytes_at(lister->image, piece->value, 4), 4));
    const char *remark = note->comment ? note->comment : note->panic;
    if (piece->address + (uint32_t)piece->size < slot->address + slot->size) remark = NULL;
    return name && remark ? format_text(lister->arena, "%s; %s", name, remark) : name ? name : remark;
}

static void print_slot(Lister *lister, const CodeSlot *slot) {
    if (slot->instruction->note.origin && slot->size) print_source_line(lister, slot->instruction->note.origin->span);
    expand_slot_and_pool(&lister->expansion, slot);
    FOR_EACH (CodePiece, piece, lister->expansion.pieces) {
        const char *label = piece.has_target ? label_for(lister, piece.value) : NULL;
        print_labels(lister, piece.address);
        start_line(lister, "    ");
        if (piece.is_data)
            text_print(lister->out, "%s 0x%x", data_directive(piece.size), piece.value);
        else
            print_machine_code(lister->out, &piece.code, label);
        end_line(lister, piece_comment(lister, slot, &piece, label));
    }
}

static void print_heading(Lister *lister, const char *kind, const char *name, Span span) {
    text_print(lister->out, "\n");
    const char *place = span.source ? format_text(lister->arena, ", %s:%d", span.source->path, span_line(span)) : "";
    print_comment_line(lister, format_text(lister->arena, "%s %s%s", kind, name, place));
}

// Prints the routines at the given addresses, if any are given, or else all.
static void print_routines(Lister *lister, const Table *addresses) {
    const CodeLayout *code = lister->image->code;
    bool is_wanted = false;
    for (const CodeSlot *slot = code->slots.items; slot < code->slots.items + code->slots.count; slot++) {
        const ThumbRoutine *routine = slot->routine;
        if (slot->instruction->mnemonic == THUMB_ENTRY) {
            is_wanted = !addresses || table_find(addresses, slot->address);
            if (is_wanted)
                print_heading(lister, part_kind_name(routine_part_kind(routine)), routine->symbol->name, routine->span);
            lister->source_line = (Span){0};
        }
        if (is_wanted) print_slot(lister, slot);
    }
}

// Everything else

static uint32_t print_decoded(Lister *lister, uint32_t address) {
    const cs_insn *instruction = lister->disassembler.instruction;
    const char *label = table_find(&lister->label_at, decoded_branch_target(&lister->disassembler));
    const char *text = format_text(lister->arena, "%s%s%s", instruction->mnemonic, *instruction->op_str ? " " : "",
                                   instruction->op_str);
    uint32_t bits = load_little_endian(instruction->bytes, instruction->size);
    if (instruction->size == 4) bits = bits << 16 | bits >> 16;
    if (lister->is_exact) {
        text_print(lister->out, ".inst.%c 0x%0*x", instruction->size == 4 ? 'w' : 'n', 2 * instruction->size, bits);
        end_line(lister, label ? format_text(lister->arena, "%s <%s>", text, label) : text);
    } else {
        text_print(lister->out, "%s", text);
        end_line(lister, format_text(lister->arena, "%x%s%s", address, label ? ", to " : "", label ? label : ""));
    }
    return instruction->size;
}

static uint32_t print_data(Lister *lister, uint32_t address, uint32_t end, const LinkSymbol *symbol) {
    int size = address % 4 == 0 && end - address >= 4 ? 4 : 1;
    uint32_t length = symbol ? 4 : MIN(end - address, address % 4 ? 4 - address % 4 : BYTES_PER_LINE) / size * size;
    const uint8_t *bytes = image_bytes_at(lister->image, address, length);
    text_print(lister->out, "%s", data_directive(size));
    for (uint32_t i = 0; i < length; i += (uint32_t)size)
        text_print(lister->out, "%s 0x%0*x", i ? "," : "", 2 * size, load_little_endian(bytes + i, size));
    end_line(lister, symbol ? symbol->name : NULL);
    return length;
}

// Stops at each symbol and mapping.
static void print_bytes(Lister *lister, uint32_t address, uint32_t end) {
    const Image *image = lister->image;
    while (address < end) {
        int symbol = COUNT_UP_TO(image->symbols, address);
        uint32_t stop = symbol < image->symbols.count ? MIN(end, image->symbols.items[symbol].address) : end;
        bool is_code = image_holds_code(image, address, &stop);
        print_labels(lister, address);
        start_line(lister, "    ");
        if (is_code && disassemble_at(&lister->disassembler, address, stop))
            address += print_decoded(lister, address);
        else
            address += print_data(lister, address, is_code ? MIN(stop, address + 2) : stop, NULL);
    }
}

static void print_part(Lister *lister, const ImagePart *part) {
    uint32_t address = part->address;
    print_heading(lister, part_kind_name(part->kind), part->name, part->span);
    for (int i = 0; part->data && i < part->data->relocations.count; i++) {
        DataRelocation relocation = part->data->relocations.items[i];
        uint32_t word = part->address + (uint32_t)relocation.offset;
        if (word < address || word % 4) continue;
        print_bytes(lister, address, word);
        print_labels(lister, word);
        start_line(lister, "    ");
        address = word + print_data(lister, word, word + 4, relocation.symbol);
    }
    print_bytes(lister, address, part->address + part->size);
}

static Lister open_lister(Arena *arena, Text *out, const Image *image, bool is_exact) {
    if (!image->mappings.count) image = guess_mappings(arena, image);
    Lister lister = {arena,
                     out,
                     image,
                     is_exact,
                     .expansion = {.arena = arena, .layout = image->code},
                     .disassembler = open_disassembler(image)};
    make_labels(&lister);
    if (image->code) find_targets(&lister);
    return lister;
}

void write_listing(Text *out, const Image *image) {
    Arena scratch = {0};
    Lister lister = open_lister(&scratch, out, image, true);
    text_print(out, "@ The flash of %s from address 0x%x, as thumbc linked it.\n", image->board->name,
               image->board->image_start);
    text_print(out, "    .syntax unified\n    .cpu cortex-m%d\n    .thumb\n    .text\n    .balign 4\n",
               image->board->cpu == CPU_CORTEX_M0 ? 0 : 4);
    uint32_t address = image->board->image_start;
    FOR_EACH (ImagePart *, part, image->parts) {
        if (part->address >= image->code->start) break;
        print_bytes(&lister, address, part->address);
        print_part(&lister, part);
        address = part->address + part->size;
    }
    print_bytes(&lister, address, image->code->start);
    print_routines(&lister, NULL);
    print_bytes(&lister, image->code->end, image->board->image_start + image->sizes.image_bytes);
    close_disassembler(&lister.disassembler);
    arena_release(&scratch);
}

static bool print_named(Lister *lister, const char *name) {
    const Image *image = lister->image;
    Table compiled = {0};
    bool found = false;
    FOR_EACH (ImageSymbol, symbol, image->symbols) {
        if (!symbol.is_code || strcmp(symbol.name, name) != 0) continue;
        found = true;
        const ImageSymbol *holder = image_symbol_at(image, symbol.address);  // it may be one entry of a larger routine
        if (!holder) continue;
        if (image->code && symbol.address >= image->code->start)
            table_insert(lister->arena, &compiled, holder->address, (void *)holder);
        else if (image_bytes_at(image, holder->address, holder->size))
            print_bytes(lister, holder->address, holder->address + holder->size);
    }
    if (compiled.count) print_routines(lister, &compiled);
    return found;
}

static void print_all(Lister *lister) {
    const Image *image = lister->image;
    if (image->code) {
        print_routines(lister, NULL);
        FOR_EACH (ImagePart *, part, image->parts)
            if (part->kind == PART_DISPATCH) print_part(lister, part);
    } else {
        FOR_EACH (ImageSegment, segment, image->segments) {
            print_comment_line(lister, format_text(lister->arena, "from address 0x%x", segment.address));
            print_bytes(lister, segment.address, segment.address + segment.size);
        }
    }
}

bool print_assembly(Text *out, const Image *image, const char *function_name) {
    Arena scratch = {0};
    Lister lister = open_lister(&scratch, out, image, false);
    bool found = !function_name || print_named(&lister, function_name);
    if (!function_name) print_all(&lister);
    close_disassembler(&lister.disassembler);
    arena_release(&scratch);
    return found;
}
