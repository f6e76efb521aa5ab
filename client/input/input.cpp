#include "client/input/recorded_frame.hpp"
#include "client/input/shape_bindings.hpp"
#include "client/input/sources.hpp"
#include "client/input/zone_check.hpp"
#include "protocol/base/error.hpp"

#include <gestured/input.hpp>

namespace gestured {

/// Runs a frame: takes what the sources have, and hands it to the dispatcher one event at a time,
/// since any callback may pause the game or destroy the Input.
class [[gnu::visibility("hidden")]] Input::Impl {
public:
    explicit Impl(const InputOptions& options) : sources(poller_, queue_, options) {
        queue_.reserve(client::usual_backlog);
        dispatcher.polled.reserve(client::usual_backlog);
        dispatcher.listeners.on_claims_changed = [this] {
            claims_changed_ = true;
            update_alarm();
        };
    }

    [[gnu::hot]] std::span<const InputEvent> run_frame(bool polling) {
        if (dispatching_)
            return {};
        const auto finished = [](Impl* self) { self->dispatching_ = false; };
        const std::unique_ptr<Impl, decltype(finished)> during_frame(this, finished);
        dispatching_ = true;

        if (std::exchange(polled_were_returned_, false))
            dispatcher.polled.clear();
        dispatcher.polling = polling;
        dispatcher.listeners.collect();
        zone_check.run(sources.zones(), [this](std::string_view zone) {
            return dispatcher.listeners.names_zone(zone) || shapes.names_zone(zone);
        });
        try {
            announce_claims();
            bool complete = sources.pull();
            if (sources.options().merge_updates)
                mark_superseded();
            if (has_work())
                deliver_queue();
            for (; !complete && !closed_; deliver_queue())
                complete = sources.pull_more();
            if (shapes.in_use()) {
                shapes.advance();
                deliver_queue();
            }
        } catch (...) {
            update_alarm();
            throw;
        }
        update_alarm();
        polled_were_returned_ = polling;
        return closed_ ? std::span<const InputEvent>() : dispatcher.polled;
    }

    /// `which` is one of the two members of a Gate.
    void set_gate(bool client::Gate::* which, bool shut) {
        if (gate.*which == shut)
            return;
        if (shut) {
            cancels_owed_.*which = true;
        } else if (!dispatching_) {
            // A game that slept meanwhile must not get it all now.
            sources.mark_past(which);
        }
        gate.*which = shut;
        claims_changed_ |= which == &client::Gate::paused;
        resumed_ |= which == &client::Gate::paused && !shut;
        update_alarm();
    }

    const client::Poller& armed_poller() {
        if (!alarm_) {
            alarm_.emplace(poller_);
            update_alarm();
        }
        return poller_;
    }

    /// Makes the descriptor readable for the work that does not come from the daemon.
    void update_alarm() {
        if (!alarm_)
            return;
        alarm_->set(has_work() ? Time::zero() : earliest(sources.local().due(), shapes.due()));
    }

    /// The Input is gone, though a frame that is under way may keep this alive.
    void close() {
        closed_ = true;
        dispatcher.listeners.clear();
        shapes.close();
    }

private:
    bool has_work() const {
        return next_ < queue_.size() || cancels_owed_.paused || cancels_owed_.ignoring ||
               claims_changed_;
    }

    [[gnu::hot]] void deliver_queue() {
        while (!closed_ && step())
            dispatcher.rethrow();
        queue_.clear();
        next_ = 0;
        announce_claims();
    }

    /// Tells the recognisers where fingers will be claimed, so that none waits for a frame.
    void announce_claims() {
        if (!std::exchange(claims_changed_, false))
            return;
        const std::vector<Rect> areas = dispatcher.listeners.claimed_areas(gate.paused);
        sources.set_claimed_areas(areas);
        if (!std::exchange(resumed_, false))
            return;
        // A thumb that came back to its joystick during the pause must not join the other's drag.
        for (const InputFinger& finger : dispatcher.fingers().down())
            if (std::ranges::any_of(areas,
                                    [&](const Rect& area) { return area.contains(finger.start); }))
                sources.exclude(finger.id);
    }

    /// Returns false when there is nothing left to do.
    bool step() {
        const auto now = [&] {
            return next_ < queue_.size() ? queue_[next_].event.time : sources.now();
        };
        if (std::exchange(cancels_owed_.ignoring, false)) {
            shapes.forget_drawings();
            dispatcher.disown_all(now());
        } else if (std::exchange(cancels_owed_.paused, false)) {
            shapes.pause(now());
            dispatcher.pause(now());
        } else if (shapes.has_calls()) {
            shapes.call_next(gate);
        } else if (next_ == queue_.size()) {
            return false;
        } else {
            const client::Pending& pending = queue_[next_++];
            const client::Gate shut{.paused = gate.paused || pending.gate.paused,
                                    .ignoring = gate.ignoring || pending.gate.ignoring};
            if (shapes.in_use())
                shapes.feed(pending, shut, dispatcher.has_withheld_touch(pending.event));
            if (!pending.superseded)
                dispatcher.deliver(pending.event, *pending.mapping, shut);
            if (const auto touch = std::exchange(dispatcher.new_claim, {}))
                sources.exclude(*touch);
        }
        return true;
    }

    /// Leaves the last update of each gesture and touch. Changes are taken at delivery, so that
    /// one carries them all.
    void mark_superseded() {
        updated_later_.clear();
        for (std::size_t i = queue_.size(); i-- > next_;) {
            const Event& event = queue_[i].event;
            if (event.phase != Phase::update)
                std::erase(updated_later_, event.id);
            else if (std::count(updated_later_.begin(), updated_later_.end(), event.id) > 0)
                queue_[i].superseded = true;
            else
                updated_later_.push_back(event.id);
        }
    }

    client::Poller poller_;
    std::optional<client::Alarm> alarm_; ///< Games that never ask for the descriptor do not pay
    std::vector<client::Pending> queue_;
    std::size_t next_ = 0;
    std::vector<std::uint64_t> updated_later_;
    client::Gate cancels_owed_;
    bool claims_changed_ = false;
    bool resumed_ = false;
    bool dispatching_ = false;
    bool polled_were_returned_ = false;
    bool closed_ = false;

public:
    client::Gate gate;
    client::Sources sources;
    client::Dispatcher dispatcher;
    client::ShapeBindings shapes{sources};
    client::ZoneCheck zone_check;
};

Input::Input(const InputOptions& options) : impl_(std::make_shared<Impl>(options)) {}

Input::Input(Input&&) noexcept = default;

Input& Input::operator=(Input&& other) noexcept {
    if (const auto old = std::exchange(impl_, std::exchange(other.impl_, nullptr)))
        old->close();
    return *this;
}

Input::~Input() {
    if (impl_)
        impl_->close();
}

// A callback may destroy this object, so these two work on a copy of the pointer.

[[gnu::hot]] void Input::dispatch() {
    std::shared_ptr(impl_)->run_frame(false);
}

std::span<const InputEvent> Input::poll() {
    return std::shared_ptr(impl_)->run_frame(true);
}

int Input::fd() {
    return impl_->armed_poller().fd();
}

[[gnu::hot]] void Input::wait(Duration timeout) {
    impl_->armed_poller().wait(timeout);
}

Time Input::now() const {
    return impl_->sources.now();
}

Registration Input::bind(Type type, std::uint32_t fingers, On phases, Callback callback,
                         const BindOptions& options) {
    if (type == Type::idle || type == Type::active) {
        if (!this->options().idle_seconds || fingers != any_fingers || options.zone)
            throw InvalidInput(
                "idle and active need the option idle_seconds, and have no fingers or zone");
    } else if (!TypeSet::gestures().contains(type)) {
        throw InvalidInput("bind takes a tap, hold, swipe or pinch; touches go to on_touch");
    }
    client::Listener listener = client::binding_of(options, std::move(callback));
    listener.type = type;
    listener.fingers = fingers;
    listener.phases = phases;
    Registration binding(impl_->dispatcher.listeners.add(std::move(listener)));
    if (options.zone)
        impl_->zone_check.note_binding(*options.zone, type);
    return binding;
}

void Input::set_shapes(ShapeSet shapes) {
    impl_->shapes.set_shapes(std::move(shapes));
}

Registration Input::bind_shape(std::string_view name, ShapeCallback callback,
                               const BindOptions& options) {
    Registration binding(impl_->shapes.add(name, std::move(callback), options));
    if (options.zone)
        impl_->zone_check.note_binding(*options.zone, Type::swipe);
    return binding;
}

Registration Input::on_touch(On phases, Callback callback, const TouchOptions& options) {
    return Registration(impl_->dispatcher.listeners.add(
        {.phases = phases, .options = options, .callback = std::move(callback)}));
}

void Input::claim() {
    impl_->dispatcher.claim();
}

void Input::on_warning(WarningHandler handler) {
    impl_->zone_check.handler = std::move(handler);
}

bool Input::is_down(Type type, std::uint32_t fingers, std::optional<std::string_view> zone) const {
    return impl_->dispatcher.is_down(type, fingers, zone);
}

bool Input::touching() const {
    return !fingers().empty();
}

std::span<const InputFinger> Input::fingers() const {
    return impl_->dispatcher.fingers().down();
}

Point Input::location() const {
    return impl_->dispatcher.fingers().location();
}

void Input::set_paused(bool paused) {
    impl_->set_gate(&client::Gate::paused, paused);
}

bool Input::paused() const {
    return impl_->gate.paused;
}

void Input::set_ignoring(bool ignoring) {
    impl_->set_gate(&client::Gate::ignoring, ignoring);
    impl_->sources.set_consuming(!ignoring);
}

bool Input::ignoring() const {
    return impl_->gate.ignoring;
}

void Input::set_viewport(const Viewport& viewport) {
    impl_->sources.set_viewport(viewport);
}

const Viewport& Input::viewport() const {
    return impl_->sources.viewport();
}

void Input::set_zones(std::span<const InputZone> zones) {
    if (std::ranges::equal(zones, impl_->sources.zones()))
        return;
    impl_->sources.set_zones(zones);
    impl_->zone_check.note_new_zones();
}

void Input::set_consumed(std::span<const ConsumedGesture> gestures) {
    impl_->sources.set_consumed(gestures);
}

void Input::set_options(const InputOptions& options) {
    impl_->sources.set_options(options);
    impl_->update_alarm();
}

const InputOptions& Input::options() const {
    return impl_->sources.options();
}

ConnectionState Input::state() const {
    const auto& daemon = impl_->sources.daemon();
    return daemon ? daemon->state() : ConnectionState::active;
}

const std::string& Input::reason() const {
    static const std::string none;
    const auto& daemon = impl_->sources.daemon();
    return daemon ? daemon->reason() : none;
}

std::uint64_t Input::losses() const {
    const auto& daemon = impl_->sources.daemon();
    return daemon ? daemon->losses() : 0;
}

std::span<const DeviceInfo> Input::devices() const {
    const auto& daemon = impl_->sources.daemon();
    return daemon ? daemon->devices().all() : std::span<const DeviceInfo>();
}

Thresholds Input::thresholds(std::uint32_t device) const {
    if (device == 0)
        return impl_->sources.local().thresholds();
    for (const DeviceInfo& info : devices())
        if (info.id == device)
            return info.thresholds;
    throw InvalidInput("the daemon has no device {}", device);
}

bool Input::hears_touchscreen() const {
    return impl_->sources.hears_touchscreen();
}

void Input::feed(Feed what, std::int64_t id, WindowPoint position, std::optional<Time> time) {
    if (hears_touchscreen())
        return;
    impl_->sources.local().feed(what, id, position, time);
    impl_->update_alarm();
}

void Input::advance(Time now) {
    impl_->sources.local().advance(now);
    impl_->update_alarm();
}

void Input::feed_recorded(const client::RecordedFrame& frame) {
    impl_->sources.local().feed(frame);
}

void Input::watch_feed(FeedWatcher watcher) {
    impl_->sources.local().watcher = std::move(watcher);
}

} // namespace gestured
