// Array and object literals, and spreading into them.
#include "compiler/lower/lowering.h"

Instruction *items_of(Body *body, Instruction *value, Type *type) {
    switch (category_of(body, type)) {
    case CATEGORY_ARRAY: break;
    case CATEGORY_STRING: value = call_helper(body, "stringCodePoints", ARGUMENTS(value)); break;
    case CATEGORY_BUFFER: value = call_helper(body, "bufferBytes", ARGUMENTS(value)); break;
    case CATEGORY_INSTANCE: {
        Reference method = member_reference(body, value, type, intern_text(body->program->names, "__items"),
                                            body->builder.origin.span);
        value = call_reference(body, &method, NULL, (CallArguments){0});
        break;
    }
    default: value = call_helper(body, "itemsOf", ARGUMENTS(value));
    }
    return checked_builtin(body, value, CLASS_ARRAY, NULL);
}

bool has_cursors(Body *body, Type *type) {
    return category_of(body, type) == CATEGORY_INSTANCE &&
           find_member(body->lowering->checker, type, intern_text(body->program->names, "__next"), NULL);
}

static Instruction *spread_items(Body *body, const Node *spread) {
    return items_of(body, lower_expression(body, spread->operand), trusted_type(body, spread->operand));
}

// Evaluating such a spread cannot change the array before it, so the two can be copied together.
static bool spreads_variable(const Node *element) {
    return element->kind == NODE_SPREAD && skip_casts(element->operand)->kind == NODE_IDENTIFIER;
}

// Makes the array from as many of the first elements as one allocation can take, and says how many that was.
static Instruction *start_array(Body *body, Node *const *elements, int count, int *taken) {
    if (count == 0 || elements[0]->kind != NODE_SPREAD) {
        InstructionList values = {0};
        while (*taken < count && elements[*taken]->kind != NODE_SPREAD)
            PUSH(body->arena, values, lower_expression(body, elements[(*taken)++]));
        return build_operation(&body->builder, OP_NEW_ARRAY, values);
    }
    Instruction *first = spread_items(body, elements[(*taken)++]);
    if (count == 1 || !spreads_variable(elements[1])) return call_helper(body, "arraySlice", ARGUMENTS(first));
    Instruction *second = spread_items(body, elements[(*taken)++]);
    return call_helper(body, "arrayConcat", ARGUMENTS(first, second));
}

Instruction *lower_array(Body *body, Node *const *elements, int count) {
    int taken = 0;
    Instruction *array = checked_builtin(body, start_array(body, elements, count, &taken), CLASS_ARRAY, NULL);
    for (int i = taken; i < count; i++) {
        if (elements[i]->kind == NODE_SPREAD)
            call_helper(body, "arrayAppend", ARGUMENTS(array, spread_items(body, elements[i])));
        else
            build_call_native(&body->builder, &natives[NATIVE_array_push],
                              OPERANDS(array, lower_expression(body, elements[i])));
    }
    return array;
}

// Keys and values alternate. A repeated key keeps its first place and takes its last value.
Instruction *map_of_pairs(Body *body, InstructionList pairs) {
    InstructionList operands = {NEW_ARRAY(body->arena, Instruction *, pairs.count), 0, pairs.count};
    Table places = {0};
    int next = 0;
    for (; next < pairs.count && is_constant(pairs.items[next]) && is_only(pairs.items[next]->fact, KIND_STRING);
         next += 2) {
        Instruction **place = table_get(&places, pairs.items[next]);
        if (!place) {
            table_put(body->arena, &places, pairs.items[next], place = operands.items + operands.count);
            operands.count += 2;
        }
        place[0] = pairs.items[next];
        place[1] = pairs.items[next + 1];
    }
    Instruction *map = build_operation(&body->builder, OP_NEW_MAP, operands);
    for (; next < pairs.count; next += 2) OPERATE(body, OP_SET_KEYED, map, pairs.items[next], pairs.items[next + 1]);
    return map;
}

Instruction *lower_key(Body *body, Node *property) {
    if (property->name) return string_value(body, property->name);
    Instruction *key = lower_expression(body, property->property.computed_key);
    return is_only(key->fact, KINDS_PRIMITIVE) ? key : OPERATE(body, OP_TO_STRING, key);
}

static Instruction *start_object(Body *body, NodeList properties, int *taken) {
    if (properties.count && properties.items[0]->kind == NODE_SPREAD)
        return call_helper(body, "objectCopy",
                           ARGUMENTS(lower_expression(body, properties.items[(*taken)++]->operand)));
    InstructionList pairs = {0};
    for (; *taken < properties.count && properties.items[*taken]->kind == NODE_PROPERTY; ++*taken) {
        Node *property = properties.items[*taken];
        if (property->name && name_is(property->name, "__proto__"))
            refuse_value(body, name_span(property), "prototypes are not supported");
        PUSH(body->arena, pairs, lower_key(body, property));
        PUSH(body->arena, pairs, lower_expression(body, property->property.value));
    }
    return map_of_pairs(body, pairs);
}

Instruction *lower_object(Body *body, Node *node) {
    int taken = 0;
    Instruction *map = start_object(body, node->list, &taken);
    for (int i = taken; i < node->list.count; i++) {
        Node *property = node->list.items[i];
        if (property->kind == NODE_SPREAD) {
            call_helper(body, "objectAssign", ARGUMENTS(map, lower_expression(body, property->operand)));
        } else {
            Reference place = keyed_reference(body, map, NULL, lower_key(body, property), property->span);
            store_reference(body, &place, lower_expression(body, property->property.value));
        }
    }
    return map;
}
