#pragma once

#include "daemon/recognition/trace.hpp"
#include "protocol/frame.hpp"
#include "protocol/settings.hpp"

#include <gestured/options.hpp>

#include <memory>
#include <optional>
#include <vector>

namespace gestured {

/// Where the recognisers of one subscription put their results. It must outlive them.
struct Output {
    std::vector<Event> events; ///< Appended to, in time order; the owner clears it
    std::uint64_t last_id = 0;
    std::optional<std::vector<Decision>> trace; ///< Appended to if present
};

/// Turns one touchscreen's frames into one subscription's events. It is pure: results depend on
/// the frames and their times alone, and not on when or how often `advance` is called.
///
/// Within a frame, touches begin and move before the gestures that they are part of, and end
/// after them.
class Recognizer {
public:
    /// `options` must be valid. Their `gestures` are applied on top of `settings`.
    Recognizer(Output& output, std::uint32_t device, Millimetres size, const Settings& settings,
               const Options& options);
    Recognizer(Recognizer&&) noexcept;
    Recognizer& operator=(Recognizer&&) noexcept;
    ~Recognizer();

    /// Fingers already down keep the zone, rotation and thresholds that they landed with.
    void configure(const Settings& settings, const Options& options);

    /// Contacts whose landing it did not see are ignored. Time that runs backwards stands still.
    void feed(const Frame& frame);

    /// When `advance` should next be called if no frame comes first. None with no finger down.
    std::optional<Time> deadline() const;
    void advance(Time now);

    /// Cancels everything that is open and forgets the fingers that are down.
    void cancel(Time now);
};

} // namespace gestured
