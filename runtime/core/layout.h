// How values, objects and dispatch tables lie in the device's memory. The compiler and the runtime share this file.
//
// Calls. Generated code follows the AAPCS (soft float), except that r9 always points at `statics`.
// A call whose target is unknown goes to the target's *dynamic entry*: r0 holds the receiver of a method, or the
// closure itself; the arguments follow in r1-r3 and on the stack; ip holds how many there are. The caller removes them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "runtime/core/panic_codes.h"

// An odd word is a 31-bit integer, a multiple of four other than 0 is a pointer, and the rest are these.
// A number that fits such an integer, and is not -0, is never boxed.
typedef uint32_t Value;
enum { VALUE_UNDEFINED = 0, VALUE_NULL = 2, VALUE_FALSE = 6, VALUE_TRUE = 10 };
enum { SMALL_INTEGER_MIN = -(1 << 30), SMALL_INTEGER_MAX = (1 << 30) - 1 };

// Every object, in the heap or in flash, starts with one word: its class, and its size in words, this one included.
enum { HEADER_CLASS_OFFSET = 0, HEADER_SIZE_SHIFT = 16 };

typedef enum ClassNumber {
    CLASS_STORE,                  // words that are all values: the elements of an array, or a captured variable
    CLASS_FREE,                   // a gap between the heap's objects
    CLASS_FIBER,                  // a fiber or an event listener; never a value
    CLASS_BOOLEAN,                // no value has it; it numbers the table of a boolean's members
    CLASS_STACK = CLASS_BOOLEAN,  // so in the heap, the number is free for the stack of a waiting fiber
    CLASS_NUMBER,                 // a boxed double; small integers use its table too
    CLASS_STRING,                 // flat, one byte for each code unit (Latin-1)
    CLASS_WIDE_STRING,            // flat, two bytes for each; only for text with a code unit above 255
    CLASS_PREFIX_STRING,          // the start of a flat string that has room to grow, which makes appending linear
    CLASS_FIRST_STRING = CLASS_STRING,
    CLASS_LAST_STRING = CLASS_PREFIX_STRING,
    CLASS_FUNCTION,
    CLASS_RECEIVER_FUNCTION,  // reads `this`: its caller leaves that in statics.receiver, and it puts undefined back
    CLASS_ARRAY,
    CLASS_BUFFER,
    CLASS_IMAGE,          // only the first word after its header is a value
    CLASS_MAP,            // an object literal
    CLASS_FIRST_PROGRAM,  // the program's classes follow in preorder; an instance is its header and its fields
} ClassNumber;

// Classes and members are numbered in 16 bits.
enum { NUMBERING_LIMIT = 65000 };

// Byte offsets. Lengths are plain integers.
enum {
    LENGTH_OFFSET = 4,          // of a string, an array and a buffer alike
    BYTES_OFFSET = 8,           // of a flat string and a buffer; a buffer in flash is read-only
    ARRAY_ELEMENTS_OFFSET = 8,  // points at element 0, just past the header of a store, whose size gives the capacity
    ARRAY_SIZE = 12,            // a store's words past the array's length are undefined
    NUMBER_OFFSET = 4,
    NUMBER_SIZE = 12,
    CLOSURE_CODE_OFFSET = 4,  // the dynamic entry, odd like any Thumb address
    CLOSURE_CAPTURES_OFFSET = 8,
    FIELDS_OFFSET = 4,
    IMAGE_BUFFER_OFFSET = 4,  // runtime/makecode/image/image.h describes these
    IMAGE_WIDTH_OFFSET = 8,
    IMAGE_HEIGHT_OFFSET = 10,
    IMAGE_DEPTH_OFFSET = 12,
    IMAGE_REVISION_OFFSET = 14,
    IMAGE_PREFIX_SIZE = 8,
};

// What r9 points at. The compiler emits `statics` as zeroed RAM: these words, then `global_count` values (a word in
// flash), then the globals that hold raw numbers.
enum {
    STATICS_NEXT_OFFSET = 0,   // the free run being allocated from, which is already zeroed
    STATICS_LIMIT_OFFSET = 4,  // generated code may take `size` bytes itself while next + size <= limit
    STATICS_RECEIVER_OFFSET = 8,
    STATICS_GLOBALS_OFFSET = 12,
};

// A `try` keeps this record in its frame. The runtime fills it in, with r4-r8, r10 and r11 among the rest.
enum { HANDLER_THROWN_OFFSET = 0, HANDLER_REGISTERS_OFFSET = 8, HANDLER_REGISTERS = 0xdf0, HANDLER_SIZE = 44 };

// The methods that the runtime calls of its own accord, with no arguments, by their dynamic entries.
#define FIXED_SLOTS(SLOT) SLOT(SLOT_TO_STRING, "toString") SLOT(SLOT_VALUE_OF, "valueOf")
#define FIXED_SLOT_ENUMERATOR(slot, name) slot,
typedef enum FixedSlot { FIXED_SLOTS(FIXED_SLOT_ENUMERATOR) FIXED_SLOT_COUNT } FixedSlot;

typedef enum EntryKind {
    ENTRY_FIELD,         // payload: its byte offset
    ENTRY_METHOD,        // payload: its dynamic entry
    ENTRY_METHOD_VALUE,  // payload: a closure in flash, for reads; it directly follows the method, if there is one
    ENTRY_GETTER,        // payload: code taking (object)
    ENTRY_SETTER,        // payload: code taking (object, value); it directly follows the getter, if there is one
} EntryKind;

typedef struct IfaceEntry {
    uint16_t member;
    uint16_t kind;
    uint32_t payload;
} IfaceEntry;

// The members of a class that can be reached by name. Fields come first, in the order of Object.keys.
// The hash section, uint16_t buckets[1 << (32 - shift)], follows the entries. A search starts at bucket
// (member * multiplier) >> shift and goes on, wrapping, to the first zero; other buckets hold an entry's index plus 1.
typedef struct ClassTable {
    uint32_t fixed_slots[FIXED_SLOT_COUNT];  // 0 where the class has no such method
    uint32_t multiplier;                     // 0: there are no entries, and the table ends here
    uint16_t shift;
    uint16_t entry_count;
    IfaceEntry entries[];
} ClassTable;

// A call by name passes both numbers in ip.
enum { CALL_MEMBER_SHIFT = 8, CALL_ARGUMENT_LIMIT = 255 };

// Added to the parameter count that a wrapper gives enter_padded when the last parameter is a rest array.
enum { PADDED_REST_FLAG = 256 };

// The compiler also emits these; each costs flash only if the runtime code that reads it is reached.
//   void program_main(void)
//   const ClassTable *const class_tables[]   by class number
//   const uint32_t raw_fields[]              by class number less CLASS_FIRST_PROGRAM: bit n says that word n after
//                                            the header is no value
//   const Value member_names[]               by member id, `member_count` of them (a word in flash); undefined for a
//                                            member that neither a map nor a computed key can meet
// Equal strings that the compiler puts in flash are one object.

// A panic is `svc` with the reason above a register's number; that register holds the value at fault.
// The codes are MakeCode's. PANIC_CODE_CAST stands for a range: see cast_panic_code().
enum { PANIC_CODE_CAST = 980 };
#define PANIC_REASONS(PANIC)                                                                       \
    PANIC(PANIC_EXPLICIT, 0, "the program called control.panic") /* the register holds the code */ \
    PANIC(PANIC_NULL, PANIC_CODE_CAST, "a member of null or undefined was used")                   \
    PANIC(PANIC_WRONG_CLASS, PANIC_CODE_CAST, "a value is not of the class that its type claims")  \
    PANIC(PANIC_NOT_FUNCTION, PANIC_CODE_CAST, "the value called is not a function")               \
    PANIC(PANIC_MISSING_PROPERTY, 912, "an instance cannot gain a member")                         \
    PANIC(PANIC_DELETE_ON_CLASS, 923, "an instance cannot lose a member")                          \
    PANIC(PANIC_READ_ONLY, PANIC_CODE_INVALID_ARGUMENT, "a buffer literal cannot be changed")      \
    PANIC(PANIC_UNCAUGHT, 999, "an exception was not caught")                                      \
    PANIC(PANIC_OUT_OF_MEMORY, 21, "the heap is full") /* see below */                             \
    PANIC(PANIC_BROKEN_FACT, PANIC_CODE_INTERNAL_ERROR, "a value broke what the compiler inferred about it")
#define PANIC_ENUMERATOR(reason, code, words) reason,
typedef enum PanicReason { PANIC_REASONS(PANIC_ENUMERATOR) PANIC_REASON_COUNT } PanicReason;
enum { PANIC_REASON_SHIFT = 4 };

// After PANIC_OUT_OF_MEMORY the register points at these addresses. From link_heap_start up to the top, the heap holds
// only live objects and gaps, end to end. The word at the top is the header of the object that did not fit. The two
// bitmaps follow the end, in either order.
enum { HEAP_TOP_OFFSET = 0, HEAP_END_OFFSET = 4, HEAP_STARTS_OFFSET = 8, HEAP_MARKS_OFFSET = 12 };

// The last digit tells what the value at fault was. `class_number` matters only if that is an object.
static inline uint32_t cast_panic_code(Value value, uint32_t class_number) {
    enum { UNDEFINED, BOOLEAN, NUMBER, STRING, OBJECT, FUNCTION, NULL_VALUE = 9 };
    if (value == VALUE_UNDEFINED) return PANIC_CODE_CAST + UNDEFINED;
    if (value == VALUE_NULL) return PANIC_CODE_CAST + NULL_VALUE;
    if (value % 4 == 2) return PANIC_CODE_CAST + BOOLEAN;
    if (value % 2 == 1 || class_number == CLASS_NUMBER) return PANIC_CODE_CAST + NUMBER;
    if (class_number <= CLASS_LAST_STRING) return PANIC_CODE_CAST + STRING;
    return PANIC_CODE_CAST + (class_number <= CLASS_RECEIVER_FUNCTION ? FUNCTION : OBJECT);
}
