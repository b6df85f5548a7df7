// Expansion of intrinsics.
//
// Each call becomes one unsigned comparison, which guards bytes that need no check of their own. Out of range, a read
// gives 0 and a write does nothing, as in the natives.
#include "compiler/passes/transform/expand.h"

#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/graph.h"
#include "compiler/ir/operation.h"
#include "runtime/number/formats.h"

typedef struct Expansion {
    Builder builder;
    Instruction *call;
    Block *after;  // where both ways meet
} Expansion;

static Instruction *combine(Expansion *expansion, Operation operation, Instruction *left, Instruction *right) {
    return build_operation(&expansion->builder, operation, OPERANDS(left, right));
}

static Instruction *with_number(Expansion *expansion, Operation operation, Instruction *left, int number) {
    return combine(expansion, operation, left, constant_number(expansion->builder.program, number));
}

static Instruction *truncated(Expansion *expansion, Instruction *value) {
    return with_number(expansion, OP_BIT_OR, value, 0);
}

static Instruction *ask(Expansion *expansion, NativeId native, Instruction *argument) {
    return build_call_native(&expansion->builder, &natives[native], OPERANDS(argument));
}

// What is built next runs only if 0 <= index < limit.
static void begin_guard(Expansion *expansion, Instruction *index, Instruction *limit) {
    Builder *builder = &expansion->builder;
    Instruction *is_inside = combine(expansion, OP_LESS, with_number(expansion, OP_SHIFT_UNSIGNED, index, 0), limit);
    Block *inside = new_block(builder->function);
    expansion->after = split_block(expansion->call);
    builder->before = NULL;
    build_branch(builder, is_inside, inside, expansion->after);
    builder->block = inside;
}

// Gives the value, or `otherwise` if the guard did not hold. Building goes on before the call.
static Instruction *join_ways(Expansion *expansion, Instruction *value, int otherwise, Fact fact) {
    build_jump(&expansion->builder, expansion->after);
    expansion->builder = builder_before(expansion->call);
    Instruction *result = add_phi(expansion->after);
    result->fact = fact;
    add_operand(result, constant_number(expansion->builder.program, otherwise));
    add_operand(result, value);
    return result;
}

// `value` is NULL for a write.
static void end_guard(Expansion *expansion, Instruction *value) {
    if (!value) build_jump(&expansion->builder, expansion->after);
    replace_instruction(expansion->call, value ? join_ways(expansion, value, 0, expansion->call->fact)
                                               : constant_undefined(expansion->builder.program));
}

static Instruction *get_byte(Expansion *expansion, Instruction *buffer, Instruction *index) {
    Instruction *byte = combine(expansion, OP_GET_BYTE, buffer, index);
    byte->in_bounds = true;
    return byte;
}

static void set_byte(Expansion *expansion, Instruction *buffer, Instruction *index, Instruction *value) {
    build_operation(&expansion->builder, OP_SET_BYTE, OPERANDS(buffer, index, value))->in_bounds = true;
}

// Pixels, in the format of runtime/makecode/image/format.h

typedef struct Pixel {
    Instruction *index;  // of its byte
    Instruction *shift;
    Instruction *mask;  // before the shift
} Pixel;

// Begins the guard. A column outside the image has no rows, so that one test serves both coordinates.
static Pixel find_pixel(Expansion *expansion, Instruction *x, Instruction *y) {
    Instruction *image = operand(expansion->call, 0);
    Instruction *depth = ask(expansion, NATIVE_image_depth, image),
                *height = ask(expansion, NATIVE_image_height, image);
    Instruction *one = constant_number(expansion->builder.program, 1);
    Instruction *mask = with_number(expansion, OP_SUBTRACT, combine(expansion, OP_SHIFT_LEFT, one, depth), 1);
    Instruction *bands = with_number(expansion, OP_SHIFT_RIGHT, with_number(expansion, OP_ADD, height, 7), 3);
    Instruction *column = combine(expansion, OP_IMUL, x, combine(expansion, OP_IMUL, bands, depth));
    Instruction *start = truncated(expansion, with_number(expansion, OP_ADD, column, IMAGE_PREFIX_SIZE));

    Instruction *sign = combine(expansion, OP_SUBTRACT, x, ask(expansion, NATIVE_image_width, image));
    if (!is_integer_in(operand(expansion->call, 1)->fact, 0, INT32_MAX))
        sign = combine(expansion, OP_BIT_AND, sign, with_number(expansion, OP_BIT_XOR, x, -1));
    begin_guard(expansion, y, combine(expansion, OP_BIT_AND, height, with_number(expansion, OP_SHIFT_RIGHT, sign, 31)));

    Instruction *bit = combine(expansion, OP_IMUL, y, depth);
    Instruction *index = combine(expansion, OP_ADD, start, with_number(expansion, OP_SHIFT_RIGHT, bit, 3));
    return (Pixel){truncated(expansion, index), with_number(expansion, OP_BIT_AND, bit, 7), mask};
}

static void expand_get_pixel(Expansion *expansion) {
    const Instruction *call = expansion->call;
    Instruction *x = truncated(expansion, operand(call, 1)), *y = truncated(expansion, operand(call, 2));
    Instruction *buffer = ask(expansion, NATIVE_image_buffer, operand(call, 0));
    Pixel pixel = find_pixel(expansion, x, y);
    Instruction *bits = combine(expansion, OP_SHIFT_RIGHT, get_byte(expansion, buffer, pixel.index), pixel.shift);
    end_guard(expansion, combine(expansion, OP_BIT_AND, bits, pixel.mask));
}

// In a monochrome image, whose depth is the only odd one, every colour but 0 sets the bit.
static Instruction *stored_colour(Expansion *expansion, Instruction *colour) {
    Instruction *negated = build_operation(&expansion->builder, OP_NEGATE, OPERANDS(colour));
    Instruction *is_set = with_number(expansion, OP_SHIFT_UNSIGNED, combine(expansion, OP_BIT_OR, colour, negated), 31);
    Instruction *depth = ask(expansion, NATIVE_image_depth, operand(expansion->call, 0));
    return combine(expansion, OP_BIT_OR, colour, combine(expansion, OP_BIT_AND, is_set, depth));
}

static void expand_set_pixel(Expansion *expansion) {
    const Instruction *call = expansion->call;
    Instruction *x = truncated(expansion, operand(call, 1)), *y = truncated(expansion, operand(call, 2));
    Instruction *colour = stored_colour(expansion, truncated(expansion, operand(call, 3)));
    Instruction *buffer = ask(expansion, NATIVE_image_buffer_for_writing, operand(call, 0));
    Pixel pixel = find_pixel(expansion, x, y);
    Instruction *byte = get_byte(expansion, buffer, pixel.index);
    Instruction *change = combine(expansion, OP_BIT_XOR, combine(expansion, OP_SHIFT_RIGHT, byte, pixel.shift), colour);
    change = combine(expansion, OP_SHIFT_LEFT, combine(expansion, OP_BIT_AND, change, pixel.mask), pixel.shift);
    set_byte(expansion, buffer, pixel.index, combine(expansion, OP_BIT_XOR, byte, change));
    end_guard(expansion, NULL);
}

// Integers in a buffer

// 0 unless the call always has the same format, and that is of integers.
static uint32_t integer_format(const Instruction *call) {
    Fact format = operand(call, 1)->fact;
    uint32_t traits = is_int32(format) && format.low == format.high ? format_traits((int32_t)format.low) : 0;
    return traits & FORMAT_FLOAT ? 0 : traits;
}

// Begins the guard, and gives the offset.
static Instruction *find_number(Expansion *expansion, int size) {
    Instruction *offset = operand(expansion->call, 2);
    if (!is_int32(offset->fact)) offset = ask(expansion, NATIVE_index_itself, offset);
    Instruction *length = build_operation(&expansion->builder, OP_LENGTH, OPERANDS(operand(expansion->call, 0)));
    Instruction *starts = with_number(expansion, OP_SUBTRACT, length, size - 1);
    begin_guard(expansion, offset, size == 1 ? length : with_number(expansion, OP_MAX, starts, 0));
    return offset;
}

// `rank` is 0 for the least significant byte.
static Instruction *index_of_byte(Expansion *expansion, Instruction *offset, uint32_t traits, int rank) {
    int place = traits & FORMAT_BIG_ENDIAN ? (int)(traits & FORMAT_SIZE_MASK) - 1 - rank : rank;
    return truncated(expansion, with_number(expansion, OP_ADD, offset, place));
}

static void expand_get_number(Expansion *expansion) {
    uint32_t traits = integer_format(expansion->call);
    int size = (int)(traits & FORMAT_SIZE_MASK), spare_bits = 32 - 8 * size;
    Instruction *buffer = operand(expansion->call, 0), *offset = find_number(expansion, size), *word = NULL;
    for (int rank = 0; rank < size; rank++) {
        Instruction *byte = get_byte(expansion, buffer, index_of_byte(expansion, offset, traits, rank));
        word = rank ? combine(expansion, OP_BIT_OR, word, with_number(expansion, OP_SHIFT_LEFT, byte, 8 * rank)) : byte;
    }
    if (traits & FORMAT_SIGNED)
        word =
            with_number(expansion, OP_SHIFT_RIGHT, with_number(expansion, OP_SHIFT_LEFT, word, spare_bits), spare_bits);
    else if (!spare_bits)
        word = with_number(expansion, OP_SHIFT_UNSIGNED, word, 0);
    end_guard(expansion, word);
}

static void expand_set_number(Expansion *expansion) {
    uint32_t traits = integer_format(expansion->call);
    int size = (int)(traits & FORMAT_SIZE_MASK);
    Instruction *word = truncated(expansion, operand(expansion->call, 3));
    Instruction *buffer = operand(expansion->call, 0), *offset = find_number(expansion, size);
    for (int rank = 0; rank < size; rank++)
        set_byte(expansion, buffer, index_of_byte(expansion, offset, traits, rank),
                 with_number(expansion, OP_SHIFT_RIGHT, word, 8 * rank));
    end_guard(expansion, NULL);
}

// Characters that are only compared or looked up, which then need not become strings

static Instruction *as_char_at(Instruction *value) {
    Instruction *call = underlying(value);
    return call->operation == OP_CALL_NATIVE && call->native == &natives[NATIVE_string_char_at] &&
                   operand(call, 0)->fact.kinds == KIND_STRING && is_only(operand(call, 1)->fact, KINDS_NUMERIC)
               ? call
               : NULL;
}

// NULL unless the value is always one string, of ASCII characters and no longer than that.
static const Name *ascii_text(const Instruction *value, size_t longest) {
    const Name *text = value->fact.kinds == KIND_STRING ? value->fact.text : NULL;
    if (!text || (size_t)text->length > longest) return NULL;
    for (size_t i = 0; i < (size_t)text->length; i++)
        if ((uint8_t)text->text[i] > INT8_MAX) return NULL;
    return text;
}

// Begins the guard, and gives the code of the character that the call gives.
static Instruction *find_code(Expansion *expansion, const Instruction *char_at) {
    Instruction *string = operand(char_at, 0), *index = operand(char_at, 1);
    if (!is_int32(index->fact)) index = ask(expansion, NATIVE_index_itself, index);
    begin_guard(expansion, index, build_operation(&expansion->builder, OP_LENGTH, OPERANDS(string)));
    Instruction *code = combine(expansion, OP_CHAR_CODE_AT, string, index);
    code->in_bounds = true;
    return code;
}

// -1 stands for the empty string.
static Instruction *code_of(Expansion *expansion, Instruction *value) {
    const Name *text = ascii_text(value, 1);
    if (text) return constant_number(expansion->builder.program, text->length ? text->text[0] : -1);
    return join_ways(expansion, find_code(expansion, as_char_at(value)), -1, fact_of_integers(-1, UINT16_MAX));
}

static void expand_equality(Expansion *expansion) {
    Instruction *left = code_of(expansion, operand(expansion->call, 0));
    Instruction *right = code_of(expansion, operand(expansion->call, 1));
    replace_instruction(expansion->call, combine(expansion, OP_STRICT_EQUAL, left, right));
}

static bool compares_characters(const Instruction *comparison) {
    FOR_EACH (Instruction *, value, comparison->operands)
        if (!as_char_at(value) && !ascii_text(value, 1)) return false;
    return true;
}

// A table by code has one more than each character's first position, and gives 0 beyond its ends. The empty string is
// found at 0.
static void expand_index_of(Expansion *expansion) {
    const Name *text = operand(expansion->call, 0)->fact.text;
    uint8_t positions[INT8_MAX + 1] = {0};
    int low = INT8_MAX, high = 0;
    for (int i = (int)text->length - 1; i >= 0; i--) {
        int code = (uint8_t)text->text[i];
        positions[code] = (uint8_t)(i + 1);
        low = MIN(low, code);
        high = MAX(high, code);
    }
    Instruction *table = constant_buffer(expansion->builder.program, positions + low, (size_t)(high - low) + 1);
    Instruction *code = find_code(expansion, as_char_at(operand(expansion->call, 1)));
    Instruction *entry = combine(expansion, OP_GET_BYTE, table, with_number(expansion, OP_SUBTRACT, code, low));
    end_guard(expansion, with_number(expansion, OP_SUBTRACT, entry, 1));
}

static bool looks_up_character(const Instruction *call) {
    const Name *text = ascii_text(operand(call, 0), UINT8_MAX);
    return text && text->length && as_char_at(operand(call, 1)) && is_integer_in(operand(call, 2)->fact, 0, 0);
}

// The pass

typedef void Expander(Expansion *expansion);

// Objects' conversions run code, in an order that an expansion would have to keep.
static Expander *expander_of(const Instruction *call) {
    if (is_equality(call->operation)) return call->fact.kinds && compares_characters(call) ? expand_equality : NULL;
    if (call->operation != OP_CALL_NATIVE || !call->fact.kinds) return NULL;
    FOR_EACH (Instruction *, argument, call->operands)
        if (argument_index && may_be(argument->fact, KINDS_TRACKED)) return NULL;
    switch (call->native->id) {
    case NATIVE_image_get_pixel: return may_be(operand(call, 0)->fact, KIND_PACKED_IMAGE) ? NULL : expand_get_pixel;
    case NATIVE_image_set_pixel: return expand_set_pixel;
    case NATIVE_buffer_get_number: return integer_format(call) ? expand_get_number : NULL;
    case NATIVE_buffer_set_number: return integer_format(call) ? expand_set_number : NULL;
    case NATIVE_string_index_of: return looks_up_character(call) ? expand_index_of : NULL;
    default: return NULL;
    }
}

static void expand_in_function(Function *function) {
    Arena scratch = {0};
    InstructionList calls = {0};
    FOR_EACH (Block *, block, function->blocks) {
        if (!block->loop || !is_hot(block)) continue;
        FOR_EACH_INSTRUCTION (call, block)
            if (expander_of(call)) PUSH(&scratch, calls, call);
    }
    for (int i = calls.count - 1; i >= 0; i--) {  // backwards, so that splitting a block moves each instruction once
        Instruction *call = calls.items[i];
        expander_of(call)(&(Expansion){builder_before(call), call, NULL});
    }
    if (calls.count) {
        analyze_graph(function);
        apply_replacements(function);
    }
    arena_release(&scratch);
}

void expand_natives(Program *program, const CompileOptions *options) {
    (void)options;
    FOR_EACH (Function *, function, program->functions) expand_in_function(function);
}
