// A function to call later: a plain one, one with an argument of its own, or an object's method.
#pragma once

#include <string.h>

namespace thumbc {

template <class... Arguments>
class Callback {
   public:
    constexpr Callback() : invoke(nullptr), object(nullptr), target{} {}

    Callback(void (*function)(Arguments...)) : Callback(function ? call_function : nullptr, nullptr, function) {}
    Callback(void (*function)(Arguments..., void *), void *extra) : Callback(call_with_extra, extra, function) {}

    template <class Class, class Base>
    Callback(Class *receiver, void (Base::*method)(Arguments...))
        : Callback(call_method<Base>, static_cast<Base *>(receiver), method) {}

    // Does nothing if it is empty.
    void operator()(Arguments... arguments) const {
        if (invoke) invoke(*this, arguments...);
    }

    bool operator==(const Callback &other) const { return memcmp(this, &other, sizeof other) == 0; }

   private:
    void (*invoke)(const Callback &, Arguments...);
    void *object;
    void *target[2];  // a pointer to a method takes two words

    template <class Target>
    Callback(void (*invoke)(const Callback &, Arguments...), void *object, Target pointer)
        : invoke(invoke), object(object), target{} {
        memcpy(target, &pointer, sizeof pointer);
    }

    template <class Target>
    Target target_as() const {
        Target pointer;
        memcpy(&pointer, target, sizeof pointer);
        return pointer;
    }

    static void call_function(const Callback &self, Arguments... arguments) {
        self.target_as<void (*)(Arguments...)>()(arguments...);
    }

    static void call_with_extra(const Callback &self, Arguments... arguments) {
        self.target_as<void (*)(Arguments..., void *)>()(arguments..., self.object);
    }

    template <class Class>
    static void call_method(const Callback &self, Arguments... arguments) {
        (static_cast<Class *>(self.object)->*self.target_as<void (Class::*)(Arguments...)>())(arguments...);
    }
};

}  // namespace thumbc
