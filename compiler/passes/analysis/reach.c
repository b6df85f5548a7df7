// Reachability by rapid type analysis, sharpened by whatever facts there are.
//
// One worklist over functions. A demand on a class waits until the class is instantiated, and a blind call to any
// closure waits until the closure is made.
#include "compiler/passes/analysis/reach.h"

#include <limits.h>

#include "compiler/ir/operation.h"
#include "compiler/ir/program.h"

typedef enum Caller { LISTED_CALLER, HIDDEN_CALLER } Caller;

typedef struct ClassDemand {
    Member *member;  // NULL for a computed key, which with no ways lists the fields
    Ways ways;
    int arguments;
    bool is_conversion;
    Function *virtual_target;
} ClassDemand;

struct Search {
    Arena *arena;
    Program *program;
    Reach reach;
    LIST(ClassDemand) *waiting;  // by class
    ClassList *declarers;        // by member
    Table reached_members;       // by class and member
    Table demanded;              // demands already made, by set of sites or by class
    Table dispatches;            // those already followed
    int fewest_to_any;           // of the calls that may go to any closure
    int visited;                 // how many of the live functions

    // A search that follows the order of execution believes no fact about an object that is yet to be made.
    bool is_in_order;
    bool *is_awaited;   // by function: it is called once it has a closure
    LIST(Fact) fibers;  // the functions that may run when the program next waits
    bool may_wait;
};

ClassList possible_classes(Arena *arena, const Program *program, Fact fact) {
    ClassList classes = {0};
    for (ClassNumber number = CLASS_BOOLEAN; number < CLASS_FIRST_PROGRAM; number++)
        if (may_be(fact, kinds_of_class(builtin_class(program, number))))
            PUSH(arena, classes, builtin_class(program, number));
    if (!may_be(fact, KIND_INSTANCE)) return classes;
    int count = fact.sites ? fact.sites->count : program->classes.count;
    for (int i = 0; i < count; i++) {
        Class *class = fact.sites ? fact.sites->sites[i]->class : program->classes.items[i];
        if (!is_builtin(class)) PUSH(arena, classes, class);
    }
    return classes;
}

// A function without a body was proved dead under sharper facts than these.
static FunctionReach *reach_function(Search *search, Function *function) {
    FunctionReach *reach = &search->reach.functions[function->index];
    if (!reach->is_live && function->blocks.count) {
        reach->is_live = true;
        PUSH(search->arena, search->reach.live, function);
    }
    return reach;
}

static void call_blindly(Search *search, Function *function, int arguments, Caller caller) {
    if (!function) return;
    FunctionReach *reach = reach_function(search, function);
    reach->has_hidden_caller |= caller == HIDDEN_CALLER;
    reach->fewest_arguments = reach->is_called_blindly ? MIN(reach->fewest_arguments, arguments) : arguments;
    reach->is_called_blindly = true;
}

static void make_closure(Search *search, Function *function) {
    search->reach.functions[function->index].has_closure = true;
    if (search->fewest_to_any != INT_MAX) call_blindly(search, function, search->fewest_to_any, HIDDEN_CALLER);
    if (search->is_awaited[function->index]) call_blindly(search, function, 0, HIDDEN_CALLER);
}

static void call_closure(Search *search, Function *function, int arguments, Caller caller) {
    if (function && search->is_in_order && !search->reach.functions[function->index].has_closure)
        search->is_awaited[function->index] = true;
    else
        call_blindly(search, function, arguments, caller);
}

static void call_closures(Search *search, Fact callee, int arguments, Caller caller) {
    if (!may_be(callee, KIND_FUNCTION)) return;
    if (callee.sites) {
        for (int i = 0; i < callee.sites->count; i++)
            call_closure(search, callee.sites->sites[i]->function, arguments, caller);
    } else if (arguments < search->fewest_to_any) {
        search->fewest_to_any = arguments;
        FOR_EACH (Function *, function, search->program->functions)
            if (search->reach.functions[function->index].has_closure)
                call_blindly(search, function, arguments, HIDDEN_CALLER);
    }
}

static void reach_member(Search *search, Class *class, ClassDemand demand) {
    Meaning meaning = find_meaning(class, demand.member);
    if (!meaning.field && !meaning.method && !meaning.getter && !meaning.setter) return;
    uint64_t key = pair_key((uint32_t) class->index, (uint32_t)demand.member->index);
    MemberReach *reach = table_find(&search->reached_members, key);
    if (!reach) {
        reach = NEW(search->arena, MemberReach);
        reach->member = demand.member;
        table_insert(search->arena, &search->reached_members, key, reach);
        PUSH(search->arena, search->reach.classes[class->index].members, reach);
    }
    reach->ways |= demand.ways;
    if (meaning.field) search->reach.is_field_named[meaning.field->index] = true;
    if (demand.ways & BY_WRITE) call_blindly(search, meaning.setter, 1, HIDDEN_CALLER);
    if (demand.ways & (BY_READ | BY_CALL)) call_blindly(search, meaning.getter, 0, HIDDEN_CALLER);
    if (demand.ways & BY_READ && meaning.method && meaning.method->as_value)
        make_closure(search, meaning.method->as_value);
    if (!(demand.ways & BY_CALL)) return;
    call_blindly(search, meaning.method, demand.arguments, HIDDEN_CALLER);
    if (meaning.field) call_closures(search, meaning.field->storage.fact, demand.arguments, HIDDEN_CALLER);
    if (meaning.getter) call_closures(search, meaning.getter->result, demand.arguments, HIDDEN_CALLER);
}

static void reach_by_key(Search *search, Class *class, Ways ways) {
    ClassReach *reach = &search->reach.classes[class->index];
    if (reach->is_enumerated && !(ways & ~reach->keyed_ways)) return;
    reach->is_enumerated = true;
    reach->keyed_ways |= ways;
    FieldList fields = visible_fields(search->arena, class);
    FOR_EACH (Field *, field, fields) reach_member(search, class, (ClassDemand){field->member, .ways = ways});
    for (const Class *owner = class; owner && ways; owner = owner->parent)
        FOR_EACH (Method *, method, owner->methods)
            if (method->member->is_named) reach_member(search, class, (ClassDemand){method->member, .ways = ways});
}

// A slot holds a method. A field or a getter of that name is found like a computed key.
static void reach_fixed_slots(Search *search, Class *class) {
    search->reach.classes[class->index].is_converted = true;
    for (FixedSlot slot = 0; slot < FIXED_SLOT_COUNT; slot++) {
        Member *member = fixed_slot_member(search->program, slot);
        Meaning meaning = find_meaning(class, member);
        call_blindly(search, meaning.method, 0, HIDDEN_CALLER);
        if (!meaning.field && !meaning.getter) continue;
        reach_by_key(search, class, 0);
        reach_member(search, class, (ClassDemand){member, .ways = BY_CALL});
    }
}

static void demand_of_class(Search *search, Class *class, ClassDemand demand) {
    if (!is_builtin(class) && !search->reach.classes[class->index].is_instantiated)
        PUSH(search->arena, search->waiting[class->index], demand);
    else if (demand.virtual_target)
        reach_function(search, demand.virtual_target);
    else if (demand.is_conversion)
        reach_fixed_slots(search, class);
    else if (demand.member)
        reach_member(search, class, demand);
    else
        reach_by_key(search, class, demand.ways);
}

// Calls whatever functions the maps of this fact may hold.
static void call_entries(Search *search, Fact fact, int arguments) {
    if (may_be(fact, KIND_MAP) && !fact.sites)
        call_closures(search, fact_of_kinds(KIND_FUNCTION), arguments, HIDDEN_CALLER);
    for (int i = 0; may_be(fact, KIND_MAP) && fact.sites && i < fact.sites->count; i++)
        if (fact.sites->sites[i]->class->builtin == CLASS_MAP)
            call_closures(search, *fact.sites->sites[i]->items, arguments, HIDDEN_CALLER);
}

// Whether this is the first time; it keeps many sites times many classes from multiplying.
static bool is_new_demand(Search *search, const void *subject, Kinds kinds, ClassDemand demand) {
    Table *seen = table_get(&search->demanded, subject);
    if (!seen) table_put(search->arena, &search->demanded, subject, seen = NEW(search->arena, Table));
    uint32_t member = demand.member ? (uint32_t)demand.member->index + 2 : demand.is_conversion;
    uint32_t arguments = (uint32_t)MIN(demand.arguments, CALL_ARGUMENT_LIMIT);
    uint64_t key = pair_key(member, (arguments * (BY_WRITE << 1) + demand.ways) * (KINDS_ALL + 1) + kinds);
    if (table_find(seen, key)) return false;
    table_insert(search->arena, seen, key, seen);
    return true;
}

static void demand_of_subclasses(Search *search, Class *root, ClassDemand demand) {
    ClassList classes = {0};
    PUSH(search->arena, classes, root);
    FOR_EACH (Class *, class, classes) {
        if (!is_new_demand(search, class, KIND_INSTANCE, demand)) continue;
        demand_of_class(search, class, demand);
        FOR_EACH (Class *, child, class->children) PUSH(search->arena, classes, child);
    }
}

// A name on an unknown instance concerns only the classes that have it.
static bool demand_of_fact(Search *search, Fact fact, ClassDemand demand) {
    if (!is_new_demand(search, fact.sites, fact.kinds, demand)) return false;
    if (demand.member && !fact.sites && may_be(fact, KIND_INSTANCE)) {
        FOR_EACH (Class *, class, search->declarers[demand.member->index]) demand_of_subclasses(search, class, demand);
        fact = fact_without(fact, KIND_INSTANCE);
    }
    ClassList classes = possible_classes(search->arena, search->program, fact);
    FOR_EACH (Class *, class, classes) demand_of_class(search, class, demand);
    if (demand.ways & BY_CALL || demand.is_conversion) call_entries(search, fact, demand.arguments);
    return true;
}

// An array's text is made of its elements'.
static void convert(Search *search, Fact fact) {
    fact = fact_within(fact, KINDS_TRACKED);
    if (!fact.kinds || !demand_of_fact(search, fact, (ClassDemand){.is_conversion = true}) || !may_be(fact, KIND_ARRAY))
        return;
    if (!fact.sites) convert(search, fact_of_kinds(KINDS_TRACKED));
    for (int i = 0; fact.sites && i < fact.sites->count; i++)
        if (fact.sites->sites[i]->class->builtin == CLASS_ARRAY) convert(search, *fact.sites->sites[i]->items);
}

static void instantiate(Search *search, Class *class) {
    if (search->reach.classes[class->index].is_instantiated) return;
    search->reach.classes[class->index].is_instantiated = true;
    FOR_EACH (ClassDemand, demand, search->waiting[class->index]) demand_of_class(search, class, demand);
}

// A number names no member.
static void use_key(Search *search, const Instruction *access, Ways ways) {
    if (!is_only(operand(access, 1)->fact, KINDS_RANGED | KIND_MINUS_ZERO))
        demand_of_fact(search, operand(access, 0)->fact, (ClassDemand){.ways = ways});
}

static void use_member(Search *search, const Instruction *access, Ways ways) {
    ClassDemand demand = {access->access.member, ways, .arguments = access->operands.count - 1};
    Fact object = operand(access, 0)->fact;
    if (access->access.class && !is_builtin(access->access.class) && !object.sites)
        demand_of_subclasses(search, access->access.class, demand);
    else
        demand_of_fact(search, object, demand);
}

static void visit_native(Search *search, const Instruction *call) {
    search->may_wait |= runs_code(call);
    FOR_EACH (Instruction *, argument, call->operands) {
        if (call->native->flow & CALLS_ARGUMENT) PUSH(search->arena, search->fibers, argument->fact);
        // Through an array, or as a result, any closure may come into a package's hands.
        if (call->native->flow & FOREIGN && may_be(argument->fact, KIND_FUNCTION | KIND_ARRAY))
            PUSH(search->arena, search->fibers, fact_of_kinds(KIND_FUNCTION));
        if (call->native->flow & REFLECTS)
            demand_of_fact(search, fact_within(argument->fact, KIND_INSTANCE), (ClassDemand){0});
    }
}

static void call_virtually(Search *search, const Dispatch *dispatch) {
    if (table_get(&search->dispatches, dispatch)) return;
    table_put(search->arena, &search->dispatches, dispatch, search);
    FOR_EACH (DispatchCase, target, dispatch->cases)
        if (search->is_in_order)
            demand_of_class(search, target.class, (ClassDemand){.virtual_target = target.function});
        else
            reach_function(search, target.function)->is_dispatched = true;
}

void search_operands(Search *search, const Instruction *instruction) {
    FOR_EACH (Instruction *, value, instruction->operands)
        if (is_constant(value) && value->constant.kind == CONSTANT_FUNCTION)
            make_closure(search, value->constant.function);
}

static void visit(Search *search, const Instruction *instruction) {
    search_operands(search, instruction);
    FOR_EACH (Instruction *, value, instruction->operands)
        if (converts_object(instruction, value_index)) convert(search, value->fact);
    switch (instruction->operation) {
    case OP_NEW: instantiate(search, instruction->class); break;
    case OP_NEW_CLOSURE: make_closure(search, instruction->function); break;
    case OP_CALL: reach_function(search, instruction->function); break;
    case OP_CALL_VIRTUAL: call_virtually(search, instruction->dispatch); break;
    case OP_CALL_VALUE:
        call_closures(search, operand(instruction, 0)->fact, instruction->operands.count - 2, LISTED_CALLER);
        break;
    case OP_APPLY: call_closures(search, operand(instruction, 0)->fact, 0, LISTED_CALLER); break;
    case OP_CALL_NATIVE: visit_native(search, instruction); break;
    case OP_GET_MEMBER: use_member(search, instruction, BY_READ); break;
    case OP_SET_MEMBER: use_member(search, instruction, BY_WRITE); break;
    case OP_CALL_MEMBER: use_member(search, instruction, BY_CALL); break;
    case OP_GET_KEYED:
    case OP_HAS_KEY: use_key(search, instruction, BY_READ); break;
    case OP_SET_KEYED:
        use_key(search, instruction, BY_WRITE);
        if (may_be(operand(instruction, 0)->fact, KINDS_BUFFER)) convert(search, operand(instruction, 2)->fact);
        break;
    case OP_DELETE_KEY:
    case OP_KEYS: demand_of_fact(search, operand(instruction, 0)->fact, (ClassDemand){0}); break;
    default: break;
    }
}

static Search *new_search(Arena *arena, Program *program) {
    Search *search = NEW(arena, Search);
    *search = (Search){.arena = arena, .program = program, .fewest_to_any = INT_MAX};
    search->reach.functions = NEW_ARRAY(arena, FunctionReach, program->functions.count);
    search->reach.classes = NEW_ARRAY(arena, ClassReach, program->classes.count);
    search->reach.is_field_named = NEW_ARRAY(arena, bool, program->fields.count);
    search->waiting = arena_allocate(arena, sizeof *search->waiting * (size_t)program->classes.count);
    search->is_awaited = NEW_ARRAY(arena, bool, program->functions.count);
    search->declarers = NEW_ARRAY(arena, ClassList, program->members.count);
    FOR_EACH (Class *, class, program->classes) {
        if (is_builtin(class)) continue;
        FOR_EACH (Field *, field, class->fields) PUSH(arena, search->declarers[field->member->index], class);
        FOR_EACH (Method *, method, class->methods) PUSH(arena, search->declarers[method->member->index], class);
    }
    return search;
}

static void visit_live_functions(Search *search, bool runs_fibers) {
    for (;;) {
        while (runs_fibers && search->may_wait && search->fibers.count)
            call_closures(search, POP(search->fibers), 0, LISTED_CALLER);
        if (search->visited == search->reach.live.count) return;
        const Function *function = search->reach.live.items[search->visited++];
        FOR_EACH (Block *, block, function->blocks)
            FOR_EACH_INSTRUCTION (instruction, block) visit(search, instruction);
    }
}

Reach find_reach(Arena *arena, Program *program) {
    Search *search = new_search(arena, program);
    search->may_wait = true;
    reach_function(search, program->main);
    visit_live_functions(search, true);
    return search->reach;
}

Search *begin_search(Arena *arena, Program *program) {
    Search *search = new_search(arena, program);
    search->is_in_order = true;
    return search;
}

FunctionList search_onward(Search *search, bool runs_fibers) {
    int first = search->visited;
    visit_live_functions(search, runs_fibers);
    return (FunctionList){search->visited > first ? search->reach.live.items + first : NULL, search->visited - first,
                          0};
}

FunctionList search_from(Search *search, const Instruction *instruction) {
    visit(search, instruction);
    return may_call(instruction) ? search_onward(search, runs_code(instruction)) : (FunctionList){0};
}

void drop_unreached(Program *program, const Reach *reach) {
    FOR_EACH (Function *, function, program->functions)
        if (!reach->functions[function->index].is_live) function->blocks.count = 0;
}

void remove_unreached(Program *program) {
    Arena scratch = {0};
    Reach reach = find_reach(&scratch, program);
    drop_unreached(program, &reach);
    arena_release(&scratch);
}
