// The runtime's functions that typescript.h stands on. The runtime includes this file too, so that the compiler holds
// each prototype against its definition, and each number against its own. A `uint32_t` called `value` is a tagged word.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// NOLINTBEGIN(readability-redundant-declaration)
#ifdef __cplusplus
namespace thumbc {
extern "C" {
#endif

enum { EXTENSION_NULL = 2, EXTENSION_FALSE = 6, EXTENSION_TRUE = 10 };

// The first six are pxt's ValType.
typedef enum ExtensionKind {
    EXTENSION_UNDEFINED,
    EXTENSION_BOOLEAN,
    EXTENSION_NUMBER,
    EXTENSION_STRING,
    EXTENSION_OBJECT,
    EXTENSION_FUNCTION,
    EXTENSION_BUFFER,
} ExtensionKind;

int32_t extension_kind_of(uint32_t value);

uint32_t value_to_number(uint32_t value);
uint32_t value_to_string(uint32_t value);
bool value_truthy(uint32_t value);
bool value_loose_equal(uint32_t left, uint32_t right);
bool value_strict_equal(uint32_t left, uint32_t right);
int32_t number_to_int32(uint32_t value);
double number_to_double(uint32_t value);
uint32_t number_from_int32(int32_t number);
uint32_t number_from_uint32(uint32_t number);
uint32_t number_from_double(double number);

uint32_t buffer_new(int32_t length);
uint32_t buffer_from_bytes(const void *bytes, int32_t length);
uint32_t buffer_get_number(uint32_t buffer, int32_t format, int32_t offset);
void buffer_set_number(uint32_t buffer, int32_t format, int32_t offset, uint32_t value);

// A buffer of the string's bytes and a zero. Without `is_utf8`, a character below 256 is one byte.
uint32_t extension_string_bytes(uint32_t string, bool is_utf8);
uint32_t string_from_latin1(const char *bytes, int32_t length);
uint32_t string_from_utf8(const uint8_t *bytes, int32_t byte_count);
uint32_t string_concat(uint32_t left, uint32_t right);
int32_t string_compare(uint32_t left, uint32_t right);
uint32_t string_char_code_at(uint32_t string, int32_t index);

uint32_t array_new(int32_t length);
uint32_t array_get(uint32_t array, int32_t index);
void array_set(uint32_t array, int32_t index, uint32_t value);
int32_t array_push(uint32_t array, uint32_t value);
uint32_t array_pop(uint32_t array);
uint32_t array_remove_at(uint32_t array, int32_t index);
void array_insert_at(uint32_t array, int32_t index, uint32_t value);
void array_set_length(uint32_t array, int32_t length);

// Panics unless the value is a function.
uint32_t extension_function(uint32_t value);
uint32_t extension_call(uint32_t function, const uint32_t *arguments, int32_t count);
void fiber_start(uint32_t function);
void fiber_start_forever(uint32_t function);
void event_listen(int32_t source, int32_t value, uint32_t handler, int32_t flags);

// Keeps and pins a value until it has been released as often.
void extension_keep(uint32_t value);
void extension_release(uint32_t value);
void heap_collect(void);

uint32_t clock_millis(void);
uint64_t board_micros(void);
void clock_wait_micros(int32_t micros);
void fiber_sleep(int32_t millis);
void event_wait(int32_t source, int32_t value);
double random_fraction(void);
void panic_with_code(int32_t code);

#ifdef __cplusplus
}
}
#endif
// NOLINTEND(readability-redundant-declaration)
