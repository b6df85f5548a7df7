// Calls whose target, or whose number of arguments, is known only at run time. layout.h gives the convention.
#include "runtime/core/call.h"

#include "runtime/core/array.h"
#include "runtime/core/assembly.h"
#include "runtime/core/member.h"
#include "runtime/core/memory.h"

ASSEMBLY_ROUTINE Value call_entry(IN_REGISTER Value self, IN_REGISTER Value argument, IN_REGISTER uint32_t count,
                                  IN_REGISTER uint32_t entry) {
    ASSEMBLY(
        "   mov ip, r2\n"
        "   bx r3\n");
}

_Static_assert(CALL_MEMBER_SHIFT == 8 && sizeof(IfaceEntry) == 8 && offsetof(IfaceEntry, kind) == 2, "call_member");

// Entered like a dynamic entry, with the member's id above the count in ip. Every register is in use, so it leaves by
// popping the target into pc. It handles a method of an instance in its first bucket, and asks find_callee() otherwise.
ASSEMBLY_ROUTINE void call_member(void) {
    ASSEMBLY(
        "   push {r1-r5, lr}\n"
        "   mov r4, ip\n"
        "   lsrs r1, r4, #8\n"
        "   uxtb r4, r4\n"
        "   lsls r2, r0, #30\n"
        "   bne 2f\n"
        "   cmp r0, #0\n"
        "   beq 2f\n"
        "   ldrh r2, [r0]\n"
        "   cmp r2, #%c[map]\n"
        "   beq 2f\n"
        "   ldr r3, =class_tables\n"
        "   lsls r2, #2\n"
        "   ldr r3, [r3, r2]\n"
        "   ldr r2, [r3, #%c[multiplier]]\n"
        "   cmp r2, #0\n"
        "   beq 2f\n"
        "   muls r2, r1\n"
        "   ldrh r5, [r3, #%c[shift]]\n"
        "   lsrs r2, r5\n"
        "   ldrh r5, [r3, #%c[count]]\n"
        "   lsls r5, #3\n"
        "   adds r5, r3\n"
        "   lsls r2, #1\n"
        "   adds r5, r2\n"
        "   ldrh r2, [r5, #%c[entries]]\n"  // the bucket
        "   lsls r2, #3\n"
        "   beq 2f\n"
        "   adds r3, r2\n"
        "   ldr r2, [r3, #%c[entries] - 8]\n"  // the entry's member and kind
        "   subs r2, r1\n"
        "   rev r2, r2\n"
        "   subs r2, #255\n"
        "   cmp r2, #(%c[method] << 8) - 255\n"
        "   bne 2f\n"
        "   ldr r1, [r3, #%c[entries] - 4]\n"
        "1: str r1, [sp, #20]\n"
        "   mov ip, r4\n"
        "   pop {r1-r5, pc}\n"
        "2: mov r5, lr\n"
        "   bl find_callee\n"
        "   mov lr, r5\n"
        "   b 1b\n",
        CONSTANT(map, CLASS_MAP), CONSTANT(multiplier, offsetof(ClassTable, multiplier)),
        CONSTANT(shift, offsetof(ClassTable, shift)), CONSTANT(count, offsetof(ClassTable, entry_count)),
        CONSTANT(entries, offsetof(ClassTable, entries)), CONSTANT(method, ENTRY_METHOD));
}

// Both lists start with r0: the receiver or the closure.
static void pad_arguments(Value *padded, uint32_t parameters, const Value *passed, uint32_t count) {
    bool has_rest = parameters >= PADDED_REST_FLAG;
    uint32_t fixed = has_rest ? parameters - PADDED_REST_FLAG - 1 : parameters;
    for (uint32_t index = 0; index <= fixed; index++) padded[index] = index <= count ? passed[index] : VALUE_UNDEFINED;
    if (has_rest)
        padded[fixed + 1] = array_from_words((uintptr_t)&passed[fixed + 1], count > fixed ? count - fixed : 0);
}

// Lowers sp from r4 by room for r0 and as many arguments as the register says, and leaves the new sp there too. The
// room is an even number of words, and at least the four that are then popped. The last word may be spare, so it is
// overwritten: an old return address in it would show in stack traces, and an old pointer would keep its object alive.
#define MAKE_ROOM_FOR_ARGUMENTS(count) \
    "   push {" #count                 \
    "}\n"                              \
    "   lsrs " #count                  \
    ", #1\n"                           \
    "   bne 9f\n"                      \
    "   movs " #count                  \
    ", #1\n"                           \
    "9: adds " #count                  \
    ", #1\n"                           \
    "   lsls " #count                  \
    ", #3\n"                           \
    "   subs " #count ", r4, " #count  \
    "\n"                               \
    "   mov sp, " #count "\n"

// Called by a wrapper that has pushed r0-r3, so that all the arguments lie in a row. r0 is the wrapper's return
// address, r1 the parameters, ip the count and lr the body. Only a rest array or padding on the stack needs a frame.
ASSEMBLY_ROUTINE void enter_padded(void) {
    ASSEMBLY(
        "   mov r3, ip\n"
        "   mov ip, lr\n"
        "   mov lr, r0\n"
        "   cmp r1, #%c[rest] - 1\n"
        "   bhi 3f\n"
        "   cmp r3, r1\n"
        "   bhs 2f\n"
        "   cmp r1, #3\n"
        "   bhi 3f\n"
        "   movs r0, #%c[undefined]\n"
        "   str r0, [sp, #12]\n"
        "   cmp r3, #1\n"
        "   bhi 2f\n"
        "   str r0, [sp, #8]\n"
        "   beq 2f\n"
        "   str r0, [sp, #4]\n"
        "2: pop {r0-r3}\n"
        "   bx ip\n"
        "3: push {r3-r5, lr}\n"
        "   mov r4, sp\n"
        "   mov r5, ip\n"
        "   add r2, sp, #16\n"
        "   uxtb r0, r1\n" MAKE_ROOM_FOR_ARGUMENTS(r0)
        "   bl %c[pad]\n"
        "   pop {r0-r3}\n"
        "   blx r5\n"
        "   mov sp, r4\n"
        "   pop {r3-r5}\n"
        "   pop {r3}\n"
        "   add sp, #16\n"
        "   bx r3\n",
        CONSTANT(rest, PADDED_REST_FLAG), CONSTANT(undefined, VALUE_UNDEFINED), CONSTANT(pad, pad_arguments));
}

ASSEMBLY_ROUTINE static Value call_with_arguments(IN_REGISTER Value function, IN_REGISTER const Value *arguments,
                                                  IN_REGISTER uint32_t count) {
    ASSEMBLY(
        "   push {r4-r6, lr}\n"
        "   mov r4, sp\n"
        "   movs r5, r2\n"
        "   ldr r6, [r0, #%c[code]]\n"
        "   movs r3, r2\n" MAKE_ROOM_FOR_ARGUMENTS(r3)
        "   str r0, [sp]\n"
        "   add r0, sp, #4\n"
        "   bl copy_words\n"
        "   mov ip, r5\n"
        "   pop {r0-r3}\n"
        "   blx r6\n"
        "   mov sp, r4\n"
        "   pop {r4-r6, pc}\n",
        CONSTANT(code, CLOSURE_CODE_OFFSET));
}

Value function_apply(Value function, Value receiver, Value arguments) {
    offer_receiver(function, receiver);
    return call_with_arguments(function, as_array(arguments)->elements, as_array(arguments)->length);
}
