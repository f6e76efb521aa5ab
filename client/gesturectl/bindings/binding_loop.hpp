#pragma once

#include "client/gesturectl/bindings/matcher.hpp"
#include "client/gesturectl/bindings/output_watch.hpp"
#include "client/gesturectl/live/listening_loop.hpp"

namespace gestured::ctl {

/// Listens for what a set of bindings needs, and fires them: the common part of `bind` and `wait`.
class BindingLoop : public ListeningLoop {
public:
    using ListeningLoop::ListeningLoop;

protected:
    virtual void on_fired(const Binding& binding, const Event& event) = 0;
    /// The binding was due too long ago, since this process or the daemon was held up.
    virtual void on_too_late(const Binding& binding, const Event& event) {
        on_fired(binding, event);
    }
    /// The user hears only shortcuts, which serve this binding in part or not at all.
    virtual void on_restricted(const Binding& binding, Coverage coverage) = 0;
    /// With `auto_rotation`: the panel's output is another, or has turned.
    virtual void on_turned(const ScreenOutput& /*output*/) {}
    /// Before a program is started.
    virtual void update_environment() {}

    void on_subscribed() override;

    const Bindings& bindings() const { return bindings_; }
    void set_bindings(Bindings bindings);

private:
    Options choose_options(bool positions_allowed) final;
    void on_events(std::span<const Event> events) final;
    void on_state_changed() final;
    void on_devices_changed() final;

    Options serve_bindings();
    void on_due(const Binding& binding, const Event& event, Time due);
    void on_deadline();
    void follow_rotation();
    void report_absent_devices() const;
    void report_missing_filter();

    Bindings bindings_;
    bool positions_allowed_ = false;
    Matcher matcher_{std::bind_front(&BindingLoop::on_due, this)};
    Time last_idle_or_active_{};
    std::optional<OutputWatch> outputs_;
    std::optional<ScreenOutput> panel_output_;
    std::vector<Claim> claims_;
    bool told_of_filter_ = false;
    Timer filter_check_{loop(), guarded([this] { report_missing_filter(); })};
    Timer deadline_{loop(), guarded([this] { on_deadline(); })};
};

} // namespace gestured::ctl
