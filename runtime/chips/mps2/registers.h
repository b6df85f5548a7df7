// The registers of Arm's MPS2 board with the AN386 image, for the drivers and for the emulator's models.
#pragma once

#include "runtime/chips/system.h"

enum { MPS2_TIMER = 0x40000000, MPS2_UART = 0x40004000, MPS2_FPGA = 0x40028000 };
enum { MPS2_TIMER_INTERRUPT = 8, MPS2_MEGAHERTZ = 25 };

// It counts down at the board's clock rate, and at 0 interrupts and stops.
enum { MPS2_TIMER_CONTROL = 0x0, MPS2_TIMER_VALUE = 0x4, MPS2_TIMER_INTCLEAR = 0xc };
enum { MPS2_TIMER_ENABLE = 1, MPS2_TIMER_INTERRUPT_ENABLE = 8 };

enum { MPS2_UART_DATA = 0x0, MPS2_UART_STATE = 0x4, MPS2_UART_CONTROL = 0x8, MPS2_UART_BAUDDIV = 0x10 };
enum { MPS2_UART_TRANSMIT_FULL = 1, MPS2_UART_TRANSMIT_ENABLE = 1 };

// COUNTER goes up once in PRESCALE + 1 clock cycles.
enum { MPS2_FPGA_COUNTER = 0x18, MPS2_FPGA_PRESCALE = 0x1c };
