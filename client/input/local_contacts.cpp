#include "client/input/local_contacts.hpp"

#include "protocol/base/error.hpp"
#include "protocol/wire/validation.hpp"

#include <algorithm>

namespace gestured::client {
namespace {

constexpr std::uint32_t local_device = 0;

constexpr std::int64_t recorded_id = INT64_MAX;

/// Never reached by counting, and still exact as a double.
constexpr std::uint64_t beyond_daemons_ids = 1ULL << 48;

/// Window systems stamp events when the game asks for them, so at a low frame rate a real tap seems
/// to take no time at all. They have dropped the ghosts already, so nothing is short enough here.
constexpr Settings local_settings{.ghost_ms = Duration(-1)};

Feed as_fed(Contact::Change change) {
    switch (change) {
    case Contact::Change::landed: return Feed::down;
    case Contact::Change::lifted: return Feed::up;
    case Contact::Change::rejected: return Feed::cancel;
    default: return Feed::move;
    }
}

} // namespace

LocalContacts::LocalContacts(Millimetres size, const Options& options)
    : size_(size), options_(options),
      recognizer_(output_, local_device, size, local_settings, options) {}

void LocalContacts::configure(Millimetres size, const Options& options) {
    if (size != size_) {
        cancel();
        size_ = size;
        options_ = options;
        restart();
    } else {
        // Who claims a touch is settled as it is dispatched, and all else as it is fed.
        options_.exclusions = options.exclusions;
        if (options_ != options)
            flush();
        options_ = options;
        recognizer_.configure(local_settings, options);
    }
    if (options.idle_seconds)
        idle_from(now()).configure(options, now());
    else
        idle_.reset();
}

void LocalContacts::feed(Feed what, std::int64_t id, WindowPoint position,
                         std::optional<Time> time) {
    if (what > Feed::cancel)
        throw InvalidInput("a contact goes down, moves, goes up or is cancelled");
    if (!std::isfinite(position.x) || !std::isfinite(position.y))
        throw InvalidInput("contact {}: its position is not finite", id);
    if (time)
        set_time(*time, FedClock::Given::with_contact);
    const auto add = [&, at = time ? *time : now()](Contact::Change change, std::size_t slot) {
        frames_.add({change, static_cast<std::uint16_t>(slot), slots_[slot]->position}, at,
                    !clock_.is_games());
    };

    const WindowPoint inside{std::clamp(position.x, 0.0, 1.0), std::clamp(position.y, 0.0, 1.0)};
    const Millimetres point{inside.x * size_.x, inside.y * size_.y};
    const auto down = std::find_if(slots_.begin(), slots_.end(),
                                   [&](const auto& slot) { return slot && slot->id == id; });
    if (down != slots_.end()) {
        const std::size_t slot = down - slots_.begin();
        const bool moves = what == Feed::move || what == Feed::up;
        if (moves && std::exchange((*down)->position, point) != point)
            add(Contact::Change::moved, slot);
        if (what != Feed::move) {
            // A second `down` shows that its lift was missed.
            add(what == Feed::up ? Contact::Change::lifted : Contact::Change::rejected, slot);
            down->reset();
        }
    }
    if (what != Feed::down || inside != position)
        return;
    const std::size_t slot = std::find(slots_.begin(), slots_.end(), std::nullopt) - slots_.begin();
    if (slot == max_slots)
        throw InvalidInput("contact {}: {} are down already", id, max_slots);
    if (slot == slots_.size())
        slots_.emplace_back();
    slots_[slot] = Down{id, point};
    add(Contact::Change::landed, slot);
}

void LocalContacts::feed(const Frame& frame) {
    set_time(frame.time, FedClock::Given::with_contact);
    // In its turn, since the frames before it may hold fingers that the game has yet to claim.
    if (frame.contacts.empty())
        frames_.add({frame.time, reject_all()});
    else
        frames_.add(frame);
    for (const Contact& contact : frame.contacts) {
        slots_.resize(std::max<std::size_t>(slots_.size(), contact.slot + 1));
        const Feed what = as_fed(contact.change);
        if (what == Feed::up || what == Feed::cancel)
            slots_[contact.slot].reset();
        else
            slots_[contact.slot] = Down{recorded_id, contact.position};
    }
}

void LocalContacts::set_time(Time time, FedClock::Given given) {
    // Far beyond any clock, and far from overflowing when thresholds are added.
    if (time < Time::zero() || time > Time::max() / 4)
        throw InvalidInput("the time {} us is negative or too large", time.count());
    if (clock_.breaks_with(time, given)) {
        restart();
        frames_.restart();
        clock_.restart();
    }
    clock_.take(time, given);
}

bool LocalContacts::catch_up(bool stepwise) {
    frames_.release();
    return resume(stepwise);
}

bool LocalContacts::resume(bool stepwise) {
    while (const Frame* frame = frames_.next()) {
        recognise(*frame);
        if (stepwise &&
            std::ranges::count(frame->contacts, Contact::Change::landed, &Contact::change))
            return false;
    }
    const auto deadline = recognizer_.deadline();
    if (deadline && frames_.empty() && *deadline <= now()) {
        frames_.pass(*deadline);
        recognizer_.advance(now());
        if (watcher)
            watcher(*deadline, size_, {});
    }
    if (options_.idle_seconds && frames_.empty())
        idle_from(now()).advance(now());
    return true;
}

[[gnu::hot]] void LocalContacts::cancel() {
    if (slots_.empty()) {
        idle_.reset();
        return;
    }
    flush();
    const std::vector<Contact> down = reject_all();
    const Time time = now();
    frames_.pass(time);
    recognizer_.cancel(time);
    slots_.clear();
    if (!down.empty())
        recognise({time, down}); // Only the watcher has yet to hear of it.
    idle_.reset();
}

/// Forgets the contacts that are down, and returns what a frame would say of that.
std::vector<Contact> LocalContacts::reject_all() {
    std::vector<Contact> contacts;
    for (std::size_t slot = 0; slot < slots_.size(); ++slot)
        if (const auto down = std::exchange(slots_[slot], std::nullopt))
            contacts.push_back(
                {Contact::Change::rejected, static_cast<std::uint16_t>(slot), down->position});
    return contacts;
}

void LocalContacts::avoid_daemons_ids() {
    output_.last_id = std::max(output_.last_id, beyond_daemons_ids);
}

Thresholds LocalContacts::thresholds() const {
    Settings settings = with_thresholds(local_settings, options_.gestures);
    settings.ghost_ms = std::max(settings.ghost_ms, Duration::zero());
    return thresholds_of(settings);
}

std::optional<Time> LocalContacts::due() const {
    if (!frames_.empty() || !output_.events.empty())
        return Time::zero();
    const auto deadline =
        earliest(recognizer_.deadline(), idle_ ? idle_->deadline() : std::nullopt);
    if (!clock_.is_games() || !deadline)
        return deadline;
    return *deadline <= now() ? std::optional(Time::zero()) : std::nullopt;
}

IdleReporter& LocalContacts::idle_from(Time time) {
    if (!idle_) {
        idle_.emplace(output_).configure(options_, time);
        idle_->add_device(local_device);
    }
    return *idle_;
}

void LocalContacts::restart() {
    cancel();
    recognizer_ = Recognizer(output_, local_device, size_, local_settings, options_);
}

void LocalContacts::flush() {
    frames_.release();
    while (const Frame* frame = frames_.next())
        recognise(*frame);
}

void LocalContacts::recognise(const Frame& frame) {
    if (options_.idle_seconds)
        idle_from(frame.time).feed(local_device, frame);
    recognizer_.feed(frame);
    if (!watcher || frame.contacts.empty())
        return;
    watched_.clear();
    for (const Contact& contact : frame.contacts)
        watched_.push_back({as_fed(contact.change),
                            contact.slot,
                            {contact.position.x / size_.x, contact.position.y / size_.y}});
    watcher(frame.time, size_, watched_);
}

} // namespace gestured::client
