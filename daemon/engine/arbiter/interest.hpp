#pragma once

// Whether one claim wants one contact. "Its fingers" are those that landed in the claim's area at
// about the same time as the contact. The first row that fits decides.
//
//   Claim            Its fingers                                     Interest
//   ---------------  ----------------------------------------------  ------------------------------
//   any              The contact landed outside the area             no
//   3+ fingers       That many, the last after gather_ms, and the    maybe; yes after join_ms
//                    desktop has the first
//                    That many are down                              yes
//   any              Too few, and one lifted or a lone one slid      no
//                    Too few, and alone                              maybe, for hold_back_ms
//                    Too few, but two or more                        maybe, for gather_ms
//   edge             None landed in the strip, too many, or a lift   no
//                    Left within edge_ms, inward, past tap_mm        yes
//                    Past the slop, but not inward                   no
//                    On their way in                                 maybe, for hold_ms
//                    Still                                           maybe, for edge_ms
//   touch            Enough                                          yes
//   tap              Past tap_mm, or too many                        no
//                    One lifted                                      yes
//                    Down                                            maybe, for hold_ms
//   hold             Past the slop, too many, or a lift              no
//                    Down for hold_ms                                yes
//                    Down                                            maybe, for hold_ms
//   swipe, pinch     Too many, or a lift                             no
//                    Past tap_mm                                     yes, if they moved that way
//                    Still                                           maybe, for hold_ms
//
// A "maybe" whose time is up is a "no".

#include "daemon/engine/arbiter/panel_claim.hpp"

#include <optional>
#include <span>

namespace gestured::filter {

/// A contact as the arbiter follows it.
struct ArbitratedContact {
    enum class State : std::uint8_t { landing, held, forwarded, swallowed };

    std::uint16_t slot = 0;
    State state = State::landing;
    Time landed{};
    Millimetres origin;
    ScreenPoint place; ///< The origin, as a share of the screen
    Millimetres travel;
    double farthest_mm = 0;
    std::optional<Time> onset; ///< When it began to move
    Time active{};             ///< When it last moved, or its hand gained a finger
    Millimetres travel_then;

    bool lifted = false;    ///< In this frame
    bool palm = false;      ///< In this frame
    bool outlasted = false; ///< Another has lifted while it was down, which ended their gesture
    bool counted =
        false; ///< Swallowed for the number of fingers, which later ones add to until it rests
    bool waking = false; ///< Swallowed because the screen was dark
    bool exempt = false; ///< Forwarded before the claims changed, so never retracted
};

struct Interest {
    bool yes = false;
    Time maybe_until = Time::min();
};

/// What every claim is judged against.
struct Situation {
    Time now;
    std::span<const ArbitratedContact> contacts;
    Millimetres screen;
    const Settings& settings;
    Duration hold_back;
};

Interest interest(const PanelClaim& claim, const ArbitratedContact& contact,
                  const Situation& situation);

} // namespace gestured::filter
