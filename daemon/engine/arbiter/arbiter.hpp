#pragma once

// Most desktops cannot take a touch back, so a contact that a claim may want is held until that is
// known. interest.hpp has what each claim wants; a right click is one more claim, on a hold.
//
//   State      When                                 Ruling    Next
//   ---------  -----------------------------------  ---------  ---------
//   landing    The screen is dark                   swallow    swallowed
//              Nothing is claimed                   forward    forwarded
//              It is a palm, or a claim says yes    swallow    swallowed
//              A claim says maybe                   hold       held
//              Otherwise                            forward    forwarded
//   held       It is a palm, or a claim says yes    swallow    swallowed
//              No claim says maybe any more         release    forwarded
//   forwarded  A claim that it landed under says    retract    swallowed
//              yes
//   swallowed  It stays so until it lifts

#include "daemon/engine/arbiter/interest.hpp"
#include "daemon/engine/config/filter_config.hpp"
#include "protocol/model/frame.hpp"

namespace gestured::filter {

/// What becomes of a contact.
struct Ruling {
    enum class Kind : std::uint8_t {
        forward, ///< As it lands
        hold,
        release, ///< Forward it after all: where it landed, and then where it is
        swallow,
        retract, ///< Swallow it, though the desktop has it
    };
    enum class Cause : std::uint8_t { none, claim, right_click, dark_screen, palm };

    Kind kind = Kind::forward;
    Cause cause = Cause::none;
    const PanelClaim* claim = nullptr; ///< With `Cause::claim`; until the claims change
    std::uint16_t slot = 0;
    bool lifted = false; ///< The contact has left in this frame, and the slot may hold a new one
    Time landed{};
    Millimetres origin;
};

/// Decides which of a panel's contacts the desktop hears. It is pure, and allocates only when it is
/// made. Rulings come in the order that their contacts landed, and last until the next call.
class Arbiter {
public:
    Arbiter(Millimetres screen, const Settings& settings, const FilterConfig& config);

    /// Both judge the held contacts again.
    std::span<const Ruling> configure(Time now, Millimetres screen, const Settings& settings,
                                      const FilterConfig& config);
    std::span<const Ruling> set_claims(Time now, std::span<const PanelClaim> claims);

    /// Call `advance` first for each deadline up to the frame's time. With `dark`, what lands in
    /// this frame only wakes the screen.
    std::span<const Ruling> feed(const Frame& frame, bool dark = false);

    /// None unless a contact is held.
    std::optional<Time> deadline() const { return deadline_; }
    std::span<const Ruling> advance(Time now);

private:
    /// Returns whether it may change a ruling.
    bool apply(const Contact& change, bool dark);
    void land(const Contact& change, bool dark);
    std::span<const Ruling> judge_all();
    std::optional<Ruling> judge(ArbitratedContact& contact);
    bool may_right_click(const ArbitratedContact& contact) const;

    Millimetres screen_;
    Settings settings_;
    FilterConfig config_;
    std::vector<PanelClaim> claims_;
    std::optional<PanelClaim> right_click_;
    bool claims_motion_ = false; ///< Then a forwarded contact may be claimed as it moves

    std::vector<ArbitratedContact> contacts_;
    std::vector<Ruling> rulings_;
    Time now_ = Time::min();
    std::optional<Time> deadline_;
};

} // namespace gestured::filter
