// The settings store on a model of flash, with the power cut at every write and erase of a long run of changes.
#ifndef BOARD_SAMD51
#define BOARD_MICROBIT_V2
#endif
#include "runtime/makecode/device/store.c"  // NOLINT(bugprone-suspicious-include): device code, in no host library

#include <setjmp.h>
#include <stdio.h>

enum {
    PAGE_WORDS = GRAIN == 1 ? 32 : 48,
    BANK_WORDS = 2 * PAGE_WORDS,
    KEY_COUNT = 5,
    VALUE_LIMIT = 40,
    CHANGE_COUNT = 600,
    TEARINGS = 4
};

static const char *const keys[KEY_COUNT] = {"#run", "a", "ab", "high-score", ""};

typedef struct Contents {
    int sizes[KEY_COUNT];  // -1: no value
    uint8_t values[KEY_COUNT][VALUE_LIMIT];
} Contents;

typedef struct Change {
    int key;  // KEY_COUNT: keep only the system's
    int size;
    uint8_t value[VALUE_LIMIT];
} Change;

static uint32_t flash[2 * BANK_WORDS];
static const Store store = {flash, BANK_WORDS};
static uint64_t random_state = 1;
static int steps_left = -1, tearing, erase_count, write_count;
static jmp_buf power_cut;
static const char *failure;

static uint32_t next_random(void) {
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(random_state >> 32);
}

// The bits that an interrupted step gets to: none, all, about half, or a few.
static uint32_t torn_bits(void) {
    if (tearing < 2) return tearing ? ERASED : 0;
    return tearing == 2 ? next_random() : next_random() % 4 ? 0 : 1U << next_random() % 32;
}

void flash_write(const uint32_t *address, const uint32_t *words) {
    ptrdiff_t place = address - flash;
    if (place < 0 || place >= 2 * BANK_WORDS || place % GRAIN != 0 || !is_erased(address, GRAIN)) {
        failure = "wrote a grain that was not erased, or not the store's";
        return;
    }
    bool is_cut = steps_left-- == 0;
    for (int index = 0; index < GRAIN; index++)
        flash[place + index] &= is_cut ? words[index] | ~torn_bits() : words[index];
    write_count++;
    if (is_cut) longjmp(power_cut, 1);
}

void flash_erase(const uint32_t *start, uint32_t word_count) {
    for (uint32_t *page = flash + (start - flash); page < start + word_count; page += PAGE_WORDS) {
        bool is_cut = steps_left-- == 0;
        for (int index = 0; index < PAGE_WORDS; index++) page[index] |= is_cut ? torn_bits() : ERASED;
        erase_count++;
        if (is_cut) longjmp(power_cut, 1);
    }
}

static StoreBytes key_bytes(int key) { return (StoreBytes){(const uint8_t *)keys[key], (uint32_t)strlen(keys[key])}; }

static void count_off(const StoreRecord *record, void *unlisted) {
    *(int *)unlisted -= store_find(&store, key_of(record)) == record ? 1 : KEY_COUNT + 1;
}

static bool holds(const Contents *contents) {
    int unlisted = 0;
    for (int key = 0; key < KEY_COUNT; key++) {
        const StoreRecord *record = store_find(&store, key_bytes(key));
        if ((record ? record->value_size : -1) != contents->sizes[key]) return false;
        if (record && memcmp(record->bytes + record->key_size, contents->values[key], record->value_size) != 0)
            return false;
        unlisted += record != NULL;
    }
    uint16_t slots[2 * BANK_WORDS] = {0};
    StoreBytes any = {(const uint8_t *)"", 0};
    store_visit(&store, any, (StoreIndex){slots, store_index_size(&store, any)}, count_off, &unlisted);
    return unlisted == 0;
}

static bool apply(const Change *change) {
    if (change->key == KEY_COUNT) {
        store_keep_only(&store, '#');
        return true;
    }
    StoreBytes value = change->size < 0 ? (StoreBytes){0} : (StoreBytes){change->value, (uint32_t)change->size};
    return store_set(&store, key_bytes(change->key), value);
}

static Contents changed(Contents contents, const Change *change) {
    for (int key = 0; key < KEY_COUNT; key++) {
        if (change->key == KEY_COUNT && keys[key][0] != '#') contents.sizes[key] = -1;
        if (change->key != key) continue;
        contents.sizes[key] = change->size;
        memcpy(contents.values[key], change->value, VALUE_LIMIT);
    }
    return contents;
}

// Five values of up to 30 bytes always fit a bank. Bytes of 0xff look like erased flash.
static Change random_change(void) {
    Change change = {.key = next_random() % 30 ? (int)(next_random() % KEY_COUNT) : KEY_COUNT};
    change.size = next_random() % 6 ? (int)(next_random() % 31) : -1;
    for (int index = 0; index < VALUE_LIMIT; index++)
        change.value[index] = next_random() % 2 ? 0xff : (uint8_t)next_random();
    return change;
}

static bool is_cut_short(const Change *change, int steps) {
    steps_left = steps;
    if (setjmp(power_cut)) return true;
    if (!apply(change)) failure = "a value that fits was refused";
    steps_left = -1;
    return false;
}

static Contents start_empty(uint8_t byte) {
    Contents contents = {0};
    memset(contents.sizes, -1, sizeof contents.sizes);
    memset(flash, byte, sizeof flash);
    return contents;
}

// Every cut must leave the old contents or the new, and a store that still works. Half the time the run goes on from
// one of the cuts, so that damage piles up.
static void test_power_cuts(void) {
    Contents before = start_empty(0xff);
    for (int count = 0; count < CHANGE_COUNT && !failure; count++) {
        Change change = random_change();
        Contents after = changed(before, &change);
        uint32_t start[2 * BANK_WORDS], damaged[2 * BANK_WORDS];
        memcpy(start, flash, sizeof flash);
        memcpy(damaged, flash, sizeof flash);
        for (int trial = 0;; trial++) {
            memcpy(flash, start, sizeof flash);
            tearing = trial % TEARINGS;
            if (!is_cut_short(&change, trial / TEARINGS)) break;
            if (!holds(&before) && !holds(&after)) failure = "a cut left neither the old contents nor the new";
            if (next_random() % (uint32_t)(trial + 1) == 0) memcpy(damaged, flash, sizeof flash);
            if (!apply(&change) || !holds(&after)) failure = "the change failed when tried again after a cut";
        }
        if (!holds(&after)) failure = "a change was lost";
        if (next_random() % 2) memcpy(flash, damaged, sizeof flash);
        if (holds(&after)) before = after;
    }
    if (erase_count == 0) failure = "no bank ever filled";
}

static void test_full_store(void) {
    static const uint8_t large[BANK_WORDS * 4];
    uint32_t size = sizeof large - 56;  // fits alone, but not beside the first value
    Change change = {.key = 1, .size = VALUE_LIMIT, .value = {7}};
    Contents contents = changed(start_empty(0xff), &change);
    apply(&change);
    if (store_set(&store, key_bytes(2), (StoreBytes){large, size}) ||
        store_set(&store, key_bytes(1), (StoreBytes){large, sizeof large}))
        failure = "a value that cannot fit was taken";
    if (!holds(&contents)) failure = "a refused value changed the contents";
    if (!store_set(&store, key_bytes(1), (StoreBytes){large, size}))
        failure = "the old value's room was not used again";
}

static void test_other_format(void) {
    Change change = {.key = 3, .size = 2, .value = {1, 2}};
    Contents empty = start_empty(0x5a), written = changed(empty, &change);
    if (!holds(&empty) || !apply(&change) || !holds(&written)) failure = "another program's bytes were not replaced";
    flash[FORMAT_WORD] = flash[BANK_WORDS + FORMAT_WORD] = STORE_FORMAT + 1;
    if (!holds(&empty)) failure = "a later version was read";
}

static void test_same_value(void) {
    Change change = {.key = 1, .size = 3, .value = {1, 2, 3}};
    start_empty(0xff);
    apply(&change);
    write_count = 0;
    apply(&change);
    if (write_count != 0) failure = "flash was written";
}

static bool run(const char *name, void (*test)(void)) {
    failure = NULL;
    test();
    if (failure)
        printf("FAIL %s: %s\n", name, failure);
    else
        printf("ok %s\n", name);
    return !failure;
}

int main(void) {
    bool passed = run("a power cut at any step keeps the old value or the new", test_power_cuts);
    passed &= run("a full store refuses and keeps its contents", test_full_store);
    passed &= run("flash in another format counts as empty", test_other_format);
    passed &= run("saving the same value writes nothing", test_same_value);
    return !passed;
}
