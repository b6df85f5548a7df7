// Representation selection.
//
// Places and signatures are decided for the whole program first; then each function's values, then the conversions.
#include "compiler/passes/transform/represent.h"

#include <math.h>

#include "compiler/ir/build.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/graph.h"
#include "compiler/ir/operation.h"
#include "compiler/ir/representation.h"
#include "compiler/passes/analysis/demand.h"
#include "compiler/passes/analysis/doubles.h"

// The collector's mask of raw words covers this many.
enum { RAW_WORD_LIMIT = 32 };

// Operators come to take primitives of the kind they work on.

static bool wants_number(const Instruction *instruction, int index) {
    Operation operation = instruction->operation;
    if (operation == OP_CALL_NATIVE) return is_number_type(instruction->native->parameters[index]);
    if (operation == OP_CHAR_CODE_AT) return index == 1;
    if (operation == OP_SET_BYTE) return index == 2;
    return (is_arithmetic(operation) || is_bitwise(operation)) && operation != OP_ADD && operation != OP_TO_NUMBER;
}

static Instruction *prepared_operand(Builder *builder, const Instruction *user, int index) {
    Instruction *value = operand(user, index);
    NativeType type = user->operation == OP_CALL_NATIVE ? user->native->parameters[index] : N_VOID;
    if (wants_number(user, index) && !is_only(value->fact, type == N_NUMBER ? KINDS_NUMBER : KINDS_NUMERIC))
        return build_operation(builder, OP_TO_NUMBER, OPERANDS(value));
    if (type == N_BOOLEAN && !is_boolean(value->fact))
        return build_operation(builder, OP_NOT, OPERANDS(build_operation(builder, OP_NOT, OPERANDS(value))));
    return value;
}

static bool is_concatenation(const Instruction *sum) {
    Fact left = operand(sum, 0)->fact;
    Fact right = operand(sum, 1)->fact;
    return is_only(left, KINDS_PRIMITIVE) && is_only(right, KINDS_PRIMITIVE) &&
           (left.kinds == KIND_STRING || right.kinds == KIND_STRING);
}

static void prepare_operands(Function *function) {
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (instruction, block) {
            Builder builder = builder_before(instruction);
            update_operands(instruction);
            if (instruction->operation == OP_ADD && is_concatenation(instruction)) {
                Instruction *joined =
                    build_call_native(&builder, &natives[NATIVE_string_concat], instruction->operands);
                joined->fact.is_ascii = instruction->fact.is_ascii;
                replace_instruction(instruction, joined);
                continue;
            }
            for (int i = 0; i < instruction->operands.count; i++)
                instruction->operands.items[i] = prepared_operand(&builder, instruction, i);
            if (instruction->operation == OP_CALL_NATIVE && instruction->native->result == N_VOID)
                instruction->replacement = constant_undefined(function->program);
        }
    apply_replacements(function);
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (instruction, block) instruction->replacement = NULL;
}

// Places and signatures.

// Zeroed memory reads as undefined only when it is tagged; a place that may be read so has that in its fact.
static bool *find_raw_candidates(Arena *scratch, const Reach *reach, const Program *program) {
    bool *may_be_raw = NEW_ARRAY(scratch, bool, program->storage_count);
    FOR_EACH (Global *, global, program->globals) may_be_raw[global->storage.id] = true;
    int *words = NEW_ARRAY(scratch, int, program->classes.count);
    FOR_EACH (Class *, class, program->classes) {
        if (is_builtin(class)) continue;
        int *used = &words[class->index];
        *used = class->parent ? words[class->parent->index] : 0;
        FOR_EACH (Field *, field, class->fields) {
            if (field->is_dropped) continue;
            *used += is_only(field->storage.fact, KINDS_NUMBER) && may_be(field->storage.fact, KIND_FRACTION) ? 2 : 1;
            may_be_raw[field->storage.id] = *used <= RAW_WORD_LIMIT && !reach->is_field_named[field->index];
        }
    }
    return may_be_raw;
}

static void prefer_word(Representation *representation, Fact fact) {
    if (fact.kinds && fits_word(fact)) *representation = AS_I32;
}

static void choose_for_places(Arena *scratch, Program *program) {
    Reach reach = find_reach(scratch, program);
    const bool *may_be_raw = find_raw_candidates(scratch, &reach, program);
    choose_doubles(&reach, program, may_be_raw);
    FOR_EACH (Global *, global, program->globals) prefer_word(&global->storage.representation, global->storage.fact);
    FOR_EACH (Field *, field, program->fields)
        if (may_be_raw[field->storage.id]) prefer_word(&field->storage.representation, field->storage.fact);
    FOR_EACH (Function *, function, reach.live) {
        if (has_fixed_signature(&reach, function)) continue;
        prefer_word(&function->result_representation, function->result);
        FOR_EACH (Instruction *, parameter, function->parameters)
            prefer_word(&parameter->representation, parameter->fact);
    }
}

// Values.

static bool all_operands(const Instruction *instruction, bool (*holds)(Fact)) {
    FOR_EACH (Instruction *, value, instruction->operands)
        if (!holds(as_integers(value->fact))) return false;
    return true;
}

static bool has_operand_as(const Instruction *instruction, Representation representation) {
    FOR_EACH (Instruction *, value, instruction->operands)
        if (!is_constant(value) && value->representation == representation) return true;
    return false;
}

static bool is_numeric(Fact fact) { return is_only(fact, KINDS_NUMERIC); }
static bool is_number(Fact fact) { return is_only(fact, KINDS_NUMBER); }

// What a word that stands for the value holds, given how little of it is looked at.
static Fact word_fact(Fact fact, Demand demand) {
    if (fits_word(fact) || demand == DEMAND_EXACT) return fact;
    Fact integers = is_number(fact) ? as_integers(fact) : fact;
    return fits_word(integers) || demand != DEMAND_LOW_BITS ? integers : fact_of_native_type(N_INT);
}

static bool can_compute_in_word(const Instruction *instruction, Demand demand) {
    if (!fits_word(word_fact(instruction->fact, demand))) return false;
    switch (instruction->operation) {
    case OP_REMAINDER:
        return all_operands(instruction, is_int32) ||
               (all_operands(instruction, is_uint32) && !may_be_zero(as_integers(operand(instruction, 1)->fact)));
    case OP_FLOOR_DIVIDE:
        return all_operands(instruction, is_int32) && as_integers(operand(instruction, 1)->fact).low > 0;
    case OP_ABS:
    case OP_MIN:
    case OP_MAX: return all_operands(instruction, is_int32);
    default: return can_wrap(instruction);
    }
}

static void choose_for_arithmetic(Instruction *instruction, Demand demand) {
    Operation operation = instruction->operation;
    bool rounds = has_trait(operation, ROUNDS);
    if (can_compute_in_word(instruction, demand)) {
        instruction->representation = AS_I32;
        instruction->fact = word_fact(instruction->fact, demand);
    } else if (operation == OP_POWER || (rounds && has_operand_as(instruction, AS_F64))) {
        instruction->representation = AS_F64;
    } else if (!has_trait(operation, ON_DOUBLES) || !all_operands(instruction, is_numeric)) {
        instruction->representation = AS_TAGGED;
    }
    instruction->domain = instruction->representation;
    instruction->ignores_zero_sign = demand != DEMAND_EXACT;
    if (operation == OP_TRUNC_DIVIDE) instruction->representation = AS_I32;
}

static Representation comparison_domain(const Instruction *comparison) {
    Fact left = operand(comparison, 0)->fact;
    Fact right = operand(comparison, 1)->fact;
    bool are_booleans = is_boolean(left) && is_boolean(right);
    if (is_equality(comparison->operation) ? !(is_number(left) && is_number(right)) && !are_booleans
                                           : !all_operands(comparison, is_numeric))
        return AS_TAGGED;
    bool compare_as_words = (is_small_integer(left) && is_small_integer(right)) || are_booleans;
    if (compare_as_words && !has_operand_as(comparison, AS_I32) && !has_operand_as(comparison, AS_F64))
        return AS_TAGGED;
    if (all_operands(comparison, is_int32) || all_operands(comparison, is_uint32)) return AS_I32;
    return has_operand_as(comparison, AS_F64) ? AS_F64 : AS_TAGGED;
}

static Representation guard_domain(const Instruction *guard) {
    if (guard->operands.count == 1) return is_int32(operand(guard, 0)->fact) ? AS_I32 : AS_TAGGED;
    return all_operands(guard, is_int32) && all_operands(guard, is_number) ? AS_I32 : AS_TAGGED;
}

// Outside loops the runtime takes a tagged index, which saves a conversion.
static Representation index_domain(const Instruction *access) {
    const Instruction *index = operand(access, 1);
    bool stays_tagged = access->operation != OP_CHAR_CODE_AT && !access->in_bounds && !is_hot(access->block) &&
                        !is_constant(index) && index->representation == AS_TAGGED;
    return stays_tagged ? AS_TAGGED : AS_I32;
}

// A phi of tagged small integers and constants stays tagged; so does one that only tagged places take.
static bool is_better_raw(const Instruction *phi, Demand demand) {
    if (demand != DEMAND_EXACT || is_loop_header(phi->block)) return true;
    return has_operand_as(phi, AS_I32) || has_operand_as(phi, AS_F64) || !has_operand_as(phi, AS_TAGGED);
}

static void choose_for_phi(Instruction *phi, Demand demand) {
    Fact word = word_fact(phi->fact, is_numeric(phi->fact) ? demand : DEMAND_EXACT);
    if (!fits_word(word) || !is_better_raw(phi, demand)) return;
    phi->representation = AS_I32;
    phi->fact = word;
}

static void choose_for_refinement(Instruction *refinement, Demand demand) {
    const Instruction *value = operand(refinement, 0);
    refinement->representation = is_constant(value) ? AS_TAGGED : value->representation;
    Fact word = word_fact(refinement->fact, demand);
    if (refinement->representation == AS_I32) refinement->fact = word.kinds && fits_word(word) ? word : value->fact;
    // One that stands for a load has the wider fact of the place.
    if (refinement->representation == AS_F64 && !is_number(refinement->fact)) refinement->fact = value->fact;
}

// Of an operation that gives a word whatever its operands are, or else a tagged value.
static Representation general_representation(const Instruction *instruction) {
    return has_result(instruction) && fits_word(general_fact(instruction)) ? AS_I32 : AS_TAGGED;
}

static void choose_for_item(Instruction *access) {
    bool is_code_unit = access->operation == OP_CHAR_CODE_AT && access->in_bounds;
    access->representation = is_code_unit ? AS_I32 : general_representation(access);
    if (payload_of(access->operation) == PAYLOAD_BOUNDS) access->domain = index_domain(access);
}

static Representation call_representation(const Instruction *call) {
    if (call->operation == OP_CALL) return call->function->result_representation;
    return call->operation == OP_CALL_NATIVE ? native_representation(call->native->result) : AS_TAGGED;
}

static void choose_for_value(Instruction *instruction, Demand demand) {
    Operation operation = instruction->operation;
    switch (family_of(operation)) {
    case FAMILY_NAME:
        if (operation == OP_PHI) choose_for_phi(instruction, demand);
        if (operation == OP_REFINE) choose_for_refinement(instruction, demand);
        break;
    case FAMILY_STORAGE:
        instruction->representation = has_result(instruction) ? storage_of(instruction)->representation : AS_TAGGED;
        break;
    case FAMILY_ARITHMETIC: choose_for_arithmetic(instruction, demand); break;
    case FAMILY_BITWISE: instruction->representation = instruction->domain = AS_I32; break;
    case FAMILY_COMPARISON:
        instruction->representation = AS_I32;
        instruction->domain = comparison_domain(instruction);
        break;
    case FAMILY_GUARD:
        instruction->representation = AS_I32;
        instruction->domain = guard_domain(instruction);
        break;
    case FAMILY_ITEM: choose_for_item(instruction); break;
    case FAMILY_CALL: instruction->representation = call_representation(instruction); break;
    case FAMILY_CHECK: instruction->representation = AS_TAGGED; break;
    case FAMILY_PREDICATE:
    case FAMILY_TEXT:
    case FAMILY_ALLOCATION:
    case FAMILY_LOOKUP:
    case FAMILY_STATE:
    case FAMILY_TERMINATOR: instruction->representation = general_representation(instruction); break;
    case FAMILY_CONVERSION: BUG("representations are chosen once");
    }
    if (operation == OP_NOT || operation == OP_BRANCH) instruction->domain = operand(instruction, 0)->representation;
    if (operation == OP_TO_STRING && is_int32(operand(instruction, 0)->fact)) instruction->domain = AS_I32;
}

// Conversions.

static Instruction *build_conversion(Builder *builder, Operation operation, Instruction *value) {
    Instruction *conversion = build_operation(builder, operation, OPERANDS(value));
    conversion->domain = value->representation;
    conversion->representation = operation == OP_TO_TAGGED ? AS_TAGGED : operation == OP_TO_DOUBLE ? AS_F64 : AS_I32;
    if (operation == OP_TO_TAGGED || (operation == OP_TO_INT32 && fits_word(value->fact)))
        conversion->fact = value->fact;
    else if (operation == OP_TO_INT32 && fits_word(as_integers(value->fact)))
        conversion->fact = as_integers(value->fact);
    return conversion;
}

// How the user makes a word of an operand that is not an integer.
static Operation word_conversion(const Instruction *user, int index) {
    if (user->operation == OP_CALL_NATIVE)
        return user->native->parameters[index] == N_INDEX ? OP_TO_INDEX : OP_TO_INT32;
    if (payload_of(user->operation) != PAYLOAD_BOUNDS || index != 1 || user->in_bounds) return OP_TO_INT32;
    return user->operation == OP_CHAR_CODE_AT ? OP_TO_INDEX : OP_TO_ELEMENT;
}

static Instruction *clamp_constant(Program *program, Operation conversion, const Instruction *value) {
    double number = value->constant.kind == CONSTANT_UNDEFINED ? NAN
                    : value->constant.kind == CONSTANT_NULL    ? 0
                                                               : value->constant.number;
    if (isnan(number)) return constant_number(program, conversion == OP_TO_INDEX ? 0 : -1);
    return constant_number(program, (int32_t)fmax(SMALL_INTEGER_MIN, fmin(number, SMALL_INTEGER_MAX)));
}

static Instruction *converted_operand(Builder *builder, const Instruction *user, int index) {
    Instruction *value = operand(user, index);
    Representation wanted = operand_representation(user, index);
    Operation conversion = wanted == AS_TAGGED ? OP_TO_TAGGED
                           : wanted == AS_F64  ? OP_TO_DOUBLE
                                               : word_conversion(user, index);
    Fact integers = as_integers(value->fact);
    if ((conversion == OP_TO_INDEX && is_small_integer(integers)) ||
        (conversion == OP_TO_ELEMENT && is_int32(integers)))
        conversion = OP_TO_INT32;
    if (conversion == OP_TO_INDEX || conversion == OP_TO_ELEMENT) {
        if (is_constant(value)) return clamp_constant(builder->program, conversion, value);
        if (value->representation != AS_TAGGED) value = build_conversion(builder, OP_TO_TAGGED, value);
    }
    return is_constant(value) || value->representation == wanted ? value : build_conversion(builder, conversion, value);
}

static void insert_conversions(Arena *scratch, Function *function) {
    InstructionList users = {0};
    FOR_EACH (Block *, block, function->blocks)
        FOR_EACH_INSTRUCTION (instruction, block) PUSH(scratch, users, instruction);
    FOR_EACH (Instruction *, user, users)
        for (int i = 0; i < user->operands.count; i++) {
            Builder builder =
                builder_before(user->operation == OP_PHI ? user->block->predecessors.items[i]->last : user);
            user->operands.items[i] = converted_operand(&builder, user, i);
        }
}

void choose_representations(Program *program, const CompileOptions *options) {
    Arena scratch = {0};
    FOR_EACH (Function *, function, program->functions) {
        split_critical_edges(function);
        prepare_operands(function);
    }
    if (is_enabled(options, OPTIMIZE_UNBOX)) choose_for_places(&scratch, program);
    FOR_EACH (Function *, function, program->functions) {
        arena_release(&scratch);
        const Demand *demands = find_demands(&scratch, function, can_wrap);
        FOR_EACH (Block *, block, function->blocks)
            FOR_EACH_INSTRUCTION (instruction, block) choose_for_value(instruction, demands[instruction->id]);
        insert_conversions(&scratch, function);
    }
    program->has_representations = true;
    arena_release(&scratch);
}
