// Members, globals, classes and constants.
#include "compiler/ir/program.h"

#include <math.h>
#include <string.h>

typedef struct BuiltinClass {
    const char *name;
    Kinds kinds;
} BuiltinClass;

// The runtime's other classes are its own business: no instruction names them.
static const BuiltinClass builtin_classes[CLASS_FIRST_PROGRAM] = {
    [CLASS_BOOLEAN] = {"Boolean", KINDS_BOOLEAN}, [CLASS_NUMBER] = {"Number", KINDS_NUMBER},
    [CLASS_STRING] = {"String", KIND_STRING},     [CLASS_FUNCTION] = {"Function", KIND_FUNCTION},
    [CLASS_ARRAY] = {"Array", KIND_ARRAY},        [CLASS_BUFFER] = {"Buffer", KINDS_BUFFER},
    [CLASS_IMAGE] = {"Image", KINDS_IMAGE},       [CLASS_MAP] = {"Object", KIND_MAP},
};

Program *new_program(Arena *arena, Names *names) {
    Program *program = NEW(arena, Program);
    *program = (Program){.arena = arena, .names = names};
    for (ClassNumber number = 0; number < CLASS_FIRST_PROGRAM; number++) {
        const char *name = builtin_classes[number].name;
        new_class(program, name ? name : "(runtime)", NULL)->builtin = number;
    }
    return program;
}

Storage new_storage(Program *program) {
    return (Storage){.id = program->storage_count++, .fact = fact_of_kinds(KINDS_ALL)};
}

Function *new_function(Program *program, const char *name, FunctionKind kind, Span span) {
    Function *function = NEW(program->arena, Function);
    *function = (Function){.name = name,
                           .index = program->functions.count,
                           .program = program,
                           .kind = kind,
                           .span = span,
                           .result = fact_of_kinds(KINDS_ALL),
                           .effects = RUNS_CODE,
                           .hot_depth = NEVER_HOT};
    memset(&function->writes, 0xff, sizeof function->writes);
    PUSH(program->arena, program->functions, function);
    return function;
}

Member *intern_member(Program *program, const Name *name) {
    Member *member = table_get(&program->members_by_name, name);
    if (member) return member;
    member = NEW(program->arena, Member);
    *member = (Member){.name = name, .index = program->members.count};
    PUSH(program->arena, program->members, member);
    table_put(program->arena, &program->members_by_name, name, member);
    return member;
}

Member *fixed_slot_member(Program *program, FixedSlot slot) {
#define FIXED_SLOT_NAME(slot, name) name,
    static const char *const names[] = {FIXED_SLOTS(FIXED_SLOT_NAME)};
    return intern_member(program, intern_text(program->names, names[slot]));
}

bool is_in_fixed_slot(Program *program, const Member *member) {
    for (FixedSlot slot = 0; slot < FIXED_SLOT_COUNT; slot++)
        if (member == fixed_slot_member(program, slot)) return true;
    return false;
}

Global *new_global(Program *program, const char *name) {
    Global *global = NEW(program->arena, Global);
    *global = (Global){name, program->globals.count, new_storage(program)};
    PUSH(program->arena, program->globals, global);
    return global;
}

static Field *new_field(Program *program, Member *member, FieldList *owner) {
    Field *field = NEW(program->arena, Field);
    *field = (Field){.member = member, .index = program->fields.count, .storage = new_storage(program)};
    PUSH(program->arena, program->fields, field);
    PUSH(program->arena, *owner, field);
    return field;
}

Field *add_capture(Function *function, const Name *name) {
    Field *field = new_field(function->program, intern_member(function->program, name), &function->captures);
    field->function = function;
    return field;
}

Class *new_class(Program *program, const char *name, Class *parent) {
    Class *class = NEW(program->arena, Class);
    *class = (Class){.name = name, .index = program->classes.count, .builtin = CLASS_FIRST_PROGRAM, .parent = parent};
    PUSH(program->arena, program->classes, class);
    if (parent) PUSH(program->arena, parent->children, class);
    return class;
}

static Meaning *own_meaning(Program *program, Class *class, const Member *member) {
    Meaning *meaning = table_get(&class->by_member, member);
    if (!meaning) table_put(program->arena, &class->by_member, member, meaning = NEW(program->arena, Meaning));
    return meaning;
}

Field *add_field(Program *program, Class *class, Member *member) {
    Field *field = find_meaning(class, member).field;
    if (field) return field;
    field = new_field(program, member, &class->fields);
    field->class = class;
    return own_meaning(program, class, member)->field = field;
}

void add_method(Program *program, Class *class, Member *member, MethodKind kind, Function *function) {
    Method *method = NEW(program->arena, Method);
    *method = (Method){member, kind, function};
    PUSH(program->arena, class->methods, method);
    Meaning *meaning = own_meaning(program, class, member);
    switch (kind) {
    case METHOD_PLAIN: meaning->method = function; break;
    case METHOD_GETTER: meaning->getter = function; break;
    case METHOD_SETTER: meaning->setter = function; break;
    }
}

Field *new_cell(Program *program, const Name *name) {
    Class *class = new_class(program, name->text, NULL);
    class->builtin = CLASS_STORE;
    return add_field(program, class, intern_member(program, name));
}

// The nearest declaration decides. A getter and a setter are one property, so declaring either hides both.
Meaning find_meaning(const Class *class, const Member *member) {
    for (; class; class = class->parent) {
        const Meaning *meaning = table_get(&class->by_member, member);
        if (meaning) return *meaning;
    }
    return (Meaning){0};
}

bool is_subclass(const Class *class, const Class *ancestor) {
    while (class && class != ancestor) class = class->parent;
    return class != NULL;
}

Kinds kinds_of_class(const Class *class) {
    return class->index < CLASS_FIRST_PROGRAM ? builtin_classes[class->builtin].kinds : KIND_INSTANCE;
}

FieldList visible_fields(Arena *arena, const Class *class) {
    FieldList all = all_fields(arena, class), visible = {0};
    FOR_EACH (Field *, field, all)
        if (find_meaning(class, field->member).field == field) PUSH(arena, visible, field);
    return visible;
}

FieldList all_fields(Arena *arena, const Class *class) {
    FieldList fields = {0};
    for (const Class *owner = class; owner; owner = owner->parent) fields.count += owner->fields.count;
    fields.items = NEW_ARRAY(arena, Field *, fields.capacity = fields.count);
    int end = fields.count;
    for (const Class *owner = class; owner; owner = owner->parent)
        for (int i = owner->fields.count - 1; i >= 0; i--) fields.items[--end] = owner->fields.items[i];
    return fields;
}

static Instruction *intern_constant(Program *program, Constant constant, uint64_t key, Fact fact) {
    Table *table = &program->constants[constant.kind];
    Instruction *value = table_find(table, key);
    if (value) return value;
    value = NEW(program->arena, Instruction);
    *value = (Instruction){.operation = OP_CONSTANT, .id = -1, .constant = constant, .fact = fact};
    table_insert(program->arena, table, key, value);
    return value;
}

Instruction *constant_undefined(Program *program) {
    return intern_constant(program, (Constant){.kind = CONSTANT_UNDEFINED}, 0, fact_of_kinds(KIND_UNDEFINED));
}

Instruction *constant_null(Program *program) {
    return intern_constant(program, (Constant){.kind = CONSTANT_NULL}, 0, fact_of_kinds(KIND_NULL));
}

Instruction *constant_boolean(Program *program, bool truth) {
    Constant constant = {CONSTANT_BOOLEAN, .number = truth};
    return intern_constant(program, constant, truth, fact_of_kinds(truth ? KIND_TRUE : KIND_FALSE));
}

Instruction *constant_number(Program *program, double number) {
    if (isnan(number)) number = NAN;  // one NaN, whatever sign the host's arithmetic gave it
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return intern_constant(program, (Constant){CONSTANT_NUMBER, .number = number}, bits, fact_of_number(number));
}

Instruction *constant_string(Program *program, const Name *text) {
    Fact fact = fact_of_text(text);
    fact.is_literal = true;
    return intern_constant(program, (Constant){CONSTANT_STRING, .text = text}, (uint64_t)text->id, fact);
}

Instruction *constant_buffer(Program *program, const uint8_t *bytes, size_t length) {
    Constant constant = {CONSTANT_BUFFER, .text = intern(program->names, (const char *)bytes, length)};
    return intern_constant(program, constant, (uint64_t)constant.text->id, fact_of_kinds(KIND_FLASH_BUFFER));
}

Instruction *constant_function(Program *program, Function *function) {
    Constant constant = {CONSTANT_FUNCTION, .function = function};
    return intern_constant(program, constant, (uint64_t)function->index, fact_of_kinds(KIND_FUNCTION));
}
