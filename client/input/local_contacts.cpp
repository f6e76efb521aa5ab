#include "client/input/local_contacts.hpp"

#include "protocol/base/clock.hpp"
#include "protocol/base/error.hpp"

#include <algorithm>

namespace gestured::client {
namespace {

constexpr std::uint32_t local_device = 0;

/// Contacts that come without a time make one frame if they are fed this close together.
constexpr Duration same_frame = std::chrono::milliseconds(1);

/// Window systems stamp events when the game asks for them, so at a low frame rate a real tap seems
/// to take no time at all. They have dropped the ghosts already, so nothing is short enough here.
constexpr Settings local_settings{.ghost_ms = Duration(-1)};

void require_sane(Time time) {
    // Far beyond any clock, and far from overflowing when thresholds are added.
    if (time < Time::zero() || time > Time::max() / 4)
        throw InvalidInput("the time {} us is negative or too large", time.count());
}

} // namespace

LocalContacts::LocalContacts(Millimetres size, const Options& options)
    : size_(size), options_(options),
      recognizer_(output_, local_device, size, local_settings, options) {}

void LocalContacts::configure(Millimetres size, const Options& options) {
    flush();
    options_ = options;
    if (std::exchange(size_, size) == size)
        recognizer_.configure(local_settings, options);
    else
        restart();
}

void LocalContacts::feed(Feed what, std::int64_t id, WindowPoint position,
                         std::optional<Time> time) {
    if (what > Feed::cancel)
        throw InvalidInput("a contact goes down, moves, goes up or is cancelled");
    if (!std::isfinite(position.x) || !std::isfinite(position.y))
        throw InvalidInput("contact {}: its position is not finite", id);
    if (time)
        set_time(*time);
    Time at = now();
    if (!game_time_ && !frame_.empty() && at - frame_time_ < same_frame)
        at = frame_time_;

    const WindowPoint inside{std::clamp(position.x, 0.0, 1.0), std::clamp(position.y, 0.0, 1.0)};
    const Millimetres point{inside.x * size_.x, inside.y * size_.y};
    const auto down = std::find_if(slots_.begin(), slots_.end(),
                                   [&](const auto& slot) { return slot && slot->id == id; });
    if (down != slots_.end()) {
        const std::size_t slot = down - slots_.begin();
        const bool moves = what == Feed::move || what == Feed::up;
        if (moves && std::exchange((*down)->position, point) != point)
            add(Contact::Change::moved, slot, at);
        if (what != Feed::move) {
            // A second `down` shows that its lift was missed.
            add(what == Feed::up ? Contact::Change::lifted : Contact::Change::rejected, slot, at);
            down->reset();
        }
    }
    if (what == Feed::down && inside == position)
        land(id, point, at);
}

void LocalContacts::set_time(Time now) {
    require_sane(now);
    // The recogniser's past is on another clock.
    if (!game_time_)
        restart();
    game_time_ = std::max(now, game_time_.value_or(now));
}

void LocalContacts::catch_up() {
    flush();
    if (const auto deadline = recognizer_.deadline(); deadline && *deadline <= now())
        recognizer_.advance(now());
}

void LocalContacts::cancel() {
    if (slots_.empty())
        return;
    flush();
    recognizer_.cancel(now());
    slots_.clear();
}

Time LocalContacts::now() const {
    return game_time_ ? *game_time_ : monotonic_now();
}

std::optional<Time> LocalContacts::due() const {
    if (!frame_.empty() || !output_.events.empty())
        return Time::zero();
    const auto deadline = recognizer_.deadline();
    if (!game_time_ || !deadline)
        return deadline;
    return *deadline <= *game_time_ ? std::optional(Time::zero()) : std::nullopt;
}

void LocalContacts::restart() {
    cancel();
    recognizer_ = Recognizer(output_, local_device, size_, local_settings, options_);
}

void LocalContacts::land(std::int64_t id, Millimetres position, Time time) {
    const std::size_t slot = std::find(slots_.begin(), slots_.end(), std::nullopt) - slots_.begin();
    if (slot == max_slots)
        throw InvalidInput("contact {}: {} are down already", id, max_slots);
    if (slot == slots_.size())
        slots_.emplace_back();
    slots_[slot] = Down{id, position};
    add(Contact::Change::landed, slot, time);
}

void LocalContacts::add(Contact::Change change, std::size_t slot, Time time) {
    if (time != frame_time_ ||
        std::any_of(frame_.begin(), frame_.end(),
                    [&](const Contact& contact) { return contact.slot == slot; }))
        flush();
    frame_time_ = time;
    frame_.push_back({change, static_cast<std::uint16_t>(slot), slots_[slot]->position});
}

void LocalContacts::flush() {
    if (frame_.empty())
        return;
    recognizer_.feed({frame_time_, frame_});
    frame_.clear();
}

} // namespace gestured::client
