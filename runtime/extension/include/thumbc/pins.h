// The DAL's pins and buttons.
#pragma once

#include "nrf_gpio.h"
#include "thumbc/pin_names.h"
#include "thumbc/scheduler.h"

enum PinCapability {
    PIN_CAPABILITY_DIGITAL = 1,
    PIN_CAPABILITY_ANALOG = 2,
    PIN_CAPABILITY_AD = 3,
    PIN_CAPABILITY_STANDARD = 3,
    PIN_CAPABILITY_ALL = 3
};

#if MICROBIT_CODAL
enum class PullMode : uint8_t { None, Down, Up };
#endif

// The state is the drivers', so any number of these may stand for one pin. Its events have the edge connector's number
// for their source. A pin that is not on the connector is only digital.
class MicroBitPin {
   public:
    uint16_t id;
    PinName name;

    constexpr MicroBitPin(int id, int name, PinCapability = PIN_CAPABILITY_ALL)
        : id(id), name((PinName)name), driven_id(thumbc::pin_id(name)) {}

    int setDigitalValue(int value) {
        if ((unsigned)value > 1) return MICROBIT_INVALID_PARAMETER;
        if (driven_id) {
            uint32_t drive = configuration() & GPIO_PIN_CNF_DRIVE_Msk;
            thumbc::pin_write(driven_id, value);
            if (drive == GPIO_PIN_CNF_DRIVE_H0H1 << GPIO_PIN_CNF_DRIVE_Pos) setHighDrive(true);
        } else if (name != NC) {
            nrf_gpio_pin_write(name, value);
            nrf_gpio_cfg_output(name);
        }
        return MICROBIT_OK;
    }

    // A pin that is an input already is read in line.
    __attribute__((always_inline)) int getDigitalValue() {
        if (!isInput()) make_input();
        return nrf_gpio_pin_read((uint8_t)name);
    }

    template <class Pull>
    int getDigitalValue(Pull pull) {
        setPull(pull);
        return getDigitalValue();
    }

    int setPull(PinMode pull) {
        enum { DRIVERS_DOWN, DRIVERS_UP, DRIVERS_NONE };
        if (driven_id)
            thumbc::pin_set_pull(driven_id, pull == PullUp     ? DRIVERS_UP
                                            : pull == PullDown ? DRIVERS_DOWN
                                                               : DRIVERS_NONE);
        else
            set_field(GPIO_PIN_CNF_PULL_Msk, pull << GPIO_PIN_CNF_PULL_Pos);
        return MICROBIT_OK;
    }

#if MICROBIT_CODAL
    int setPull(PullMode pull) {
        return setPull(pull == PullMode::Up ? PullUp : pull == PullMode::Down ? PullDown : PullNone);
    }
#endif

    int setHighDrive(bool is_high) {
        set_field(GPIO_PIN_CNF_DRIVE_Msk, is_high ? GPIO_PIN_CNF_DRIVE_H0H1 << GPIO_PIN_CNF_DRIVE_Pos : 0);
        return MICROBIT_OK;
    }

    int getAnalogValue() { return driven_id ? thumbc::pin_read_analog(driven_id) : MICROBIT_NOT_SUPPORTED; }

    int setAnalogValue(int value) {
        if ((unsigned)value > MICROBIT_PIN_MAX_OUTPUT) return MICROBIT_INVALID_PARAMETER;
        thumbc::pin_write_analog(driven_id, value);
        return driven_id ? MICROBIT_OK : MICROBIT_NOT_SUPPORTED;
    }

    int setAnalogPeriodUs(int micros) {
        thumbc::pin_set_period(driven_id, micros);
        return isAnalog() ? MICROBIT_OK : MICROBIT_NOT_SUPPORTED;
    }

    int setAnalogPeriod(int millis) { return setAnalogPeriodUs(1000 * millis); }
    int getAnalogPeriodUs() { return isAnalog() ? thumbc::pin_period() : MICROBIT_NOT_SUPPORTED; }
    int getAnalogPeriod() { return isAnalog() ? thumbc::pin_period() / 1000 : MICROBIT_NOT_SUPPORTED; }

    int setServoPulseUs(int micros) {
        if (micros < 0) return MICROBIT_INVALID_PARAMETER;
        thumbc::pin_set_servo_pulse(driven_id, micros);
        return driven_id ? MICROBIT_OK : MICROBIT_NOT_SUPPORTED;
    }

    int setServoValue(int degrees, int range = MICROBIT_PIN_DEFAULT_SERVO_RANGE,
                      int centre = MICROBIT_PIN_DEFAULT_SERVO_CENTER) {
        if (degrees < 0 || range < 1 || centre < 1) return MICROBIT_INVALID_PARAMETER;
        if (degrees > MICROBIT_PIN_MAX_SERVO_RANGE) degrees = MICROBIT_PIN_MAX_SERVO_RANGE;
        return setServoPulseUs(centre - range / 2 + range * degrees / MICROBIT_PIN_MAX_SERVO_RANGE);
    }

    int isInput() { return !(configuration() & (GPIO_PIN_CNF_DIR_Msk | GPIO_PIN_CNF_INPUT_Msk)); }
    int isOutput() { return configuration() & GPIO_PIN_CNF_DIR_Msk; }
    int isAnalog() { return thumbc::pin_has_wave(driven_id); }
    int isDigital() { return (isInput() || isOutput()) && !isAnalog(); }
    int isTouched() { return thumbc::touch_is_pressed(driven_id); }

    int eventOn(int kind) {
        thumbc::pin_set_events(driven_id, kind);
        return driven_id ? MICROBIT_OK : MICROBIT_NOT_SUPPORTED;
    }

   protected:
    uint8_t driven_id;

   private:
    uint32_t configuration() const { return *thumbc_pin_configuration((uint8_t)name); }

    void set_field(uint32_t mask, uint32_t value) {
        if (name != NC) *thumbc_pin_configuration(name) = (configuration() & ~mask) | value;
    }

    __attribute__((noinline)) void make_input() {
        if (driven_id)
            thumbc::pin_read(driven_id);
        else
            set_field(GPIO_PIN_CNF_DIR_Msk | GPIO_PIN_CNF_INPUT_Msk, 0);
    }
};

// The pins lie in a row, which `pin` indexes.
struct MicroBitIO {
    MicroBitPin pin[0];
#define THUMBC_MEMBER(n) MicroBitPin P##n{MICROBIT_ID_IO_P##n, MICROBIT_PIN_P##n};
    THUMBC_EDGE_PINS(THUMBC_MEMBER)
#undef THUMBC_MEMBER
#if MICROBIT_CODAL
    MicroBitPin logo{MICROBIT_ID_LOGO, MICROBIT_PIN_LOGO_TOUCH}, speaker{MICROBIT_ID_LOGO + 1, MICROBIT_PIN_SPEAKER};
#endif

    constexpr MicroBitIO() : pin{} {}
};

enum MicroBitButtonEventConfiguration {
    THUMBC_BOTH_NAMES(BUTTON_SIMPLE_EVENTS, 0),
    THUMBC_BOTH_NAMES(BUTTON_ALL_EVENTS, 1)
};

// A button that pulls a pin of the edge connector low. The pin always gets a pull-up, and raises every kind of event.
class MicroBitButton {
   public:
    MicroBitButton(int name, uint16_t id, MicroBitButtonEventConfiguration = MICROBIT_BUTTON_ALL_EVENTS,
                   PinMode = PullNone)
        : driven_id(thumbc::pin_id(name)) {
        thumbc::button_add(driven_id);
        if (id == driven_id) return;
        thumbc::Callback<MicroBitEvent> relay(raise_again, (void *)(uintptr_t)id);
        MicroBitMessageBus::add(driven_id, MICROBIT_EVT_ANY, relay, MESSAGE_BUS_LISTENER_IMMEDIATE);
    }

    int isPressed() { return thumbc::touch_is_pressed(driven_id); }

   private:
    uint8_t driven_id;

    static void raise_again(MicroBitEvent event, void *id) { thumbc::extension_raise((uintptr_t)id, event.value); }
};

namespace thumbc {

template <int id>
struct BoardButton {
    int isPressed() { return button_is_pressed(id); }
    void enable() { button_enable(id, true); }
    void disable() { button_enable(id, false); }
};

// Lets a parameter be a pin or its name, since the DAL takes the one and CODAL the other.
struct AnyPin {
    PinName name;

    constexpr AnyPin(PinName name) : name(name) {}
    constexpr AnyPin(const MicroBitPin &pin) : name(pin.name) {}
};

}  // namespace thumbc
