// Drivers that time a pin by polling it, as most extensions do.
#include "pxt.h"

namespace sensors {

// In microseconds.
static int time_at(MicroBitPin &pin, int level) {
    uint64_t start = system_timer_current_time_us();
    while (pin.getDigitalValue() == level) continue;
    return system_timer_current_time_us() - start;
}

// A bit of the NEC protocol is a burst and then a gap, which is long for a one. The command is the third byte.
//%
int infrared(int id) {
    MicroBitPin &pin = *getPin(id);
    pin.getDigitalValue(PullUp);
    uint32_t frame = 0;
    for (int level : {1, 0, 1}) time_at(pin, level);
    for (int bit = 0; bit < 32; bit++) {
        time_at(pin, 0);
        frame |= (time_at(pin, 1) > 1100) << bit;
    }
    return frame >> 16 & 0xff;
}

//%
Buffer dht11(int id) {
    MicroBitPin &pin = *getPin(id);
    Buffer bytes = mkBuffer(NULL, 5);
    pin.setDigitalValue(0);
    uBit.sleep(20);
    __disable_irq();
    pin.getDigitalValue(PullUp);
    for (int level : {1, 0, 1}) time_at(pin, level);
    for (int bit = 0; bit < 40; bit++) {
        time_at(pin, 0);
        bytes->data[bit / 8] |= (time_at(pin, 1) > 48) << (7 - bit % 8);
    }
    __enable_irq();
    return bytes;
}

//%
void onLine(Action handler) {
    uBit.serial.eventOn(ManagedString('\n'));
    registerWithDal(MICROBIT_ID_SERIAL, MICROBIT_SERIAL_EVT_DELIM_MATCH, handler);
}

//%
void say(StringData *text) { uBit.serial.send(ManagedString(text) + ManagedString((char *)NULL)); }

}  // namespace sensors
