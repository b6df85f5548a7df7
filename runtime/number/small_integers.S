// The operators on tagged numbers that programs call most. Each handles small integers here, where it can test the
// overflow flag and needs no frame, and leaves the rest to tagged.c.

#include "runtime/number/assembly.inc"

// Goes to `otherwise` unless r0 and r1 are both small integers.
.macro expect_small_integers otherwise
    movs r2, r0
    ands r2, r1
    lsrs r2, #1
    bcc \otherwise
.endm

.macro through_doubles operation
    ldr r2, =\operation
    tail_call number_through_doubles, r3
.endm

routine number_add
    expect_small_integers 1f
    subs r2, r1, #1
    adds r2, r0
    bvs 1f
    movs r0, r2
    bx lr
1:  through_doubles double_add
end_routine number_add

routine number_subtract
    expect_small_integers 1f
    subs r2, r0, r1
    bvs 1f
    adds r0, r2, #1
    bx lr
1:  through_doubles double_subtract
end_routine number_subtract

routine number_multiply
    expect_small_integers 3f
#if HAS_THUMB2
    asrs r2, r0, #1
    subs r3, r1, #1
    smull r2, r3, r2, r3
    cmp r3, r2, asr #31
    bne 3f
    cbz r2, 2f
#else
    sxth r2, r1                 // one factor must be short; let it be r1
    cmp r2, r1
    bne 4f
5:  asrs r3, r1, #1
    asrs r2, r0, #16            // if the other's high half times it is short too, the product fits a word
    muls r2, r3
    asrs r2, #15
    adds r2, #1
    cmp r2, #1
    bhi 3f
    asrs r2, r0, #1
    muls r2, r3
    adds r2, r2
    bvs 3f
    beq 2f
#endif
1:  adds r0, r2, #1
    bx lr
2:  movs r3, r0                 // zero times a negative number is -0
    orrs r3, r1
    bpl 1b
3:  through_doubles double_multiply
#if !HAS_THUMB2
4:  sxth r2, r0
    cmp r2, r0
    bne 3b
    movs r0, r1
    movs r1, r2
    b 5b
#endif
end_routine number_multiply

.macro comparison name, condition, on_doubles
routine \name
    expect_small_integers 2f
    cmp r0, r1
    b\condition 1f
    movs r0, #0
    bx lr
1:  movs r0, #1
    bx lr
2:  ldr r2, =\on_doubles
    tail_call number_compare_doubles, r3
end_routine \name
.endm

comparison number_less, lt, double_less
comparison number_less_equal, le, double_less_equal

routine number_to_int32
    asrs r0, #1
    bcc 1f
    bx lr
1:  lsls r2, r0, #1
    cmp r2, #10                 // true, which is the highest value that is no box
    bls 2f
    ldr r0, [r2, #4]
    ldr r1, [r2, #8]
    tail_call double_to_int32, r2
2:  lsrs r0, #2
    bx lr
end_routine number_to_int32
