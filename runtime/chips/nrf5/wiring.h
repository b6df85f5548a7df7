// Which pin of the chip each part of a micro:bit is wired to, for the drivers and for the emulator's models.
#pragma once

#include <stdint.h>

enum { NOT_WIRED = 0xff, LED_SIDE = 5, LED_COUNT = LED_SIDE * LED_SIDE, EDGE_PIN_COUNT = 21 };
enum { ROW_LIMIT = 5, COLUMN_LIMIT = 9, ANALOG_INPUT_COUNT = 8 };

// An LED is lit while its row is high and its column low.
typedef struct LedMatrix {
    uint8_t row_count, column_count;
    uint8_t rows[ROW_LIMIT], columns[COLUMN_LIMIT];
    uint8_t places[LED_COUNT];  // of the LEDs in reading order: the row in the high four bits, the column in the low
} LedMatrix;

typedef struct MicrobitWiring {
    uint8_t usb_transmit, usb_receive;
    uint8_t sensor_clock, sensor_data;
    uint8_t sensors_ready[2];  // the accelerometer's interrupt and the magnetometer's; the v2 joins them, active low
    uint8_t speaker, logo, microphone, microphone_power;
    uint8_t edge[EDGE_PIN_COUNT];  // P0 to P20
    uint8_t analog_inputs[ANALOG_INPUT_COUNT];
} MicrobitWiring;

enum { EDGE_BUTTON_A = 5, EDGE_BUTTON_B = 11, EDGE_SCK = 13, EDGE_MISO, EDGE_MOSI, EDGE_SCL = 19, EDGE_SDA };

// clang-format off
static const LedMatrix microbit_v1_leds = {
    3, 9, {13, 14, 15}, {4, 5, 6, 7, 8, 9, 10, 11, 12},
    {0x00, 0x13, 0x01, 0x14, 0x02,
     0x23, 0x24, 0x25, 0x26, 0x27,
     0x11, 0x08, 0x12, 0x28, 0x10,
     0x07, 0x06, 0x05, 0x04, 0x03,
     0x22, 0x16, 0x20, 0x15, 0x21},
};

static const LedMatrix microbit_v2_leds = {
    5, 5, {21, 22, 15, 24, 19}, {28, 11, 31, 37, 30},
    {0x00, 0x01, 0x02, 0x03, 0x04,
     0x10, 0x11, 0x12, 0x13, 0x14,
     0x20, 0x21, 0x22, 0x23, 0x24,
     0x30, 0x31, 0x32, 0x33, 0x34,
     0x40, 0x41, 0x42, 0x43, 0x44},
};

static const MicrobitWiring microbit_v1_wiring = {
    .usb_transmit = 24, .usb_receive = 25,
    .sensor_clock = 0, .sensor_data = 30, .sensors_ready = {28, 29},
    .speaker = NOT_WIRED, .logo = NOT_WIRED, .microphone = NOT_WIRED, .microphone_power = NOT_WIRED,
    .edge = {3, 2, 1, 4, 5, 17, 12, 11, 18, 10, 6, 26, 20, 23, 22, 21, 16, NOT_WIRED, NOT_WIRED, 0, 30},
    .analog_inputs = {26, 27, 1, 2, 3, 4, 5, 6},
};

static const MicrobitWiring microbit_v2_wiring = {
    .usb_transmit = 6, .usb_receive = 40,
    .sensor_clock = 8, .sensor_data = 16, .sensors_ready = {25, 25},
    .speaker = 0, .logo = 36, .microphone = 5, .microphone_power = 20,
    .edge = {2, 3, 4, 31, 28, 14, 37, 11, 10, 9, 30, 23, 12, 17, 1, 13, 34, NOT_WIRED, NOT_WIRED, 26, 32},
    .analog_inputs = {2, 3, 4, 5, 28, 29, 30, 31},
};
// clang-format on

#if defined(BOARD_MICROBIT_V1)
#define LEDS microbit_v1_leds
#define WIRING microbit_v1_wiring
#define LED_OUTPUT PIN_OUTPUT
#elif defined(BOARD_MICROBIT_V2)
#define LEDS microbit_v2_leds
#define WIRING microbit_v2_wiring
#define LED_OUTPUT (PIN_OUTPUT | PIN_HIGH_DRIVE)
#endif
