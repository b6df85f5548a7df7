// The runtime's functions that the micro:bit's headers stand on. The runtime includes this file too, so that the
// compiler holds each prototype against its definition. A pin's `id` is MakeCode's number for it: 100 is P0.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// NOLINTBEGIN(readability-redundant-declaration)
#ifdef __cplusplus
namespace thumbc {
extern "C" {
#endif

// Time.

uint32_t board_millis(void);

// The high word of the time in microseconds, at the recent moment whose low word is given.
__attribute__((pure)) uint32_t extension_clock_wraps(uint32_t micros);

// `ring` is called from an interrupt handler: once, or every `period` microseconds if that is not 0.
typedef struct ExtensionAlarm {
    void (*ring)(struct ExtensionAlarm *alarm);
    struct ExtensionAlarm *next;
    uint64_t due, period;
} ExtensionAlarm;

void extension_start_alarm(ExtensionAlarm *alarm, uint64_t delay, uint64_t period);
void extension_stop_alarm(ExtensionAlarm *alarm);

// Fibers and events.

// `then` may be null.
void extension_start_fiber(void (*body)(void *), void *argument, void (*then)(void *));
__attribute__((noreturn)) void fiber_exit(void);
void fiber_sleep(int32_t millis);
void event_wait(int32_t source, int32_t value);
int32_t event_allocate_notify_value(void);

typedef struct ExtensionEvent {
    uint16_t source, value;
    uint64_t timestamp;  // in microseconds; of a pulse, its length
} ExtensionEvent;

enum { EXTENSION_QUEUE_LIMIT = 10 };

// An immediate listener is called as the event is raised, which may be in an interrupt handler. Any other has a fiber.
typedef struct ExtensionListener {
    void (*call)(struct ExtensionListener *listener, const ExtensionEvent *event);
    uint16_t source, value;
    bool is_immediate, drops_if_busy, is_ignored;
    volatile uint8_t first, count;  // of the queue, which keeps an event until it has been handled
    struct ExtensionListener *next;
    ExtensionEvent queue[EXTENSION_QUEUE_LIMIT];
} ExtensionListener;

// The listener must stay in place for good.
void extension_listen(ExtensionListener *listener);
ExtensionListener *extension_first_listener(void);

// From a thread or from an interrupt handler.
void extension_raise(uint16_t source, uint16_t value);

// Pins and buses.

int32_t pin_read(int32_t id);
void pin_write(int32_t id, int32_t value);
void pin_set_pull(int32_t id, int32_t pull);
int32_t pin_read_analog(int32_t id);
void pin_write_analog(int32_t id, int32_t value);
void pin_set_period(int32_t id, int32_t micros);
int32_t pin_period(void);
bool pin_has_wave(int32_t id);
void pin_set_servo_pulse(int32_t id, int32_t micros);
void pin_set_events(int32_t id, int32_t kind);
uint32_t pulse_measure(int32_t id, int32_t pulse, int32_t limit_micros);

void buttons_start(int32_t source);
void button_add(int32_t id);
bool button_is_pressed(int32_t id);
void button_enable(int32_t id, bool is_enabled);
bool touch_is_pressed(int32_t id);

// A bus is the chip's pin for its clock, plus 256 times that for its data. An address has 7 bits.
bool i2c_write(uint32_t bus, uint32_t address, const uint8_t *bytes, int32_t size, bool holds_bus);
bool i2c_read(uint32_t bus, uint32_t address, uint8_t *bytes, int32_t size);

void spi_set_pins(int32_t mosi, int32_t miso, int32_t clock);
void spi_set_frequency(int32_t hertz);
void spi_set_format(int32_t bits, int32_t mode);
int32_t spi_exchange(int32_t byte);

void board_write_byte(uint8_t byte);
int32_t serial_bytes_waiting(void);
uint8_t serial_take_byte(void);
void serial_watch_for(uint32_t delimiters);
void serial_set_baud_rate(int32_t rate);
void serial_redirect(int32_t transmit_id, int32_t receive_id, int32_t rate);

// The display.

extern const uint8_t microbit_font[95][5];

uint8_t *leds_pixels(void);
void leds_enable(bool on);
void leds_turn(int32_t quarters);
int32_t leds_brightness(void);
void leds_set_brightness(int32_t brightness);
int32_t leds_mode(void);
void leds_set_mode(int32_t mode);
int32_t light_level(void);
void show_stop(void);
void extension_show_text(const char *text, int32_t length, int32_t millis, bool scrolls, bool waits);

// Sensors.

int32_t motion_acceleration(int32_t dimension);
int32_t motion_rotation(int32_t kind);
void motion_set_range(int32_t range);
void gestures_start(void);
int32_t compass_heading(void);
void compass_calibrate(void);
int32_t die_temperature(void);
int32_t microphone_swing(void);

// The chip.

int32_t device_serial_number(void);
double random_fraction(void);
__attribute__((noreturn)) void chip_restart(void);
__attribute__((noreturn)) void extension_panic(int32_t code);

// Values that outlast a reset, beside those of the `settings` package. Loading gives the size, or -1 if there is none.
bool extension_store(const char *key, const uint8_t *bytes, int32_t size);
int32_t extension_load(const char *key, uint8_t *bytes, int32_t room);
bool extension_forget(const char *key);
int32_t extension_stored_count(void);

#ifdef __cplusplus
}
}
#endif
// NOLINTEND(readability-redundant-declaration)
