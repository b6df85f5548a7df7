// The program's values, as the C++ and the assembly of packages need them.
// Its own header comes last, since that repeats prototypes of the others.
// clang-format off
#include "runtime/chips/board.h"
#include "runtime/core/array.h"
#include "runtime/core/buffer.h"
#include "runtime/core/call.h"
#include "runtime/core/heap.h"
#include "runtime/core/string.h"
#include "runtime/extension/include/thumbc/values.h"
// clang-format on

_Static_assert(+EXTENSION_NULL == VALUE_NULL && +EXTENSION_FALSE == VALUE_FALSE && +EXTENSION_TRUE == VALUE_TRUE,
               "layout.h");

int32_t extension_kind_of(Value value) {
    if (value == VALUE_UNDEFINED) return EXTENSION_UNDEFINED;
    if (value == VALUE_FALSE || value == VALUE_TRUE) return EXTENSION_BOOLEAN;
    if (is_number(value)) return EXTENSION_NUMBER;
    if (is_string(value)) return EXTENSION_STRING;
    if (is_function(value)) return EXTENSION_FUNCTION;
    return has_class(value, CLASS_BUFFER) ? EXTENSION_BUFFER : EXTENSION_OBJECT;
}

// The last answer is kept, since C++ asks for a string's bytes again and again, and compares the addresses.
Value extension_string_bytes(Value string, bool is_utf8) {
    static Root last_string, last_bytes;
    if (!is_string(string)) panic(PANIC_WRONG_CLASS, string);
    if (string == last_string.value) return last_bytes.value;
    bool is_encoded = is_utf8 || text_is_wide(string_text(string));
    Value encoded = is_encoded ? buffer_from_string(string) : VALUE_UNDEFINED;
    int32_t size = is_encoded ? as_buffer(encoded)->length : string_length(string);
    Value bytes = buffer_new(size + 1);
    __builtin_memcpy(as_buffer(bytes)->bytes, is_encoded ? as_buffer(encoded)->bytes : string_text(string)->bytes,
                     size);
    root_set(&last_string, string);
    root_set(&last_bytes, bytes);
    return bytes;
}

Value extension_function(Value value) {
    if (!is_function(value)) panic(PANIC_NOT_FUNCTION, value);
    return value;
}

// With one argument or none it allocates nothing, as in pxt.
Value extension_call(Value function, const Value *arguments, int32_t count) {
    extension_function(function);
    if (count == 0) return call_function(function);
    if (count == 1) return call_function_with(function, arguments[0]);
    Value array = array_new(count);
    for (int32_t i = 0; i < count; i++) as_array(array)->elements[i] = arguments[i];
    return function_apply(function, VALUE_UNDEFINED, array);
}

// Assembly has pxt's words for null, false and true written into it.

enum { PXT_NULL = 6, PXT_FALSE = 10, PXT_NAN = 14, PXT_TRUE = 66 };

// `tagged` has a bit for each of the words that is a value, lowest first.
void extension_to_pxt(Value *words, uint32_t tagged) {
    for (Value *value = words; tagged; value++, tagged >>= 1) {
        if (!(tagged & 1)) continue;
        if (*value == VALUE_TRUE)
            *value = PXT_TRUE;
        else if (*value == VALUE_FALSE)
            *value = PXT_FALSE;
        else if (*value == VALUE_NULL)
            *value = PXT_NULL;
    }
}

// What a routine that gives nothing leaves in r0 is never looked at.
Value extension_from_pxt(Value value) {
    if (value == PXT_TRUE) return VALUE_TRUE;
    if (value == PXT_FALSE) return VALUE_FALSE;
    if (value == PXT_NAN) return number_from_double(__builtin_nan(""));
    return value == PXT_NULL ? VALUE_NULL : value;
}

// Functions of pxt's that assembly calls by name, and that are not natives. See wrapper_symbol().

int32_t native_BufferMethods__length(Value buffer) { return as_buffer(buffer)->length; }
uint8_t *native_BufferMethods__getBytes(Value buffer) { return as_buffer(buffer)->bytes; }
int32_t native_pxt__toInt(Value value) { return number_to_int32(value); }
Value native_pxt__fromInt(int32_t number) { return number_from_int32(number); }
Value native_pxt__fromUInt(uint32_t number) { return number_from_uint32(number); }
