// Turning any value into a string, a number or the name of its type.
#include "runtime/core/convert.h"

#include "runtime/core/call.h"
#include "runtime/core/map.h"
#include "runtime/core/member.h"
#include "runtime/core/panic.h"
#include "runtime/core/string.h"

CONSTANT_STRING(undefined_text, "undefined");
CONSTANT_STRING(null_text, "null");
CONSTANT_STRING(true_text, "true");
CONSTANT_STRING(false_text, "false");
CONSTANT_STRING(boolean_text, "boolean");
CONSTANT_STRING(number_text, "number");
CONSTANT_STRING(string_type_text, "string");
CONSTANT_STRING(function_text, "function");
CONSTANT_STRING(object_text, "object");
CONSTANT_STRING(any_object_text, "[object Object]");
CONSTANT_STRING(any_function_text, "[Function]");
CONSTANT_STRING(comma_text, ",");

#define DEFINE_SLOT_NAME(slot, name) CONSTANT_STRING(slot##_text, name);
FIXED_SLOTS(DEFINE_SLOT_NAME)
#define LIST_SLOT_NAME(slot, name) [slot] = &slot##_text,
static const void *const slot_names[FIXED_SLOT_COUNT] = {FIXED_SLOTS(LIST_SLOT_NAME)};

Value value_typeof(Value value) {
    if (is_number(value)) return (Value)&number_text;
    if (is_string(value)) return (Value)&string_type_text;
    if (is_function(value)) return (Value)&function_text;
    if (is_pointer(value) || value == VALUE_NULL) return (Value)&object_text;
    return value == VALUE_UNDEFINED ? (Value)&undefined_text : (Value)&boolean_text;
}

Value primitive_to_string(Value value) {
    if (is_small_integer(value)) return int32_to_string(untag_integer(value));
    if (is_pointer(value)) {
        if (is_string_class(class_of(value))) return value;
        return class_of(value) == CLASS_NUMBER ? number_to_string(value) : (Value)&any_object_text;
    }
    if (is_nullish(value)) return value == VALUE_NULL ? (Value)&null_text : (Value)&undefined_text;
    return value == VALUE_TRUE ? (Value)&true_text : (Value)&false_text;
}

// The arrays whose text is being made. One that contains itself adds nothing the second time.
typedef struct Enclosing {
    Value array;
    const struct Enclosing *outer;
} Enclosing;

static Value array_text(Value array, const Enclosing *outer) {
    Value text = (Value)&empty_string;
    for (const Enclosing *enclosing = outer; enclosing != NULL; enclosing = enclosing->outer)
        if (enclosing->array == array) return text;
    const Enclosing self = {array, outer};
    for (int32_t index = 0, length = as_array(array)->length; index < length; index++) {
        if (index > 0) text = string_concat(text, (Value)&comma_text);
        Value element = array_get(array, index);
        if (is_nullish(element)) continue;
        element = has_class(element, CLASS_ARRAY) ? array_text(element, &self) : value_to_string(element);
        text = string_concat(text, element);
    }
    return text;
}

// The result of the object's toString or valueOf, be that its own or the one that every object has.
static Value call_slot(Value object, FixedSlot slot) {
    if (class_of(object) == CLASS_MAP) {
        Value function = map_get(object, (Value)slot_names[slot]);
        if (is_function(function)) {
            offer_receiver(function, object);
            return call_function(function);
        }
    }
    uint32_t entry = class_tables[class_of(object)]->fixed_slots[slot];
    if (entry != 0) return call_entry(object, VALUE_UNDEFINED, 0, entry);
    if (slot == SLOT_VALUE_OF) return object;
    if (class_of(object) == CLASS_ARRAY) return array_text(object, NULL);
    return is_function(object) ? (Value)&any_function_text : (Value)&any_object_text;
}

// What a class has in a slot if it holds that member in a field, or gives it from a getter.
static Value call_own(Value object, FixedSlot slot) {
    Value function = keyed_get(object, (Value)slot_names[slot]);
    if (!is_function(function)) return object;
    offer_receiver(function, object);
    return call_function(function);
}

#define DEFINE_OWN_SLOT(slot, name) \
    Value own_##slot(Value object) { return call_own(object, slot); }
FIXED_SLOTS(DEFINE_OWN_SLOT)

static Value first_primitive(Value value, FixedSlot first, FixedSlot second) {
    if (is_primitive(value)) return value;
    Value result = call_slot(value, first);
    if (!is_primitive(result)) result = call_slot(value, second);
    if (!is_primitive(result)) panic(PANIC_WRONG_CLASS, result);
    return result;
}

Value value_to_primitive(Value value) { return first_primitive(value, SLOT_VALUE_OF, SLOT_TO_STRING); }

Value value_to_string(Value value) {
    return primitive_to_string(first_primitive(value, SLOT_TO_STRING, SLOT_VALUE_OF));
}

Value value_to_number(Value value) {
    if (is_number(value)) return value;
    value = value_to_primitive(value);
    return is_string(value) ? string_to_number(value) : number_itself(value);
}
