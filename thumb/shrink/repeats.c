// Finds the repeated runs in a string of letters, by partition refinement, and takes the most gainful first.
//
// Runs are grouped by their first letter, each group is split by the next letter, and so on while a group has two
// members. Taking a repeat only lowers the gain of others, so each is weighed again just when its turn comes.
#include "thumb/shrink/repeats.h"

#include <stdlib.h>

// Gains above the limit are tried in the order found.
enum { GAIN_LIMIT = 4096 };

typedef struct Repeat {
    int *starts;  // rising
    int count, length;
    struct Repeat *next;  // with the same gain
} Repeat;

typedef struct Finder {
    Arena *scratch;
    const uint32_t *letters;
    RepeatJudge judge;
    uint64_t *keys;  // room for sorting
    bool *is_taken;
    IntList chosen;
    Repeat *by_gain[GAIN_LIMIT + 1];
} Finder;

// Forgets the runs that have lost a letter, and chooses from the rest those that do not overlap.
static int weigh(Finder *finder, Repeat *repeat) {
    int kept = 0;
    finder->chosen.count = 0;
    for (int i = 0; i < repeat->count; i++) {
        int start = repeat->starts[i], free = 0;
        while (free < repeat->length && !finder->is_taken[start + free]) free++;
        if (free < repeat->length) continue;
        repeat->starts[kept++] = start;
        if (!finder->chosen.count || start >= LAST(finder->chosen) + repeat->length)
            PUSH(finder->scratch, finder->chosen, start);
    }
    repeat->count = kept;
    if (finder->chosen.count < 2) return 0;
    int gain = finder->judge.gain(finder->judge.context, repeat->starts[0], repeat->length, finder->chosen.count);
    return MIN(gain, GAIN_LIMIT);
}

static void enqueue(Finder *finder, Repeat *repeat, int gain) {
    if (gain <= 0) return;
    repeat->next = finder->by_gain[gain];
    finder->by_gain[gain] = repeat;
}

static int compare_keys(const void *first, const void *second) {
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

// The runs at `starts` agree in their first `length` letters.
static void split_group(Finder *finder, int *starts, int count, int length) {
    int gain = length < 2 ? 0 : finder->judge.gain(finder->judge.context, starts[0], length, count);
    if (gain > 0) {
        Repeat repeat = {arena_copy(finder->scratch, starts, sizeof *starts * (size_t)count), count, length, NULL};
        enqueue(finder, arena_copy(finder->scratch, &repeat, sizeof repeat), MIN(gain, GAIN_LIMIT));
    }
    if (length == LONGEST_REPEAT) return;
    for (int i = 0; i < count; i++)
        finder->keys[i] = (uint64_t)finder->letters[starts[i] + length] << 32 | (uint32_t)starts[i];
    stable_sort(finder->keys, (size_t)count, sizeof *finder->keys, compare_keys);
    for (int i = 0; i < count; i++) starts[i] = (int)(uint32_t)finder->keys[i];
    for (int first = 0, end; first < count; first = end) {
        uint32_t letter = finder->letters[starts[first] + length];
        for (end = first + 1; end < count && finder->letters[starts[end] + length] == letter;) end++;
        if (letter != NO_LETTER && end - first > 1) split_group(finder, starts + first, end - first, length + 1);
    }
}

static void take(Finder *finder, const Repeat *repeat) {
    FOR_EACH (int, start, finder->chosen)
        for (int i = 0; i < repeat->length; i++) finder->is_taken[start + i] = true;
    finder->judge.take(finder->judge.context, finder->chosen.items, finder->chosen.count, repeat->length);
}

void take_repeats(Arena *scratch, const uint32_t *letters, int count, RepeatJudge judge) {
    Finder *finder = NEW(scratch, Finder);
    *finder = (Finder){scratch, letters, judge, NEW_ARRAY(scratch, uint64_t, count),
                       .is_taken = NEW_ARRAY(scratch, bool, count)};
    IntList starts = {0};
    for (int i = 0; i < count; i++)
        if (letters[i] != NO_LETTER && letters[i + 1] != NO_LETTER) PUSH(scratch, starts, i);
    if (starts.count) split_group(finder, starts.items, starts.count, 0);
    for (int best = GAIN_LIMIT; best > 0; best--) {
        while (finder->by_gain[best]) {
            Repeat *repeat = finder->by_gain[best];
            finder->by_gain[best] = repeat->next;
            int gain = weigh(finder, repeat);
            if (gain >= best)
                take(finder, repeat);
            else
                enqueue(finder, repeat, gain);
        }
    }
}
