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
    if (is_instant(listener.type) && listener.phases == On::updated)
        throw InvalidInput("a tap, idle or active has no updates; bind it to released");
    if (listener.zone && listener.zone->size() > ZoneName::max_bytes)
        throw InvalidInput("zone {}: a name is at most {} bytes", quote(*listener.zone),
                           ZoneName::max_bytes);
}

bool accepts(const Listener& listener, const InputEvent& first, bool paused) {
    const TouchOptions& options = listener.options;
    return listener.alive() && (!paused || options.when_paused) &&
           (!listener.zone || *listener.zone == first.zone.view()) &&
           options.finger.value_or(first.index) == first.index &&
           (!options.area || options.area->contains(first.position));
}

/// Equal for listeners that want the same events. `zone` is a hash of its name, or 0 for any.
std::uint64_t key_of(Type type, std::uint32_t fingers, std::uint32_t zone) {
    return static_cast<std::uint64_t>(type) << 40 | std::uint64_t{fingers} << 32 | zone;
}

std::uint32_t hash_of(std::string_view zone) {
    return zone.empty() ? 1 : static_cast<std::uint32_t>(std::hash<std::string_view>()(zone)) | 1;
}

} // namespace

[[gnu::hot]] void Listener::call(const InputEvent& event) {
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

Listener binding_of(const BindOptions& options, Callback callback) {
    Listener binding;
    binding.zone = options.zone;
    binding.options.when_paused = options.when_paused;
    binding.options.owner = options.owner;
    binding.callback = std::move(callback);
    return binding;
}

std::shared_ptr<Listener> Listeners::add(Listener listener) {
    require_callable(listener);
    listener.serial = ++last_serial_;
    listener.registry = this;
    auto added = std::make_shared<Listener>(std::move(listener));
    const std::uint32_t zone = added->zone ? hash_of(*added->zone) : 0;
    entries_.push_back({key_of(added->type, added->fingers, zone), added});
    sorted_ = false;
    if (added->claims_area())
        on_claims_changed();
    any_owned_ |= added->options.owner.has_value();
    if (any_owned_ && entries_.size() >= next_collection_)
        remove_ownerless();
    return added;
}

void Listeners::remove(Listener& listener) {
    listener.registry = nullptr;
    if (++removed_ > entries_.size() / 2)
        erase_removed();
    if (listener.claims_area())
        on_claims_changed();
    listener.retire();
}

void Listeners::erase_removed() {
    std::erase_if(entries_, [](const Entry& entry) { return entry.listener->registry == nullptr; });
    removed_ = 0;
    constexpr std::size_t spare = 64;
    next_collection_ = 2 * entries_.size() + spare;
    if (entries_.capacity() > 2 * next_collection_)
        entries_.shrink_to_fit();
}

/// The more are dead, the sooner one is met, so the pass costs about one step for each.
void Listeners::collect_owned() {
    constexpr std::uint32_t golden_ratio = 0x9E37'79B9; // Its multiples are spread evenly.
    probe_ += golden_ratio;
    const Listener& probed = *entries_[std::uint64_t{probe_} * entries_.size() >> 32].listener;
    if (!probed.alive())
        remove_ownerless();
}

void Listeners::remove_ownerless() {
    ListenerList ownerless;
    for (const Entry& entry : entries_)
        if (entry.listener->registry != nullptr && !entry.listener->alive())
            ownerless.push_back(entry.listener);
    for (const auto& listener : ownerless)
        listener->registry = nullptr;
    erase_removed();
    // Last, since what they captured may have destructors that come back here.
    for (const auto& listener : ownerless)
        listener->retire();
}

void Listeners::clear() {
    while (!entries_.empty()) {
        const auto last = std::move(entries_.back().listener);
        entries_.pop_back();
        last->retire();
    }
}

void Listeners::find(const InputEvent& first, bool paused, ListenerList& audience) {
    if (!std::exchange(sorted_, true))
        std::ranges::sort(entries_, [](const Entry& a, const Entry& b) {
            return a.key != b.key ? a.key < b.key : a.listener->hears_before(*b.listener);
        });
    audience.clear();
    auto entry = entries_.begin();
    const auto take = [&](std::uint32_t fingers) {
        for (const std::uint32_t zone : {0U, hash_of(first.zone.view())}) {
            const std::uint64_t key = key_of(first.type, fingers, zone);
            if (entry != entries_.end() && entry->key < key)
                entry = std::ranges::lower_bound(entry, entries_.end(), key, {}, &Entry::key);
            for (; entry != entries_.end() && entry->key == key; ++entry)
                if (accepts(*entry->listener, first, paused))
                    audience.push_back(entry->listener);
        }
    };
    take(any_fingers);
    if (first.fingers != any_fingers)
        take(first.fingers);
    const auto hears_before = [](const auto& a, const auto& b) { return a->hears_before(*b); };
    if (!std::ranges::is_sorted(audience, hears_before))
        std::ranges::sort(audience, hears_before);
}

std::vector<Rect> Listeners::claimed_areas(bool paused) const {
    std::vector<Rect> areas;
    for (const auto& [key, listener] : entries_)
        if (listener->claims_area() && listener->alive() &&
            (!paused || listener->options.when_paused))
            areas.push_back(*listener->options.area);
    return areas;
}

bool Listeners::names_zone(std::string_view zone) const {
    return std::ranges::any_of(entries_, [&](const Entry& entry) {
        return entry.listener->alive() && entry.listener->zone == zone;
    });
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
        listener->registry->remove(*listener);
}

void Registration::detach() noexcept {
    listener_.reset();
}

Registration::operator bool() const noexcept {
    const auto listener = listener_.lock();
    return listener && listener->alive();
}

} // namespace gestured
