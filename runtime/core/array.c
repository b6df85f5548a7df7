// Arrays. The words of a store past its array's length are always undefined, so growing within it writes nothing.
#include "runtime/core/array.h"

#include "runtime/core/assembly.h"
#include "runtime/core/heap.h"
#include "runtime/core/memory.h"

// Moving fewer elements down is as quick as dropping the first, and keeps the capacity.
enum { WORTH_DROPPING = 24, WORTH_BLOCK_MOVE = 8 };

// What an array has for a store once it has given its own back.
static const Header empty_store = {HEADER_WORD(CLASS_STORE, 1)};

// Two objects in one step: the store is split off the end.
INLINE Array *allocate_with_store(uint32_t header, uint32_t capacity) {
    uint32_t own_words = header >> HEADER_SIZE_SHIFT;
    Array *array = heap_take((uint16_t)header, own_words + capacity + 1);
    array->header.word = header;
    Header *store = (Header *)array + own_words;
    store->word = HEADER_WORD(CLASS_STORE, capacity + 1);
    array->elements = (Value *)(store + 1);
    return array;
}

Array *array_allocate(uint32_t header, uint32_t capacity) { return allocate_with_store(header, capacity); }

Value array_new(int32_t length) {
    Array *array = allocate_with_store(HEADER_WORD(CLASS_ARRAY, WORDS_OF(Array)), length);
    array->length = length;
    return (Value)array;
}

// One instruction writes the array and its store's header.
ASSEMBLY_ROUTINE Value array_from_words(IN_REGISTER uint32_t address, IN_REGISTER int32_t length) {
    ASSEMBLY(
        "   push {r4-r6, lr}\n"
        "   mov r6, r9\n"
        "   ldr r4, [r6, #%c[next]]\n"
        "   ldr r5, [r6, #%c[limit]]\n"
        "   movs r3, #%c[size] + 4\n"
        "   adds r3, r4\n"  // the elements
        "   lsls r2, r1, #2\n"
        "   adds r2, r3\n"
        "   cmp r2, r5\n"
        "   bhi 1f\n"
        "   str r2, [r6, #%c[next]]\n"
        "2: movs r2, r1\n"
        "   adds r5, r1, #1\n"
        "   lsls r5, #%c[size_shift]\n"
        "   ldr r1, =%c[header]\n"
        "   stm r4!, {r1-r3, r5}\n"
        "   movs r1, r0\n"
        "   movs r0, r3\n"
        "   bl copy_words\n"
        "   subs r4, #%c[size] + 4\n"
        "   movs r0, r4\n"
        "   pop {r4-r6, pc}\n"
        "1: movs r5, r0\n"
        "   movs r6, r1\n"
        "   movs r0, #%c[array]\n"
        "   adds r1, #%c[size] / 4 + 1\n"
        "   bl heap_allocate_words\n"
        "   movs r4, r0\n"
        "   movs r3, #%c[size] + 4\n"
        "   adds r3, r4\n"
        "   movs r0, r5\n"
        "   movs r1, r6\n"
        "   b 2b\n",
        CONSTANT(next, STATICS_NEXT_OFFSET), CONSTANT(limit, STATICS_LIMIT_OFFSET), CONSTANT(size, ARRAY_SIZE),
        CONSTANT(size_shift, HEADER_SIZE_SHIFT), CONSTANT(header, HEADER_WORD(CLASS_ARRAY, WORDS_OF(Array))),
        CONSTANT(array, CLASS_ARRAY));
}
_Static_assert(CLASS_STORE == 0, "array_from_words");

static void move_to_store(Array *array, Value *store) {
    copy_words(store + 1, array->elements, array->length);
    array->elements = store + 1;
}

// Growing in place needs no room for two copies, so an array can fill most of the heap. Where the slack does not fit,
// one collection and compaction show how much does.
OUT_OF_LINE static void grow_with_slack(Array *array, uint32_t length, uint32_t slack) {
    for (uint32_t room = UINT32_MAX;; slack /= 2) {
        uint32_t capacity = length + slack, extra_words = capacity - array_capacity(array);
        if (heap_extend(array_store(array), extra_words)) return;
        if (capacity < room) {
            Value *store = heap_try_allocate(CLASS_STORE, capacity + 1);
            if (store != NULL) return move_to_store(array, store);
            room = heap_largest_gap();
        }
        if (heap_extend_into_gap(array_store(array), extra_words)) return;
        if (slack == 0) return move_to_store(array, heap_allocate_words(CLASS_STORE, capacity + 1));
    }
}

// The usual case is an array that is filled just after it is made.
HOT static void grow(Array *array, uint32_t length, uint32_t slack) {
    Header *store = array_store(array);
    uint32_t *end = array->elements + length + slack;
    if ((uint32_t *)store + store->words != statics.next || length > UINT16_MAX || end > statics.limit)
        return grow_with_slack(array, length, slack);
    statics.next = end;
    store->words = length + slack + 1;
}

void array_grow(Array *array, uint32_t length) { grow(array, length, (uint32_t)array->length / 2 + 3); }

void array_reserve(Value array, int32_t capacity) {
    if (capacity > array_capacity(as_array(array))) grow(as_array(array), capacity, 0);
}

INLINE void lengthen(Array *array, int32_t length) {
    if (length > array_capacity(array)) array_grow(array, length);
    array->length = length;
}

Value array_get(Value value, int32_t index) {
    const Array *array = as_array(value);
    return (uint32_t)index < (uint32_t)array->length ? array->elements[index] : VALUE_UNDEFINED;
}

OUT_OF_LINE void array_set(Value value, int32_t index, Value element) {
    Array *array = as_array(value);
    if ((uint32_t)index >= (uint32_t)array->length) {
        if (index < 0) return;
        lengthen(array, index < SMALL_INTEGER_MAX ? index + 1 : SMALL_INTEGER_MAX);
    }
    array->elements[index] = element;
}

HOT Value array_get_tagged(Value value, Value tagged_index) {
    const Array *array = as_array(value);
    uint32_t index = element_index(tagged_index);
    return __builtin_expect(index < (uint32_t)array->length, 1) ? array->elements[index] : VALUE_UNDEFINED;
}

HOT void array_set_tagged(Value value, Value tagged_index, Value element) {
    const Array *array = as_array(value);
    uint32_t index = element_index(tagged_index);
    if (__builtin_expect(index < (uint32_t)array->length, 1))
        array->elements[index] = element;
    else
        array_set(value, index, element);
}

OUT_OF_LINE static int32_t grow_and_push(Value array, Value element) {
    array_grow(as_array(array), as_array(array)->length + 1);
    return array_push(array, element);
}

HOT int32_t array_push(Value value, Value element) {
    Array *array = as_array(value);
    int32_t length = array->length + 1;
    Value *store = (Value *)array_store(array);
    if (__builtin_expect(length >= array_store(array)->words, 0)) return grow_and_push(value, element);
    array->length = length;
    store[length] = element;
    return length;
}

Value array_pop(Value value) {
    Array *array = as_array(value);
    if (array->length == 0) return VALUE_UNDEFINED;
    Value *last = &array->elements[--array->length];
    Value element = *last;
    *last = VALUE_UNDEFINED;
    return element;
}

void array_set_length(Value value, int32_t length) {
    Array *array = as_array(value);
    if (length >= array->length) return lengthen(array, length);
    if (length < 0) return;
    fill_words(array->elements + length, VALUE_UNDEFINED, array->length - length);
    array->length = length;
    // A large store that is no longer needed goes back to the heap.
    enum { WORTH_RELEASING = 32 };
    if (length == 0 && array_capacity(array) >= WORTH_RELEASING) array->elements = (Value *)(&empty_store + 1);
}

// Moves the store's header up, and leaves a gap where the elements were.
static void drop_first(Array *array, int32_t count) {
    Header *store = array_store(array);
    store[count].word = HEADER_WORD(CLASS_STORE, store->words - count);
    store->word = HEADER_WORD(CLASS_FREE, count);
    array->elements += count;
    array->length -= count;
}

void array_remove_range(Value value, int32_t start, int32_t count) {
    Array *array = as_array(value);
    start = clamp(start, 0, array->length);
    count = clamp(count, 0, array->length - start);
    if (count == 0) return;
    int32_t following = array->length - start - count;
    if (start == 0 && following >= WORTH_DROPPING) return drop_first(array, count);
    Value *unused = copy_words(array->elements + start, array->elements + start + count, following);
    array->length -= count;
    do unused[--count] = VALUE_UNDEFINED;
    while (count > 0);
}

HOT Value array_remove_at(Value value, int32_t index) {
    Array *array = as_array(value);
    if ((uint32_t)index >= (uint32_t)array->length) return VALUE_UNDEFINED;
    Value *place = &array->elements[index], element = *place;
    if (array->length - index > WORTH_BLOCK_MOVE) {
        array_remove_range(value, index, 1);
        return element;
    }
    for (const Value *last = &array->elements[--array->length]; place != last; place++) place[0] = place[1];
    *place = VALUE_UNDEFINED;
    return element;
}

void array_insert_at(Value value, int32_t index, Value element) {
    Array *array = as_array(value);
    int32_t length = array->length;
    index = clamp(index, 0, length);
    lengthen(array, length + 1);
    move_words(array->elements + index + 1, array->elements + index, length - index);
    array->elements[index] = element;
}

OUT_OF_LINE static void reverse(Value *first, Value *end) {
    while (first < --end) {
        Value element = *first;
        *first++ = *end;
        *end = element;
    }
}

// A sort's comparison may have shortened the array.
HOT void array_rotate(Value value, int32_t start, int32_t middle, int32_t end) {
    if (start >= middle || end > as_array(value)->length) return;
    Value *elements = as_array(value)->elements, *first = elements + start, *place = elements + middle;
    if (end - middle == 1) {
        Value element = *place;
        do place[0] = place[-1];
        while (--place != first);
        *first = element;
        return;
    }
    reverse(first, place);
    reverse(place, elements + end);
    reverse(first, elements + end);
}

int32_t array_gather_defined(Value value) {
    Value *first = as_array(value)->elements, *end = first + as_array(value)->length, *kept = first;
    while (kept != end && *kept != VALUE_UNDEFINED) kept++;
    for (Value *element = kept; element != end; element++) {
        if (*element == VALUE_UNDEFINED) continue;
        *kept++ = *element;
        *element = VALUE_UNDEFINED;
    }
    return kept - first;
}

int32_t array_index_of(Value value, Value wanted, int32_t start) {
    const Array *array = as_array(value);
    const Value *element = array->elements + clamp(start, 0, array->length), *end = array->elements + array->length;
    if (is_compared_by_word(wanted))
        while (element != end && *element != wanted) element++;
    else
        while (element != end && !value_strict_equal(*element, wanted)) element++;
    return element == end ? -1 : element - array->elements;
}

HOT Value array_slice(Value value, int32_t start, int32_t end) {
    const Array *array = as_array(value);
    if (__builtin_expect((uint32_t)end > (uint32_t)array->length || (uint32_t)start > (uint32_t)end, 0)) {
        start = slice_position(start, array->length);
        end = clamp(slice_position(end, array->length), start, array->length);
    }
    return array_from_words((uintptr_t)(array->elements + start), end - start);
}

HOT Value array_concat(Value first_value, Value second_value) {
    const Array *first = as_array(first_value), *second = as_array(second_value);
    int32_t length = first->length + second->length;
    Array *both = allocate_with_store(HEADER_WORD(CLASS_ARRAY, WORDS_OF(Array)), length);
    both->length = length;
    copy_words(copy_words(both->elements, first->elements, first->length), second->elements, second->length);
    return (Value)both;
}

void array_append(Value value, Value more) {
    Array *array = as_array(value);
    int32_t length = array->length, count = as_array(more)->length;
    if (length == 0) array_reserve(value, count);
    lengthen(array, length + count);
    copy_words(array->elements + length, as_array(more)->elements, count);
}
