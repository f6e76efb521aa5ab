#pragma once

#include "daemon/engine/recognition/finger.hpp"
#include "daemon/engine/recognition/output.hpp"
#include "protocol/model/frame.hpp"
#include "protocol/model/settings.hpp"

#include <memory>
#include <optional>
#include <vector>

namespace gestured {

/// Turns one touchscreen's frames into one subscription's events. It is pure: results depend on
/// the frames and their times alone, and not on when or how often `advance` is called.
///
/// Within a frame, touches begin and move before the gestures that they are part of, and end
/// after them. A gesture that waits for a lost finger to return ends later than its touches.
class Recognizer {
public:
    /// `options` must be valid. Their `gestures` are applied on top of `settings`.
    Recognizer(Output& output, std::uint32_t device, Millimetres size, const Settings& settings,
               const Options& options);
    Recognizer(Recognizer&&) noexcept;
    Recognizer& operator=(Recognizer&&) noexcept;
    ~Recognizer();

    /// Fingers already down keep the zone, rotation and thresholds that they landed with. To change
    /// `positions`, `cancel` first.
    void configure(const Settings& settings, const Options& options);

    /// Contacts whose landing it did not see are ignored. Time that runs backwards stands still.
    void feed(const Frame& frame);

    /// When `advance` should next be called if no frame comes first. None with no finger down.
    std::optional<Time> deadline() const { return deadline_; }
    void advance(Time now);

    /// That touch is no part of any gesture from now on, and the other fingers go on without it.
    void exclude(Time now, std::uint64_t id);

    /// Cancels everything that is open and forgets the fingers that are down.
    void cancel(Time now);

private:
    /// A zone, or the rest of the screen, with the hands that are in it.
    struct Area;
    struct Touch {
        std::uint16_t slot;
        std::uint32_t finger_number;
        Area* area;
        Finger finger; ///< The panel's own contact
        Millimetres repaired = finger.position;
        bool excluded = false;
    };

    void feed_with_lifts(const Frame& frame);
    void apply(const Contact& contact, const Frame& frame);
    void land(const Contact& contact, const Frame& frame);
    void report_move(Touch& touch, const Contact& contact, Duration stalled);
    void disqualify(const Touch& touch, const Contact& contact);
    void end(const Touch& touch, Phase phase);
    bool is_in_exclusion(Millimetres position) const;
    Area& area_at(Millimetres position);
    void find_deadline();

    Output* output_;
    std::uint32_t device_;
    Millimetres size_;
    Settings settings_;
    Options options_;

    std::vector<std::unique_ptr<Area>> areas_; ///< Each is made when it is first touched
    std::vector<Area*> busy_areas_;            ///< Those with a touch or a hand
    std::vector<Touch> touches_;
    std::vector<Touch> lifted_; ///< Lately, so that their fingers may return
    std::uint64_t last_hidden_id_ = 0;

    Time now_ = Time::min();
    std::optional<Time> deadline_;
    Area* next_due_ = nullptr;
};

} // namespace gestured
