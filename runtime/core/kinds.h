// The kinds of value that the compiler tells apart. The runtime reads them only to check its facts (--assert-facts).
#pragma once

#include "runtime/core/layout.h"

typedef enum Kinds {
    KIND_UNDEFINED = 1 << 0,
    KIND_NULL = 1 << 1,
    KIND_FALSE = 1 << 2,
    KIND_TRUE = 1 << 3,
    KIND_INTEGER = 1 << 4,   // a whole number in the range, other than -0
    KIND_FRACTION = 1 << 5,  // any number in the range, other than -0; it comes with KIND_INTEGER
    KIND_MINUS_ZERO = 1 << 6,
    KIND_NAN = 1 << 7,
    KIND_STRING = 1 << 8,
    KIND_BUFFER = 1 << 9,
    KIND_FLASH_BUFFER = 1 << 10,
    KIND_IMAGE = 1 << 11,
    KIND_ARRAY = 1 << 12,
    KIND_MAP = 1 << 13,
    KIND_FUNCTION = 1 << 14,
    KIND_INSTANCE = 1 << 15,
    KIND_PACKED_IMAGE = 1 << 16,  // always with KIND_IMAGE, since a change makes it a plain image

    KINDS_NULLISH = KIND_UNDEFINED | KIND_NULL,
    KINDS_BOOLEAN = KIND_FALSE | KIND_TRUE,
    KINDS_RANGED = KIND_INTEGER | KIND_FRACTION,
    KINDS_NUMBER = KINDS_RANGED | KIND_MINUS_ZERO | KIND_NAN,
    KINDS_NUMERIC = KINDS_NUMBER | KINDS_BOOLEAN | KINDS_NULLISH,  // these become numbers with no parsing and no call
    KINDS_PRIMITIVE = KINDS_NUMERIC | KIND_STRING,
    KINDS_BUFFER = KIND_BUFFER | KIND_FLASH_BUFFER,
    KINDS_IMAGE = KIND_IMAGE | KIND_PACKED_IMAGE,
    KINDS_TRACKED = KIND_ARRAY | KIND_MAP | KIND_FUNCTION | KIND_INSTANCE,  // the kinds that have sites
    KINDS_OBJECT = KINDS_TRACKED | KINDS_BUFFER | KINDS_IMAGE,
    KINDS_ALL = KINDS_PRIMITIVE | KINDS_OBJECT,
} Kinds;

// A fact (compiler/ir/fact.h) in flash.
typedef struct FactDescription {
    uint32_t kinds;
    uint32_t is_ascii;
    Value low, high;
    Value text;          // the only string; true for any in flash, undefined for any at all
    uint16_t classes[];  // of instances, ended by 0; none stands for all
} FactDescription;
