#pragma once

#include "client/gesturectl/bindings/matcher.hpp"

namespace gestured::ctl {

/// Prints the bindings that a recording's events would fire, and runs nothing.
class BindingTrial {
public:
    BindingTrial(Bindings bindings, bool positions_allowed, bool json);

    /// What to recognise for it.
    const Options& options() const { return options_; }
    Options options_with_claims(const Device& device) const;

    void feed(std::span<const Event> events, const Device& device);
    /// The recording ends at `end`. Taps stop waiting, but idleness gets no longer.
    void finish(Time end);

    bool has_fired() const { return has_fired_; }

private:
    void print_firing(const Binding& binding, const Event& event, Time due);

    bool json_;
    bool has_fired_ = false;
    Bindings served_;
    Options options_;
    Matcher matcher_{std::bind_front(&BindingTrial::print_firing, this)};
};

} // namespace gestured::ctl
