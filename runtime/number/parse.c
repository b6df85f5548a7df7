// Numbers from text, correctly rounded however many digits there are.
#include "runtime/core/string.h"
#include "runtime/number/double.h"
#include "runtime/number/ratio.h"

enum {
    NO_DIGIT = 36,
    // A number half way between two doubles has fewer significant digits than this in any radix that can show it
    // exactly, so of those beyond it matters only whether one is not 0.
    MOST_DIGITS = 1100,
    LARGEST_EXACT_POWER = 22,  // of 10, in a double
};

typedef struct Reader {
    Value string;
    int32_t position;
} Reader;

// The digits of a number, which may have a point among them. Its value is their integer times radix^exponent.
typedef struct Numeral {
    Reader first;  // at the first that is not 0
    int32_t radix, count, exponent;
    uint32_t small_value;  // their integer, or UINT32_MAX if that is too large
} Numeral;

bool is_whitespace(int32_t unit) {
    if (unit < 0x100) return unit == ' ' || (unit >= '\t' && unit <= '\r') || unit == 0xa0;
    if (unit >= 0x2000 && unit <= 0x200a) return true;
    static const uint16_t others[] = {0x1680, 0x2028, 0x2029, 0x202f, 0x205f, 0x3000, 0xfeff};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        if (unit == others[i]) return true;
    return false;
}

int32_t digit_value(int32_t unit) {
    if (unit >= '0' && unit <= '9') return unit - '0';
    int32_t small = unit | 0x20;
    return small >= 'a' && small <= 'z' ? small - 'a' + 10 : NO_DIGIT;
}

// 0 at the end.
static int32_t peek(const Reader *reader) {
    return reader->position < string_length(reader->string) ? string_code_unit(reader->string, reader->position) : 0;
}

static bool accept(Reader *reader, int32_t unit) {
    if (peek(reader) != unit) return false;
    reader->position++;
    return true;
}

static void skip_whitespace(Reader *reader) {
    while (is_whitespace(peek(reader))) reader->position++;
}

// Whether it is a minus.
static bool read_sign(Reader *reader) { return !accept(reader, '+') && accept(reader, '-'); }

// Passes "0x" or its like, and returns its radix. Without one, it returns 10.
static int32_t read_prefix(Reader *reader, bool only_hex) {
    if (!accept(reader, '0')) return 10;
    int32_t letter = peek(reader) | 0x20;
    int32_t radix = letter == 'x' ? 16 : only_hex ? 10 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
    reader->position += radix == 10 ? -1 : 1;
    return radix;
}

// Returns how many it passed.
static int32_t read_digits(Reader *reader, Numeral *numeral) {
    int32_t start = reader->position;
    for (int32_t digit; (digit = digit_value(peek(reader))) < numeral->radix; reader->position++) {
        if (numeral->count == 0) numeral->first = *reader;
        if (numeral->count > 0 || digit > 0) numeral->count++;
        bool has_room = numeral->small_value < UINT32_MAX / NO_DIGIT - 1;
        numeral->small_value = has_room ? numeral->small_value * numeral->radix + digit : UINT32_MAX;
    }
    return reader->position - start;
}

// The nearest double to the ratio, which is above 0.
static double ratio_to_double(const Ratio *ratio) {
    int32_t place = 0;
    for (; ratio_compare(ratio, 0, ratio->numerator, ratio->denominator) >= 0; place += 6)
        ratio_shift(ratio, ratio->denominator, 6);
    for (; place - 3 >= LOWEST_PLACE && ratio_compare(ratio, 7, ratio->numerator, ratio->denominator) < 0; place -= 3)
        ratio_shift(ratio, ratio->numerator, 3);
    DoubleBits x = {.bits = 0};
    for (; x.high >> HIGH_FRACTION_BITS == 0 && place > LOWEST_PLACE; place--)
        x.bits += x.bits + (uint32_t)ratio_next_digit(ratio, 2);
    if (place - LOWEST_PLACE >= EXPONENT_NOT_FINITE - 1) return __builtin_inf();
    x.high += (place - LOWEST_PLACE) << HIGH_FRACTION_BITS;  // a leading 1 completes the exponent
    if (ratio_compare_half(ratio) + (int32_t)(x.low & 1) > 0) x.bits++;
    return x.number;
}

static double numeral_to_double(const Numeral *numeral) {
    int32_t magnitude = numeral->count + numeral->exponent;
    if (numeral->count == 0 || magnitude < -330) return 0;
    if (magnitude > (numeral->radix < 10 ? 1025 : 310)) return __builtin_inf();

    int32_t count = numeral->count < MOST_DIGITS ? numeral->count : MOST_DIGITS;
    int32_t exponent = magnitude - count;
    int32_t widest = exponent > 0 ? magnitude : count > -exponent ? count : -exponent;
    Ratio ratio;
    ratio_start(&ratio, widest * (numeral->radix <= 16 ? 4 : 6) + 8);
    Reader reader = numeral->first;
    for (int32_t i = 0; i < numeral->count; i++, reader.position++) {
        accept(&reader, '.');
        int32_t digit = digit_value(peek(&reader));
        if (i < count)
            ratio_multiply_add(&ratio, ratio.numerator, numeral->radix, digit);
        else if (digit > 0)
            ratio.numerator[0] |= 1;
    }
    for (; exponent > 0; exponent--) ratio_multiply_add(&ratio, ratio.numerator, numeral->radix, 0);
    for (; exponent < 0; exponent++) ratio_multiply_add(&ratio, ratio.denominator, numeral->radix, 0);
    return ratio_to_double(&ratio);
}

static double read_integer(Reader *reader, int32_t radix) {
    Numeral numeral = {*reader, radix, 0, 0, 0};
    if (read_digits(reader, &numeral) == 0) return __builtin_nan("");
    return numeral.small_value < UINT32_MAX ? numeral.small_value : numeral_to_double(&numeral);
}

// An "e" that no digits follow is no part of the number.
static int32_t read_exponent(Reader *reader) {
    if ((peek(reader) | 0x20) != 'e') return 0;
    Reader after = {reader->string, reader->position + 1};
    bool is_minus = read_sign(&after);
    Numeral numeral = {after, 10, 0, 0, 0};
    if (read_digits(&after, &numeral) == 0) return 0;
    *reader = after;
    int32_t size = numeral.small_value < SMALL_INTEGER_MAX ? numeral.small_value : SMALL_INTEGER_MAX;
    return is_minus ? -size : size;
}

static double read_unsigned_decimal(Reader *reader) {
    const char *word = "Infinity";
    while (*word && accept(reader, *word)) word++;
    if (*word != 'I') return *word ? __builtin_nan("") : __builtin_inf();

    Numeral numeral = {*reader, 10, 0, 0, 0};
    int32_t whole = read_digits(reader, &numeral);
    int32_t decimals = accept(reader, '.') ? read_digits(reader, &numeral) : 0;
    if (whole + decimals == 0) return __builtin_nan("");
    numeral.exponent = read_exponent(reader) - decimals;
    if (numeral.small_value == UINT32_MAX || numeral.exponent > 0 || numeral.exponent < -LARGEST_EXACT_POWER)
        return numeral_to_double(&numeral);

    // Both operands are exact, so the quotient is rounded only once.
    double scale = 1;
    for (int32_t i = numeral.exponent; i < 0; i++) scale *= 10;
    return numeral.exponent == 0 ? numeral.small_value : numeral.small_value / scale;
}

static double read_decimal(Reader *reader) {
    return read_sign(reader) ? -read_unsigned_decimal(reader) : read_unsigned_decimal(reader);
}

Value string_parse_float(Value string) {
    Reader reader = {string, 0};
    skip_whitespace(&reader);
    return number_from_double(read_decimal(&reader));
}

// The usual case: a few decimal digits and nothing else. Otherwise -1.
INLINE int32_t plain_integer(Value string) {
    enum { MOST_PLAIN_DIGITS = 9 };
    if (class_of(string) != CLASS_STRING || (uint32_t)string_length(string) - 1 >= MOST_PLAIN_DIGITS) return -1;
    int32_t number = 0;
    for (int32_t index = 0; index < string_length(string); index++) {
        uint32_t digit = as_string(string)->bytes[index] - '0';
        if (digit > 9) return -1;
        number = number * 10 + digit;
    }
    return number;
}

Value string_parse_integer(Value string, int32_t radix) {
    int32_t plain = radix == 0 || radix == 10 ? plain_integer(string) : -1;
    if (plain >= 0) return tag_integer(plain);
    if (radix < 0 || radix == 1 || radix > NO_DIGIT) return number_from_double(__builtin_nan(""));
    Reader reader = {string, 0};
    skip_whitespace(&reader);
    bool is_minus = read_sign(&reader);
    if (radix == 0)
        radix = read_prefix(&reader, true);
    else if (radix == 16)
        read_prefix(&reader, true);
    double magnitude = read_integer(&reader, radix);
    return number_from_double(is_minus ? -magnitude : magnitude);
}

Value string_to_number(Value string) {
    Reader reader = {string, 0};
    skip_whitespace(&reader);
    if (reader.position == string_length(string)) return tag_integer(0);
    int32_t radix = read_prefix(&reader, false);
    double number = radix == 10 ? read_decimal(&reader) : read_integer(&reader, radix);
    skip_whitespace(&reader);
    return number_from_double(reader.position == string_length(string) ? number : __builtin_nan(""));
}
