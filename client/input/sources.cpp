#include "client/input/sources.hpp"

#include "protocol/base/clock.hpp"
#include "protocol/base/error.hpp"
#include "protocol/wire/validation.hpp"

namespace gestured::client {
namespace {

constexpr TypeSet all_types = TypeSet::gestures().with(Type::touch);

void require_window_size(Millimetres size) {
    constexpr double largest = 100'000;
    const auto fits = [](double side) { return side >= 1 && side <= largest; };
    if (!fits(size.x) || !fits(size.y))
        throw InvalidInput("window_mm is {} by {}, but each must be from 1 to {}", size.x, size.y,
                           largest);
}

} // namespace

Sources::Sources(const Poller& poller, std::vector<Pending>& queue, const InputOptions& options)
    : poller_(poller), queue_(queue) {
    configure(options, viewport_, zones_);
}

void Sources::set_options(const InputOptions& options) {
    if (options != options_)
        configure(options, viewport_, zones_);
}

void Sources::set_viewport(const Viewport& viewport) {
    if (viewport != viewport_)
        configure(options_, viewport, zones_);
}

void Sources::set_zones(std::span<const InputZone> zones) {
    if (zones.size() > max_input_zones)
        throw InvalidInput("zones: there may be at most {}", max_input_zones);
    configure(options_, viewport_, zones);

    zones_.assign(zones.begin(), zones.end());
    zone_names_.resize(zones_.size());
    for (std::size_t i = 0; i < zones_.size(); ++i)
        zones_[i].name = zone_names_[i].assign(zones_[i].name);
}

void Sources::set_consumed(std::span<const ConsumedGesture> gestures) {
    if (std::ranges::equal(gestures, consumed_))
        return;
    validate(Options{.claims = screen_.claims(gestures)});
    consumed_.assign(gestures.begin(), gestures.end());
    configure(options_, viewport_, zones_);
}

void Sources::set_consuming(bool consuming) {
    if (std::exchange(consuming_, consuming) != consuming && !consumed_.empty())
        configure(options_, viewport_, zones_);
}

void Sources::set_claimed_areas(std::vector<Rect> areas) {
    // A finger in any of the rest is excluded once it has been claimed.
    areas.resize(std::min(areas.size(), max_zones));
    if (std::exchange(claimed_areas_, areas) != areas)
        configure(options_, viewport_, zones_);
}

void Sources::exclude(std::uint64_t touch) {
    if (daemon_ && hears_touchscreen())
        daemon_->exclude(touch);
    else
        local_.exclude(touch);
}

void Sources::configure(const InputOptions& options, const Viewport& viewport,
                        std::span<const InputZone> zones) {
    require_window_size(options.window_mm);
    Mapping screen(viewport, Mapping::Surface::screen);
    Mapping window(viewport, Mapping::Surface::window);
    const TypeSet types =
        options.idle_seconds ? all_types.with(Type::idle).with(Type::active) : all_types;
    Options for_daemon{.types = types,
                       .device = options.device,
                       .touchpads = options.touchpads,
                       .rotation = options.rotation,
                       .gestures = options.thresholds,
                       .zones = screen.zones(zones),
                       .exclusions = screen.areas(claimed_areas_),
                       .idle_seconds = options.idle_seconds};
    const Options for_local{.types = types,
                            .gestures = options.thresholds,
                            .zones = window.zones(zones),
                            .exclusions = window.areas(claimed_areas_),
                            .idle_seconds = options.idle_seconds};
    if (consuming_)
        for_daemon.claims = screen.claims(consumed_);
    validate(for_daemon);
    validate(for_local);

    if (daemon_ && (options.source != InputSource::daemon || options.bus != options_.bus)) {
        enqueue(daemon_->finish());
        daemon_.reset();
    }
    if (daemon_)
        daemon_->set_options(for_daemon);
    else if (options.source == InputSource::daemon)
        daemon_.emplace(poller_, for_daemon, options.bus);
    if (daemon_ && options.touchpads)
        local_.avoid_daemons_ids(); // A touchpad's gestures come beside fed contacts.
    local_.configure(options.window_mm, for_local);
    screen_ = std::move(screen);
    window_ = std::move(window);
    options_ = options;
    viewport_ = viewport;
}

bool Sources::pull() {
    // Merging needs to see the whole frame at once.
    return enqueue(daemon_ ? daemon_->poll() : std::span<const Event>(), !options_.merge_updates);
}

bool Sources::pull_more() {
    const bool complete = local_.resume();
    enqueue_local();
    return complete;
}

[[gnu::hot]] void Sources::enqueue_local() {
    for (const Event& event : local_.events())
        queue_.emplace_back(event, window_);
    local_.events().clear();
}

[[gnu::hot]] bool Sources::enqueue(std::span<const Event> daemon_events, bool stepwise) {
    bool complete = true;
    // A touchscreen's first events may be ahead of the news that it is there.
    if (hears_touchscreen() || std::ranges::any_of(daemon_events, &Event::has_position))
        local_.cancel();
    else
        complete = local_.catch_up(stepwise);
    enqueue_local();
    for (const Event& event : daemon_events)
        // A daemon without a touchscreen knows nothing of the contacts that stand in for one.
        if (event.type != Type::idle || hears_touchscreen())
            queue_.emplace_back(event, screen_,
                                Gate{.paused = event.time < paused_until_,
                                     .ignoring = event.time < ignoring_until_});
    return complete;
}

void Sources::mark_past(bool Gate::* which) {
    enqueue({});
    for (Pending& pending : queue_)
        pending.gate.*which = true;
    // The daemon may hold more than its socket does, so its events are told by their times.
    (which == &Gate::paused ? paused_until_ : ignoring_until_) = monotonic_now();
}

Time Sources::now() const {
    return hears_touchscreen() ? monotonic_now() : local_.now();
}

} // namespace gestured::client
