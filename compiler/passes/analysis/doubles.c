// Chooses raw doubles by propagation over a network whose nodes are values and places, and whose edges are flows.
//
// Spreads "double" forwards from fractions, then takes it back from every place that something else often flows into.
// Edges are weighed by how often they are likely to be taken.
//
// At first everything that may hold a fraction takes part, an array's elements too, to learn where fractions are to be
// expected. Then it is taken back from what cannot be raw, but not from the operators that those feed.
#include "compiler/passes/analysis/doubles.h"

#include <math.h>

#include "compiler/ir/calls.h"
#include "compiler/ir/graph.h"
#include "compiler/ir/operation.h"
#include "compiler/passes/analysis/heat.h"

// A place stays a double if no more than one part in this many of what flows into it must be converted.
enum { PARTS = 8 };

typedef struct Edge {
    struct Node *to;
    int64_t weight;
} Edge;

// A value or a place.
typedef struct Node {
    Representation *representation;  // NULL if it cannot be raw
    bool has_fraction;
    bool is_operator;  // one double among its inputs is enough
    bool is_source;    // a fraction arises here
    bool is_double;
    int64_t double_inputs, inputs;  // their weights, constants aside
    LIST(Edge) outputs;
} Node;

typedef struct Network {
    Arena *arena;
    const Reach *reach;
    const bool *may_be_raw;
    Node **values;  // by function, then by id
    Node *results, *places;
    Table elements;  // by site
    LIST(Node *) all;
    int64_t weight;  // of the edges being added
} Network;

// Whole, so that sums can be taken apart again exactly.
static int64_t weight_of(const Block *block) {
    return is_hot(block) ? (int64_t)fmin(1 + frequency_of(block), 0x1p32) : 1;
}

static Node *value_node(const Network *network, const Instruction *value) {
    return &network->values[value->block->function->index][value->id];
}

static void admit(Network *network, Node *node, Representation *representation, Fact fact) {
    if (node->has_fraction || !may_be(fact, KIND_FRACTION)) return;
    node->has_fraction = true;
    node->representation = is_only(fact, KINDS_NUMBER) ? representation : NULL;
    PUSH(network->arena, network->all, node);
}

static void connect(Network *network, Node *from, Node *to) {
    to->inputs += network->weight;
    PUSH(network->arena, from->outputs, (Edge){to, network->weight});
}

static void feed(Network *network, const Instruction *value, Node *to) {
    if (is_constant(value))
        to->is_source |= may_be(value->fact, KIND_FRACTION);
    else
        connect(network, value_node(network, value), to);
}

static void add_storage_access(Network *network, const Instruction *access, Storage *storage) {
    Node *place = &network->places[storage->id];
    admit(network, place, network->may_be_raw[storage->id] ? &storage->representation : NULL, storage->fact);
    if (has_result(access))
        connect(network, place, value_node(network, access));
    else
        feed(network, LAST(access->operands), place);
}

// With no value stored, the access is a load.
static void add_element_access(Network *network, const Instruction *access, Fact arrays, const Instruction *stored) {
    for (int i = 0; arrays.sites && i < arrays.sites->count; i++) {
        const Site *site = arrays.sites->sites[i];
        if (!site->items || !may_be(*site->items, KIND_FRACTION)) continue;
        Node *elements = table_get(&network->elements, site);
        if (!elements) table_put(network->arena, &network->elements, site, elements = NEW(network->arena, Node));
        admit(network, elements, NULL, *site->items);
        if (stored)
            feed(network, stored, elements);
        else
            connect(network, elements, value_node(network, access));
    }
}

static void add_call(Network *network, const Instruction *call) {
    for (int i = 0; i < callee_count(call); i++) {
        const Function *callee = callee_at(call, i);
        if (!network->values[callee->index]) continue;
        // A function value's receiver is not among its parameters.
        int skipped = call->operation == OP_CALL_VALUE;
        for (int j = skipped; j < callee->parameters.count && j + skipped < call->operands.count; j++)
            feed(network, operand(call, j + skipped), value_node(network, callee->parameters.items[j]));
        connect(network, &network->results[callee->index], value_node(network, call));
    }
}

static void add_native(Network *network, const Instruction *call) {
    value_node(network, call)->is_source = call->native->result == N_DOUBLE;
    if (call->native->flow & (STORES_ARGUMENT | RETURNS_ITEM))
        add_element_access(network, call, operand(call, 0)->fact,
                           call->native->flow & STORES_ARGUMENT ? LAST(call->operands) : NULL);
}

static void add_inputs(Network *network, Instruction *instruction) {
    Operation operation = instruction->operation;
    Node *node = value_node(network, instruction);
    network->weight = weight_of(instruction->block);
    if (storage_of(instruction)) {
        add_storage_access(network, instruction, storage_of(instruction));
    } else if (operation == OP_NEW || operation == OP_NEW_CLOSURE) {
        FieldList fields = operation == OP_NEW ? instruction->class->fields : instruction->function->captures;
        FOR_EACH (Instruction *, value, instruction->operands)
            feed(network, value, &network->places[fields.items[value_index]->storage.id]);
    } else if (operation == OP_NEW_ARRAY) {
        FOR_EACH (Instruction *, value, instruction->operands)
            add_element_access(network, instruction, instruction->fact, value);
    } else if (operation == OP_GET_ELEMENT || operation == OP_SET_ELEMENT) {
        add_element_access(network, instruction, operand(instruction, 0)->fact,
                           operation == OP_SET_ELEMENT ? LAST(instruction->operands) : NULL);
    } else if (has_known_callees(instruction)) {
        add_call(network, instruction);
    } else if (operation == OP_RETURN) {
        feed(network, operand(instruction, 0), &network->results[instruction->block->function->index]);
    } else if (operation == OP_CALL_NATIVE) {
        add_native(network, instruction);
    } else if (operation == OP_PHI) {
        FOR_EACH (Instruction *, value, instruction->operands) {
            network->weight = weight_of(instruction->block->predecessors.items[value_index]);
            feed(network, value, node);
        }
    } else if (operation == OP_REFINE || operation == OP_TO_NUMBER) {
        feed(network, operand(instruction, 0), node);
    } else if (has_trait(operation, ON_DOUBLES)) {
        // Code for size changes to doubles only where that needs no conversion.
        node->is_operator = is_hot(instruction->block);
        FOR_EACH (Instruction *, value, instruction->operands) feed(network, value, node);
    }
}

static void add_function(Network *network, Function *function) {
    bool is_free = !has_fixed_signature(network->reach, function);
    admit(network, &network->results[function->index], is_free ? &function->result_representation : NULL,
          function->result);
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (instruction, block) {
            add_inputs(network, instruction);
            bool can_be_raw = is_free || instruction->operation != OP_PARAMETER;
            admit(network, value_node(network, instruction), can_be_raw ? &instruction->representation : NULL,
                  instruction->fact);
        }
}

static bool is_supported(const Node *node) {
    if (node->is_operator) return node->is_source || node->double_inputs;
    return (node->inputs - node->double_inputs) * PARTS <= node->inputs && (node->is_source || node->inputs);
}

// One sweep that only adds doubles, or only removes them.
static void propagate(Network *network, bool is_double, bool must_be_raw) {
    LIST(Node *) work = {0};
    FOR_EACH (Node *, node, network->all) PUSH(network->arena, work, node);
    while (work.count) {
        Node *node = POP(work);
        bool turns = is_double ? node->is_source || node->double_inputs
                               : !is_supported(node) || (must_be_raw && !node->representation);
        if (!node->has_fraction || node->is_double == is_double || !turns) continue;
        node->is_double = is_double;
        FOR_EACH (Edge, output, node->outputs) {
            output.to->double_inputs += is_double ? output.weight : -output.weight;
            PUSH(network->arena, work, output.to);
        }
    }
}

void choose_doubles(const Reach *reach, const Program *program, const bool *may_be_raw) {
    Arena scratch = {0};
    Network network = {.arena = &scratch,
                       .reach = reach,
                       .may_be_raw = may_be_raw,
                       .values = NEW_ARRAY(&scratch, Node *, program->functions.count),
                       .results = NEW_ARRAY(&scratch, Node, program->functions.count),
                       .places = NEW_ARRAY(&scratch, Node, program->storage_count)};
    FOR_EACH (Function *, function, reach->live)
        network.values[function->index] = NEW_ARRAY(&scratch, Node, function->value_count);
    FOR_EACH (Function *, function, reach->live) add_function(&network, function);
    propagate(&network, true, false);
    propagate(&network, false, false);
    FOR_EACH (Node *, node, network.all) node->is_source |= node->is_operator && node->is_double;
    propagate(&network, false, true);
    FOR_EACH (Node *, node, network.all)
        if (node->is_double) *node->representation = AS_F64;
    arena_release(&scratch);
}
