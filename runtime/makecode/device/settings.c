// The natives of the `settings` package. Keys are kept as UTF-8; those that start with '#' are the system's.
#include "runtime/chips/traits.h"
#include "runtime/core/buffer.h"
#include "runtime/core/string.h"
#include "runtime/makecode/device/store.h"

enum { BANK_WORDS = SETTINGS_BANK_BYTES / 4, SYSTEM_MARK = '#' };

// The `@` turns the flags that gcc appends into a comment, so that the section has no contents.
__attribute__((section(".reserved_flash, \"a\", %nobits @"))) static uint32_t banks[2 * BANK_WORDS];
static const Store store = {banks, BANK_WORDS};

static StoreBytes bytes_of(Value buffer) { return (StoreBytes){as_buffer(buffer)->bytes, as_buffer(buffer)->length}; }
static StoreBytes utf8_of(Value string) { return bytes_of(buffer_from_string(string)); }

int32_t settings_set(Value key, Value value) { return store_set(&store, utf8_of(key), bytes_of(value)) ? 0 : -1; }

int32_t settings_remove(Value key) {
    if (!settings_exists(key)) return -1;
    store_set(&store, utf8_of(key), (StoreBytes){0});
    return 0;
}

bool settings_exists(Value key) { return store_find(&store, utf8_of(key)) != NULL; }

Value settings_get(Value key) {
    const StoreRecord *record = store_find(&store, utf8_of(key));
    return record ? buffer_from_bytes(record->bytes + record->key_size, record->value_size) : VALUE_UNDEFINED;
}

void settings_clear(void) { store_keep_only(&store, SYSTEM_MARK); }

static void list_key(const StoreRecord *record, void *keys) {
    array_push((Value)keys, string_from_utf8(record->bytes, record->key_size));
}

static void list_users_key(const StoreRecord *record, void *keys) {
    if (record->key_size == 0 || record->bytes[0] != SYSTEM_MARK) list_key(record, keys);
}

Value settings_list(Value prefix_string) {
    StoreBytes prefix = utf8_of(prefix_string);
    uint32_t size = store_index_size(&store, prefix);
    StoreIndex index = {(uint16_t *)as_buffer(buffer_new(size * sizeof *index.slots))->bytes, size};
    Value keys = array_new(0);
    store_visit(&store, prefix, index, prefix.size ? list_key : list_users_key, (void *)keys);
    return keys;
}
