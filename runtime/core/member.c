// Reading, writing and finding members of any value, by member id and by computed key.
#include "runtime/core/member.h"

#include "runtime/core/buffer.h"
#include "runtime/core/call.h"
#include "runtime/core/map.h"
#include "runtime/core/string.h"

typedef Value Getter(Value object);
typedef void Setter(Value object, Value value);

INLINE const ClassTable *table_of(Value value) {
    if (is_pointer(value)) return class_tables[class_of(value)];
    if (is_nullish(value)) panic(PANIC_NULL, value);
    return class_tables[is_small_integer(value) ? CLASS_NUMBER : CLASS_BOOLEAN];
}

INLINE uint32_t entry_count(const ClassTable *table) { return table->multiplier != 0 ? table->entry_count : 0; }

INLINE const IfaceEntry *search_table(const ClassTable *table, uint32_t member) {
    if (table->multiplier == 0) return NULL;
    const uint16_t *buckets = (const uint16_t *)(table->entries + table->entry_count);
    for (uint32_t bucket = member * table->multiplier >> table->shift; buckets[bucket] != 0;) {
        const IfaceEntry *entry = &table->entries[buckets[bucket] - 1];
        if (entry->member == member) return entry;
        bucket = (bucket + 1) & UINT32_MAX >> table->shift;
    }
    return NULL;
}

static const IfaceEntry *entry_by_id(const ClassTable *table, uint32_t member) { return search_table(table, member); }

static const IfaceEntry *entry_by_name(const ClassTable *table, Value name) {
    for (const IfaceEntry *entry = table->entries, *end = entry + entry_count(table); entry != end; entry++) {
        Value known = member_names[entry->member];
        if (known == name || (known != VALUE_UNDEFINED && string_equal(known, name))) return entry;
    }
    return NULL;
}

INLINE Value *field_of(Value object, const IfaceEntry *entry) { return (Value *)(object + entry->payload); }

// A lookup finds a member's first entry. This gives the second, a setter or a method's value; NULL if there is none.
static const IfaceEntry *second_entry(Value object, const IfaceEntry *first) {
    const ClassTable *table = table_of(object);
    return first + 1 != table->entries + table->entry_count && first[1].member == first->member ? first + 1 : NULL;
}

static Value read_entry(Value object, const IfaceEntry *entry) {
    if (entry != NULL && entry->kind == ENTRY_METHOD) entry = second_entry(object, entry);
    if (entry == NULL) return VALUE_UNDEFINED;
    if (entry->kind == ENTRY_FIELD) return *field_of(object, entry);
    if (entry->kind == ENTRY_GETTER) return ((Getter *)entry->payload)(object);
    return entry->kind == ENTRY_METHOD_VALUE ? entry->payload : VALUE_UNDEFINED;
}

static void write_entry(Value object, const IfaceEntry *entry, Value value) {
    if (!is_pointer(object) || class_of(object) == CLASS_NUMBER) panic(PANIC_WRONG_CLASS, object);
    if (entry == NULL || entry->kind == ENTRY_METHOD || entry->kind == ENTRY_METHOD_VALUE)
        panic(PANIC_MISSING_PROPERTY, object);
    if (entry->kind == ENTRY_FIELD) {
        *field_of(object, entry) = value;
        return;
    }
    if (entry->kind == ENTRY_GETTER) entry = second_entry(object, entry);
    // As in JavaScript, a write to a property that has only a getter is dropped.
    if (entry != NULL) ((Setter *)entry->payload)(object, value);
}

void member_missing(Value object) { panic(PANIC_MISSING_PROPERTY, object); }

INLINE bool is_map(Value value) { return has_class(value, CLASS_MAP); }

INLINE const Value *own_member(Value object, uint32_t member) {
    return is_map(object) && member_names[member] != VALUE_UNDEFINED ? map_find(object, member_names[member]) : NULL;
}

OUT_OF_LINE static Value get_from_any(Value object, uint32_t member) {
    const Value *own = own_member(object, member);
    return own != NULL ? *own : read_entry(object, entry_by_id(table_of(object), member));
}

HOT Value member_get(Value object, int32_t member) {
    if (!is_pointer(object) || class_of(object) == CLASS_MAP) return get_from_any(object, member);
    const IfaceEntry *entry = search_table(class_tables[class_of(object)], member);
    return entry != NULL && entry->kind == ENTRY_FIELD ? *field_of(object, entry) : read_entry(object, entry);
}

void member_set(Value object, Value value, int32_t member) {
    if (is_map(object) && member_names[member] != VALUE_UNDEFINED)
        map_set(object, member_names[member], value);
    else
        write_entry(object, entry_by_id(table_of(object), member), value);
}

Callee find_callee(Value receiver, uint32_t member) {
    const Value *own = own_member(receiver, member);
    const IfaceEntry *entry = own != NULL ? NULL : entry_by_id(table_of(receiver), member);
    if (entry != NULL && entry->kind == ENTRY_METHOD) return make_callee(receiver, entry->payload);
    Value function = own != NULL ? *own : read_entry(receiver, entry);
    if (!is_function(function)) panic(PANIC_NOT_FUNCTION, function);
    offer_receiver(function, receiver);
    return make_callee(function, ((const Closure *)function)->code);
}

// Arrays, strings and buffers. Each has its length in the same place.
static bool has_elements(Value value) {
    return is_string(value) || has_class(value, CLASS_ARRAY) || has_class(value, CLASS_BUFFER);
}

// Whether the key is a number, or a string that spells an index in the usual way. Undefined is one that is out of
// range.
static bool key_is_index(Value key, int32_t *index) {
    enum { MOST_DIGITS = 9 };
    if (is_number(key) || key == VALUE_UNDEFINED) {
        *index = key == VALUE_UNDEFINED ? -1 : element_index(key);
        return true;
    }
    if (!has_class(key, CLASS_STRING)) return false;
    const String *text = as_string(key);
    if (text->length == 0 || text->length > MOST_DIGITS || (text->length > 1 && text->bytes[0] == '0')) return false;
    *index = 0;
    for (int32_t place = 0; place < text->length; place++) {
        uint32_t digit = text->bytes[place] - '0';
        if (digit > 9) return false;
        *index = *index * 10 + digit;
    }
    return true;
}

INLINE bool names_element(Value object, Value key, int32_t *index) {
    return has_elements(object) && key_is_index(key, index);
}

INLINE Value key_name(Value key) { return is_string(key) ? key : value_to_string(key); }

Value keyed_get(Value object, Value key) {
    int32_t index;
    if (is_map(object)) return map_get(object, key_name(key));
    if (!names_element(object, key, &index)) return read_entry(object, entry_by_name(table_of(object), key_name(key)));
    if (class_of(object) == CLASS_ARRAY) return array_get(object, index);
    return class_of(object) == CLASS_BUFFER ? tag_integer(buffer_get(object, index)) : string_char_at(object, index);
}

void keyed_set(Value object, Value key, Value value) {
    int32_t index;
    if (is_map(object))
        map_set(object, key_name(key), value);
    else if (!names_element(object, key, &index))
        write_entry(object, entry_by_name(table_of(object), key_name(key)), value);
    else if (class_of(object) == CLASS_ARRAY)
        array_set(object, index, value);
    else if (class_of(object) == CLASS_BUFFER)
        buffer_set(object, index, number_to_int32(value_to_number(value)));
}

bool keyed_has(Value object, Value key) {
    int32_t index;
    if (is_map(object)) return map_find(object, key_name(key)) != NULL;
    if (names_element(object, key, &index)) return (uint32_t)index < (uint32_t)as_array(object)->length;
    return entry_by_name(table_of(object), key_name(key)) != NULL;
}

bool keyed_delete(Value object, Value key) {
    int32_t index;
    if (is_nullish(object)) panic(PANIC_NULL, object);
    if (is_map(object))
        map_delete(object, key_name(key));
    else if (!has_class(object, CLASS_ARRAY) || !key_is_index(key, &index))
        panic(PANIC_DELETE_ON_CLASS, object);
    else if (index < as_array(object)->length)
        array_set(object, index, VALUE_UNDEFINED);
    return true;
}

// The fields come first in a table. A #private one has no name.
static Value field_names(const ClassTable *table) {
    int32_t count = 0;
    while (count < (int32_t)entry_count(table) && table->entries[count].kind == ENTRY_FIELD) count++;
    Array *names = as_array(array_new(count));
    names->length = 0;
    for (const IfaceEntry *entry = table->entries; entry != table->entries + count; entry++)
        if (member_names[entry->member] != VALUE_UNDEFINED)
            names->elements[names->length++] = member_names[entry->member];
    return (Value)names;
}

Value object_keys(Value object) {
    if (is_map(object)) return map_keys(object);
    if (!has_elements(object)) return field_names(table_of(object));
    int32_t count = as_array(object)->length;
    Value keys = array_new(count);
    for (int32_t index = 0; index < count; index++) as_array(keys)->elements[index] = int32_to_string(index);
    return keys;
}
