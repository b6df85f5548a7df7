// A table of keys and values in flash that survives a power cut at any moment.
//
// There are two banks. The one in use is a log, and the last whole record of a key counts:
//
//     bank:    format, generation, ~generation, records..., erased words
//     record:  key size | value size << 16, key, value, padding to a word, commit word
//
// A chip that writes several words at once has a heading, a padded record and a commit word of whole such grains.
//
// A record counts once its commit word, written last, is no longer erased. When the log is full, the live records and
// the new one go to the other bank, whose heading is written last. Writing can only clear bits and erasing only set
// them, so a heading that either of them left half done fails the test of its complement.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Both banks, one after the other. Each is whole pages, and less than 64 KB.
typedef struct Store {
    const uint32_t *words;
    uint32_t bank_words;
} Store;

typedef struct StoreRecord {
    uint16_t key_size, value_size;
    uint8_t bytes[];  // the key and then the value
} StoreRecord;

typedef struct StoreBytes {
    const uint8_t *bytes;
    uint32_t size;
} StoreBytes;

// NULL if the key has no value.
const StoreRecord *store_find(const Store *store, StoreBytes key);

// Zeroed room for a hash table of the keys, with store_index_size() slots.
typedef struct StoreIndex {
    uint16_t *slots;
    uint32_t size;
} StoreIndex;
uint32_t store_index_size(const Store *store, StoreBytes prefix);

// Visits each key that starts with the prefix and has a value, in the order in which they were last written.
typedef void StoreVisitor(const StoreRecord *record, void *context);
void store_visit(const Store *store, StoreBytes prefix, StoreIndex index, StoreVisitor *visit, void *context);

// A value with NULL bytes removes the key. False, and nothing has changed, if there is no room.
bool store_set(const Store *store, StoreBytes key, StoreBytes value);

// Removes, all at once, the keys that do not start with this byte.
void store_keep_only(const Store *store, uint8_t first_byte);
