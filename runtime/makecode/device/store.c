// The log of settings. store.h has the format; nothing is kept in RAM, so every call starts from what flash holds.
#include "runtime/makecode/device/store.h"

#include <string.h>

#include "runtime/chips/flash.h"

#define ERASED 0xffffffffU

// "set" and the version. A bank in any other format counts as empty.
enum { STORE_FORMAT = 0x74657300 + 1 };
enum { FORMAT_WORD, GENERATION_WORD, COMPLEMENT_WORD };
enum { GRAIN = FLASH_GRAIN_WORDS, GRAIN_BYTES = 4 * GRAIN, HEADING_WORDS = (COMPLEMENT_WORD / GRAIN + 1) * GRAIN };
enum { VALUE_REMOVED = 0xfffe, ANY_FIRST_BYTE = -1 };

typedef struct Bank {
    const uint32_t *start, *end;  // equal if neither bank is in use yet
} Bank;

static bool has_heading(const uint32_t *bank) {
    return bank[FORMAT_WORD] == STORE_FORMAT && bank[GENERATION_WORD] == ~bank[COMPLEMENT_WORD];
}

static Bank bank_in_use(const Store *store) {
    const uint32_t *bank = store->words, *other = bank + store->bank_words;
    if (has_heading(other) && !(has_heading(bank) && bank[GENERATION_WORD] > other[GENERATION_WORD])) bank = other;
    return (Bank){bank, has_heading(bank) ? bank + store->bank_words : bank};
}

static uint32_t record_words(uint32_t key_size, uint32_t value_size) {
    uint32_t size = sizeof(StoreRecord) + key_size + (value_size == VALUE_REMOVED ? 0 : value_size);
    return (size + GRAIN_BYTES - 1) / GRAIN_BYTES * GRAIN + GRAIN;
}

static uint32_t words_of(const StoreRecord *record) { return record_words(record->key_size, record->value_size); }
static StoreBytes key_of(const StoreRecord *record) { return (StoreBytes){record->bytes, record->key_size}; }

static bool has_key(const StoreRecord *record, StoreBytes key) {
    return record->key_size == key.size && memcmp(record->bytes, key.bytes, key.size) == 0;
}

// The committed record after `previous`. At the end of the log it gives NULL and sets `*free`, which is past the bank
// if the last sizes were half written.
static const StoreRecord *next_committed(const Bank *bank, const StoreRecord *previous, const uint32_t **free) {
    const uint32_t *word = previous ? (const uint32_t *)previous + words_of(previous) : bank->start + HEADING_WORDS;
    while (word < bank->end && *word != ERASED) {
        const StoreRecord *record = (const StoreRecord *)word;
        word += words_of(record);
        if (word <= bank->end && word[-1] != ERASED) return record;
    }
    *free = word;
    return NULL;
}

static const StoreRecord *last_with_key(const Bank *bank, const StoreRecord *after, StoreBytes key,
                                        const uint32_t **free) {
    const StoreRecord *last = NULL;
    for (const StoreRecord *record = after; (record = next_committed(bank, record, free));)
        if (has_key(record, key)) last = record;
    return last;
}

const StoreRecord *store_find(const Store *store, StoreBytes key) {
    Bank bank = bank_in_use(store);
    const uint32_t *free;
    const StoreRecord *record = last_with_key(&bank, NULL, key, &free);
    return record && record->value_size != VALUE_REMOVED ? record : NULL;
}

// The next record that gives its key a value. It needs no RAM, but looks through all the later ones.
static const StoreRecord *next_live(const Store *store, const StoreRecord *record) {
    Bank bank = bank_in_use(store);
    const uint32_t *free;
    while ((record = next_committed(&bank, record, &free))) {
        const StoreRecord *later = record;
        while ((later = next_committed(&bank, later, &free)) && !has_key(later, key_of(record))) continue;
        if (!later && record->value_size != VALUE_REMOVED) break;
    }
    return record;
}

static const StoreRecord *next_with_prefix(const Bank *bank, const StoreRecord *record, StoreBytes prefix) {
    const uint32_t *free;
    while ((record = next_committed(bank, record, &free)))
        if (record->key_size >= prefix.size && memcmp(record->bytes, prefix.bytes, prefix.size) == 0) break;
    return record;
}

uint32_t store_index_size(const Store *store, StoreBytes prefix) {
    Bank bank = bank_in_use(store);
    uint32_t size = 1;
    for (const StoreRecord *record = NULL; (record = next_with_prefix(&bank, record, prefix));) size += 2;
    return size;
}

// Open addressing. A slot holds a record's place in the bank, in words, which the heading keeps from being 0.
static uint16_t *slot_of(const Bank *bank, StoreIndex index, const StoreRecord *record) {
    uint32_t hash = 0;
    for (uint32_t at = 0; at < record->key_size; at++) hash = ((hash ^ hash >> 15) + record->bytes[at]) * 0x9e3779b1;
    uint16_t *slot = index.slots + ((hash >> 16) * index.size >> 16);
    while (*slot) {
        const StoreRecord *held = (const StoreRecord *)(bank->start + *slot);
        if (held == record || has_key(held, key_of(record))) break;
        if (++slot == index.slots + index.size) slot = index.slots;
    }
    return slot;
}

void store_visit(const Store *store, StoreBytes prefix, StoreIndex index, StoreVisitor *visit, void *context) {
    Bank bank = bank_in_use(store);
    for (const StoreRecord *record = NULL; (record = next_with_prefix(&bank, record, prefix));)
        *slot_of(&bank, index, record) = (const uint32_t *)record - bank.start;
    for (const StoreRecord *record = NULL; (record = next_with_prefix(&bank, record, prefix));) {
        bool is_last = bank.start + *slot_of(&bank, index, record) == (const uint32_t *)record;
        if (is_last && record->value_size != VALUE_REMOVED) visit(record, context);
    }
}

static uint32_t stored_size(StoreBytes value) { return value.bytes ? value.size : VALUE_REMOVED; }

// The padding and the commit word are zeros. Gives the word after the record.
static const uint32_t *write_record(const uint32_t *to, StoreBytes key, StoreBytes value) {
    const uint32_t *end = to + record_words(key.size, value.size);
    uint32_t grain[GRAIN] = {key.size | stored_size(value) << 16};
    uint32_t filled = sizeof(StoreRecord), done = 0, size = key.size + value.size;
    for (; to < end; to += GRAIN, filled = 0) {
        for (; filled < GRAIN_BYTES; filled++, done++)
            ((uint8_t *)grain)[filled] = done >= size      ? 0
                                         : done < key.size ? key.bytes[done]
                                                           : value.bytes[done - key.size];
        flash_write(to, grain);
    }
    return end;
}

static bool is_erased(const uint32_t *words, uint32_t count) {
    while (count > 0 && words[count - 1] == ERASED) count--;
    return count == 0;
}

// Moves to the other bank the live records whose keys start with `first_byte`, with `value` in place of the key's.
static bool change_bank(const Store *store, int32_t first_byte, StoreBytes key, StoreBytes value) {
    Bank old = bank_in_use(store);
    const uint32_t *bank = old.start == store->words ? old.start + store->bank_words : store->words;
    const uint32_t *to = bank + HEADING_WORDS;
    if (!is_erased(bank, store->bank_words)) flash_erase(bank, store->bank_words);
    for (const StoreRecord *record = NULL; (record = next_live(store, record));) {
        if (first_byte == ANY_FIRST_BYTE ? !has_key(record, key) : record->key_size && record->bytes[0] == first_byte)
            to = write_record(to, key_of(record), (StoreBytes){record->bytes + record->key_size, record->value_size});
    }
    if (value.bytes) {
        if (to + record_words(key.size, value.size) > bank + store->bank_words) return false;
        write_record(to, key, value);
    }
    uint32_t generation = old.start == old.end ? 1 : old.start[GENERATION_WORD] + 1;
    const uint32_t heading[HEADING_WORDS] = {STORE_FORMAT, generation, ~generation};
    for (int word = 0; word < HEADING_WORDS; word += GRAIN) flash_write(bank + word, heading + word);
    return true;
}

bool store_set(const Store *store, StoreBytes key, StoreBytes value) {
    if (key.size + value.size > store->bank_words * 4) return false;
    Bank bank = bank_in_use(store);
    const uint32_t *free;
    const StoreRecord *old = last_with_key(&bank, NULL, key, &free);
    // Flash wears out, and games save the same value again and again.
    if ((old ? old->value_size : VALUE_REMOVED) == stored_size(value) &&
        (!old || !value.bytes || memcmp(old->bytes + key.size, value.bytes, value.size) == 0))
        return true;
    uint32_t words = record_words(key.size, value.size);
    if (free + words > bank.end || !is_erased(free, words)) return change_bank(store, ANY_FIRST_BYTE, key, value);
    write_record(free, key, value);
    return true;
}

void store_keep_only(const Store *store, uint8_t first_byte) {
    const StoreRecord *record = NULL;
    while ((record = next_live(store, record)) && record->key_size && record->bytes[0] == first_byte) continue;
    if (record) change_bank(store, first_byte, (StoreBytes){0}, (StoreBytes){0});
}
