#pragma once

#include "daemon/engine/recognition/sample_filter.hpp"
#include "protocol/model/settings.hpp"

#include <vector>

namespace gestured {

/// Knows the faults of panels, and marks them in one panel's frames: wild samples, contacts that
/// were lost for a moment, frames that came in a bunch, contacts far off the screen, and palms.
///
/// It runs once for each device, and is pure. It removes nothing, since `touch` events stay the
/// panel's own, and needs no timer.
class Repair {
public:
    /// Since it was made.
    struct Counts {
        std::uint64_t dropouts = 0;
        std::uint64_t spikes = 0;
    };

    /// Contacts have slots below `slots`.
    Repair(const PanelTraits& panel, std::size_t slots, const Settings& settings);
    /// What it has learnt of the panel stays.
    void configure(Millimetres size, const Settings& settings);

    /// The result lasts until the next call, and no longer than `frame`.
    Frame mend(Frame frame);

    const Counts& counts() const { return counts_; }

private:
    /// One contact, or a finger that has made several.
    struct Track {
        std::uint32_t finger_number = 0;
        Time landed{};
        Time lifted{};
        SampleFilter samples;
        Contact::Fault fault = Contact::Fault::none; ///< Why it makes no gesture
    };

    Duration note_scan(Time time);
    void mend_each(std::span<const Contact> contacts);
    void land(const Contact& contact);
    void move(const Contact& contact);
    void lift(const Contact& contact);
    void note(const SampleFilter::Result& result, std::uint16_t slot);
    void forget_old_lifts();
    bool is_palm(float length_mm) const;

    PanelTraits panel_;
    Settings settings_;
    Counts counts_;
    std::vector<Track> tracks_; ///< By slot
    std::vector<Track> lifted_; ///< Within `dropout_ms`
    std::vector<Contact> mended_;
    std::uint32_t last_finger_number_ = 0;

    Time now_{};
    bool knows_scan_ = false;
    Duration owed_{}; ///< What a stall took from the frames that follow it

    bool has_seen_finger_ = false; ///< By its size
    int palms_before_finger_ = 0;
};

} // namespace gestured
