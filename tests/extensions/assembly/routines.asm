; Numbers arrive tagged: twice the value, plus one.
addSmall:
    adds r0, r0, r1
    subs r0, #1
    bx lr

tripled:
    push {lr}
    asrs r0, r0, #1
    bl helper::triple ; a function of C++
    lsls r0, r0, #1
    adds r0, #1
    pop {pc}
