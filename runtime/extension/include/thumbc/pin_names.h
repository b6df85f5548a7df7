// The chip's numbers for its pins, by mbed's names and the DAL's.
#pragma once

#include "thumbc/constants.h"

// clang-format off
enum PinName : int8_t {
    NC = -1,
    P0_0, P0_1, P0_2, P0_3, P0_4, P0_5, P0_6, P0_7, P0_8, P0_9, P0_10, P0_11, P0_12, P0_13, P0_14, P0_15, P0_16,
    P0_17, P0_18, P0_19, P0_20, P0_21, P0_22, P0_23, P0_24, P0_25, P0_26, P0_27, P0_28, P0_29, P0_30, P0_31,
    p0 = 0, p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, p12, p13, p14, p15, p16, p17, p18, p19, p20, p21, p22,
    p23, p24, p25, p26, p27, p28, p29, p30, p31,
#if MICROBIT_CODAL
    P1_0, P1_1, P1_2, P1_3, P1_4, P1_5, P1_6, P1_7, P1_8, P1_9,
    MICROBIT_PIN_P0 = 2, MICROBIT_PIN_P1 = 3, MICROBIT_PIN_P2 = 4, MICROBIT_PIN_P3 = 31, MICROBIT_PIN_P4 = 28,
    MICROBIT_PIN_P5 = 14, MICROBIT_PIN_P6 = 37, MICROBIT_PIN_P7 = 11, MICROBIT_PIN_P8 = 10, MICROBIT_PIN_P9 = 9,
    MICROBIT_PIN_P10 = 30, MICROBIT_PIN_P11 = 23, MICROBIT_PIN_P12 = 12, MICROBIT_PIN_P13 = 17,
    MICROBIT_PIN_P14 = 1, MICROBIT_PIN_P15 = 13, MICROBIT_PIN_P16 = 34, MICROBIT_PIN_P19 = 26,
    MICROBIT_PIN_P20 = 32,
    MICROBIT_PIN_LOGO_TOUCH = 36, MICROBIT_PIN_SPEAKER = 0, USBTX = 6, USBRX = 40,
#else
    MICROBIT_PIN_P0 = 3, MICROBIT_PIN_P1 = 2, MICROBIT_PIN_P2 = 1, MICROBIT_PIN_P3 = 4, MICROBIT_PIN_P4 = 5,
    MICROBIT_PIN_P5 = 17, MICROBIT_PIN_P6 = 12, MICROBIT_PIN_P7 = 11, MICROBIT_PIN_P8 = 18, MICROBIT_PIN_P9 = 10,
    MICROBIT_PIN_P10 = 6, MICROBIT_PIN_P11 = 26, MICROBIT_PIN_P12 = 20, MICROBIT_PIN_P13 = 23,
    MICROBIT_PIN_P14 = 22, MICROBIT_PIN_P15 = 21, MICROBIT_PIN_P16 = 16, MICROBIT_PIN_P19 = 0,
    MICROBIT_PIN_P20 = 30,
    USBTX = 24, USBRX = 25,
#endif
    MICROBIT_PIN_BUTTON_A = MICROBIT_PIN_P5, MICROBIT_PIN_BUTTON_B = MICROBIT_PIN_P11,
    SCK = MICROBIT_PIN_P13, MISO = MICROBIT_PIN_P14, MOSI = MICROBIT_PIN_P15,
    I2C_SCL0 = MICROBIT_PIN_P19, I2C_SDA0 = MICROBIT_PIN_P20,
};

// EACH(n) for every pin Pn of the edge connector.
#define THUMBC_EDGE_PINS(EACH) \
    EACH(0) EACH(1) EACH(2) EACH(3) EACH(4) EACH(5) EACH(6) EACH(7) EACH(8) EACH(9) EACH(10) EACH(11) EACH(12) \
    EACH(13) EACH(14) EACH(15) EACH(16) EACH(19) EACH(20)
// clang-format on

enum PinMode { PullNone = 0, PullDown = 1, PullUp = 3, PullDefault = PullUp };

namespace thumbc {

// The number that the runtime's drivers take for the pin, or 0 if they do not drive it.
constexpr uint8_t pin_id(int name) {
#define THUMBC_MATCH(n) name == MICROBIT_PIN_P##n ? MICROBIT_ID_IO_P##n:
#if MICROBIT_CODAL
    return THUMBC_EDGE_PINS(THUMBC_MATCH) name == MICROBIT_PIN_LOGO_TOUCH ? MICROBIT_ID_LOGO : 0;
#else
    return THUMBC_EDGE_PINS(THUMBC_MATCH) 0;
#endif
#undef THUMBC_MATCH
}

}  // namespace thumbc
