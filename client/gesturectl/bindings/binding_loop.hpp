#pragma once

#include "client/gesturectl/bindings/matcher.hpp"
#include "client/gesturectl/live/listening_loop.hpp"

#include <map>

namespace gestured::ctl {

/// Listens for what a set of bindings needs, and fires them: the common part of `bind` and `wait`.
class BindingLoop : public ListeningLoop {
public:
    using ListeningLoop::ListeningLoop;

protected:
    virtual void on_fired(const Binding& binding, const Event& event) = 0;
    /// The user hears only shortcuts, which serve this binding in part or not at all.
    virtual void on_restricted(const Binding& binding, Coverage coverage) = 0;

    const Bindings& bindings() const { return bindings_; }
    void set_bindings(Bindings bindings);

private:
    Options choose_options(bool positions_allowed) final;
    void on_events(std::span<const Event> events) final;
    void on_deadline();
    void report_absent_devices() const;
    const std::string& device_name(const Event& event);

    Bindings bindings_;
    std::optional<Matcher> matcher_;
    bool needs_device_names_ = false;
    std::map<std::uint32_t, std::string> device_names_;
    Timer deadline_{loop(), guarded([this] { on_deadline(); })};
};

} // namespace gestured::ctl
