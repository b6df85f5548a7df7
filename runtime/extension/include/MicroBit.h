// `uBit`, and the parts of the DAL, CODAL and mbed that extensions use, over the runtime's own drivers. All of it is in
// line and nothing has a constructor to run, so a driver is linked only if it is called.
#pragma once

#include "thumbc/display.h"
#include "thumbc/mbed.h"
#include "thumbc/sensors.h"
#include "thumbc/storage.h"

inline int min(int a, int b) { return a < b ? a : b; }
inline int max(int a, int b) { return a > b ? a : b; }

__attribute__((noreturn)) inline void microbit_panic(int code) { thumbc::extension_panic(code); }
__attribute__((noreturn)) inline void microbit_reset() { thumbc::chip_restart(); }
inline uint32_t microbit_serial_number() { return thumbc::device_serial_number(); }
inline int microbit_random(int limit) {
    return limit > 0 ? thumbc::random_fraction() * limit : MICROBIT_INVALID_PARAMETER;
}
inline bool ble_running() { return false; }

struct MicroBit {
    MicroBitIO io;
    MicroBitI2C i2c{I2C_SDA0, I2C_SCL0};
    MicroBitSerial serial;
    MicroBitMessageBus messageBus;
    MicroBitDisplay display;
    MicroBitStorage storage;
    MicroBitAccelerometer accelerometer;
    MicroBitCompass compass;
    MicroBitThermometer thermometer;
    thumbc::BoardButton<MICROBIT_ID_BUTTON_A> buttonA;
    thumbc::BoardButton<MICROBIT_ID_BUTTON_B> buttonB;
    struct {
        int isPressed() { return thumbc::button_is_pressed(MICROBIT_ID_BUTTON_AB); }
    } buttonAB;
#if MICROBIT_CODAL
    MicroBitAudio audio;
#endif

    constexpr MicroBit()
        : serial(),
          messageBus(),
          display(),
          storage(),
          accelerometer(),
          compass(),
          thermometer(),
          buttonA(),
          buttonB(),
          buttonAB()
#if MICROBIT_CODAL
          ,
          audio()
#endif
    {
    }

    void sleep(uint32_t millis) { fiber_sleep(millis); }
    unsigned long systemTime() { return thumbc::board_millis(); }
    int random(int limit) { return microbit_random(limit); }
    void panic(int code = 0) { microbit_panic(code); }
    void reset() { microbit_reset(); }
};

// It holds nothing that changes, so each file has its own.
__attribute__((unused)) static MicroBit uBit;

// The pin with one of MakeCode's numbers, or null.
static inline MicroBitPin *microbit_pin(int id) {
    int index = id - MICROBIT_ID_IO_P0, last = MICROBIT_CODAL ? 22 : 20;
    if (index < 0 || index > last || index == 17 || index == 18) return nullptr;
    MicroBitPin *pins = uBit.io.pin;
    __asm("" : "+r"(pins));  // or the compiler would take the array for as short as it is declared
    return pins + (index < 17 ? index : index - 2);
}

#if MICROBIT_CODAL
typedef MicroBitEvent Event;
typedef MicroBitPin Pin, NRF52Pin;
typedef MicroBitI2C NRF52I2C;
typedef SPI NRF52SPI;
typedef MicroBitSerial NRF52Serial;
typedef MicroBitSerialMode SerialMode;
typedef MicroBitComponent CodalComponent;
typedef MicroBitFont BitmapFont;
typedef MicroBitMessageBus MessageBus;

inline int random(int limit) { return microbit_random(limit); }
inline void target_disable_irq() { __disable_irq(); }
inline void target_enable_irq() { __enable_irq(); }

namespace codal {
using ::BitmapFont;
using ::CodalComponent;
using ::create_fiber;
using ::Event;
using ::fiber_sleep;
using ::ManagedBuffer;
using ::ManagedString;
using ::max;
using ::MessageBus;
using ::min;
using ::NRF52I2C;
using ::NRF52Pin;
using ::NRF52Serial;
using ::NRF52SPI;
using ::Pin;
using ::PullMode;
using ::random;
using ::SerialMode;
using ::system_timer_current_time;
using ::system_timer_current_time_us;
}  // namespace codal
#endif

// As in MakeCode's own headers.
namespace std {}
using namespace std;
