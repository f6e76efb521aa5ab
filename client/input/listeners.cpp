#include "client/input/listeners.hpp"

#include "protocol/base/error.hpp"
#include "protocol/base/text.hpp"

#include <algorithm>
#include <utility>

namespace gestured {
namespace client {
namespace {

void require_callable(const Listener& listener) {
    if (!listener.callback)
        throw InvalidInput("the callback is empty");
    if (listener.phases == On{} || listener.phases > On::any)
        throw InvalidInput("the phases must be some of pressed, updated and released");
    if (listener.fingers > max_fingers)
        throw InvalidInput("a gesture has at most {} fingers, not {}", max_fingers,
                           listener.fingers);
    if (listener.type == Type::pinch && listener.fingers == 1)
        throw InvalidInput("a pinch has at least 2 fingers");
    if (listener.type == Type::tap && listener.phases == On::updated)
        throw InvalidInput("a tap has no updates; bind it to released");
    if (listener.zone && listener.zone->size() > ZoneName::max_bytes)
        throw InvalidInput("zone {}: a name is at most {} bytes", quote(*listener.zone),
                           ZoneName::max_bytes);
}

bool accepts(const TouchOptions& options, const InputEvent& first) {
    return options.finger.value_or(first.index) == first.index &&
           (!options.area || options.area->contains(first.position));
}

} // namespace

void Listener::call(const InputEvent& event) {
    const auto held = options.owner ? options.owner->lock() : nullptr;
    if (!alive())
        return;
    const auto finished = [](Listener* self) {
        self->running = false;
        if (self->registry == nullptr)
            self->retire();
    };
    const std::unique_ptr<Listener, decltype(finished)> during_call(this, finished);
    running = true;
    callback(event);
}

void Listener::retire() {
    registry = nullptr;
    // What it captured may have destructors that come back here.
    if (!running)
        std::exchange(callback, nullptr);
}

std::shared_ptr<Listener> Listeners::add(Listener listener) {
    require_callable(listener);
    listener.serial = ++last_serial_;
    listener.registry = this;
    auto added = std::make_shared<Listener>(std::move(listener));
    shelf_for(*added)[added->zone].insert(added);
    return added;
}

void Listeners::remove(const std::shared_ptr<Listener>& listener) {
    ByZone& shelf = shelf_for(*listener);
    const auto group = shelf.find(listener->zone);
    group->second.erase(listener);
    if (group->second.empty())
        shelf.erase(group);
    listener->retire();
}

void Listeners::clear() {
    for (const ByZone& shelf : shelves_)
        while (!shelf.empty())
            remove(std::shared_ptr(*shelf.begin()->second.begin()));
}

void Listeners::find(const InputEvent& first, bool paused, Audience& audience) const {
    using ZoneKey = std::optional<std::string_view>;
    audience.clear();
    const auto take = [&](const ByZone& shelf) {
        if (shelf.empty())
            return;
        for (const ZoneKey zone : {ZoneKey(), ZoneKey(first.zone.view())})
            if (const auto group = shelf.find(zone); group != shelf.end())
                for (const auto& listener : group->second)
                    if (accepts(listener->options, first))
                        audience.push_back(listener);
    };
    for (const bool when_paused : {true, false}) {
        if (paused && !when_paused)
            continue;
        take(shelves_[shelf_of(first.type, any_fingers, when_paused)]);
        if (first.fingers != any_fingers)
            take(shelves_[shelf_of(first.type, first.fingers, when_paused)]);
    }
    if (!std::is_sorted(audience.begin(), audience.end(), HearsBefore{}))
        std::sort(audience.begin(), audience.end(), HearsBefore{});
}

} // namespace client

Registration& Registration::operator=(Registration&& other) noexcept {
    // The old callback goes last: it may own either handle.
    const Registration old(std::exchange(listener_, std::exchange(other.listener_, {})));
    return *this;
}

Registration::~Registration() {
    reset();
}

void Registration::reset() noexcept {
    const auto listener = std::exchange(listener_, {}).lock();
    if (listener && listener->registry != nullptr)
        listener->registry->remove(listener);
}

void Registration::detach() noexcept {
    listener_.reset();
}

Registration::operator bool() const noexcept {
    const auto listener = listener_.lock();
    return listener && listener->alive();
}

} // namespace gestured
