#include "daemon/engine/arbiter/interest.hpp"

#include "protocol/model/direction.hpp"

#include <algorithm>

namespace gestured::filter {
namespace {

using State = ArbitratedContact::State;

constexpr Interest wanted{.yes = true};
constexpr Interest unwanted{};

constexpr Interest undecided_until(Time time) {
    return {.maybe_until = time};
}

/// One claim's view of one contact, and of the fingers that could share a gesture with it.
class Candidate {
public:
    Candidate(const PanelClaim& claim, const ArbitratedContact& contact, const Situation& situation)
        : claim_(claim), contact_(contact), situation_(situation), settings_(situation.settings),
          needed_(std::max<std::uint32_t>(claim.fingers, claim.type == Type::pinch ? 2 : 1)) {}

    Interest judge() {
        if (!is_own_finger(contact_))
            return unwanted;
        for_each_finger([&](const ArbitratedContact& finger) {
            ++count_;
            lifts_ += finger.lifted && !finger.counted;
            last_landing_ = std::max(last_landing_, finger.landed);
            farthest_mm_ = std::max(farthest_mm_, finger.farthest_mm);
        });
        if (needed_ >= least_counted_fingers)
            return count_ - lifts_ >= needed_ ? as_counted() : while_gathering();
        if (claim_.edge != Edge::none)
            return as_edge_swipe();
        if (count_ < needed_)
            return while_gathering();
        if (claim_.type == Type::touch)
            return wanted;
        if (has_too_many() || (contact_.outlasted && !is_lone_tap()))
            return unwanted;
        if (claim_.type == Type::tap)
            return as_tap();
        if (lifts_ > 0)
            return unwanted;
        return claim_.type == Type::hold ? as_hold() : as_motion();
    }

private:
    /// Typed taps overlap, and each is still a tap of one finger.
    bool is_lone_tap() const { return claim_.type == Type::tap && claim_.fingers == 1; }
    bool has_too_many() const { return claim_.fingers != 0 && count_ > claim_.fingers; }

    bool is_own_finger(const ArbitratedContact& other) const {
        if (other.palm || !claim_.covers(other.place) ||
            length(other.origin - contact_.origin) > settings_.reach_mm)
            return false;
        if (needed_ >= least_counted_fingers)
            return situation_.contacts.back().landed -
                       (other.counted ? other.active : other.landed) <=
                   settings_.resting_ms;
        if (is_lone_tap())
            return &other == &contact_;
        // A late finger can complete a gesture, but only a prompt one spoils it.
        return std::chrono::abs(other.landed - contact_.landed) <=
               (needed_ > 1 ? settings_.resting_ms : settings_.gather_ms);
    }

    void for_each_finger(auto visit) const {
        for (const ArbitratedContact& other : situation_.contacts)
            if (is_own_finger(other))
                visit(other);
    }

    /// A ghost or a brush must not take the desktop's pinch away.
    Interest as_counted() const {
        bool disturbs = false;
        for_each_finger([&](const ArbitratedContact& finger) {
            disturbs |= finger.state == State::forwarded &&
                        last_landing_ - finger.landed > settings_.gather_ms;
        });
        const Time joins = last_landing_ + settings_.join_ms;
        if (!disturbs || situation_.now >= joins)
            return wanted;
        return contact_.lifted ? unwanted : undecided_until(joins);
    }

    Interest while_gathering() const {
        if (lifts_ > 0 || contact_.outlasted)
            return unwanted;
        Time first = Time::max();
        unsigned gathered = 0;
        for_each_finger([&](const ArbitratedContact& finger) {
            if (contact_.landed - finger.landed < settings_.gather_ms) {
                first = std::min(first, finger.landed);
                ++gathered;
            }
        });
        const Time alone = contact_.farthest_mm < settings_.slop_mm
                               ? contact_.landed + situation_.hold_back
                               : Time::min();
        return undecided_until(gathered > 1 ? std::max(alone, first + settings_.gather_ms) : alone);
    }

    Interest as_edge_swipe() const {
        if (has_too_many() || lifts_ > 0 || contact_.outlasted)
            return unwanted;
        Interest best;
        for_each_finger([&](const ArbitratedContact& finger) {
            if (finger.state == State::forwarded ||
                distance_from(claim_.edge, finger.origin, situation_.screen) > claim_.edge_mm)
                return;
            const Interest one = from_strip(finger);
            best = {best.yes || one.yes, std::max(best.maybe_until, one.maybe_until)};
        });
        return best;
    }

    Interest from_strip(const ArbitratedContact& finger) const {
        const Time latest_onset = finger.landed + claim_.edge_time;
        const double distance = length(finger.travel);
        const bool entering =
            finger.onset.value_or(Time::max()) <= latest_onset &&
            dot(finger.travel, inward_from(claim_.edge)) > least_inward_cosine * distance;
        if (!entering)
            return distance < claim_.slop_mm ? undecided_until(latest_onset) : unwanted;
        if (distance <= claim_.tap_mm)
            return undecided_until(std::max(latest_onset, finger.landed + claim_.hold_time));
        return count_ >= needed_ ? wanted : undecided_until(finger.landed + settings_.gather_ms);
    }

    Time hold_begins() const { return last_landing_ + claim_.hold_time; }

    Interest as_tap() const {
        if (farthest_mm_ > claim_.tap_mm || situation_.now >= hold_begins())
            return unwanted;
        return lifts_ > 0 ? wanted : undecided_until(hold_begins());
    }

    Interest as_hold() const {
        if (farthest_mm_ >= claim_.slop_mm)
            return unwanted;
        return situation_.now >= hold_begins() ? wanted : undecided_until(hold_begins());
    }

    Interest as_motion() const {
        if (farthest_mm_ <= claim_.tap_mm)
            return undecided_until(hold_begins());
        Millimetres centre;
        for_each_finger([&](const ArbitratedContact& finger) { centre += finger.travel / count_; });
        bool together = true;
        for_each_finger([&](const ArbitratedContact& finger) {
            together &=
                dot(finger.travel, centre) > settings_.together_ratio * dot(centre, centre) &&
                length(finger.travel - centre) < length(centre);
        });
        if (together == (claim_.type == Type::swipe))
            return wanted;
        // Fingers start unevenly, so what looks like one of the two may yet be the other.
        return count_ > 1 && farthest_mm_ <= 2 * claim_.tap_mm ? undecided_until(hold_begins())
                                                               : unwanted;
    }

    const PanelClaim& claim_;
    const ArbitratedContact& contact_;
    const Situation& situation_;
    const Settings& settings_;
    std::uint32_t needed_;

    std::uint32_t count_ = 0;
    std::uint32_t lifts_ = 0;
    Time last_landing_ = Time::min();
    double farthest_mm_ = 0;
};

} // namespace

Interest interest(const PanelClaim& claim, const ArbitratedContact& contact,
                  const Situation& situation) {
    return Candidate(claim, contact, situation).judge();
}

} // namespace gestured::filter
