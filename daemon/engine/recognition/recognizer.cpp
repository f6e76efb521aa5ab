#include "daemon/engine/recognition/recognizer.hpp"

#include "daemon/engine/recognition/hands.hpp"
#include "protocol/wire/validation.hpp"

#include <bitset>
#include <utility>

namespace gestured {
namespace {

constexpr std::size_t most_awaited = 2 * max_fingers;

} // namespace

struct Recognizer::Area {
    explicit Area(Output& output) : reporter(output), hands(reporter) {}

    bool is_idle() const { return touches == 0 && hands.empty(); }

    Reporter reporter;
    Hands hands;
    std::size_t touches = 0;
};

Recognizer::Recognizer(Output& output, std::uint32_t device, Millimetres size,
                       const Settings& settings, const Options& options)
    : output_(&output), device_(device), size_(size) {
    configure(settings, options);
}

Recognizer::Recognizer(Recognizer&&) noexcept = default;
Recognizer& Recognizer::operator=(Recognizer&&) noexcept = default;
Recognizer::~Recognizer() = default;

void Recognizer::configure(const Settings& settings, const Options& options) {
    settings_ = with_thresholds(settings, options.gestures);
    options_ = options;
    for (Touch& touch : lifted_)
        if (touch.area != nullptr && touch.area->is_idle())
            touch.area = nullptr;
    // An idle area stays as long as its zone does, since it is counting taps.
    std::erase_if(areas_, [&](const std::unique_ptr<Area>& area) {
        const std::string_view name = area->reporter.audience().zone.view();
        return area->is_idle() && !name.empty() &&
               std::ranges::find(options_.zones, name, &Zone::name) == options_.zones.end();
    });
}

[[gnu::hot]] void Recognizer::feed(const Frame& frame) {
    if (deadline_)
        advance(frame.time);
    now_ = std::max(now_, frame.time);
    for (Area* area : busy_areas_)
        area->hands.begin_frame(now_, frame);

    const auto is_lift = [](const Contact& c) { return c.change == Contact::Change::lifted; };
    if (std::ranges::none_of(frame.contacts, is_lift)) {
        for (const Contact& contact : frame.contacts)
            apply(contact, frame);
        for (Area* area : busy_areas_)
            area->hands.finish_frame();
    } else {
        feed_with_lifts(frame);
    }
    find_deadline();
}

/// Lifts come first. A lifting finger has no new position, so if the others moved on before it
/// left, the hand would seem to slow down and deform.
void Recognizer::feed_with_lifts(const Frame& frame) {
    std::bitset<max_slots> lifts;
    for (const Contact& contact : frame.contacts)
        lifts[contact.slot] = lifts[contact.slot] || contact.change == Contact::Change::lifted;
    std::erase_if(lifted_, [&](const Touch& touch) {
        return now_ - *touch.finger.lifted > settings_.dropout_ms;
    });
    // Lifts that flood in must not cost each subscriber memory.
    if (lifted_.size() > most_awaited)
        lifted_.erase(lifted_.begin(), lifted_.end() - most_awaited);
    const std::size_t reported = lifted_.size();
    for (const bool lifting : {true, false})
        for (const Contact& contact : frame.contacts)
            if (lifts[contact.slot] == lifting)
                apply(contact, frame);

    for (Area* area : busy_areas_)
        area->hands.finish_frame();
    for (const Touch& touch : std::span(lifted_).subspan(reported))
        end(touch, Phase::end);
}

void Recognizer::advance(Time now) {
    while (deadline_ && *deadline_ <= now) {
        now_ = std::max(now_, *deadline_);
        next_due_->hands.run_until(now_);
        find_deadline();
    }
}

void Recognizer::exclude(Time now, std::uint64_t id) {
    advance(now);
    now_ = std::max(now_, now);
    for (std::vector<Touch>* touches : {&touches_, &lifted_})
        for (Touch& touch : *touches) {
            if (touch.finger.id != id || touch.area == nullptr)
                continue;
            touch.excluded = true;
            touch.area->reporter.explain(now_, Verdict::excluded, {&touch.finger, 1});
            touch.area->hands.remove(now_, id);
            touch.area->hands.run_until(now_);
        }
    find_deadline();
}

void Recognizer::cancel(Time now) {
    advance(now);
    now_ = std::max(now_, now);
    for (const auto& area : areas_)
        area->hands.cancel(now_);
    for (const Touch& touch : touches_)
        end(touch, Phase::cancel);
    touches_.clear();
    lifted_.clear();
    find_deadline();
}

[[gnu::hot]] void Recognizer::apply(const Contact& contact, const Frame& frame) {
    const auto touch = std::ranges::find(touches_, contact.slot, &Touch::slot);
    if (touch == touches_.end()) {
        if (contact.change == Contact::Change::landed)
            land(contact, frame);
        return;
    }
    Finger& finger = touch->finger;
    Hands& hands = touch->area->hands;
    switch (contact.change) {
    case Contact::Change::landed:
    case Contact::Change::moved:
        if (contact.fault == Contact::Fault::wild)
            touch->area->reporter.explain(now_, Verdict::wild_sample, {&finger, 1});
        else
            hands.move(finger.id, contact.position);
        if (touch->area->reporter.wants_touches())
            report_move(*touch, contact, frame.stalled);
        break;
    case Contact::Change::relocated:
        if (contact.fault == Contact::Fault::none)
            finger.relocate_to(contact.position);
        hands.relocate(finger.id, touch->repaired = contact.position);
        break;
    case Contact::Change::lifted:
        finger.still_since = hands.lift(finger.id);
        finger.lifted = now_;
        lifted_.push_back(*touch);
        touches_.erase(touch);
        break;
    case Contact::Change::rejected:
        disqualify(*touch, contact);
        end(*touch, Phase::cancel);
        touches_.erase(touch);
        break;
    case Contact::Change::disqualified: disqualify(*touch, contact); break;
    case Contact::Change::requalified:
        if (!touch->excluded && !hands.has(finger.id))
            hands.land({.id = finger.id, .landed = now_, .position = contact.position});
        touch->repaired = contact.position;
        break;
    }
}

void Recognizer::land(const Contact& contact, const Frame& frame) {
    const auto before = std::find_if(lifted_.rbegin(), lifted_.rend(), [&](const Touch& touch) {
        return touch.finger_number == contact.finger_number;
    });
    const bool returns = contact.fault == Contact::Fault::returned && before != lifted_.rend();
    const bool was_awaited = returns && before->area != nullptr && !before->area->is_idle();
    Area& area = was_awaited ? *before->area : area_at(contact.position);
    if (std::ranges::find(busy_areas_, &area) == busy_areas_.end())
        busy_areas_.push_back(&area);
    ++area.touches;
    area.hands.begin_frame(now_, frame);

    // Gaps in a shortcut subscriber's ids would count the touches that it may not hear of.
    std::uint64_t& last_id = options_.positions ? output_->last_id : last_hidden_id_;
    const Finger finger{.id = ++last_id,
                        .landed = now_,
                        .position = contact.position,
                        .still_since = returns ? before->finger.still_since : now_,
                        .bounced = returns,
                        .has_made_shortcut = returns && area.reporter.has_ended_shortcut_since(
                                                            *before->finger.lifted)};
    Touch& touch = touches_.emplace_back(Touch{contact.slot, contact.finger_number, &area, finger});
    touch.excluded = returns ? before->excluded : is_in_exclusion(contact.position);
    area.reporter.touch(now_, Phase::begin, finger);

    if (contact.fault != Contact::Fault::none && contact.fault != Contact::Fault::returned) {
        disqualify(touch, contact);
    } else if (!touch.excluded && !(returns && area.hands.resume(before->finger.id, finger))) {
        if (returns)
            area.reporter.explain(
                now_, Verdict::bounced, {&finger, 1},
                {{"was gone for", now_ - *before->finger.lifted, &Settings::dropout_ms}});
        area.hands.land(finger);
    }
}

[[gnu::hot]] void Recognizer::report_move(Touch& touch, const Contact& contact, Duration stalled) {
    Finger& finger = touch.finger;
    Reporter& reporter = touch.area->reporter;
    if (contact.fault != Contact::Fault::wild && contact.position != touch.repaired)
        finger.velocity.add(now_, now_ - std::exchange(finger.sampled, now_) + stalled,
                            contact.position - std::exchange(touch.repaired, contact.position),
                            reporter.audience().settings);
    if (std::exchange(finger.position, contact.position) != contact.position)
        reporter.touch(now_, Phase::update, finger);
}

void Recognizer::disqualify(const Touch& touch, const Contact& contact) {
    Reporter& reporter = touch.area->reporter;
    const Fingers finger(&touch.finger, 1);
    if (contact.fault == Contact::Fault::too_long)
        reporter.explain(now_, Verdict::palm, finger,
                         {{"its length is", contact.length_mm, &Settings::palm_mm}});
    else if (contact.fault == Contact::Fault::off_screen)
        reporter.explain(now_, Verdict::off_screen, finger);
    else
        reporter.explain(
            now_, contact.fault == Contact::Fault::near_pen ? Verdict::near_pen : Verdict::palm,
            finger);
    touch.area->hands.remove(now_, touch.finger.id);
}

void Recognizer::end(const Touch& touch, Phase phase) {
    touch.area->reporter.touch(now_, phase, touch.finger);
    --touch.area->touches;
}

bool Recognizer::is_in_exclusion(Millimetres position) const {
    const ScreenPoint point = Viewpoint{size_, options_.rotation}.locate(position);
    return std::ranges::any_of(options_.exclusions, [&](const Rectangle<ScreenPoint>& area) {
        return Zone{.origin = area.origin, .size = area.size}.contains(point);
    });
}

Recognizer::Area& Recognizer::area_at(Millimetres position) {
    Audience audience{.device = device_,
                      .types = options_.types,
                      .viewpoint = {size_, options_.rotation},
                      .shortcuts_only = !options_.positions,
                      .settings = settings_};
    const ScreenPoint point = audience.viewpoint.locate(position);
    const auto zone =
        std::ranges::find_if(options_.zones, [&](const Zone& z) { return z.contains(point); });
    if (zone != options_.zones.end()) {
        audience.zone = ZoneName(zone->name);
        audience.types = zone->types.value_or(options_.types);
    }

    // Fingers that landed under other options carry on in an area of their own.
    Area* idle = nullptr;
    for (const auto& area : areas_) {
        const Audience& present = area->reporter.audience();
        if (!area->is_idle() && present == audience)
            return *area;
        if (area->is_idle() && present.zone == audience.zone && idle == nullptr)
            idle = area.get();
    }
    Area& area = idle != nullptr ? *idle : *areas_.emplace_back(std::make_unique<Area>(*output_));
    area.reporter.address(audience);
    return area;
}

[[gnu::hot]] void Recognizer::find_deadline() {
    deadline_.reset();
    std::erase_if(busy_areas_, [](const Area* area) { return area->is_idle(); });
    for (Area* area : busy_areas_) {
        const std::optional<Time> due = area->hands.deadline();
        if (due && (!deadline_ || *due < *deadline_)) {
            deadline_ = due;
            next_due_ = area;
        }
    }
}

} // namespace gestured
