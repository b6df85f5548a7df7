@ One of each kind of section and relocation, for object_fuzzer.c.
.syntax unified
.thumb
.section .text.entry,"axG",%progbits,entry,comdat
.global native_entry
.thumb_func
native_entry:
    push {r4, lr}
    ldr r0, =table
    movw r1, #:lower16:counter
    movt r1, #:upper16:counter
    bl memcpy
    beq.w helper
    b.w helper
.text
.weak helper
.thumb_func
helper: bx lr
.section .rodata
table: .word helper, counter - .
.data
counter: .word scratch
.bss
scratch: .space 8
.section .init_array
.word helper(target1)
