// mbed's pins and timers. Their callbacks run in interrupt handlers.
#pragma once

#include "thumbc/buses.h"

inline uint32_t us_ticker_read() { return thumbc_micros(); }
inline void wait_us(int micros) { thumbc_wait_micros(micros); }
inline void wait_ms(int millis) { wait_us(1000 * millis); }
inline void wait(float seconds) { wait_us(seconds * 1e6f); }

// These go straight to the port, as in mbed.

enum PinDirection { PIN_INPUT, PIN_OUTPUT };

struct gpio_t {
    PinName pin;
};

inline void gpio_init(gpio_t *gpio, PinName name) {
    gpio->pin = name;
    if (name != NC) nrf_gpio_cfg_input(name, NRF_GPIO_PIN_PULLUP);
}

inline void gpio_mode(gpio_t *gpio, PinMode pull) {
    volatile uint32_t *configuration = thumbc_pin_configuration((uint8_t)gpio->pin);
    *configuration = (*configuration & ~GPIO_PIN_CNF_PULL_Msk) | pull << GPIO_PIN_CNF_PULL_Pos;
}

inline void gpio_dir(gpio_t *gpio, PinDirection direction) {
    volatile uint32_t *configuration = thumbc_pin_configuration((uint8_t)gpio->pin);
    *configuration = (*configuration & ~(GPIO_PIN_CNF_DIR_Msk | GPIO_PIN_CNF_INPUT_Msk)) | direction;
}

inline void gpio_write(gpio_t *gpio, int level) { nrf_gpio_pin_write((uint8_t)gpio->pin, level); }
inline int gpio_read(gpio_t *gpio) { return nrf_gpio_pin_read((uint8_t)gpio->pin); }

class DigitalInOut {
   public:
    DigitalInOut(PinName name) { gpio_init(&gpio, name); }

    void input() { gpio_dir(&gpio, PIN_INPUT); }
    void output() { gpio_dir(&gpio, PIN_OUTPUT); }
    void mode(PinMode pull) { gpio_mode(&gpio, pull); }
    void write(int level) { gpio_write(&gpio, level); }
    int read() { return gpio_read(&gpio); }
    operator int() { return read(); }
    DigitalInOut &operator=(int level) { return write(level), *this; }

   private:
    gpio_t gpio;
};

struct DigitalIn : DigitalInOut {
    DigitalIn(PinName name, PinMode pull = PullDefault) : DigitalInOut(name) { mode(pull); }
};

struct DigitalOut : DigitalInOut {
    DigitalOut(PinName name, int level = 0) : DigitalInOut(name) {
        write(level);
        mode(PullNone);
        output();
    }

    DigitalOut &operator=(int level) { return write(level), *this; }
};

// These go through the drivers.

class AnalogIn : MicroBitPin {
   public:
    AnalogIn(PinName name) : MicroBitPin(0, name) {}

    // From 0 to 1023, as in the micro:bit's mbed.
    unsigned short read_u16() { return getAnalogValue(); }
    float read() { return read_u16() / 1023.0f; }
    operator float() { return read(); }
};

class PwmOut : MicroBitPin {
   public:
    PwmOut(PinName name) : MicroBitPin(0, name) { setAnalogValue(0); }

    void write(float share) { setAnalogValue(level = share <= 0 ? 0 : share >= 1 ? 1023 : share * 1023 + 0.5f); }
    float read() { return level / 1023.0f; }
    void period_us(int micros) { setAnalogPeriodUs(micros); }
    void period_ms(int millis) { period_us(1000 * millis); }
    void period(float seconds) { period_us(seconds * 1e6f); }
    void pulsewidth_us(int micros) { write((float)micros / getAnalogPeriodUs()); }
    void pulsewidth_ms(int millis) { pulsewidth_us(1000 * millis); }
    PwmOut &operator=(float share) { return write(share), *this; }

   private:
    uint16_t level = 0;
};

class InterruptIn : MicroBitPin {
   public:
    InterruptIn(PinName name) : MicroBitPin(0, name) {
        setPull(PullDefault);
        MicroBitMessageBus::add(driven_id, MICROBIT_EVT_ANY, handler(), MESSAGE_BUS_LISTENER_IMMEDIATE);
        enable_irq();
    }

    InterruptIn(const InterruptIn &) = delete;

    ~InterruptIn() {
        disable_irq();
        MicroBitMessageBus::remove(driven_id, MICROBIT_EVT_ANY, handler());
    }

    template <class... Target>
    void rise(Target... target) {
        set(on_rise, thumbc::Callback<>(target...));
    }

    template <class... Target>
    void fall(Target... target) {
        set(on_fall, thumbc::Callback<>(target...));
    }

    // NULL, which is a number to a template.
    void rise(int) { set(on_rise, thumbc::Callback<>()); }
    void fall(int) { set(on_fall, thumbc::Callback<>()); }

    void mode(PinMode pull) { setPull(pull); }
    void enable_irq() { eventOn(MICROBIT_PIN_EVENT_ON_EDGE); }
    void disable_irq() { eventOn(MICROBIT_PIN_EVENT_NONE); }
    int read() { return getDigitalValue(); }
    operator int() { return read(); }

   private:
    thumbc::Callback<> on_rise, on_fall;

    thumbc::Callback<MicroBitEvent> handler() { return {this, &InterruptIn::take_edge}; }
    void take_edge(MicroBitEvent event) { (event.value == MICROBIT_PIN_EVT_RISE ? on_rise : on_fall)(); }

    static void set(thumbc::Callback<> &callback, const thumbc::Callback<> &value) {
        uint32_t was_masked = __get_PRIMASK();
        __disable_irq();
        callback = value;
        __set_PRIMASK(was_masked);
    }
};

// Timers.

class Timer {
   public:
    void start() {
        if (!is_running) started = system_timer_current_time_us();
        is_running = true;
    }

    void stop() {
        counted = micros();
        is_running = false;
    }

    void reset() {
        started = system_timer_current_time_us();
        counted = 0;
    }

    int read_us() { return micros(); }
    int read_ms() { return micros() / 1000; }
    float read() { return micros() / 1e6f; }

   private:
    uint64_t started = 0, counted = 0;
    bool is_running = false;

    uint64_t micros() { return counted + (is_running ? system_timer_current_time_us() - started : 0); }
};

namespace thumbc {

template <bool repeats>
class MbedAlarm : Alarm {
   public:
    void attach_us(void (*function)(), uint32_t micros) { start(function, micros, repeats ? micros : 0); }
    void attach(void (*function)(), float seconds) { attach_us(function, seconds * 1e6f); }
    void detach() { stop(); }

    template <class Class, class Base>
    void attach_us(Class *object, void (Base::*method)(), uint32_t micros) {
        start({object, method}, micros, repeats ? micros : 0);
    }

    template <class Class, class Base>
    void attach(Class *object, void (Base::*method)(), float seconds) {
        attach_us(object, method, seconds * 1e6f);
    }
};

}  // namespace thumbc

struct Ticker : thumbc::MbedAlarm<true> {};
struct Timeout : thumbc::MbedAlarm<false> {};
