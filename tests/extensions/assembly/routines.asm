; Numbers arrive as plain integers, and results go back tagged: twice the value, plus one.
addSmall:
    adds r0, r0, r1
    lsls r0, r0, #1
    adds r0, #1
    bx lr

choose:
    cmp r0, #1
    mov r0, r1
    beq .chosen
    mov r0, r2
.chosen:
    bx lr

tripled:
    push {lr}
    bl helper::triple ; a function of C++
    lsls r0, r0, #1
    adds r0, #1
    pop {pc}
