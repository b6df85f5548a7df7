// Each constant gets one object, made when it is first asked for.
#include "thumb/emit/literals.h"

#include <math.h>
#include <string.h>

#include "compiler/ir/representation.h"
#include "compiler/support/text.h"
#include "compiler/support/utf8.h"
#include "thumb/emit/entries.h"

// Only the collector reads a size, and never in flash, so a huge literal's may be cut short.
uint32_t header_word(int class_number, int size) {
    return (uint32_t)MIN((size + 3) / 4, UINT16_MAX) << HEADER_SIZE_SHIFT | (uint32_t)class_number;
}

ThumbData *new_literal_data(Emitter *emitter, const char *name) {
    return define_data(emitter->assembly, private_symbol(emitter->assembly, name), DATA_LITERAL);
}

void append_literal(Emitter *emitter, ThumbData *data, Literal literal) {
    if (literal.symbol)
        append_address(emitter->assembly, data, literal.symbol, literal.number);
    else
        append_word(emitter->assembly, data, (uint32_t)literal.number);
}

static ThumbData *new_object(Emitter *emitter, const char *name, ClassNumber class, int size) {
    ThumbData *data = new_literal_data(emitter, name);
    append_word(emitter->assembly, data, header_word(class, size));
    return data;
}

static ThumbData *string_object(Emitter *emitter, const Name *text) {
    enum { SHOWN_LIMIT = 24 };
    CodeUnits units = name_code_units(emitter->arena, text);
    bool is_wide = false;
    FOR_EACH (uint16_t, unit, units) is_wide |= unit > UINT8_MAX;
    int shown = character_start(text->text, MIN(text->length, SHOWN_LIMIT));
    ThumbData *data = new_object(emitter, format_text(emitter->arena, "\"%.*s\"", shown, text->text),
                                 is_wide ? CLASS_WIDE_STRING : CLASS_STRING, BYTES_OFFSET + (units.count << is_wide));
    append_word(emitter->assembly, data, (uint32_t)units.count);
    FOR_EACH (uint16_t, unit, units) {
        uint8_t bytes[] = {(uint8_t)unit, (uint8_t)(unit >> 8)};
        append_bytes(emitter->assembly, data, bytes, is_wide ? 2 : 1);
    }
    return data;
}

static ThumbData *constant_object(Emitter *emitter, const Instruction *value) {
    Constant constant = value->constant;
    ThumbData *data;
    if (constant.kind == CONSTANT_STRING) {
        data = string_object(emitter, constant.text);
        data->span = value->origin.span;
    } else if (constant.kind == CONSTANT_BUFFER) {
        data = new_object(emitter, "buffer", CLASS_BUFFER, BYTES_OFFSET + constant.text->length);
        append_word(emitter->assembly, data, (uint32_t)constant.text->length);
        append_bytes(emitter->assembly, data, constant.text->text, (size_t)constant.text->length);
    } else if (constant.kind == CONSTANT_FUNCTION) {
        data = new_object(emitter, format_text(emitter->arena, "%s (closure)", constant.function->name),
                          closure_class(constant.function), CLOSURE_CAPTURES_OFFSET);
        append_literal(emitter, data, (Literal){dynamic_entry(emitter, constant.function), 0});
    } else {
        data = new_object(emitter, format_text(emitter->arena, "number %.17g", constant.number), CLASS_NUMBER,
                          NUMBER_SIZE);
        Literal words[2];
        literal_words(emitter, value, AS_F64, words);
        append_literal(emitter, data, words[0]);
        append_literal(emitter, data, words[1]);
    }
    return data;
}

static void append_operands(Emitter *emitter, ThumbData *data, const Instruction *allocation) {
    FOR_EACH (Instruction *, value, allocation->operands) {
        if (allocation->operation == OP_NEW && allocation->class->fields.items[value_index]->is_dropped) continue;
        Representation representation = operand_representation(allocation, value_index);
        Literal words[2] = {{0}};
        if (is_static(value)) literal_words(emitter, value, representation, words);
        for (int i = 0; i <= (representation == AS_F64); i++) append_literal(emitter, data, words[i]);
    }
    data->span = allocation->origin.span;
}

static LinkSymbol *instance_object(Emitter *emitter, const char *name, const Instruction *allocation) {
    const ClassLayout *layout = class_layout(emitter->counted, allocation->class);
    ThumbData *data = new_object(emitter, name, layout->first, layout->size);
    append_operands(emitter, data, allocation);
    append_zeros(emitter->assembly, data, (size_t)(layout->size - data->bytes.count));
    return data->symbol;
}

LinkSymbol *template_of(Emitter *emitter, const Instruction *allocation) {
    if (allocation->operation == OP_NEW) return instance_object(emitter, "template", allocation);
    ThumbData *data = new_literal_data(emitter, "template");
    append_operands(emitter, data, allocation);
    return data->symbol;
}

// An array's store follows it.
static LinkSymbol *frozen_object(Emitter *emitter, const Instruction *allocation) {
    if (allocation->operation == OP_NEW) return instance_object(emitter, "record", allocation);
    int length = allocation->operands.count;
    ThumbData *data = new_object(emitter, "table", CLASS_ARRAY, ARRAY_SIZE);
    append_word(emitter->assembly, data, (uint32_t)length);
    append_address(emitter->assembly, data, data->symbol, ARRAY_SIZE + 4);
    append_word(emitter->assembly, data, header_word(CLASS_STORE, 4 + length * 4));
    append_operands(emitter, data, allocation);
    return data->symbol;
}

Literal tagged_literal(Emitter *emitter, const Instruction *constant) {
    if (constant->is_frozen) {
        LinkSymbol *symbol = table_get(&emitter->literals, constant);
        if (!symbol) table_put(emitter->arena, &emitter->literals, constant, symbol = frozen_object(emitter, constant));
        return (Literal){symbol, 0};
    }
    switch (constant->constant.kind) {
    case CONSTANT_UNDEFINED: return (Literal){.number = VALUE_UNDEFINED};
    case CONSTANT_NULL: return (Literal){.number = VALUE_NULL};
    case CONSTANT_BOOLEAN: return (Literal){.number = may_be_truthy(constant->fact) ? VALUE_TRUE : VALUE_FALSE};
    default: break;
    }
    if (is_small_integer(constant->fact)) return (Literal){.number = tag_integer((int32_t)constant->constant.number)};
    LinkSymbol *symbol = table_get(&emitter->literals, constant);
    if (!symbol)
        table_put(emitter->arena, &emitter->literals, constant, symbol = constant_object(emitter, constant)->symbol);
    return (Literal){symbol, 0};
}

int literal_words(Emitter *emitter, const Instruction *constant, Representation representation, Literal words[2]) {
    if (representation == AS_TAGGED) {
        words[0] = tagged_literal(emitter, constant);
        return 1;
    }
    ConstantKind kind = constant->constant.kind;
    double number = kind == CONSTANT_NUMBER || kind == CONSTANT_BOOLEAN ? constant->constant.number
                    : kind == CONSTANT_NULL                             ? 0
                                                                        : NAN;
    if (representation == AS_I32) {
        words[0] = (Literal){.number = wrap_to_int32(number)};
        return 1;
    }
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    words[0] = (Literal){.number = (int32_t)(uint32_t)bits};
    words[1] = (Literal){.number = (int32_t)(uint32_t)(bits >> 32)};
    return 2;
}
