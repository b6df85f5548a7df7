// Time, fibers, events and components, as the DAL and CODAL have them.
#pragma once

#include "thumbc/callback.h"
#include "thumbc/clock.h"
#include "thumbc/constants.h"
#include "thumbc/drivers.h"

// Time.

typedef uint64_t CODAL_TIMESTAMP;

// Most callers keep only the low word, and the call for the high one is then dropped.
__attribute__((always_inline)) inline uint64_t system_timer_current_time_us() {
    uint32_t micros = thumbc_micros();
    return (uint64_t)thumbc::extension_clock_wraps(micros) << 32 | micros;
}

inline uint64_t system_timer_current_time() { return thumbc::board_millis(); }
inline void target_wait_us(uint32_t micros) { thumbc_wait_micros(micros); }
inline void target_wait(uint32_t millis) { thumbc_wait_micros(1000 * millis); }
inline void system_timer_wait_us(uint32_t micros) { target_wait_us(micros); }
inline void system_timer_wait_ms(uint32_t millis) { target_wait(millis); }

inline int system_timer_calibrate_cycles() { return MICROBIT_OK; }

// A turn of CODAL's loop, which runs from RAM, takes 6 cycles. Drivers have been tuned to that.
inline void system_timer_wait_cycles(uint32_t turns) {
    __asm volatile(".syntax unified\n 1: nop\n nop\n subs %0, #1\n bne 1b" : "+l"(turns) : : "cc");
}

namespace thumbc {

// Calls back from an interrupt handler.
class Alarm : ExtensionAlarm {
   public:
    constexpr Alarm() : ExtensionAlarm{} {}
    Alarm(const Alarm &) = delete;
    ~Alarm() { stop(); }

    void start(Callback<> new_callback, uint64_t delay, uint64_t period) {
        stop();
        callback = new_callback;
        ring = [](ExtensionAlarm *alarm) { static_cast<Alarm *>(alarm)->callback(); };
        extension_start_alarm(this, delay, period);
    }

    void stop() { extension_stop_alarm(this); }

   private:
    Callback<> callback;
};

}  // namespace thumbc

// Fibers.

inline void fiber_sleep(unsigned long millis) { thumbc::fiber_sleep(millis); }
inline void schedule() { thumbc::fiber_sleep(0); }
inline int fiber_scheduler_running() { return 1; }
inline void release_fiber() { thumbc::fiber_exit(); }
inline void release_fiber(void *) { thumbc::fiber_exit(); }

inline void create_fiber(void (*body)(void *), void *argument, void (*then)(void *) = nullptr) {
    thumbc::extension_start_fiber(body, argument, then);
}

// Passing an argument to a function that takes none is harmless in this calling convention.
inline void create_fiber(void (*body)(), void (*then)() = nullptr) {
    create_fiber((void (*)(void *))body, nullptr, (void (*)(void *))then);
}

inline int fiber_wait_for_event(uint16_t source, uint16_t value) {
    thumbc::event_wait(source, value);
    return MICROBIT_OK;
}

// Events.

enum MicroBitEventLaunchMode { CREATE_ONLY, CREATE_AND_FIRE };

struct MicroBitEvent : thumbc::ExtensionEvent {
    MicroBitEvent() : ExtensionEvent{0, 0, system_timer_current_time_us()} {}
    explicit MicroBitEvent(const ExtensionEvent &event) : ExtensionEvent(event) {}

    MicroBitEvent(uint16_t source, uint16_t value, MicroBitEventLaunchMode mode = CREATE_AND_FIRE)
        : ExtensionEvent{source, value, system_timer_current_time_us()} {
        if (mode == CREATE_AND_FIRE) fire();
    }

    void fire() const { thumbc::extension_raise(source, value); }
};

inline uint16_t allocateNotifyEvent() { return thumbc::event_allocate_notify_value(); }

// A listener that asks to be re-entered has its events queued instead.
class MicroBitMessageBus {
    typedef thumbc::Callback<MicroBitEvent> Handler;

   public:
    int send(MicroBitEvent event) {
        event.fire();
        return MICROBIT_OK;
    }

    int listen(int source, int value, void (*handler)(MicroBitEvent), uint16_t flags = EVENT_LISTENER_DEFAULT_FLAGS) {
        return start_and_add(source, value, Handler(handler), flags);
    }

    int listen(int source, int value, void (*handler)(MicroBitEvent, void *), void *extra,
               uint16_t flags = EVENT_LISTENER_DEFAULT_FLAGS) {
        return start_and_add(source, value, Handler(handler, extra), flags);
    }

    template <class Class, class Base>
    int listen(int source, int value, Class *object, void (Base::*method)(MicroBitEvent),
               uint16_t flags = EVENT_LISTENER_DEFAULT_FLAGS) {
        return start_and_add(source, value, Handler(object, method), flags);
    }

    int ignore(int source, int value, void (*handler)(MicroBitEvent)) {
        return remove(source, value, Handler(handler));
    }

    template <class Class, class Base>
    int ignore(int source, int value, Class *object, void (Base::*method)(MicroBitEvent)) {
        return remove(source, value, Handler(object, method));
    }

    // The same as listen(), for a source that needs no driver started.
    static int add(int source, int value, Handler handler, uint16_t flags) {
        Listener *listener = find(source, value, handler);
        if (listener && !listener->is_ignored) return MICROBIT_NOT_SUPPORTED;
        if (listener)
            listener->is_ignored = false;
        else
            thumbc::extension_listen(new Listener(source, value, handler, flags));
        return MICROBIT_OK;
    }

    // The listener is kept, since its fiber may be running, and serves again if the same one is added.
    static int remove(int source, int value, Handler handler) {
        Listener *listener = find(source, value, handler);
        if (listener) listener->is_ignored = true;
        return listener ? MICROBIT_OK : MICROBIT_INVALID_PARAMETER;
    }

   private:
    struct Listener : thumbc::ExtensionListener {
        Handler handler;

        Listener(uint16_t wanted_source, uint16_t wanted_value, Handler handler, uint16_t flags)
            : ExtensionListener{}, handler(handler) {
            call = run;
            source = wanted_source;
            value = wanted_value;
            is_immediate = flags & MESSAGE_BUS_LISTENER_NONBLOCKING;
            drops_if_busy = flags & MESSAGE_BUS_LISTENER_DROP_IF_BUSY;
        }

        static void run(ExtensionListener *listener, const thumbc::ExtensionEvent *event) {
            static_cast<Listener *>(listener)->handler(MicroBitEvent(*event));
        }
    };

    static Listener *find(int source, int value, const Handler &handler) {
        for (thumbc::ExtensionListener *next = thumbc::extension_first_listener(); next; next = next->next) {
            Listener *listener = static_cast<Listener *>(next);
            if (listener->source == source && listener->value == value && listener->handler == handler) return listener;
        }
        return nullptr;
    }

    // In line, so that a constant source links no driver but its own.
    __attribute__((always_inline)) static int start_and_add(int source, int value, Handler handler, uint16_t flags) {
        if (source <= MICROBIT_ID_BUTTON_AB) thumbc::buttons_start(source);
        if (source == MICROBIT_ID_GESTURE) thumbc::gestures_start();
        return add(source, value, handler, flags);
    }
};

namespace thumbc {

// Raises an event later. It is never freed, since an interrupt handler cannot do that; one that has rung is used again.
struct TimedEvent : ExtensionAlarm {
    TimedEvent *older;
    uint16_t source, value;
    volatile bool is_pending;

    static TimedEvent *&newest() {
        static TimedEvent *event;
        return event;
    }

    static int start(uint64_t delay, uint64_t period, uint16_t source, uint16_t value) {
        TimedEvent *event = newest();
        while (event && event->is_pending) event = event->older;
        if (!event) {
            event = new TimedEvent();
            event->older = newest();
            newest() = event;
        }
        event->source = source;
        event->value = value;
        event->is_pending = true;
        event->ring = [](ExtensionAlarm *alarm) {
            TimedEvent *rung = static_cast<TimedEvent *>(alarm);
            rung->is_pending = rung->period != 0;
            extension_raise(rung->source, rung->value);
        };
        extension_start_alarm(event, delay, period);
        return MICROBIT_OK;
    }
};

}  // namespace thumbc

inline int system_timer_event_after_us(uint64_t micros, uint16_t source, uint16_t value) {
    return thumbc::TimedEvent::start(micros, 0, source, value);
}

inline int system_timer_event_every_us(uint64_t micros, uint16_t source, uint16_t value) {
    return thumbc::TimedEvent::start(micros, micros, source, value);
}

inline int system_timer_event_after(uint64_t millis, uint16_t source, uint16_t value) {
    return system_timer_event_after_us(1000 * millis, source, value);
}

inline int system_timer_event_every(uint64_t millis, uint16_t source, uint16_t value) {
    return system_timer_event_every_us(1000 * millis, source, value);
}

inline int system_timer_cancel_event(uint16_t source, uint16_t value) {
    for (thumbc::TimedEvent *event = thumbc::TimedEvent::newest(); event; event = event->older) {
        if (!event->is_pending || event->source != source || event->value != value) continue;
        thumbc::extension_stop_alarm(event);
        event->is_pending = false;
        return MICROBIT_OK;
    }
    return MICROBIT_INVALID_PARAMETER;
}

// Components: objects that are called at each tick of the system's timer, from an interrupt handler. The DAL's ask for
// that with system_timer_add_component(), and CODAL's with a flag in their status.

enum { DEVICE_COMPONENT_RUNNING = 0x1000, DEVICE_COMPONENT_STATUS_SYSTEM_TICK = 0x2000 };
enum { MICROBIT_COMPONENT_RUNNING = MICROBIT_CODAL ? DEVICE_COMPONENT_RUNNING : 1 };

class MicroBitComponent {
   public:
    uint16_t id, status;

    MicroBitComponent(uint16_t id = 0, uint16_t status = 0) : id(id), status(status) {
        if (MICROBIT_CODAL) start_ticking();
    }

    virtual ~MicroBitComponent() {}
    virtual void systemTick() {}
    virtual void periodicCallback() {}

    friend int system_timer_add_component(MicroBitComponent *component) {
        component->is_added = true;
        component->start_ticking();
        return MICROBIT_OK;
    }

    friend int system_timer_remove_component(MicroBitComponent *component) {
        component->is_added = false;
        if (!MICROBIT_CODAL) component->ticker.stop();
        return MICROBIT_OK;
    }

   private:
    thumbc::Alarm ticker;
    volatile bool is_added = false;

    void start_ticking() {
        const uint32_t period = MICROBIT_CODAL ? 4000 : 6000;
        ticker.start(thumbc::Callback<>(this, &MicroBitComponent::tick), period, period);
    }

    void tick() {
        if (is_added) systemTick();
        if (status & DEVICE_COMPONENT_STATUS_SYSTEM_TICK) periodicCallback();
    }
};
