// I2C, SPI and the serial port.
#pragma once

#include <stdarg.h>
#include <stdio.h>

#include "thumbc/managed.h"
#include "thumbc/pins.h"
#include "thumbc/values.h"

// An address has its read bit, as in mbed. The bus runs at 100 kHz whatever is asked, and a read ends with a stop.
class MicroBitI2C {
   public:
    constexpr MicroBitI2C(thumbc::AnyPin data, thumbc::AnyPin clock)
        : bus((uint8_t)clock.name | (uint8_t)data.name << 8) {}

    int setFrequency(uint32_t) { return MICROBIT_OK; }
    void frequency(int) {}

    int write(int address, const void *bytes, int size, bool holds_bus = false) {
        return result(thumbc::i2c_write(bus, (uint8_t)address >> 1, (const uint8_t *)bytes, size, holds_bus));
    }

    int read(int address, void *bytes, int size, bool = false) {
        return result(thumbc::i2c_read(bus, (uint8_t)address >> 1, (uint8_t *)bytes, size));
    }

    int write(int address, uint8_t byte) { return write(address, &byte, 1); }

    int writeRegister(int address, uint8_t number, uint8_t value) {
        const uint8_t bytes[] = {number, value};
        return write(address, bytes, sizeof bytes);
    }

    int readRegister(int address, uint8_t number, uint8_t *bytes, int size, bool holds_bus = true) {
        if (!bytes || size <= 0) return MICROBIT_INVALID_PARAMETER;
        return write(address, &number, 1, holds_bus) == MICROBIT_OK ? read(address, bytes, size) : MICROBIT_I2C_ERROR;
    }

    int readRegister(int address, uint8_t number) {
        uint8_t value;
        return readRegister(address, number, &value, 1) == MICROBIT_OK ? value : MICROBIT_I2C_ERROR;
    }

   private:
    uint16_t bus;

    static int result(bool is_well) { return is_well ? MICROBIT_OK : MICROBIT_I2C_ERROR; }
};

// All of these share one peripheral with `pins.spiWrite`. Each sets it up when another has used it since.
class SPI {
   public:
    constexpr SPI(thumbc::AnyPin mosi, thumbc::AnyPin miso, thumbc::AnyPin clock, PinName = NC)
        : ids{thumbc::pin_id(mosi.name), thumbc::pin_id(miso.name), thumbc::pin_id(clock.name)} {}

    // With whatever pins and settings the program's TypeScript has chosen.
    constexpr SPI() : ids{} {}

    int setFrequency(uint32_t new_hertz) {
        take_over();
        thumbc::spi_set_frequency(hertz = new_hertz);
        return MICROBIT_OK;
    }

    int setMode(int new_mode, int bits = 8) {
        take_over();
        thumbc::spi_set_format(bits, mode = new_mode);
        return MICROBIT_OK;
    }

    void frequency(int new_hertz = 1000000) { setFrequency(new_hertz); }
    void format(int bits, int new_mode = 0) { setMode(new_mode, bits); }

    int write(int byte) {
        take_over();
        return thumbc::spi_exchange(byte);
    }

    int transfer(const uint8_t *sent, uint32_t sent_size, uint8_t *received, uint32_t received_size) {
        for (uint32_t i = 0; i < sent_size || i < received_size; i++) {
            int byte = write(i < sent_size ? sent[i] : 0);
            if (i < received_size) received[i] = byte;
        }
        return MICROBIT_OK;
    }

   private:
    uint8_t ids[3], mode = 0;
    bool has_been_user = false;  // one that is gone may have had the same address
    uint32_t hertz = 1000000;

    void take_over() {
        static const SPI *user;
        if ((user == this && has_been_user) || !ids[2]) return;
        user = this;
        has_been_user = true;
        thumbc::spi_set_pins(ids[0], ids[1], ids[2]);
        thumbc::spi_set_frequency(hertz);
        thumbc::spi_set_format(8, mode);
    }
};

// Functions of MakeCode's core package, which extensions declare for themselves.
namespace pins {

inline SPI *allocSPI() {
    static SPI spi;
    return &spi;
}

inline int spiWrite(int byte) { return thumbc::spi_exchange(byte); }
inline void spiFormat(int bits, int mode) { thumbc::spi_set_format(bits, mode); }
inline void spiFrequency(int hertz) { thumbc::spi_set_frequency(hertz); }

}  // namespace pins

enum MicroBitSerialMode { ASYNC, SYNC_SPINWAIT, SYNC_SLEEP };

// mbed's has the same constructor, and the same calls.
typedef MicroBitI2C I2C;

// The one UART. Bytes are sent at once in every mode, and other fibers run during any read that waits.
class MicroBitSerial {
   public:
    constexpr MicroBitSerial() {}

    // The chip has one port, which moves to these pins.
    MicroBitSerial(thumbc::AnyPin transmit, thumbc::AnyPin receive, uint8_t = 0, uint8_t = 0) {
        redirect(transmit, receive);
    }

    int sendChar(char letter, MicroBitSerialMode = SYNC_SLEEP) {
        thumbc::board_write_byte(letter);
        return 1;
    }

    int send(const uint8_t *bytes, int size, MicroBitSerialMode = SYNC_SLEEP) {
        if (!bytes || size <= 0) return MICROBIT_INVALID_PARAMETER;
        for (int i = 0; i < size; i++) sendChar(bytes[i]);
        return size;
    }

    int send(const ManagedString &text, MicroBitSerialMode = SYNC_SLEEP) {
        return send((const uint8_t *)text.toCharArray(), text.length());
    }

    int printf(const char *format, ...) {
        va_list arguments;
        va_start(arguments, format);
        int size = vsnprintf(nullptr, 0, format, arguments);
        va_end(arguments);
        if (size <= 0) return size;
        ManagedBuffer text(size);
        va_start(arguments, format);
        vsnprintf((char *)text.getBytes(), size + 1, format, arguments);
        va_end(arguments);
        return send(text.getBytes(), size);
    }

    int read(MicroBitSerialMode mode = SYNC_SLEEP) {
        return mode == ASYNC && !isReadable() ? MICROBIT_NO_DATA : thumbc::serial_take_byte();
    }

    int read(uint8_t *bytes, int size, MicroBitSerialMode mode = SYNC_SLEEP) {
        int count = 0;
        while (count < size && (mode != ASYNC || isReadable())) bytes[count++] = thumbc::serial_take_byte();
        return count;
    }

    ManagedString read(int size, MicroBitSerialMode mode = SYNC_SLEEP) {
        ManagedBuffer buffer(size);
        return ManagedString((const char *)buffer.getBytes(), read(buffer.getBytes(), buffer.length(), mode));
    }

    // It always waits for a delimiter, which is taken but not returned.
    ManagedString readUntil(const ManagedString &delimiters) {
        ManagedString text;
        for (char letter; !memchr(delimiters.toCharArray(), letter = read(), delimiters.length());)
            text = text + letter;
        return text;
    }

    int rxBufferedSize() { return thumbc::serial_bytes_waiting(); }
    int isReadable() { return rxBufferedSize() > 0; }
    int isWriteable() { return 1; }
    int txBufferedSize() { return 0; }
    int setTxBufferSize(uint8_t) { return MICROBIT_OK; }
    int clearTxBuffer() { return MICROBIT_OK; }

    int eventOn(const ManagedString &delimiters, MicroBitSerialMode = ASYNC) {
        thumbc::serial_watch_for(thumbc::string_from_latin1(delimiters.toCharArray(), delimiters.length()));
        return MICROBIT_OK;
    }

    // 255 bytes are always kept. This starts the receiver.
    int setRxBufferSize(uint8_t) { return rxBufferedSize(), MICROBIT_OK; }

    int clearRxBuffer() {
        while (isReadable()) read();
        return MICROBIT_OK;
    }

    int setBaud(int rate) {
        thumbc::serial_set_baud_rate(rate);
        return rate > 0 ? MICROBIT_OK : MICROBIT_INVALID_PARAMETER;
    }

    int setBaudrate(int rate) { return setBaud(rate); }
    void baud(int rate) { setBaud(rate); }

    int redirect(thumbc::AnyPin transmit, thumbc::AnyPin receive) {
        const int USB_TRANSMIT = 1001, USB_RECEIVE = 1002, SAME_RATE = 0;
        thumbc::serial_redirect(transmit.name == USBTX ? USB_TRANSMIT : thumbc::pin_id(transmit.name),
                                receive.name == USBRX ? USB_RECEIVE : thumbc::pin_id(receive.name), SAME_RATE);
        return MICROBIT_OK;
    }
};
