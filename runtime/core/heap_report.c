// Looking at the heap from a program: its statistics, and a check of all that the collector relies on.
#include "runtime/chips/board.h"
#include "runtime/core/array.h"
#include "runtime/core/buffer.h"
#include "runtime/core/collector.h"
#include "runtime/core/string.h"

Value heap_statistics(void) {
    heap_collect();
    const HeapStatistics *statistics = board_heap_statistics();
    uint32_t total = heap_index(heap.end) * 4;
    const struct {
        uint32_t collections, blocks, total_bytes, free_bytes, largest_free_bytes, least_free_bytes;
    } report = {statistics->collections,       1, total, total - heap.live_words * 4, heap_largest_gap() * 4,
                total - statistics->peak_bytes};
    return buffer_from_bytes(&report, sizeof report);
}

static void require(bool condition) {
    if (!condition) panic_with_code(PANIC_CODE_INTERNAL_ERROR);
}

static bool survived(Value object) {
    uint32_t index = heap_index((void *)object);
    return index < heap_index(heap.top) && has_bit(heap.starts, index);
}

static void verify_value(Value value) {
    if (value % 4 == 2) require(value == VALUE_NULL || value == VALUE_FALSE || value == VALUE_TRUE);
    if (!is_pointer(value)) return;
    require(is_in_flash(value) ? value < (uintptr_t)link_flash_end : survived(value));
    require(class_of(value) != CLASS_FREE);
}

// Bit n of `raw` says that word n is no value.
static void verify_words(const Value *word, const Value *end, uint32_t raw) {
    for (; word < end; word++, raw >>= 1)
        if (raw % 2 == 0) verify_value(*word);
}

static void verify_array(const Array *array) {
    verify_value((Value)array_store(array));
    require(array_store(array)->class_number == CLASS_STORE);
    require(array->length >= 0 && array->length <= array_capacity(array));
    for (int32_t index = array->length; index < array_capacity(array); index++)
        require(array->elements[index] == VALUE_UNDEFINED);
}

static void verify_object(Value object) {
    uint32_t class_number = class_of(object), words = header_of(object)->words;
    const Value *field = (const Value *)object + 1, *end = (const Value *)object + words;
    switch (class_number) {
    case CLASS_FIBER:
    case CLASS_STACK: break;
    case CLASS_NUMBER: require(words == WORDS_OF(BoxedNumber)); break;
    case CLASS_STRING:
    case CLASS_BUFFER: require(*field <= words * 4 - BYTES_OFFSET); break;
    case CLASS_WIDE_STRING: require(*field * 2 <= words * 4 - BYTES_OFFSET); break;
    case CLASS_PREFIX_STRING:
        verify_value((Value)as_string(object)->whole);
        require(string_length(object) <= as_string(object)->whole->length);
        break;
    case CLASS_ARRAY:
    case CLASS_MAP:
        verify_array(as_array(object));
        verify_words((const Value *)(as_array(object) + 1), end, 0);
        break;
    case CLASS_IMAGE: verify_value(*field); break;
    case CLASS_STORE:
    case CLASS_FUNCTION:
    case CLASS_RECEIVER_FUNCTION: verify_words(field, end, 0); break;
    default:
        require(class_number >= CLASS_FIRST_PROGRAM);
        verify_words(field, end, raw_fields[class_number - CLASS_FIRST_PROGRAM]);
    }
}

int32_t heap_verify(void) {
    heap_collect();
    verify_words(&statics.receiver, statics.globals + global_count, 0);
    const Gap *listed = heap.gaps;
    uint32_t live_words = 0;
    const uint32_t *place = link_heap_start;
    while (place < heap.top) {
        Header header = {*place};
        require(header.words > 0 && survived((Value)place) == (header.class_number != CLASS_FREE));
        if (header.class_number != CLASS_FREE) {
            verify_object((Value)place);
            live_words += header.words;
        } else if (header.words > 1) {
            require(listed == (const Gap *)place);
            listed = listed->next;
        }
        place += header.words;
    }
    require(place == heap.top && listed == NULL && live_words == heap.live_words);
    for (uint32_t index = 0; index < heap_index(heap.end); index += CELL_BITS)
        require(heap.marks[index / CELL_BITS] == 0);
    return live_words * 4;
}
