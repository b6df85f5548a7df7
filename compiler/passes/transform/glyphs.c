// The *holders* of a table are the literals that have it, or a table read from another holder, as a member. One walk
// checks every use of a holder, and starts again whenever it finds a new one.
#include "compiler/passes/transform/glyphs.h"

#include "compiler/ir/operation.h"
#include "compiler/ir/program.h"
#include "compiler/passes/analysis/effects.h"
#include "compiler/support/utf8.h"

enum { FIRST_PRINTABLE = ' ', PRINTABLE_COUNT = '~' - ' ' + 1, LARGEST_GLYPH = 256 };

typedef struct Font {
    Arena *scratch;
    const Name *key;  // of the member that is the table
    Table holders;
    bool has_new_holder;
} Font;

static int code_at(const Name *table, int offset) {
    return (uint8_t)table->text[offset] | (uint8_t)table->text[offset + 1] << 8;
}

// The bytes that the glyphs of ASCII take, if the buffer is a font with glyphs of that size; or else 0.
static int ascii_size(const Name *table, int glyph_size) {
    if (table->length % glyph_size || table->length / glyph_size < PRINTABLE_COUNT) return 0;
    int size = 0;
    for (int index = 0, previous = 0; index < table->length / glyph_size; index++) {
        int code = code_at(table, index * glyph_size);
        if (index < PRINTABLE_COUNT ? code != FIRST_PRINTABLE + index : code <= previous) return 0;
        if (code <= LAST_ASCII) size += glyph_size;
        previous = code;
    }
    return size;
}

static bool may_be_holder(const Font *font, Fact fact) {
    if (!may_be(fact, KIND_MAP)) return false;
    for (int i = 0; fact.sites && i < fact.sites->count; i++)
        if (fact.sites->sites[i]->allocation && table_get(&font->holders, fact.sites->sites[i]->allocation))
            return true;
    return !fact.sites;
}

static bool is_table(const Font *font, Instruction *value) {
    value = underlying(value);
    return value->operation == OP_GET_MEMBER && value->access.member->name == font->key &&
           may_be_holder(font, operand(value, 0)->fact);
}

static bool handles_only_ascii(const Function *function) {
    bool reads_character = false;
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (instruction, block) {
            if (may_be(instruction->fact, KIND_STRING) && !instruction->fact.is_ascii) return false;
            FOR_EACH (Instruction *, value, instruction->operands)
                if (may_be(value->fact, KIND_STRING) && !value->fact.is_ascii) return false;
            reads_character |= instruction->operation == OP_CHAR_CODE_AT;
        }
    return reads_character;
}

// A holder may travel anywhere, but its members must not be changed, or read but by name.
static bool is_safe_use_of_holder(const Font *font, const Instruction *user, int index) {
    if (user->operation == OP_GET_MEMBER) return user->access.member->name != font->key || is_bundled_code(user);
    if (user->operation == OP_CALL_MEMBER) return true;
    if (user->operation == OP_CALL_NATIVE)
        return user->native->parameters[index] != N_MAP && !(user->native->flow & (REFLECTS | FOREIGN));
    return family_of(user->operation) != FAMILY_LOOKUP || index > 0;
}

static bool is_safe_use_of_table(Font *font, Instruction *user, int index) {
    if (is_alias(user)) return index == 0;
    if (user->operation == OP_NEW_MAP) {
        font->has_new_holder |= !table_get(&font->holders, user);
        table_put(font->scratch, &font->holders, user, font);
        return operand(user, index - 1)->constant.text == font->key;
    }
    bool only_reads = !(effects_of(user) & ~(READS_FIELDS | READS_ITEMS | ALLOCATES | PANICS)) && has_result(user) &&
                      is_only(user->fact, KINDS_NUMBER | KIND_BUFFER);
    return only_reads && handles_only_ascii(user->block->function);
}

static bool are_uses_safe(Font *font, const Function *function) {
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (user, block)
            FOR_EACH (Instruction *, value, user->operands) {
                if (may_be_holder(font, value->fact) && !is_safe_use_of_holder(font, user, value_index)) return false;
                if (is_table(font, value) && !is_safe_use_of_table(font, user, value_index)) return false;
            }
    return true;
}

static bool needs_only_ascii(const Program *program, Instruction *literal, const Name *key) {
    Arena scratch = {0};
    Font font = {&scratch, key, .has_new_holder = true};
    table_put(&scratch, &font.holders, literal, &font);
    bool is_safe = true;
    while (is_safe && font.has_new_holder) {
        font.has_new_holder = false;
        FOR_EACH (const Function *, function, program->functions) is_safe = is_safe && are_uses_safe(&font, function);
    }
    arena_release(&scratch);
    return is_safe;
}

static void cut_member(Program *program, Instruction *literal, int index) {
    const Instruction *value = operand(literal, index);
    if (!is_constant(value) || value->constant.kind != CONSTANT_BUFFER) return;
    const Name *table = value->constant.text;
    int size = 0;
    for (int glyph_size = 2; glyph_size <= LARGEST_GLYPH && !size; glyph_size++) size = ascii_size(table, glyph_size);
    if (size && size < table->length && needs_only_ascii(program, literal, operand(literal, index - 1)->constant.text))
        literal->operands.items[index] = constant_buffer(program, (const uint8_t *)table->text, (size_t)size);
}

void drop_unused_glyphs(Program *program, const CompileOptions *options) {
    if (!is_enabled(options, OPTIMIZE_INFER)) return;
    summarize_effects(program);
    FOR_EACH (Function *, function, program->functions)
        FOR_EACH (Block *, block, function->blocks)
            FOR_EACH_INSTRUCTION (literal, block) {
                if (literal->operation != OP_NEW_MAP || !is_bundled_code(literal)) continue;
                for (int index = 1; index < literal->operands.count; index += 2) cut_member(program, literal, index);
            }
}
