#pragma once

#include "client/gesturectl/bindings/matcher.hpp"

#include <utility>

namespace gestured::ctl::test {

/// Bindings are named by one letter, so that what fired reads as a word.
class Firing {
public:
    explicit Firing(std::vector<Binding> list, bool hears_touches = false)
        : hears_touches_(hears_touches) {
        save(std::move(list));
    }

    void save(std::vector<Binding> list) {
        matcher.set_bindings({.list = std::move(list)}, hears_touches_);
    }

    std::string on(const Event& event) {
        matcher.feed(event, device);
        return std::exchange(fired_, "");
    }

    std::string at(Time now) {
        matcher.advance(now);
        return std::exchange(fired_, "");
    }

    Device device{.size = {300, 200}};
    Event last;
    Matcher matcher{[this](const Binding& binding, const Event& event, Time /*due*/) {
        fired_ += binding.name;
        last = event;
    }};

private:
    bool hears_touches_;
    std::string fired_;
};

inline Binding as_final(Binding binding) {
    binding.is_final = true;
    return binding;
}

} // namespace gestured::ctl::test
