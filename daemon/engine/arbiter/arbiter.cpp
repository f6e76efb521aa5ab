#include "daemon/engine/arbiter/arbiter.hpp"

#include "protocol/model/deadline.hpp"

#include <algorithm>

namespace gestured::filter {
namespace {

/// A finger that has gone this far has begun to move, though it is still within the slop.
constexpr double onset_mm = 1;

ArbitratedContact::State state_after(Ruling::Kind kind) {
    using enum ArbitratedContact::State;
    switch (kind) {
    case Ruling::Kind::hold: return held;
    case Ruling::Kind::forward:
    case Ruling::Kind::release: return forwarded;
    case Ruling::Kind::swallow:
    case Ruling::Kind::retract: break;
    }
    return swallowed;
}

/// A hold anywhere but at the edges, where thumbs rest.
PanelClaim right_click_claim(Millimetres screen, const Settings& settings) {
    const ScreenPoint margin{settings.edge_mm / screen.x, settings.edge_mm / screen.y};
    return on_panel(
        {.type = Type::hold, .fingers = 1, .area = {margin, ScreenPoint{1, 1} - margin * 2}},
        Rotation::none, settings);
}

} // namespace

Arbiter::Arbiter(Millimetres screen, const Settings& settings, const FilterConfig& config) {
    claims_.reserve(max_panel_claims);
    // In one frame, every slot can lose a contact and gain one.
    contacts_.reserve(2 * max_slots);
    rulings_.reserve(2 * max_slots);
    configure(now_, screen, settings, config);
}

std::span<const Ruling> Arbiter::configure(Time now, Millimetres screen, const Settings& settings,
                                           const FilterConfig& config) {
    screen_ = screen;
    settings_ = settings;
    config_ = config;
    right_click_.reset();
    if (config.right_click)
        right_click_ = right_click_claim(screen, settings);
    return advance(now);
}

std::span<const Ruling> Arbiter::set_claims(Time now, std::span<const PanelClaim> claims) {
    claims = claims.first(std::min(claims.size(), max_panel_claims));
    if (std::ranges::equal(claims, claims_))
        return {};
    claims_.assign(claims.begin(), claims.end());
    claims_motion_ = std::ranges::any_of(claims, [](const PanelClaim& claim) {
        return claim.edge == Edge::none && (claim.type == Type::swipe || claim.type == Type::pinch);
    });
    for (ArbitratedContact& contact : contacts_)
        contact.exempt = contact.state == ArbitratedContact::State::forwarded;
    return advance(now);
}

std::span<const Ruling> Arbiter::advance(Time now) {
    now_ = std::max(now_, now);
    return judge_all();
}

std::span<const Ruling> Arbiter::feed(const Frame& frame, bool dark) {
    now_ = std::max(now_, frame.time);
    bool may_change = deadline_ || claims_motion_;
    for (const Contact& change : frame.contacts)
        may_change |= apply(change, dark);
    return may_change ? judge_all() : std::span<const Ruling>();
}

bool Arbiter::apply(const Contact& change, bool dark) {
    const auto contact = std::ranges::find_if(contacts_, [&](const ArbitratedContact& known) {
        return known.slot == change.slot && !known.lifted;
    });
    if (contact == contacts_.end()) {
        if (change.change == Contact::Change::landed)
            land(change, dark);
        return change.change == Contact::Change::landed;
    }
    switch (change.change) {
    case Contact::Change::relocated:
        contact->origin = change.position;
        contact->place = {change.position.x / screen_.x, change.position.y / screen_.y};
        break;
    case Contact::Change::moved:
        contact->travel = change.position - contact->origin;
        contact->farthest_mm = std::max(contact->farthest_mm, length(contact->travel));
        if (!contact->onset && contact->farthest_mm > onset_mm)
            contact->onset = now_;
        if (contact->counted &&
            length(contact->travel - contact->travel_then) > settings_.slop_mm) {
            contact->active = now_;
            contact->travel_then = contact->travel;
        }
        return false;
    case Contact::Change::lifted: contact->lifted = true; break;
    case Contact::Change::rejected: contact->palm = true; break;
    case Contact::Change::disqualified:
    case Contact::Change::requalified: break;
    default: return false;
    }
    return true;
}

void Arbiter::land(const Contact& change, bool dark) {
    const auto is_waking_hand = [&](const ArbitratedContact& other) {
        return other.waking && !other.lifted && now_ - other.landed <= settings_.gather_ms;
    };
    contacts_.push_back({.slot = change.slot,
                         .landed = now_,
                         .origin = change.position,
                         .place = {change.position.x / screen_.x, change.position.y / screen_.y},
                         .waking = dark || std::ranges::any_of(contacts_, is_waking_hand)});
}

std::span<const Ruling> Arbiter::judge_all() {
    rulings_.clear();
    deadline_.reset();
    for (ArbitratedContact& contact : contacts_) {
        std::optional<Ruling> ruling = judge(contact);
        if (!ruling || state_after(ruling->kind) == contact.state)
            continue;
        contact.state = state_after(ruling->kind);
        contact.counted = contact.state == ArbitratedContact::State::swallowed && ruling->claim &&
                          ruling->claim->fingers >= least_counted_fingers;
        for (ArbitratedContact& other : contacts_)
            if (contact.counted && other.counted)
                other.active = now_;
        ruling->slot = contact.slot;
        ruling->lifted = contact.lifted;
        ruling->landed = contact.landed;
        ruling->origin = contact.origin;
        rulings_.push_back(*ruling);
    }

    for (const ArbitratedContact& gone : contacts_)
        if (gone.lifted && !gone.palm)
            for (ArbitratedContact& other : contacts_)
                other.outlasted |=
                    other.landed < now_ &&
                    std::chrono::abs(other.landed - gone.landed) <= settings_.gather_ms;
    std::erase_if(contacts_, [](const auto& contact) { return contact.lifted || contact.palm; });
    return rulings_;
}

std::optional<Ruling> Arbiter::judge(ArbitratedContact& contact) {
    using enum ArbitratedContact::State;
    using enum Ruling::Kind;
    using Cause = Ruling::Cause;
    if (contact.state == swallowed || contact.exempt ||
        (contact.state == forwarded && contact.palm))
        return std::nullopt;
    if (contact.waking)
        return Ruling{swallow, Cause::dark_screen};
    if (contact.palm && (contact.state == held || !claims_.empty() || right_click_))
        return Ruling{swallow, Cause::palm};

    const Situation situation{now_, contacts_, screen_, settings_, config_.hold_back};
    Ruling holding{hold};
    Time until = now_;
    for (const PanelClaim& claim : claims_) {
        const Interest answer = interest(claim, contact, situation);
        if (answer.yes)
            return Ruling{contact.state == forwarded ? retract : swallow, Cause::claim, &claim};
        if (answer.maybe_until > now_ && (!holding.claim || answer.maybe_until < until)) {
            holding = {hold, Cause::claim, &claim};
            until = answer.maybe_until;
        }
    }
    if (contact.state == forwarded)
        return std::nullopt;
    if (may_right_click(contact)) {
        const Interest answer = interest(*right_click_, contact, situation);
        if (answer.yes && !holding.claim)
            return Ruling{swallow, Cause::right_click};
        if (answer.maybe_until > now_ && (!holding.claim || answer.maybe_until < until)) {
            holding = {hold, Cause::right_click};
            until = answer.maybe_until;
        }
    }
    if (until == now_)
        return Ruling{contact.state == held ? release : forward};
    deadline_ = earliest(deadline_, until);
    return holding;
}

/// Only a finger that is alone: the still finger of a pinch is no long press.
bool Arbiter::may_right_click(const ArbitratedContact& contact) const {
    return right_click_ && std::ranges::none_of(contacts_, [&](const ArbitratedContact& other) {
               return &other != &contact && !other.palm && !other.lifted &&
                      right_click_->covers(other.place);
           });
}

} // namespace gestured::filter
