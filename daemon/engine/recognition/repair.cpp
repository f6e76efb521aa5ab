#include "daemon/engine/recognition/repair.hpp"

#include <algorithm>
#include <utility>

namespace gestured {
namespace {

using namespace std::chrono_literals;
using Change = Contact::Change;
using Fault = Contact::Fault;

/// Panels scan at 25 to 250 Hz.
constexpr Duration longest_interval = 42ms;
constexpr Duration shortest_interval = 4ms;

/// A lost finger is back within this of where it was heading, plus half of its travel meanwhile.
constexpr double return_mm = 5;

/// A panel on which more palms than this come before any finger has its sizes wrong.
constexpr int most_palms_first = 2;
/// So has one that reports a contact longer than a hand.
constexpr float longest_hand_mm = 200;

} // namespace

Repair::Repair(const PanelTraits& panel, std::size_t slots, const Settings& settings)
    : panel_(panel), settings_(settings), tracks_(slots) {
    lifted_.reserve(slots);
    mended_.reserve(4 * slots);
}

void Repair::configure(Millimetres size, const Settings& settings) {
    panel_.size = size;
    settings_ = settings;
}

[[gnu::hot]] Frame Repair::mend(Frame frame) {
    frame.stalled = note_scan(frame.time);
    // Most frames need nothing, and are passed on as they are.
    const auto odd = std::ranges::find_if_not(frame.contacts, [&](const Contact& contact) {
        return contact.change == Change::moved && contact.length_mm <= settings_.palm_mm &&
               tracks_[contact.slot].fault == Fault::none &&
               tracks_[contact.slot].samples.take_if_plain(now_, contact, panel_);
    });
    if (odd != frame.contacts.end()) {
        mended_.assign(frame.contacts.begin(), odd);
        mend_each({odd, frame.contacts.end()});
        frame.contacts = mended_;
    }
    frame.lifts = counts_.dropouts > 0 ? Frame::Lifts::all_in_doubt : Frame::Lifts::last_is_certain;
    return frame;
}

void Repair::mend_each(std::span<const Contact> contacts) {
    // A finger can move to another slot within a frame, so lifts come first.
    for (const Contact& contact : contacts)
        if (contact.change == Change::lifted)
            lift(contact);
    for (const Contact& contact : contacts) {
        if (contact.change == Change::moved) {
            move(contact);
        } else if (contact.change == Change::landed) {
            land(contact);
        } else if (contact.change != Change::lifted) {
            tracks_[contact.slot].samples.relocate(contact.position);
            mended_.push_back(contact);
        }
    }
}

/// Learns how often the panel scans, and returns the frame's `stalled`. Frames that follow a gap
/// faster than any panel scans, and at over three times the usual rate, were queued, and between
/// them they get the gap's time back.
[[gnu::hot]] Duration Repair::note_scan(Time time) {
    const Duration gap = time - std::exchange(now_, time);
    if (gap < shortest_interval && 3 * gap < panel_.scan && owed_ > Duration(0)) {
        const Duration stalled = std::min(panel_.scan - gap, owed_);
        owed_ -= stalled;
        return stalled;
    }
    const bool was_slow = owed_ > Duration(0);
    owed_ = gap > 2 * panel_.scan ? gap - panel_.scan : Duration(0);
    // One long gap may be a stall, and only a second is the panel's pace.
    if (gap <= longest_interval && (owed_ == Duration(0) || was_slow))
        panel_.scan += (std::max(gap, shortest_interval) - panel_.scan) /
                       (std::exchange(knows_scan_, true) ? 4 : 1);
    return {};
}

void Repair::land(const Contact& contact) {
    forget_old_lifts();
    const auto miss_mm = [&](const Track& lost) {
        const Millimetres travel = lost.samples.travel_by(now_);
        return length(lost.samples.position() + travel - contact.position) - length(travel) / 2;
    };
    const auto lost = std::ranges::min_element(lifted_, {}, miss_mm);
    const bool returns = lost != lifted_.end() && miss_mm(*lost) <= return_mm;

    Track& track = tracks_[contact.slot];
    if (returns) {
        track = *lost;
        track.samples.believe(now_, contact.position);
        lifted_.erase(lost);
    } else {
        track = {++last_finger_number_, now_, {}, {now_, contact}};
        has_seen_finger_ |= contact.length_mm > 0 && contact.length_mm <= settings_.palm_mm;
        palms_before_finger_ += !has_seen_finger_ && is_palm(contact.length_mm) ? 1 : 0;
    }
    if (contact.far_outside)
        track.fault = Fault::off_screen;
    else if (is_palm(contact.length_mm))
        track.fault = Fault::too_long;

    Contact& mended = mended_.emplace_back(contact);
    mended.finger_number = track.finger_number;
    mended.fault = returns && track.fault == Fault::none ? Fault::returned : track.fault;
    counts_.dropouts += mended.fault == Fault::returned ? 1 : 0;
}

void Repair::move(const Contact& contact) {
    Track& track = tracks_[contact.slot];
    if (track.fault == Fault::off_screen && !contact.far_outside) {
        track = {track.finger_number, now_, {}, {now_, contact}};
        mended_.push_back({Change::requalified, contact.slot, contact.position});
    } else if (track.fault == Fault::none && is_palm(contact.length_mm)) {
        Contact& palm = mended_.emplace_back(contact);
        palm.change = Change::disqualified;
        palm.fault = track.fault = Fault::too_long;
    }
    const SampleFilter::Result result = track.samples.move(now_, contact, panel_);
    note(result, contact.slot);
    mended_.emplace_back(contact).fault = result.believed ? Fault::none : Fault::wild;
}

void Repair::lift(const Contact& contact) {
    Track& track = tracks_[contact.slot];
    note(track.samples.lift(now_, panel_), contact.slot);
    mended_.push_back(contact);

    forget_old_lifts();
    track.lifted = now_;
    // A ghost makes no tap, so what follows it is no bounce.
    if (now_ - track.landed > settings_.ghost_ms && track.fault != Fault::off_screen &&
        lifted_.size() < tracks_.size())
        lifted_.push_back(track);
}

void Repair::note(const SampleFilter::Result& result, std::uint16_t slot) {
    counts_.spikes += result.spike ? 1 : 0;
    if (result.reached)
        mended_.push_back({.change = result.relocated ? Change::relocated : Change::moved,
                           .slot = slot,
                           .position = *result.reached,
                           .fault = result.relocated ? Fault::wild : Fault::none});
}

void Repair::forget_old_lifts() {
    std::erase_if(lifted_,
                  [&](const Track& track) { return now_ - track.lifted >= settings_.dropout_ms; });
}

bool Repair::is_palm(float length_mm) const {
    return length_mm > settings_.palm_mm && length_mm < longest_hand_mm &&
           (has_seen_finger_ || palms_before_finger_ <= most_palms_first);
}

} // namespace gestured
