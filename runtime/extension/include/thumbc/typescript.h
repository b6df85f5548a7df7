// The values of TypeScript, as the C++ of MakeCode's packages knows them: the names are pxt's, and the objects are
// thumbc's. Nothing need be registered to stay alive, as long as a variable or a block from `new` points to it.
#pragma once

#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <initializer_list>
#include <new>

#include "thumbc/values.h"

#define NUMBER double
#define NOLOG(...) ((void)0)
#ifndef DMESG
#define DMESG NOLOG
#endif
#define STATIC_ASSERT(condition) static_assert(condition, #condition);
#define xmalloc malloc
#define xfree free

#define TAG_UNDEFINED ((pxt::TValue)0)
#define TAG_NULL ((pxt::TValue)thumbc::EXTENSION_NULL)
#define TAG_FALSE ((pxt::TValue)thumbc::EXTENSION_FALSE)
#define TAG_TRUE ((pxt::TValue)thumbc::EXTENSION_TRUE)
#define TAG_NAN (pxt::fromDouble(NAN))
#define TAG_NUMBER(number) ((pxt::TNumber)((uint32_t)(number) << 1 | 1))

#ifndef PXT_STRING_DATA
#define PXT_STRING_DATA(string) (string)->getUTF8Data()
#endif
#ifndef PXT_STRING_DATA_LENGTH
#define PXT_STRING_DATA_LENGTH(string) (string)->getUTF8Size()
#endif
#ifndef PXT_BUFFER_DATA
#define PXT_BUFFER_DATA(buffer) (buffer)->data
#endif
#ifndef PXT_BUFFER_LENGTH
#define PXT_BUFFER_LENGTH(buffer) (buffer)->length
#endif
#ifndef PXT_CREATE_BUFFER
#define PXT_CREATE_BUFFER(bytes, size) pxt::mkBuffer(bytes, size)
#endif

namespace thumbc {
inline uint32_t word(const void *value) { return (uint32_t)value; }
}  // namespace thumbc

namespace pxt {

// Panics

enum PXT_PANIC {
    PANIC_CODAL_OOM = 20,
    PANIC_GC_OOM = 21,
    PANIC_CODAL_HARDWARE_CONFIGURATION_ERROR = 90,
    PANIC_OUT_OF_BOUNDS = 902,
    PANIC_SIZE = 904,
    PANIC_INTERNAL_ERROR = 906,
    PANIC_NO_SUCH_CONFIG = 907,
    PANIC_NO_SUCH_PIN = 908,
    PANIC_INVALID_ARGUMENT = 909,
    PANIC_MEMORY_LIMIT_EXCEEDED = 910,
    PANIC_SCREEN_ERROR = 911,
    PANIC_CALLED_FROM_ISR = 914,
    PANIC_OUT_OF_TIMERS = 924,
    PANIC_MICROPHONE_MISSING = 926,
    PANIC_VARIANT_NOT_SUPPORTED = 927,
};

__attribute__((noreturn)) inline void target_panic(int code) {
    for (;;) thumbc::panic_with_code(code);
}
inline void soft_panic(int code) { target_panic(code); }
inline void oops(int detail = 0) { target_panic(800 + detail); }

// Any value

struct TValueStruct {};
typedef TValueStruct *TValue, *TNumber, *Action, *ImageLiteral;
typedef void *Object_;

enum class ValType : uint8_t { Undefined, Boolean, Number, String, Object, Function };

inline ValType valType(TValue value) {
    int kind = thumbc::extension_kind_of(thumbc::word(value));
    return kind == thumbc::EXTENSION_BUFFER ? ValType::Object : (ValType)kind;
}

inline bool isInt(TValue value) { return thumbc::word(value) & 1; }
inline bool isSpecial(TValue value) { return (thumbc::word(value) & 3) == 2; }
inline bool isTagged(TValue value) { return !value || thumbc::word(value) & 3; }
inline bool isPointer(TValue value) { return !isTagged(value); }
inline bool isReadOnly(TValue value) { return isTagged(value) || thumbc::word(value) < 0x20000000; }
inline int numValue(TNumber value) { return (int)value >> 1; }
inline bool eq_bool(TValue left, TValue right) {
    return thumbc::value_loose_equal(thumbc::word(left), thumbc::word(right));
}
inline bool eqq_bool(TValue left, TValue right) {
    return thumbc::value_strict_equal(thumbc::word(left), thumbc::word(right));
}

// Numbers

inline int toInt(TNumber value) { return thumbc::number_to_int32(thumbc::value_to_number(thumbc::word(value))); }
inline unsigned toUInt(TNumber value) { return toInt(value); }
inline double toDouble(TNumber value) { return thumbc::number_to_double(thumbc::value_to_number(thumbc::word(value))); }
inline float toFloat(TNumber value) { return toDouble(value); }
inline TNumber fromInt(int number) { return (TNumber)thumbc::number_from_int32(number); }
inline TNumber fromUInt(unsigned number) { return (TNumber)thumbc::number_from_uint32(number); }
inline TNumber fromDouble(double number) { return (TNumber)thumbc::number_from_double(number); }
inline TNumber fromFloat(float number) { return fromDouble(number); }
inline TValue fromBool(bool truth) { return truth ? TAG_TRUE : TAG_FALSE; }

// From 0 to `highest`, both included.
inline unsigned getRandom(unsigned highest) { return thumbc::random_fraction() * (highest + 1.0); }

template <typename T>
inline const T &min(const T &first, const T &second) {
    return second < first ? second : first;
}

template <typename T>
inline const T &max(const T &first, const T &second) {
    return first < second ? second : first;
}

inline int min_(int first, int second) { return min(first, second); }
inline int max_(int first, int second) { return max(first, second); }

// Objects. A package cannot make kinds of its own.

class RefObject {
   public:
    RefObject() = delete;
    void ref() {}
    void unref() {}
    bool isReadOnly() { return pxt::isReadOnly((TValue)this); }

   private:
    uint32_t header;
};

inline TValue incr(TValue value) { return value; }
inline void decr(TValue) {}
inline RefObject *incrRC(RefObject *object) { return object; }
inline void decrRC(RefObject *) {}
inline void registerGC(TValue *, int = 1) {}
inline void unregisterGC(TValue *, int = 1) {}
inline void registerGCPtr(TValue value) { thumbc::extension_keep(thumbc::word(value)); }
inline void unregisterGCPtr(TValue value) { thumbc::extension_release(thumbc::word(value)); }
inline void registerGCObj(RefObject *object) { registerGCPtr((TValue)object); }
inline void unregisterGCObj(RefObject *object) { unregisterGCPtr((TValue)object); }
inline void gc(int) { thumbc::heap_collect(); }

// Buffers

class BoxedBuffer : public RefObject {
   public:
    int length;
    uint8_t data[0];

    static bool isInstance(TValue value) {
        return thumbc::extension_kind_of(thumbc::word(value)) == thumbc::EXTENSION_BUFFER;
    }
};
typedef BoxedBuffer *Buffer;

// Zeros, if `bytes` is null.
inline Buffer mkBuffer(const void *bytes, int size) {
    Buffer buffer = (Buffer)thumbc::buffer_new(max(size, 0));
    if (bytes) memcpy(buffer->data, bytes, buffer->length);
    return buffer;
}

enum class NumberFormat {
    Int8LE = 1,
    UInt8LE,
    Int16LE,
    UInt16LE,
    Int32LE,
    Int8BE,
    UInt8BE,
    Int16BE,
    UInt16BE,
    Int32BE,
    UInt32LE,
    UInt32BE,
    Float32LE,
    Float64LE,
    Float32BE,
    Float64BE,
};

inline TNumber getNumberCore(uint8_t *bytes, int size, NumberFormat format) {
    return (TNumber)thumbc::buffer_get_number(thumbc::word(mkBuffer(bytes, min(size, 8))), (int)format, 0);
}

inline void setNumberCore(uint8_t *bytes, int size, NumberFormat format, TNumber value) {
    Buffer copy = mkBuffer(bytes, min(size, 8));
    thumbc::buffer_set_number(thumbc::word(copy), (int)format, 0, thumbc::value_to_number(thumbc::word(value)));
    memcpy(bytes, copy->data, copy->length);
}

// Strings. Their bytes are a copy, made when they are asked for, with a zero at the end.

class BoxedString : public RefObject {
   public:
    const char *getUTF8Data() { return (const char *)bytes()->data; }
    uint32_t getUTF8Size() { return bytes()->length - 1; }
    uint32_t getLength() { return PXT_UTF8 ? code_units : getUTF8Size(); }
    TNumber charCodeAt(int index) { return (TNumber)thumbc::string_char_code_at(thumbc::word(this), index); }

   private:
    int code_units;

    Buffer bytes() { return (Buffer)thumbc::extension_string_bytes(thumbc::word(this), PXT_UTF8); }
};
typedef BoxedString *String;

inline String mkString(const char *bytes, int size = -1) {
    if (size < 0) size = strlen(bytes);
    return (String)(PXT_UTF8 ? thumbc::string_from_utf8((const uint8_t *)bytes, size)
                             : thumbc::string_from_latin1(bytes, size));
}

// Arrays

class RefCollection : public RefObject {
   public:
    unsigned length() { return count; }
    void setLength(unsigned length) { thumbc::array_set_length(thumbc::word(this), length); }
    TValue getAt(int index) { return (TValue)thumbc::array_get(thumbc::word(this), index); }
    TValue *getData() { return elements; }

   private:
    unsigned count;
    TValue *elements;
};

// Functions, fibers and time

inline TValue runActionWith(Action action, std::initializer_list<TValue> arguments) {
    return (TValue)thumbc::extension_call(thumbc::word(action), (const uint32_t *)arguments.begin(), arguments.size());
}

inline TValue runAction0(Action action) { return runActionWith(action, {}); }
inline TValue runAction1(Action action, TValue first) { return runActionWith(action, {first}); }
inline TValue runAction2(Action action, TValue first, TValue second) { return runActionWith(action, {first, second}); }
inline TValue runAction3(Action action, TValue first, TValue second, TValue third) {
    return runActionWith(action, {first, second, third});
}

inline void runInParallel(Action action) {
    if (action) thumbc::fiber_start(thumbc::extension_function(thumbc::word(action)));
}

inline void runForever(Action action) {
    if (action) thumbc::fiber_start_forever(thumbc::extension_function(thumbc::word(action)));
}

inline void waitForEvent(int source, int value) { thumbc::event_wait(source, value); }
inline void sleep_ms(unsigned millis) { thumbc::fiber_sleep(millis); }
inline int current_time_ms() { return thumbc::clock_millis(); }

}  // namespace pxt

namespace Array_ {
inline pxt::RefCollection *mk() { return (pxt::RefCollection *)thumbc::array_new(0); }
inline int length(pxt::RefCollection *array) { return array->length(); }
inline void setLength(pxt::RefCollection *array, int length) { array->setLength(length); }
inline pxt::TValue getAt(pxt::RefCollection *array, int index) { return array->getAt(index); }
inline void setAt(pxt::RefCollection *array, int index, pxt::TValue value) {
    thumbc::array_set(thumbc::word(array), index, thumbc::word(value));
}
inline void push(pxt::RefCollection *array, pxt::TValue value) {
    thumbc::array_push(thumbc::word(array), thumbc::word(value));
}
inline pxt::TValue pop(pxt::RefCollection *array) { return (pxt::TValue)thumbc::array_pop(thumbc::word(array)); }
inline pxt::TValue removeAt(pxt::RefCollection *array, int index) {
    return (pxt::TValue)thumbc::array_remove_at(thumbc::word(array), index);
}
inline void insertAt(pxt::RefCollection *array, int index, pxt::TValue value) {
    thumbc::array_insert_at(thumbc::word(array), index, thumbc::word(value));
}
}  // namespace Array_

namespace String_ {
inline pxt::String concat(pxt::String left, pxt::String right) {
    return (pxt::String)thumbc::string_concat(thumbc::word(left), thumbc::word(right));
}
inline int compare(pxt::String left, pxt::String right) {
    return thumbc::string_compare(thumbc::word(left), thumbc::word(right));
}
}  // namespace String_

namespace numops {
inline int toBool(pxt::TValue value) { return thumbc::value_truthy(thumbc::word(value)); }
inline pxt::String toString(pxt::TValue value) { return (pxt::String)thumbc::value_to_string(thumbc::word(value)); }
}  // namespace numops
