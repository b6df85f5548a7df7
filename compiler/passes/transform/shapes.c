// Shape inference for object literals, by union-find.
//
// Notes what is done to each literal, groups those that meet, and then chooses the classes group by group.
#include "compiler/passes/transform/shapes.h"

#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/operation.h"
#include "compiler/support/text.h"

enum {
    KEY_LIMIT = 64,
    SEARCHED_KEY_LIMIT = 8,  // a computed key finds a field by trying each name
    NAMED_KEYS = 4,          // in the name of a class
};

typedef LIST(Member *) MemberList;

typedef struct Literal {
    Instruction *allocation;
    MemberList keys;  // its own, and then those that it may be given
    bool stays_map;
    bool is_inspected;  // its keys may be listed, tested or computed
    bool is_accessed_by_name;
    struct Literal *leader;  // towards the one that stands for its group
    LIST(struct Literal *) group;
    Class *class;
} Literal;

typedef struct Shaper {
    Arena *scratch;
    Program *program;
    LIST(Literal *) literals;
    Table by_allocation;
    Table noted;  // by set of sites, then by use
    InstructionList entry_accesses;
} Shaper;

typedef enum Use { USE_HARMLESS, USE_READ, USE_WRITE, USE_INSPECT, USE_AS_MAP, USE_COUNT } Use;

static bool has_key(MemberList keys, const Member *member) {
    FOR_EACH (Member *, key, keys)
        if (key == member) return true;
    return false;
}

static bool is_inherited(Program *program, const Member *member) {
    return is_in_fixed_slot(program, member) || table_get(&builtin_class(program, CLASS_MAP)->by_member, member);
}

static void add_key(Shaper *shaper, Literal *literal, Member *member) {
    literal->stays_map |= literal->keys.count == KEY_LIMIT || is_inherited(shaper->program, member) ||
                          is_numeric_name(member->name);  // the analysis takes a number to name no field
    literal->stays_map |= is_private_name(member->name);
    if (!literal->stays_map && !has_key(literal->keys, member)) PUSH(shaper->scratch, literal->keys, member);
}

static Member *key_member(Program *program, const Instruction *key) {
    return is_constant(key) && key->constant.kind == CONSTANT_STRING ? intern_member(program, key->constant.text)
                                                                     : NULL;
}

static void add_literal(Shaper *shaper, Instruction *allocation) {
    Literal *literal = NEW(shaper->scratch, Literal);
    *literal = (Literal){allocation, .leader = literal};
    for (int i = 0; i < allocation->operands.count; i += 2)
        add_key(shaper, literal, key_member(shaper->program, operand(allocation, i)));
    PUSH(shaper->scratch, shaper->literals, literal);
    table_put(shaper->scratch, &shaper->by_allocation, allocation, literal);
}

static Literal *leader_of(Literal *literal) {
    while (literal->leader != literal) literal = literal->leader = literal->leader->leader;
    return literal;
}

// The member that an access names, or NULL.
static Member *member_of(Program *program, const Instruction *access) {
    if (is_member_access(access->operation)) return access->access.member;
    bool is_entry = access->operation == OP_GET_ENTRY || access->operation == OP_SET_ENTRY;
    return is_entry ? key_member(program, operand(access, 1)) : NULL;
}

static Use use_of(Program *program, const Instruction *user, int index) {
    if (user->operation == OP_CALL_NATIVE)
        return user->native->flow & REFLECTS || user->native->parameters[index] == N_MAP ? USE_AS_MAP : USE_HARMLESS;
    if (index != 0) return USE_HARMLESS;
    const Member *member = member_of(program, user);
    if (member) return is_inherited(program, member) ? USE_AS_MAP : has_result(user) ? USE_READ : USE_WRITE;
    switch (user->operation) {
    case OP_GET_KEYED:
    case OP_GET_ENTRY:
    case OP_HAS_KEY:
    case OP_KEYS: return USE_INSPECT;
    case OP_SET_KEYED:
    case OP_SET_ENTRY:
    case OP_DELETE_KEY:
    case OP_THROW: return USE_AS_MAP;
    case OP_IS_INSTANCE: return user->class->builtin == CLASS_MAP ? USE_AS_MAP : USE_HARMLESS;
    case OP_CHECK_CLASS: return user->access.class->builtin == CLASS_MAP ? USE_AS_MAP : USE_HARMLESS;
    default: return USE_HARMLESS;
    }
}

// The literals that a value may be, by an index below literal_count(). Other sites give NULL.
static int literal_count(const Shaper *shaper, Fact fact) {
    return !may_be(fact, KIND_MAP) ? 0 : fact.sites ? fact.sites->count : shaper->literals.count;
}

static Literal *literal_at(const Shaper *shaper, Fact fact, int index) {
    if (!fact.sites) return shaper->literals.items[index];
    const Instruction *allocation = fact.sites->sites[index]->allocation;
    return allocation ? table_get(&shaper->by_allocation, allocation) : NULL;
}

static void note_use(Shaper *shaper, Fact fact, Use use, Member *member) {
    uint64_t key = pair_key(fact.sites ? (uint32_t)fact.sites->id + 1 : 0,
                            (use == USE_WRITE ? (uint32_t)member->index : 0) * USE_COUNT + use);
    if (table_find(&shaper->noted, key)) return;
    table_insert(shaper->scratch, &shaper->noted, key, shaper);
    Literal *first = NULL;
    for (int i = 0; i < literal_count(shaper, fact); i++) {
        Literal *literal = literal_at(shaper, fact, i);
        if (!literal) continue;
        literal->stays_map |= use == USE_AS_MAP;
        literal->is_inspected |= use == USE_INSPECT;
        if (use == USE_WRITE) add_key(shaper, literal, member);
        if (use != USE_READ && use != USE_WRITE) continue;
        literal->is_accessed_by_name = true;
        if (!first) first = literal;
        leader_of(literal)->leader = leader_of(first);
    }
}

static void note_uses(Shaper *shaper, Instruction *user) {
    if (user->operation == OP_GET_ENTRY || user->operation == OP_SET_ENTRY)
        PUSH(shaper->scratch, shaper->entry_accesses, user);
    FOR_EACH (Instruction *, value, user->operands) {
        Use use = may_be(value->fact, KIND_MAP) ? use_of(shaper->program, user, value_index) : USE_HARMLESS;
        if (use != USE_HARMLESS) note_use(shaper, value->fact, use, member_of(shaper->program, user));
    }
}

// Choosing classes.

static bool can_have_shape(const Literal *literal) {
    if (literal->stays_map || !literal->is_inspected) return !literal->stays_map;
    return literal->is_accessed_by_name && literal->keys.count == literal->allocation->operands.count / 2 &&
           literal->keys.count <= SEARCHED_KEY_LIMIT;
}

static Class *new_shape(Program *program, MemberList keys) {
    Text name = {.arena = program->arena};
    text_print(&name, "{");
    for (int i = 0; i < MIN(keys.count, NAMED_KEYS + 1); i++)
        text_print(&name, "%s%s", i ? ", " : "", i < NAMED_KEYS ? keys.items[i]->name->text : "...");
    text_print(&name, "}");
    Class *class = new_class(program, text_string(&name), NULL);
    class->is_shape = true;
    FOR_EACH (Member *, key, keys) add_field(program, class, key)->storage.is_initialized = true;
    return class;
}

// One class for all the keys of a group, if no object is then larger than it was as a map.
static bool share_all_keys(Shaper *shaper, const Literal *leader) {
    enum { MAP_WORDS = ARRAY_SIZE / 4, WORDS_PER_ENTRY = 2 };
    MemberList keys = {0};
    int room = KEY_LIMIT;
    FOR_EACH (Literal *, literal, leader->group) {
        room = MIN(room, MAP_WORDS + WORDS_PER_ENTRY * literal->keys.count);
        FOR_EACH (Member *, key, literal->keys)
            if (!has_key(keys, key)) PUSH(shaper->scratch, keys, key);
        if (literal->is_inspected || keys.count > room) return false;
    }
    Class *class = new_shape(shaper->program, keys);
    FOR_EACH (Literal *, literal, leader->group) literal->class = class;
    return true;
}

// Only literals with the same keys in the same order share a class.
static void share_equal_keys(Shaper *shaper, const Literal *leader) {
    typedef struct Prefix {
        Table longer;  // by the next key
        Class *class;
    } Prefix;
    Prefix empty = {0};
    FOR_EACH (Literal *, literal, leader->group) {
        Prefix *prefix = &empty;
        FOR_EACH (Member *, key, literal->keys) {
            if (!table_get(&prefix->longer, key))
                table_put(shaper->scratch, &prefix->longer, key, NEW(shaper->scratch, Prefix));
            prefix = table_get(&prefix->longer, key);
        }
        if (!prefix->class) prefix->class = new_shape(shaper->program, literal->keys);
        literal->class = prefix->class;
    }
}

// Rewriting.

static void allocate_instance(Shaper *shaper, const Literal *literal) {
    Instruction *allocation = literal->allocation;
    InstructionList values = {0};
    FOR_EACH (Field *, field, literal->class->fields) {
        Instruction *value = constant_undefined(shaper->program);
        for (int i = 0; i < allocation->operands.count; i += 2)
            if (operand(allocation, i)->constant.text == field->member->name) value = operand(allocation, i + 1);
        PUSH(shaper->scratch, values, value);
    }
    rewrite_instruction(allocation, OP_NEW, values);
    allocation->class = literal->class;
}

static bool may_have_shape(const Shaper *shaper, Fact fact) {
    for (int i = 0; i < literal_count(shaper, fact); i++)
        if (literal_at(shaper, fact, i) && literal_at(shaper, fact, i)->class) return true;
    return false;
}

static void unbind_entry(Program *program, Instruction *access) {
    Member *member = member_of(program, access);
    if (!member) {
        access->operation = OP_GET_KEYED;
        return;
    }
    if (has_result(access))
        rewrite_instruction(access, OP_GET_MEMBER, OPERANDS(operand(access, 0)));
    else
        rewrite_instruction(access, OP_SET_MEMBER, OPERANDS(operand(access, 0), operand(access, 2)));
    access->access = (Access){.member = member};
}

static void for_each_instruction(Shaper *shaper, void (*visit)(Shaper *, Instruction *)) {
    FOR_EACH (Function *, function, shaper->program->functions)
        FOR_EACH (Block *, block, function->blocks)
            FOR_EACH_INSTRUCTION (instruction, block) visit(shaper, instruction);
}

static void note_literal(Shaper *shaper, Instruction *instruction) {
    if (instruction->operation == OP_NEW_MAP) add_literal(shaper, instruction);
}

bool give_shapes(Program *program) {
    Arena scratch = {0};
    Shaper shaper = {.scratch = &scratch, .program = program};
    int class_count = program->classes.count;
    for_each_instruction(&shaper, note_literal);
    for_each_instruction(&shaper, note_uses);
    bool has_numbers = MAX(class_count + shaper.literals.count, program->members.count) <= NUMBERING_LIMIT;
    FOR_EACH (Literal *, literal, shaper.literals)
        if (has_numbers && can_have_shape(literal)) PUSH(&scratch, leader_of(literal)->group, literal);
    FOR_EACH (Literal *, leader, shaper.literals)
        if (leader->group.count && !share_all_keys(&shaper, leader)) share_equal_keys(&shaper, leader);
    FOR_EACH (Instruction *, access, shaper.entry_accesses)
        if (may_have_shape(&shaper, operand(access, 0)->fact)) unbind_entry(program, access);
    FOR_EACH (Literal *, literal, shaper.literals)
        if (literal->class) allocate_instance(&shaper, literal);
    arena_release(&scratch);
    return program->classes.count > class_count;
}
