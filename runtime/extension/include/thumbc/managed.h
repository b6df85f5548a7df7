// The DAL's strings and buffers. Copies share their bytes, which are freed with the last of them.
#pragma once

#include <stdlib.h>
#include <string.h>

#include "thumbc/constants.h"

namespace thumbc {

// The bytes are followed by a zero. Empty ones take no memory.
class SharedBytes {
   public:
    constexpr SharedBytes() : block(nullptr) {}
    SharedBytes(const SharedBytes &other) : block(other.block) {
        if (block) block->owners++;
    }

    // Zeros, if `bytes` is null.
    SharedBytes(const void *bytes, int size) : block(size > 0 ? (Block *)calloc(sizeof(Block) + size, 1) : nullptr) {
        if (!block) return;
        block->owners = 1;
        block->size = size;
        if (bytes) memcpy(block->bytes, bytes, size);
    }

    ~SharedBytes() {
        if (block && --block->owners == 0) free(block);
    }

    SharedBytes &operator=(SharedBytes other) {
        Block *old = block;
        block = other.block;
        other.block = old;
        return *this;
    }

    int length() const { return block ? block->size : 0; }

   protected:
    uint8_t *bytes() const { return block ? block->bytes : (uint8_t *)""; }
    bool equals(const SharedBytes &other) const {
        return length() == other.length() && memcmp(bytes(), other.bytes(), length()) == 0;
    }

   private:
    struct Block {
        int owners, size;
        uint8_t bytes[1];
    } * block;
};

}  // namespace thumbc

// Needs room for 12 characters.
inline int itoa(int number, char *text) {
    unsigned magnitude = number < 0 ? -(unsigned)number : number;
    int length = number < 0;
    for (unsigned rest = magnitude; length++, rest >= 10;) rest /= 10;
    text[0] = '-';
    text[length] = 0;
    do text[--length] = '0' + magnitude % 10;
    while (magnitude /= 10);
    return MICROBIT_OK;
}

class ManagedBuffer : public thumbc::SharedBytes {
   public:
    constexpr ManagedBuffer() {}
    ManagedBuffer(int size) : SharedBytes(nullptr, size) {}
    ManagedBuffer(const uint8_t *data, int size) : SharedBytes(data, size) {}

    uint8_t *getBytes() const { return bytes(); }
    uint8_t &operator[](int index) const { return bytes()[index]; }
    bool operator==(const ManagedBuffer &other) const { return equals(other); }
    int getByte(int index) const {
        return (unsigned)index < (unsigned)length() ? bytes()[index] : MICROBIT_INVALID_PARAMETER;
    }

    int setByte(int index, uint8_t value) {
        if ((unsigned)index >= (unsigned)length()) return MICROBIT_INVALID_PARAMETER;
        bytes()[index] = value;
        return MICROBIT_OK;
    }
};

class ManagedString : public thumbc::SharedBytes {
   public:
    constexpr ManagedString() {}
    ManagedString(const char *text) : SharedBytes(text, text ? strlen(text) : 0) {}
    ManagedString(const char *text, int size) : SharedBytes(text, text ? size : 0) {}

    // From a string of TypeScript's. It is a template so that NULL still means no text.
    template <class Text, class = decltype(&Text::getUTF8Data)>
    ManagedString(Text *text) : SharedBytes(text->getUTF8Data(), text->getUTF8Size()) {}

    ManagedString(char letter) : SharedBytes(&letter, 1) {}
    ManagedString(const ManagedBuffer &buffer) : SharedBytes(buffer.getBytes(), buffer.length()) {}

    ManagedString(int number) {
        char digits[12];
        itoa(number, digits);
        *this = ManagedString(digits);
    }

    const char *toCharArray() const { return (const char *)bytes(); }
    char charAt(int index) const { return (unsigned)index < (unsigned)length() ? bytes()[index] : 0; }

    ManagedString substring(int start, int size) const {
        if (start < 0 || start >= length()) return ManagedString();
        return ManagedString(toCharArray() + start, size < length() - start ? size : length() - start);
    }

    bool operator==(const ManagedString &other) const { return equals(other); }
    bool operator!=(const ManagedString &other) const { return !equals(other); }
    bool operator<(const ManagedString &other) const { return strcmp(toCharArray(), other.toCharArray()) < 0; }
    bool operator>(const ManagedString &other) const { return other < *this; }

    friend ManagedString operator+(const ManagedString &left, const ManagedString &right) {
        ManagedString joined(ManagedBuffer(left.length() + right.length()));
        memcpy(joined.bytes(), left.bytes(), left.length());
        memcpy(joined.bytes() + left.length(), right.bytes(), right.length());
        return joined;
    }
};
