// The vocabulary of the table of natives (natives.def): the C functions that generated code may call.
//
//     NATIVE(symbol, "shim names", result, effects, flow, parameters...)
//
// A declaration marked `//% shim=NAME` calls the row that lists NAME (several are separated by spaces). The compiler
// converts arguments and result, trusts the effects and the flow, and the device gets its prototypes from the same row.
#pragma once

// What a call may do that generated code could notice. Allocation alone does not keep an unused call alive.
typedef enum Effects {
    PURE = 0,
    READS_FIELDS = 1 << 0,  // fields, captured variables and globals
    WRITES_FIELDS = 1 << 1,
    READS_ITEMS = 1 << 2,  // what an array, a map, a buffer or an image holds
    WRITES_ITEMS = 1 << 3,
    RESIZES = 1 << 4,  // may change an array's length or move its elements
    ALLOCATES = 1 << 5,
    THROWS = 1 << 6,
    PANICS = 1 << 7,
    DEVICE = 1 << 8,  // reads or changes anything else: the console, a pin, the time, the runtime's own state
    NEVER_RETURNS = 1 << 9,
    RUNS_CODE = (1 << 9) - 1,  // calls the program's functions
    YIELDS = RUNS_CODE,        // lets other fibers run
} Effects;

// How the program's arrays, maps, instances and functions travel through a call. Strings, numbers, buffers and images
// need no mention. A native may keep or return such an object only in these ways.
typedef enum Flow {
    NO_FLOW = 0,
    RETURNS_ARGUMENT = 1 << 0,  // the result is a new container of the arguments' kind, holding their items
    RETURNS_ITEM = 1 << 1,      // the result is an item of the first argument, or undefined
    STORES_ARGUMENT = 1 << 2,   // the last N_VALUE argument becomes an item of the first argument
    STORES_ITEMS = 1 << 3,      // the items of the last container argument become items of the first argument
    STORES_UNDEFINED = 1 << 4,  // so does undefined
    CALLS_ARGUMENT = 1 << 5,    // each function argument may be called, now or later, with nothing or with primitives
    REFLECTS = 1 << 6,          // looks at the keys and fields of its arguments, or tells a map from an instance
    CONVERTS = 1 << 7,          // may turn its arguments, and their items, into strings or numbers: toString may run
    // Only for a package's own code, which may keep its arguments and all that they lead to. It may return any of that,
    // store it in the arrays, and pass it to the functions, now or later.
    FOREIGN = 1 << 8,
} Flow;

// TYPE(name, C type). As a parameter, a number or string is converted as JavaScript would, and an object's class is
// checked. As a result, the type is a promise. N_VALUE is passed as it is; returned, it is what the flow says, or else
// any primitive, buffer or image.
#define NATIVE_TYPES(TYPE)                                                                                            \
    TYPE(N_VOID, void)                                                                                                \
    TYPE(N_VALUE, Value)                                                                                              \
    TYPE(N_BOOLEAN, bool)                                                                                             \
    TYPE(N_INT, int32_t)   /* converted like `x | 0` */                                                               \
    TYPE(N_UINT, uint32_t) /* converted like `x >>> 0` */                                                             \
    TYPE(N_SIZE, int32_t)  /* a result from 0 to 2^24 */                                                              \
    TYPE(N_INDEX, int32_t) /* a result from -1 to 2^24; as a parameter, truncated and clamped to 31 bits, NaN as 0 */ \
    TYPE(N_DOUBLE, double)                                                                                            \
    TYPE(N_NUMBER, Value) /* a tagged number */                                                                       \
    TYPE(N_STRING, Value)                                                                                             \
    TYPE(N_BUFFER, Value)                                                                                             \
    TYPE(N_IMAGE, Value)                                                                                              \
    TYPE(N_ANY_IMAGE, Value) /* a result that may be packed, as any parameter may */                                  \
    TYPE(N_ARRAY, Value)     /* returned with no flow: a new array of primitives */                                   \
    TYPE(N_MAP, Value)                                                                                                \
    TYPE(N_FUNCTION, Value)                                                                                           \
    TYPE(N_OPTIONAL_BUFFER, Value) /* a result that may also be null or undefined */                                  \
    TYPE(N_OPTIONAL_IMAGE, Value)
